"""From a declared attack to the itemised values of each blow. No die is rolled here."""

from dataclasses import KW_ONLY, dataclass, field, replace

from nos_rules.errors import member, warn, whole, yes_or_no
from nos_rules.explain import Explanation, Ruling, Term, nonzero, shared_term
from nos_rules.frames import Row, TableRow, TableRows
from nos_rules.hell_dawn import firearms, limits, melee, stealth, two_weapons
from nos_rules.hell_dawn.attack import Attack, Bonus, Manoeuvre, Target
from nos_rules.hell_dawn.characters import (
    MAX_TURNS,
    Character,
    Kind,
    Size,
    Weapon,
    bonus,
    statistic,
)
from nos_rules.hell_dawn.circumstances import (
    ORDINARY,
    Circumstances,
    circumstance_terms,
)
from nos_rules.hell_dawn.panel import PanelValues
from nos_rules.hell_dawn.poison import susceptibility
from nos_rules.hell_dawn.settings import DAMAGE_DIE, DEFAULT, PENETRATION, Settings
from nos_rules.hell_dawn.sums import (
    added_damage,
    added_defence,
    added_to_hit,
    attack_sum,
    bonus_of,
    damage_die_of,
    defence_sum,
    dexterity_of,
    floored_ac,
    helpless_sum,
    penetration_of,
    penetration_sum,
    strength_sum,
)
from nos_rules.hell_dawn.visibility import gloom

BONUSES = (
    stealth.aimed_blow,
    melee.styles,
    melee.grapple,
    melee.disarm,
    melee.stun,
    melee.improvised_weapon,
    melee.thrown_weapon,
    firearms.shoot_away,
)
_NO_SUM, _NOBODY = Explanation("", "H01"), Character("nessuno")


@dataclass(frozen=True)
class Blow(TableRow):
    """One shot or hand of an attack, from `blows`. Its `panel` is what the game's panel asks for.

    Each of the four sums has its `.total`, and its `.terms` with label, value and rule.

    Attributes:
        title: Who strikes whom, and with what, in Italian.
        attacker: The attacker's name.
        target: The target's name.
        weapon: What strikes.
        ac: The sum that gives the attacker's AC.
        strength: The sum that gives the blow's Forza: the faces of its damage die.
        defence: The sum that gives the target's AC.
        protection: What counts of the target's Bonus Armatura: none of it, in a sneak attack.
        gloom: The term, if any, that poor visibility adds to each of the attacker's dice.
        harms: Whether a hit does damage.
        stuns: Whether the two kinds of damage are then exchanged (H14).
        penetration: The sum that gives the Forza di Penetrazione.
        resistance: What counts of the target's Resistenza alla Penetrazione.
        extra_damage: What an added kind of attack adds to the weapon's damage bonus.
        doubled: Whether the roll to hit has doubled the damage, by a house rule.
        attacker_sheet: The attacker as it stands, for a replaced rule to read.
        target_sheet: The target, likewise.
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
    _: KW_ONLY
    penetration: Explanation = _NO_SUM
    resistance: int = 0
    extra_damage: tuple[Term, ...] = ()
    doubled: bool = False
    attacker_sheet: Character = field(default=_NOBODY, repr=False, compare=False)
    target_sheet: Character = field(default=_NOBODY, repr=False, compare=False)

    @property
    def panel(self) -> PanelValues:
        """The seven values for the game's panel, in its order; `str()` of it is ready to copy."""
        damage_bonus = self.weapon.base_damage + sum(term.value for term in self.extra_damage)
        attacker = self.ac.total, self.strength.total, damage_bonus, self.penetration.total
        return PanelValues(*attacker, self.defence.total, self.resistance, self.protection)

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        """Our readings and stand-ins that its values rest on."""
        sums = self.ac, self.defence, *[self.strength, self.penetration] * self.harms
        return tuple(dict.fromkeys(ruling for each in sums for ruling in each.rulings))

    def _row(self) -> Row:
        return {
            "colpo": self.title,
            "AC": self.ac.sum_text,
            "Forza": self.strength.sum_text,
            "AC in difesa": self.defence.sum_text,
        }


def blows(attack: Attack, settings: Settings = DEFAULT) -> TableRows[Blow]:
    """Every shot or hand of an attack, as a list in the order in which they are rolled.

    A target that is hidden, or past the reach of a firearm or a thrown weapon, is refused. One too
    far for a fist or a blade gives a warning.

    >>> from nos_rules.hell_dawn import Character, Hand
    >>> gun = Weapon("pistola", "arma da fuoco", repeats=True)
    >>> target = Target(Character("Malcom"), distance=10)
    >>> attack = Attack(Character("John", dexterity=5), (target,), (Hand(gun, pulls=3),))
    >>> [blow.ac.total for blow in blows(attack)]
    [5, 3, 2]
    """
    if too_far := out_of_reach(attack, settings):
        warn(too_far)
    made: TableRows[Blow] = TableRows()
    for hand, used in enumerate(attack.hands):
        first = [_blow(attack, hand, target, settings) for target in range(len(attack.targets))]
        made += first
        for pull in range(1, used.pulls):  # only the AC changes from one pull to the next
            for target, blow in enumerate(first):
                ac = settings.rule(attack_ac)(attack, hand, pull, target, settings)
                made.append(replace(blow, title=_title(attack, hand, pull, target), ac=ac))
    return made


def out_of_reach(attack: Attack, settings: Settings) -> str:
    """What is wrong with a fist or a blade at a distant target, or ""."""
    distance, most = attack.targets[0].distance, settings.melee_metres
    if distance <= most or not any(kind.in_contact for kind in attack.kinds):
        return ""
    return (
        f"Il bersaglio è a {firearms.metres(distance)}, ma in corpo a corpo si arriva a "
        f"{firearms.metres(most)} (H10, {settings.basis('melee_metres')})."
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
        aim_turns: Turns spent aiming before this one (H22). With `hasty`, the shot is blind.
        circumstances: Cover, speed and the rest (H23).
        size: The target's.
        settings: The house rules.

    Returns:
        A sum whose `.total` is the AC, with its `.terms` and the `.rulings` of ours behind them.
    """
    distance, size = limits.metres("Distanza", distance), member("Taglia", Size, size)
    whole("Portata", weapon_range, 1, limits.MAX_METRES)
    whole("Turni di mira", aim_turns, 0, MAX_TURNS)
    terms = (
        shared_term("Destrezza", statistic("Destrezza", dexterity), "H01"),
        shared_term("arma", bonus("Bonus dell'arma", weapon_bonus), "H01"),
        *settings.rule(firearms.range_terms)(distance, weapon_range, settings),
        *firearms.aim_terms(distance, yes_or_no("Mira sommaria", hasty), aim_turns, settings),
        *settings.rule(circumstance_terms)(circumstances, size, settings),
    )
    return floored_ac("AC", terms, settings, *settings.cited("close_metres") * hasty)


def bonuses(attack: Attack, weapon: Weapon, settings: Settings) -> Bonus:
    """All that the manoeuvres and styles of an attack add to one weapon's blow."""
    # A reader's function may answer otherwise next time, so only the book's answers are kept.
    kept = {} if settings.replaced else attack._bonuses
    if (found := kept.get((weapon, settings))) is None:
        each = [settings.rule(rule)(attack, weapon, settings) for rule in BONUSES]
        found = Bonus(sum([b.ac for b in each], ()), sum([b.strength for b in each], ()))
        kept[weapon, settings] = found
    return found


def attack_ac(
    attack: Attack, hand: int, pull: int, target: int, settings: Settings = DEFAULT
) -> Explanation:
    """H01: the attacker's AC for one blow. Hand, pull and target count from 0."""
    who, weapon = attack.attacker, attack.weapons[hand]
    if weapon.kind is Kind.FIREARM:
        terms = plain_shot(attack, hand, pull, target, settings)  # with range, aim and cover
        terms += shot_terms(attack, hand, pull, target, settings)
    else:
        terms = [dexterity_of(who), bonus_of(weapon)]
    terms += bonuses(attack, weapon, settings).ac
    terms += settings.rule(two_weapons.hand_terms)(who, attack.weapons, hand, settings)
    if attack.after_guard:
        terms.append(two_weapons.AFTER_GUARD.term(settings))
    terms += added_to_hit(attack, settings)
    return attack_sum(terms, attack, hand, pull, target, settings)


def plain_shot(attack: Attack, hand: int, pull: int, target: int, settings: Settings) -> list[Term]:
    """The terms of `shot_ac` for one blow, without its floor: that applies once, last."""
    weapon, at = attack.weapons[hand], attack.targets[target]
    first = pull == target == 0 and hand == attack.kinds.index(Kind.FIREARM)  # it spends the aim
    engaged = any(kind.in_contact for kind in attack.kinds)  # the other hand strikes the target
    shot = settings.rule(shot_ac)(
        attack.attacker.dexterity,
        weapon.bonus,
        distance=at.distance,
        weapon_range=weapon.range,
        hasty=attack.hasty or attack.moving,
        aim_turns=attack.aim_turns if first and not attack.moving else 0,
        circumstances=replace(at.circumstances, in_melee=True) if engaged else at.circumstances,
        size=at.character.size,
        settings=settings,
    )
    return [term for term in shot.terms if not term.limit]


def shot_terms(attack: Attack, hand: int, pull: int, target: int, settings: Settings) -> list[Term]:
    """What a firearm's blow has beyond a plain shot: skill, rate of fire, a hasty reload."""
    after_reload = attack.hands[hand].reloaded and pull == target == 0
    return [
        shared_term("abilità", attack.attacker.firearm_skill, "H01"),
        *settings.rule(firearms.follow_up_terms)(pull, target, settings),
        *([firearms.HASTY_RELOAD.term(settings)] if after_reload else ()),
    ]


def defence_ac(target: Target, weapon: Weapon, settings: Settings = DEFAULT) -> Explanation:
    """H01: the defender's AC against a weapon. Its own weapons and firearm skill add nothing."""
    if target.unaware or target.fallen:
        return helpless_sum(stealth.UNAWARE_AC.term(settings), target, settings)
    terms = [dexterity_of(target.character)]
    terms += [melee.style_term(style, style.ac) for style in target.modifiers]
    terms += settings.rule(two_weapons.guard_terms)(target, weapon, settings)
    terms += added_defence(target, settings)
    return defence_sum(terms, target, settings)


def blow_strength(
    attack: Attack, weapon: Weapon, target: Target, settings: Settings = DEFAULT
) -> Explanation:
    """H01: the Forza of a blow, which is the faces of its damage die."""
    terms = [damage_die_of(weapon, attack.attacker)]
    if settings.strength_bonus_to != PENETRATION:
        terms += strength_bonuses(attack, weapon, target, settings)
    return strength_sum(terms, settings, least=1)


def blow_penetration(
    attack: Attack, weapon: Weapon, target: Target, settings: Settings = DEFAULT
) -> Explanation:
    """H01: the Forza di Penetrazione of a blow."""
    terms = [penetration_of(weapon, attack.attacker)]
    if settings.strength_bonus_to != DAMAGE_DIE:
        terms += strength_bonuses(attack, weapon, target, settings)
    return penetration_sum(terms, settings, least=0)


def strength_bonuses(
    attack: Attack, weapon: Weapon, target: Target, settings: Settings
) -> tuple[Term, ...]:
    """What manoeuvres, styles and the target's weakness add to a blow's Forza."""
    weakness = settings.rule(susceptibility)(target.character, weapon.substance, settings)
    return nonzero(*bonuses(attack, weapon, settings).strength, *weakness)


def _title(attack: Attack, hand: int, pull: int, target: int) -> str:
    weapon, at = attack.weapons[hand], attack.targets[target]
    words = [f"{attack.attacker.name} contro {at.character.name}", weapon.name]
    words += [str(attack.manoeuvre)] * (attack.manoeuvre is not Manoeuvre.STRIKE)
    words += ["mano secondaria"] * hand
    words += [f"{firearms.ORDINALS[pull]} colpo"] * (attack.hands[hand].pulls > 1)
    return ", ".join(words)


def _blow(attack: Attack, hand: int, target: int, settings: Settings) -> Blow:
    """A hand's first blow at a target."""
    weapon, at = attack.weapons[hand], attack.targets[target]
    return Blow(
        title=_title(attack, hand, 0, target),
        attacker=attack.attacker.name,
        target=at.character.name,
        weapon=weapon,
        ac=settings.rule(attack_ac)(attack, hand, 0, target, settings),
        strength=settings.rule(blow_strength)(attack, weapon, at, settings),
        defence=settings.rule(defence_ac)(at, weapon, settings),
        protection=0 if at.unaware else at.character.protection,
        gloom=settings.rule(gloom)(attack.attacker, attack.visibility, settings),
        harms=attack.manoeuvre.harms,
        stuns=attack.stun and weapon.kind is not Kind.FIREARM,
        penetration=settings.rule(blow_penetration)(attack, weapon, at, settings),
        resistance=0 if at.unaware else at.character.penetration_resistance,
        extra_damage=added_damage(attack, settings),
        attacker_sheet=attack.attacker,
        target_sheet=at.character,
    )
