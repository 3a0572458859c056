"""Which of the adventure's party and encounters a fight holds, and how each follows the other."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from nos_rules import RulesError
from nos_rules.core import Command
from nos_rules.nos import Combatant, Fight, Side
from nos_rules.nos.fight import Fighter, Phase
from nos_rules.nos.fight import commands as c
from nos_rules.nos.health import Condition
from nos_widgets.nos.adventure import Adventure, Member
from nos_widgets.store.kept import merged
from nos_widgets.store.records import new_id


@dataclass(frozen=True)
class Seating:
    """What one step of a fight knows of the adventure. Ids are those of members and encounters.

    Attributes:
        members: By name at the table, all who were seated for this encounter. One who has been
            taken off the table is still here, and so sits it out.
        added: The members who joined the party at the table.
        encounter: The one on the table, or "".
        finished: Those that were on it before.
        followed_at: The last step that only brought in changes made elsewhere.
    """

    members: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    encounter: str = ""
    finished: list[str] = field(default_factory=list)
    followed_at: int = -1

    @classmethod
    def by_name(cls, fight: Fight, adventure: Adventure) -> "Seating":
        """For a fight that has none, as one from a file: names are all that it knows."""
        ids = {each.name: each.id for each in (*adventure.absent, *adventure.present)}
        name = encounter_name(fight)
        named = [e for e in (adventure.encounter, *adventure.encounters) if e.name == name]
        named.sort(key=lambda each: each.played != (fight.phase == Phase.OVER))
        members = {each.name: ids[each.name] for each in party_of(fight) if each.name in ids}
        return cls(members, encounter=named[0].id if named else "")

    def cleared(self, fight: Fight) -> "Seating":
        """For a fight that has just gone on to its next encounter."""
        present = {each.name for each in fight.fighters}
        members = {name: id for name, id in self.members.items() if name in present}
        finished = [*self.finished, *filter(None, [self.encounter])]
        return replace(self, members=members, encounter="", finished=finished)

    def joined(self, before: Fight, fight: Fight, adventure: Adventure) -> "Seating":
        """With whoever has just come to the party's side: a member of that name, or a new one."""
        ids = {each.name: each.id for each in adventure.present} | self.members
        known = {each.name for each in party_of(before)}
        names = [each.name for each in party_of(fight) if each.name not in known]
        new = {name: new_id() for name in names if name not in ids}
        members = self.members | {name: (ids | new)[name] for name in names}
        return replace(self, members=members, added=[*self.added, *new.values()])


@dataclass(frozen=True)
class Seated:
    """A step of a fight, with its seating."""

    fight: Fight
    seating: Seating

    def members(self) -> dict[str, Member]:
        """By id, those at the table as the fight has left them so far."""
        fight, ids = self.fight, self.seating.members
        sheets, fates = {who.name: who for who in fight.survivors()}, fight.casualties()
        return {
            ids[f.name]: Member(sheets.get(f.name, f.sheet), fates.get(f.name, ""), ids[f.name])
            for f in party_of(fight)
            if f.name in ids
        }

    def played(self) -> set[str]:
        """The encounters that are over."""
        seating = self.seating
        return {*seating.finished, *[seating.encounter] * (self.fight.phase == Phase.OVER)}


def party_of(fight: Fight) -> list[Fighter]:
    """Everyone on the party's side, whatever their state."""
    return [each for each in fight.fighters if each.side == Side.PARTY]


def encounter_name(fight: Fight) -> str:
    """The name of the prepared encounter that is on the table, or ""."""
    foes = (each for each in fight.fighters if each.side == Side.FOES)
    return next(filter(None, (each.sheet.encounter for each in foes)), "")


def after_step(adventure: Adventure, before: Seated, after: Seated) -> Adventure:
    """The adventure with what one step, or its undo, has changed; and with nothing else."""
    old, new = before.members(), after.members()
    gone = set(before.seating.added) - set(after.seating.added)
    members = [
        _patched(each, old[each.id], new[each.id]) if each.id in old.keys() & new.keys() else each
        for each in adventure.members
        if each.id not in gone
    ]
    members += [new[id] for id in after.seating.added if id not in before.seating.added]
    adventure = replace(adventure, members=tuple(members))
    for id in after.played() - before.played():
        adventure = adventure.advanced(id)
    if after.seating.encounter in before.played() - after.played():
        adventure = adventure.resumed(after.seating.encounter)
    return adventure


def _patched(member: Member, old: Member, new: Member) -> Member:
    if old == new:
        return member
    if old.fate or new.fate:
        return replace(new, sheet=replace(new.sheet, name=member.name))
    with suppress(RulesError):  # the two changes do not go together: the later one stays
        data = merged(old.sheet.to_dict(), new.sheet.to_dict(), _seated(member, old.name).to_dict())
        return replace(member, sheet=Combatant.from_dict(data | {"name": member.name}))
    return member


def _seated(member: Member, name: str) -> Combatant:
    sheet = member.sheet if member.name == name else replace(member.sheet, name=name)
    return sheet.on(Side.PARTY)


def following(table: Seated, adventure: Adventure) -> Seated:
    """The table with one more step, if the party has been changed elsewhere.

    A sheet changes at once. Who is in the party, and under what name, waits for the rounds to end.
    """
    present, seated = {each.id: each for each in adventure.present}, table.members()
    fight, members = table.fight, table.seating.members
    leaving, joining = {}, []
    if fight.phase == Phase.ENCOUNTER:
        leaving = {
            id: each.name
            for id, each in seated.items()
            if not each.fate and _leaves(fight[each.name], present.get(id))
        }
        members = {name: id for name, id in members.items() if id not in leaving}
        joining = [each for id, each in present.items() if id not in members.values()]
    commands: list[Command] = [c.Remove(name) for name in leaving.values()]
    for id in (id for id in seated if id in present and id not in leaving):
        commands += _corrections(seated[id], present[id])
    commands += [c.Join([each.sheet.on(Side.PARTY) for each in joining])] if joining else []
    if not commands or (fight := fight.do(*commands)) is table.fight:
        return table
    arrived = zip(reversed(fight.fighters), reversed(joining), strict=False)
    members = members | {fighter.name: member.id for fighter, member in arrived}
    return Seated(fight, replace(table.seating, members=members, followed_at=fight.step_number))


def _leaves(fighter: Fighter, member: Member | None) -> bool:
    """A fight cannot rename: one comes back under the new name, once that would lose nothing."""
    return not member or (member.name != fighter.name and fighter.conscious and not fighter.effects)


def _corrections(seated: Member, member: Member) -> Iterator[Command]:
    sheet = _seated(member, seated.name)
    if sheet == seated.sheet or seated.fate:
        return
    hp = sheet.hp if sheet.current_hp is None else sheet.current_hp
    if replace(sheet, current_hp=None) != replace(seated.sheet, current_hp=None):
        yield c.Overrule(seated.name, sheet=sheet, hp=hp or None)
    if hp or seated.sheet.current_hp != 0:
        yield c.Overrule(seated.name, hp=hp, condition=None if hp else Condition.STABLE)
