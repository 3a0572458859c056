"""Rolls as the chat room makes them: one die each, by somebody, for a purpose."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from nos_rules.dice import Source
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Ruling,
    Term,
    number,
    shared_term,
    total_of,
    worded_later,
)
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import Character


@dataclass(frozen=True)
class Call:
    """A die that somebody has to roll.

    >>> print(Call("John", 4, "iniziativa"))
    John: §4 (iniziativa)
    """

    who: str
    faces: int
    purpose: str

    def __str__(self) -> str:
        return f"{self.who}: §{self.faces} ({self.purpose})"


class Room(ABC):
    """A dice source in which each die has its roller, and dice due together come in any order."""

    @abstractmethod
    def results(self, calls: Sequence[Call]) -> list[int]:
        """What each of these dice shows."""


def roll_together(source: Source, rule: str, *calls: Call, basis: Basis = Basis.RULE) -> list[Term]:
    """Roll dice that do not depend on each other, each as the first term of a sum."""
    if isinstance(source, Room):
        values = source.results(calls)
    else:
        values = [source.roll(f"1d{c.faces}", f"{c.purpose}: {c.who}").total for c in calls]
    return [
        shared_term(f"(§{c.faces})", n, rule, basis) for c, n in zip(calls, values, strict=True)
    ]


def roll(call: Call, source: Source, rule: str, basis: Basis = Basis.RULE) -> Term:
    """Roll the die, as the first term of a sum."""
    return roll_together(source, rule, call, basis=basis)[0]


@dataclass(frozen=True)
class RuleDice:
    """The dice that a rule asks for together, and what the room is told that each is for."""

    rule: str
    purposes: tuple[str, ...]

    def roll(self, source: Source, *dice: tuple[Character, int]) -> list[Term]:
        """Roll them. Each is given as who rolls it, and its faces."""
        asked = zip(dice, self.purposes, strict=True)
        calls = [Call(who.name, faces, purpose) for (who, faces), purpose in asked]
        return roll_together(source, self.rule, *calls)


def cited(terms: tuple[Term, ...], *others: Ruling) -> tuple[Ruling, ...]:
    """The rulings of a roll: these, and the one on darkness if it weighed on the roll."""
    return (*others, rulings.DARKNESS) if any(t.rule == "H05" for t in terms) else others


@dataclass(frozen=True)
class Contest(Explained):
    """Two opposed rolls, and whether the one who started them has their way."""

    won: bool
    explanations: tuple[Explanation, ...]


def opposed(
    rule: str,
    first: tuple[str, tuple[Term, ...]],
    second: tuple[str, tuple[Term, ...]],
    verdict: str,
    *rests_on: Ruling,
) -> tuple[Explanation, Explanation]:
    """Explain two titled rolls, the second held against the first."""
    return _titled(rule, *first), _held_against(rule, *second, first[1], verdict, *rests_on)


@worded_later
def _titled(rule: str, title: str, terms: tuple[Term, ...]) -> Explanation:
    return Explanation(title, rule, terms, rulings=cited(terms))


@worded_later
def _held_against(
    rule: str,
    title: str,
    terms: tuple[Term, ...],
    first: tuple[Term, ...],
    verdict: str,
    *rests_on: Ruling,
) -> Explanation:
    against = number(total_of(first))
    return Explanation(title, rule, terms, against, verdict, cited(terms, *rests_on))
