"""A round's attacks as the simulator draws them, from tables made by running the rules."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from nos_rules.errors import RulesError
from nos_rules.moment import Tabulated, seen, watching, watching_all
from nos_rules.nos import tactics as player
from nos_rules.nos.attack import Attack, roll_attack
from nos_rules.nos.combatant import Combatant, Moment
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.simulator import draws
from nos_rules.nos.lab.simulator.draws import Luck, Now, table
from nos_rules.nos.lab.tables import AttackTable, Lazy
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect

# Of a round's attacks: the chance that they land and, below it, the table of their total damage;
# then the worst that the target has to fear, or 0 if it would not deflect.
Totals = tuple[float, list[float], list[int], int]


class Swing(NamedTuple):
    """An attack, but for who makes it and on whom."""

    stance: str
    weapon: Weapon
    drawing: bool
    guard: int
    bonus: int


class Swings:
    """The odds of each swing. Sheets that differ only in what no rule reads share them."""

    def __init__(self, settings: Settings, luck: Luck) -> None:
        self.settings, self.luck = settings, luck
        self.blows: Lazy[Swing, Tabulated[AttackTable]] = Lazy(
            lambda swing: Tabulated(partial(watching_all, partial(self._weigh, swing)))
        )
        self.fears: Lazy[Swing, Tabulated[int]] = Lazy(
            lambda swing: Tabulated(partial(watching_all, partial(self._worst, swing)))
        )

    def attack(self, swing: Swing, attacker: Combatant, target: Combatant) -> Attack:
        """The attack of one sheet on another."""
        return Attack(attacker, target, settings=self.settings, **swing._asdict())

    def _weigh(self, swing: Swing, *pair: Combatant) -> AttackTable:
        return tables.weigh(self.attack(swing, *pair), draws.MAX_BRANCHES)

    def _worst(self, swing: Swing, *pair: Combatant) -> int:
        return player.worst_damage(self.attack(swing, *pair))


class TabledAttack:
    """One attack, with its table. Call it for the damage, or None on a miss.

    Attributes:
        worst: What its target has to fear; 0 if it would not deflect.
    """

    def __init__(self, blow: AttackTable, worst: int, effect: Effect | None, luck: Luck) -> None:
        self.blow, self.worst, self.effect, self._luck = blow, worst, effect, luck
        odds: dict[int | None, float] = dict([(None, blow.miss), *blow.damage])
        self._limits, self._values = table(odds)

    def __call__(self) -> int | None:
        return self._values[bisect(self._limits, self._luck.random())]

    @property
    def harmless(self) -> bool:
        """Whether it is certain to change nothing."""
        return not any(n or self.effect for n, _ in self.blow.damage)


class RolledStrike:
    """The same for an attack that no table can hold: the rule is run."""

    harmless = False

    def __init__(self, attack: Attack, luck: Luck) -> None:
        self._attack, self._luck, self.effect = attack, luck, attack.wielded.on_hit

    def __call__(self) -> int | None:
        result = roll_attack(self._attack, self._luck.source)
        return max(0, result.damage) if result.hit else None

    @property
    def worst(self) -> int:
        """What its target has to fear."""
        return player.worst_damage(self._attack)


class Routine:
    """A round's attacks of one loadout on another.

    Attributes:
        tables: Its strikes, by the moments of the two; None where they cannot be weighed.
        fixed: Those strikes, if they are the same at any moment.
    """

    def __init__(
        self,
        swings: list[Swing],
        attacker: Combatant,
        target: Combatant,
        deflects: bool,
        known: Swings,
    ) -> None:
        self._swings, self._sheets, self._known = swings, (attacker, target), known
        self._deflectable = deflects
        self.tables = Tabulated(partial(watching, self._weigh, self._sheets))
        first = self.tables.at([Moment(each.hp) for each in self._sheets])
        self.fixed = None if self.tables.reads else first

    def _weigh(self, *pair: Combatant) -> list[TabledAttack] | None:
        known = self._known

        def strike(swing: Swing) -> TabledAttack:
            worst = known.fears[swing].at(pair) if self._deflectable else 0
            return TabledAttack(known.blows[swing].at(pair), worst, swing.weapon.on_hit, known.luck)

        try:
            return list(map(strike, self._swings))
        except RulesError:
            return None

    def at(self, attacker: Now, target: Now) -> Sequence[TabledAttack | RolledStrike]:
        """Its strikes, as the two stand now."""
        if found := self.fixed or self.tables.at(moments := (attacker(), target())):
            return found
        pair, known = list(map(seen, self._sheets, moments)), self._known
        return [RolledStrike(known.attack(each, *pair), known.luck) for each in self._swings]


def totals_of(strikes: Sequence[TabledAttack]) -> Totals:
    """Some attacks with no effect as one draw. If it may be deflected, there is just one."""
    if worst := strikes[0].worst:
        landed = dict(strikes[0].blow.damage)
    else:
        landed = {n: p for n, p in tables.total_damage(s.blow for s in strikes).items() if n}
    return sum(landed.values()), *table(landed or {0: 0.0}), worst
