"""N01: a check or a saving throw, and a contest."""

from fractions import Fraction

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Term, signed
from nos_rules.nos import Settings, roll_check
from nos_rules.nos.checks import Difficulty, ability, roll_contest, target_number, trained
from nos_widgets import house, kit
from nos_widgets.kit import Choice, Flag, Number, Panel, Roller, View
from nos_widgets.nos.creatures import sheet_number
from nos_widgets.nos.weighing import chance

SAVE = "tiro salvezza"
CONTEST_ENDS = {1: "Vince il primo", 0: "Pareggio", -1: "Vince il secondo"}


def check_chance(difficulty: Difficulty, settings: Settings, *bonuses: Term | int) -> Fraction:
    """The chance of passing a check."""
    return chance(lambda s: roll_check(s, difficulty, *bonuses, settings=settings).success)


class CheckPanel(Panel):
    """The chance of passing each difficulty, and the roll against one of them."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.score = sheet_number("strength", 14, "Punteggio di caratteristica")
        self.trained = Flag("Ha la capacità adatta", True)
        self.skill = sheet_number("skill", 2, "Bonus della capacità")
        self.difficulty = Choice("Difficoltà", [*Difficulty, SAVE], Difficulty.COMMON)
        watched = self.score, self.trained, self.skill, self.difficulty
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched)
        controls = kit.row(self.score, self.skill, self.difficulty), self.trained
        super().__init__("Tenta una prova", ("N01",), *controls, self.odds, self.roller)

    def _bonuses(self) -> tuple[Term, ...]:
        """A saving throw takes the ability alone."""
        modifier = ability("caratteristica", self.score.value, self._settings)
        if self.difficulty.value == SAVE:
            return (modifier,)
        skill = self.skill.value if self.trained.value else None
        return trained("capacità", skill, "N01", self._settings), modifier

    def _against(self) -> Difficulty:
        chosen = self.difficulty.value
        return Difficulty(self._settings.save_difficulty if chosen == SAVE else chosen)

    def _draw_odds(self) -> Markup:
        bonuses, settings = self._bonuses(), self._settings
        kit.set_visible(self.skill, len(bonuses) > 1 and self.trained.value)
        odds = {each: check_chance(each, settings, *bonuses) for each in Difficulty}
        return kit.join(
            kit.figures(
                ("modificatore", signed(bonuses[-1].value)),
                ("in tutto, al d20", signed(sum(term.value for term in bonuses))),
                (f"riesce ({self._against()})", kit.percent(odds[self._against()])),
            ),
            kit.bars(
                {f"{each} {target_number(each, settings)}": p for each, p in odds.items()},
                "Probabilità di riuscire",
            ),
        )

    def _roll(self, source: dice.Source) -> Markup:
        title = "Tiro salvezza" if self.difficulty.value == SAVE else "Prova"
        check = roll_check(
            source, self._against(), *self._bonuses(), title=title, settings=self._settings
        )
        return kit.explained(check.explanation)


class ContestPanel(Panel):
    """Two checks against each other."""

    def __init__(self) -> None:
        self.first = Number("Bonus totale del primo", 4, -50, 50)
        self.second = Number("Bonus totale del secondo", 2, -50, 50)
        self.odds = View(self._draw_odds, self.first, self.second)
        self.roller = Roller(self._roll, self.first, self.second, example="9 12")
        controls = kit.row(self.first, self.second)
        super().__init__("Lancia una sfida", ("N01",), controls, self.odds, self.roller)

    def _draw_odds(self) -> Markup:
        first, second = self.first.value, self.second.value
        odds = dice.outcomes(lambda source: roll_contest(source, first, second)[0])
        return kit.bars({text: odds.get(end, 0) for end, text in CONTEST_ENDS.items()})

    def _roll(self, source: dice.Source) -> Markup:
        end, *rolls = roll_contest(source, self.first.value, self.second.value)
        return kit.join(kit.explained(*rolls), kit.note(f"{CONTEST_ENDS[end]}."))
