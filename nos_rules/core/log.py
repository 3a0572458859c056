"""Events as a file holds them.

They are most of a save, so they are rows without field names, and the long text of a ruling is
written once, in a table, and cited by its place there.
"""

from functools import lru_cache
from typing import Any

from nos_rules.core.messages import NOTE, Event
from nos_rules.errors import RulesError
from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_rules.serialiser import FLAG, TEXT, WHOLE, Fields, Many, Words, unexpected

BASIS = Words(Basis)
RULINGS = Many(Fields(Ruling, {}))


def write_event(event: Event, kinds: Words, rulings: tuple[Ruling, ...]) -> list[Any]:
    """The row of an event whose rulings are all in the table."""
    told, text = event.explanation, TEXT.write
    return [
        NOTE if event.kind == NOTE else kinds.write(event.kind),
        *(event.who, event.target, None if event.value is None else WHOLE.write(event.value)),
        *(event.round, text(told.title), text(told.rule), [*map(_write_term, told.terms)]),
        *(text(told.against), text(told.verdict), [*map(rulings.index, told.rulings)]),
        *([True] if told.verbatim else []),
    ]


def _write_term(term: Term) -> list[Any]:
    row = [TEXT.write(term.label), WHOLE.write(term.value), TEXT.write(term.rule)]
    if term.limit:
        return [*row, BASIS.write(term.basis), True]
    return row if term.basis == Basis.RULE else [*row, BASIS.write(term.basis)]


def read_event(row: Any, kinds: Words, rulings: tuple[Ruling, ...]) -> Event:
    """The event in a row."""
    text = TEXT.read
    try:
        kind, who, target, value, round_, title, rule, terms, against, verdict, cited = row[:11]
        if any(at < 0 for at in cited):
            raise unexpected(cited)
        rests_on = tuple([rulings[at] for at in cited])
        summed = tuple([_read_term(*term) for term in terms])
    except RulesError:
        raise
    except (TypeError, ValueError, LookupError):
        raise unexpected(row) from None
    return Event(
        NOTE if kind == NOTE else kinds.read(kind),
        Explanation(
            text(title),
            text(rule),
            summed,
            text(against),
            text(verdict),
            rests_on,
            verbatim=row[11:] == [True],
        ),
        text(who),
        text(target),
        None if value is None else WHOLE.read(value),
        WHOLE.read(round_),
    )


@lru_cache(maxsize=4096, typed=True)  # a long fight repeats the same few terms
def _read_term(
    label: Any, value: Any, rule: Any, basis: Any = "regola", limit: Any = False
) -> Term:
    kinds = TEXT, WHOLE, TEXT, BASIS, FLAG
    parts = zip(kinds, (label, value, rule, basis, limit), strict=True)
    return Term(*(kind.read(part) for kind, part in parts))
