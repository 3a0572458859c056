"""H17 to H22: rates of fire, range and aim."""

from nos_rules.errors import RulesError
from nos_rules.explain import Term, nonzero
from nos_rules.hell_dawn.settings import DEFAULT, EXCESS, Settings

FOLLOW_UP = (0, -2, -3)  # H17 and H18: for each pull of the trigger, or each target of a burst
ORDINALS = ("primo", "secondo", "terzo")
SHOOT_AWAY = Term("sparare all'arma", -2, "H20")
HASTY_RELOAD = Term("ricarica affrettata", -2, "H20")
HASTY_AIM = Term("mira sommaria", -2, "H21")
CLOSE = 8  # metres
AIM_PER_TURN = 1


def follow_up_terms(pull: int, target: int) -> tuple[Term, ...]:
    """The cost of a later pull of the trigger, or of a burst's later target. Both count from 0."""
    return nonzero(
        Term(f"{ORDINALS[pull]} colpo", FOLLOW_UP[pull], "H17"),
        Term(f"{ORDINALS[target]} bersaglio", FOLLOW_UP[target], "H18"),
    )


def range_bands(settings: Settings = DEFAULT) -> dict[float, int]:
    """The modifier to the AC up to each multiple of a weapon's range."""
    return {1: 0, 2: -2, 3: -4} if settings.range_bands == EXCESS else {1: 0, 1.5: -2, 2: -4}


def range_terms(distance: float, weapon_range: int, settings: Settings) -> tuple[Term, ...]:
    """What distance costs. Past the last band the weapon is ineffective."""
    bands = range_bands(settings)
    for multiple, penalty in bands.items():
        if distance <= multiple * weapon_range:
            return nonzero(Term("oltre la portata", penalty, "H19", settings.basis("range_bands")))
    raise RulesError(
        f"A {metres(distance)} l'arma è inefficace: con una portata di {metres(weapon_range)} "
        f"arriva al massimo a {metres(max(bands) * weapon_range)} (H19)."
    )


def aim_terms(distance: float, hasty: bool, aim_turns: int, settings: Settings) -> tuple[Term, ...]:
    """Haste costs, but not up close; each turn of aiming after the first pays, up to a cap."""
    if hasty and aim_turns:
        raise RulesError("Mira sommaria e mira accurata si escludono (H21, H22).")
    if hasty:
        return (HASTY_AIM,) if distance > CLOSE else ()
    gain = min(AIM_PER_TURN * max(aim_turns - 1, 0), settings.aim_cap)
    return nonzero(Term("mira accurata", gain, "H22", settings.basis("aim_cap")))


def metres(distance: float) -> str:
    """A distance as Italians write it."""
    return f"{distance:g} m".replace(".", ",")
