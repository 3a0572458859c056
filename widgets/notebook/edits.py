"""The rules that the reader has rewritten on this page, and the settings that follow them."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from markupsafe import Markup
from traitlets import Any as AnyTrait
from traitlets import Dict, HasTraits

from nos_rules import RulesError
from nos_rules.house_rules import HouseRules
from nos_rules.settings import BaseSettings
from nos_widgets import house, store
from nos_widgets.games import GAMES, Game
from nos_widgets.kit import problem

Rule = Callable[..., Any]
_BESIDE = Markup(
    '<div class="nos-beside"><div class="nos-mine"><p class="nos-label">Con la tua regola</p>{}'
    '</div><div><p class="nos-label">{}</p>{}</div></div>'
)


def game_of(rule: Rule) -> Game | None:
    """The game whose settings can replace this function, if any."""
    offering = (g for g in GAMES if rule in g.settings(HouseRules()).replaceable().values())
    return next(offering, None)


def side_by_side(mine: object, book: object, as_printed: bool | None = None) -> Markup:
    """A result under the reader's edit, beside that without it."""
    is_the_books = house.current() == house.edition() if as_printed is None else as_printed
    label = "Con la regola del libro" if is_the_books else "Senza questa modifica"
    return _BESIDE.format(mine, label, book)


class Edits(HasTraits):
    """For each of the book's functions that the reader has rewritten, the new one."""

    rules: "Dict[Rule, Rule]" = Dict()

    def put(self, book: Rule, mine: Rule | None) -> None:
        """Use this function in the place of the book's; None goes back to the book's."""
        others = {old: new for old, new in self.rules.items() if old is not book}
        self.rules = others | {book: mine} if mine else others

    def applied(self, settings: Any) -> Any:
        """The settings with the edits that belong to their game."""
        offered = settings.replaceable().items() if self.rules else ()
        mine = {name: self.rules[rule] for name, rule in offered if rule in self.rules}
        return settings.with_rules(**mine) if mine else settings

    def over(self, rules: HouseRules) -> HouseRules:
        """Both games' settings, with the edits."""
        return HouseRules(nos=self.applied(rules.nos), hell_dawn=self.applied(rules.hell_dawn))


def redirection(rules: HouseRules) -> Callable[[Any], Any]:
    """What an example calls instead of a function: the book's never redirect themselves."""
    instead = {
        settings.replaceable()[name]: settings.rule(settings.replaceable()[name])
        for settings in (rules.nos, rules.hell_dawn)
        for name in settings.replaced
    }

    def in_force(called: Any) -> Any:
        is_function = isinstance(called, FunctionType)
        return instead.get(inspect.unwrap(called), called) if is_function else called

    return in_force


edits = Edits()


class InForce(HasTraits):
    """A widget's settings: the rules in force, or those given, with this page's edits.

    Watch it like a field, and read `value` each time that you draw.
    """

    value = AnyTrait()

    def __init__(self, game: str, settings: BaseSettings | HouseRules | None = None) -> None:
        self.game, self._given = game, settings
        self._lent: BaseSettings | None = None
        self.book: Any = self.own()
        super().__init__(value=edits.applied(self.book))
        edits.observe(self._follow, "rules")
        store.current().follow(lambda: self.use(self._lent), store.RecordKind.HOUSE_RULES)

    def own(self) -> Any:
        """The settings that were given, or else the reader's as they are now."""
        given = self._given or house.current()
        return getattr(given, self.game, given)

    def use(self, settings: BaseSettings | None) -> None:
        """Take other settings as the book's, such as those of a shared link; None goes back."""
        self._lent = settings
        if (book := settings or self.own()) != self.book:
            self.book = book
            self._follow(None)

    def _follow(self, _change: object) -> None:
        self.value = edits.applied(self.book)

    def beside(self, render: Callable[[Any], object]) -> object:
        """What `render` draws from these settings; after an edit, beside the book's result."""
        if self.value is self.book:
            return render(self.book)
        book, as_printed = render(self.book), self.book == getattr(house.edition(), self.game)
        try:
            return side_by_side(render(self.value), book, as_printed)
        except RulesError as error:
            return side_by_side(problem(error), book, as_printed)
