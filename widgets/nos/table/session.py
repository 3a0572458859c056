"""The table's model: the fight on screen, and the adventure whose party is in it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from nos_rules import RulesError, dice
from nos_rules.core import Command
from nos_rules.nos import Combatant, Fight, Settings, Side
from nos_rules.nos.fight import Deed, Fighter, Options, Phase, Plan, TurnState
from nos_rules.nos.fight import commands as c
from nos_rules.nos.supplies import refreshed
from nos_widgets import house
from nos_widgets.nos.adventure import Adventure, Encounter, KeptAdventure, listed
from nos_widgets.nos.table.seating import Seated, Seating, after_step, following, party_of
from nos_widgets.session import FightForm, Session
from nos_widgets.session.form import Order
from nos_widgets.store.records import new_id

OPTIONS = Options(distances=False)  # until the game master asks for them
_listed = lru_cache(len(Side))(listed)  # every step is saved, and few change a sheet


def side_of(fight: Fight, side: Side) -> list[Fighter]:
    """Everyone on a side, whatever their state."""
    return [each for each in fight.fighters if each.side == side]


def awaits_foes(fight: Fight) -> bool:
    """Whether the party is between two encounters."""
    return fight.phase == Phase.ENCOUNTER and not fight.question and not side_of(fight, Side.FOES)


def needs_rest(fight: Fight) -> bool:
    """Whether a rest would give the party back any PF or spells."""
    return any(who.current_hp is not None or refreshed(who) is not who for who in fight.survivors())


def title(fight: Fight) -> str:
    """What a fight is called among the saved ones."""
    sides = filter(None, (tuple(each.sheet for each in side_of(fight, side)) for side in Side))
    return " contro ".join(map(_listed, sides)) or "Tavolo vuoto"


def _has_party(fight: Fight, adventure: Adventure) -> bool:
    return list(fight.survivors()) == [who.on(Side.PARTY) for who in adventure.party]


class TableSession(Session[Fight]):
    """A session whose party is the adventure's: each follows every change in the other.

    A fight that is reopened, or comes from a file, may have another party. Nothing then passes
    between the two until the reader has chosen one.

    Attributes:
        same_party: Whether the party on the table is the adventure's.
    """

    def __init__(
        self, adventure: KeptAdventure, settings: Settings | None, source: dice.Source | None
    ) -> None:
        self.adventure, self._given = adventure, settings
        self.rules = self.current_rules()
        super().__init__(Fight, self._with_party, title, source, apart=adventure.borrowed)
        adventure.observe(lambda _: self._follow_party(), "value")

    def _follow_party(self) -> None:
        self.follow()  # first, since another tab's step changes both
        self.redraw()

    def shown(self) -> Fight:
        """What was changed elsewhere is one more step, which is stored with the next."""
        adventure = self.adventure.value
        self.can_undo |= bool(self.adventure.edits)
        if self._is_unused() and not _has_party(self.stored, adventure):
            self.stored = self._with_party(self.stored)
        if self._is_unused():
            self.notes = None
        linked = bool(self.notes and self.notes.get("linked"))
        self.same_party = linked or _has_party(self.stored, adventure)
        self._table = self._seated(self.stored)
        if linked:
            with suppress(RulesError):  # such as one too many for a fight
                self._table = following(self._table, adventure)
        else:
            by_name = Seating.by_name(self.stored, adventure).members
            self._table = Seated(self.stored, replace(self._table.seating, members=by_name))
            self.notes = self._noting(self._table)
        return self._table.fight

    def _is_unused(self) -> bool:
        """At most its options have been chosen."""
        return not (self.stored.latest(1) or self.stored.can_redo)

    def _seatings(self) -> dict[int, Any]:
        """From each of these steps on."""
        return dict(self.notes.get("seatings", ())) if self.notes else {}

    def _seated(self, fight: Fight) -> Seated:
        seatings = self._seatings()
        if steps := [step for step in seatings if step <= fight.step_number]:
            return Seated(fight, Seating(**seatings[max(steps)]))
        return Seated(fight, Seating.by_name(fight, self.adventure.value))

    def _noting(self, *steps: Seated, undone: bool = True) -> dict[str, Any]:
        """The notes with the seating of these steps and, unless told, of those that were undone."""
        seatings, first = self._seatings(), steps[0].fight.step_number
        seatings = {step: each for step, each in seatings.items() if undone or step < first}
        for each in steps:
            if vars(each.seating) not in [seatings[step] for step in sorted(seatings)[-1:]]:
                seatings[each.fight.step_number] = vars(each.seating)
        return {"linked": self.same_party, "seatings": sorted(seatings.items())}

    def reopened(self, notes: Any) -> Any:
        return notes and notes | {"linked": False}

    def do(self, *commands: Command, encounter: str = "") -> None:
        """Give commands, as one step; they may put a prepared `encounter` on the table."""
        self.require_latest()
        before = self._table
        if (fight := before.fight.do(*commands, source=self.source)) is before.fight:
            return
        seating = before.seating.joined(before.fight, fight, self.adventure.value)
        if any(isinstance(each, c.NextEncounter) for each in commands):
            seating = seating.cleared(fight)
        after = Seated(fight, replace(seating, encounter=encounter or seating.encounter))
        self._move(before, after, self._noting(before, after, undone=False))

    def undo(self) -> None:
        """Take back the last thing done at this table. What was changed elsewhere stays."""
        if self.adventure.edits:
            self.adventure.undo()
            return self.redraw()
        self.require_latest()
        fight = self.stored
        while self._only_follows(fight):
            fight = fight.undo()
        return self._move(self._seated(fight), self._seated(fight.undo()), self.notes)

    def redo(self) -> None:
        self.require_latest()
        fight = self.stored
        while fight.can_redo and self._only_follows(fight.redo()):
            fight = fight.redo()
        self._move(self._seated(fight), self._seated(fight.redo()), self.notes)

    def _only_follows(self, fight: Fight) -> bool:
        return fight.can_undo and self._seated(fight).seating.followed_at == fight.step_number

    def _move(self, before: Seated, after: Seated, notes: Any) -> None:
        with self.hold_trait_notifications(), self.store.together():
            self.save(after.fight, notes)
            if self.same_party:
                self.adventure.change(lambda now: after_step(now, before, after), undoable=False)
            self.adventure.edits = ()
        self.redraw()

    def start(self, fight: Fight) -> None:
        self.adventure.edits = ()
        super().start(fight)

    def adopt_party(self) -> None:
        """Make the party on the table the adventure's."""
        ids = {each.name: new_id() for each in party_of(self.fight)} | self._table.seating.members
        members = tuple(Seated(self.fight, Seating(ids)).members().values())
        self.adventure.change(lambda now: replace(now, members=members))

    def take_party(self) -> None:
        """Put the adventure's party on the table. This fight stays in the list."""
        fight, fresh = self.fight, self._with_party(self.fight)
        foes = fight.phase == Phase.ENCOUNTER and fight.survivors(Side.FOES)
        self.start(fresh.do(c.Join(foes)) if foes else fresh)

    def next_encounter(self) -> c.NextEncounter:
        """The command that clears the table, and adopts the house rules of now."""
        return c.NextEncounter(self.current_rules())

    @property
    def is_busy(self) -> bool:
        """Whether an encounter is under way."""
        return not (self.fight.over or awaits_foes(self.fight))

    @property
    def encounter_id(self) -> str:
        """That of the prepared encounter on the table, or ""."""
        return self._table.seating.encounter

    @property
    def note(self) -> str:
        """What the game master has written about the encounter on the table, or the coming one."""
        if awaits_foes(self.fight) and (coming := self.adventure.value.coming):
            return coming.note and f"{coming.name}: {coming.note}"
        prepared = self.adventure.value.encounters
        return next((each.note for each in prepared if each.id == self.encounter_id), "")

    def rest_due(self, encounter: Encounter) -> int:
        """The days of the rest planned before an encounter that the party has yet to take."""
        left = max(0, encounter.rest - self.fight.state.days_rested)
        return left if needs_rest(self.fight) else 0

    def play(self, encounter: Encounter, begin: bool = True) -> None:
        """Bring an encounter's foes before the adventure's party. One under way is put away."""
        self.require_latest()
        if self.is_busy or not self.same_party:
            self.new()
        if self.fight.over:
            self.do(self.next_encounter())
        foes = [replace(who, encounter=encounter.name).on(Side.FOES) for who in encounter.foes]
        commands: list[Command] = [c.Configure(settings=self.current_rules()), c.Join(foes)]
        if begin and encounter.surprised:
            commands.append(c.Ambush(Side(encounter.surprised)))
        self.do(*commands, *[c.Begin()] * begin, encounter=encounter.id)

    def current_rules(self) -> Settings:
        """The house rules of now, which a fight under way may not have adopted."""
        self.rules = self._given or house.current().nos
        return self.rules

    def _with_party(self, before: Fight | None) -> Fight:
        party, options = self.adventure.value.party, before.options if before else OPTIONS
        fight = Fight.start(party, [], settings=self.current_rules(), options=options, begin=False)
        return fight.without_past()


class TableForm(FightForm[Fight]):
    """A section of the table."""

    session: TableSession


class FighterForm(TableForm):
    """A form about one combatant. While it has none it is out of sight, and follows nothing."""

    name = ""

    @property
    def fighter(self) -> Fighter:
        """That combatant as it is now."""
        return self.fight[self.name]

    def open_on(self, name: str) -> None:
        """Fill the form for a combatant."""
        self.name = name
        self.follow()

    def follow(self) -> None:
        if self.name:
            super().follow()

    def give(self, order: Order) -> bool:
        return bool(self.name) and super().give(order)


def acting(fight: Fight, name: str, plan: Plan) -> Command:
    """The command for an action. In a tracked fight only a spell waits, since it can be lost."""
    if fight.phase != Phase.ROUNDS and plan.deed in (Deed.USE, Deed.CAST):
        return c.UseUp(name, plan.name, plan.target)
    waits = plan.deed == Deed.CAST and fight[name].turn == TurnState.WAITING
    return c.Perform(name, plan) if fight.options.tracking and not waits else c.Declare(name, plan)


def names(creatures: Iterable[Fighter | Combatant]) -> list[str]:
    """Their names."""
    return [each.name for each in creatures]
