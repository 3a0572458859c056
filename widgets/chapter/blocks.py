"""The statements of a chapter. They come from code, so every number in them is the one in force."""

import re
from inspect import cleandoc
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from nos_rules.explain import Basis, Ruling
from nos_rules.settings import BaseSettings
from nos_widgets.chapter.changes import stated
from nos_widgets.contents import url
from nos_widgets.kit import markup, style
from nos_widgets.kit.markup import basis_class, join

if TYPE_CHECKING:
    import pandas as pd

BLOCK = "<blocco del regolamento>"  # a block, as plain text


class Block(Markup):
    """HTML that a notebook shows as such when it ends a cell."""

    def _repr_html_(self) -> str:
        return f"{style.inline()}{self}"

    def __repr__(self) -> str:
        return BLOCK


def show(*blocks: object) -> Block:
    """Several blocks from one cell."""
    return Block(join(*blocks))


def prose(text: str) -> Block:
    """Markdown with computed values. Its links to notebooks follow the host."""
    from nos_widgets.commonmark import to_html  # the browser has it only where a page asks

    html = to_html(cleandoc(text))
    return Block(re.sub(r'(?<=href=")[\w./-]+\.ipynb', lambda link: url(link[0], root=""), html))


def labelled(kind: str, label: str, *body: object) -> Block:
    """A block of the given CSS class under a small label."""
    frame = Block('<div class="nos-block {}"><p class="nos-label">{}</p>{}</div>')
    return frame.format(kind, label, join(*body))


def ruling(*rulings: Ruling) -> Block:
    """Interpretations and stand-ins, each with its reason."""
    return show(*(_decision(each.basis, each.text, each.reason) for each in rulings))


def _decision(basis: Basis, text: object, reason: str, label: str = "") -> Block:
    body = Markup('<p>{} <span class="nos-why">{}</span></p>').format(text, reason)
    return labelled(basis_class(basis), label or basis.capitalize(), body)


def setting(settings: BaseSettings, *names: str) -> Block:
    """Settings as they are in force. Neighbours with one reason share a block."""
    declared = settings.declared()
    blocks = []
    for (basis, reason), group in groupby(names, lambda n: (settings.basis(n), declared[n].reason)):
        values = Markup(" ").join(stated(declared[n], getattr(settings, n)) for n in group)
        label = "Regola, con varianti" if basis == Basis.RULE else ""
        why = reason and f"Sul valore di partenza: {reason[0].lower()}{reason[1:]}"
        blocks.append(
            _decision(
                basis, values, why if basis in (Basis.HOUSE, Basis.EDITION) else reason, label
            )
        )
    return show(*blocks)


def figure(html: object) -> Block:
    """One of the kit's charts or tables, in the flow of the text."""
    return Block('<div class="nos-figure">{}</div>').format(html)


def table(frame: "pd.DataFrame", caption: str = "") -> Block:
    """A DataFrame in the book's look. A named index, or else the first column, names the rows."""
    flat = frame.reset_index() if frame.index.name else frame
    rows = (
        [markup.decimal(cell) if isinstance(cell, float) else cell for cell in cells]
        for cells in flat.itertuples(index=False)
    )
    return figure(markup.table(list(flat.columns), rows, caption))
