"""The three shapes of Hell Dawn's figures: a blow, a shot along a ruler, and two opposed dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import Attack, Blow, Settings, blow_odds, blows, roll_attack
from nos_rules.hell_dawn.base import Harm
from nos_rules.hell_dawn.characters import MAX_STATISTIC, MIN_STATISTIC
from nos_rules.hell_dawn.strike import strike
from nos_widgets import figures, kit
from nos_widgets.figures import Band, Figure, Tone
from nos_widgets.hell_dawn.blow_figures import (
    ON_STAND_IN,
    ac_bands,
    ac_bar,
    harm_columns,
    hit_faces,
)
from nos_widgets.rule_panel import RulePanel

Mark = tuple[int | None, Harm | None]  # the face that a blow's die showed, and what the blow did
SHOT_HEIGHT = 173  # of a shot's figures, which a refusal takes when it replaces them


class HellDawnPanel(RulePanel[Settings]):
    """A widget that follows Hell Dawn's settings."""

    game = "hell_dawn"


class BlowPanel(HellDawnPanel):
    """Each blow of an attack. `attack` makes it from the fields, by their names."""

    def __init__(
        self,
        title: str,
        rules: str,
        settings: Settings | None,
        attack: Callable[..., Attack],
        *,
        options: tuple[str, ...] = (),
        **fields: kit.Field[Any],
    ) -> None:
        self.fields, self._make = fields, attack
        parts = _laid_out(fields)
        super().__init__(
            title, rules, settings, *parts, draw=self._draw, roll=self._roll, options=options
        )

    @property
    def values(self) -> dict[str, Any]:
        """What the fields hold."""
        return {name: field.value for name, field in self.fields.items()}

    @property
    def attack(self) -> Attack:
        """The attack that the fields describe."""
        return self._make(**self.values)

    def _draw(self, settings: Settings) -> Figure:
        struck = blows(self.attack, settings)
        marks = self._marks(struck, settings)
        if struck[1:]:
            return figures.stack(*_rows(struck, marks, settings), ON_STAND_IN)
        (blow,), ((face, harm),) = struck, marks
        pieces = [ac_bar(blow.ac), _against(blow, settings, face)]
        pieces += [harm_columns(blow, settings, harm)] if blow.harms else []
        return figures.stack(*pieces, ON_STAND_IN)

    def _shot(self, settings: Settings) -> Figure:
        """The last blow without its damage, or why it cannot be struck."""
        try:
            struck = blows(self.attack, settings)
        except RulesError as refusal:
            return replace(figures.caption(refusal), height=SHOT_HEIGHT)
        face, _ = self._marks(struck, settings)[-1]
        bar = ac_bar(struck[-1].ac, "L'ultimo bersaglio" if struck[1:] else "L'AC di John")
        return figures.stack(bar, _against(struck[-1], settings, face), ON_STAND_IN)

    def _marks(self, struck: Sequence[Blow], settings: Settings) -> list[Mark]:
        def mark(blow: Blow, source: dice.Source) -> Mark:
            stages = list(strike(blow, source, settings=settings))
            die = next((term.value for term in stages[0].explanation.terms), None)
            return die, stages[-1].harm if stages[-1].hit else None

        marks = self.replayed(lambda source: [mark(blow, source) for blow in struck])
        return marks or [(None, None)] * len(struck)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*roll_attack(self.attack, source, settings).explanations)


def _laid_out(fields: dict[str, kit.Field[Any]]) -> list[Any]:
    """Each slider on a line of its own, and the other controls in a row under them."""
    dragged = [each for each in fields.values() if isinstance(each, kit.Slider | kit.Scale)]
    others = [each for each in fields.values() if each not in dragged]
    return [*dragged, kit.row(*others)] if others else dragged


def _against(blow: Blow, settings: Settings, face: int | None) -> Figure:
    return hit_faces(blow, f"Contro AC {blow.defence.total}", settings, face)


def _rows(struck: Sequence[Blow], marks: list[Mark], settings: Settings) -> list[Figure]:
    rows, total = [], 0.0
    for at, (blow, (face, _)) in enumerate(zip(struck, marks, strict=True), 1):
        title = f"{at}º, {blow.weapon.name}: AC {blow.ac.total} contro {blow.defence.total}"
        rows.append(hit_faces(blow, title, settings, face))
        total += sum(harm.constitution * p for harm, p in blow_odds(blow, settings).harm.items())
    return [*rows, figures.numbers(("danni in media, in tutto*", kit.decimal(total)))]


class ShotPanel(BlowPanel):
    """An attack whose target is dragged along a ruler, by the slider that is named `metres`."""

    def __init__(self, *arguments: Any, **fields: Any) -> None:
        self._lanes = lru_cache(maxsize=8)(self._weigh)  # a drag of the target changes none
        super().__init__(*arguments, **fields)

    @property
    def _end(self) -> int:
        return int(self.fields["metres"].control.max)

    def _weigh(self, settings: Settings, **others: Any) -> dict[str, tuple[Band, ...]]:
        at = lru_cache(lambda metres: blows(self._make(metres=metres, **others), settings))
        count = len(at(0))

        def lane(place: int) -> tuple[Band, ...]:
            return ac_bands(lambda metres: at(metres)[place].ac.total, self._end)

        return {f"{n + 1}º bersaglio" * (count > 1): lane(n) for n in range(count)}

    def _draw(self, settings: Settings) -> Figure:
        others = self.values
        metres = others.pop("metres")
        ruler = figures.ruler(self._lanes(settings, **others), self._end, metres)
        return figures.stack(ruler, self._shot(settings))


class OpposedRoll(NamedTuple):
    """Two opposed dice: what came of them, as a key of the legend, and how."""

    outcome: Any
    explanations: tuple[Explanation, ...]


class OpposedPanel(HellDawnPanel):
    """The grid of two dice, and under it what follows from them.

    `throw(source, settings, **values)` and `after(settings, **values)` get what the fields hold.
    """

    def __init__(
        self,
        title: str,
        rules: str,
        settings: Settings | None,
        names: tuple[str, str],
        legend: dict[Any, tuple[str, Tone]],
        throw: Callable[..., OpposedRoll],
        after: Callable[..., Figure],
        **fields: kit.Field[Any],
    ) -> None:
        def values() -> dict[str, Any]:
            return {name: field.value for name, field in fields.items()}

        def draw(settings: Settings) -> Figure:
            held = values()
            rolled = figures.by_face(lambda at: throw(at, settings, **held).outcome, rolls=2)
            drawn = figures.grid(names, rolled, legend, self.landed)
            return figures.stack(drawn, after(settings, **held))

        def roll(source: dice.Source, settings: Settings) -> Markup:
            return kit.explained(*throw(source, settings, **values()).explanations)

        super().__init__(title, rules, settings, kit.row(*fields.values()), draw=draw, roll=roll)


def statistic(label: str, value: int) -> kit.Slider:
    """A slider for one of the four statistics."""
    return kit.Slider(label, value, MIN_STATISTIC, MAX_STATISTIC)
