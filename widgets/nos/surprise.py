"""N02: who in a group notices the other side."""

from fractions import Fraction
from math import prod

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings, samples
from nos_rules.nos.checks import Check
from nos_rules.nos.fight.commands import Approach
from nos_rules.nos.surprise import roll_perception, roll_stealth
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import Group
from nos_widgets.nos.weighing import chance
from nos_widgets.rule_panel import RulePanel

APPROACHES = {
    "sono in vista": Approach.IN_SIGHT,
    "sono fuori dal campo visivo": Approach.OUT_OF_SIGHT,
    "avanzano di nascosto": Approach.SNEAKING,
    "parlano, fanno rumore o fanno luce": Approach.OBVIOUS,
}


class SurprisePanel(RulePanel[Settings]):
    """One side's Percezione against the way in which the other comes."""

    def __init__(self, settings: Settings | None = None) -> None:
        party = samples.ADVENTURERS.values()
        foes = samples.MONSTERS["Goblin"], samples.MONSTERS["Orco"]
        self.watchers = Group(
            "Chi sta all'erta (nome: Percezione, se ce l'ha)", party, "perception"
        )
        self.approach = kit.Choice("Gli altri", APPROACHES, Approach.OUT_OF_SIGHT)
        self.sneaks = Group(
            "Chi si nasconde (nome: Destrezza e Furtività)", foes, "dexterity", "stealth"
        )
        fields = self.approach, kit.row(self.watchers, self.sneaks)
        super().__init__(
            "Chi si fa sorprendere?", "N02", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _perception(
        self, who: Combatant, stealth: int | None, settings: Settings, source: dice.Source
    ) -> Check:
        return settings.rule(roll_perception)(
            who,
            source,
            out_of_sight=self.approach.value == Approach.OUT_OF_SIGHT,
            stealth=stealth,
            obvious=self.approach.value == Approach.OBVIOUS,
            settings=settings,
        )

    def _risk(self, who: Combatant, stealth: int | None, settings: Settings) -> Fraction:
        return chance(lambda source: not self._perception(who, stealth, settings, source).success)

    def _draw(self, settings: Settings) -> Markup:
        sneaking = self.approach.value == Approach.SNEAKING
        kit.set_visible(self.sneaks, sneaking)
        watchers, sneaks = self.watchers.value, self.sneaks.value if sneaking else None
        totals = dice.outcomes(
            lambda source: roll_stealth(sneaks, source, settings).total if sneaks else None
        )
        # All face the same Furtività, so their checks are independent only once it is known.
        each, nobody, everybody = [Fraction(0)] * len(watchers), Fraction(0), Fraction(0)
        for stealth, weight in totals.items():
            caught = [self._risk(who, stealth, settings) for who in watchers]
            each = [before + weight * p for before, p in zip(each, caught, strict=True)]
            nobody += weight * prod(1 - p for p in caught)
            everybody += weight * prod(caught)
        rows = ((who.name, kit.percent(p)) for who, p in zip(watchers, each, strict=True))
        return kit.join(
            kit.figures(
                ("nessuno sorpreso", kit.percent(nobody)),
                ("tutti sorpresi", kit.percent(everybody)),
            ),
            kit.table(("Chi", "Rischio di farsi sorprendere"), rows),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        watchers, told, stealth = self.watchers.value, [], None
        if self.approach.value == Approach.SNEAKING:
            told.append(roll_stealth(self.sneaks.value, source, settings))
            stealth = told[0].total
        checks = [self._perception(who, stealth, settings, source) for who in watchers]
        caught = [who.name for who, c in zip(watchers, checks, strict=True) if not c.success]
        verb = "Saltano" if caught[1:] else "Salta"
        outcome = (
            f"{verb} la prima sequenza: {', '.join(caught)}." if caught else "Nessuno è sorpreso."
        )
        return kit.join(kit.explained(*told, *(c.explanation for c in checks)), kit.note(outcome))
