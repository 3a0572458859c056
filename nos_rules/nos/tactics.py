"""The automatic player: the choices that players would make. They are habits, not rules.

The table's fight and the laboratory both ask these functions, so they cannot disagree.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import TypeVar

from nos_rules import dice
from nos_rules.errors import RulesError, member, one_line, unknown, whole
from nos_rules.nos.actions import can_fire
from nos_rules.nos.attack import Attack, Stance, roll_attack, roll_damage
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.deflection import Slot, deflectors
from nos_rules.nos.equipment import Item, Weapon
from nos_rules.nos.health import Condition, Health, minutes_to_live, wound
from nos_rules.nos.odds import odds_of
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Spell

Option = TypeVar("Option")
MAX_ROUTINE = 20
LUCKY_ROLLS = 10
SAMPLE = 500


class Targeting(StrEnum):
    """Whom to attack, among the enemies still fighting. A tie is settled by chance."""

    RANDOM = "a caso"
    WEAKEST = "il più debole"  # the fewest PF left
    DANGEROUS = "il più pericoloso"  # the most damage per round to oneself; then the fewest PF


class Deflecting(StrEnum):
    """When to give up an item."""

    NEVER = "mai"
    IN_DANGER = "se si rischia di cadere"
    ALWAYS = "appena possibile"


@dataclass(frozen=True)
class Tactics:
    """How a creature, or a whole side, fights. Each choice may be given as its Italian word.

    Attributes:
        targeting: "a caso", "il più debole" or "il più pericoloso".
        stance: "semplice", "difensivo", "brutale", or a kind of attack that the settings add.
        deflecting: "se si rischia di cadere", "appena possibile" or "mai". Helm and shield go
            first; the weapon goes last, and only against a blow that could fell.
        routine: Which of its `attack_options` it uses, from 0. One that has fewer uses its first.
    """

    targeting: Targeting | str = Targeting.RANDOM
    stance: str = Stance.SIMPLE
    deflecting: Deflecting | str = Deflecting.IN_DANGER
    routine: int = 0

    def __post_init__(self) -> None:
        checked = {
            "targeting": member("Bersaglio", Targeting, self.targeting),
            "stance": one_line("Tipo di attacco", self.stance),
            "deflecting": member("Deflettere", Deflecting, self.deflecting),
            "routine": whole("Sequenza di attacchi", self.routine, 0, MAX_ROUTINE),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)


CAREFUL = Tactics()  # the table's and the simulator's, unless they are told otherwise
# One for a whole side; one for each, in order; or by name, the others being `CAREFUL`.
SideTactics = Tactics | Sequence[Tactics] | Mapping[str, Tactics]


def each_ones(tactics: SideTactics, side: Sequence[Combatant]) -> tuple[Tactics, ...]:
    """The tactics of each member of a side."""
    given: object = tactics
    if isinstance(tactics, Tactics):
        given = [tactics] * len(side)
    elif isinstance(tactics, Mapping):
        names = dict.fromkeys(who.name for who in side)
        for name in tactics:
            if name not in names:
                raise unknown("Tattica", name, names)
        given = [tactics.get(who.name, CAREFUL) for who in side]
    if not isinstance(given, list | tuple) or not all(isinstance(t, Tactics) for t in given):
        raise RulesError("Tattica: serve un nos.Tactics, per tutti o per ciascun combattente.")
    if len(given) != len(side):
        raise RulesError(f"Tattica: ne serve una a testa, cioè {len(side)}, non {len(given)}.")
    return tuple(given)


def rank(targeting: Targeting | str, hp: int, threat: Callable[[], float]) -> tuple[float, int]:
    """An enemy's place among the targets: the lowest is attacked."""
    if targeting == Targeting.RANDOM:
        return 0.0, 0
    return -threat() if targeting == Targeting.DANGEROUS else 0.0, hp


def target(
    who: Combatant,
    tactics: Tactics,
    enemies: Sequence[tuple[Combatant, int]],
    source: dice.Source,
    settings: Settings,
) -> int:
    """The place of the one to attack, among enemies given with their PF left."""

    def ranked(enemy: Combatant, hp: int) -> tuple[float, int]:
        return rank(tactics.targeting, hp, lambda: danger(enemy, who, settings))

    ranks = [ranked(*each) for each in enemies]
    first = min(ranks)
    places = [place for place, each in enumerate(ranks) if each == first]
    return pick(places, source, f"Bersaglio di {who.name}")


def pick(options: Sequence[Option], source: dice.Source, reason: str) -> Option:
    """One of several equally good options."""
    return options[source.roll(f"d{len(options)}", reason).total - 1 if options[1:] else 0]


def danger(enemy: Combatant, victim: Combatant, settings: Settings) -> float:
    """The mean damage per round of an enemy's simple attacks, when both are unhurt."""
    # A reader's function may answer otherwise tomorrow, so only the book's answers are kept.
    return (_danger if settings.replaced else _kept_danger)(enemy, victim, settings)


def _danger(enemy: Combatant, victim: Combatant, settings: Settings) -> float:
    enemy, victim = (replace(each, current_hp=None) for each in (armed(enemy), victim))
    attacks = (Attack(enemy, victim, settings=settings, weapon=each) for each in enemy.attacks)
    return sum(map(_mean_damage, attacks)) / (1 + reloading(enemy.attacks))


_kept_danger = lru_cache(maxsize=1024)(_danger)


def _mean_damage(attack: Attack) -> float:
    try:
        return float(odds_of(attack).mean_damage)
    except RulesError:  # a replaced rule with too many dice to weigh: a fixed sample will do
        source = dice.Seeded(0)
        return sum(roll_attack(attack, source).damage for _ in range(SAMPLE)) / SAMPLE


def routine(who: Combatant, tactics: Tactics) -> int:
    """Which of its `attack_options` a creature uses: another, once that has no ammunition."""
    options = who.attack_options
    usual = tactics.routine if tactics.routine < len(options) else 0
    if can_strike(options[usual]):
        return usual
    return next((at for at, each in enumerate(options) if can_strike(each)), usual)


def can_strike(weapons: Sequence[Weapon]) -> bool:
    """Whether any of a round's attacks has ammunition, or needs none."""
    return weapons[0].left != 0 or any(each.left != 0 for each in weapons)


def cure(who: Combatant) -> Spell | Item | None:
    """What a creature would heal with: the first on its sheet, and spells before items."""
    usable = (each for each in _usable(who) if each.effect and not each.effect.hostile)
    return next((each for each in usable if each.effect and each.effect.healing), None)


def patient(friends: Sequence[tuple[int, int]]) -> int | None:
    """The place of the one to heal, by PF left and full: the lowest of those at half or less."""
    needy = [(hp, place) for place, (hp, full) in enumerate(friends) if 2 * hp <= full]
    return min(needy)[1] if needy else None


def offensive(who: Combatant, tactics: Tactics) -> list[Spell | Item]:
    """What it prefers to attacking: whatever disables, or has better dice than its weapons."""
    weapons = who.attack_options[routine(who, tactics)]
    usual = sum(_mean(each.damage) for each in weapons if each.left != 0)

    def better(means: Spell | Item) -> bool:
        rounds = means.casting_rounds if isinstance(means, Spell) else 1
        effect = means.effect
        return bool(effect and (effect.helpless or _mean(effect.damage or "0") > usual * rounds))

    return list(filter(better, _usable(who)))


def has_means(who: Combatant) -> bool:
    """Whether it has a spell or an item that the automatic player might ever use."""
    effects = (each.effect for each in (*who.spells, *_usable(who)) if each.effect)
    return any(each.healing or each.helpless or each.damage for each in effects)


def _usable(who: Combatant) -> list[Spell | Item]:
    held: list[Spell | Item] = [*who.spells, *who.items]
    return [each for each in held if each.left != 0]


@lru_cache(maxsize=256)
def _mean(expression: str) -> float:
    return float(sum(total * chance for total, chance in dice.distribution(expression).items()))


def reloading(weapons: Sequence[Weapon]) -> int:
    """The rounds between two attacks: an automatic player reloads, rather than change weapon."""
    return next(spent for spent in count() if all(can_fire(each, spent) for each in weapons))


def spare_to_draw(
    who: Combatant, loaded: Callable[[Weapon], bool] = lambda _: True
) -> Weapon | None:
    """With empty hands, a creature draws its first loaded spare as it attacks."""
    if who.weapon or who.routines:
        return None
    return next((each for each in who.spares if each.left != 0 and loaded(each)), None)


def armed(who: Combatant) -> Combatant:
    """A creature as it attacks, once it has drawn what it would."""
    if (spare := spare_to_draw(who)) is None:
        return who
    at = who.spares.index(spare)
    return replace(who, weapon=spare, spares=who.spares[:at] + who.spares[at + 1 :])


def sacrifices(who: Combatant) -> list[Slot]:
    """What a creature can give up now, in the order in which it would: the cheapest in CA first."""
    worn = {Slot.HELM: who.helm, Slot.SHIELD: who.shield}
    cost = {slot: item.armor_class for slot, item in worn.items() if item}
    weapon = [Slot.WEAPON] if Slot.WEAPON in deflectors(who) else []
    return sorted(cost, key=cost.__getitem__) + weapon


def sacrifice(tactics: Tactics, attack: Attack, health: Health, pending: int = 0) -> Slot | None:
    """What the target of a hit gives up, if anything. It has `pending` damage in this instant."""
    slots = sacrifices(attack.target) if tactics.deflecting != Deflecting.NEVER else []
    if not slots:
        return None

    def falls(damage: int) -> bool:
        after = attack.settings.rule(wound)(health, pending + damage, attack.settings)
        return after.condition != Condition.CONSCIOUS

    worst = worst_damage(attack)
    return slots[0] if deflects(tactics, slots[0], worst, falls) else None


def deflects(tactics: Tactics, slot: Slot, worst: int, falls: Callable[[int], bool]) -> bool:
    """Whether an item is worth a hit of up to `worst` damage, given which amounts would fell."""
    if tactics.deflecting == Deflecting.NEVER or not worst or falls(0):
        return False
    return (tactics.deflecting == Deflecting.ALWAYS and slot != Slot.WEAPON) or falls(worst)


class _Lucky:
    """Dice that show their highest faces; only for a while, so that exploding ones come to rest."""

    def __init__(self) -> None:
        self._rolls = count()

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        parsed, lucky = dice.parse(expression), next(self._rolls) < LUCKY_ROLLS
        return dice.Roll(parsed, parsed.maximum if lucky else parsed.minimum)


def worst_damage(attack: Attack) -> int:
    """What the target of a hit has to fear."""
    roll = attack.settings.rule(roll_damage)
    return max(roll(attack, _Lucky(), maximum).total for maximum in (False, True))


def first_aid(
    dying: Sequence[tuple[Combatant, Health]], helpers: int, source: dice.Source, settings: Settings
) -> list[int]:
    """The places of those to bandage in the next minute: the nearest to death first.

    Nobody bandages before the fight is over.
    """
    if len(dying) <= helpers:
        return list(range(len(dying)))
    left = {
        place: minutes_to_live(who, settings) - health.minutes
        for place, (who, health) in enumerate(dying)
    }
    chosen: list[int] = []
    for _ in range(helpers):
        least = min(left.values())
        chosen.append(pick([p for p in left if left[p] == least], source, "Chi fasciare"))
        del left[chosen[-1]]
    return chosen
