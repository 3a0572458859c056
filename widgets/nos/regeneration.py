"""Our stand-in for regeneration: how much longer a creature lasts."""

from nos_rules.nos import Combatant, Settings
from nos_rules.nos.health import Condition, regenerate, starting_health, wound
from nos_widgets import figures, kit
from nos_widgets.figures import Cell, Figure, Tone
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

HP, ROUNDS = 30, 10


class RegenerationPanel(RulePanel[Settings]):
    """The PF left after each round of equal blows, with regeneration and without."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.damage = kit.Slider("Danni subiti a ogni round", 9, 0, 15)
        self.regeneration = kit.Slider("PF rigenerati", 3, 1, 10)
        fields = self.damage, self.regeneration
        super().__init__("Quanto resiste il troll?", "N18", settings, *fields, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        def row(title: str, regeneration: int) -> Figure:
            troll = creature("Troll", HP, regeneration=regeneration)
            return _track(_left_after_each(troll, self.damage.value, settings), title)

        return figures.stack(
            row("Se si rigenera", self.regeneration.value),
            row("Altrimenti", 0),
            figures.caption(f"Parte da {HP} PF. Ogni casella è la fine di un round."),
        )


def _left_after_each(who: Combatant, damage: int, settings: Settings) -> list[int]:
    """Its PF at the end of each round, for as long as it stands."""
    health, left = starting_health(who), list[int]()
    for _ in range(ROUNDS):
        health = regenerate(who, settings.rule(wound)(health, damage, settings))
        if health.condition != Condition.CONSCIOUS:
            break
        left.append(health.hp)
    return left


def _track(left: list[int], title: str) -> Figure:
    cells = [Cell(str(hp), Tone.GOOD) for hp in left] + [Cell("")] * (ROUNDS - len(left))
    result = f"cade al round {len(left) + 1}" if len(left) < ROUNDS else "ancora in piedi"
    return figures.track(cells, f"PF: {', '.join(map(str, left)) or 0}.").titled(title, result)
