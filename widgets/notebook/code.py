"""A piece of the book's code that the reader may rewrite: the editor's model."""

import os
import sys
from contextlib import suppress
from functools import wraps
from typing import Any

from traitlets import HasTraits, Unicode

from nos_rules import RulesError
from nos_rules.replacement import ReplacementError
from nos_widgets import rewritten, store
from nos_widgets.notebook.edits import Rule, edits
from nos_widgets.notebook.migration import migrated
from nos_widgets.running import CodeError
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
        # An untouched text is not kept, so that a new edition of the book shows its own.
        touched = self.running or self.draft != self.original
        record = Record.of(*self._key, {"draft": self.draft, "running": self.running})
        store.current().write({self._key: record if touched else None}, self._saved)

    def _saved(self, error: store.StoreError | None) -> None:
        self.problem = str(error or self.problem)


class RuleCode(Code):
    """The source of a function that `with_rules` can replace."""

    everywhere = Unicode()  # the text that is in use in the whole book, if any

    def __init__(self, game: str, book: Rule, original: str) -> None:
        self.book, self._game = book, game
        super().__init__(f"{game}-{book.__name__}".replace("_", "-"), original)
        store.current().follow(self._follow, RecordKind.HOUSE_RULES)
        self._follow()

    def use(self, text: str) -> None:
        before, is_in_force = edits.rules.get(self.book), text == self._everywhere()
        mine = self._reporting(rewritten.compiled(self.book, text)) if text else None
        edits.put(self.book, None if is_in_force else mine)
        if self.problem:  # it failed as the page's results were drawn again
            failure = self.problem
            edits.put(self.book, before)
            raise CodeError(failure)
        if not text and not is_in_force:
            self.use_everywhere("")

    def use_everywhere(self, text: str) -> None:
        """Put a text in force on every page of this device; none takes it back."""
        rewritten.use_everywhere(self._game, self.book.__name__, text, self._saved)

    def only_here(self) -> None:
        """Keep the running text, for this chapter alone."""
        text = self.running
        self.use_everywhere("")
        self._try(text)

    def _everywhere(self) -> str:
        return rewritten.text_of(self._game, self.book.__name__)

    def _follow(self) -> None:
        """What is in force everywhere is no longer an edit of this page."""
        was, self.everywhere = self.everywhere, self._everywhere()
        if was != self.everywhere and self.running in ("", was, self.everywhere):
            self.running = self.everywhere
            if self.running and self.draft == self.original:
                self.draft = self.running
            edits.put(self.book, None)

    def _migrated(self, text: str) -> str:
        return migrated(text, self._game, self.book.__globals__)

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
