"""The dice and panel outcomes of an unfinished action, served to its rules again."""

from dataclasses import dataclass

from nos_rules.dice import Expression, Roll, Source, parse
from nos_rules.explain import Explanation
from nos_rules.hell_dawn.base import BaseSystem, Condition, Harm
from nos_rules.hell_dawn.blow import Blow
from nos_rules.hell_dawn.fight.commands import Pending, Report
from nos_rules.hell_dawn.fight.state import news
from nos_rules.hell_dawn.rolls import Call


class Replay:
    """A dice source for one run of an action.

    For a die that has no answer yet it notes the call and gives a 1, so that all the calls of one
    batch are known together. Whoever runs the action stops at its next explanation.
    """

    def __init__(self, pending: Pending, base: BaseSystem) -> None:
        self.base = base
        self.stage = 0
        self.missing: list[Call] = []
        self.blow: tuple[int, Blow] | None = None  # the one being resolved, with its place
        self._values = {(each.stage, each.call): each.value for each in pending.answers}
        self._reports = {each.blow: each for each in pending.reports}

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """The answer to this call, if it has one."""
        die = parse(expression)
        call = Call.from_reason(reason, *die.faces)
        if (self.stage, call) not in self._values:
            self.missing.append(call)
        return die.rolled([self._values.get((self.stage, call), 1)])

    def base_for(self, place: int, blow: Blow) -> BaseSystem:
        """What resolves a blow: the game's panel if its outcome was typed in, else the base."""
        self.blow = place, blow
        return _Panel(self._reports[place], self.base) if place in self._reports else self.base


@dataclass(frozen=True)
class _Panel:
    """The game's own panel as a base system, for one blow."""

    report: Report
    base: BaseSystem

    def hits(self, blow: Blow, source: Source) -> tuple[bool, Explanation]:
        outcome = "a segno" if self.report.hit else "mancato"
        return self.report.hit, news(blow.title, "H01", f"{outcome}, secondo il pannello del gioco")

    def harm(self, blow: Blow, source: Source) -> tuple[Harm, Explanation]:
        harm = Harm(self.report.damage, self.report.debilitating)
        return harm, news(f"Danno a {blow.target}", "H01", f"{harm}, secondo il pannello del gioco")

    def condition(self, constitution: int, debilitating: int) -> Condition:
        return self.base.condition(constitution, debilitating)
