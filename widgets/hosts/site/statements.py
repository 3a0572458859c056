"""A notebook's code as statements, each with the names that it binds, reads and may change."""

import ast
import re
import symtable
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

from IPython.core.inputtransformer2 import TransformerManager

from nos_widgets.hosts.site.sources import FILE_READERS, LIBRARIES

_IN_BROWSER = {
    *sys.stdlib_module_names,
    *LIBRARIES,
    *FILE_READERS,
    "IPython",
    "nos_rules",
    "nos_widgets",
}
_MUTATORS = {"add", "append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
_BRANCHES = ast.If, ast.For, ast.While, ast.Try, ast.Match
_TIMED = re.compile(r"^([ \t]*)%%?time\b[ \t]*", re.M)


@dataclass(frozen=True)
class Statement:
    """One at the top level of a cell."""

    cell: int
    text: str
    is_import: bool
    binds: set[str]
    replaces: set[str]  # those that it binds for certain
    reads: set[str]
    reads_later: set[str]  # in its functions, whenever they are called
    changes: set[str]  # in place, as `party.append(ada)` does


def statements(cells: Sequence[str], answered: Collection[int] = ()) -> list[Statement]:
    """Those of all the cells. The cells that are `answered` ended with a value, not an effect."""
    reader, found = _Reader(), []
    for at, cell in enumerate(cells):
        with suppress(SyntaxError):  # such as a bare `await`: the browser could not run it either
            nodes = list(_nodes(cell))
            found += [reader.read(at, node, at in answered and node is nodes[-1]) for node in nodes]
    return found


def _nodes(cell: str) -> Iterator[ast.stmt]:
    """Without IPython's own commands, and with a statement for each imported name."""
    for node in ast.parse(TransformerManager().transform_cell(_TIMED.sub(r"\1", cell))).body:
        if isinstance(node, ast.Import):
            yield from (ast.Import([name]) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
        elif not ast.unparse(node).startswith("get_ipython()."):
            yield node


class _Reader:
    """Reads statements in order, since what a call may change depends on what is called."""

    def __init__(self) -> None:
        self.packages: dict[str, str] = {}  # where each imported name comes from
        self.absent: set[str] = set()  # the names that rest on a library that the browser lacks
        self.effects: dict[str, set[str]] = {}  # what each of the notebook's functions changes

    def read(self, cell: int, node: ast.stmt, is_value: bool) -> Statement:
        text = ast.unparse(node)
        table = symtable.symtable(text, "<cell>", "exec")
        binds, reads, package = _bound(node, table), set(_read(table)), _package(node)
        is_absent = bool(reads & self.absent) or bool(package and package not in _IN_BROWSER)
        changes = set(self._changed(node, is_value, is_absent))
        if isinstance(node, ast.FunctionDef):
            assigned = {n for at in ast.walk(node) if isinstance(at, ast.Global) for n in at.names}
            self.effects[node.name] = changes & reads | assigned
            changes = {root for each in node.decorator_list for root in self._receiver(each)}
        for name in binds:
            self.packages[name] = package
        self.absent = self.absent | binds if is_absent else self.absent - binds
        # `import a.b` adds to `a`.
        is_sure = not isinstance(node, _BRANCHES) and not re.fullmatch(r"import \w+\.\S+", text)
        later = reads & set(_in_functions(node))
        replaces = binds if is_sure else set()
        return Statement(
            cell, text, bool(package), binds, replaces, reads | changes, later, changes
        )

    def _changed(self, statement: ast.stmt, is_value: bool, is_absent: bool) -> Iterator[str]:
        for node in ast.walk(statement):
            match node:
                case ast.AugAssign(target=changed) | ast.withitem(context_expr=changed):
                    yield from _root(changed)
                case ast.Subscript() | ast.Attribute() if not isinstance(node.ctx, ast.Load):
                    yield from _root(node)
                case ast.Attribute(attr=method) if method in _MUTATORS:
                    yield from _root(node)
                case ast.Call(func=ast.Name(id=function)):
                    yield from self.effects.get(function, ())
                case ast.Expr(value=ast.Call() as call):
                    if not is_value or ast.unparse(call.func).endswith("link"):
                        yield from self._receiver(call.func)
                        yield from () if is_absent else self._arguments(call)

    def _receiver(self, function: ast.expr) -> Iterator[str]:
        """A method that is called for its effect, as `button.on_click` or `random.seed` are."""
        for name in _root(function) if isinstance(function, ast.Attribute) else ():
            if self.packages.get(name, "") in ("", "random"):
                yield name

    def _arguments(self, call: ast.Call) -> Iterator[str]:
        """What it is given, as by `random.shuffle(deck)`. Our own functions change nothing."""
        name = next(_root(call.func), "")
        if name in ("print", "display") or self.packages.get(name, "").startswith("nos_"):
            return
        for given in (*call.args, *(keyword.value for keyword in call.keywords)):
            for part in given.elts if isinstance(given, ast.Tuple | ast.List) else [given]:
                yield from (root for root in _root(part) if not self.packages.get(root))


def _root(node: ast.expr) -> Iterator[str]:
    """The `a` of `a.b[0].c`."""
    if isinstance(node, ast.Attribute | ast.Subscript):
        yield from _root(node.value)
    elif isinstance(node, ast.Name):
        yield node.id


def _package(node: ast.stmt) -> str:
    """The one that a statement imports from, if it is an import."""
    if isinstance(node, ast.ImportFrom):
        return str(node.module).partition(".")[0]
    return node.names[0].name.partition(".")[0] if isinstance(node, ast.Import) else ""


def _bound(node: ast.stmt, table: symtable.SymbolTable) -> set[str]:
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        with suppress(ImportError):  # a module beside the notebook, which the browser lacks too
            return set(dir(import_module(str(node.module))))
    return {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}


def _read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for inner in table.get_children():
        yield from _read(inner)


def _in_functions(statement: ast.stmt) -> Iterator[str]:
    for function in (node for node in ast.walk(statement) if isinstance(node, _FUNCTIONS)):
        yield from (node.id for node in ast.walk(function) if isinstance(node, ast.Name))
