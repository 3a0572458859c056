"""A Hell Dawn character on a player's phone: wounds, rounds, rolls and the panel's values."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.hell_dawn import Blow, Fight, Settings, Weapon
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.limits import MAX_METRES
from nos_widgets import kit
from nos_widgets.character.panel import Keys, Play, SheetPanel
from nos_widgets.character.tables import SheetPart
from nos_widgets.hell_dawn import views
from nos_widgets.hell_dawn.assistant.status import title
from nos_widgets.hell_dawn.attack_form import USUAL_DISTANCE
from nos_widgets.hell_dawn.character import rolls
from nos_widgets.hell_dawn.character.tables import sheet_tables
from nos_widgets.hell_dawn.player_character import (
    KIND,
    ChatCharacters,
    PlayerCharacter,
    rounds_text,
)
from nos_widgets.hell_dawn.sheet import CharacterForm
from nos_widgets.notebook import InForce
from nos_widgets.session import Session


class HellDawnPlay(Play[PlayerCharacter]):
    """Each attack gives the values to type into the game's panel, which does the rolling."""

    panel: "LiveSheet"

    def __init__(self, panel: "LiveSheet") -> None:
        super().__init__(panel)
        self.heading, self.weapon = kit.View(), kit.Choice[str]("Attacca con", [])
        self.points = self.bound(
            kit.Number("Costituzione", 0, 0, 1),
            lambda who, left: replace(who, lost=who.character.constitution - left),
        )
        self.debilitating = self.bound(
            kit.Number("Debilitanti", 0, 0, MAX_POINTS), lambda who, n: replace(who, debilitating=n)
        )
        self.metres = kit.Measure("Distanza (m)", USUAL_DISTANCE, 0, MAX_METRES, 5)
        self.rounds = {
            name: self.bound(kit.Number(label, 0, 0, MAX_POINTS), partial(self._restocked, name))
            for name, label in {"loaded": "Colpi nell'arma", "spare": "Di scorta"}.items()
        }
        self.attacks, self.rolls = Keys(), Keys()
        self.children = (
            *(self.heading, kit.row(self.points, self.debilitating)),
            *(kit.row(self.weapon, self.metres), self.attacks, self.rolls),
            *(kit.row(*self.rounds.values()), self.result),
        )
        self.add_class("nos-wordy")
        kit.watch(self.render, self.weapon)

    @property
    def settings(self) -> Settings:
        """Those in force."""
        settings: Settings = self.panel.settings.value
        return settings

    @property
    def _held(self) -> Weapon:
        return next(
            w for w in rolls.weapons_of(self.sheet.character) if w.name == self.weapon.value
        )

    def render(self) -> None:
        who, fighter = self.sheet.character, self.sheet.fighter
        self.weapon.offer([each.name for each in rolls.weapons_of(who)])
        self.heading.show(self._heading)
        self.points.control.description = f"Costituzione su {who.constitution}"
        self.points.limit(0, who.constitution)
        self.points.set(fighter.constitution, notify=False)
        self.debilitating.set(fighter.debilitating, notify=False)
        kit.set_visible(self.metres, not self._held.kind.in_contact)
        self.rounds["loaded"].limit(0, self._held.capacity or 0)
        for name, field in self.rounds.items():
            count = getattr(fighter.rounds(self._held), name, None)
            field.set(count or 0, notify=False)
            kit.set_visible(field, count is not None)
        self.attacks.offer(self._attack_keys())
        labels = rolls.own_rolls(who, self.settings)
        self.rolls.offer(self.key(label, "", partial(self._roll, label)) for label in labels)

    def _heading(self) -> Markup:
        who, rounds = self.sheet.character, self.sheet.fighter.rounds(self._held)
        facts = [f"Destrezza {who.dexterity}", f"Forza {who.strength}"]
        facts += [f"colpi\xa0{rounds_text(rounds)}"] if rounds else []
        return Markup('<p class="nos-sheet-name"><b>{}</b> {}</p>').format(
            who.name, " · ".join(facts)
        )

    def _attack_keys(self) -> Iterator[kit.Key]:
        for label in rolls.ways(self._held, self.settings):
            yield self.key(label, "", partial(self._attack, label))
        if self._held.capacity:
            yield self.key("Ricarica", "", self._reload)
        yield self.key("Difesa", "", self._defence)

    def _attack(self, label: str) -> Markup:
        weapon, settings = self._held, self.settings
        metres = 0 if weapon.kind.in_contact else self.metres.value
        how = rolls.ways(weapon, settings)[label]
        blow = rolls.blow_with(self.sheet.character, weapon, metres, how, settings)
        if rounds := self.sheet.fighter.rounds(weapon):
            if not rounds.loaded:
                raise RulesError(f"«{weapon.name}» non ha più colpi: prima ricarica.")
            self.change(lambda who: who.with_rounds(replace(rounds, loaded=rounds.loaded - 1)))
        return _attack_view(f"{label}, con {weapon.name}", blow)

    def _defence(self) -> Markup:
        blow = rolls.blow_on(self.sheet.character, self.settings)
        return kit.join(views.values_view("Chi si difende", blow.panel.defender), _TAP_TO_COPY)

    def _reload(self) -> Markup:
        weapon, rounds = self._held, self.sheet.fighter.rounds(self._held)
        assert rounds and weapon.capacity
        if (full := rounds.refilled(weapon.capacity)) == rounds:
            raise RulesError(
                f"«{weapon.name}» non ha bisogno di colpi, o non ce ne sono di scorta."
            )
        self.change(lambda who: who.with_rounds(full))
        return kit.note(f"Colpi in «{weapon.name}»: {rounds_text(full)}.")

    def _restocked(self, name: str, who: PlayerCharacter, count: int) -> PlayerCharacter:
        rounds = who.fighter.rounds(self._held)
        assert rounds
        changed = (
            replace(rounds, loaded=count) if name == "loaded" else replace(rounds, spare=count)
        )
        return who.with_rounds(changed)

    def _roll(self, label: str) -> Markup:
        fighter = self.sheet.fighter
        who = fighter.character.in_fight(fighter.constitution, fighter.debilitating)
        return kit.explained(rolls.own_rolls(who, self.settings)[label](self.panel.source))


_TAP_TO_COPY = kit.note(kit.join("Tocca un valore per copiarlo. ", kit.rule_link("H01")))


def _attack_view(what: str, blow: Blow) -> Markup:
    items = views.sums_view(blow.ac, *[blow.strength, blow.penetration] * blow.harms)
    values = views.values_view(f"{what}: chi attacca", blow.panel.attacker)
    return kit.join(values, items, views.rests_on(blow.rulings))


class _Form(kit.Form[PlayerCharacter]):
    """The sheet alone: wounds and rounds stay as they were written."""

    def __init__(self) -> None:
        super().__init__()
        self.sheet = self.add(CharacterForm(), "sheet")
        self.children = (self.sheet,)
        self._written: PlayerCharacter | None = None

    def read(self) -> PlayerCharacter:
        typed = self.sheet.read()
        return replace(self._written, character=typed) if self._written else PlayerCharacter(typed)

    def write(self, value: PlayerCharacter) -> None:
        self._written, self.sheet.value = value, value.character


class LiveSheet(SheetPanel[PlayerCharacter]):
    """The reader's own Hell Dawn characters. `source` replaces its dice."""

    def __init__(self, settings: Settings | None = None, source: dice.Source | None = None) -> None:
        self.source = source or dice.Seeded()
        super().__init__(KIND, ("H01",), InForce("hell_dawn", settings))

    def form(self) -> _Form:
        return _Form()

    def playing(self) -> HellDawnPlay:
        return HellDawnPlay(self)

    def tables(self, sheet: PlayerCharacter | None) -> list[SheetPart]:
        return sheet_tables(self.settings.value, sheet)

    def master(self) -> ChatCharacters:
        def empty(_: Fight | None) -> Fight:
            return Fight.start([], [], settings=self.settings.value, begin=False)

        return ChatCharacters(Session(Fight, empty, title))
