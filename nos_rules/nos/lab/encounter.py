"""An encounter to simulate: who is in it, and what each of them will do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from nos_rules.errors import RulesError, member, yes_or_no
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import Combatant, Side, combatant
from nos_rules.nos.deflection import usually_deflects
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.tactics import CAREFUL, Deflecting, SideTactics, Tactics, each_ones

MAX_SIDE = 100
MAX_ROUNDS = 1000  # a fight still going then is called a stalemate


@dataclass(frozen=True)
class Encounter:
    """A party against its foes. The fields are the arguments of `simulate`."""

    party: Sequence[Combatant]
    foes: Sequence[Combatant]
    tactics: SideTactics = CAREFUL
    foe_tactics: SideTactics = CAREFUL
    surprised: Side | str | None = None
    morale: bool = True
    settings: Settings = DEFAULT

    def __post_init__(self) -> None:
        checked = {
            "party": enlisted("Compagnia", self.party, Side.PARTY),
            "foes": enlisted("Avversari", self.foes, Side.FOES),
            "surprised": None
            if self.surprised is None
            else member("Sorpresa", Side, self.surprised),
            "morale": yes_or_no("Morale", self.morale),
            "settings": Settings.of(self.settings),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        for side in Side:
            self.tactics_of(side)

    def members(self, side: Side) -> Sequence[Combatant]:
        """Those on a side."""
        return self.party if side == Side.PARTY else self.foes

    def tactics_of(self, side: Side) -> list[Tactics]:
        """How each of a side fights. N16: monsters deflect only where the author advises it."""
        members, level = self.members(side), max(each.level for each in self.party)
        given = each_ones(self.tactics if side == Side.PARTY else self.foe_tactics, members)

        def in_force(who: Combatant, tactics: Tactics) -> Tactics:
            allowed = usually_deflects(who, len(members) == 1, level)
            deflecting = tactics.deflecting if allowed else Deflecting.NEVER
            stance = stance_named(tactics.stance, self.settings)
            return replace(tactics, stance=stance, deflecting=deflecting)

        return list(map(in_force, members, given))


def nameless(who: Combatant) -> Combatant:
    """A sheet without its name, so that copies compare equal."""
    return replace(who, name="?")


def enlisted(label: str, members: object, side: Side) -> tuple[Combatant, ...]:
    """The members of a side, if it can fight."""
    if not isinstance(members, Iterable) or isinstance(members, str | Mapping):
        raise RulesError(f"{label}: serve un elenco di combattenti.")
    listed = list(members)
    if not listed:
        raise RulesError(f"{label}: serve almeno un combattente.")
    if len(listed) > MAX_SIDE:
        raise RulesError(f"{label}: al massimo {MAX_SIDE} combattenti, qui sono {len(listed)}.")
    sheets = tuple(combatant(who).on(side) for who in listed)
    if all(who.current_hp == 0 for who in sheets):
        raise RulesError(f"{label}: nessuno è in piedi, perché tutti hanno 0 PF attuali.")
    return sheets
