"""An encounter to simulate: who is in it, and what each of them will do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from nos_rules.errors import RulesError, member, yes_or_no
from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant, Role, Side, combatant, opposite
from nos_rules.nos.deflection import usually_deflects
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.tactics import PLAIN, Deflecting, Tactics
from nos_rules.nos.settings import DEFAULT, Settings

MAX_SIDE = 100
MAX_ROUNDS = 1000  # a fight still going then is called a stalemate


@dataclass(frozen=True)
class Encounter:
    """A party against a band. The fields are the arguments of `simulate`."""

    party: Sequence[Combatant]
    foes: Sequence[Combatant]
    tactics: Tactics = PLAIN
    foe_tactics: Tactics = PLAIN
    surprised: Side | str | None = None
    morale: bool = True
    settings: Settings = DEFAULT

    def __post_init__(self) -> None:
        object.__setattr__(self, "party", _enlisted("Compagnia", self.party, Side.PARTY))
        object.__setattr__(self, "foes", _enlisted("Avversari", self.foes, Side.FOES))
        if self.surprised is not None:
            object.__setattr__(self, "surprised", member("Sorpresa", Side, self.surprised))
        yes_or_no("Morale", self.morale)
        if not isinstance(self.tactics, Tactics) or not isinstance(self.foe_tactics, Tactics):
            raise RulesError("Tattica: serve un nos.Tactics.")

    def members(self, side: Side) -> Sequence[Combatant]:
        """Those on a side."""
        return self.party if side == Side.PARTY else self.foes

    def tactics_of(self, side: Side) -> Tactics:
        """How a side fights."""
        return self.tactics if side == Side.PARTY else self.foe_tactics

    def deflecting(self, who: Combatant, side: Side) -> Deflecting:
        """N16: when a creature gives up an item. Among foes, only those that the author advises."""
        level = max(each.level for each in self.party)
        allowed = side == Side.PARTY or usually_deflects(who, len(self.foes) == 1, level)
        return Deflecting(self.tactics_of(side).deflecting) if allowed else Deflecting.NEVER

    def dangers(self, side: Side) -> list[float]:
        """The damage per round that each of a side starts with, averaged over its enemies."""
        stance = Stance(self.tactics_of(side).stance)
        enemies = Counter(map(nameless, self.members(opposite(side))))

        def danger(who: Combatant) -> float:
            attacks = (Attack(who, enemy, stance, settings=self.settings) for enemy in enemies)
            mean = fmean([tables.weigh(each).mean for each in attacks], list(enemies.values()))
            return mean / (1 + tables.reloading(who))

        sheets = list(map(nameless, self.members(side)))
        known = {who: danger(who) for who in set(sheets)}
        return [known[who] for who in sheets]

    def commanders(self, side: Side, place: int) -> list[int]:
        """N17: the places of those whose CAR a creature takes: the first that still fights."""
        members = self.members(side)
        who, others = members[place], [each for each in range(len(members)) if each != place]
        others.sort(key=lambda each: -members[each].charisma)
        if who.role != Role.HIRELING:
            return [] if who.leader else [each for each in others if members[each].leader]
        named = [each for each in others if members[each].name == who.employer]
        return (named or [each for each in others if members[each].role == Role.PLAYER])[:1]


def nameless(who: Combatant) -> Combatant:
    """A sheet without its name, so that copies share their tables."""
    return replace(who, name="?")


def _enlisted(label: str, members: object, side: Side) -> tuple[Combatant, ...]:
    if not isinstance(members, Iterable) or isinstance(members, str):
        raise RulesError(f"{label}: serve un elenco di combattenti.")
    listed = list(members)
    if not listed:
        raise RulesError(f"{label}: serve almeno un combattente.")
    if len(listed) > MAX_SIDE:
        raise RulesError(f"{label}: al massimo {MAX_SIDE} combattenti, qui sono {len(listed)}.")
    return tuple(combatant(who).on(side) for who in listed)
