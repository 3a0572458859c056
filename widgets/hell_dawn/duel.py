"""The exact odds of a plain duel."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from nos_rules.hell_dawn import Character, duel_odds, samples
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.duel import MAX_CONSTITUTION
from nos_widgets import house
from nos_widgets.hell_dawn.form import Form, bonus, statistic
from nos_widgets.hell_dawn.views import provisional, rests_on
from nos_widgets.kit import (
    Choice,
    Number,
    Panel,
    View,
    decimal,
    figures,
    histogram,
    join,
    note,
    percent,
    row,
)

SHOWN_TURNS = 30


class _Duellist(Form):
    def __init__(self, sample: Character) -> None:
        super().__init__()
        self._sample, name = sample, sample.name
        plain = {each.name: each for each in (BARE_HANDS, *samples.WEAPONS) if not each.poison}
        self.weapon = self.watch(Choice(f"Arma di {name}", plain, sample.weapons[0]))
        self.numbers = {
            "dexterity": statistic(f"Destrezza di {name}", sample.dexterity),
            "strength": statistic(f"Forza di {name}", sample.strength),
            "constitution": Number(
                f"Costituzione di {name}", sample.constitution, 1, MAX_CONSTITUTION
            ),
            "protection": bonus(f"Protezione di {name}", sample.protection, low=0),
        }
        self.children = self.weapon, row(*map(self.watch, self.numbers.values()))

    @property
    def value(self) -> Character:
        numbers: dict[str, Any] = {name: field.value for name, field in self.numbers.items()}
        return replace(self._sample, weapons=(self.weapon.value,), **numbers)


def duel() -> Panel:
    """Who wins between John and Malcom, and how soon."""
    settings = house.current().hell_dawn
    john, malcom = _Duellist(samples.JOHN), _Duellist(samples.MALCOM)

    def odds() -> Markup:
        found = duel_odds(john.value, malcom.value, settings)
        if found.mean_turns is None:
            stuck = "Stallo: nessuno dei due può ferire l'altro, e il duello non finisce mai."
            return join(provisional(stuck), rests_on(found.rulings))
        early = {turn: chance for turn, chance in found.turns.items() if turn <= SHOWN_TURNS}
        later = 1 - sum(early.values())
        return join(
            figures(
                ("vince John", percent(found.win)),
                ("vince Malcom", percent(found.loss)),
                ("turni, in media", decimal(found.mean_turns, 1)),
            ),
            provisional("Questi numeri sono esatti, ma solo per il nostro sistema base."),
            histogram(early, "In quale turno finisce", "turno", span=(1, SHOWN_TURNS)),
            note(f"Dura più di {SHOWN_TURNS} turni: {percent(later)}.") if later > 0.001 else "",
            rests_on(found.rulings),
        )

    return Panel("Un duello", ["H01"], row(john, malcom), View(odds, john, malcom))
