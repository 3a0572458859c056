"""N05 and N06: an encounter's clock, and the order of initiative."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Settings, acting_order
from nos_rules.nos.timing import Clock, Span, roll_initiative, rounds_per_minute
from nos_widgets import figures, kit
from nos_widgets.figures import Cell, Figure, Tone
from nos_widgets.figures.rolls import Faces
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

SEQUENCES = 6
ORDERS = {
    "Isotta": ("prima Isotta", Tone.GOOD),
    "": ("insieme", Tone.NEUTRAL),
    "Goblin": ("prima il goblin", Tone.POOR),
}


class ClockPanel(RulePanel[Settings]):
    """Minutes of talk and then rounds, lit where somebody who was surprised may act."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.minutes = kit.Slider("Minuti di parole prima dello scontro", 0, 0, 3)
        super().__init__("Il tempo di un incontro", "N05", settings, self.minutes, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        clock, cells = Clock(), []
        for at in range(SEQUENCES):
            span = Span.MINUTE if at < self.minutes.value else Span.ROUND
            acts, clock = clock.can_act(True), clock.after(span)
            tone = (Tone.GOOD if span == Span.ROUND else Tone.FAIR) if acts else Tone.POOR
            cells.append(Cell(span.value, tone, "agisce" if acts else "fermo"))
        words = " ".join(f"{cell.text}: {cell.under}." for cell in cells)
        rounds = counted(settings.rule(rounds_per_minute)(settings), "round", "round")
        seconds = counted(settings.round_seconds, "secondo", "secondi")
        return figures.stack(
            figures.track(cells, words, 40).titled("Chi è stato sorpreso"),
            figures.caption(f"Un round dura {seconds}; un minuto, {rounds}."),
        )


class InitiativePanel(RulePanel[Settings]):
    """Both dice, with the diagonal on which the two act together."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.dexterity = kit.Slider("Destrezza di Isotta (il goblin ha 10)", 16, 3, 20)
        super().__init__(
            "Chi agisce per primo?",
            "N06",
            settings,
            self.dexterity,
            draw=self._draw,
            roll=self._roll,
            options=("initiative_die",),
        )

    def _pair(self) -> tuple[Combatant, Combatant]:
        return creature("Isotta", dexterity=self.dexterity.value), creature("Goblin")

    def _draw(self, settings: Settings) -> Figure:
        mine, theirs = (_initiatives(who, settings) for who in self._pair())
        rolled = figures.together(mine, theirs, _first)
        return figures.grid(("Isotta", "il goblin"), rolled, ORDERS, self.landed)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        rolls = [settings.rule(roll_initiative)(who, source, settings) for who in self._pair()]
        order = ORDERS[_first(*(roll.total for roll in rolls))][0]
        return kit.join(kit.explained(*rolls), kit.note(f"Agiscono così: {order}."))


def _initiatives(who: Combatant, settings: Settings) -> Faces[int]:
    roll = settings.rule(roll_initiative)
    return figures.by_face(lambda source: roll(who, source, settings).total)


def _first(mine: int, theirs: int) -> str:
    """Who acts before the other; nobody in a tie."""
    name, *tied = acting_order({"Isotta": mine, "Goblin": theirs})[0]
    return "" if tied else name
