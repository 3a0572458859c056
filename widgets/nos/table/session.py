"""The table's model: the fight on screen, and the adventure whose party is in it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from nos_rules import dice
from nos_rules.core import Command
from nos_rules.nos import Combatant, Fight, Settings, Side
from nos_rules.nos.fight import EventKind, Fighter, Options, Phase
from nos_rules.nos.fight import commands as c
from nos_widgets import house
from nos_widgets.nos.adventure import Adventure, Encounter, KeptAdventure, listed
from nos_widgets.session import FightForm, Session


def side_of(fight: Fight, side: Side) -> list[Fighter]:
    """Everyone on a side, whatever their state."""
    return [each for each in fight.fighters if each.side == side]


def awaits_foes(fight: Fight) -> bool:
    """Whether the party is between two encounters."""
    return fight.phase == Phase.ENCOUNTER and not fight.question and not side_of(fight, Side.FOES)


def encounter_name(fight: Fight) -> str:
    """The name of the prepared encounter that is on the table, or ""."""
    return next(filter(None, (each.sheet.encounter for each in side_of(fight, Side.FOES))), "")


def title(fight: Fight) -> str:
    """What a fight is called among the saved ones."""
    sides = filter(None, ([each.sheet for each in side_of(fight, side)] for side in Side))
    return " contro ".join(map(listed, sides)) or "Tavolo vuoto"


def _has_party(fight: Fight, adventure: Adventure) -> bool:
    return list(fight.survivors()) == [who.on(Side.PARTY) for who in adventure.party]


def _after(before: Fight, fight: Fight, adventure: Adventure) -> Adventure:
    """The adventure as the fight leaves it so far. Applied after an undo, it goes back too."""
    adventure = replace(adventure, party=()).after(fight.survivors(), fight.casualties())
    names = [each.name for each in adventure.encounters]
    left_behind = awaits_foes(fight) and fight.step_number > before.step_number
    if (name := encounter_name(before if left_behind else fight)) not in names:
        return adventure
    place, over = names.index(name), left_behind or fight.phase == Phase.OVER
    if adventure.encounters[place].played == over:
        return adventure
    there = replace(adventure, current=place)
    return (
        there.advanced() if over else there.with_encounter(replace(there.encounter, played=False))
    )


class TableSession(Session[Fight]):
    """A session in which whatever befalls the party is written to the adventure at every step.

    That holds only while the two parties are the same. Once the adventure's has been changed
    elsewhere, or another fight is opened, nothing is written until the reader chooses one of them.
    """

    def __init__(
        self, adventure: KeptAdventure, settings: Settings | None, source: dice.Source | None
    ) -> None:
        self.adventure, self._given = adventure, settings
        self.rules = self._current_rules()
        super().__init__(Fight, self._with_party, title, source)
        if not (self.fight.latest(1) or self.fight.can_redo or self.same_party):
            self.fight = self._with_party(self.fight)  # only its options had been chosen
        adventure.observe(self._follow_party, "value")

    @property
    def same_party(self) -> bool:
        """Whether the party on the table is the adventure's."""
        return _has_party(self.fight, self.adventure.value)

    def show(self, fight: Fight) -> None:
        """Go on to another step of the same fight, and take the adventure along."""
        before = self.fight
        with self.hold_trait_notifications():
            super().show(fight)
            self.adventure.change(
                lambda now: _after(before, fight, now) if _has_party(before, now) else now
            )

    def adopt_party(self) -> None:
        """Make the party on the table the adventure's."""
        self.adventure.change(lambda now: _after(self.fight, self.fight, now.with_party(())))

    def take_party(self) -> None:
        """Put the adventure's party on the table. A fight in which anything happened is kept."""
        fight, fresh = self.fight, self._with_party(self.fight)
        if foes := fight.phase == Phase.ENCOUNTER and fight.survivors(Side.FOES):
            fresh = fresh.do(c.Join(foes))
        if fight.can_redo or any(each.kind != EventKind.ARRIVAL for each in fight.events):
            self.start(fresh)
        else:
            super().show(fresh)

    def next_encounter(self) -> c.NextEncounter:
        """The command that clears the table, and adopts the house rules of now."""
        return c.NextEncounter(self._current_rules())

    def play(self, encounter: Encounter, begin: bool = True) -> None:
        """Bring an encounter's foes before the adventure's party, as one step."""
        self.adventure.change(lambda now: now)  # another tab may have changed it
        over = self.fight.over
        if not self.same_party or not (over or awaits_foes(self.fight)):
            self.new()
            over = False
        foes = [replace(who, encounter=encounter.name).on(Side.FOES) for who in encounter.foes]
        commands: list[Command] = [
            self.next_encounter() if over else c.Configure(settings=self._current_rules()),
            c.Join(foes),
        ]
        if begin and encounter.surprised:
            commands.append(c.Ambush(Side(encounter.surprised)))
        self.do(*commands, *[c.Begin()] * begin)

    def group_initiative(self, grouped: bool) -> None:
        """Change this one house rule, in this fight and from now on."""
        if self._given:
            self._given = replace(self._given, group_initiative=grouped)
        elif not house.problem():  # a damaged file is the reader's to mend
            rules = house.current()
            changed = replace(rules, nos=replace(rules.nos, group_initiative=grouped))
            house.save(changed, lambda error: self.set_trait("problem", str(error or "")))
        self._current_rules()
        self.do(c.Configure(settings=replace(self.fight.settings, group_initiative=grouped)))

    def _follow_party(self, change: Any) -> None:
        """Between two encounters, the table follows a party that is edited beside it."""
        if awaits_foes(self.fight) and _has_party(self.fight, change.old) and not self.same_party:
            self.take_party()

    def _current_rules(self) -> Settings:
        self.rules = self._given or house.current().nos
        return self.rules

    def _with_party(self, before: Fight | None) -> Fight:
        party, options = self.adventure.value.party, before.options if before else Options()
        fight = Fight.start(party, [], settings=self._current_rules(), options=options, begin=False)
        return fight.without_past()


class TableForm(FightForm[Fight]):
    """A section of the table."""

    session: TableSession


def names(creatures: Iterable[Fighter | Combatant]) -> list[str]:
    """Their names."""
    return [each.name for each in creatures]
