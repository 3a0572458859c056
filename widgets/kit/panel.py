"""The frame of a widget, its layout, and the places where its results appear."""

import logging
from collections.abc import Callable, Sequence

import ipywidgets as w
from markupsafe import Markup, escape

from nos_rules import RulesError
from nos_widgets.kit import style
from nos_widgets.kit.fields import Watched
from nos_widgets.kit.markup import problem, rule_link

UNEXPECTED = "Qualcosa è andato storto nel programma, non nei tuoi dati. Prova con altri valori."


class Panel(w.Box):
    """A whole widget: a title, links to the rules that it shows, and its parts from top down."""

    def __init__(self, title: str, rules: Sequence[str], *parts: w.Widget) -> None:
        self.title, self.rules = title, tuple(rules)
        heading = Markup('{}<p class="nos-panel-title"><b>{}</b> <span>{}</span></p>').format(
            style.inline(), title, Markup(" ").join(map(rule_link, rules))
        )
        super().__init__((w.HTML(heading), *parts), _dom_classes=("nos-panel", "nos-column"))


def row(*parts: w.Widget) -> w.Box:
    """Parts side by side, wrapping on a narrow screen."""
    return w.Box(parts, _dom_classes=("nos-row",))


def column(*parts: w.Widget) -> w.Box:
    """Parts from top down."""
    return w.Box(parts, _dom_classes=("nos-column",))


def set_visible(widget: w.Widget, visible: bool) -> None:
    """Show or hide a part."""
    (widget.remove_class if visible else widget.add_class)("nos-hidden")


def button(label: str, action: Callable[[], object], *, primary: bool = False) -> w.Button:
    """A button. Let an action that can fail run through `View.show`, so that the reader is told."""
    classes = ("nos-button", "nos-primary") if primary else ("nos-button",)
    made = w.Button(description=label, _dom_classes=classes)
    made.on_click(lambda _: action())
    return made


class Fold(w.Box):
    """A section that opens on request. Its content is built only then, so pages start sooner."""

    def __init__(self, title: str, build: Callable[[], w.Widget], *, opened: bool = False) -> None:
        self._build = build
        self.content: w.Widget | None = None
        self.toggle = w.ToggleButton(description=title, _dom_classes=("nos-fold-toggle",))
        super().__init__((self.toggle,), _dom_classes=("nos-fold", "nos-column"))
        self.toggle.observe(self._toggled, "value")
        self.toggle.value = opened

    def _toggled(self, _change: object) -> None:
        if self.content is None:
            self.content = self._build()
            self.children = (self.toggle, self.content)
        set_visible(self.content, self.toggle.value)


class View(w.HTML):
    """A result, redrawn whenever a watched field changes. A failure replaces it with its cause."""

    def __init__(self, render: Callable[[], object] = str, *watched: Watched) -> None:
        super().__init__(_dom_classes=("nos-view",))
        self._render = render
        for each in watched:
            each.on_change(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Draw the result again."""
        self.show(self._render)

    def show(self, render: Callable[[], object]) -> bool:
        """Draw what `render` returns, escaped unless it is `Markup`. False if it failed."""
        # ipywidgets would swallow the exception and leave the stale result on screen.
        try:
            self.value = str(escape(render() or ""))
        except RulesError as error:
            self.value = str(problem(error))
        except Exception:
            logging.getLogger("nos_widgets").exception("A widget failed")
            self.value = str(problem(UNEXPECTED))
        else:
            return True
        return False

    def clear(self) -> None:
        """Show nothing."""
        self.value = ""
