"""The figures of the rules that oppose two dice, and of light and range."""

from dataclasses import replace
from typing import Any

from nos_rules import dice, hell_dawn
from nos_rules.hell_dawn import Attack, Character, Hand, Poison, Settings, Target, Visibility
from nos_rules.hell_dawn.initiative import throw
from nos_rules.hell_dawn.melee import pin
from nos_rules.hell_dawn.poison import poison_turn
from nos_rules.hell_dawn.samples import JOHN, MALCOM, REVOLVER, VENOM
from nos_rules.hell_dawn.stealth import sneak
from nos_widgets import figures, kit
from nos_widgets.figures import Bar, Figure, Tone
from nos_widgets.hell_dawn.blow_figures import ON_STAND_IN, hit_faces
from nos_widgets.hell_dawn.panels import (
    HellDawnPanel,
    OpposedPanel,
    OpposedRoll,
    ShotPanel,
    statistic,
)

TURNS = range(1, 7)
WOUNDED = 6  # the Punti Costituzione that John has left when he is poisoned
PAIR = "John", "Malcom"


def _lasting(title: str, result: str, chances: dict[int, Any]) -> Figure:
    return figures.distribution(chances, TURNS, 1, height=32).titled(title, result)


def initiative(settings: Settings | None = None) -> OpposedPanel:
    """H02: who acts first, of two."""

    def pair(mine: int, theirs: int, bonus: int) -> tuple[Character, Character]:
        malcom = Character("Malcom", dexterity=theirs, initiative=bonus)
        return Character("John", dexterity=mine), malcom

    def first(source: dice.Source, settings: Settings, **held: int) -> OpposedRoll:
        thrown = throw(pair(**held), source, settings=settings)
        return OpposedRoll(thrown.places[0][0].name * (len(thrown.places) > 1), thrown.explanations)

    def after(settings: Settings, **held: int) -> Figure:
        odds = hell_dawn.initiative_odds(*pair(**held), settings=settings).first_in_the_end
        return figures.numbers(("John agisce per primo, spareggi compresi", kit.percent(odds)))

    legend = {
        "John": ("prima John", Tone.GOOD),
        "": ("si tira ancora", Tone.NEUTRAL),
        "Malcom": ("prima Malcom", Tone.POOR),
    }
    return OpposedPanel(
        *("Chi agisce per primo?", "H02", settings, PAIR, legend, first, after),
        mine=statistic("Destrezza di John", 4),
        theirs=statistic("Destrezza di Malcom", 2),
        bonus=kit.Slider("Bonus di Malcom", 0, 0, 4),
    )


def stealth(settings: Settings | None = None) -> OpposedPanel:
    """H04: the chance of staying unseen, turn after turn."""

    def pair(mine: int, theirs: int) -> tuple[Character, Character]:
        john = Character("John", dexterity=mine, sees_in_dark=True)
        return john, Character("Malcom", dexterity=theirs)

    def hides(
        source: dice.Source, settings: Settings, light: Visibility, **held: int
    ) -> OpposedRoll:
        contest = settings.rule(sneak)(*pair(**held), source, light, settings)
        return OpposedRoll(contest.won, contest.explanations)

    def after(settings: Settings, light: Visibility, **held: int) -> Figure:
        once = hell_dawn.unseen_odds(*pair(**held), 1, light, settings)
        return _lasting("Resta nascosto, turno dopo turno", "", {n: once**n for n in TURNS})

    legend = {True: ("resta nascosto", Tone.GOOD), False: ("è scoperto", Tone.POOR)}
    return OpposedPanel(
        *("Quanto resti nascosto?", "H04", settings, PAIR, legend, hides, after),
        mine=statistic("Destrezza di John", 4),
        theirs=statistic("Destrezza di Malcom", 2),
        light=kit.Scale("Luce (al buio vede solo John)", Visibility),
    )


def pinning(settings: Settings | None = None) -> OpposedPanel:
    """H12: how long a pin holds."""

    def pair(mine: int, theirs: int) -> tuple[Character, Character]:
        return Character("Malcom", strength=mine), Character("John", strength=theirs)

    def holds(source: dice.Source, settings: Settings, **held: int) -> OpposedRoll:
        contest = settings.rule(pin)(*pair(**held), source, Visibility.CLEAR, settings)
        return OpposedRoll(contest.won, contest.explanations)

    def after(settings: Settings, **held: int) -> Figure:
        found = hell_dawn.pin_odds(*pair(**held), settings=settings)
        mean = "per sempre" if found.mean is None else f"media {kit.decimal(found.mean)}"
        return _lasting("Tiene, turno dopo turno", mean, {n: found.at_least(n) for n in TURNS})

    legend = {True: ("Malcom tiene", Tone.GOOD), False: ("John si libera", Tone.POOR)}
    return OpposedPanel(
        *("Quanto lo tieni fermo?", "H12", settings, PAIR[::-1], legend, holds, after),
        mine=statistic("Forza di Malcom", MALCOM.strength),
        theirs=statistic("Forza di John", JOHN.strength),
    )


def poisoning(settings: Settings | None = None) -> OpposedPanel:
    """H08: one turn of a poison, and all that a dose takes."""

    def dose(strength: int, hardy: int, venom: int, turns: int) -> tuple[Character, Poison]:
        victim = replace(JOHN, strength=strength, against_poison=hardy, constitution=WOUNDED)
        return victim, replace(VENOM, strength=venom, turns=turns)

    def harms(source: dice.Source, settings: Settings, **held: int) -> OpposedRoll:
        turn = settings.rule(poison_turn)(*dose(**held), source, Visibility.CLEAR, settings)
        return OpposedRoll(turn.damage > 0, turn.explanations)

    def after(settings: Settings, **held: int) -> Figure:
        victim, poison = dose(**held)
        standing: dict[int, Any] = {}
        for turn in range(1, poison.turns + 1):
            odds = hell_dawn.poison_odds(victim, poison, turn, settings=settings)
            lasts = sum(p for lost, p in odds.items() if lost < victim.constitution)
            standing |= dict.fromkeys(TURNS[turn - 1 :], lasts)  # a spent dose takes no more
        mean = f"perde in media {kit.decimal(dice.mean(odds))}"
        return figures.stack(
            _lasting("Supera il turno", mean, standing),
            figures.caption(f"A John restano {WOUNDED} Punti Costituzione."),
        )

    legend = {False: ("nessun danno", Tone.GOOD), True: ("il veleno agisce", Tone.POOR)}
    return OpposedPanel(
        *("Quanto fa male una dose?", "H08", settings, ("John", "il veleno"), legend, harms, after),
        strength=statistic("Forza di John", JOHN.strength),
        hardy=kit.Slider("Bonus contro i veleni", 0, 0, 4),
        venom=kit.Slider("Forza del veleno", VENOM.strength, 1, 8),
        turns=kit.Slider("Turni di durata", VENOM.turns, TURNS[0], TURNS[-1]),
    )


def darkness(settings: Settings | None = None) -> HellDawnPanel:
    """H05: one fist fight, as the light fails."""
    light = kit.Scale("Visibilità", Visibility, list(Visibility)[-1])
    sees = kit.Flag("John vede al buio")

    def draw(settings: Settings) -> Figure:
        john, now = replace(JOHN, sees_in_dark=sees.value), light.value
        (blow,) = hell_dawn.blows(Attack(john, (Target(MALCOM),), visibility=now), settings)
        rows = {str(each): _contests(john, each, settings) for each in Visibility}
        return figures.stack(
            hit_faces(blow, "Un pugno di John", settings),
            figures.bars(("Agisce per primo", "Resta nascosto"), rows, str(now)),
            ON_STAND_IN,
        )

    return HellDawnPanel("Un pugno nel buio", "H05", settings, light, sees, draw=draw)


def _contests(john: Character, light: Visibility, settings: Settings) -> list[Bar]:
    first = hell_dawn.initiative_odds(john, MALCOM, light, settings).first_in_the_end
    unseen = hell_dawn.unseen_odds(john, MALCOM, 1, light, settings)
    return [Bar(chance, kit.percent(chance)) for chance in (first, unseen)]


def range_chart(settings: Settings | None = None) -> ShotPanel:
    """H19: the bands of a revolver's range."""
    return ShotPanel(
        "Fin dove conviene sparare?",
        "H19",
        settings,
        lambda metres: Attack(JOHN, (Target(MALCOM, distance=metres),), (Hand(REVOLVER),)),
        options=("range_bands",),
        metres=kit.Distance("Distanza di Malcom (m)", 30, 75),
    )
