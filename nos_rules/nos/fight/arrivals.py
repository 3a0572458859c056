"""Who is in a fight, and how it is run."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nos_rules.errors import RulesError, member, quoted, yes_or_no
from nos_rules.explain import listed
from nos_rules.nos import rulings
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import Combatant, Side, combatant
from nos_rules.nos.fight import rounds, tracking
from nos_rules.nos.fight.declarations import AwaitDeclarations
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.rounds import RollInitiative
from nos_rules.nos.fight.state import EventKind, Options, Phase, check_room, named
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.health import starting_health
from nos_rules.nos.settings import Settings
from nos_rules.nos.tactics import CAREFUL, SideTactics, each_ones
from nos_rules.nos.timing import Clock


def sheets_of(given: object) -> list[Combatant]:
    """One combatant or several, as a list."""
    many = given if hasattr(given, "__iter__") and not isinstance(given, str) else [given]
    return [combatant(each) for each in many]


class Join(Command):
    """Add combatants at any time, with their `current_hp`. One with no side takes `side`.

    Foes who come `hidden` are kept off the players' screen.
    """

    combatants: Sequence[Combatant]
    side: Side = Side.PARTY
    tactics: SideTactics = CAREFUL
    hidden: bool = False

    def _perform(self, tx: Transaction) -> None:
        if not (sheets := sheets_of(self.combatants)):
            raise RulesError("Non c'è nessuno da aggiungere.")
        check_room(len(tx.fighters) + len(sheets))
        side = member("Schieramento", Side, self.side)
        late = tx.phase == Phase.ROUNDS and not (tx.round_is_due or tx.queued(AwaitDeclarations))
        tx.talked &= any(each.side == Side.FOES for each in tx)  # else these are other strangers
        names: list[str] = []
        last_number: dict[str, int] = {}
        for given, tactics in zip(sheets, each_ones(self.tactics, sheets), strict=True):
            stance_named(tactics.stance, tx.settings)
            name = _free_name(tx, given.name, last_number)
            same = name == given.name and given.current_hp is None
            sheet = given if same else replace(given, name=name, current_hp=None)
            sheet = sheet.on(given.side or side)
            tx.fighters[name] = Fighter(
                sheet,
                starting_health(given),
                position=tx.options.gap if sheet.side == Side.FOES else 0,
                hidden=yes_or_no("Di nascosto", self.hidden) and sheet.side == Side.FOES,
                turn=TurnState.DONE if late else TurnState.WAITING,
                tactics=tactics,
            )
            names.append(name)
        cited = (rulings.LATECOMERS,) if late else ()
        tx.announce(EventKind.ARRIVAL, "In scena", "N05", listed(names), *cited)
        if tx.phase == Phase.ROUNDS and not late:
            tx.then(*map(RollInitiative, names))


def _free_name(tx: Transaction, name: str, last_number: dict[str, int]) -> str:
    """The name itself or, if it is taken, the next free number: Goblin 9 after eight of them."""
    stem = re.sub(r" \d+$", "", name)[:75].rstrip()
    while name in tx.fighters:
        last_number[stem] = last_number.get(stem, 1) + 1
        name = f"{stem} {last_number[stem]}"
    return name


class Remove(Command):
    """Take a creature out of the fight, as if it had never been there."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        name = tx[self.who].name
        del tx.fighters[name]
        tx.agenda = [step for step in tx.agenda if name not in named(step)]
        for each in tx:
            if each.plan and each.plan.target == name:
                tx.change(each.name, plan=None, spent=0)
        tx.attitudes = tuple(each for each in tx.attitudes if each.towards != name)
        tx.report(EventKind.CORRECTION, name, "N05", "esce di scena")
        rounds.review_soon(tx)


class Configure(Command):
    """Change how the fight is run, or its house rules."""

    options: Options | None = None
    settings: Settings | None = None

    def _perform(self, tx: Transaction) -> None:
        options = self.options or tx.options
        if not isinstance(options, Options):
            raise RulesError(f"{quoted(options)} non è un nos.commands.Options.")
        if options.gap != tx.options.gap and tx.phase == Phase.ENCOUNTER:
            for each in tx:
                if each.side == Side.FOES:
                    tx.change(each.name, position=options.gap)
        if options.tracking != tx.options.tracking:
            tracking.change_mode(tx)
        tx.options = options
        _adopt(tx, self.settings)


def _adopt(tx: Transaction, settings: Settings | None) -> None:
    if settings is None or Settings.of(settings) == tx.settings:
        return
    tx.settings, tx.answers = Settings.of(settings), {}
    tx.announce(EventKind.CORRECTION, "Regole della casa", "N01", "cambiano da questo momento")
    for each in tx:
        if each.plan and each.plan.stance not in tx.settings.stances:
            tx.change(each.name, plan=None, spent=0)


class NextEncounter(Command):
    """Keep only the party's survivors, with their wounds and losses; take up new house rules."""

    settings: Settings | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("passare a un altro incontro")
        party = [each for each in tx if each.side == Side.PARTY]
        for each in party:
            if each.lost:
                tx.report(EventKind.EXIT, each.name, "N05", "non fa più parte della compagnia")
        if tx.dropped:
            left = listed([f"«{item.name}»" for item in tx.dropped], most=12)
            tx.announce(EventKind.ACTION, "Oggetti lasciati a terra", "N09", left)
        tx.fighters = {
            each.name: Fighter(
                each.sheet,
                each.health,
                effects=each.effects,
                deflects=each.deflects,
                tactics=each.tactics,
            )
            for each in party
            if not each.lost
        }
        tx.phase, tx.clock, tx.attitudes, tx.dropped = Phase.ENCOUNTER, Clock(), (), ()
        tx.talked = False
        tx.begin_round(0, EventKind.ARRIVAL, "Nuovo incontro", listed(list(tx.fighters)))
        _adopt(tx, self.settings)
