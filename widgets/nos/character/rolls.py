"""A player's rolls. The foe's numbers are the game master's secret, so none is asked for."""

from dataclasses import replace

from nos_rules import dice
from nos_rules.explain import Explanation, Term, total_of
from nos_rules.nos import Attack, Combatant, Effect, Settings, Weapon
from nos_rules.nos.attack import roll_damage, roll_to_hit, weapon_dice
from nos_rules.nos.checks import ability, roll_check
from nos_rules.nos.effects import DAMAGE, DURATION, HEALING
from nos_rules.nos.reaction import dialectic_skill
from nos_rules.nos.spells import SAVES
from nos_rules.nos.surprise import perception_bonuses, stealth_bonuses

ANYBODY = Combatant("un avversario", 1, 0)  # with no armour, so only the die itself can miss


def attack_with(who: Combatant, weapon: Weapon, stance: str, settings: Settings) -> Attack:
    """An attack on nobody in particular."""
    return Attack(who, ANYBODY, stance, settings=settings, weapon=weapon)


def damage_text(attack: Attack) -> str:
    """Its dice with what is added to them, such as "1d8+2"."""
    settings, weapon = attack.settings, attack.wielded
    strength = ability("FOR", attack.attacker.strength, settings).value * weapon.adds_strength
    more = strength + settings.stances[attack.stance].damage
    return weapon_dice(weapon, settings) + f"{more:+}".replace("-", "−") * bool(more)


def attack_rolls(attack: Attack, source: dice.Source) -> list[Explanation]:
    """The roll to hit, with the CA that it reaches; then the damage, unless it misses anybody."""
    settings, title = attack.settings, f"{attack.wielded.name}, attacco {attack.stance}"
    rolled = settings.rule(roll_to_hit)(attack, source)
    told = replace(rolled.explanation, title=title[0].upper() + title[1:], against="")
    if not rolled.hit:
        return [told]
    sure = rolled.maximum and settings.natural_hits
    reached = "colpisce qualunque CA" if sure else f"colpisce fino a CA {told.total}"
    damage = settings.rule(roll_damage)(attack, source, rolled.maximum)
    return [
        replace(told, verdict=told.verdict.replace("colpito", reached, 1)),
        replace(damage, title="Danni se colpisce, prima della resistenza"),
    ]


def check_bonuses(who: Combatant, settings: Settings) -> dict[str, tuple[Term, ...]]:
    """What a character adds to a check on each ability, and on each skill."""
    plain = {on: (ability(on, getattr(who, score), settings),) for on, score in SAVES.items()}
    return {
        **plain,
        "Percezione": perception_bonuses(who, settings),
        "Furtività": stealth_bonuses(who, settings),
        "Dialettica": (dialectic_skill(who, settings), *plain["CAR"]),
    }


def check_totals(who: Combatant, settings: Settings) -> dict[str, int]:
    """Each of those, added up."""
    return {on: total_of(terms) for on, terms in check_bonuses(who, settings).items()}


def check_roll(
    who: Combatant, on: str, difficulty: str, source: dice.Source, settings: Settings
) -> Explanation:
    """A check on an ability or a skill."""
    bonuses, check = check_bonuses(who, settings)[on], settings.rule(roll_check)
    return check(
        source, difficulty, *bonuses, title=f"Prova di {on}", settings=settings
    ).explanation


def effect_rolls(effect: Effect, source: dice.Source) -> list[Explanation]:
    """An effect's own dice. Any TS is the target's to roll."""
    measures = (DAMAGE, effect.damage), (HEALING, effect.healing), (DURATION, effect.rounds)
    return [measure.titled(its, effect.name, source) for measure, its in measures if its]
