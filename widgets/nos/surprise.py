"""N02: who in a group notices the other side."""

from fractions import Fraction
from functools import partial
from math import prod

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, roll_perception, roll_stealth, samples
from nos_rules.nos.checks import Check
from nos_rules.nos.fight.commands import Approach
from nos_widgets import house, kit
from nos_widgets.kit import Choice, Panel, Roller, View
from nos_widgets.nos.creatures import Group
from nos_widgets.nos.weighing import chance

APPROACHES = {
    "sono in vista": Approach.IN_SIGHT,
    "sono fuori dal campo visivo": Approach.OUT_OF_SIGHT,
    "avanzano di nascosto": Approach.SNEAKING,
    "parlano, fanno rumore o fanno luce": Approach.OBVIOUS,
}


class SurprisePanel(Panel):
    """One side's Percezione against the way in which the other comes."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        party = samples.ADVENTURERS.values()
        foes = samples.MONSTERS["Goblin"], samples.MONSTERS["Orco"]
        self.watchers = Group("Chi sta all'erta (nome: Percezione)", party, "perception")
        self.approach = Choice("Gli altri", APPROACHES, Approach.OUT_OF_SIGHT)
        self.sneaks = Group(
            "Chi si nasconde (nome: Destrezza e Furtività)", foes, "dexterity", "stealth"
        )
        watched = self.watchers, self.approach, self.sneaks
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="12 4 7 15")
        hint = View(lambda: kit.note("Se qualcuno non ha la capacità, non scrivere il bonus."))
        controls = self.approach, kit.row(self.watchers, self.sneaks), hint
        super().__init__("Chi si fa sorprendere?", ("N02",), *controls, self.odds, self.roller)

    def _perception(self, who: Combatant, stealth: int | None, source: dice.Source) -> Check:
        return roll_perception(
            who,
            source,
            out_of_sight=self.approach.value == Approach.OUT_OF_SIGHT,
            stealth=stealth,
            obvious=self.approach.value == Approach.OBVIOUS,
            settings=self._settings,
        )

    def _notices(self, who: Combatant, stealth: int | None, source: dice.Source) -> bool:
        return self._perception(who, stealth, source).success

    def _draw_odds(self) -> Markup:
        sneaking = self.approach.value == Approach.SNEAKING
        kit.set_visible(self.sneaks, sneaking)
        watchers, sneaks = self.watchers.value, self.sneaks.value if sneaking else None
        totals = dice.outcomes(
            lambda source: roll_stealth(sneaks, source, self._settings).total if sneaks else None
        )
        # All face the same Furtività, so their checks are independent only once it is known.
        each, nobody, everybody = [Fraction(0)] * len(watchers), Fraction(0), Fraction(0)
        for stealth, weight in totals.items():
            caught = [1 - chance(partial(self._notices, who, stealth)) for who in watchers]
            each = [before + weight * p for before, p in zip(each, caught, strict=True)]
            nobody += weight * prod(1 - p for p in caught)
            everybody += weight * prod(caught)
        rows = ((who.name, kit.percent(p)) for who, p in zip(watchers, each, strict=True))
        return kit.join(
            kit.figures(
                ("nessuno sorpreso", kit.percent(nobody)),
                ("tutti sorpresi", kit.percent(everybody)),
            ),
            kit.table(("Chi", "Subisce la sorpresa"), rows),
        )

    def _roll(self, source: dice.Source) -> Markup:
        watchers, told, stealth = self.watchers.value, [], None
        if self.approach.value == Approach.SNEAKING:
            told.append(roll_stealth(self.sneaks.value, source, self._settings))
            stealth = told[0].total
        checks = [self._perception(who, stealth, source) for who in watchers]
        caught = [who.name for who, c in zip(watchers, checks, strict=True) if not c.success]
        outcome = f"Chi salta la prima sequenza: {', '.join(caught) or 'nessuno'}."
        return kit.join(kit.explained(*told, *(c.explanation for c in checks)), kit.note(outcome))
