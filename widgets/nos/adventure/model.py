"""An adventure as a value: the party as it is now, and the encounters prepared for it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from nos_rules import RulesError
from nos_rules.data import Stored
from nos_rules.errors import member, one_line, whole, yes_or_no
from nos_rules.fields import declare
from nos_rules.nos import Combatant, Side
from nos_rules.nos.combatant import MAX_NOTES
from nos_rules.nos.health import MAX_REST_DAYS
from nos_rules.nos.supplies import refreshed
from nos_widgets.nos.adventure.assumptions import Assumptions
from nos_widgets.store.records import id_of, new_id

MAX_ENCOUNTERS = 50
MAX_SIDE = 200


def _side(combatants: Iterable[Combatant]) -> tuple[Combatant, ...]:
    """Under names that differ, since the table and the simulator tell them apart by name."""
    side: dict[str, Combatant] = {}
    for who in combatants:
        if who.name in side:
            names = (f"{_stem(who)} {n}" for n in count(2))
            who = replace(who, name=next(name for name in names if name not in side))
        side[who.name] = who
    return tuple(side.values())


def _stem(who: Combatant) -> str:
    return re.sub(r"(?<=\S) \d+$", "", who.name)


@dataclass(frozen=True)
class Encounter(Stored):
    """Foes that wait for the party.

    Attributes:
        rest: The days that the party rests before it, in a simulated adventure or at the table.
        verdict: The simulator's last answer, which holds while its inputs have this `digest`.
        played: It has been fought at the table.
        surprised: The side that a simulation takes to lose the first round.
        note: The game master's own words, on the room and its treasure.
    """

    name: str
    foes: tuple[Combatant, ...] = ()
    rest: int = 0
    verdict: str = ""
    digest: str = ""
    played: bool = False
    surprised: str | None = None
    note: str = declare("Nota sull'incontro", default="", most=MAX_NOTES)
    id: str = field(default_factory=new_id)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "name", one_line("Nome dell'incontro", self.name))
        object.__setattr__(self, "foes", _side(self.foes))
        whole("Giorni di riposo", self.rest, 0, MAX_REST_DAYS)
        yes_or_no("Incontro giocato", self.played)
        if self.surprised is not None:
            object.__setattr__(self, "surprised", member("Sorpresa", Side, self.surprised).value)


@dataclass(frozen=True)
class Member(Stored):
    """One of the party. A `fate` says how they left it: "morto", "in fuga" or "in prigionia"."""

    sheet: Combatant
    fate: str = ""
    id: str = field(default_factory=new_id)

    @property
    def name(self) -> str:
        """That on the sheet."""
        return self.sheet.name


@dataclass(frozen=True)
class Adventure(Stored):
    """The party, with its wounds and without the gear that it has lost, and its encounters.

    Attributes:
        current: The place of the encounter that the simulator shows and the table starts.
    """

    members: tuple[Member, ...] = ()
    encounters: tuple[Encounter, ...] = (Encounter("Incontro 1", id=id_of("Incontro 1")),)
    current: int = 0
    assumptions: Assumptions = Assumptions()  # noqa: RUF009  # frozen

    def __post_init__(self) -> None:
        sheets = iter(_side(self.party))
        members = (
            each if each.fate else replace(each, sheet=next(sheets)) for each in self.members
        )
        object.__setattr__(self, "members", tuple(members))
        whole("Incontro scelto", self.current, 0, len(self.encounters) - 1)

    def check_room(self, before: "Adventure") -> None:
        """Refuse to grow past a limit. Two that were merged may be past it already."""
        if len(self.encounters) > max(MAX_ENCOUNTERS, len(before.encounters)):
            raise RulesError(f"Un'avventura ha da 1 a {MAX_ENCOUNTERS} incontri.")
        if self._largest_side > max(MAX_SIDE, before._largest_side):
            raise RulesError(f"Il limite è di {MAX_SIDE} combattenti per parte.")

    @property
    def _largest_side(self) -> int:
        return max(len(self.party), *(len(each.foes) for each in self.encounters))

    @property
    def present(self) -> list[Member]:
        """Those who are still in the party."""
        return [each for each in self.members if not each.fate]

    @property
    def party(self) -> tuple[Combatant, ...]:
        """Their sheets."""
        return tuple(each.sheet for each in self.present)

    @property
    def absent(self) -> list[Member]:
        """Those who have left it."""
        return [each for each in self.members if each.fate]

    @property
    def encounter(self) -> Encounter:
        """The current one."""
        return self.encounters[self.current]

    @property
    def ahead(self) -> tuple[Encounter, ...]:
        """Those that have foes and are still to be fought."""
        return tuple(each for each in self.encounters if each.foes and not each.played)

    @property
    def coming(self) -> Encounter | None:
        """The one to play next. Until one is played, the current one is only the last prepared."""
        begun = any(each.played for each in self.encounters)
        if begun and self.encounter in self.ahead:
            return self.encounter
        return next(iter(self.ahead), None)

    def with_party(self, party: Iterable[Combatant]) -> "Adventure":
        """With another party in the place of this one, and of its past."""
        return replace(self, members=tuple(self._members(party)))

    def with_members(self, party: Iterable[Combatant]) -> "Adventure":
        """With the same party, in which somebody has changed, joined or left."""
        members = self._members(party)
        names = {each.name for each in members}
        absent = (each for each in self.absent if each.name not in names)
        return replace(self, members=(*members, *absent))

    def _members(self, party: Iterable[Combatant]) -> list[Member]:
        """A sheet alone has no identity: it stands for whoever in the party has its name."""
        ids = {each.name: each.id for each in self.present}
        return [Member(who, id=ids.get(who.name) or new_id()) for who in _side(party)]

    def with_sheet(self, id: str, sheet: Combatant) -> "Adventure":
        """With another sheet, and perhaps another name, for one of the party."""
        members = (replace(each, sheet=sheet) if each.id == id else each for each in self.members)
        return replace(self, members=tuple(members))

    def healed(self) -> "Adventure":
        """With everybody back at full PF, and with all their spells."""
        return self.with_members(refreshed(replace(who, current_hp=None)) for who in self.party)

    def at(self, id: str) -> "Adventure":
        """With another encounter as the current one, if it is still there."""
        places = (at for at, each in enumerate(self.encounters) if each.id == id)
        return replace(self, current=next(places, self.current))

    def with_encounter(self, encounter: Encounter, place: int | None = None) -> "Adventure":
        """With an encounter in the place of another: the current one, unless told."""
        encounters = list(self.encounters)
        encounters[self.current if place is None else place] = encounter
        return replace(self, encounters=tuple(encounters))

    def with_foes(self, foes: Iterable[Combatant]) -> "Adventure":
        """With other foes in the current encounter, which is then yet to be played."""
        return self.with_encounter(replace(self.encounter, foes=tuple(foes), played=False))

    def with_new_encounter(self, foes: Iterable[Combatant] = ()) -> "Adventure":
        """With one more encounter at the end, which becomes the current one."""
        names = (f"Incontro {n}" for n in count(len(self.encounters) + 1))
        taken = {each.name for each in self.encounters}
        added = Encounter(next(name for name in names if name not in taken), tuple(foes))
        return replace(self, encounters=(*self.encounters, added), current=len(self.encounters))

    def without_encounter(self) -> "Adventure":
        """Without the current encounter. The last one gives way to an empty one."""
        left = self.encounters[: self.current] + self.encounters[self.current + 1 :]
        left = left or (Encounter("Incontro 1"),)
        return replace(self, encounters=left, current=max(0, self.current - 1))

    def moved_up(self) -> "Adventure":
        """With the current encounter one place earlier."""
        before = max(0, self.current - 1)
        swapped = self.with_encounter(self.encounters[before]).with_encounter(
            self.encounter, before
        )
        return replace(swapped, current=before)

    def advanced(self, id: str) -> "Adventure":
        """With an encounter played, and the next one still to play as current."""
        if (there := self.at(id)).encounter.id != id:
            return self
        played = there.with_encounter(replace(there.encounter, played=True))
        places = *range(there.current + 1, len(self.encounters)), *range(there.current)
        waiting = (at for at in places if played.encounters[at] in played.ahead)
        return replace(played, current=next(waiting, there.current))

    def resumed(self, id: str) -> "Adventure":
        """With an encounter as the current one, and yet to be played."""
        if (there := self.at(id)).encounter.id != id:
            return self
        return there.with_encounter(replace(there.encounter, played=False))


def families(combatants: Iterable[Combatant]) -> list[tuple[str, list[Combatant]]]:
    """Numbered copies put back together, under their common name. Their PF may differ."""
    found: dict[Combatant, list[Combatant]] = {}
    for who in combatants:
        found.setdefault(replace(who, name=_stem(who), hp=1, current_hp=None), []).append(who)
    named = [((kind if family[1:] else family[0]).name, family) for kind, family in found.items()]
    uses = Counter(name for name, _ in named)
    return [
        pair
        for name, family in named
        for pair in ([(name, family)] if uses[name] == 1 else [(w.name, [w]) for w in family])
    ]


def listed(combatants: Iterable[Combatant]) -> str:
    """A side in a few words, such as "Capo goblin, 6 × Goblin"."""
    names = (
        f"{len(family)} × {name}" if family[1:] else name for name, family in families(combatants)
    )
    return ", ".join(names) or "nessuno"
