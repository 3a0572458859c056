"""The record with which a result explains itself. Widgets, logs and chat lines all render it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache, partial, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ParamSpec

from nos_rules.frames import Row, TableRow, TableRows, Tabular

if TYPE_CHECKING:
    import pandas as pd

Arguments = ParamSpec("Arguments")


class Basis(StrEnum):
    """Whose word a statement is."""

    RULE = "regola"  # the original says it
    READING = "interpretazione"  # the original is unclear or silent: this is how we read it
    STAND_IN = "valore provvisorio"  # the original relies on a chapter that we could not find
    HOUSE = "regola della casa"  # the group chose otherwise
    EDITION = "regola dell'edizione"  # the author of an edition with a name of its own did


@dataclass(frozen=True)
class Ruling:
    """A decision of ours and its reason. Results cite it, and the book prints it."""

    rule: str
    basis: Basis
    text: str
    reason: str


def signed(value: int) -> str:
    """A modifier as a rulebook prints it: +2, −5, +0."""
    return f"{value:+d}".replace("-", "−")


def number(value: int) -> str:
    """A number with a true minus sign."""
    return str(value).replace("-", "−")


def counted(count: int, one: str, many: str) -> str:
    """A number and its noun: 1 minuto, 2 minuti."""
    return f"{count} {one if count == 1 else many}"


def listed(names: Sequence[str], most: int = 6) -> str:
    """Names in a sentence, cut short when they are many."""
    if len(names) > most:
        return f"{', '.join(names[: most - 2])} e altri {len(names) - most + 2}"
    return " e ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


@dataclass(frozen=True)
class Term:
    """One die or modifier of a sum, with its reason."""

    label: str
    value: int
    rule: str
    basis: Basis = Basis.RULE
    limit: bool = False  # it brings the sum to a floor or a cap; its label is "minimo" or "massimo"
    # The decisions of ours that it rests on. `summed` hands them to the explanation.
    cites: tuple[Ruling, ...] = field(default=(), compare=False, repr=False)


_AMOUNT = re.compile(r"(-?[0-9]{1,9}) \D+( e \d+ \D+)?")
_VALUE = attrgetter("value")
shared_term = lru_cache(maxsize=1024)(Term)
"""`Term`, for the rules that solvers run on every roll: a look-up is quicker than making one."""


@dataclass(frozen=True, init=False)
class Explanation(TableRow):
    """A sum, what it was held against, and what came of it.

    A floor or a cap is one more term, so the terms always add up to the total.

    >>> terms = Term("d20", 13, "N10"), Term("FOR", -1, "N10")
    >>> print(Explanation("Attacco", "N10", terms, against="CA 14", verdict="mancato"))
    d20 13 − FOR 1 = 12 contro CA 14: mancato
    """

    title: str
    rule: str
    terms: tuple[Term, ...]
    against: str
    verdict: str
    rulings: tuple[Ruling, ...]  # those that this very result rests on
    verbatim: bool  # from a format-1 save: it is written out as it was then

    # The defaults are here since, on the class, they would hide an unworded field from
    # `__getattr__`. This is also quicker than a frozen dataclass's own, and every roll makes one.
    def __init__(
        self,
        title: str,
        rule: str,
        terms: tuple[Term, ...] = (),
        against: str = "",
        verdict: str = "",
        rulings: tuple[Ruling, ...] = (),
        verbatim: bool = False,
    ) -> None:
        vars(self).update(
            title=title,
            rule=rule,
            terms=terms,
            against=against,
            verdict=verdict,
            rulings=rulings,
            verbatim=verbatim,
        )

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __getattr__(self, name):
            """Word an explanation that `worded_later` made, the first time that it is read."""
            return object.__getattribute__(self._worded(), name)

    def _worded(self) -> "Explanation":
        if word := vars(self).get("_word"):
            vars(self).update(vars(word()._worded()))
            del vars(self)["_word"]
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self._worded())

    @property
    def total(self) -> int:
        """The sum of the terms."""
        return total_of(self.terms)

    def plus(self, label: str, value: int) -> "Explanation":
        """The same sum with one more term, marked as a house rule, and no verdict.

        >>> print(Explanation("Danni", "N11", (Term("d8", 5, "N11"),)).plus("furia", 2))
        d8 5 + furia 2 = 7 (regola della casa: furia)
        """
        added = nonzero(Term(label, value, self.rule, Basis.HOUSE))
        return replace(self, terms=self.terms + added, verdict="") if added else self

    @property
    def _limit(self) -> Term | None:
        return self.terms[-1] if self.terms[1:] and self.terms[-1].limit else None

    @property
    def _verdict_is_total(self) -> bool:
        """As in "8 danni", which needs no "= 8" before it."""
        if not self.terms or self.against or self._limit or self.verbatim:
            return False
        amount = _AMOUNT.fullmatch(self.verdict)
        return bool(amount and int(amount[1]) == self.total)

    @property
    def term_texts(self) -> list[str]:
        """Each term as it is written in the sum."""
        texts = [f"{term.label} {number(term.value)}" for term in self.terms[:1]]
        texts += [f"{'−' if t.value < 0 else '+'} {t.label} {abs(t.value)}" for t in self.terms[1:]]
        if limit := self._limit:
            texts[-2] += f" = {number(self.total - limit.value)}," if texts[2:] else ","
            texts[-1] = f"ma il {limit.label} è {number(self.total)}"
        elif len(texts) == 1 and self._verdict_is_total:
            return [self.terms[0].label]
        return texts

    @property
    def closing_texts(self) -> list[str]:
        """What follows the terms: their total, and what it was held against."""
        said = len(self.terms) < 2 or self._limit or self._verdict_is_total
        total = [] if said else [f"= {number(self.total)}"]
        return total + ([f"contro {self.against}"] if self.terms and self.against else [])

    @property
    def sum_text(self) -> str:
        """The sum and what it was held against, without the verdict."""
        return " ".join(self.term_texts + self.closing_texts)

    def __str__(self) -> str:
        joint = " = " if self._verdict_is_total and self.terms[1:] else ": "
        line = joint.join(part for part in (self.sum_text, self.verdict) if part)
        changed = [term.label for term in self.terms if term.basis == Basis.HOUSE]
        if changed and not self.verbatim:
            line += f" (regola della casa: {', '.join(changed)})"
        return line

    def _row(self) -> Row:
        ours = [f"{t.label}: {t.basis}." for t in self.terms if t.basis != Basis.RULE]
        ours += [f"{each.basis.capitalize()}: {each.text}" for each in self.rulings]
        return {
            "regola": self.rule,
            "evento": self.title,
            "tiro": self.sum_text,
            "totale": self.total if self.terms else None,
            "esito": self.verdict,
            "si regge su": " ".join(ours),
        }


def worded_later(word: Callable[Arguments, Explanation]) -> Callable[Arguments, Explanation]:
    """Put off a function that words a result: the solvers roll thousands, and read none."""

    @wraps(word)
    def later(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Explanation:
        unworded = object.__new__(Explanation)
        vars(unworded)["_word"] = partial(word, *args, **kwargs)
        return unworded

    return later


class Explained(Tabular):
    """A result with an `explanation`, or with several `explanations`."""

    def to_frame(self) -> "pd.DataFrame":
        """As a pandas table, a row for each roll."""
        told = vars(self)
        return TableRows(told.get("explanations", [told.get("explanation")])).to_frame()


def total_of(terms: Iterable[Term]) -> int:
    """What some terms add up to."""
    return sum(map(_VALUE, terms))


def nonzero(*terms: Term) -> tuple[Term, ...]:
    """The terms that change a sum."""
    return tuple(filter(_VALUE, terms))


def at_least(
    floor: int, terms: tuple[Term, ...], rule: str, basis: Basis = Basis.RULE
) -> tuple[Term, ...]:
    """The terms, with one more if it takes that to lift their sum to a floor."""
    gap = floor - total_of(terms)
    return (*terms, Term("minimo", gap, rule, basis, limit=True)) if gap > 0 else terms


def summed(
    title: str,
    rule: str,
    terms: Iterable[Term],
    *cites: Ruling,
    least: int | None = None,
    least_basis: Basis = Basis.RULE,
) -> Explanation:
    """The first term and those that change it, lifted to `least`, with all that they rest on."""
    first, *others = terms
    kept = first, *nonzero(*others)
    cited = [ruling for term in kept for ruling in term.cites] + list(cites)
    if least is not None:
        kept = at_least(least, kept, rule, least_basis)
    return Explanation(title, rule, kept, "", "", tuple(dict.fromkeys(cited)) if cited else ())
