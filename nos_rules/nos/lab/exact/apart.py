"""The fast path of an exact duel: each duellist is followed on its own."""

from collections.abc import Iterator
from itertools import chain, count, cycle

from nos_rules.handling import named
from nos_rules.nos.combatant import Side
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.exact.duellist import FELLED, ROUTED, STANDING, Duellist, Offence
from nos_rules.nos.lab.exact.ends import NEGLIGIBLE, UNDECIDED, Ends, Orders, stuck
from nos_rules.nos.lab.exact.endurance import CERTAIN, after_each, after_equal, packed
from nos_rules.nos.lab.tables import Lazy, Order, merged

HANDLES = (
    handled.THROUGH_RULES
    | handled.INSTANT_EFFECTS
    | named(Combatant="regeneration", Weapon="reload")
)
Moves = list[tuple[int, float]]
StateOdds = dict[int, float]  # the chance of each state
# Of one round: the chance to fall, to give up, and to stand; the mean PF after it, before healing.
Outcome = tuple[float, float, float, float]
# Its outcome in each case; its mean PF before the round; its chance to stand, and to stand safe.
Round = tuple[list[Outcome], float, float, float]
# The rules of an attack: replaced, they could look at the attacker's helm and shield.
ATTACK_RULES = {"attack_modifiers", "roll_to_hit", "damage_dice", "roll_damage"}


def independent(hero: Duellist, foe: Duellist, orders: Orders, rerolled: bool) -> bool:
    """Whether each of the two can be followed without knowing how the other stands."""
    replaced = set(hero.settings.replaced)
    if hero.reads:
        return False
    for each in hero, foe:
        if each.gives_up and replaced & {"deflect", *ATTACK_RULES}:
            return False
        # Apart, morale is tested only as a wound lands.
        effects = filter(None, (weapon.on_hit for weapon in each.enemy.weapons))
        if each.tests_morale and any(effect.helpless for effect in effects):
            return False
        tests_at_once = each.reviewed[each.start] != ([each.start], [1.0])
        if tests_at_once or (
            each.tests_morale and each.who.regeneration and "morale_triggers" in replaced
        ):
            return False
    return not (rerolled and _minds(hero, list(orders)) and _minds(foe, _reversed(orders)))


def follow_apart(hero: Duellist, foe: Duellist, orders: Orders, rerolled: bool, ends: Ends) -> None:
    """Add up the endings of an `independent` duel."""
    singly = [{order: chance} for order, chance in orders.items()]
    if not _minds(hero, list(orders)) and not _minds(foe, _reversed(orders)):
        _follow(hero, foe, [orders], ends)
    elif rerolled:
        _follow(hero, foe, singly, ends)
    else:
        for order in singly:
            _follow(hero, foe, [order], ends)


def _reversed(orders: Orders) -> list[Order]:
    return [order.reverse for order in orders]


def _minds(who: Duellist, orders: list[Order]) -> bool:
    """Whether its own place in the order changes the blows that it takes."""
    stances = [who.tactics.stance, *([None] if who.reload or who.surprised else [])]
    return any(len({who.guards[s, o != Order.SECOND] for o in orders}) > 1 for s in stances)


def _follow(hero: Duellist, foe: Duellist, groups: list[Orders], ends: Ends) -> None:
    """Each round falls in one of the groups. Within a group, the order changes no blow."""
    total = sum(chance for group in groups for chance in group.values())
    cases = [(next(iter(group)), sum(group.values()) / total) for group in groups]
    mine, theirs = _Alone(hero, cases), _Alone(foe, [(order.reverse, p) for order, p in cases])
    shares = [[group.get(order, 0.0) for order in Order] for group in groups]
    work = mine.work + theirs.work + 100
    steps = zip(count(1), mine, theirs)
    for number, (outcomes, hp, standing, safe), (foe_outcomes, _, foe_standing, foe_safe) in steps:
        hero.budget.spend(work)
        # Who strikes first spares itself the other's blow; nobody flees from a fallen enemy.
        for case, (first, tie, second) in enumerate(shares):
            (fell, _, up, left), (felled, routed, stands, _) = outcomes[case], foe_outcomes[case]
            anyhow, out = first + tie + second, felled + routed
            strikes = anyhow * up + first * fell
            ends.felled += strikes * felled
            ends.rout += strikes * routed
            ends.loss += fell * (anyhow * stands + second * out + tie * routed)
            ends.draw += fell * tie * felled
            ends.hp_left += out * (first * hp + (tie + second) * left)
            ends.rounds[number] += anyhow * (up * out + fell * (out + stands))
        if standing * foe_standing - safe * foe_safe < UNDECIDED:
            ends.hp_left += total * foe_safe * outcomes[0][3] * bool(safe)
            return


class _Alone:
    """A duellist under attack, round after round, in some orders with their chances."""

    def __init__(self, who: Duellist, cases: list[tuple[Order, float]]) -> None:
        self._who, self._cases = who, cases
        self._offence = Offence(0, who.enemy.tactics.stance, 0, who.enemy.opening)
        self._period = (1 + who.reload) * (1 + who.enemy.reload)
        # In the first round and then in each of a period: its guard in each case, if attacked.
        self._guards = [self._guards_in(number) for number in range(1, 2 + self._period)]
        guards = {guard for each in self._guards for guard in each if guard is not None}
        self._totals = {guard: who.totals(self._offence.stance, guard) for guard in guards}
        self._moves: Lazy[int | None, Lazy[int, Moves]] = Lazy(
            lambda guard: Lazy(lambda state: self._move(state, guard))
        )
        self._only_hp = self._only_loses_hp()
        self.work = who.hp * (1 + len(who.gives_up)) * max(map(len, self._totals.values()))
        self.work = self.work // 12 if self._only_hp else (self.work + 10 * who.hp) * len(cases)

    def _guards_in(self, number: int) -> list[int | None]:
        who = self._who
        stance = who.tactics.stance if _attacks(who, number) else None
        return [
            who.guards[stance, order != Order.SECOND] if _attacks(who.enemy, number) else None
            for order, _ in self._cases
        ]

    def _only_loses_hp(self) -> bool:
        """The shape that `endurance` assumes: every wound takes its damage off, and that is all."""
        who = self._who
        if who.gives_up or who.tests_morale or who.who.regeneration:
            return False
        if any(len(set(each)) > 1 for each in self._guards) or any(
            w.on_hit for w in who.enemy.weapons
        ):
            return False
        amounts = {amount for totals in self._totals.values() for amount in totals}
        return who.healths.subtracts(who.hp, amounts)

    def _rounds(self) -> Iterator[list[int | None]]:
        return chain(self._guards[:1], cycle(self._guards[1:]))

    def __iter__(self) -> Iterator[Round]:
        return self._by_hp() if self._only_hp else self._by_state()

    def _by_hp(self) -> Iterator[Round]:
        hp, totals, cases = self._who.hp, self._totals, len(self._cases)
        safe = all(g is None or not any(totals[g]) for g, *_ in self._guards[1:])
        # Only the hero's PF are reported, and they cost as much as all the rest.
        counts_hp = self._who.who.side == Side.PARTY
        # `after_equal` goes through every wound first: a waste, if the enemy falls far sooner.
        if len(totals) == 1 and hp <= 4 * self._who.enemy.hp:
            struck = after_equal(hp, next(iter(totals.values())), counts_hp)
        else:
            blows = {guard: packed(each) for guard, each in totals.items()}
            each_blow = (blows[g] for g, *_ in self._rounds() if g is not None)
            struck = after_each(hp, each_blow, counts_hp)
        standing, left = 1.0, float(hp)
        for guards in self._rounds():
            stood, before = standing, left
            if guards[0] is not None:
                chance, mean = next(struck)
                standing, left = chance / CERTAIN, mean / CERTAIN
            outcome = stood - standing, 0.0, standing, left
            yield [outcome] * cases, before, standing, standing * safe

    def _by_state(self) -> Iterator[Round]:
        who, odds, safe = self._who, {self._who.start: 1.0}, None
        for number, guards in enumerate(self._rounds()):
            before = self._mean_hp(odds)
            after = {guard: self._after(odds, guard) for guard in set(guards)}
            outcomes = [self._outcome(after[guard]) for guard in guards]
            odds = merged(
                (who.later[state], chance * share)
                for guard, (_, share) in zip(guards, self._cases, strict=True)
                for state, chance in after[guard].items()
                if state >= STANDING
            )
            safe = self._safe(odds) if safe is None else safe
            in_safety = sum(odds.get(state, 0.0) for state in safe[number % self._period])
            yield outcomes, before, sum(odds.values()), in_safety

    def _move(self, state: int, guard: int | None) -> Moves:
        who = self._who
        struck = [(state, 1.0)]
        if guard is not None:
            struck = list(zip(*who.struck[state, self._offence, guard, True], strict=True))
        if not who.tests_morale:
            return struck
        return [
            (end, p * q) for hurt, p in struck for end, q in zip(*who.reviewed[hurt], strict=True)
        ]

    def _after(self, odds: StateOdds, guard: int | None) -> StateOdds:
        moves = self._moves[guard]
        live = [(moves[state], chance) for state, chance in odds.items() if chance > NEGLIGIBLE]
        later = [0.0] * len(self._who.bodies)
        for each, chance in live:
            for state, share in each:
                later[state] += chance * share
        return {state: chance for state, chance in enumerate(later) if chance}

    def _outcome(self, odds: StateOdds) -> Outcome:
        standing = sum(chance for state, chance in odds.items() if state >= STANDING)
        return odds.get(FELLED, 0.0), odds.get(ROUTED, 0.0), standing, self._mean_hp(odds)

    def _mean_hp(self, odds: StateOdds) -> float:
        bodies = self._who.bodies
        return sum([bodies[state].hp * chance for state, chance in odds.items()])

    def _safe(self, roots: StateOdds) -> list[list[int]]:
        """For each round of the period, the states from which it can neither fall nor give up."""

        def following(node: tuple[int, int]) -> Iterator[tuple[int, int]]:
            state, phase = node
            for guard in set(self._guards[1 + phase]):
                for after, _ in self._moves[guard][state]:
                    yield (
                        self._who.later[after] if after >= STANDING else after,
                        (phase + 1) % self._period,
                    )

        found = stuck(((state, 0) for state in roots), following, lambda node: node[0] < STANDING)
        return [[state for state, phase in found if phase == n] for n in range(self._period)]


def _attacks(who: Duellist, number: int) -> bool:
    """Whether it attacks in a round: not while surprised, nor while it reloads."""
    since = number - 1 - who.surprised
    return since >= 0 and since % (1 + who.reload) == 0
