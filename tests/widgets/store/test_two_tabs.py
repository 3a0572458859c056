"""Random edits, undos, restores and crashes from two tabs, against a model that has no store.

The model is a dictionary from a creature's list and name to its PF, and each tab's own changes.
"""

import random
from dataclasses import replace

import pytest

from nos_widgets import store
from nos_widgets.archive import HERE, THERE
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.lists import KeptBestiary, KeptRoster
from tests.widgets.nos.table.hands import one
from tests.widgets.store.tabs import backed_up, new_tab, opened, press

LISTS = "elenco", "bestiario", "compagnia"
STEPS = 60


class Killed(BaseException):
    """The process has ended."""


class Tab:
    def __init__(self):
        self.store = new_tab()
        self.kept = dict(zip(LISTS, (KeptRoster(), KeptBestiary(), KeptAdventure()), strict=True))
        self.changes = {name: [] for name in LISTS}  # the model's: (before, after) of each

    def sheets(self, where):
        """By id, as this tab shows them, which may be behind."""
        value = self.kept[where].value
        return {m.id: m.sheet for m in value.members} if where == "compagnia" else value.readable()

    def shown(self):
        self.store.catch_up()
        everyone = [(where, who) for where in LISTS for who in self.sheets(where).values()]
        found = {(where, who.name): who.hp for where, who in everyone}
        assert len(found) == len(everyone)
        return found

    def load(self, where, sheets):
        """Add these, or update those of the same name."""
        if where != "compagnia":
            return self.kept[where].load(sheets)
        return self.kept[where].change(
            lambda now: now.with_members({w.name: w for w in (*now.party, *sheets)}.values())
        )

    def remove(self, where, id):
        if where != "compagnia":
            return self.kept[where].remove([id])
        return self.kept[where].change(
            lambda now: replace(now, members=tuple(m for m in now.members if m.id != id))
        )

    def die_while_writing(self):
        """At the last statement of its next write, with the records already handed over."""
        database = self.store._database()

        class Dying:
            __enter__, execute, close = (lambda _: _), database.execute, database.close

            def __exit__(self, *_):
                database.close()

            def executemany(self, statement, rows):
                if "revisions" in statement:
                    raise Killed
                database.executemany(statement, rows)

        self.store._connection = Dying()
        self.store.forget_followers()


class Evening:
    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), iter(range(1, 1000))
        KeptAdventure().change(lambda now: now.with_party([]))
        self.tabs, self.model, self.backups = [Tab(), Tab()], {}, []

    def newcomers(self):
        return [one(f"N{next(self.numbers)}x") for _ in range(self.chance.randint(1, 3))]

    def apply(self, after):
        before = {key: self.model.get(key) for key in after}
        self.model = {key: hp for key, hp in (self.model | after).items() if hp}
        return before, after

    def take_back(self, before, after):
        self.apply({key: before[key] for key in after if self.model.get(key) == after[key]})

    def add(self, tab, where):
        tab.load(where, sheets := self.newcomers())
        tab.changes[where].append(self.apply({(where, who.name): who.hp for who in sheets}))

    def alive(self, tab, where):
        sheets = tab.sheets(where).items()
        return [(id, who) for id, who in sheets if (where, who.name) in self.model]

    def edit(self, tab, where):
        if sheets := self.alive(tab, where):
            who = replace(self.chance.choice(sheets)[1], hp=10 + next(self.numbers))
            tab.load(where, [who])
            tab.changes[where].append(self.apply({(where, who.name): who.hp}))

    def remove(self, tab, where):
        if sheets := self.alive(tab, where):
            id, who = self.chance.choice(sheets)
            tab.remove(where, id)
            tab.changes[where].append(self.apply({(where, who.name): None}))

    def undo(self, tab, where):
        if tab.changes[where]:
            tab.kept[where].undo()
            self.take_back(*tab.changes[where].pop())

    def back_up(self, tab, where):
        self.backups.append((backed_up(), dict(self.model)))

    def restore(self, tab, where):
        if not self.backups:
            return
        data, held = self.chance.choice(self.backups)
        archive, answer = opened(data), self.chance.choice([HERE, THERE])
        differing = {key for key in held if self.model.get(key, held[key]) != held[key]}
        asked = {choice.label.split()[0] for choice in archive.choices.values()}
        assert asked == {name for _, name in differing}
        for choice in archive.choices.values():
            choice.value = answer
        taken = {k: hp for k, hp in held.items() if answer == THERE or k not in self.model}
        if any(self.model.get(key) != hp for key, hp in taken.items()):
            press(archive, "Ripristina")
            change = self.apply({k: hp for k, hp in taken.items() if self.model.get(k) != hp})
            if self.chance.random() < 0.5:
                self.add(self.chance.choice(self.tabs), where)
                press(archive, "Annulla il ripristino")
                self.take_back(*change)

    def crash(self, tab, where):
        tab.die_while_writing()
        with pytest.raises(Killed):
            tab.load(where, self.newcomers())
        self.tabs[self.tabs.index(tab)] = Tab()

    def step(self):
        tab, where = self.chance.choice(self.tabs), self.chance.choice(LISTS)
        store.install(tab.store)
        common, rare = (self.add, self.edit, self.remove, self.undo), (self.back_up, self.crash)
        self.chance.choice([*common, *common, self.restore, self.restore, *rare])(tab, where)


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_missing_that_was_not_deleted_on_purpose(seed):
    evening = Evening(seed)
    for _ in range(STEPS):
        evening.step()
        assert Tab().shown() == evening.model
        if evening.chance.random() < 0.3:  # or else the tabs go on without having heard
            assert [tab.shown() for tab in evening.tabs] == [evening.model] * 2
