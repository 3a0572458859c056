"""A Hell Dawn character between fights, and its place in the game master's fight."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from nos_rules.core import Command
from nos_rules.data import Stored
from nos_rules.errors import whole
from nos_rules.fields import declare, declared, settle
from nos_rules.hell_dawn import Character, Fight, Weapon, commands
from nos_rules.hell_dawn.characters import MAX_POINTS, MAX_WEAPONS
from nos_rules.hell_dawn.fight.state import Ammunition, Fighter
from nos_rules.settings import spoken
from nos_widgets.character.exchange import Holder
from nos_widgets.character.kept import SheetKind
from nos_widgets.session import Session


@dataclass(frozen=True)
class PlayerCharacter(Stored):
    """A sheet, with the wounds and the ammunition that only a fight would otherwise hold."""

    character: Character = declare("Scheda")
    lost: int = declare("Punti persi", 0, MAX_POINTS, default=0)
    debilitating: int = declare("Debilitanti", 0, MAX_POINTS, default=0)
    ammunition: tuple[Ammunition, ...] = declare("Colpi", default=(), most=MAX_WEAPONS)

    def __post_init__(self) -> None:
        super().__post_init__()
        held = {each.weapon: each for each in self.ammunition}
        fitted = (_fitted(held[w.name], w) for w in self.character.weapons if w.name in held)
        lost = min(self.lost, self.character.constitution)
        settle(self, lost=lost, ammunition=tuple(filter(None, fitted)))

    @classmethod
    def of(cls, fighter: Fighter) -> "PlayerCharacter":
        """As a fight has left it."""
        lost = fighter.character.constitution - fighter.constitution
        return cls(fighter.character, lost, fighter.debilitating, fighter.ammunition)

    @property
    def name(self) -> str:
        """That on the sheet."""
        return self.character.name

    @property
    def fighter(self) -> Fighter:
        """As it would enter a fight."""
        left = self.character.constitution - self.lost
        return Fighter(self.character, left, self.debilitating, ammunition=self.ammunition)

    def with_rounds(self, rounds: Ammunition) -> "PlayerCharacter":
        """With other ammunition for one weapon."""
        others = (each for each in self.ammunition if each.weapon != rounds.weapon)
        return replace(self, ammunition=(*others, rounds))


def _fitted(rounds: Ammunition, weapon: Weapon) -> Ammunition | None:
    """Within what a weapon holds, which may have been edited since. None if it is as new."""
    if not weapon.capacity:
        return None
    loaded = min(whole("Colpi nell'arma", rounds.loaded, 0, MAX_POINTS), weapon.capacity)
    spare = weapon.spare if None in (weapon.spare, rounds.spare) else rounds.spare
    whole("Colpi di scorta", spare or 0, 0, MAX_POINTS)
    as_new = (loaded, spare) == (weapon.capacity, weapon.spare)
    return None if as_new else Ammunition(weapon.name, loaded, spare)


def rounds_text(rounds: Ammunition) -> str:
    """Such as "4 + 12 di scorta"."""
    return f"{rounds.loaded}" + f" + {rounds.spare} di scorta" * (rounds.spare is not None)


def facts(who: PlayerCharacter) -> dict[str, str]:
    """All that a character's sheet says, but for what is as usual."""
    fighter, said = who.fighter, {"Nome": who.name, **_stated(who.character)}
    said["Punti Costituzione"] = f"{fighter.constitution} su {who.character.constitution}"
    said["Debilitanti"] = str(who.debilitating or "")
    for weapon in who.character.weapons:
        details = [f"{label} {value}" for label, value in _stated(weapon).items()]
        said[f"Arma: {weapon.name}"] = ", ".join(details)
        if rounds := fighter.rounds(weapon):
            said[f"Colpi: {weapon.name}"] = rounds_text(rounds)
    return said


def _always(record: object) -> tuple[str, ...]:
    """A default that is no zero means nothing to a reader until it is said."""
    return ("dexterity", "strength", "intelligence") if isinstance(record, Character) else ("kind",)


def _stated(record: object) -> dict[str, str]:
    said = {}
    for name, spec in declared(type(record)).items():
        value = getattr(record, name)
        if name not in ("name", "weapons") and (value != spec.default or name in _always(record)):
            plain = value.to_dict().values() if isinstance(value, Stored) else [value]
            said[spec.label] = ", ".join(map(spoken, value if isinstance(value, tuple) else plain))
    return said


KIND = SheetKind("Hell Dawn", "hell-dawn/scheda.ipynb", PlayerCharacter, facts)


class ChatCharacters(Holder[PlayerCharacter]):
    """Those in the assistant's current fight. A seat is a name, since a fight has no other key."""

    WHERE, TOOL = "nello scontro", ("Vai all'assistente", "strumenti/chat.ipynb")
    model: Session[Fight]

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(KIND, session)

    def sheets(self) -> dict[str, PlayerCharacter]:
        return {each.name: PlayerCharacter.of(each) for each in self.model.fight.fighters}

    def put(self, seat: str | None, id: str, sheet: PlayerCharacter) -> str:
        if sheet != self.sheets().get(seat or ""):
            self.model.do(*_commands(seat, sheet))
        return sheet.name


def _commands(seat: str | None, who: PlayerCharacter) -> Iterator[Command]:
    fighter = who.fighter
    yield commands.Rewrite(seat, who.character) if seat else commands.Join([who.character])
    if seat or who.lost or who.debilitating:
        yield commands.Correct(who.name, fighter.constitution, who.debilitating)
    for rounds in filter(None, map(fighter.rounds, who.character.weapons)):
        if seat or rounds in who.ammunition:
            yield commands.SetRounds(who.name, rounds.weapon, rounds.loaded, rounds.spare)
