"""N10 to N15: one attack, from the d20 to the damage."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from nos_rules import dice
from nos_rules.errors import member, whole
from nos_rules.explain import Explained, Explanation, Term, at_least, nonzero
from nos_rules.nos import rulings
from nos_rules.nos.checks import ability, die, trained
from nos_rules.nos.combatant import Combatant, combatant
from nos_rules.nos.settings import DEFAULT, Settings


class Stance(StrEnum):
    """N12: the three kinds of attack: "semplice", "difensivo" and "brutale".

    A defensive one is −5 to hit, for +2 to the attacker's own CA this round. A brutal one is +2 to
    hit and to damage, for −5 to that CA.
    """

    SIMPLE = "semplice"
    DEFENSIVE = "difensivo"
    BRUTAL = "brutale"


class StanceModifiers(NamedTuple):
    """What a stance adds to the attack, to the damage, and to the attacker's own CA."""

    attack: int
    damage: int
    armor_class: int


STANCES = {
    Stance.SIMPLE: StanceModifiers(attack=0, damage=0, armor_class=0),
    Stance.DEFENSIVE: StanceModifiers(attack=-5, damage=0, armor_class=+2),
    Stance.BRUTAL: StanceModifiers(attack=+2, damage=+2, armor_class=-5),
}
DRAWING = -2
IMPROVISED = -2
NATURAL_MISS = 1
NATURAL_MAXIMUM = 20


@dataclass(frozen=True)
class Attack:
    """An attack about to be rolled by `roll_attack`. The target is taken to be in reach.

    Attributes:
        attacker: It strikes with its `weapon`, or unarmed.
        target: Its CA and resistance count; its PF do not.
        stance: "semplice", "difensivo" or "brutale".
        drawing: The weapon is drawn as part of the attack.
        guard: What the target's own choice for this round adds to its CA.
        bonus: Whatever else the game master grants to the attack roll.
        settings: The house rules.
    """

    attacker: Combatant
    target: Combatant
    stance: Stance = Stance.SIMPLE
    _: KW_ONLY
    drawing: bool = False
    guard: int = 0
    bonus: int = 0
    settings: Settings = DEFAULT

    def __post_init__(self) -> None:
        combatant(self.attacker)
        combatant(self.target)
        object.__setattr__(self, "stance", member("Tipo di attacco", Stance, self.stance))
        whole("Modificatore alla CA", self.guard, -50, 50)
        whole("Modificatore del master", self.bonus, -50, 50)

    @property
    def armor_class(self) -> int:
        """The total that hits."""
        return self.target.armor_class + self.guard

    @cached_property
    def modifiers(self) -> tuple[Term, ...]:
        """N10: all that is added to the d20."""
        return attack_modifiers(self)


@dataclass(frozen=True)
class HitRoll:
    """Whether the d20 hit, and whether the damage dice count as their maximum."""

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


def attack_ability(who: Combatant, settings: Settings = DEFAULT) -> Term:
    """N10: FOR in melee, DES at range, the better of the two with a light weapon."""
    weapon = who.wielded
    if weapon.ranged or (weapon.light and who.dexterity > who.strength):
        return ability("DES", who.dexterity, settings)
    return ability("FOR", who.strength, settings)


def attack_modifiers(attack: Attack) -> tuple[Term, ...]:
    """N10, N12 and N15: the modifiers of an attack, which all stack."""
    who, weapon = attack.attacker, attack.attacker.wielded
    return nonzero(
        trained("competenza", who.skill, "N10", attack.settings),
        attack_ability(who, attack.settings),
        Term(str(attack.stance), STANCES[attack.stance].attack, "N12"),
        Term("estrazione", DRAWING if attack.drawing and not weapon.natural else 0, "N10"),
        Term("arma improvvisata", IMPROVISED if weapon.improvised else 0, "N15"),
        Term("master", attack.bonus, "N10"),
    )


def roll_to_hit(attack: Attack, source: dice.Source) -> HitRoll:
    """N10 and N13: the d20 against the CA. A natural 1 misses; a natural 20 must still reach it."""
    title = f"Attacco di {attack.attacker.name} contro {attack.target.name}"
    d20 = die(source, "d20", title, "N10")
    total = d20.value + sum(term.value for term in attack.modifiers)
    hit = d20.value != NATURAL_MISS and total >= attack.armor_class
    verdict = "colpito" if hit else "mancato"
    natural = d20.value in (NATURAL_MISS, NATURAL_MAXIMUM)
    if natural:
        verdict += f" ({d20.value} naturale{', danni massimi' if hit else ''})"
    cited = (rulings.MEETS_IT,) if hit and total == attack.armor_class else ()
    terms, against = (d20, *attack.modifiers), f"CA {attack.armor_class}"
    explanation = Explanation(title, "N13" if natural else "N10", terms, against, verdict, cited)
    return HitRoll(hit, hit and d20.value == NATURAL_MAXIMUM, explanation)


def roll_damage(attack: Attack, source: dice.Source, maximum: bool = False) -> Explanation:
    """N11: the weapon's dice and FOR, less the resistance. The total is the PF lost."""
    who, settings = attack.attacker, attack.settings
    title = f"Danni di {who.name}"
    terms = (
        _damage_dice(who, source, title, maximum),
        *nonzero(
            ability("FOR", who.strength, settings),
            Term(str(attack.stance), STANCES[attack.stance].damage, "N12"),
            Term("resistenza", -attack.target.resistance, "N11"),
        ),
    )
    terms = at_least(settings.least_damage, terms, "N11", settings.basis("least_damage"))
    total = sum(term.value for term in terms)
    verdict = {0: "nessun danno", 1: "1 danno"}.get(total, f"{total} danni")
    cited = () if who.weapon else (rulings.UNARMED_STRENGTH,)
    return Explanation(title, "N11", terms, verdict=verdict, rulings=cited)


def _damage_dice(who: Combatant, source: dice.Source, title: str, maximum: bool) -> Term:
    weapon, rule = who.wielded, "N11" if who.weapon else "N14"
    damage = dice.parse(weapon.damage)
    if not damage.faces:
        return Term(weapon.name, damage.flat, rule)
    if maximum:
        return Term(f"{damage} al massimo", damage.maximum, "N13")
    return die(source, weapon.damage, title, rule)


def roll_attack(attack: Attack, source: dice.Source) -> AttackResult:
    """N10 to N15: roll to hit and, on a hit, for damage.

    Returns `hit`, the `damage` to pass to `wound`, and the `explanations` of both rolls.

    Examples:
        >>> from nos_rules.nos import Weapon
        >>> ada = Combatant("Ada", 20, 14, strength=14, skill=2, weapon=Weapon("spada", "1d8"))
        >>> attack = Attack(ada, Combatant("Orco", 20, 14), "brutale")
        >>> print(roll_attack(attack, dice.Typed("13 5")))
        d20 13 + competenza 2 + FOR 2 + brutale 2 = 19 contro CA 14: colpito
        d8 5 + FOR 2 + brutale 2 = 9: 9 danni
    """
    to_hit = roll_to_hit(attack, source)
    if not to_hit.hit:
        return AttackResult(False, 0, (to_hit.explanation,))
    damage = roll_damage(attack, source, to_hit.maximum)
    return AttackResult(True, damage.total, (to_hit.explanation, damage))
