"""The words for the sums of `blow.py`: their terms, their titles and the readings they rest on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nos_rules.explain import Basis, Explanation, Ruling, Term, nonzero, shared_term, summed
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Target
from nos_rules.hell_dawn.characters import Character, Kind, Weapon
from nos_rules.hell_dawn.settings import Settings, added_kind
from nos_rules.hell_dawn.two_weapons import is_mixed

ADDED = "H10", Basis.HOUSE  # the rule and the basis of an added kind of attack
DEFENCE = "AC in difesa"


def dexterity_of(who: Character) -> Term:
    """A character's Destrezza, with which an AC begins."""
    return shared_term("Destrezza", who.dexterity, "H01")


def bonus_of(weapon: Weapon) -> Term:
    """What a weapon adds to the AC."""
    return shared_term("arma", weapon.bonus, "H01")


def damage_die_of(weapon: Weapon, who: Character) -> Term:
    """The faces of a weapon's damage die; Forza, if its sheet gives none."""
    return _own_value("dado dell'arma", weapon.damage_die, weapon, who)


def penetration_of(weapon: Weapon, who: Character) -> Term:
    """A weapon's Forza di Penetrazione; Forza, if its sheet gives none."""
    return _own_value("arma", weapon.penetration, weapon, who)


def _own_value(label: str, on_sheet: int | None, weapon: Weapon, who: Character) -> Term:
    """Bare hands have Forza by the rules; for the rest it stands in."""
    if on_sheet is not None:
        return shared_term(label, on_sheet, "H01")
    if weapon.kind is Kind.FIREARM:
        return shared_term("Forza dell'arma", weapon.strength, "H01", Basis.STAND_IN)
    basis = Basis.RULE if weapon.kind is Kind.BARE else Basis.STAND_IN
    return shared_term("Forza", who.strength, "H01", basis)


def added_to_hit(attack: Attack, settings: Settings) -> tuple[Term, ...]:
    """What a kind of attack that the group has added gives to the attacker's AC."""
    return _added(attack.attack_kind, "to_hit", settings)


def added_damage(attack: Attack, settings: Settings) -> tuple[Term, ...]:
    """What it gives to the damage."""
    return _added(attack.attack_kind, "damage", settings)


def added_defence(target: Target, settings: Settings) -> tuple[Term, ...]:
    """What it gives to the defence of whoever made it."""
    return _added(target.attack_kind, "defense", settings)


def _added(attack_kind: str, number: str, settings: Settings) -> tuple[Term, ...]:
    if not attack_kind:
        return ()
    kind = added_kind(attack_kind, settings)
    return nonzero(Term(kind.name, getattr(kind, number), *ADDED))


def floored_ac(title: str, terms: Iterable[Term], settings: Settings, *more: Ruling) -> Explanation:
    """An AC: its first term and the modifiers, never below the floor."""
    least, basis = settings.least_ac, settings.basis("least_ac")
    return summed(title, "H01", terms, *more, least=least, least_basis=basis)


def attack_sum(
    terms: Sequence[Term], attack: Attack, hand: int, pull: int, target: int, settings: Settings
) -> Explanation:
    """The attacker's AC, with its modifiers in the order of the book."""
    weapon, at = attack.weapons[hand], attack.targets[target]
    hasty = weapon.kind is Kind.FIREARM and (attack.hasty or attack.moving)
    cites = list(settings.cited("close_metres") if hasty else ())
    cites += [rulings.REACH] * (weapon.kind is Kind.THROWN and at.distance > 0)
    cites += [rulings.MIXED] * is_mixed(attack.weapons)
    cites += [rulings.STUN] * (attack.stun and weapon.kind.field is Kind.BLADE)
    cites += [rulings.TWO_GUNS] * (pull > 0 and len(attack.hands) > 1)
    cites += [rulings.WHOLE_SNEAK] * (at.unaware and hand + pull > 0)
    modifiers = sorted(terms[1:], key=lambda term: ((term.rule, term.basis) == ADDED, term.rule))
    return floored_ac("AC", (terms[0], *modifiers), settings, *cites)


def defence_sum(terms: Sequence[Term], target: Target, settings: Settings) -> Explanation:
    """The AC of a target that defends itself."""
    cites = [rulings.GUARD_LIMITS] * target.guards + [rulings.HELD_DEFENCE] * target.grappling
    return floored_ac(DEFENCE, terms, settings, *cites)


def helpless_sum(ac: Term, target: Target, settings: Settings) -> Explanation:
    """The AC of a target that is unaware, or has fallen."""
    if target.unaware:
        return floored_ac(DEFENCE, [ac], settings, rulings.SNEAK_ARMOUR)
    fallen = replace(ac, label="bersaglio inerme", basis=Basis.READING)
    return floored_ac(DEFENCE, [fallen], settings, rulings.FALLEN)


def strength_sum(terms: Sequence[Term], settings: Settings, *, least: int) -> Explanation:
    """A blow's Forza."""
    return summed("Forza", "H01", terms, *_strength_rulings(terms, settings), least=least)


def penetration_sum(terms: Sequence[Term], settings: Settings, *, least: int) -> Explanation:
    """A blow's Forza di Penetrazione."""
    cites = _strength_rulings(terms, settings)
    return summed("Forza di Penetrazione", "H01", terms, *cites, least=least)


def _strength_rulings(terms: Sequence[Term], settings: Settings) -> list[Ruling]:
    cites = [rulings.WEAPON_VALUES] * (terms[0].basis is Basis.STAND_IN)
    cites += settings.cited("strength_bonus_to") or [rulings.STRENGTH_BONUS] * (len(terms) > 1)
    return cites
