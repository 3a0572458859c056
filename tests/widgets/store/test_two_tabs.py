"""Random edits, undos, restores and crashes from two tabs, against a model that has no store.

The model is a dictionary from a creature's list and name to its PF, and each tab's own changes.
An encounter has the name of its only foe. For a fight, the model is the wounds dealt in it.
"""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.nos import Fight
from nos_rules.nos.fight import commands as c
from nos_widgets import store
from nos_widgets.archive import HERE, THERE
from nos_widgets.nos.adventure import Encounter, KeptAdventure
from nos_widgets.nos.lists import KeptBestiary, KeptRoster
from nos_widgets.session import Session, saves
from tests.widgets.nos.table.hands import one
from tests.widgets.store.tabs import backed_up, new_tab, opened, press

LISTS = "elenco", "bestiario", "compagnia", "incontri"
STEPS = 60


class Killed(BaseException):
    """The process has ended."""


def die_while_writing(tab):
    """At the last statement of its next write, with the records already handed over."""
    database = tab._database()

    class Dying:
        __enter__, execute, close = (lambda _: _), database.execute, database.close

        def __exit__(self, *_):
            database.close()

        def executemany(self, statement, rows):
            if "revisions" in statement:
                raise Killed
            database.executemany(statement, rows)

    tab._connection = Dying()
    tab.forget_followers()


def with_encounters(adventure, foes):
    named = {each.name: each for each in adventure.encounters}
    for who in foes:
        named[who.name] = replace(named.get(who.name, Encounter(who.name)), foes=(who,))
    return replace(adventure, encounters=tuple(named.values()))


class Tab:
    def __init__(self):
        self.store = new_tab()
        models = KeptRoster(), KeptBestiary(), KeptAdventure(), KeptAdventure()
        self.kept = dict(zip(LISTS, models, strict=True))
        self.changes = {name: [] for name in LISTS}  # the model's: (before, after) of each

    def sheets(self, where):
        """By id, as this tab shows them, which may be behind."""
        value = self.kept[where].value
        if where == "incontri":
            return {each.id: each.foes[0] for each in value.encounters if each.foes}
        return {m.id: m.sheet for m in value.members} if where == "compagnia" else value.readable()

    def shown(self):
        self.store.catch_up()
        everyone = [(where, who) for where in LISTS for who in self.sheets(where).values()]
        found = {(where, who.name): who.hp for where, who in everyone}
        assert len(found) == len(everyone)
        return found

    def load(self, where, sheets):
        """Add these, or update those of the same name."""
        if where == "incontri":
            return self.kept[where].change(lambda now: with_encounters(now, sheets))
        if where != "compagnia":
            return self.kept[where].load(sheets)
        return self.kept[where].change(
            lambda now: now.with_members({w.name: w for w in (*now.party, *sheets)}.values())
        )

    def remove(self, where, id):
        if not (part := {"compagnia": "members", "incontri": "encounters"}.get(where)):
            return self.kept[where].remove([id])
        return self.kept[where].change(
            lambda now: replace(now, **{part: tuple(e for e in getattr(now, part) if e.id != id)})
        )


class Evening:
    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), iter(range(1, 1000))
        KeptAdventure().change(lambda now: now.with_party([]).with_foes([]))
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
        die_while_writing(tab.store)
        with pytest.raises(Killed):
            tab.load(where, self.newcomers())
        self.tabs[self.tabs.index(tab)] = Tab()

    def step(self):
        tab, where = self.chance.choice(self.tabs), self.chance.choice(LISTS)
        store.install(tab.store)
        common, rare = (self.add, self.edit, self.remove, self.undo), (self.back_up, self.crash)
        self.chance.choice([*common, *common, self.restore, self.restore, *rare])(tab, where)


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_missing_that_was_not_deleted_on_purpose(seed):
    evening = Evening(seed)
    for _ in range(STEPS):
        evening.step()
        assert Tab().shown() == evening.model
        if evening.chance.random() < 0.3:  # or else the tabs go on without having heard
            assert [tab.shown() for tab in evening.tabs] == [evening.model] * 2


def session():
    new_tab()
    return Session(Fight, lambda _: Fight.start([], [], begin=False), lambda f: f.fighters[0].name)


class Fights:
    """Each is named after its only fighter, who has 500 PF."""

    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), iter(range(1, 1000))
        self.tabs, self.model, self.backups = [session(), session()], {}, []
        self.start(self.tabs[0])

    def start(self, tab):
        self.current = f"N{next(self.numbers)}x"
        tab.start(Fight.start([], [], begin=False).do(c.Join([one(self.current, 500)])))
        self.model[self.current] = ()

    def wound(self, tab):
        """A tab that is behind may refuse, and then shows the current fight."""
        with suppress(RulesError):
            tab.do(c.Hurt(self.current, points := self.chance.randint(1, 9)))
            self.model[self.current] += (points,)

    def undo(self, tab):
        tab.store.catch_up()
        if self.model[self.current]:
            tab.undo()
            self.model[self.current] = self.model[self.current][:-1]

    def other(self, tab):
        tab.store.catch_up()
        return self.chance.choice(tab.others() or [None])

    def reopen(self, tab):
        if other := self.other(tab):
            tab.reopen(other.id)
            self.current = other.name

    def delete(self, tab):
        if other := self.other(tab):
            tab.delete(other.id)
            del self.model[other.name]

    def back_up(self, tab):
        self.backups.append((backed_up(), dict(self.model)))

    def restore(self, tab):
        data, held = self.chance.choice(self.backups or [(None, {})])
        if held.keys() - self.model.keys():
            press(opened(data), "Ripristina")
            self.model = held | self.model

    def crash(self, tab):
        tab.store.catch_up()
        die_while_writing(tab.store)
        with pytest.raises(Killed):
            tab.do(c.Hurt(self.current, 1))
        self.tabs[self.tabs.index(tab)] = session()

    def step(self):
        store.install((tab := self.chance.choice(self.tabs)).store)
        rare = self.start, self.undo, self.reopen, self.delete, self.back_up, self.restore
        self.chance.choice([self.wound, self.wound, self.crash, *rare])(tab)


@pytest.mark.parametrize("seed", range(3))
def test_no_fight_and_no_wound_is_missing(seed):
    fights = Fights(seed)
    for _ in range(STEPS):
        fights.step()
        tab = session()
        found = {r.name: saves.opened(Fight, r)[0] for r in tab.store.records(tab.kind)}
        lost = {name: 500 - fight[name].health.hp for name, fight in found.items()}
        assert lost == {name: sum(wounds) for name, wounds in fights.model.items()}
        assert tab.title == fights.current
