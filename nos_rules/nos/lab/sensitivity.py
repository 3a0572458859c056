"""How much an answer rests on our guesses: the same fight, with each of them made otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from nos_rules.comparison import gap_margin
from nos_rules.explain import Basis
from nos_rules.frames import Row, frame
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.lab.delve import Delver, Dungeon, Encounters
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.results import Result
from nos_rules.nos.lab.simulation import Simulator
from nos_rules.nos.lab.simulator.runs import Progress
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd

# What the author might as well have meant, for each guess of ours that a simulated fight reads.
# The two scales of modifiers both keep the one fact that we have: 15 is worth +2.
ALTERNATIVES: tuple[dict[str, Any], ...] = (
    {"bandage_pauses": False},
    {"initiative_every_round": True},
    {"least_damage": 1},
    {"average_score": 11},
    {"score_step": 3, "average_score": 9},
    {"save_difficulty": "Comune"},
    {"save_difficulty": "Ardua"},
    {"untrained": -2},
)


@dataclass(frozen=True)
class Shift:
    """The answer with one guess made otherwise.

    Attributes:
        setting: The name of the setting that holds the guess; `value` is the one tried.
        label: The alternative, in Italian.
        basis: Whether the guess is an interpretation or a stand-in.
        win: The share of wins with it; so too `any_death`.
        matters: Either differs from the answer's by more than chance explains.
    """

    setting: str
    value: int | str
    label: str
    basis: Basis
    win: float
    any_death: float
    matters: bool


@dataclass(frozen=True)
class Sensitivity(Result):
    """An answer, `win` and `any_death`, and its `shifts`: largest first, each on `runs` runs."""

    runs: int
    seed: int
    win: float
    any_death: float
    shifts: tuple[Shift, ...]

    def _summary(self) -> Row:
        return {"prove": self.runs, "vittoria": self.win, "almeno un morto": self.any_death}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each alternative."""
        rows = (
            {
                "alternativa": each.label,
                "al posto di": each.basis.value,
                "vittoria": each.win,
                "almeno un morto": each.any_death,
                "conta": "sì" if each.matters else "no",
            }
            for each in self.shifts
        )
        return frame(rows, "alternativa")


def _answer(runs: Simulator | Delver) -> tuple[float, float]:
    if isinstance(runs, Simulator):
        return (fight := runs.result()).win, fight.any_death
    return (delve := runs.result()).win, delve.any_death[-1]


def sensitivities(
    question: Encounter | Dungeon, runs: int, seed: int | None
) -> Iterator[tuple[float, Sensitivity | None]]:
    """`sensitivity` in slices: the share done, and the result so far once there is one."""
    settings, declared = question.settings, Settings.declared()
    # What a group has set for itself is no guess of ours.
    chosen = {Basis.HOUSE, Basis.EDITION}
    tried = [each for each in ALTERNATIVES if chosen.isdisjoint(map(settings.basis, each))]
    result: Sensitivity | None = None
    for done, changes in enumerate([{}, *tried]):
        changed = replace(question, settings=replace(settings, **changes))
        run = Delver(changed, seed) if isinstance(changed, Dungeon) else Simulator(changed, seed)
        for share in run.in_slices(runs):
            yield (done + share) / (1 + len(tried)), result
        seed, answer = run.seed, _answer(run)
        if result is None:
            result = Sensitivity(run.done, seed, *answer, ())
            continue
        label = " ".join(declared[name].sentence(value) for name, value in changes.items())
        name, value = next(iter(changes.items()))
        pairs = zip(answer, (result.win, result.any_death), strict=True)
        matters = any(abs(a - b) > gap_margin(a, b, min(run.done, result.runs)) for a, b in pairs)
        result = _with(result, Shift(name, value, label, declared[name].basis, *answer, matters))
    yield 1.0, result


def _with(result: Sensitivity, shift: Shift) -> Sensitivity:
    def size(each: Shift) -> tuple[bool, float]:
        return each.matters, max(abs(each.win - result.win), abs(each.any_death - result.any_death))

    return replace(result, shifts=tuple(sorted((*result.shifts, shift), key=size, reverse=True)))


def sensitivity(
    party: Sequence[Combatant],
    foes: Encounters,
    *,
    fights: int = 2000,
    seed: int | None = None,
    settings: Settings = DEFAULT,
    progress: Progress | None = None,
    **options: Any,
) -> Sensitivity:
    """Which of our stand-ins and interpretations move the answer of `simulate` most.

    It simulates the fight again with each made otherwise, one at a time. Only guesses that are
    settings can be tried, and those that `settings` have changed are left alone.

    Args:
        party: As in `simulate`; so too `fights`, for each try, `seed`, `settings` and `progress`.
        foes: A list of them; or a list of encounters, to weigh `simulate_delve`'s answer.
        **options: Other arguments of `simulate`, or of `simulate_delve`.

    Returns:
        The answer's `win` and `any_death`, and its `shifts`, the largest first. Each has a
            `setting`, the `value` tried, a `label`, its own `win` and `any_death`, and whether it
            `matters`.

    Examples:
        >>> from nos_rules.nos import samples
        >>> party, goblin = list(samples.ADVENTURERS.values()), samples.MONSTERS["Goblin"]
        >>> sensitivity(party, [goblin] * 8, fights=100, seed=1).shifts[0].setting
        'bandage_pauses'
    """
    listed: Any = foes if isinstance(foes, dict | str | Combatant) else list(foes)
    one_fight = isinstance(listed, list) and all(isinstance(each, Combatant) for each in listed)
    kind: Any = Encounter if one_fight or isinstance(listed, Combatant) else Dungeon
    for share, result in sensitivities(
        kind(party, listed, settings=settings, **options), fights, seed
    ):
        if progress and progress(share) is False and result:
            break
    assert result
    return result
