"""A piece of the book's code that the reader may rewrite: the editor's model."""

import os
import sys
from contextlib import suppress
from functools import wraps
from typing import Any

from traitlets import HasTraits, Unicode

from nos_rules import RulesError, dice
from nos_rules.replacement import ReplacementError, check_signature, guarded
from nos_widgets import store
from nos_widgets.notebook.edits import Rule, edits
from nos_widgets.notebook.migration import migrated
from nos_widgets.running import CodeError, Program
from nos_widgets.store import Record, RecordKind

STOPPED = "Hai fermato Python: il tuo codice è ancora qui, ma non è più in uso."


class Code(HasTraits):
    """The book's text, what the reader has typed over it, and what of that is in use."""

    draft = Unicode()
    running = Unicode()  # empty while the book's text is in use
    problem = Unicode()

    def __init__(self, key: str, original: str) -> None:
        super().__init__(draft=original)
        self.original, self._key = original, (RecordKind.CODE, key)  # no backup carries this kind
        self._bring_back()
        self.observe(self._save, ["draft", "running"])

    def use(self, text: str) -> None:
        """Put a text to use, or the book's if it is empty. A refusal leaves things as they were."""
        raise NotImplementedError

    def run(self) -> None:
        """Try the draft. It is stored first, so that a run which never ends loses nothing."""
        self._try(self.draft)

    def restore(self) -> None:
        """Go back to the book's text."""
        self.draft = self.original
        self.run()

    def _try(self, text: str) -> None:
        self.problem, text = "", "" if text == self.original else text or "\n"
        try:
            self.use(text)
        except RulesError as error:
            self.problem = str(error)
        else:
            self.running = text

    def _bring_back(self) -> None:
        with suppress(RulesError, ValueError, LookupError, TypeError):
            record = store.current().get(*self._key)
            kept = record.data() if record else {}
            self.draft = self._migrated(str(kept["draft"]))
            # Outside the browser it would run with the owner's rights: there it waits to be asked.
            if kept["running"] and sys.platform == "emscripten":
                self._resume(self._migrated(str(kept["running"])))

    def _migrated(self, text: str) -> str:
        return text

    def _resume(self, text: str) -> None:
        if os.environ.get("NOS_STOPPED"):
            self.problem = STOPPED
            self._save()
        else:
            self._try(text)

    def _save(self, _change: object = None) -> None:
        def done(error: store.StoreError | None) -> None:
            self.problem = str(error or self.problem)

        # An untouched text is not kept, so that a new edition of the book shows its own.
        touched = self.running or self.draft != self.original
        record = Record.of(*self._key, {"draft": self.draft, "running": self.running})
        store.current().write({self._key: record if touched else None}, done)


class RuleCode(Code):
    """The source of a function that `with_rules` can replace."""

    def __init__(self, game: str, book: Rule, original: str) -> None:
        self.book, self._game = book, game
        super().__init__(f"{game}-{book.__name__}".replace("_", "-"), original)

    def use(self, text: str) -> None:
        before = edits.rules.get(self.book)
        edits.put(self.book, self._compiled(text) if text else None)
        if self.problem:  # it failed as the page's results were drawn again
            failure = self.problem
            edits.put(self.book, before)
            raise CodeError(failure)

    def _migrated(self, text: str) -> str:
        return migrated(text, self._game, self.book.__globals__)

    def _compiled(self, text: str) -> Rule:
        """The text's function, which sees the names that the book's one sees."""
        name, program = self.book.__name__, Program(text)
        names = {key: value for key, value in self.book.__globals__.items() if key != name}
        program.run(names)
        if name not in names:
            raise CodeError(f"Manca la funzione «{name}»: il suo nome deve restare questo.")
        function = check_signature(self.book, names[name])

        @wraps(function)
        def located(*arguments: Any, **named: Any) -> Any:
            with program.watched(dice.MissingDice):
                return function(*arguments, **named)

        return self._reporting(guarded(self.book, located))

    def _reporting(self, function: Rule) -> Rule:
        """Whichever result it spoils, a failure is also shown under the text."""

        @wraps(function)
        def mine(*arguments: Any, **named: Any) -> Any:
            try:
                return function(*arguments, **named)
            except ReplacementError as error:
                self.problem = str(error.__cause__ or error)
                raise

        return mine
