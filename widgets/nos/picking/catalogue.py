"""Everybody who can be chosen: the party as it is now, the reader's lists, the edition's, ours."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from typing import Any

from nos_rules.nos import Combatant, samples
from nos_rules.nos.bestiary import classics, search, search_text
from nos_widgets.edition import edition
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.lists import KeptBestiary, KeptRoster, Sheets, distinct

Key = tuple[str, str]  # where it comes from, and its id there; the name, where there is no id

GIVEN, PARTY, ROSTER, BESTIARY, OURS = "qui", "compagnia", "mio elenco", "bestiario", "esempio"
EDITION = "edizione"
MOST_OFFERED = 80


@cache
def ours() -> Mapping[str, Combatant]:
    """Every sample adventurer, hireling and monster, and the classic creatures."""
    lists: list[Any] = [classics(), samples.MONSTERS, samples.HIRELINGS, samples.ADVENTURERS]
    return ChainMap(*lists)  # it lists the last first


class Catalogue:
    """Combatants by `Key`. Watch its `models` to follow their changes."""

    def __init__(self, first: Iterable[Combatant] = ()) -> None:
        self._first = {who.name: who for who in first}
        self._of_edition = edition().creatures
        self.adventure, self.roster, self.bestiary = KeptAdventure(), KeptRoster(), KeptBestiary()
        self.models = self.adventure, self.roster, self.bestiary

    def _sources(self) -> dict[str, Mapping[str, Combatant]]:
        return {
            GIVEN: self._first,
            PARTY: {each.id: each.sheet for each in self.adventure.value.present},
            ROSTER: self.roster.value,
            BESTIARY: self.bestiary.value,
            EDITION: self._of_edition,
            OURS: ours(),
        }

    def __len__(self) -> int:
        return sum(map(len, self._sources().values()))

    def get(self, key: Key) -> Combatant | None:
        """The sheet under a key, if it is still there."""
        return self._sources().get(key[0], {}).get(key[1])

    def named(self, name: str) -> list[Key]:
        """The keys of all who have this name."""
        return [
            (source, id)
            for source, listed in self._sources().items()
            for id, its_name in _names(listed).items()
            if its_name == name
        ]

    def found(self, query: str) -> list[Key]:
        """Those that match, or all of them. A long bestiary leaves room for the others."""
        keys: list[Key] = []
        for source, listed in self._sources().items():
            ids = search(_index(listed), query) if query.strip() else listed
            keys += ((source, id) for id in islice(ids, MOST_OFFERED))
        party = self.adventure.value.party
        twins = [(OURS, who.name) for who in party if samples.ADVENTURERS.get(who.name) == who]
        return [key for key in keys if key not in twins]

    def labels(self, keys: Iterable[Key]) -> dict[str, Key]:
        """A label for each: the reader's own Goblin must not hide the sample."""
        names = {source: _names(listed) for source, listed in self._sources().items()}
        seen, options = set(), []
        for source, id in dict.fromkeys(keys):
            if name := names[source].get(id):
                options.append((f"{name} ({source})" if name in seen else name, (source, id)))
                seen.add(name)
        return distinct(options)


def _names(listed: Mapping[str, Combatant]) -> Mapping[str, str]:
    """Without reading the sheets that have not been read yet."""
    if isinstance(listed, Sheets):
        return listed.names
    return {id: id if listed is ours() else listed[id].name for id in listed}


def _index(listed: Mapping[str, Combatant]) -> Mapping[str, str]:
    if isinstance(listed, Sheets):
        return listed.index
    return {id: search_text(who.name, who.notes) for id, who in listed.items()}
