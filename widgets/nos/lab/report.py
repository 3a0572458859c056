"""A simulation's results, in words, tables and charts."""

from collections.abc import Callable, Mapping
from itertools import takewhile

from markupsafe import Markup

from nos_rules.nos.lab.delve import Delve
from nos_rules.nos.lab.simulation import Simulation, confidence
from nos_rules.nos.lab.verdict import EVEN, LIKELY, in_100, verdict
from nos_widgets import kit
from nos_widgets.kit import percent
from nos_widgets.kit.comparison import headline, thousands
from nos_widgets.kit.markup import details, interval
from nos_widgets.nos.lab.length import length_chart, mean_rounds


def _interval(result: Simulation) -> str:
    return " – ".join(map(percent, result.interval))


MEASURES: dict[str, Callable[[Simulation], str]] = {
    "Vittoria": lambda r: percent(r.win),
    "Intervallo al 95%": _interval,
    "Sconfitta": lambda r: percent(r.loss),
    "Nessuno resta in piedi": lambda r: percent(r.draw),
    "Stallo": lambda r: percent(r.stalemate),
    "Muore qualcuno dei tuoi": lambda r: percent(r.any_death),
    "Qualche avversario cede": lambda r: percent(r.rout),
    "PF persi dalla compagnia": lambda r: kit.decimal(r.hp_lost, 1),
    "Round in media": lambda r: mean_rounds(r.mean_rounds),
    "Oggetti persi in media": lambda r: kit.decimal(r.gear_lost),
    "Attacchi sprecati": lambda r: "—" if r.wasted is None else percent(r.wasted),
}


def judged(result: Simulation | Delve) -> Markup:
    """The verdict, over the tactics that it assumes."""
    said = verdict(result)
    return kit.join(headline(said.reason), kit.note(said.tactics))


def outcome(result: Simulation) -> Markup:
    """The answer first; then each adventurer's risks, and the rest."""
    return kit.join(
        judged(result),
        kit.figures(
            ("vittoria", percent(result.win)),
            ("muore qualcuno", percent(result.any_death)),
            ("round in media", mean_rounds(result.mean_rounds)),
        ),
        kit.note(
            f"Stima su {thousands(result.fights)} scontri, seme {result.seed}. Intervallo di "
            f"confidenza al 95% per la vittoria: {interval(*result.interval)}. "
            f"Qualche avversario cede in {in_100(result.rout)}."
        ),
        Markup('<div class="nos-pair">{}{}</div>').format(
            _fates(result), length_chart(result.rounds)
        ),
        details(
            "Tutti i numeri",
            kit.table(
                ("Misura", "Stima"), ((name, text(result)) for name, text in MEASURES.items())
            ),
        ),
    )


def _fates(result: Simulation) -> Markup:
    columns = {
        "Nome": [fate.name for fate in result.fates],
        "Cade": [percent(fate.falls) for fate in result.fates],
        "Muore": [percent(fate.dies) for fate in result.fates],
        "PF rimasti": [kit.decimal(fate.hp_left, 0) for fate in result.fates],
    }
    if any(fate.flees for fate in result.fates):
        columns["Cede"] = [percent(fate.flees) for fate in result.fates]
    if result.gear_lost:
        columns["Oggetti persi"] = [kit.decimal(fate.gear_lost) for fate in result.fates]
    table = kit.table(list(columns), zip(*columns.values(), strict=True), "I rischi di ciascuno")
    caveat = kit.note("Qui i caduti si soccorrono solo a scontro finito.")
    return Markup("<div>{}{}</div>").format(table, caveat)


def side_by_side(own: Simulation, variant: Simulation) -> Markup:
    """One encounter under two sets of house rules: what changes, then the numbers."""
    header = "Le tue regole", "Variante"
    rows = ((name, text(own), text(variant)) for name, text in MEASURES.items())
    risks = []
    for ours, theirs in zip(own.fates, variant.fates, strict=True):
        risks.append((f"{ours.name} cade", percent(ours.falls), percent(theirs.falls)))
        risks.append((f"{ours.name} muore", percent(ours.dies), percent(theirs.dies)))
    return kit.join(
        headline(difference(own, variant)),
        kit.table(("Misura", *header), rows, "Due regolamenti a confronto"),
        details("I rischi di ciascuno, a confronto", kit.table(("Rischio", *header), risks)),
    )


def difference(own: Simulation, variant: Simulation) -> str:
    """What a variant does to victories and deaths. A gap that chance could explain is no change."""
    shares = {
        "si vince": (own.win, variant.win),
        "muore qualcuno": (own.any_death, variant.any_death),
    }
    changes = []
    for event, (ours, theirs) in shares.items():
        low, high = confidence(ours, own.fights)
        their_low, their_high = confidence(theirs, variant.fights)
        if their_low > high or their_high < low:
            how = "più spesso" if theirs > ours else "più di rado"
            changes.append(f"{event} {how} ({percent(theirs)} invece di {percent(ours)})")
    if not changes:
        return "Con la variante, vittorie e morti cambiano così poco che può essere un caso."
    return f"Con la variante {' e '.join(changes)}."


def curve(foe: str, points: Mapping[int, Simulation], fights: int, others: bool) -> Markup:
    """How many of a foe the party can take."""
    series = {
        "vittoria": [result.win for result in points.values()],
        "nessun morto": [1 - result.any_death for result in points.values()],
    }

    def most(chances: list[float], least: float) -> str:
        held = list(takewhile(lambda pair: pair[1] >= least, zip(points, chances, strict=True)))
        if not held:
            return "nemmeno 1"
        return f"{'almeno' if len(held) == len(points) else 'fino a'} {held[-1][0]}"

    wins, unharmed = series.values()
    limits = {
        "nessun morto 9 volte su 10": most(unharmed, LIKELY),
        "vincere 9 volte su 10": most(wins, LIKELY),
        "vincere 1 volta su 2": most(wins, EVEN),
    }
    rest = " Gli altri avversari restano quelli scelti." if others else ""
    return kit.join(
        Markup('<div class="nos-pair">{}{}</div>').format(
            kit.lines(
                list(points),
                series,
                "Quanti ne regge la compagnia?",
                f"numero di avversari ({foe})",
            ),
            kit.table(("Il tuo obiettivo", foe), limits.items()),
        ),
        kit.note(f"Ogni punto è una stima su {thousands(fights)} scontri.{rest}"),
    )
