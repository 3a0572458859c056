"""A simulation's results, in words, tables and charts."""

from collections.abc import Callable, Mapping
from itertools import takewhile

from markupsafe import Markup

from nos_rules.explain import Explanation
from nos_rules.nos import Side
from nos_rules.nos.fight import Played
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.lab.simulation import Simulation
from nos_widgets import kit
from nos_widgets.kit import percent
from nos_widgets.kit.markup import details
from nos_widgets.nos.weighing import counted

# Where our advice changes. They are no rule, and the numbers always stand beside it.
LIKELY, EVEN = 0.9, 0.5
MOST_COLUMNS = 300


def thousands(number: int) -> str:
    """A whole number as Italians write it: 10.000."""
    return f"{number:,}".replace(",", ".")


def length_chart(rounds: Mapping[int, float]) -> Markup:
    """When fights end, leaving out a tail too thin to see."""
    faint = max(rounds.values(), default=0) / 200
    seen = [number for number, chance in rounds.items() if chance >= faint]
    if not seen:
        return Markup()
    if seen[-1] - seen[0] > MOST_COLUMNS:
        first, last = thousands(seen[0]), thousands(seen[-1])
        return kit.note(f"Finisce quasi sempre tra il round {first} e il round {last}.")
    low, high = 1 if seen[-1] <= MOST_COLUMNS else seen[0], max(10, seen[-1])
    shown = {number: chance for number, chance in rounds.items() if low <= number <= high}
    return kit.histogram(shown, "In quale round finisce", "round", span=(low, high))


def mean_rounds(mean: float | None) -> str:
    """An average length, if there is one."""
    return "—" if mean is None else kit.decimal(mean, 1)


def verdict(result: Simulation) -> str:
    """Is it too much for the party?"""
    if result.stalemate >= EVEN:
        return f"Stallo: nessuno prevale in {_in_100(result.stalemate)}."
    if result.win < LIKELY:
        risk = "Troppo duro" if result.win < EVEN else "Rischioso"
        return f"{risk}: la compagnia vince in {_in_100(result.win)}."
    if result.any_death > 1 - LIKELY:
        return f"Si vince, ma a caro prezzo: muore qualcuno in {_in_100(result.any_death)}."
    return "Alla portata della compagnia."


def _in_100(chance: float) -> str:
    if 0 < chance < 0.01:
        return "meno di 1 scontro su 100"
    return f"{counted(round(chance * 100), 'scontro', 'scontri')} su 100"


def _interval(result: Simulation) -> str:
    return " – ".join(map(percent, result.interval))


MEASURES: dict[str, Callable[[Simulation], str]] = {
    "Vittoria": lambda r: percent(r.win),
    "Intervallo al 95%": _interval,
    "Sconfitta": lambda r: percent(r.loss),
    "Non resta nessuno": lambda r: percent(r.draw),
    "Stallo": lambda r: percent(r.stalemate),
    "Muore qualcuno dei tuoi": lambda r: percent(r.any_death),
    "Qualche avversario cede": lambda r: percent(r.rout),
    "Round in media": lambda r: mean_rounds(r.mean_rounds),
    "Oggetti persi in media": lambda r: kit.decimal(r.gear_lost),
    "Attacchi sprecati": lambda r: percent(r.wasted),
}


def outcome(result: Simulation) -> Markup:
    """The answer first; then each adventurer's risks, and the rest."""
    low, high = map(percent, result.interval)
    return kit.join(
        Markup('<p class="nos-verdict" role="status">{}</p>').format(verdict(result)),
        kit.figures(
            ("vittoria", percent(result.win)),
            ("muore qualcuno", percent(result.any_death)),
            ("round in media", mean_rounds(result.mean_rounds)),
        ),
        kit.note(
            f"Stima su {thousands(result.fights)} scontri, seme {result.seed}. Intervallo di "
            f"confidenza al 95% per la vittoria: da {low} a {high}. Qualche avversario cede in "
            f"{_in_100(result.rout)}."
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
    }
    if any(fate.flees for fate in result.fates):
        columns["Cede"] = [percent(fate.flees) for fate in result.fates]
    if result.gear_lost:
        columns["Oggetti persi"] = [kit.decimal(fate.gear_lost) for fate in result.fates]
    table = kit.table(list(columns), zip(*columns.values(), strict=True), "I rischi di ciascuno")
    caveat = kit.note("Qui i PG non si ritirano, e soccorrono i caduti solo a scontro finito.")
    return Markup("<div>{}{}</div>").format(table, caveat)


def side_by_side(own: Simulation, variant: Simulation) -> Markup:
    """One encounter under two sets of house rules."""
    rows = [(name, text(own), text(variant)) for name, text in MEASURES.items()]
    for ours, theirs in zip(own.fates, variant.fates, strict=True):
        rows.append((f"{ours.name} cade", percent(ours.falls), percent(theirs.falls)))
        rows.append((f"{ours.name} muore", percent(ours.dies), percent(theirs.dies)))
    (low, high), (other_low, other_high) = own.interval, variant.interval
    if other_low > high or other_high < low:
        remark = f"Con la variante si vince più {'spesso' if other_low > high else 'di rado'}."
    else:
        remark = "I due intervalli si sovrappongono: la differenza di vittorie può essere un caso."
    table = kit.table(("Misura", "Le tue regole", "Variante"), rows, "Due regolamenti a confronto")
    return kit.join(table, kit.note(remark))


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
            kit.lines(list(points), series, "Quanti ne regge la compagnia?", f"{foe}: quanti"),
            kit.table(("Se vuoi", foe), limits.items()),
        ),
        kit.note(f"Ogni punto è una stima su {thousands(fights)} scontri.{rest}"),
    )


def chronicle(played: Played) -> Markup:
    """A fight blow by blow, a fold for each round."""
    rounds: list[tuple[str, list[Explanation]]] = []
    for told in played.log:
        if told.rule == "N05" and told.title.startswith("Round "):
            rounds.append((told.title, []))
        elif rounds:
            rounds[-1][1].append(told)
    fight = played.fight
    if fight.phase == Phase.ROUNDS:
        ending = f"Al round {fight.round} si combatte ancora: il racconto si ferma qui."
    else:
        who = {Side.PARTY: "vince la compagnia", Side.FOES: "vincono gli avversari"}
        result = who[fight.winner] if fight.winner else "non resta nessuno a combattere"
        ending = f"Al round {fight.round} {result}."
    folds = (details(title, kit.explained(*told)) for title, told in rounds[: fight.round])
    return kit.join(
        Markup('<p class="nos-verdict">{}</p>').format(ending),
        kit.note("Apri un round per leggerlo colpo per colpo."),
        Markup('<div class="nos-chronicle">{}</div>').format(kit.join(*folds)),
    )
