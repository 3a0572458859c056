"""Example cells, whose first line is the comment `# Esempio`, and how they follow an edit."""

import ast
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from typing import Any

from traitlets import Any as AnyTrait

from nos_rules import RulesError
from nos_rules.settings import BaseSettings
from nos_widgets import house
from nos_widgets.notebook.code import Code
from nos_widgets.notebook.edits import edits, redirection
from nos_widgets.running import CodeError, Names, Program, Redirect, evaluate

Result = str | RulesError
_OPENING = re.compile(r"# Esempio\b[.:]?(.*(?:\n#.*)*)")


def caption(code: str) -> str | None:
    """What an example's opening comment says, or None for any other cell."""
    opening = _OPENING.match(code)
    said = " ".join(opening[1].replace("\n#", " ").split()) if opening else None
    return said and said[0].upper() + said[1:]


def run(code: str, names: Names, in_force: Callable[[Any], Any] | None = None) -> tuple[str, Any]:
    """Run a cell as a notebook does. Gives what it printed, and the value that it ends with."""
    module, names["__in_force__"] = ast.parse(code), in_force
    with redirect_stdout(io.StringIO()) as printed:
        value = evaluate(Redirect().visit(module) if in_force else module, names, "<cell>")
    return printed.getvalue(), value


class Example(Code):
    """An example's code. `prepare` adds to a namespace what the cells just above it define."""

    results = AnyTrait(None, allow_none=True)  # once anything is edited: with it, and without it

    def __init__(self, page: "Examples", original: str, prepare: Callable[[Names], object]) -> None:
        self.page, self.prepare, self.program = page, prepare, Program(original)
        super().__init__(f"esempio-{zlib.crc32(original.encode()):x}", original)

    def use(self, text: str) -> None:
        before, self.program = self.program, Program(text or self.original)
        self.page.replay()
        if text and self.results and isinstance(failure := self.results[0], RulesError):
            self.program = before
            self.page.replay()
            raise failure

    @property
    def differs(self) -> bool:
        """Whether the reader's edits change what it shows."""
        return bool(self.results) and str(self.results[0]) != str(self.results[1])


class Examples:
    """A page's examples. They run again in order, since one may build on another."""

    def __init__(self) -> None:
        self.cells: dict[object, Example] = {}
        edits.observe(lambda _: self.replay(), "rules")

    def add(self, cell: object, code: str, prepare: Callable[[Names], object]) -> Example:
        """Count in a cell's example, in the place of what that cell held before."""
        self.cells[cell] = Example(self, code, prepare)
        self.replay()
        return self.cells[cell]

    def replay(self) -> None:
        """Bring every example's results up to date."""
        examples = list(self.cells.values())
        edited = edits.rules or any(each.program.text != each.original for each in examples)
        results = zip(self._results(mine=True), self._results(mine=False), strict=True)
        for example in examples:
            example.results = next(results) if edited else None

    def _results(self, *, mine: bool) -> Iterator[Result]:
        names: Names = {"__name__": "__main__"}
        rules = house.current()
        in_force = redirection(edits.over(rules) if mine else rules)
        for example in self.cells.values():
            try:
                example.prepare(names)
                program = example.program if mine else Program(example.original)
                names |= _edited(names) if mine else {}
                yield program.run(names, in_force)
            except CodeError as error:
                yield error


def _edited(names: Names) -> Names:
    return {n: edits.applied(held) for n, held in names.items() if isinstance(held, BaseSettings)}
