"""The exact odds of a plain duel, found by running the rules in force.

If no rule of a blow reads how the two stand, each side's attacks are followed alone, turn by turn,
and the two are then raced. Otherwise they are followed together, in `duel_together`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, cycle, islice, repeat
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from nos_rules.errors import RulesError, quoted, whole
from nos_rules.explain import Ruling
from nos_rules.frames import Row, Tabular
from nos_rules.handling import changes, in_use, named, not_exact
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Hand, Target
from nos_rules.hell_dawn.base import (
    RESTS_ON_BASE,
    BaseSystem,
    Condition,
    condition_of,
    on_base,
)
from nos_rules.hell_dawn.blow import blows
from nos_rules.hell_dawn.characters import BARE_HANDS, MAX_POINTS, Character, Moment, Weapon
from nos_rules.hell_dawn.duel_together import (
    IDLE,
    MAX_WORK,
    NEGLIGIBLE,
    TOO_LONG,
    Harms,
    follow_together,
)
from nos_rules.hell_dawn.initiative import initiative_odds
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.strike import blow_odds
from nos_rules.moment import Tabulated, watching

if TYPE_CHECKING:
    import pandas as pd

MAX_CONSTITUTION = 100
MAX_LISTED_TURNS = 2000
MAX_TURNS = 300_000
# These decide nothing in a plain duel; and of its weapons, only the first is used.
INERT = named(Character="chat_name against_poison weapons")
# Name a new field here only if nothing but a rule function reads it, or the duel was taught it.
HANDLES = named(
    Character="""name dexterity strength intelligence constitution penetration_resistance protection
        size firearm_skill initiative sees_in_dark coordination susceptible""",
    Weapon="""name kind bonus damage_die base_damage penetration strength range improvised capacity
        repeats bursts substance""",
    Settings="attack_kinds",
    rule="""roll_to_hit roll_damage condition attack_ac shot_ac defence_ac blow_strength
        blow_penetration initiative_roll aimed_blow sneak gloom hand_terms guard_terms mixed_terms
        poison_turn susceptibility styles grapple pin disarm stun stunned improvised_weapon
        thrown_weapon follow_up_terms range_terms shoot_away hasty_terms careful_terms
        circumstance_terms""",
)


@dataclass(frozen=True)
class DuelOdds(Tabular):
    """How a duel ends for the first character, and when."""

    win: float
    loss: float
    stalemate: float  # 1 if neither can ever hurt the other, else 0
    turns: dict[int, float]  # the chance of ending in each turn
    longer: float  # of going on past the last of those
    mean_turns: float | None  # None in a stalemate
    rulings: tuple[Ruling, ...]  # the stand-ins and readings that these odds rest on
    constitution_lost: float = 0.0  # by the first character, on average

    def _summary(self) -> Row:
        ends = {"vittoria": self.win, "sconfitta": self.loss, "stallo": self.stalemate}
        return {**ends, "turni in media": self.mean_turns, **RESTS_ON_BASE}

    def to_frame(self) -> "pd.DataFrame":
        """The chance of ending in each turn, and by then."""
        import pandas as pd

        ends = pd.Series(self.turns, dtype=float).rename_axis("turno")
        return pd.DataFrame({"finisce in questo turno": ends, "finisce entro": ends.cumsum()})


class _Fate(NamedTuple):
    """How a character fares after so many of the other's turns."""

    stands: float
    lost: float  # Costituzione, on average; the fallen lose no more


class _Duellist(NamedTuple):
    sheet: Character
    attack_kind: str

    @property
    def weapon(self) -> Weapon:
        return self.sheet.weapons[0] if self.sheet.weapons else BARE_HANDS

    def rhythm(self, settings: Settings) -> list[bool]:
        """Whether it attacks, in each turn of the cycle of firing and reloading."""
        rounds = self.weapon.capacity
        return [True] * rounds + [False] * settings.reload_turns if rounds else [True]


def duel_odds(
    one: Character,
    other: Character,
    settings: Settings = DEFAULT,
    base: BaseSystem | None = None,
    *,
    attack_kind: str = "",
    foe_attack_kind: str = "",
) -> DuelOdds:
    """The exact odds of a plain duel. They rest on the base system: by default, our stand-in.

    After initiative each strikes in turn, with their first weapon or bare hands, at close quarters
    and in good light, until one falls. An empty weapon is reloaded, and no circumstance counts.
    Poison, a limited stock of ammunition, Costituzione above 100 and an edition's own actions and
    conditions are refused.

    >>> round(duel_odds(Character("John"), Character("Malcom")).win, 9)
    0.5

    Args:
        one: Whose odds these are.
        other: The foe.
        settings: The house rules, with any replaced rules.
        base: Another base system, as one object.
        attack_kind: A kind from `Settings.with_attack` that `one` always uses.
        foe_attack_kind: The same for `other`.

    Returns:
        `.win` and `.loss` for `one`, and the `.constitution_lost` on average; `.stalemate`, 1 if
            neither can hurt the other; `.turns`, the chance of ending in each turn, and `.longer`,
            of outlasting those; `.mean_turns`, None in a stalemate; and the `.rulings` behind them.
    """
    me, foe = _checked(one, attack_kind), _checked(other, foe_attack_kind)
    rules = on_base(settings, base)
    stand_ins = (rulings.HIT, rulings.DAMAGE, rulings.WOUNDS) if base is None else ()
    cites = (*stand_ins, rulings.PLAIN_DUEL, rulings.INITIATIVE_TIES)
    involves = changes(rules).union(in_use([one, me.weapon, other, foe.weapon], INERT))
    if unhandled := involves - HANDLES:
        raise not_exact(unhandled, rules, "prova lo scontro nell'assistente")
    first = float(initiative_odds(one, other, settings=rules).first_in_the_end)
    if not (races := _races(me, foe, first, rules)):
        return DuelOdds(0.0, 0.0, 1.0, {}, 1.0, None, cites)
    ends: defaultdict[int, float] = defaultdict(float)
    win = loss = lost = 0.0
    for weight, race in races:
        for turn, (wins, falls, points) in enumerate(race, start=1):
            win, loss, lost = win + weight * wins, loss + weight * falls, lost + weight * points
            ends[turn] += weight * (wins + falls)
    listed = dict(islice(ends.items(), MAX_LISTED_TURNS))
    longer, mean = max(1 - sum(listed.values()), 0.0), sum(map(mul, ends, ends.values()))
    win, loss = win / (win + loss), loss / (win + loss)  # a negligible tail was left out
    return DuelOdds(win, loss, 0.0, listed, longer, mean, cites, lost)


def _checked(sheet: Character, attack_kind: str) -> _Duellist:
    whole("Costituzione nel duello esatto", sheet.constitution, 1, MAX_CONSTITUTION)
    duellist = _Duellist(sheet, attack_kind)
    name = quoted(duellist.weapon.name)
    if duellist.weapon.poison:
        raise RulesError(f"Il duello esatto non segue i veleni: toglilo dall'arma {name}.")
    if duellist.weapon.spare is not None:
        raise RulesError(f"Il duello esatto non conta i colpi di scorta: toglili dall'arma {name}.")
    return duellist


def _races(
    me: _Duellist, foe: _Duellist, first: float, settings: Settings
) -> list[tuple[float, Iterator[tuple[float, float, float]]]]:
    """Each way in which the duel can begin, with its chance and its turns; none in a stalemate."""
    tables = _blows(me, foe, settings), _blows(foe, me, settings)
    opening = [Moment(each.sheet.constitution, round=1) for each in (me, foe)]
    mine, theirs = [t.at(opening) for t in tables[0]], [t.at(opening[::-1]) for t in tables[1]]
    if any(each.reads for each in chain(*tables)):
        follow = partial(
            follow_together,
            lambda side, has_attacked, moments: tables[side][has_attacked].at(moments),
            [me.sheet.constitution, foe.sheet.constitution],
            [me.rhythm(settings), foe.rhythm(settings)],
        )
        return [(p, follow(who, settings)) for who, p in enumerate((first, 1 - first)) if p]
    if all(harms == IDLE for harms in (*mine, *theirs)):
        return []

    def race(begins: float) -> Iterator[tuple[float, float, float]]:
        foe_fates = _fates(me, foe, mine, begins == 1, settings)
        return _race(foe_fates, _fates(foe, me, theirs, begins == 0, settings), begins)

    # Only a kind of attack that changes one's defence makes the blows depend on who began.
    alike = mine[0] == mine[1] and theirs[0] == theirs[1]
    return [(1.0, race(first))] if alike else [(first, race(1.0)), (1 - first, race(0.0))]


def _blows(attacker: _Duellist, foe: _Duellist, settings: Settings) -> list[Tabulated[Harms]]:
    """What an attack does to a foe who has not just attacked, and to one who has."""

    def harms(foe_kind: str, who: Character, whom: Character) -> Harms:
        target, hand = Target(whom, attack_kind=foe_kind), Hand(attacker.weapon)
        attack = Attack(who, (target,), (hand,), attack_kind=attacker.attack_kind)
        odds = blow_odds(blows(attack, settings)[0], settings).harm
        return tuple((h.constitution, h.debilitating, float(p)) for h, p in odds.items())

    @cache
    def table(foe_kind: str) -> Tabulated[Harms]:
        return Tabulated(partial(watching, partial(harms, foe_kind), (attacker.sheet, foe.sheet)))

    return [table(""), table(foe.attack_kind)]


def _fates(
    attacker: _Duellist, foe: _Duellist, harms: Sequence[Harms], begins: bool, settings: Settings
) -> Iterator[_Fate]:
    """How the foe fares after each of the attacker's turns."""
    attacks = cycle(attacker.rhythm(settings))
    if harms[0] == harms[1]:
        return _by_wounds(foe.sheet, harms[0], attacks, settings)
    has_attacked = chain([False] * begins, cycle(foe.rhythm(settings)))
    turns = zip(attacks, has_attacked, strict=True)
    return _by_states(foe.sheet, (harms[did] if fires else IDLE for fires, did in turns), settings)


def _by_states(foe: Character, turns: Iterable[Harms], settings: Settings) -> Iterator[_Fate]:
    """Follow every pair of Costituzione and Debilitanti that the foe may have."""
    stands = cache(
        lambda left, tired: (
            condition_of(left, min(tired, MAX_POINTS), settings) is Condition.STANDING
        )
    )
    states, lost, work = {(foe.constitution, 0): 1.0}, 0.0, 0
    for harms in turns:
        if (work := work + len(states) * len(harms)) > MAX_WORK:
            raise RulesError(TOO_LONG)
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (left, debilitating), chance in states.items():
            for damage, more, its in harms:
                after[left - damage if left > damage else 0, debilitating + more] += chance * its
        lost += sum(points[0] * p for points, p in states.items())
        lost -= sum(points[0] * p for points, p in after.items())
        states = {points: p for points, p in after.items() if stands(*points)}
        yield _Fate(sum(states.values()), lost)


def _by_wounds(
    foe: Character, harms: Harms, attacks: Iterable[bool], settings: Settings
) -> Iterator[_Fate]:
    """The same, faster, when all the attacks are alike: only the number of wounds matters."""
    wounds = sum(chance for damage, more, chance in harms if damage or more)
    wounding = tuple((damage, more, p / wounds) for damage, more, p in harms if damage or more)
    after = _by_states(foe, repeat(wounding), settings) if wounds else iter(())
    stands, lost, counts = [1.0], [0.0], [1.0]  # by the number of wounds; the last may mean "more"
    for fires in attacks:
        if fires and wounds:
            if stands[-1]:
                fate = next(after)
                stands, lost, counts = [*stands, fate.stands], [*lost, fate.lost], [*counts, 0.0]
            fallen = counts[-1] + counts[-2] * wounds
            pairs = zip(counts[:-1], [0.0, *counts], strict=False)
            counts = [*(same + (fewer - same) * wounds for same, fewer in pairs), fallen]
            if len(counts) > MAX_POINTS + MAX_CONSTITUTION:
                raise RulesError(TOO_LONG)
        yield _Fate(sum(map(mul, counts, stands)), sum(map(mul, counts, lost)))


def _race(
    foe_fates: Iterator[_Fate], my_fates: Iterator[_Fate], first: float
) -> Iterator[tuple[float, float, float]]:
    """For each turn: the chance of winning in it, that of falling, and the points lost."""
    foe_was = i_was = _Fate(1.0, 0.0)
    for foe, me in islice(zip(foe_fates, my_fates, strict=True), MAX_TURNS):
        wins = (foe_was.stands - foe.stands) * (first * i_was.stands + (1 - first) * me.stands)
        foe_acts = first * foe.stands + (1 - first) * foe_was.stands
        falls = foe_acts * (i_was.stands - me.stands)
        yield max(wins, 0.0), max(falls, 0.0), foe_acts * (me.lost - i_was.lost)
        if foe.stands * me.stands < NEGLIGIBLE:
            return
        foe_was, i_was = foe, me
    raise RulesError(TOO_LONG)
