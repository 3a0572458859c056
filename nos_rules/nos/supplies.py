"""What gets used up: ammunition, spells and items. The original counts none: all this is ours."""

from dataclasses import replace

from nos_rules.errors import RulesError, quoted
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Item, Weapon
from nos_rules.nos.spells import MAX_COUNT, Spell

Supply = Weapon | Spell | Item
"""Each has a `name`, and the uses `left`: None if they are not counted."""


def counted_supplies(who: Combatant) -> list[Supply]:
    """All that has a count on a sheet. Weapons of one name share their ammunition."""
    held = who.weapon, *(each for routine in who.routines for each in routine), *who.spares
    weapons = {each.name: each for each in held if each and each.left is not None}
    others: list[Supply] = [*who.spells, *who.items]
    return [*weapons.values(), *(each for each in others if each.left is not None)]


def count_text(supply: Supply) -> str:
    """A name with its count, if it has one.

    >>> count_text(Spell("Sonno", uses=2, used=1)), count_text(Item("pozione", count=3))
    ('Sonno 1/2', 'pozione ×3')
    """
    if supply.left is None:
        return supply.name
    if isinstance(supply, Spell):
        return f"{supply.name} {supply.left}/{supply.uses}"
    return f"{supply.name} ×{supply.left}"


def counts_text(who: Combatant) -> str:
    """All of a sheet's counts on one line; empty if it has none."""
    return " · ".join(map(count_text, counted_supplies(who)))


def named(who: Combatant, name: str, kind: type[Spell | Item]) -> Spell | Item | None:
    """A creature's spell or item of that name: one that is not used up, if there is any."""
    held = who.spells if kind is Spell else who.items
    alike = [each for each in held if each.name.casefold() == name.casefold()]
    return min(alike, key=lambda each: each.left == 0, default=None)


def used_up(who: Combatant, supply: Supply) -> str:
    """Why it cannot be used; empty if it can."""
    if supply.left != 0:
        return ""
    if isinstance(supply, Item):
        return f"{who.name} non ha più {quoted(supply.name)}."
    what = "le munizioni" if isinstance(supply, Weapon) else "i lanci"
    return f"{who.name} ha finito {what} di {quoted(supply.name)}."


def spend(who: Combatant, supply: Supply, times: int = 1) -> Combatant:
    """A sheet after one of its supplies is used so many times. Below 0, it gets some back."""
    if supply.left is None:
        return who
    if times > 0 and (refusal := used_up(who, supply)):
        raise RulesError(refusal)
    left = min(max(0, supply.left - times), MAX_COUNT)
    if isinstance(supply, Weapon):
        return _with_ammunition(who, supply.name, left)
    if isinstance(supply, Item):
        at, item = who.items.index(supply), replace(supply, count=left)
        return replace(who, items=(*who.items[:at], item, *who.items[at + 1 :]))
    at, spell = who.spells.index(supply), replace(supply, used=max(0, (supply.uses or 0) - left))
    return replace(who, spells=(*who.spells[:at], spell, *who.spells[at + 1 :]))


def _with_ammunition(who: Combatant, name: str, left: int) -> Combatant:
    def loaded(weapon: Weapon) -> Weapon:
        shares = weapon.name == name and weapon.left is not None
        return replace(weapon, ammunition=left) if shares else weapon

    return replace(
        who,
        weapon=who.weapon and loaded(who.weapon),
        spares=tuple(map(loaded, who.spares)),
        routines=tuple(tuple(map(loaded, routine)) for routine in who.routines),
    )


def refreshed(who: Combatant) -> Combatant:
    """A sheet after a day of rest, which gives back its spells and nothing else."""
    if not any(spell.used for spell in who.spells):
        return who
    return replace(who, spells=tuple(replace(spell, used=0) for spell in who.spells))
