"""The attacks of the loop on NumPy, and the loadouts that deflecting and drawing lead to."""

import numpy as np

from nos_rules.nos.lab.simulator.array_draws import Array, Memo, Stack, at_hp, by_hp
from nos_rules.nos.lab.simulator.draws import NoFastPath
from nos_rules.nos.lab.simulator.loadout import Loadout
from nos_rules.nos.lab.simulator.strikes import TabledAttack, totals_of
from nos_rules.nos.lab.tables import Numbered

LOADOUTS, THREATS = 256, 128  # at most; a threat is a hit's worst, with how its target meets it
# An attack's key is the target's loadout, plus these times the attacker's, whether the target is
# idle, and the attack's place in its routine.
ATTACKER, IDLE, PLACE = LOADOUTS, LOADOUTS**2, 2 * LOADOUTS**2
# Its result is the sum of these flags, of THREAT times the threat (0 if none), and of DAMAGE times
# the damage. So a result below THREAT does nothing to the target.
DRAWS, MORE, THREAT = 1, 2, 4
DAMAGE = THREAT * THREATS
MAX_DAMAGE = 2**31 // DAMAGE


class ArrayStrikes:
    """Loadouts go by number, and each attack of one on another is a table of the stack.

    Attributes:
        reloads: Whether any loadout so far has to; so too `guarded`, whose CA falls when it does
            not attack, and `reads_hp`, whether any attack's rules have looked at the PF.
    """

    def __init__(self, stack: Stack, hp_span: int) -> None:
        self._stack, self._hp_span = stack, hp_span
        self.loadouts: Numbered[Loadout] = Numbered()
        self.reload, self.armed = np.zeros(LOADOUTS, np.int16), np.zeros(LOADOUTS, bool)
        self.reloads = self.guarded = self.reads_hp = False
        self._attacks: Numbered[int] = Numbered()
        self._threats: Numbered[tuple[object, object, int] | None] = Numbered(None)
        self._threatened: dict[int, tuple[Loadout, int]] = {}
        self._made: dict[tuple[TabledAttack, int], int] = {}
        self._numbers, self._by_hp = Memo(self._attacks.__getitem__), Memo(self._table_by_hp)
        self._tables = Memo(lambda attack: self._table(attack, 1, 1))
        self.deflects, self.sacrificed = Memo(self._deflects), Memo(self._sacrificed)
        self.drawn = Memo(lambda number: self.number(self.loadouts.of[number].drawn))

    def number(self, loadout: Loadout) -> int:
        """The number of a loadout."""
        if (number := self.loadouts[loadout]) >= LOADOUTS:
            raise NoFastPath
        self.reload[number], self.armed[number] = loadout.reload, bool(loadout.who.weapon)
        self.reloads |= bool(loadout.reload)
        self.guarded |= loadout.guard != loadout.idle_guard
        return number

    def tables(self, keys: Array, hp: Array, attackers: Array, targets: Array) -> Array:
        """The table of each attack. The attackers and the targets are cells of `hp`."""
        if not self.reads_hp:
            tables = self._tables(keys)
            if not self.reads_hp:
                return tables
        keys = self._numbers(keys) * self._hp_span + hp.take(attackers)
        return self._by_hp(keys * self._hp_span + hp.take(targets))

    def _table_by_hp(self, key: int) -> int:
        rest, target_hp = divmod(key, self._hp_span)
        attack, hp = divmod(rest, self._hp_span)
        return self._table(self._attacks.of[attack], hp, target_hp)

    def _table(self, key: int, hp: int, target_hp: int) -> int:
        """All of a routine at once; or one attack at a time, on a target that could deflect."""
        attacker, target = (self.loadouts.of[n % LOADOUTS] for n in (key // ATTACKER, key))
        guard, place = target.idle_guard if key & IDLE else target.guard, key // PLACE
        routine = attacker.routines[target, guard, 0]
        strikes = routine.fixed or by_hp(routine.tables, hp, target_hp)
        self.reads_hp |= not routine.fixed
        now = strikes[place : place + 1] if target.slot else strikes[place:]
        flags = DRAWS * attacker.drawing + MORE * (place + len(now) < len(strikes))
        if (now[0], flags) not in self._made:
            self._made[now[0], flags] = self._add(now, flags, target)
        return self._made[now[0], flags]

    def _add(self, strikes: list[TabledAttack], flags: int, target: Loadout) -> int:
        lands, limits, amounts, worst = totals_of(strikes)
        threat = self._threats[(target.tactics, target.slot, worst) if worst else None]
        if threat >= THREATS or max(amounts) >= MAX_DAMAGE:
            raise NoFastPath
        self._threatened[threat] = target, worst
        results = [amount * DAMAGE + threat * THREAT + flags for amount in amounts]
        return self._stack.add(([*limits, lands], [*results, flags]))

    def _deflects(self, key: int) -> bool:
        """The key is (the damage about to land × `hp_span` + PF) × THREATS + threat."""
        rest, threat = divmod(key, THREATS)
        (pending, hp), (target, worst) = divmod(rest, self._hp_span), self._threatened[threat]
        return bool(threat) and target.deflects[worst, hp, pending]

    def _sacrificed(self, key: int) -> int:
        """The table of the loadouts after a deflection. The key is PF × LOADOUTS + loadout."""
        hp, number = divmod(key, LOADOUTS)
        limits, loadouts = at_hp(self.loadouts.of[number].sacrificed, hp)
        return self._stack.add((limits, list(map(self.number, loadouts))))
