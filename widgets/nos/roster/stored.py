"""The reader's roster in the store, as the same CSV that they can download."""

import uuid
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from nos_rules import RulesError
from nos_rules.nos import Combatant, read_roster, roster_csv
from nos_widgets import store
from nos_widgets.store import StoreError

KEY = "combattenti"


def load() -> list[Combatant]:
    """The stored roster, or a refusal if it cannot be read."""
    text = store.current().read(KEY)
    return read_roster(text.encode("utf-8", "replace")) if text else []


def stored_roster() -> list[Combatant]:
    """The reader's own combatants: none if they cannot be read, which the editor reports."""
    try:
        return load()
    except RulesError:
        return []


def save(roster: Sequence[Combatant], done: Callable[[StoreError | None], None]) -> None:
    """Store a roster, if it is within a file's limits. An unreadable one is set aside first."""
    data, shelf = roster_csv(roster), store.current()
    read_roster(data)

    def write(error: StoreError | None = None) -> None:
        if error:
            done(error)
        else:
            shelf.write(KEY, data.decode("utf-8-sig"), done)

    try:
        load()
    except RulesError:
        shelf.write(f"{KEY}-illeggibili-{uuid.uuid4().hex[:8]}", shelf.read(KEY) or "", write)
    else:
        write()


def numbered(roster: Iterable[Combatant], one: Combatant, copies: int) -> list[Combatant]:
    """Copies under names that the roster does not have yet: Goblin 3 follows Goblin 2."""
    taken = {each.name for each in roster}
    if copies == 1 and not taken & {one.name, f"{one.name} 1"}:
        return [one]
    names = (f"{one.name} {n}" for n in count(2 if one.name in taken else 1))
    free = (name for name in names if name not in taken)
    return [replace(one, name=next(free)) for _ in range(copies)]


def merged(roster: Iterable[Combatant], file: Iterable[Combatant]) -> list[Combatant]:
    """The roster with a file's combatants, who take the place of any with the same name."""
    arrivals: dict[str, Combatant] = {}
    for one in file:
        fresh = numbered(arrivals.values(), one, 1)[0] if one.name in arrivals else one
        arrivals[fresh.name] = fresh
    return list(({each.name: each for each in roster} | arrivals).values())
