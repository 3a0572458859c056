"""The addresses of the released book, which readers have linked to."""

import re
import zipfile
from pathlib import Path

import pytest

from nos_widgets.contents import BOOK, PAGES, RULE_PAGES

RELEASED = zipfile.ZipFile(Path(__file__).parents[1] / "samples" / "book-1.0.0.zip")
PATHS = [name for name in RELEASED.namelist() if name.endswith((".ipynb", ".md"))]


def anchors(text):
    """Not one that the manual quotes as code."""
    return set(re.findall(r'(?<!`)<a id=\\?"([\w-]+)\\?">', text))


@pytest.mark.parametrize("path", PATHS)
def test_an_address_and_its_anchors_are_still_there(path):
    assert path in {page.path for page in PAGES}
    released = anchors(RELEASED.read(path).decode())
    assert released <= anchors((BOOK / path).read_text(encoding="utf-8"))
    for rule in filter(re.compile(r"[nh]\d\d").fullmatch, released):
        assert RULE_PAGES[rule.upper()].path == path
