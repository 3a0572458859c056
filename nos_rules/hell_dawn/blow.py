"""From a declared attack to the itemised AC and Forza of each blow. No stand-in is involved."""

from dataclasses import dataclass

from nos_rules.errors import RulesError, member, quoted, whole, yes_or_no
from nos_rules.explain import Explanation, Ruling, Term, at_least, nonzero
from nos_rules.frames import Record, Records, Row
from nos_rules.hell_dawn import checks, firearms, melee, rulings, stealth, two_weapons
from nos_rules.hell_dawn.attack import Attack, Manoeuvre, Target
from nos_rules.hell_dawn.characters import MAX_TURNS, Kind, Size, Weapon, bonus, statistic
from nos_rules.hell_dawn.circumstances import (
    ORDINARY,
    TERMS,
    Circumstances,
    Cover,
    Speed,
    circumstance_terms,
)
from nos_rules.hell_dawn.poison import susceptibility
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import gloom

MIN_AC = 1  # H01
MIN_FACES = 1
MANOEUVRE_AC = {
    Manoeuvre.HOOK: melee.HOOK,
    Manoeuvre.DISARM: melee.DISARM,
    Manoeuvre.SHOOT_AWAY: firearms.SHOOT_AWAY,
}
# The readings that a sum rests on: by one of its terms, or by any term of a rule.
_RESTS_ON: dict[Term | str, tuple[Ruling, ...]] = {
    two_weapons.GUARD: (rulings.GUARD,),
    two_weapons.AFTER_GUARD: (rulings.GUARD,),
    melee.DISARM: (rulings.DISARM,),
    TERMS[Speed.SLOW]: (rulings.RUNNING,),
    TERMS[Speed.FAST]: (rulings.RUNNING,),
    TERMS[Cover.OPEN]: (rulings.ONE_COVER,),
    TERMS[Cover.PRONE]: (rulings.ONE_COVER,),
    firearms.SHOOT_AWAY: (rulings.ALL_TO_AC, rulings.SHOT_AWAY),
    firearms.HASTY_RELOAD: (rulings.RELOAD,),
    "H19": (rulings.RANGE, rulings.ALL_TO_AC),
    "H22": (rulings.AIM_LOST,),
}


@dataclass(frozen=True)
class Blow(Record):
    """One shot or hand of an attack, from `blows`: all that the game's panel needs.

    Each of the three sums has its `.total`, and its `.terms` with label, value and rule.

    Attributes:
        title: Who strikes whom, and with what, in Italian.
        attacker: The attacker's name.
        target: The target's name.
        weapon: What strikes.
        ac: The sum that gives the attacker's AC.
        strength: The sum that gives the blow's Forza.
        defence: The sum that gives the target's AC.
        protection: What counts of the target's: none of it, in a sneak attack.
        gloom: The term, if any, that poor visibility adds to each of the attacker's dice.
        harms: Whether a hit does damage.
        stuns: Whether the two kinds of damage are then exchanged (H14).
    """

    title: str
    attacker: str
    target: str
    weapon: Weapon
    ac: Explanation
    strength: Explanation
    defence: Explanation
    protection: int
    gloom: tuple[Term, ...]
    harms: bool
    stuns: bool

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        """Our readings that its two ACs rest on."""
        return *self.ac.rulings, *self.defence.rulings

    def _row(self) -> Row:
        return {
            "colpo": self.title,
            "AC": self.ac.sum_text,
            "Forza": self.strength.sum_text,
            "AC in difesa": self.defence.sum_text,
        }


def blows(attack: Attack, settings: Settings = DEFAULT) -> Records[Blow]:
    """Every shot or hand of an attack, as a list in the order in which they are rolled.

    A shot past the weapon's last band of range, or at a hidden target, is refused.

    >>> from nos_rules.hell_dawn import Character, Hand
    >>> gun = Weapon("pistola", "arma da fuoco", repeats=True)
    >>> target = Target(Character("Malcom"), distance=10)
    >>> attack = Attack(Character("John", dexterity=5), (target,), (Hand(gun, pulls=3),))
    >>> [blow.ac.total for blow in blows(attack)]
    [5, 3, 2]
    """
    return Records(
        _blow(attack, hand, pull, target, settings)
        for hand, used in enumerate(attack.hands)
        for pull in range(used.pulls)
        for target in range(len(attack.targets))
    )


def shot_ac(
    dexterity: int,
    weapon_bonus: int = 0,
    *,
    distance: float,
    weapon_range: int,
    hasty: bool = False,
    aim_turns: int = 0,
    circumstances: Circumstances = ORDINARY,
    size: Size | str = Size.HUMAN,
    settings: Settings = DEFAULT,
) -> Explanation:
    """The AC of one plain shot, item by item. For anything more, give an `Attack` to `blows`.

    >>> print(shot_ac(dexterity=4, weapon_bonus=1, distance=30, weapon_range=20, hasty=True))
    Destrezza 4 + arma 1 − oltre la portata 2 − mira sommaria 2 = 1

    Args:
        dexterity: The shooter's Destrezza, from 1 to 5.
        weapon_bonus: What the weapon adds to the AC.
        distance: In metres. Past the last band of range the shot is refused (H19).
        weapon_range: The weapon's range, in metres.
        hasty: Whether the shot is aimed in this same turn, on the move or blind (H21).
        aim_turns: Turns spent aiming before this one (H22). It excludes `hasty`.
        circumstances: Cover, speed and the rest (H23).
        size: The target's.
        settings: The house rules.

    Returns:
        A sum whose `.total` is the AC, with its `.terms` and the `.rulings` of ours behind them.
    """
    if type(distance) not in (int, float) or not 0 <= distance <= checks.MAX_METRES:
        raise RulesError(f"Distanza: da 0 a {checks.MAX_METRES} metri, non {quoted(distance)}.")
    whole("Portata", weapon_range, 1, checks.MAX_METRES)
    whole("Turni di mira", aim_turns, 0, MAX_TURNS)
    checks.instance("Circostanze", Circumstances, circumstances)
    terms = (
        Term("Destrezza", statistic("Destrezza", dexterity), "H01"),
        *nonzero(Term("arma", bonus("Bonus dell'arma", weapon_bonus), "H01")),
        *firearms.range_terms(distance, weapon_range, settings),
        *firearms.aim_terms(distance, yes_or_no("Mira sommaria", hasty), aim_turns, settings),
        *circumstance_terms(circumstances, member("Taglia", Size, size)),
    )
    return floored_ac("AC", terms)


def floored_ac(title: str, terms: tuple[Term, ...], *more: Ruling) -> Explanation:
    """An AC: Destrezza and modifiers, never below the floor."""
    cites = (each for t in terms for each in _RESTS_ON.get(t, _RESTS_ON.get(t.rule, ())))
    floored = at_least(MIN_AC, terms, "H01")
    return Explanation(title, "H01", floored, rulings=tuple(dict.fromkeys((*cites, *more))))


def is_floor(term: Term) -> bool:
    """Whether a term is no modifier, but only lifts its sum to the minimum."""
    return term.label == f"(minimo {MIN_AC})"


def attack_ac(attack: Attack, hand: int, pull: int, target: int, settings: Settings) -> Explanation:
    """The attacker's AC for one blow. Hand, pull and target count from 0."""
    weapon = attack.weapons[hand]
    terms = [Term("Destrezza", attack.attacker.dexterity, "H01")]
    terms += [Term("arma", weapon.bonus, "H01")]
    terms += [melee.IMPROVISED] * weapon.improvised
    terms += [Term(each.name, each.ac, "H10") for each in attack.modifiers]
    terms += [stealth.AIMED_AC] * attack.aimed
    terms += two_weapons.hand_terms(attack.attacker, attack.weapons, hand)
    terms += [two_weapons.AFTER_GUARD] * attack.after_guard
    if attack.manoeuvre in MANOEUVRE_AC:
        terms += [MANOEUVRE_AC[attack.manoeuvre]]
    if weapon.kind is Kind.FIREARM:
        terms += shot_terms(attack, hand, pull, target, settings)
    else:
        terms += [melee.STUN] * attack.stun
    cites = [rulings.MIXED] * two_weapons.is_mixed(attack.weapons)
    cites += [rulings.STUN] * (melee.STUN in terms and weapon.kind is not Kind.BARE)
    cites += [rulings.TWO_GUNS] * (pull > 0 and len(attack.hands) > 1)
    cites += [rulings.WHOLE_SNEAK] * (attack.targets[target].unaware and hand + pull > 0)
    return floored_ac("AC", nonzero(*terms), *cites)


def shot_terms(attack: Attack, hand: int, pull: int, target: int, settings: Settings) -> list[Term]:
    """The modifiers that only a firearm has."""
    used, at = attack.hands[hand], attack.targets[target]
    first = pull == target == 0  # firing spends both the aim and the hasty reload
    aimed_with = attack.kinds.index(Kind.FIREARM)
    aim_turns = attack.aim_turns if first and hand == aimed_with else 0
    return [
        Term("abilità", attack.attacker.firearm_skill, "H01"),
        *firearms.follow_up_terms(pull, target),
        *firearms.range_terms(at.distance, used.weapon.range, settings),
        *[firearms.HASTY_RELOAD] * (used.reloaded and first),
        *firearms.aim_terms(at.distance, attack.hasty, aim_turns, settings),
        *circumstance_terms(at.circumstances, at.character.size),
    ]


def defence_ac(target: Target) -> Explanation:
    """The defender's AC: no bonus from weapons or firearm skills, and next to none if unaware."""
    title = "AC in difesa"
    if target.unaware:
        return floored_ac(title, (stealth.UNAWARE_AC,))
    terms = [Term("Destrezza", target.character.dexterity, "H01")]
    terms += [Term(each.name, each.ac, "H10") for each in target.modifiers]
    terms += [two_weapons.GUARD] * target.guards
    return floored_ac(title, nonzero(*terms))


def blow_strength(attack: Attack, weapon: Weapon, target: Target) -> Explanation:
    """The Forza of a blow: the wielder's or the firearm's, and its bonuses."""
    if weapon.kind is Kind.FIREARM:
        terms = [Term("Forza dell'arma", weapon.strength, "H01")]
    else:
        terms = [Term("Forza", attack.attacker.strength, "H01")]
    terms += [Term(each.name, each.strength, "H10") for each in attack.modifiers]
    terms += [stealth.AIMED_STRENGTH] * attack.aimed
    terms += [melee.HOLD_STRENGTH] * (attack.manoeuvre is Manoeuvre.HOLD)
    terms += susceptibility(target.character, weapon.substance)
    return Explanation("Forza", "H01", at_least(MIN_FACES, nonzero(*terms), "H01"))


def _blow(attack: Attack, hand: int, pull: int, target: int, settings: Settings) -> Blow:
    weapon, at = attack.weapons[hand], attack.targets[target]
    words = [f"{attack.attacker.name} contro {at.character.name}", weapon.name]
    words += [str(attack.manoeuvre)] * (attack.manoeuvre is not Manoeuvre.STRIKE)
    words += ["mano secondaria"] * hand
    words += [f"{firearms.ORDINALS[pull]} colpo"] * (attack.hands[hand].pulls > 1)
    return Blow(
        title=", ".join(words),
        attacker=attack.attacker.name,
        target=at.character.name,
        weapon=weapon,
        ac=attack_ac(attack, hand, pull, target, settings),
        strength=blow_strength(attack, weapon, at),
        defence=defence_ac(at),
        protection=0 if at.unaware else at.character.protection,
        gloom=gloom(attack.attacker, attack.visibility),
        harms=attack.manoeuvre.harms,
        stuns=attack.stun and weapon.kind is not Kind.FIREARM,
    )
