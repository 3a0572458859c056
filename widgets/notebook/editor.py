"""The widgets with which a reader edits a rule or an example, and sees what comes of it."""

from importlib.resources import files

import ipywidgets as w
from markupsafe import Markup
from traitlets import link

from nos_rules import RulesError
from nos_widgets import kit
from nos_widgets.contents import host
from nos_widgets.kit import style
from nos_widgets.notebook.code import Code, RuleCode
from nos_widgets.notebook.edits import side_by_side
from nos_widgets.notebook.examples import Example, Examples, Result, caption


class Editor(w.Box):
    """A button that opens the editor on some code, which nothing loads until then."""

    def __init__(self, code: Code, name: str, restoring: str) -> None:
        self.code, self._name, self._restoring = code, name, restoring
        self.text: w.Textarea | None = None
        opening = kit.button(f"Modifica {name}", self.edit).add_class("nos-edit")
        super().__init__((opening,), _dom_classes=("nos-panel", "nos-column", "nos-code-panel"))
        kit.watch(self._mark, code)
        self._mark()

    def edit(self) -> None:
        """Show the text, the buttons and the outcome."""
        self.text = w.Textarea(placeholder=f"Codice: {self._name}", _dom_classes=("nos-editor",))
        link((self.code, "draft"), (self.text, "value"))
        run = kit.button("Esegui", self.code.run, primary=True)
        buttons = kit.row(run, kit.button(self._restoring, self.code.restore))
        outcome = kit.View(self._outcome, self.code)
        self.children = (self.text, buttons, outcome, *self._more(), *_script())
        self.add_class("nos-editing")

    def _more(self) -> tuple[w.Widget, ...]:
        return ()

    def _mark(self) -> None:
        touched = self.code.running or self.code.problem or self.code.draft != self.code.original
        (self.add_class if self.code.running else self.remove_class)("nos-edited")
        (self.add_class if touched else self.remove_class)("nos-touched")

    def _outcome(self) -> Markup:
        code = self.code
        if code.problem:
            return kit.problem(code.problem)
        if code.draft != (code.running or code.original):
            return kit.note("Tocca «Esegui» per provare le modifiche.")
        return self._success() if code.running else kit.note("È in uso il codice del libro.")

    def _success(self) -> Markup:
        return kit.note("È in uso il tuo codice.")


class RuleEditor(Editor):
    """The editor of a rule. It shows at once the examples that the edit changes."""

    def __init__(self, code: RuleCode, examples: Examples) -> None:
        self._examples, self._rule = examples, code
        super().__init__(code, code.book.__name__, "Ripristina la regola del libro")

    def _more(self) -> tuple[w.Widget, ...]:
        code, keys = self._rule, kit.Keypad()

        def offer() -> None:
            key = kit.Key("Usala in tutto il libro", lambda: code.use_everywhere(code.running))
            if code.running == code.everywhere:
                key = kit.Key("Usala solo in questo capitolo", code.only_here)
            keys.show([key] * bool(code.running))

        code.observe(lambda _: offer(), ["running", "everywhere"])
        offer()
        return (keys,)

    def _success(self) -> Markup:
        if self._rule.running == self._rule.everywhere:
            return kit.note("Su questo dispositivo la tua regola vale ovunque, anche al tavolo.")
        changed = [each for each in self._examples.cells.values() if each.differs]
        shown = (
            kit.join(kit.note(caption(each.original)), side_by_side(_result(mine), _result(book)))
            for each in changed
            for mine, book in [each.results]
        )
        same = "" if changed else " Gli esempi danno gli stessi risultati."
        return kit.join(kit.note(f"In questa pagina ora vale la tua regola.{same}"), *shown)


class ExampleEditor(w.Box):
    """Under an example: what it shows after the reader's edits, and perhaps its editor."""

    def __init__(self, example: Example, *, editable: bool) -> None:
        self.example, self.result = example, kit.View()
        self.editor = Editor(example, "l'esempio", "Ripristina l'esempio") if editable else None
        parts = (self.editor, self.result) if self.editor else (self.result,)
        super().__init__(parts, _dom_classes=("nos-column", "nos-example-tools"))
        kit.watch(self._render, example)
        self._render()

    def _render(self) -> None:
        example, shown = self.example, Markup()
        if example.differs:
            label = "Con il tuo codice" if example.running else "Con la tua regola"
            frame = Markup('{}<div class="nos-mine"><p class="nos-label">{}</p>{}</div>')
            shown = frame.format(style.inline(), label, _result(example.results[0]))
        self.result.show(lambda: shown)


def _result(result: Result) -> Markup:
    if isinstance(result, RulesError):
        return kit.problem(result)
    return printed(result or "(nessun risultato)")


def printed(text: str) -> Markup:
    """What a cell has printed. Each line is an element, so that it can be indented as it wraps."""
    lines = map(Markup("<span>{}\n</span>").format, text.splitlines())
    return Markup('<pre class="nos-result">{}</pre>').format(kit.join(*lines))


def _script() -> tuple[w.Widget, ...]:
    """CodeMirror, for JupyterLab. The pages of the site and of `nos play` fetch it themselves."""
    if host():
        return ()
    script = (files("nos_widgets") / "hosts/editor/editor.min.js").read_text(encoding="utf-8")
    output = {"output_type": "display_data", "data": {"application/javascript": script}}
    return (w.Output(outputs=(output | {"metadata": {}},), _dom_classes=("nos-hidden",)),)
