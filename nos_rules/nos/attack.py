"""N10 to N15: one attack, from the d20 to the damage."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from nos_rules import dice
from nos_rules.errors import RulesError, one_of, quoted, whole, yes_or_no
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Ruling,
    Term,
    at_least,
    counted,
    nonzero,
    shared_term,
    total_of,
    worded_later,
)
from nos_rules.fields import settle
from nos_rules.nos import rulings
from nos_rules.nos.checks import ability, die, trained
from nos_rules.nos.combatant import Combatant, combatant
from nos_rules.nos.equipment import Weapon, bare_hands
from nos_rules.nos.settings import ATTACK_DICE, DEFAULT, NaturalDamage, Settings
from nos_rules.nos.settings import Stance as Stance
from nos_rules.settings import departure
from nos_rules.terms import Adjustment

DRAWING = Adjustment("estrazione", "drawing")
IMPROVISED = Adjustment("arma improvvisata", "improvised")


@dataclass(frozen=True)
class Attack:
    """An attack about to be rolled by `roll_attack`. The target is taken to be in reach.

    Attributes:
        attacker: It strikes with its `weapon`, or unarmed. Its `current_hp`, gear and `conditions`
            are those of this moment; so too the target's.
        target: By the book its CA and resistance count, and its PF do not.
        stance: "semplice", "difensivo", "brutale", or one added by `Settings.with_attack`.
        drawing: The weapon is drawn as part of the attack.
        guard: What the target's own choice for this round adds to its CA.
        bonus: Whatever else the game master grants to the attack roll.
        settings: The house rules.
        weapon: One of the attacker's several attacks. None takes the weapon that it wields.
    """

    attacker: Combatant
    target: Combatant
    stance: str = Stance.SIMPLE
    _: KW_ONLY
    drawing: bool = False
    guard: int = 0
    bonus: int = 0
    settings: Settings = DEFAULT
    weapon: Weapon | None = None

    def __post_init__(self) -> None:
        settings = Settings.of(self.settings)
        settle(
            self,
            attacker=_as_it_stands(self.attacker),
            target=_as_it_stands(self.target),
            settings=settings,
            stance=stance_named(self.stance, settings),
            drawing=yes_or_no("Estrae l'arma", self.drawing),
            guard=whole("Modificatore alla CA", self.guard, -50, 50),
            bonus=whole("Modificatore del master", self.bonus, -50, 50),
        )
        if not isinstance(self.weapon, Weapon | None):
            raise RulesError(f"Arma: {quoted(self.weapon)} non è un nos.Weapon.")

    @property
    def round(self) -> int:
        """The round being fought; 0 outside a fight."""
        return self.attacker.round

    @cached_property
    def wielded(self) -> Weapon:
        """What the blow is struck with."""
        return self.weapon or self.attacker.wielded

    @cached_property
    def armor_class(self) -> int:
        """The total that hits."""
        return self.target.armor_class + self.guard

    @cached_property
    def modifiers(self) -> tuple[Term, ...]:
        """N10: all that is added to the d20."""
        return self.settings.rule(attack_modifiers)(self)

    @cached_property
    def _title(self) -> str:
        which = f" ({self.wielded.name})" if self.attacker.routines else ""
        return f"Attacco di {self.attacker.name} contro {self.target.name}{which}"


_STANCE_NUMBERS = [name for name, each in DEFAULT.declared().items() if each.rule == "N12"]
_OWN_DICE = "one_handed_dice", "two_handed_dice"


def _as_it_stands(who: Combatant) -> Combatant:
    """A sheet whose `current_hp` is a number, as it is in a fight."""
    if "round" in vars(combatant(who)):  # reading an attribute would tell a solver that rules do
        return who
    return who.in_fight(who.hp if who.current_hp is None else who.current_hp)


@dataclass(frozen=True)
class HitRoll:
    """Whether the d20 hit, and whether it is a natural 20, whose damage is at its `maximum`."""

    hit: bool
    maximum: bool
    explanation: Explanation


@dataclass(frozen=True)
class AttackResult(Explained):
    """An attack that nobody deflected."""

    hit: bool
    damage: int
    explanations: tuple[Explanation, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.explanations))


def stance_named(word: str, settings: Settings = DEFAULT) -> str:
    """The kind of attack that a word spells, among those that the settings have."""
    return one_of("Tipo di attacco", word, settings.stances)


def stance_term(stance: str, number: str, settings: Settings) -> Term:
    """N12: what a stance adds to the "attack", the "damage" or the "armor_class"."""
    value = getattr(settings.stances[stance], number)
    as_printed = stance in DEFAULT.stances and value == getattr(DEFAULT.stances[stance], number)
    basis = Basis.RULE if as_printed else _whose_stance(stance, settings)
    return shared_term(str(stance), value, "N12", basis)


def attack_ability(
    who: Combatant, settings: Settings = DEFAULT, weapon: Weapon | None = None
) -> Term:
    """N10: FOR in melee, DES at range, the better of the two with a light weapon."""
    weapon = weapon or who.wielded
    if weapon.ranged or (weapon.light and who.dexterity > who.strength):
        return ability("DES", who.dexterity, settings)
    return ability("FOR", who.strength, settings)


def attack_modifiers(attack: Attack) -> tuple[Term, ...]:
    """N10, N12 and N15: the modifiers of an attack, which all stack."""
    who, weapon, settings = attack.attacker, attack.wielded, attack.settings
    if weapon.to_hit is None:
        terms = [weapon_skill(who, settings), attack_ability(who, settings, weapon)]
    else:  # a monster's sheet gives the whole bonus
        terms = [printed_bonus(weapon.to_hit)]
    terms.append(stance_term(attack.stance, "attack", settings))
    if attack.drawing and not weapon.natural:
        terms.append(DRAWING.term(settings))
    if weapon.improvised:
        terms.append(IMPROVISED.term(settings))
    return nonzero(*terms, granted(attack.bonus))


def roll_to_hit(attack: Attack, source: dice.Source) -> HitRoll:
    """N10 and N13: the d20 against the CA. A natural 1 misses; a natural 20 must still reach it."""
    settings = attack.settings
    d20 = roll_d20(attack, source)
    total = d20.value + total_of(attack.modifiers)
    natural_1 = d20.value <= settings.natural_miss
    natural_20 = d20.value >= settings.natural_maximum
    hit = total >= attack.armor_class or (natural_20 and settings.natural_hits)
    return hit_roll(attack, d20, hit=hit and not natural_1, maximum=natural_20)


def roll_d20(attack: Attack, source: dice.Source) -> Term:
    """N10: the die of an attack."""
    settings = attack.settings
    dice_, basis = ATTACK_DICE[settings.attack_die], settings.basis("attack_die")
    return die(source, dice_, attack._title, "N10", basis)


def roll_damage(attack: Attack, source: dice.Source, maximum: bool = False) -> Explanation:
    """N11: the weapon's dice and FOR, less the resistance. The total is the PF lost."""
    who, settings = attack.attacker, attack.settings
    terms = [settings.rule(damage_dice)(attack, source, maximum)]
    if attack.wielded.adds_strength:
        terms.append(ability("FOR", who.strength, settings))
    terms.append(stance_term(attack.stance, "damage", settings))
    if maximum and settings.natural_damage == NaturalDamage.DOUBLE:
        terms.append(doubling(terms))
    terms.append(less_resistance(attack.target))
    return damage_roll(attack, terms, least=settings.least_damage)


def damage_dice(attack: Attack, source: dice.Source, maximum: bool = False) -> Term:
    """N11 and N13 to N15: the dice of a blow, which on a natural 20 count as their maximum."""
    damage = dice.parse(weapon_dice(attack.wielded, attack.settings))
    if not damage.faces:  # a flat number, as for bare hands
        return flat_damage(attack, damage)
    if maximum and attack.settings.natural_damage == NaturalDamage.MAXIMUM:
        return maximum_damage(attack, damage)
    return rolled_damage(attack, damage, source)


def weapon_dice(weapon: Weapon, settings: Settings = DEFAULT) -> str:
    """N14 and N15: a weapon's dice. Those of bare hands and everyday objects are house rules."""
    if weapon.improvised:
        by_hands = {
            DEFAULT.one_handed_dice: settings.one_handed_dice,
            DEFAULT.two_handed_dice: settings.two_handed_dice,
        }
        return by_hands.get(weapon.damage, weapon.damage)
    for heavy_armor in (False, True) if weapon.natural else ():
        if weapon == bare_hands(heavy_armor):
            return bare_hands(heavy_armor, settings).damage
    return weapon.damage


def roll_attack(attack: Attack, source: dice.Source) -> AttackResult:
    """N10 to N15: roll to hit and, on a hit, for damage.

    Returns `hit`, the `damage` to pass to `wound`, and the `explanations` of both rolls.

    Examples:
        >>> from nos_rules.nos import Weapon
        >>> ada = Combatant("Ada", 20, 14, strength=14, skill=2, weapon=Weapon("spada", "1d8"))
        >>> attack = Attack(ada, Combatant("Orco", 20, 14), "brutale")
        >>> print(roll_attack(attack, dice.Typed("13 5")))
        d20 13 + competenza 2 + FOR 2 + brutale 2 = 19 contro CA 14: colpito
        d8 5 + FOR 2 + brutale 2 = 9 danni
    """
    to_hit = attack.settings.rule(roll_to_hit)(attack, source)
    if not to_hit.hit:
        return AttackResult(False, 0, (to_hit.explanation,))
    damage = attack.settings.rule(roll_damage)(attack, source, to_hit.maximum)
    return AttackResult(True, damage.total, (to_hit.explanation, damage))


# How the results above are put into words.


def weapon_skill(who: Combatant, settings: Settings) -> Term:
    """A creature's competence with its weapons."""
    return trained("competenza", who.skill, "N10", settings)


def printed_bonus(to_hit: int) -> Term:
    """The whole bonus to hit, as a monster's sheet gives it."""
    return Term("bonus d'attacco", to_hit, "N10", Basis.STAND_IN)


def granted(bonus: int) -> Term:
    """What the game master adds to an attack."""
    return shared_term("master", bonus, "N10")


def hit_roll(attack: Attack, d20: Term, *, hit: bool, maximum: bool = False) -> HitRoll:
    """The outcome of a roll to hit, with its explanation. Only a hit can be at its maximum."""
    return HitRoll(hit, hit and maximum, _hit_words(attack, d20, hit, maximum))


@worded_later
def _hit_words(attack: Attack, d20: Term, hit: bool, maximum: bool) -> Explanation:
    settings, terms = attack.settings, (d20, *attack.modifiers)
    verdict, rule = "colpito" if hit else "mancato", "N10"
    cited: tuple[Ruling, ...] = ()
    if maximum or d20.value <= settings.natural_miss:
        damage = f", danni {settings.natural_damage}" if hit and maximum else ""
        verdict, rule = f"{verdict} ({d20.value} naturale{damage})", "N13"
        cited = settings.cited("natural_miss", "natural_maximum", "natural_hits", "natural_damage")
    return Explanation(attack._title, rule, terms, f"CA {attack.armor_class}", verdict, cited)


def flat_damage(attack: Attack, damage: dice.Expression) -> Term:
    """Damage that needs no roll."""
    return Term(attack.wielded.name, damage.maximum, *_origin(attack, damage))


def maximum_damage(attack: Attack, damage: dice.Expression) -> Term:
    """The most that the dice can give."""
    _, basis = _origin(attack, damage)
    return Term(f"{damage} (al massimo)", damage.maximum, "N13", basis)


def rolled_damage(attack: Attack, damage: dice.Expression, source: dice.Source) -> Term:
    """What the dice give."""
    return die(source, str(damage), _damage_title(attack), *_origin(attack, damage))


def _origin(attack: Attack, damage: dice.Expression) -> tuple[str, Basis]:
    """The rule that gives a blow its dice, and whether they are the weapon's own."""
    as_printed = str(damage) == attack.wielded.damage
    basis = Basis.RULE if as_printed else departure(attack.settings, *_OWN_DICE)
    return "N14" if _unarmed(attack) else "N11", basis


def doubling(terms: Sequence[Term]) -> Term:
    """As much again as these terms add up to."""
    return Term("raddoppio", max(0, total_of(terms)), "N13", Basis.HOUSE)


def less_resistance(target: Combatant) -> Term:
    """The armour's resistance, taken from the damage."""
    return shared_term("resistenza", -target.resistance, "N11")


def damage_roll(attack: Attack, terms: Sequence[Term], *, least: int) -> Explanation:
    """The damage of a blow, as the sum of these terms."""
    basis = attack.settings.basis("least_damage")
    kept = at_least(least, (terms[0], *nonzero(*terms[1:])), "N11", basis)
    total = total_of(kept)
    verdict = counted(total, "danno", "danni") if total else "nessun danno"
    cited = (rulings.UNARMED_STRENGTH,) if _unarmed(attack) else ()
    return Explanation(_damage_title(attack), "N11", kept, "", verdict, cited)


def _unarmed(attack: Attack) -> bool:
    return attack.wielded.natural and attack.wielded == bare_hands(attack.attacker.heavy_armor)


def _damage_title(attack: Attack) -> str:
    return f"Danni inflitti da {attack.attacker.name}"


def _whose_stance(stance: str, settings: Settings) -> Basis:
    return departure(settings, *_STANCE_NUMBERS) if stance in DEFAULT.stances else Basis.HOUSE
