"""One side of an exact duel: when it attacks, and what the other's attacks do to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.deflection import Slot, without
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.endurance import Endurance, packed
from nos_rules.nos.lab.tables import Blow, Order
from nos_rules.nos.lab.tactics import Deflecting, deflects_up_to
from nos_rules.nos.morale import Plight, morale_triggers
from nos_rules.nos.settings import Settings
from nos_rules.nos.timing import Clock

# A spread holds a chance for each state: these two, then every PF with every kit of gear left.
FELLED, ROUTED, STANDING = 0, 1, 2
Spread = list[float]
Moves = list[list[tuple[int, float]]]  # from each state: where it can go, and how likely that is
Orders = dict[Order, float]
Lot = tuple[float, float, float]  # of one round: the chance to fall, to give up, and to stand
NEGLIGIBLE = 1e-18


@dataclass(frozen=True)
class Duellist:
    """A combatant and its conduct in a duel."""

    who: Combatant
    stance: Stance
    surprised: bool = False
    gives_up: tuple[Slot, ...] = ()
    deflecting: Deflecting = Deflecting.NEVER
    tests_morale: bool = False


class Wounds:
    """How a duellist's state changes, round by round, under its enemy's attacks."""

    def __init__(self, target: Duellist, enemy: Duellist, settings: Settings) -> None:
        self._target, self._hp = target, target.who.hp
        self._attacker, self._settings = enemy, settings
        self._kits = [target.who]
        for slot in target.gives_up:
            self._kits.append(without(self._kits[-1], slot))
        self._guards = {o: tables.guard(target.stance, o != Order.SECOND, settings) for o in Order}
        self._own, self._enemy = _Rhythm(target), _Rhythm(enemy)
        self._stays = tables.stay_odds(target.who, None, settings) if target.tests_morale else 1.0
        self._blows: dict[int, list[Blow]] = {}
        self._moves: dict[int, Moves] = {}
        self.size = STANDING + self._hp * len(self._kits)

    def unhurt(self) -> Spread:
        """The spread before the first round."""
        return [float(state == self._state(0, self._hp)) for state in range(self.size)]

    def guard(self, number: int, order: Order) -> int | None:
        """What it adds to its CA when it is attacked in a round; None if no attack comes."""
        if not self._enemy.attacks(number):
            return None
        return self._guards[order] if self._own.attacks(number) else 0

    def depends_on(self, orders: list[Order]) -> bool:
        """Whether its own place in the order changes the blows that it takes."""
        return len({self._guards[order] for order in orders}) > 1

    def work(self) -> int:
        """About how many steps a round takes."""
        return self.size * (1 + len(self._weigh(self._guards[Order.TOGETHER])[0].damage))

    def safe(self, orders: list[Order]) -> list[int]:
        """The states in which nothing can harm it any more, once surprise is over."""
        cycle = range(2, 2 + self._own.period * self._enemy.period)
        guards = {self.guard(number, order) for number in cycle for order in orders}
        blows = [self._weigh(guard) for guard in guards if guard is not None]
        kits = [k for k in range(len(self._kits)) if not any(each[k].worst for each in blows)]
        return [self._state(kit, hp) for kit in kits for hp in range(1, self._hp + 1)]

    def follow(self, cases: list[tuple[Order, float]]) -> Iterator[tuple[list[Lot], float, float]]:
        """Round after round: its lot in each case; its chance to stand; and to stand in safety."""
        orders = [order for order, _ in cases]
        safe = self.safe(orders)
        if self._only_hp(orders):
            return self._follow_hp(orders, bool(safe))
        return self._follow_states(cases, safe)

    def work_to_follow(self, orders: list[Order]) -> int:
        """About how many steps a round of `follow` takes."""
        return self.work() // 4 if self._only_hp(orders) else self.work()

    def _only_hp(self, orders: list[Order]) -> bool:
        return not (self._target.gives_up or self._target.tests_morale or self.depends_on(orders))

    def _follow_hp(
        self, orders: list[Order], safe: bool
    ) -> Iterator[tuple[list[Lot], float, float]]:
        endurance, blows = Endurance(self._hp), {}
        standing = 1.0
        for number in count(1):
            felled = 0.0
            if (guard := self.guard(number, orders[0])) is not None:
                if guard not in blows:
                    blows[guard] = packed(self._weigh(guard)[0])
                felled, standing = endurance.suffer(blows[guard])
            yield [(felled, 0.0, standing)] * len(orders), standing, standing * safe

    def _follow_states(
        self, cases: list[tuple[Order, float]], safe: list[int]
    ) -> Iterator[tuple[list[Lot], float, float]]:
        spread = self.unhurt()
        for number in count(1):
            guards = [self.guard(number, order) for order, _ in cases]
            after = {guard: self.after(spread, guard) for guard in set(guards)}
            later = [after[guard] for guard in guards]
            lots = [(each[FELLED], each[ROUTED], sum(each[STANDING:])) for each in later]
            spread = mix(later, [chance for _, chance in cases])
            spread[FELLED] = spread[ROUTED] = 0.0
            yield lots, sum(spread), sum(spread[state] for state in safe)

    def after(self, spread: Spread, guard: int | None) -> Spread:
        """The spread one attack later."""
        if guard is None:
            return spread
        if guard not in self._moves:
            self._moves[guard] = [[(FELLED, 1.0)], [(ROUTED, 1.0)]] + [
                self._from(kit, hp, blow)
                for kit, blow in enumerate(self._weigh(guard))
                for hp in range(1, self._hp + 1)
            ]
        later = [0.0] * self.size
        for chance, moves in zip(spread, self._moves[guard], strict=True):
            if chance > NEGLIGIBLE:
                for state, share in moves:
                    later[state] += chance * share
        return later

    def _state(self, kit: int, hp: int) -> int:
        return STANDING + kit * self._hp + hp - 1

    def _weigh(self, guard: int) -> list[Blow]:
        if guard not in self._blows:
            who, stance = self._attacker.who, self._attacker.stance
            self._blows[guard] = [
                tables.weigh(Attack(who, kit, stance, guard=guard, settings=self._settings))
                for kit in self._kits
            ]
        return self._blows[guard]

    @cached_property
    def _tests(self) -> list[int]:
        """For each PF, the tests taken on the way down to it: alone, only its PF can raise one."""
        who, levels = self._target.who, range(self._hp + 1)
        if not self._target.tests_morale:
            return [0 for _ in levels]
        return [len(morale_triggers(who, Plight(hp=hp))) for hp in levels]

    def _from(self, kit: int, hp: int, blow: Blow) -> list[tuple[int, float]]:
        here, slots, tests = self._state(kit, hp), self._target.gives_up[kit:], self._tests
        moves = [(here, 1 - blow.hit)]
        if slots and hp <= deflects_up_to(self._target.deflecting, slots[0], blow.worst):
            return [*moves, (self._state(kit + 1, hp), blow.hit)]
        felled = routed = 0.0
        for damage, chance in blow.damage:
            if damage >= hp:
                felled += chance
            elif due := tests[hp - damage] - tests[hp]:
                moves.append((here - damage, chance * self._stays**due))
                routed += chance * (1 - self._stays**due)
            else:
                moves.append((here - damage, chance))
        return moves + [move for move in ((FELLED, felled), (ROUTED, routed)) if move[1]]


def mix(spreads: list[Spread], chances: list[float]) -> Spread:
    """The spread that is each of these with its chance."""
    mixed = [0.0] * len(spreads[0])
    for spread, chance in zip(spreads, chances, strict=True):
        mixed = [total + chance * each for total, each in zip(mixed, spread, strict=True)]
    return mixed


class _Rhythm:
    """The rounds in which a duellist attacks: not while surprised, nor while it reloads."""

    def __init__(self, duellist: Duellist) -> None:
        self._first = 1 if Clock().can_act(duellist.surprised) else 2
        self.period = 1 + tables.reloading(duellist.who)

    def attacks(self, number: int) -> bool:
        return number >= self._first and (number - self._first) % self.period == 0
