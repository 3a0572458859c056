"""A whole fight on the public `Fight`, told a scene at a time, which can be rolled again."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from secrets import randbelow
from typing import Any

import traitlets
from markupsafe import Markup

from nos_rules.core import Event, Fight
from nos_widgets import kit
from nos_widgets.notebook import InForce

MAX_STEPS = 2000  # of a story: with some house rules a fight never ends
TOO_LONG = "Con queste regole lo scontro non accenna a finire: l'esempio si ferma qui."


@dataclass(frozen=True)
class Story:
    """How a game tells its example.

    Attributes:
        play: From a seed and the settings: the fight after each command, and sentences between.
        opens: Whether an event opens a new scene, after those that the present one has.
        lessons: What to explain about each kind of event, the first time that it happens.
        board: How everyone stands.
    """

    game: str
    title: str
    play: Callable[[int, Any], Iterator[Fight[Any] | str]]
    opens: Callable[[Event, Collection[Event]], bool]
    lessons: Mapping[Any, str]
    board: Callable[[Any], Markup]


@dataclass
class Scene:
    """Sentences and events in their order, and the fight as they leave it."""

    told: list[Event | str] = field(default_factory=list)
    lessons: list[str] = field(default_factory=list)
    fight: Fight[Any] | None = None

    @property
    def events(self) -> list[Event]:
        """Without the sentences."""
        return [each for each in self.told if not isinstance(each, str)]


def scenes(story: Story, seed: int, settings: Any) -> Iterator[Scene]:
    """The story, played only as far as it is read. A sentence goes with the event after it."""
    steps, unexplained = story.play(seed, settings), dict(story.lessons)
    scene, said = Scene(), list[str]()
    for step in islice(steps, MAX_STEPS):
        if isinstance(step, str):
            said.append(step)
            continue
        for event in step.last_events:
            if scene.told and story.opens(event, scene.events):
                yield scene
                scene = Scene()
            scene.told += [*said, event]
            scene.lessons += filter(None, [unexplained.pop(event.kind, "")])
            scene.fight, said = step, []
    scene.told += [*said, *(TOO_LONG for _ in islice(steps, 1))]
    yield scene


class Place(traitlets.HasTraits):
    """Which dice, and how far the reader has come."""

    seed = traitlets.Int()
    scene = traitlets.Int(0)


class ExampleOfPlay(kit.Panel):
    """One scene at a time, forwards and back. The buttons stay put while the scene changes."""

    def __init__(self, story: Story, seed: int, settings: Any = None) -> None:
        self.story, self.place = story, Place(seed=seed)
        self.settings = InForce(story.game, settings)
        self._played: tuple[object, Iterator[Scene], list[Scene]] = (None, iter(()), [])
        self.back = kit.button("Indietro", lambda: self._move(-1), repeats=True)
        self.forward = kit.button("Avanti", lambda: self._move(1), primary=True, repeats=True)
        self.reroll = kit.button("Altri dadi", self._reroll)
        self.view = kit.View(self._draw, self.place, self.settings)
        buttons = kit.row(self.back, self.forward, self.reroll).add_class("nos-steps")
        super().__init__(story.title, (), buttons, self.view)

    def _move(self, by: int) -> None:
        self.place.scene = max(0, min(self.place.scene, len(self._played[2]) - 1) + by)

    def _reroll(self) -> None:
        with self.place.hold_trait_notifications():
            self.place.scene, self.place.seed = 0, randbelow(10**9)

    def _scenes(self, count: int) -> list[Scene]:
        """The first so many, or all of them if there are fewer."""
        key = self.place.seed, self.settings.value
        if self._played[0] != key:
            self._played = key, scenes(self.story, *key), []
        _, later, seen = self._played
        for scene in islice(later, max(0, count - len(seen))):
            seen.append(scene)
        return seen

    def _draw(self) -> Markup:
        seen = self._scenes(self.place.scene + 2)  # one more, to know whether this is the last
        at = min(self.place.scene, len(seen) - 1)
        scene, last = seen[at], at == len(seen) - 1
        self.back.disabled, self.forward.disabled = at == 0, last
        return kit.join(
            kit.note(f"Passo {at + 1}, l'ultimo" if last else f"Passo {at + 1}"),
            _scene(scene),
            self.story.board(scene.fight) if scene.fight else "",
        )


def in_full(story: Story, seed: int, settings: Any) -> Markup:
    """Every scene, one under another, for paper."""
    frame = Markup('<div class="nos-scene">{}</div>')
    told = (frame.format(_scene(scene)) for scene in scenes(story, seed, settings))
    return Markup('<div class="nos-story"><h3>{}</h3>{}</div>').format(story.title, kit.join(*told))


def _scene(scene: Scene) -> Markup:
    return kit.join(*map(_told, scene.told), *map(kit.note, scene.lessons))


def _told(each: Event | str) -> Markup:
    if isinstance(each, str):
        return Markup("<p>{}</p>").format(each)
    if each.explanation.terms:
        return kit.explained(each.explanation)
    opening, colon, rest = str(each).partition(":")
    return Markup("<p><b>{}</b>{}{}</p>").format(opening, colon, rest)
