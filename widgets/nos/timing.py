"""N05 and N06: an encounter's clock, and the order of initiative."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Settings, acting_order, samples
from nos_rules.nos.timing import Clock, Span, roll_initiative, rounds_per_minute
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import WEAPON_INITIATIVE, Group
from nos_widgets.rule_panel import RulePanel

ROUNDS_WATCHED = 3


def first_and_tied(
    group: Sequence[Combatant], settings: Settings
) -> list[tuple[Fraction, Fraction]]:
    """For each creature, the chance of acting before all others, and of sharing its instant."""
    totals = [dice.outcomes(partial(_initiative, who, settings)) for who in group]
    odds = []
    for at, own in enumerate(totals):
        others, first, apart = totals[:at] + totals[at + 1 :], Fraction(0), Fraction(0)
        for total, p in own.items():
            first += p * prod(sum(q for n, q in each.items() if n < total) for each in others)
            apart += p * prod(1 - each.get(total, Fraction(0)) for each in others)
        odds.append((first, 1 - apart))
    return odds


def _initiative(who: Combatant, settings: Settings, source: dice.Source) -> int:
    return settings.rule(roll_initiative)(who, source, settings).total


class ClockPanel(RulePanel[Settings]):
    """Let minutes and rounds go by, and see when the surprised may act."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.clock = Clock()
        self.talk = kit.button(
            "Un minuto di parole", partial(self._pass, Span.MINUTE), repeats=True
        )
        self.fight = kit.button(
            "Un round di scontro", partial(self._pass, Span.ROUND), repeats=True
        )
        self.restart = kit.button("Ricomincia", lambda: self._set(Clock()))
        buttons = kit.row(self.talk, self.fight, self.restart)
        super().__init__("Il tempo di un incontro", "N05", settings, buttons, draw=self._draw)

    def _pass(self, span: Span) -> None:
        self._set(self.clock.after(span))

    def _set(self, clock: Clock) -> None:
        self.clock = clock
        self.view.refresh()

    def _draw(self, settings: Settings) -> Markup:
        clock, per_minute = self.clock, settings.rule(rounds_per_minute)(settings)
        self.talk.disabled = clock.rounds > 0
        seconds = counted(clock.rounds * settings.round_seconds, "secondo", "secondi")
        return kit.join(
            kit.figures(
                ("minuti di parole", clock.minutes),
                (f"round di scontro ({seconds})", clock.rounds),
                ("chi era sorpreso", "può agire" if clock.can_act(True) else "sta fermo"),
            ),
            kit.note(f"Un minuto di scontro dura {per_minute} round."),
        )


class InitiativePanel(RulePanel[Settings]):
    """Who is likely to act first, and the order that the dice give."""

    def __init__(self, settings: Settings | None = None) -> None:
        fighters = *list(samples.ADVENTURERS.values())[:3], samples.MONSTERS["Goblin"]
        label = "Chi combatte (nome: Destrezza e modificatore dell'arma)"
        self.group = Group(label, fighters, "dexterity", WEAPON_INITIATIVE)
        variants = "initiative_die", "initiative_every_round"
        super().__init__(
            "Chi agisce per primo?",
            "N06",
            settings,
            self.group,
            draw=self._draw,
            roll=self._roll,
            options=variants,
        )

    def _draw(self, settings: Settings) -> Markup:
        group = self.group.value
        rolls = ROUNDS_WATCHED if settings.initiative_every_round else 1
        rows = (
            (who.name, kit.percent(first), kit.percent(first**rolls), kit.percent(tied))
            for who, (first, tied) in zip(group, first_and_tied(group, settings), strict=True)
        )
        streak = f"Precede tutti per {ROUNDS_WATCHED} round"
        return kit.table(("Chi", "Precede tutti", streak, "Pareggia con qualcuno"), rows)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        group = self.group.value
        rolls = [settings.rule(roll_initiative)(who, source, settings) for who in group]
        rows = [
            (
                ", ".join(group[at].name for at in instant) + (" (insieme)" if instant[1:] else ""),
                rolls[instant[0]].total,
            )
            for instant in acting_order({at: roll.total for at, roll in enumerate(rolls)})
        ]
        lasts = "questo round" if settings.initiative_every_round else "tutto lo scontro"
        order = kit.table(("Chi agisce", "Iniziativa"), rows, f"L'ordine per {lasts}")
        return kit.join(order, kit.explained(*rolls))
