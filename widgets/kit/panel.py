"""The frame of a widget, its layout, and the places where its results appear."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w
from markupsafe import Markup, escape

from nos_rules import RulesError
from nos_widgets.contents import page_title
from nos_widgets.kit import light, style, taps
from nos_widgets.kit.form import watch
from nos_widgets.kit.markup import isolated, problem, rule_link

UNEXPECTED = "Qualcosa è andato storto nel programma, non nei tuoi dati. Prova con altri valori."


class Panel(light.Box):
    """A whole widget: a title, links to the rules that it shows, and its parts from top down."""

    def __init__(self, title: str, rules: Sequence[str], *parts: w.Widget) -> None:
        self.title, self.rules = title, tuple(rules)
        name = "" if title == page_title() else Markup("<b>{}</b>").format(title)
        kind = "nos-panel-title" if name or rules else "nos-untitled"
        heading = Markup('{}<p class="{}">{} <span>{}</span></p>').format(
            style.inline(), kind, name, Markup(" ").join(map(rule_link, rules))
        )
        super().__init__((light.HTML(heading), *parts), _dom_classes=("nos-panel", "nos-column"))
        taps.panels.add(self)


def row(*parts: w.Widget) -> w.Box:
    """Parts side by side, wrapping on a narrow screen."""
    return light.Box(parts, _dom_classes=("nos-row",))


def column(*parts: w.Widget) -> w.Box:
    """Parts from top down."""
    return light.Box(parts, _dom_classes=("nos-column",))


def set_visible(widget: w.Widget, visible: bool) -> None:
    """Show or hide a part."""
    (widget.remove_class if visible else widget.add_class)("nos-hidden")


class Fold(light.Box):
    """A section that opens on request. Its content is built only then, so pages start sooner."""

    def __init__(self, title: str, build: Callable[[], w.Widget], *, opened: bool = False) -> None:
        self._build = build
        self.content: w.Widget | None = None
        self.toggle = light.ToggleButton(description=title, _dom_classes=("nos-fold-toggle",))
        super().__init__((self.toggle,), _dom_classes=("nos-fold", "nos-column"))
        self.toggle.observe(self._toggled, "value")
        self.toggle.value = opened

    @property
    def draft(self) -> bool:
        """Whether it was ever opened: a form's draft may then hold what was typed inside."""
        return self.content is not None

    @draft.setter
    def draft(self, built: object) -> None:
        if built:
            self.toggle.value = True

    def _toggled(self, _change: object) -> None:
        if self.content is None:
            self.content = self._build()
            self.children = (self.toggle, self.content)
        set_visible(self.content, self.toggle.value)


class View(light.HTML):
    """A result, redrawn whenever anything watched changes. A failure replaces it with its cause."""

    def __init__(self, render: Callable[[], object] = str, *watched: Any) -> None:
        super().__init__(_dom_classes=("nos-view", "nos-empty"))
        self._render = render
        self.observe(self._mark_empty, "value")
        watch(self.refresh, *watched)
        self.refresh()

    def refresh(self) -> None:
        """Draw the result again."""
        self.show(self._render)

    def show(self, render: Callable[[], object]) -> bool:
        """Draw what `render` returns, escaped unless it is `Markup`. False if it failed."""
        # ipywidgets would swallow the exception and leave the stale result on screen.
        try:
            self.value = isolated(escape(render() or ""))
        except RulesError as error:
            self.value = isolated(problem(error))
        except Exception:
            logging.getLogger("nos_widgets").exception("A widget failed")
            self.value = str(problem(UNEXPECTED))
        else:
            return True
        return False

    def clear(self) -> None:
        """Show nothing."""
        self.value = ""

    def _mark_empty(self, _change: object) -> None:
        """A class, because WebKit does not restyle a parent when an `:empty` child fills."""
        (self.remove_class if self.value else self.add_class)("nos-empty")
