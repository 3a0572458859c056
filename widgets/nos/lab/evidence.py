"""The tables that answer the author's questions. The chapter and its widgets both draw them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from nos_rules.nos import Combatant, Settings, Stance, duel_odds, reaction_odds
from nos_rules.nos.lab import questions
from nos_rules.nos.lab.simulation import Simulation
from nos_rules.nos.lab.tables import Order
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.settings import DICE, Declaration, Spokesman
from nos_rules.nos.tactics import Targeting
from nos_widgets import kit
from nos_widgets.kit import percent
from nos_widgets.kit.comparison import mean
from nos_widgets.nos.lab.report import MEASURES


def reactions(charisma: int, settings: Settings) -> Markup:
    """Each reaction's chance on each die."""
    odds = [reaction_odds(charisma, die, settings=settings) for die in DICE]
    rows = ((reaction, *(percent(each[reaction]) for each in odds)) for reaction in Reaction)
    return kit.table(("Reazione", *DICE), rows, f"Con Carisma {charisma}")


def hostility(settings: Settings) -> Markup:
    """How hostility fades as CAR grows."""
    scores = range(3, 19)
    series = {
        die: [reaction_odds(score, die, settings=settings)[Reaction.HOSTILE] for score in scores]
        for die in DICE
    }
    return kit.lines(scores, series, "Reazioni ostili", "punteggio di Carisma")


def welcomes(party: Sequence[Combatant], settings: Settings) -> Markup:
    """A party's reception, by whose CAR counts."""
    odds = [questions.welcome(party, replace(settings, reaction_charisma=s)) for s in Spokesman]
    rows = (
        ("Ostile verso qualcuno", *(percent(each.hostile) for each in odds)),
        ("Almeno ben disposta verso qualcuno", *(percent(each.goodwill) for each in odds)),
        ("Diversa da un PG all'altro", *(percent(each.divided) for each in odds)),
    )
    return kit.table(("Reazione", *Spokesman), rows, "Quale CAR conta")


def initiatives(bonus: int, creatures: int, settings: Settings) -> Markup:
    """Ties, and the worth of a bonus, on each die."""
    variants = [replace(settings, initiative_die=die) for die in DICE]
    even, ahead = ([questions.head_start(b, each) for each in variants] for b in (0, bonus))
    ties = (questions.any_tie(creatures, each) for each in variants)
    rows = (
        ("Pareggio tra due con lo stesso bonus", *(percent(each[Order.TOGETHER]) for each in even)),
        (f"Almeno un pareggio in {creatures}, alla pari", *map(percent, ties)),
        (f"Con +{bonus} si agisce prima", *(percent(each[Order.FIRST]) for each in ahead)),
        (f"Con +{bonus} si agisce dopo", *(percent(each[Order.SECOND]) for each in ahead)),
    )
    return kit.table(("Iniziativa", *DICE), rows)


def declarations(results: Mapping[tuple[Targeting, Declaration], Simulation]) -> Markup:
    """Wasted attacks and their effect, by way of declaring and of choosing a target."""
    rows = (
        (f"{when}, {aim}", MEASURES["Attacchi sprecati"](r), percent(r.win), mean(r.mean_rounds))
        for (aim, when), r in results.items()
    )
    return kit.table(("Dichiarazione e bersaglio", "Attacchi sprecati", "Vittoria", "Round"), rows)


def brutality(hero: Combatant, foe: Combatant, settings: Settings) -> Markup:
    """What a brutal attack gains and costs, under each way of declaring."""
    variants = [replace(settings, declaration=when) for when in Declaration]

    def more(taken: bool, order: Order) -> list[str]:
        simple, brutal = (
            [questions.damage_traded(hero, foe, stance, order, each)[taken] for each in variants]
            for stance in (Stance.SIMPLE, Stance.BRUTAL)
        )
        return [kit.decimal(after - before) for before, after in zip(simple, brutal, strict=True)]

    def wins(stance: Stance) -> list[str]:
        return [percent(duel_odds(hero, foe, stance=stance, settings=s).win) for s in variants]

    rows = (
        ("Danni inflitti in più a round", *more(False, Order.FIRST)),
        ("Danni subiti in più, agendo prima o insieme", *more(True, Order.FIRST)),
        ("Danni subiti in più, agendo dopo", *more(True, Order.SECOND)),
        ("Vittoria con soli attacchi semplici", *wins(Stance.SIMPLE)),
        ("Vittoria con soli attacchi brutali", *wins(Stance.BRUTAL)),
    )
    caption = f"L'attacco brutale: {hero.name} contro {foe.name}"
    return kit.table(("Si dichiara", *Declaration), rows, caption)
