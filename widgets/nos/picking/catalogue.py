"""Everybody who can be chosen: the reader's own first, then ours."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Any

from nos_rules.nos import Combatant, samples
from nos_rules.nos.bestiary import Bestiary, classics, search, searchable
from nos_widgets.nos.stored import StoredBestiary, StoredRoster

Key = tuple[str, str]  # where it comes from, and its name

GIVEN, ROSTER, BESTIARY, OURS = "qui", "mio elenco", "bestiario", "esempio"
MOST_OFFERED = 80


@cache
def ours() -> Mapping[str, Combatant]:
    """Every sample adventurer, hireling and monster, and the classic creatures."""
    lists: list[Any] = [classics(), samples.MONSTERS, samples.HIRELINGS, samples.ADVENTURERS]
    return ChainMap(*lists)  # it lists the last first


class Catalogue:
    """Combatants by `Key`. Watch its `roster` and `bestiary` to follow their changes."""

    def __init__(self, first: Iterable[Combatant] = ()) -> None:
        self._first = {who.name: who for who in first}
        self.roster, self.bestiary = StoredRoster(), StoredBestiary()

    def _sources(self) -> dict[str, Mapping[str, Combatant]]:
        own = {who.name: who for who in self.roster.value}
        return {GIVEN: self._first, ROSTER: own, BESTIARY: self.bestiary.value, OURS: ours()}

    def __len__(self) -> int:
        return sum(map(len, self._sources().values()))

    def get(self, key: Key) -> Combatant | None:
        """The sheet under a key, if it is still there."""
        return self._sources().get(key[0], {}).get(key[1])

    def named(self, name: str) -> list[Key]:
        """The keys of all who have this name."""
        return [(source, name) for source, listed in self._sources().items() if name in listed]

    def found(self, query: str) -> list[Key]:
        """Those that match, or all of them. A long bestiary leaves room for the others."""
        keys: list[Key] = []
        for source, listed in self._sources().items():
            names = search(_index(listed), query) if query.strip() else listed
            keys += ((source, name) for name in islice(names, MOST_OFFERED))
        return keys

    def labels(self, keys: Iterable[Key]) -> dict[str, Key]:
        """A label for each: the reader's own Goblin must not hide the sample."""
        labels: dict[str, Key] = {}
        for source, name in dict.fromkeys(keys):
            labels[f"{name} ({source})" if name in labels else name] = source, name
        return labels


def _index(listed: Mapping[str, Combatant]) -> Mapping[str, str]:
    if isinstance(listed, Bestiary):
        return listed.index
    return {name: searchable(f"{name} {who.notes}") for name, who in listed.items()}
