"""Running a reader's code: its loops end, and its errors name their line."""

import ast
import io
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from time import monotonic
from typing import Any

from nos_rules import RulesError, dice

MAX_SECONDS = 5
MAX_CHARACTERS = 20_000
Names = dict[str, Any]
_MESSAGES = {
    r"No module named '(.*?)'": "Il modulo «{}» non c'è.",
    r"unexpected keyword argument '(.*?)'": "Qui non è previsto un argomento che si chiami «{}».",
    r"missing \d+ required .*?: '(.*?)'": "Manca l'argomento «{}».",
}


class CodeError(RulesError):
    """What went wrong in a reader's code, and on which line."""


class _Endless(BaseException):
    """Not an `Exception`, which the loop itself might catch."""


class Redirect(ast.NodeTransformer):
    """Makes each call ask `__in_force__` which function to call."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = ast.copy_location(_call("__in_force__", node.func), node.func)
        return ast.fix_missing_locations(node)


class _Rewrite(Redirect):
    """Also makes each loop look at the clock."""

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call("__in_time__")), node))
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        return self.visit_While(node)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, ast.copy_location(_call("__in_time__"), node.iter))
        return node


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class Program:
    """A reader's text. After an endless loop it refuses to run again: each result would wait."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._file = f"<codice {id(self)}>"
        self._deadline: float | None = None
        self._endless = ""

    def run(self, names: Names, in_force: Callable[[Any], Any] = lambda f: f) -> str:
        """Run it as a notebook runs a cell, and give what it shows. `in_force` redirects calls."""
        if len(self.text) > MAX_CHARACTERS:
            raise CodeError(f"Il codice è troppo lungo: il limite è {MAX_CHARACTERS} caratteri.")
        names.update(__in_time__=self._in_time, __in_force__=in_force)
        with self.watched(), redirect_stdout(io.StringIO()) as shown:
            module = ast.fix_missing_locations(_Rewrite().visit(ast.parse(self.text, self._file)))
            if (value := evaluate(module, names, self._file)) is not None:
                print(repr(value))
        return shown.getvalue().rstrip()

    @contextmanager
    def watched(self, *passing: type[Exception]) -> Iterator[None]:
        """Whatever the code raises in here, but for `passing`, becomes a `CodeError`."""
        if self._endless:
            raise CodeError(self._endless)
        outer, self._deadline = self._deadline, self._deadline or monotonic() + MAX_SECONDS
        try:
            yield
        except passing:
            raise
        except _Endless as error:
            self._endless = self._located(error)
            raise CodeError(self._endless) from None
        except (Exception, SystemExit) as error:
            raise CodeError(self._located(error)) from None
        finally:
            self._deadline = outer

    def _in_time(self) -> bool:
        if self._deadline and monotonic() > self._deadline:
            raise _Endless
        return True

    def _located(self, error: BaseException) -> str:
        return located(error, self.text, self._file)


def located(error: BaseException, text: str, file: str) -> str:
    """The cause of an error in some code that was compiled as `file`, after its line."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.lineno and not lines:
        lines = [error.lineno]
    if not lines:
        return _cause(error)
    written = "".join(text.split("\n")[lines[-1] - 1 : lines[-1]]).strip()
    return f"Riga {lines[-1]}, «{written}». {_cause(error)}"


def evaluate(module: ast.Module, names: Names, file: str) -> Any:
    """Run a cell's statements, and give the value of the last one if it is an expression."""
    last = module.body[-1] if module.body else None
    if not isinstance(last, ast.Expr):
        return exec(compile(module, file, "exec"), names)
    exec(compile(ast.Module(module.body[:-1], []), file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names)


def _cause(error: BaseException) -> str:
    """The commonest mistakes in Italian; for the rest, Python's own words."""
    match error:
        case _Endless():
            return f"Questo ciclo non finisce: l'ho fermato dopo {MAX_SECONDS} secondi."
        case dice.MissingDice():
            return f"I dadi scritti nell'esempio non bastano. {error}"
        case RulesError():
            return str(error)
        case IndentationError():
            return "Il rientro è sbagliato: controlla gli spazi all'inizio della riga."
        case SyntaxError():
            return f"Qui c'è un errore di sintassi ({error.msg})."
        case NameError(name=str(name)):
            return f"Il nome «{name}» non esiste."
        case AttributeError(name=str(name)):
            return f"{type(error.obj).__name__} non ha nulla che si chiami «{name}»."
        case ZeroDivisionError():
            return "Non si può dividere per zero."
        case RecursionError():
            return "La funzione chiama sé stessa senza fine."
    return _reworded(error)


def _reworded(error: BaseException) -> str:
    for pattern, italian in _MESSAGES.items():
        if found := re.search(pattern, str(error)):
            return italian.format(found[1])
    return f"Python segnala un errore ({type(error).__name__}: {error})."
