"""A blow as figures: its AC, the faces that hit, its damage, and all that along a distance."""

from collections.abc import Callable

from nos_rules import RulesError, dice
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import Blow, Settings, blow_odds
from nos_rules.hell_dawn.base import Harm, roll_to_hit
from nos_widgets import figures
from nos_widgets.figures import Band, Figure, Tone
from nos_widgets.kit import decimal, percent

ON_STAND_IN = figures.caption("* con la nostra formula, non con il pannello del gioco.")
HITS = {True: ("a segno", Tone.GOOD), False: ("manca", Tone.EMPTY)}
MOST_AC, MOST_HARM = 10, 12
_TONES = Tone.POOR, Tone.NEUTRAL, Tone.FAIR, Tone.GOOD


def ac_bar(ac: Explanation, title: str = "L'AC di John") -> Figure:
    """The terms of an AC, end to end."""
    return figures.sum_bar(ac, MOST_AC).titled(title, f"AC {ac.total}")


def hit_faces(blow: Blow, title: str, settings: Settings, landed: int | None = None) -> Figure:
    """The faces of the stand-in's die, lit where they hit."""
    rolled = figures.by_face(lambda source: settings.rule(roll_to_hit)(blow, source, settings).hit)
    drawn = figures.faces(rolled, HITS, landed)
    return drawn.titled(title, f"colpisce* {percent(rolled.chance(True))}")


def harm_columns(blow: Blow, settings: Settings, landed: Harm | None = None) -> Figure:
    """The damage of a blow that hits, and the average of an attack, misses included."""
    odds = blow_odds(blow, settings)
    lost = dict.fromkeys(range(MOST_HARM + 1), 0 * odds.hit)
    for harm, p in odds.harm.items():
        lost[harm.constitution] = lost.get(harm.constitution, 0) + p
    mean = dice.mean(lost)
    lost[0] -= 1 - odds.hit
    given_hit = {amount: p / odds.hit for amount, p in lost.items() if p}
    marked = landed.constitution if landed else None
    drawn = figures.distribution(given_hit, range(max(lost) + 1), 0.5, marked, figures.wasted, 30)
    title = f"Danni di un colpo*, §{blow.strength.total}"
    return drawn.titled(title, f"{decimal(mean)} per attacco")


def ac_bands(ac_at: Callable[[int], int], end: int) -> tuple[Band, ...]:
    """The AC at each metre, as bands of a ruler. A refusal is a weapon that does not reach."""

    def band(metres: int) -> tuple[str, Tone]:
        try:
            ac = ac_at(metres)
        except RulesError:
            return "non arriva", Tone.EMPTY
        return f"AC {ac}", _TONES[max(0, min(ac // 2, len(_TONES) - 1))]

    return figures.bands(band, range(end + 1))
