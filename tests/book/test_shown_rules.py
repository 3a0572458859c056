"""A function that the book shows holds the mechanic, and leaves the words to others."""

import ast
import inspect
import re

import pytest

from nos_widgets.notebook.page import Implementation
from tests.book import notebooks

BOOKKEEPING = {"Basis", "Ruling", "rulings", "Explanation", "Term", "basis", "cited", "verdict"}
# Dice, an ability, or the name of one of a stance's numbers.
MECHANICAL = re.compile(r"\d*d\d+|FOR|DES|COS|CAR|attack|damage|armor_class")
CHAPTERS = [page for page in notebooks.NOTEBOOKS if page.path.startswith(("nos/", "hell-dawn/"))]


def wording(source):
    """The citations and texts in the bodies of some functions, docstrings apart."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    lines = [line for each in functions for line in each.body[bool(ast.get_docstring(each)) :]]
    for node in (node for line in lines for node in ast.walk(line)):
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in BOOKKEEPING:
                yield name
            case ast.Constant(value=str(text)) if not MECHANICAL.fullmatch(text):
                yield text


def test_wording_is_found():
    source = "def rule(source):\n 'N17: morale.'\n return source.roll('d12'), Basis.RULE, 'cede'"
    assert set(wording(source)) == {"Basis", "cede"}


@pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.path)
def test_a_shown_function_has_no_citation_and_no_verdict(page):
    listings = (each.value for each in notebooks.executed(page))
    shown = [rule for each in listings if isinstance(each, Implementation) for rule in each.rules]
    assert [(r.__name__, word) for r in shown for word in wording(inspect.getsource(r))] == []
