"""N01: a check or a saving throw, and a contest."""

from fractions import Fraction

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Term, signed
from nos_rules.nos import Settings
from nos_rules.nos.checks import (
    Difficulty,
    ability,
    roll_check,
    roll_contest,
    target_number,
    trained,
)
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import sheet_number
from nos_widgets.nos.weighing import chance
from nos_widgets.rule_panel import RulePanel

SAVE = "tiro salvezza"
CONTEST_ENDS = {1: "Vince il primo", 0: "Pareggio", -1: "Vince il secondo"}


def check_chance(difficulty: Difficulty, settings: Settings, *bonuses: Term | int) -> Fraction:
    """The chance of passing a check."""
    roll = settings.rule(roll_check)
    return chance(lambda source: roll(source, difficulty, *bonuses, settings=settings).success)


class CheckPanel(RulePanel[Settings]):
    """The chance of passing each difficulty, and the roll against one of them."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.score = sheet_number("strength", 14, "Caratteristica")
        self.skill = sheet_number("skill", 2, "Bonus della capacità")
        self.trained = kit.Flag("Ha la capacità adatta", True)
        self.difficulty = kit.Choice("Difficoltà", [*Difficulty, SAVE], Difficulty.COMMON)
        fields = kit.row(self.score, self.skill, self.difficulty, self.trained)
        super().__init__(
            "Tenta una prova", "N01", settings, fields, draw=self._draw, roll=self._roll
        )

    def _bonuses(self, settings: Settings) -> tuple[Term, ...]:
        modifier = ability("caratteristica", self.score.value, settings)
        if self.difficulty.value == SAVE:
            return (modifier,)
        skill = self.skill.value if self.trained.value else None
        return trained("capacità", skill, "N01", settings), modifier

    def _against(self, settings: Settings) -> Difficulty:
        chosen = self.difficulty.value
        return Difficulty(settings.save_difficulty if chosen == SAVE else chosen)

    def _draw(self, settings: Settings) -> Markup:
        kit.set_visible(self.skill, self.trained.value and self.difficulty.value != SAVE)
        bonuses, against = self._bonuses(settings), self._against(settings)
        odds = {each: check_chance(each, settings, *bonuses) for each in Difficulty}
        return kit.join(
            kit.figures(
                ("modificatore", signed(bonuses[-1].value)),
                ("bonus totale", signed(sum(term.value for term in bonuses))),
                (f"riesce ({against})", kit.percent(odds[against])),
            ),
            kit.bars(
                {f"{each} ({target_number(each, settings)})": p for each, p in odds.items()},
                "Probabilità di riuscire",
            ),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        title = "Tiro salvezza" if self.difficulty.value == SAVE else "Prova"
        roll, against = settings.rule(roll_check), self._against(settings)
        check = roll(source, against, *self._bonuses(settings), title=title, settings=settings)
        return kit.explained(check.explanation)


class ContestPanel(RulePanel[Settings]):
    """Two checks against each other."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.first = kit.Number("Bonus del primo", 4, -50, 50)
        self.second = kit.Number("Bonus del secondo", 2, -50, 50)
        fields = kit.row(self.first, self.second)
        super().__init__("Una sfida", "N01", settings, fields, draw=self._draw, roll=self._roll)

    def _draw(self, _settings: Settings) -> Markup:
        first, second = self.first.value, self.second.value
        odds = dice.outcomes(lambda source: roll_contest(source, first, second)[0])
        return kit.bars({text: odds.get(end, 0) for end, text in CONTEST_ENDS.items()})

    def _roll(self, source: dice.Source, _settings: Settings) -> Markup:
        end, *rolls = roll_contest(source, self.first.value, self.second.value)
        return kit.join(kit.explained(*rolls), kit.note(f"{CONTEST_ENDS[end]}."))
