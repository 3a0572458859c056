"""The line that says which rules are in force on a page, and makes its text follow them.

A page is laid out under its edition's rules. This widget holds what the reader's change in it,
and hosts/site/web/widgets.js puts that in the elements with a `data-follows`.
"""

import asyncio
import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

import ipywidgets as w
from markupsafe import Markup

from nos_rules.explain import counted
from nos_rules.house_rules import HouseRules
from nos_widgets import contents, house, kit, store
from nos_widgets.chapter.changes import changes
from nos_widgets.edition import edition
from nos_widgets.kit.runner import PAUSE_SECONDS, SLICE_SECONDS
from nos_widgets.notebook.edits import redirection
from nos_widgets.store import RecordKind

FORM = "strumenti/regole-della-casa.ipynb"
_OUTDATED = "Questo risultato è calcolato senza le tue ultime regole."
_PATCH = Markup('<i class="nos-patch" hidden data-patch="{}"></i>')
_LINK = Markup('<a class="nos-link" href="{}">{}</a>')


class SettingsCell(NamedTuple):
    """A cell whose output rests on the settings."""

    game: str  # whose settings; "" for both
    before: str  # what it needs of the cells above
    code: str  # empty if this host cannot run it


def sentence(rules: HouseRules) -> Markup:
    """Which rules these are; nothing for the book as printed."""
    here = edition()
    of_edition = changes(here.rules)
    own = [each for each in changes(rules) if each not in of_edition]
    if rules == here.rules:
        if here.name:
            return Markup("Valgono le regole di <b>{}</b>.").format(here.name)
        return Markup("Valgono le regole della casa di questa edizione." if of_edition else "")
    many = counted(len(own), "modifica", "modifiche") if own else "alcune modifiche"
    yours = "le tue regole"
    link = yours if here.leaves_out(FORM) else _LINK.format(contents.url(FORM), yours)
    base = f"a {here.name}" if here.name else "al libro"
    return Markup("Valgono {}: {} rispetto {}.").format(link, many, base)


class RulesLine(w.Box):
    """`texts` are the page's marks, and `cells` its outputs, each by its `data-follows`."""

    def __init__(self, texts: Mapping[str, str], cells: Mapping[str, tuple[str, str, str]]) -> None:
        self._texts, self._cells = texts, {key: SettingsCell(*each) for key, each in cells.items()}
        # A kernel has just run the cells; the site's were run when it was built.
        self._ran_with = house.edition() if sys.platform == "emscripten" else house.current()
        self._put_away: list[store.Record] = []
        self._swapped: dict[str, str] = {}  # the HTML that takes an element's place
        self._stale: dict[str, str] = {}  # and that which goes under it
        self._failure, self._shown = "", house.edition()
        self.words, self.answers, self.patch = kit.View(self._words), kit.Keypad(), w.HTML()
        super().__init__((self.patch.add_class("nos-hidden"),))
        store.current().follow(self._render, RecordKind.HOUSE_RULES)
        self._render()

    def _words(self) -> Markup:
        problems = filter(None, (self._failure, house.problem(), *house.missing()))
        said = sentence(house.current()) or (self._put_away and "Valgono le regole del libro.")
        return kit.join(kit.note(said) if said else "", *map(kit.problem, problems))

    def _render(self) -> None:
        self.words.refresh()
        keys = [kit.Key("Rimetti le mie", self._put_back)] * bool(self._put_away)
        if store.current().summaries(RecordKind.HOUSE_RULES):
            keys = [kit.Key("Torna al libro", self._go_back)]
        self.answers.show(keys)
        kit.set_visible(self.answers, bool(keys))
        speaks = bool(self.words.value or keys)
        self.children = *(self.words, self.answers) * speaks, self.patch
        self._dom_classes = ("nos-panel", "nos-rules-line") if speaks else ("nos-no-line",)
        if (rules := house.current()) != self._shown:
            self._follow(rules)

    def _go_back(self) -> None:
        """The code of rewritten rules stays where it is: without its name it is not used."""
        kept = store.current()
        self._put_away = kept.records(RecordKind.HOUSE_RULES)
        with kept.together():
            if house.problem():
                house.save(house.edition(), self._saved)  # which sets the unreadable ones aside
            kept.write({each.key: None for each in self._put_away}, self._saved)

    def _put_back(self) -> None:
        records, self._put_away = self._put_away, []
        store.current().put(*records, done=self._saved)

    def _saved(self, error: store.StoreError | None) -> None:
        self._failure = str(error or "")
        self.words.refresh()

    def _follow(self, rules: HouseRules) -> None:
        """Swap in the text at once, and then each output as it is ready."""
        from nos_widgets.chapter import marks  # only now: most readers keep the book's rules

        self._shown, self._swapped, self._stale = rules, {}, {}
        for key, text in self._texts.items():
            if (now := marks.in_edition(text, rules)) != marks.in_edition(text, house.edition()):
                self._swapped[key] = marks.inside(now)
        ran = self._ran_with
        due = [k for k, c in self._cells.items() if _part(rules, c.game) != _part(ran, c.game)]
        self._rerun(rules, due)

    def _rerun(self, rules: HouseRules, due: list[str]) -> None:
        """A slice of the work: the laboratory's cells take seconds, and taps must get through."""
        if rules is not self._shown or self.comm is None:  # changed again, or the page was left
            return
        loop, deadline = _loop(), monotonic() + SLICE_SECONDS
        while due and (not loop or monotonic() < deadline):
            cell = self._cells[key := due.pop(0)]
            if html := cell.code and _output(cell, rules):
                self._swapped[key] = html
            else:
                self._stale[key] = kit.note(_OUTDATED)
        waiting = dict.fromkeys(due, kit.note("Lo sto ricalcolando con le tue regole…"))
        patch = {"swapped": self._swapped, "stale": self._stale | waiting}
        self.patch.value = _PATCH.format(json.dumps(patch, ensure_ascii=False))
        if due and loop:
            loop.call_later(PAUSE_SECONDS, self._rerun, rules, due)


def _loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


def _part(rules: HouseRules, game: str) -> object:
    return getattr(rules, game, rules)


def _output(cell: SettingsCell, rules: HouseRules) -> str:
    from nos_widgets.notebook.editor import printed
    from nos_widgets.notebook.examples import run

    names: dict[str, Any] = {"__name__": "__main__"}
    try:
        run(cell.before, names, redirection(rules))
        text, value = run(cell.code, names, redirection(rules))
    except Exception:  # whatever a chapter's own code may raise: its old output is then marked
        return ""
    if hasattr(value, "_repr_html_"):
        block = Markup('<div class="nos-output">{}</div>').format(Markup(value._repr_html_()))
        return kit.join(printed(text) if text else "", block)
    return printed((text + ("" if value is None else repr(value))).rstrip())
