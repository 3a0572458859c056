"""Working the table as a reader does: by the labels on screen."""

from datetime import UTC, datetime

import ipywidgets as w

from nos_rules import dice
from nos_rules.nos import Combatant, Side, Weapon
from nos_rules.nos.fight import commands as c
from nos_widgets.kit import Field, Fold, View
from nos_widgets.nos.adventure import Adventure, Encounter, KeptAdventure
from nos_widgets.nos.table import GameTable
from tests.widgets import screen


def one(name, hp=10, **more):
    """CA 10, no modifiers and a d8: a d20 of 10 hits, and the damage is the die."""
    return Combatant(
        name, hp, more.pop("armor_class", 10), **{"weapon": Weapon("spada", "1d8")} | more
    )


def prepare(party, **encounters):
    """Store an adventure, as another tool would."""
    prepared = tuple(Encounter(name, tuple(foes)) for name, foes in encounters.items())
    adventure = Adventure((), prepared or Adventure.encounters).with_party(party)
    KeptAdventure().change(lambda _: adventure)


def stored():
    return KeptAdventure().value


def duel(*party, foes=None, dice="veri, con la guida", faces="", begin=True):
    """The party acts first, in order, and then the foes."""
    party, foes = (
        party or [one("Ada", spares=(Weapon("pugnale", "1d4"),))],
        foes or [one("Orco", 20, level=0)],
    )
    prepare(party, Tana=foes, Pozzo=[one("Ratto", 2)])
    hands = Hands(faces).fill({"Dadi": dice, "Tira prima sorpresa e reazione": True}).tap("Tana")
    for place, who in enumerate([*party, *foes]):
        hands.do(c.Overrule(who.name, initiative=9 - place))
    return hands.tap("Comincia lo scontro") if begin else hands


class Hands:
    def __init__(self, faces="", **arguments):
        self.table = GameTable(dice.Typed(faces, then=dice.Seeded(1)), **arguments)

    @property
    def fight(self):
        return self.table.fight

    @property
    def html(self):
        return "\n".join(each.value for each in screen.parts(self.table) if isinstance(each, View))

    @property
    def text(self):
        return screen.text(self.table)

    def names(self, side=Side.PARTY):
        return [each.name for each in self.fight.fighters if each.side == side]

    def do(self, *commands):
        self.table.session.do(*commands)
        return self

    def find(self, kind, label, label_of):
        found = [
            p for p in screen.parts(self.table) if isinstance(p, kind) and label_of(p) == label
        ]
        assert found, f"no «{label}» in sight among {list(screen.buttons(self.table))}: {self.text}"
        return found[0]

    def key(self, label):
        return self.find(w.Button, label, lambda each: each.description.split("\n")[0])

    def tap(self, *labels):
        for label in labels:
            self.key(label).click()
        return self

    def open(self, *titles):
        for title in titles:
            fold = self.find(Fold, title, lambda f, start=title: f.toggle.description[: len(start)])
            fold.toggle.value = True
        return self

    def card(self, name, tab="Ferisci"):
        return self.tap(f"Apri {name}").fill({"Che cosa": tab})

    def fill(self, values):
        for label, value in values.items():
            control = self.find(Field, label, lambda each: each.label).control
            setattr(control, "label" if hasattr(control, "options") else "value", value)
        return self

    def upload(self, label, data):
        picker = self.find(w.FileUpload, label, lambda each: each.description)
        picker.value = (
            {
                "name": "a.csv",
                "type": "",
                "size": len(data),
                "last_modified": datetime.now(UTC),
                "content": memoryview(data),
            },
        )
        return self
