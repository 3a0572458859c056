"""N02: whether Isotta notices who is coming."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings
from nos_rules.nos.checks import Check
from nos_rules.nos.surprise import roll_perception, roll_stealth
from nos_widgets import figures, kit
from nos_widgets.figures import Figure, Tone
from nos_widgets.nos.checks import check_faces
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

NOTICES = {True: ("Isotta lo scopre", Tone.GOOD), False: ("Isotta è sorpresa", Tone.POOR)}


def _watcher(perception: int) -> Combatant:
    return creature("Isotta", perception=perception)


class SurprisePanel(RulePanel[Settings]):
    """One die against those who come in sight, and out of it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.perception = kit.Slider("Percezione di Isotta, con la DES", 1, -4, 10)
        super().__init__(
            "Chi va là?", "N02", settings, self.perception, draw=self._draw, roll=self._roll
        )

    def _check(self, source: dice.Source, hidden: bool, settings: Settings) -> Check:
        who = _watcher(self.perception.value)
        return settings.rule(roll_perception)(who, source, out_of_sight=hidden, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        def row(title: str, hidden: bool) -> Figure:
            return check_faces(
                lambda source: self._check(source, hidden, settings),
                title,
                self.face,
                verb="li nota",
            )

        return figures.stack(row("Sono in vista", False), row("Fuori dal campo visivo", True))

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(self._check(source, True, settings).explanation)


class StealthPanel(RulePanel[Settings]):
    """Her Percezione against a goblin's Furtività."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.stealth = kit.Slider("Furtività del goblin, con la DES", 3, -4, 10)
        self.perception = kit.Slider("Percezione di Isotta, con la DES", 3, -4, 10)
        fields = self.stealth, self.perception
        super().__init__("Un agguato", "N02", settings, *fields, draw=self._draw, roll=self._roll)

    def _sneak(self) -> list[Combatant]:
        return [creature("Goblin", stealth=self.stealth.value)]

    def _draw(self, settings: Settings) -> Figure:
        sneak, who, perceive = (
            self._sneak(),
            _watcher(self.perception.value),
            settings.rule(roll_perception),
        )

        def noticed(source: dice.Source) -> bool:
            stealth = roll_stealth(sneak, source, settings).total
            return perceive(who, source, stealth=stealth, settings=settings).success

        rolled = figures.by_face(noticed, rolls=2)
        return figures.grid(("il goblin", "Isotta"), rolled, NOTICES, self.landed)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        stealth, who = (
            roll_stealth(self._sneak(), source, settings),
            _watcher(self.perception.value),
        )
        check = settings.rule(roll_perception)(
            who, source, stealth=stealth.total, settings=settings
        )
        return kit.explained(stealth, check.explanation)
