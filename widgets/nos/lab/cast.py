"""Who can be picked for a fight: the reader's own combatants, then the samples."""

import re
from collections.abc import Iterable
from dataclasses import replace

from nos_rules.nos import Combatant, Role, Side, samples
from nos_rules.nos.lab.encounter import nameless
from nos_widgets.nos.roster import stored_roster
from nos_widgets.nos.sheet import SheetForm, sample_cast

Squad = tuple[Combatant, int]  # one kind, and how many of it


def squads(combatants: Iterable[Combatant]) -> list[Squad]:
    """Numbered copies put back together: Goblin 1 to 8 become eight of Goblin."""
    families: dict[str, list[Combatant]] = {}
    for who in combatants:
        families.setdefault(re.sub(r"(?<=\S) \d+$", "", who.name), []).append(who)
    found: list[Squad] = []
    for stem, family in families.items():
        if len(family) > 1 and len(set(map(nameless, family))) == 1:
            found.append((replace(family[0], name=stem), len(family)))
        else:
            found += [(who, 1) for who in family]
    return found


def side_of(who: Combatant, otherwise: Side = Side.PARTY) -> Side:
    """The side on a sheet; failing that, the one that its role or its being a sample suggests."""
    monsters = map(nameless, samples.MONSTERS.values())
    if who.role == Role.MONSTER or nameless(who) in monsters:
        return who.side or Side.FOES
    return who.side or (Side.PARTY if who.role in (Role.PLAYER, Role.HIRELING) else otherwise)


def own_squads(side: Side) -> list[Squad]:
    """The reader's own combatants on a side."""
    return squads(who for who in stored_roster() if side_of(who) == side)


def cast(*first: Combatant) -> dict[str, Combatant]:
    """Everybody on offer, by name. The reader's own Goblin takes the place of the sample."""
    offered: dict[str, Combatant] = {}
    for who in (*first, *(who for who, _ in squads(stored_roster())), *sample_cast()):
        offered.setdefault(who.name, who)
    return offered


def duellists() -> tuple[SheetForm, SheetForm]:
    """The two sheets of a duel."""
    everybody = list(cast().values())
    return SheetForm("Personaggio", "Ada", everybody), SheetForm("Avversario", "Orco", everybody)
