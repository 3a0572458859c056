"""N07 and N08: when a declaration starts to count, and how far each choice takes you."""

from nos_rules.nos import Attack, Settings, Stance, Weapon, samples
from nos_rules.nos.actions import Choice, armor_class_now
from nos_rules.nos.odds import hit_chance
from nos_widgets import figures, kit
from nos_widgets.figures import Cell, Figure, Tone
from nos_widgets.nos.diagrams import movement_bars
from nos_widgets.rule_panel import RulePanel

ADA, ORC = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]
PLANS = {
    "attacco brutale": (Choice.MOVE_AND_ACT, Stance.BRUTAL),
    "scatto": (Choice.SPRINT, Stance.SIMPLE),
    "attacco semplice": (Choice.MOVE_AND_ACT, Stance.SIMPLE),
    "attacco difensivo": (Choice.MOVE_AND_ACT, Stance.DEFENSIVE),
    "ritirata": (Choice.RETREAT, Stance.SIMPLE),
}
PLACES = 5  # in the order of initiative


class RoundPanel(RulePanel[Settings]):
    """Ada's CA as a round passes, and the chance that an orc hits her at each moment of it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.plan = kit.Scale("Ada sceglie", PLANS, PLANS["ritirata"])
        self.place = kit.Slider("Il suo posto nell'iniziativa", 4, 1, PLACES)
        super().__init__(
            "Chi dichiara quando",
            "N07",
            settings,
            *(self.plan, self.place),
            draw=self._draw,
            options=("declaration",),
        )

    def _draw(self, settings: Settings) -> Figure:
        before, after = (self._moment(reached, settings) for reached in (False, True))
        own = self.place.value
        cells = [before] * (own - 1) + [after._replace(marked=True)] + [after] * (PLACES - own)
        words = (
            f"Prima del suo turno: {before.text}, {before.under}. Poi: {after.text}, {after.under}."
        )
        return figures.stack(
            figures.track(cells, words, 40).titled("Il round, un turno dopo l'altro"),
            figures.caption("Sotto la CA, quante volte un orco la colpisce."),
        )

    def _moment(self, reached: bool, settings: Settings) -> Cell:
        now = armor_class_now(ADA, *self.plan.value, turn_reached=reached, settings=settings).total
        guard = now - ADA.armor_class
        tone = Tone.EMPTY if not guard else Tone.GOOD if guard > 0 else Tone.BAD
        hit = hit_chance(Attack(ORC, ADA, guard=guard, settings=settings))
        return Cell(f"CA {now}", tone, kit.percent(hit))


class MovementPanel(RulePanel[Settings]):
    """Which choices bring a weapon within reach of a foe."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.distance = kit.Distance("Distanza del nemico (m)", 15, 40)
        names = "pugnale", "lancia", "arco"
        self.weapon = kit.Buttons[Weapon]("Arma", {name: samples.WEAPONS[name] for name in names})
        fields = self.distance, self.weapon
        super().__init__("Ci arrivi?", "N08", settings, *fields, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        return movement_bars(settings, self.weapon.value, self.distance.value)
