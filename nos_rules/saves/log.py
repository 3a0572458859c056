"""Explanations as a file holds them.

They are most of a save, so they are rows without field names, and the long text of a ruling is
written once, in a table, and cited by its place there.
"""

from typing import Any

from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_rules.saves.decode import Decoder, unexpected
from nos_rules.saves.encode import encode


def encode_explanation(told: Explanation, rulings: tuple[Ruling, ...]) -> Any:
    """The row of an explanation whose rulings are all in the table."""
    terms = tuple(
        (t.label, t.value, t.rule, t.basis)[: 3 if t.basis == Basis.RULE else 4] for t in told.terms
    )
    cited = tuple(map(rulings.index, told.rulings))
    return encode((told.title, told.rule, terms, told.against, told.verdict, cited))


def decode_explanation(row: Any, rulings: tuple[Ruling, ...], decoder: Decoder) -> Explanation:
    """The explanation in a row."""
    match row:
        case [title, rule, list(terms), against, verdict, list(cited)] if all(
            type(at) is int and 0 <= at < len(rulings) for at in cited
        ):
            return Explanation(
                decoder.value(str, title),
                decoder.value(str, rule),
                tuple([_term(term, decoder) for term in terms]),
                decoder.value(str, against),
                decoder.value(str, verdict),
                tuple([rulings[at] for at in cited]),
            )
    raise unexpected(row)


def _term(row: Any, decoder: Decoder) -> Term:
    if type(row) is not list or len(row) not in (3, 4):
        raise unexpected(row)
    return Term(*map(decoder.value, (str, int, str, Basis), row))
