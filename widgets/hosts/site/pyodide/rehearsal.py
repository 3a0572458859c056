"""What web/rehearse.mjs calls at build time, to try a page's programs."""

import ast
import json
import traceback
from importlib import import_module
from typing import Any

from nos_widgets.hosts.site.pyodide.kernel import Kernel


def first_failure(kernel: Kernel, runs: str) -> str:
    """JSON in and out: null, or the program's number, what it lacks, and the traceback."""
    kernel.enter(stopped=False)
    try:
        for number, run in enumerate(json.loads(runs)):
            try:
                _try(kernel, run)
            except (Exception, SystemExit) as error:
                error.__notes__ = []  # Pyodide's advice on installing packages does not apply
                return json.dumps([number, _lacking(error), traceback.format_exc()])
        return "null"
    finally:
        kernel.leave()


def _try(kernel: Kernel, run: dict[str, Any]) -> None:
    program = run["before"], run["code"], run["after"]
    shown = json.loads(kernel.run(*program))
    # An Output shows an error and goes on.
    error = kernel.shell.last_error
    if isinstance(error, ImportError | OSError | NameError | NotImplementedError):
        raise error
    if len(shown) < len(run["views"]):
        raise RuntimeError("The cell shows fewer widgets than it does in Jupyter.")
    _import_ahead("\n".join(program))


def _import_ahead(code: str) -> None:
    """What a button's function imports would otherwise fail only at the reader's tap."""
    functions = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.FunctionDef))
    for line in (line for function in functions for line in function.body):
        if isinstance(line, ast.Import):
            for each in line.names:
                import_module(each.name)
        elif isinstance(line, ast.ImportFrom):
            import_module(str(line.module))


def _lacking(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and not str(error.name).startswith("nos_"):
        return str(error.name).partition(".")[0]
    return f"il file {error.filename}" if isinstance(error, FileNotFoundError) else ""
