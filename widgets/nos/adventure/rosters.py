"""From a roster to an adventure: who is in the party, and which foes wait where."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from nos_rules import RulesError
from nos_rules.nos import Combatant, Role, Side, samples
from nos_widgets.nos.adventure.model import Adventure, Encounter, Member, families
from nos_widgets.store.records import id_of

# Every tab that starts from it must take them for the same people.
_PARTY = tuple(Member(who, id=id_of(name)) for name, who in samples.ADVENTURERS.items())
SAMPLE = Adventure(_PARTY).with_foes(samples.MONSTERS["Goblin"].copies(6))


def with_roster(
    adventure: Adventure, roster: Sequence[Combatant], otherwise: Side = Side.PARTY
) -> Adventure:
    """A roster's party takes the place of the party, and its foes that of an encounter's.

    Foes go to the encounter that their sheet names, which is added if need be; the others, to the
    current one. The sample encounter gives way to the reader's own.
    """
    if not roster:
        raise RulesError("Sotto l'intestazione non c'è nessun combattente.")
    party, foes = sides(roster, otherwise)
    adventure = adventure.with_party(party) if party else adventure
    groups: dict[str | None, list[Combatant]] = {}
    for who in foes:
        groups.setdefault(who.encounter, []).append(who)
    if None in groups:
        adventure = adventure.with_foes(groups[None])
    named = {name: Encounter(name, tuple(group)) for name, group in groups.items() if name}
    if not named:
        return adventure
    own = (each for each in adventure.encounters if not _is_sample(each))
    updated = [replace(named.pop(each.name, each), id=each.id, note=each.note) for each in own]
    encounters = (*updated, *named.values())
    first = next(n for n, each in enumerate(encounters) if each.name in groups)
    return replace(adventure, encounters=encounters, current=first)


def _is_sample(encounter: Encounter) -> bool:
    return encounter.name == SAMPLE.encounter.name and encounter.foes in ((), SAMPLE.encounter.foes)


def sides(
    roster: Iterable[Combatant], otherwise: Side = Side.PARTY
) -> tuple[list[Combatant], list[Combatant]]:
    """A roster's party and foes: by the side on each sheet, or else by what the sheet suggests."""
    found: dict[Side, list[Combatant]] = {side: [] for side in Side}
    for who in roster:
        found[who.side or _likely_side(who) or otherwise].append(who)
    return found[Side.PARTY], found[Side.FOES]


def _likely_side(who: Combatant) -> Side | None:
    if who.role in (Role.PLAYER, Role.HIRELING):
        return Side.PARTY
    alike = (each for each in samples.MONSTERS.values() if who.name.startswith(each.name))
    sample = any(len(families([who, monster])) == 1 for monster in alike)
    return Side.FOES if who.role == Role.MONSTER or who.encounter or sample else None
