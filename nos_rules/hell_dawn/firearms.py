"""H17 to H22: rates of fire, range and aim."""

from collections.abc import Sequence

from nos_rules.errors import RulesError
from nos_rules.explain import Basis, Term, counted, nonzero
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Bonus, Manoeuvre
from nos_rules.hell_dawn.characters import Weapon
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.terms import Adjustment

ORDINALS = ("primo", "secondo", "terzo")
LATER_PULLS = (
    Adjustment("secondo colpo", "second_pull_ac"),
    Adjustment("terzo colpo", "third_pull_ac"),
)
LATER_TARGETS = (
    Adjustment("secondo bersaglio", "second_target_ac"),
    Adjustment("terzo bersaglio", "third_target_ac"),
)
SHOOT_AWAY = Adjustment("sparare all'arma", "shoot_away_ac", (rulings.ALL_TO_AC, rulings.SHOT_AWAY))
HASTY_RELOAD = Adjustment("ricarica affrettata", "hasty_reload_ac", (rulings.RELOAD,))
HASTY_AIM = Adjustment("mira sommaria", "hasty_aim_ac")


def follow_up_terms(pull: int, target: int, settings: Settings = DEFAULT) -> tuple[Term, ...]:
    """H17, H18: the cost of a later pull, or of a burst's later target. Both count from 0."""
    check_rate_of_fire(pull, target, settings)
    terms = []
    if pull > 0:
        terms.append(LATER_PULLS[pull - 1].term(settings))
    if target > 0:
        terms.append(LATER_TARGETS[target - 1].term(settings))
    return nonzero(*terms)


def check_rate_of_fire(pull: int, target: int, settings: Settings) -> None:
    """Refuse a pull or a target past the most that the settings allow."""
    if pull >= settings.most_pulls:
        most = counted(settings.most_pulls, "colpo", "colpi")
        raise RulesError(f"Per regola della casa il limite è di {most} per turno (H17).")
    if target >= settings.most_targets:
        most = counted(settings.most_targets, "bersaglio", "bersagli")
        raise RulesError(f"Per regola della casa il limite è di {most} per raffica (H18).")


def rates_of_fire(
    weapons: Sequence[Weapon], pulls: int, targets: int, *, settings: Settings = DEFAULT
) -> tuple[int, int, int]:
    """The most pulls for each of two hands, and the most targets, given those already chosen."""
    first, second, *_ = *(settings.most_pulls if w.repeats else 1 for w in weapons), 1
    bursts = len(weapons) == 1 and weapons[0].bursts and min(pulls, first) == 1
    return 1 if bursts and targets > 1 else first, second, settings.most_targets if bursts else 1


def rounds_spent(attack: Attack, hand: int, settings: Settings = DEFAULT) -> int:
    """The ammunition that one hand's part of an attack takes."""
    targets = len(attack.targets)
    return attack.hands[hand].pulls if targets == 1 else targets * settings.burst_rounds


def range_bands(settings: Settings = DEFAULT) -> dict[float, int]:
    """The modifier to the AC up to each multiple of a weapon's range."""
    near, far = settings.band_ends
    return {1: 0, near: settings.near_band_ac, far: settings.far_band_ac}


def range_terms(
    distance: float, weapon_range: int, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H19: what distance costs. Past the last band the weapon is ineffective."""
    for times, penalty in range_bands(settings).items():
        if distance <= round(times * weapon_range, 6):
            return range_penalty(penalty, settings)
    raise out_of_range(distance, weapon_range, settings)


def shoot_away(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H20: shooting a weapon out of a hand is harder than hitting its owner."""
    wanted = attack.manoeuvre is Manoeuvre.SHOOT_AWAY
    return Bonus(ac=(SHOOT_AWAY.term(settings),)) if wanted else Bonus()


def is_hasty(aim_turns: int, blind: bool) -> bool:
    """H21: a shot is hasty if it is fired blind, or with no earlier turn of aiming."""
    return blind or not aim_turns


def is_close(distance: float, settings: Settings = DEFAULT) -> bool:
    """Whether a target is near enough for haste not to matter."""
    return distance <= settings.close_metres


def hasty_terms(distance: float, settings: Settings = DEFAULT) -> tuple[Term, ...]:
    """H21: a hasty shot is harder, but not up close."""
    return () if is_close(distance, settings) else (HASTY_AIM.term(settings),)


def careful_terms(aim_turns: int, settings: Settings = DEFAULT) -> tuple[Term, ...]:
    """H22: each turn of aiming after the first pays, up to a cap."""
    turns = min(max(aim_turns - 1, 0), settings.aim_cap)
    return aim_bonus(turns * settings.aim_per_turn, settings)


def aim_terms(
    distance: float, hasty: bool, aim_turns: int, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H21 and H22 together: who has aimed and then fires blind has both."""
    haste = settings.rule(hasty_terms)(distance, settings) if hasty else ()
    return *haste, *settings.rule(careful_terms)(aim_turns, settings)


# How the results above are put into words.


def range_penalty(value: int, settings: Settings) -> tuple[Term, ...]:
    """What distance takes from the AC, as a term, or none if it takes nothing."""
    if not value:
        return ()
    basis = Basis.READING if range_bands(settings) == range_bands() else Basis.HOUSE
    return (
        Term("oltre la portata", value, "H19", basis, cites=(rulings.RANGE, rulings.ALL_TO_AC)),
    )


def aim_bonus(value: int, settings: Settings) -> tuple[Term, ...]:
    """What careful aim adds to the AC, as a term, or none if it adds nothing."""
    if not value:
        return ()
    bases = {settings.basis("aim_per_turn"), settings.basis("aim_cap")}
    basis = next((each for each in (Basis.HOUSE, Basis.EDITION) if each in bases), Basis.READING)
    return (Term("mira accurata", value, "H22", basis, cites=(rulings.AIM_LOST,)),)


def out_of_range(distance: float, weapon_range: int, settings: Settings) -> RulesError:
    """The refusal of a shot past the last band."""
    farthest = round(max(range_bands(settings)) * weapon_range, 6)
    return RulesError(
        f"A {metres(distance)} l'arma è inefficace: con una portata di {metres(weapon_range)} "
        f"arriva al massimo a {metres(farthest)} (H19)."
    )


def metres(distance: float) -> str:
    """A distance as Italians write it."""
    return f"{distance:.10g} m".replace(".", ",")
