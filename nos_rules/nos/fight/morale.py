"""N17 in a fight: who must test morale, and what becomes of those who fail."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nos_rules.core import Ask, Step
from nos_rules.errors import RulesError, member
from nos_rules.explain import listed
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Role, Side
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.state import CreatureStep, EventKind, Topic
from nos_rules.nos.fight.transaction import SIDES, Command, Transaction
from nos_rules.nos.morale import (
    Plight,
    Trigger,
    commander,
    morale_triggers,
    roll_morale,
    trigger_text,
)

WAYS_OUT = {
    Standing.FLED: "fugge",
    Standing.SURRENDERED: "si arrende",
    Standing.BRIBING: "si arrende e offre un compenso",
}
_BY_THE_FALLEN = Trigger.COMRADE_DEAD, Trigger.PLAYER_DEAD, Trigger.HALF_THE_HIRELINGS


class RollMorale(CreatureStep):
    """Test its morale for this reason, on its own CAR or a commander's."""

    trigger: Trigger
    commander: str = ""

    def _perform(self, tx: Transaction) -> None:
        fighter, rule = tx[self.who], tx.settings.rule(roll_morale)
        if not fighter.fighting:
            return
        if fighter.helpless:  # by the game master's word, since this test fell due
            left = Counter(fighter.tested) - Counter([self.trigger])
            tx.change(self.who, tested=tuple(left.elements()))
            return
        chief = tx.sheet(self.commander) if self.commander in tx.fighters else None
        check = rule(tx.sheet(self.who), tx.dice_of(self.who), chief, tx.settings)
        cited = [rulings.ONCE_AT_ONCE]
        if self.trigger == Trigger.HALF_THE_GROUP:
            cited.append(rulings.LAST_OF_THE_GROUP)
        if self.trigger in _BY_THE_FALLEN:
            cited.append(rulings.FALLEN_COUNT)
        if chief and fighter.sheet.role == Role.HIRELING and chief.name != fighter.sheet.employer:
            cited.append(rulings.UNNAMED_EMPLOYER)
        title = f"{check.explanation.title} ({trigger_text(self.trigger, tx.settings)})"
        tx.tell(EventKind.MORALE, replace(check.explanation, title=title), self.who, *cited)
        if not check.success:
            tx.then(LeaveFight(self.who))


def tests_due(tx: Transaction) -> Iterator[RollMorale]:
    """One test for each new reason. Commanders are fixed now, so all face the same situation."""
    sides, tx.unreviewed = tx.unreviewed, set()
    for side in filter(sides.__contains__, SIDES):
        yield from _tests_in(tx, [each for each in tx if each.side == side])


def _tests_in(tx: Transaction, group: list[Fighter]) -> Iterator[RollMorale]:
    fighting = [each for each in group if each.fighting]
    losses = _losses(group, len(fighting))
    for each in fighting:
        key = Plight, each.health.hp, losses
        reasons = tx.worked_out(key, partial(_reasons, tx, each, losses), each)
        if new := _untested(tx, each, reasons):
            chief = commander(each.sheet, [f.sheet for f in group], [f.sheet for f in fighting])
            yield from (RollMorale(each.name, r, chief.name if chief else "") for r in new)


def _reasons(tx: Transaction, who: Fighter, losses: "_Losses") -> tuple[Trigger, ...]:
    plight = Plight(hp=who.health.hp, **losses._asdict())
    return tx.settings.rule(morale_triggers)(tx.sheet(who.name), plight, tx.settings)


def _untested(tx: Transaction, who: Fighter, reasons: tuple[Trigger, ...]) -> tuple[Trigger, ...]:
    """The tests that a creature makes now, which are noted as made. The helpless wait."""
    if reasons == who.tested or who.helpless:
        return ()
    now, made = Counter(reasons), Counter(who.tested)
    # A PC who has come round leaves room for the next one who falls.
    made[Trigger.PLAYER_DEAD] = min(made[Trigger.PLAYER_DEAD], now[Trigger.PLAYER_DEAD])
    tx.change(who.name, tested=tuple((made | now).elements()))
    return tuple((now - made).elements())


class _Losses(NamedTuple):
    """The part of a `Plight` that is the same for a whole side."""

    group: int
    out: int
    dead: int
    players_dead: int
    other_hirelings: int
    other_hirelings_dead: int


def _losses(group: list[Fighter], fighting: int) -> _Losses:
    roles = [each.sheet.role for each in group]
    fallen = [each.sheet.role for each in group if not each.conscious]
    hirelings = max(0, roles.count(Role.HIRELING) - 1), fallen.count(Role.HIRELING)
    players = fallen.count(Role.PLAYER)
    return _Losses(len(group), len(group) - fighting, len(fallen), players, *hirelings)


def _queued(tx: Transaction) -> list[RollMorale]:
    return [step for step in reversed(tx.agenda) if isinstance(step, RollMorale)]


class AnnounceMorale(Step):
    """Let the game master roll the tests that are due, or rule on them."""

    def _perform(self, tx: Transaction) -> None:
        tests = [test for test in _queued(tx) if tx[test.who].fighting]
        if tests and (tx.options.tracking or len(tx.options.automatic) < len(Side)):
            names = listed(list(dict.fromkeys(test.who for test in tests)))
            reasons = "; ".join(dict.fromkeys(trigger_text(t.trigger, tx.settings) for t in tests))
            raise Ask(Topic.MORALE, f"È il momento del morale per {names}: {reasons}.")


class CallMorale(Command):
    """N17: roll the morale that is due, or rule whether they all stay."""

    stay: bool | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.answered(AnnounceMorale)
        if self.stay is None:
            return
        names = list(dict.fromkeys(test.who for test in _queued(tx)))
        tx.agenda = [step for step in tx.agenda if not isinstance(step, RollMorale)]
        one, many = ("resta", "restano") if self.stay else ("cede", "cedono")
        verdict = f"{listed(names)} {many if names[1:] else one}"
        tx.announce(EventKind.MORALE, "Morale deciso dal master", "N17", verdict)
        if not self.stay:
            tx.then(*map(LeaveFight, names))


class LeaveFight(CreatureStep):
    """Flee, surrender or offer a bribe. A monster flees; for others, the game master chooses."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if not fighter.fighting or fighter.helpless:
            return
        if fighter.sheet.role != Role.MONSTER and not tx.plays_itself(fighter):
            raise Ask(Topic.GIVE_UP, f"{fighter.name} cede. Che cosa fa?", fighter.name)
        _gives_up(tx, self.who, Standing.FLED)


class GiveUp(Command):
    """N17: say how a creature whose morale has failed leaves the fight."""

    how: Standing = Standing.FLED

    def _perform(self, tx: Transaction) -> None:
        step, how = tx.answered(LeaveFight), member("Resa", Standing, self.how)
        if how not in WAYS_OUT:
            raise RulesError("Chi cede può fuggire, arrendersi oppure offrire un compenso.")
        _gives_up(tx, step.who, how)


def _gives_up(tx: Transaction, name: str, how: Standing) -> None:
    tx.change(name, standing=how, plan=None, spent=0)
    tx.report(EventKind.EXIT, name, "N17", WAYS_OUT[how], rulings.GIVES_UP_AT_ONCE)
