"""N01: a check, a saving throw, and a contest."""

from collections.abc import Callable

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import signed
from nos_rules.nos import Settings
from nos_rules.nos.checks import (
    Check,
    Difficulty,
    modifier,
    roll_check,
    roll_contest,
    roll_save,
    target_number,
)
from nos_widgets import figures, kit
from nos_widgets.figures import Figure, Tone
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

PASSES = {True: ("riesce", Tone.GOOD), False: ("fallisce", Tone.EMPTY)}
CONTEST_ENDS = {
    1: ("vince il primo", Tone.GOOD),
    0: ("pareggio", Tone.NEUTRAL),
    -1: ("vince il secondo", Tone.POOR),
}


def check_faces(
    check: Callable[[dice.Source], Check],
    title: str,
    landed: int | None,
    bonus: int | None = None,
    verb: str = "riesce",
) -> Figure:
    """The faces of a check's die, lit where it succeeds."""
    rolled = figures.by_face(lambda source: check(source).success)
    drawn = figures.faces(rolled, PASSES | {True: (verb, Tone.GOOD)}, landed, bonus)
    return drawn.titled(title, f"{verb} {kit.percent(rolled.chance(True))}")


class CheckPanel(RulePanel[Settings]):
    """One die against each difficulty."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.bonus = kit.Slider("Bonus: caratteristica più capacità", 4, -4, 15)
        super().__init__(
            "Tenta una prova", "N01", settings, self.bonus, draw=self._draw, roll=self._roll
        )

    def _check(self, against: Difficulty, settings: Settings) -> Callable[[dice.Source], Check]:
        roll, bonus = settings.rule(roll_check), self.bonus.value
        return lambda source: roll(source, against, bonus, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        titles = {each: f"{each} ({target_number(each, settings)})" for each in Difficulty}
        return figures.stack(
            *(check_faces(self._check(d, settings), t, self.face) for d, t in titles.items())
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(self._check(Difficulty.HARD, settings)(source).explanation)


class SavePanel(RulePanel[Settings]):
    """A saving throw on COS."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.score = kit.Slider("Costituzione di Ugo", 12, 3, 20)
        super().__init__(
            "Un tiro salvezza", "N01", settings, self.score, draw=self._draw, roll=self._roll
        )

    def _save(self, source: dice.Source, settings: Settings) -> Check:
        who = creature("Ugo", constitution=self.score.value)
        return settings.rule(roll_save)(who, "COS", source, settings)

    def _draw(self, settings: Settings) -> Figure:
        bonus = signed(settings.rule(modifier)(self.score.value, settings))
        return figures.stack(
            check_faces(lambda source: self._save(source, settings), "TS su COS", self.face, 0),
            figures.caption(f"Il modificatore di questo punteggio è {bonus}."),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(self._save(source, settings).explanation)


class ContestPanel(RulePanel[Settings]):
    """Two checks against each other."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.lead = kit.Slider("Vantaggio del primo", 2, -12, 12)
        super().__init__("Una sfida", "N01", settings, self.lead, draw=self._draw, roll=self._roll)

    def _draw(self, _settings: Settings) -> Figure:
        lead = self.lead.value
        rolled = figures.by_face(lambda source: roll_contest(source, lead, 0)[0], rolls=2)
        names = f"il primo ({signed(lead)})", "il secondo"
        return figures.grid(names, rolled, CONTEST_ENDS, self.landed)

    def _roll(self, source: dice.Source, _settings: Settings) -> Markup:
        end, *rolls = roll_contest(source, self.lead.value, 0)
        return kit.join(kit.explained(*rolls), kit.note(f"{CONTEST_ENDS[end][0].capitalize()}."))
