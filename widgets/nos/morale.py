"""N17: whether a creature must test its morale, and whether it holds."""

from collections.abc import Mapping
from functools import partial

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings, Temperament
from nos_rules.nos.checks import Check
from nos_rules.nos.morale import Plight, morale_score, morale_triggers, roll_morale
from nos_widgets import figures, kit
from nos_widgets.figures import Cell, Figure, Tone
from nos_widgets.nos.checks import check_faces
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

HP = 20


class MoralePanel(RulePanel[Settings]):
    """The faces on which a creature holds, alone and under a leader."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.charisma = kit.Slider("Carisma del troll", 8, 3, 18)
        self.leader = kit.Slider("Carisma del suo capo", 15, 3, 18)
        fields = self.charisma, self.leader
        super().__init__(
            "Resta o cede?", "N17", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _troll(self) -> Combatant:
        return creature("Troll", charisma=self.charisma.value)

    def _chief(self) -> Combatant:
        return creature("Capo", charisma=self.leader.value)

    def _test(self, chief: Combatant | None, settings: Settings, source: dice.Source) -> Check:
        return settings.rule(roll_morale)(self._troll(), source, chief, settings)

    def _draw(self, settings: Settings) -> Figure:
        def row(title: str, chief: Combatant | None) -> Figure:
            score = settings.rule(morale_score)(self._troll(), chief, settings).total
            test = partial(self._test, chief, settings)
            return check_faces(test, f"{title}: morale {score}", self.face, verb="resta")

        return figures.stack(row("Da solo", None), row("Con il capo", self._chief()))

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(self._test(self._chief(), settings, source).explanation)


class TriggersPanel(RulePanel[Settings]):
    """The losses and the wounds at which a test is due."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.group = kit.Slider("Quanti sono all'inizio", 6, 1, 12)
        self.temperament = kit.Buttons("Indole", Temperament, Temperament.ORDINARY)
        fields = self.group, self.temperament
        super().__init__("Quando si tira?", "N17", settings, *fields, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        size = self.group.value
        losses = {n: Plight(hp=HP, group=size, out=n, dead=n) for n in range(size)}
        wounds = {hp: Plight(hp=hp, group=size) for hp in range(HP, 0, -1)}
        return figures.stack(
            self._row("Compagni caduti", losses, "da {} in su", settings),
            self._row(f"PF che gli restano, su {HP}", wounds, "da {} in giù", settings),
        )

    def _row(
        self, title: str, plights: Mapping[int, Plight], when: str, settings: Settings
    ) -> Figure:
        who = creature("Orco", HP, temperament=self.temperament.value)
        due = [
            n for n, each in plights.items() if settings.rule(morale_triggers)(who, each, settings)
        ]
        cells = [Cell(str(n), Tone.BAD if n in due else Tone.EMPTY) for n in plights]
        result = f"tira {when.format(due[0])}" if due else "non tira"
        return figures.track(cells, "").titled(title, result)
