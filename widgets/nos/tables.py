"""The rules' tables, as rows for a DataFrame. Readers' notebooks call them all."""

from collections.abc import Callable, Iterable
from itertools import groupby

from nos_rules.explain import counted, number, signed
from nos_rules.nos import Settings, improvised_weapon
from nos_rules.nos.actions import Choice, allowed_actions, guard, movement
from nos_rules.nos.attack import weapon_dice
from nos_rules.nos.checks import Difficulty, modifier, target_number
from nos_rules.nos.equipment import bare_hands
from nos_rules.nos.reaction import SCALE, Reaction, after_dialectic, dialectic_steps, thresholds
from nos_widgets import house
from nos_widgets.nos.sheets.creatures import creature

Rows = list[dict[str, object]]

USUAL_SCORES = range(3, 19)
ATTITUDES = {
    Reaction.HOSTILE: "Vi vuole combattere, a viso aperto o a tradimento.",
    Reaction.UNFRIENDLY: "Vi vede come una minaccia: se restate, può finire in uno scontro.",
    Reaction.INDIFFERENT: "Non si cura di voi e bada ai fatti suoi.",
    Reaction.FAVOURABLE: "Potreste intendervi: una bestia non si scosta, un PNG dà un consiglio.",
    Reaction.FRIENDLY: "Vi tratta da amici: una bestia cerca carezze, un PNG può battersi per voi.",
}


def _span(low: int | None, high: int | None) -> str:
    """Whole numbers from low to high; None leaves an end open."""
    if low is None:
        return f"fino a {number(high or 0)}"
    if high is None:
        return f"da {number(low)} in su"
    return number(low) if low == high else f"{number(low)}–{number(high)}"


def _bands(lowest: Iterable[int]) -> list[str]:
    """The ranges into which some thresholds cut all totals."""
    cuts = list(lowest)
    ends = [*(cut - 1 for cut in cuts), None]
    return [_span(low, high) for low, high in zip([None, *cuts], ends, strict=True)]


def by_score(ability: str, row_of: Callable[[int], dict[str, object]]) -> Rows:
    """A row for each usual score of an ability. Neighbours with equal rows share one."""
    runs = ((row, list(scores)) for row, scores in groupby(USUAL_SCORES, row_of))
    return [{ability: _span(run[0], run[-1]), **row} for row, run in runs]


def modifiers(settings: Settings) -> Rows:
    """N01: the modifier of each score."""
    return by_score(
        "Punteggio",
        lambda score: {"Modificatore": signed(settings.rule(modifier)(score, settings))},
    )


def difficulties(settings: Settings) -> Rows:
    """N01: the total that each difficulty asks for."""
    return [{"Difficoltà": each, "Totale": target_number(each, settings)} for each in Difficulty]


def reactions(settings: Settings) -> Rows:
    """N03: the reaction table for the die in use."""
    totals = _bands(thresholds(settings))
    return [
        {"Reazione": reaction, f"{settings.reaction_die} + CAR": band}
        for reaction, band in zip(SCALE, totals, strict=True)
    ]


def dialectic(settings: Settings) -> Rows:
    """N04: where each total moves the three reactions that can move."""
    cuts = [target_number(each, settings) for each in dialectic_steps(settings)]
    return [
        {"Totale": band}
        | {f"Era {before}": after_dialectic(before, total, settings) for before in SCALE[1:-1]}
        for band, total in zip(_bands(cuts), [cuts[0] - 1, *cuts], strict=True)
    ]


def what_else(choice: Choice) -> str:
    """N08: what a choice allows besides moving."""
    return {0: "nessuna azione", 1: "un attacco"}.get(len(allowed_actions(choice)), "un'azione")


def choices(settings: Settings) -> Rows:
    """N08: the four ways to spend a round, for a creature of the usual speed."""
    return [
        {
            "Scelta": choice,
            "Metri": settings.rule(movement)(creature("chiunque"), choice, settings),
            "Azione": what_else(choice),
            "CA": signed(
                sum(term.value for term in settings.rule(guard)(choice, settings=settings))
            ),
        }
        for choice in Choice
    ]


def stances() -> Rows:
    """N12: the edition's kinds of attack."""
    titles = "Per colpire", "Ai danni", "Alla tua CA"
    return [
        {"Attacco": stance, **dict(zip(titles, map(signed, numbers), strict=True))}
        for stance, numbers in house.edition().nos.stances.items()
    ]


def makeshift() -> Rows:
    """N14 and N15: what there is to strike with when there is no weapon."""
    means = {
        "senz'armi": bare_hands(),
        "senz'armi, in armatura pesante": bare_hands(heavy_armor=True),
        "oggetto a una mano": improvised_weapon("oggetto"),
        "oggetto a due mani": improvised_weapon("oggetto", two_handed=True),
    }
    settings = house.edition().nos
    return [
        {
            "Colpo": name,
            "Per colpire": signed(settings.improvised * w.improvised),
            "Danno": weapon_dice(w, settings),
        }
        for name, w in means.items()
    ]


def morale_tests() -> Rows:
    """N17: who tests morale, and when."""
    s = house.edition().nos
    when = {
        "Chi combatte da solo": f"quando gli resta meno del {s.lone_percent}% dei PF",
        "Chi è in gruppo": f"quando il {s.group_percent}% del gruppo è fuori combattimento",
        "Un pavido": f"anche quando scende al {s.coward_percent}% dei PF, o alla morte di "
        + counted(s.coward_deaths, "compagno", "compagni"),
        "Un gregario": f"anche alla morte di {s.player_deaths} PG, "
        f"o del {s.hirelings_percent}% degli altri gregari",
        "Un coraggioso, un PG": "mai",
    }
    return [{"Chi": who, "Tira il morale": moment} for who, moment in when.items()]
