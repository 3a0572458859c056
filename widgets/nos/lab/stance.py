"""The best stance: what to do at each pair of PF, and what that is worth."""

from functools import lru_cache

from markupsafe import Markup

from nos_rules.nos import Stance, best_stance, duel_odds
from nos_rules.nos.combatant import NUMBERS
from nos_rules.nos.lab.stance import BestStance
from nos_rules.nos.lab.tables import Order
from nos_widgets import house, kit
from nos_widgets.kit import Buttons, Number, Panel, View, percent
from nos_widgets.nos.lab.cast import duellists
from nos_widgets.nos.lab.duel import ORDERS
from nos_widgets.nos.lab.report import headline
from nos_widgets.nos.lab.stance_map import stance_map

_, LEAST_HP, MOST_HP = NUMBERS["hp"]


class StancePanel(Panel):
    """Two fighters; the map of the best attack, and the advice for one moment of their duel."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self._solve = lru_cache(1)(best_stance)  # moving about the map must not solve it again
        self.hero, self.foe = duellists()
        self.foe_stance = Buttons("Attacco dell'avversario", Stance)
        self.order = Buttons("Il personaggio agisce", Order)
        self.hp = Number("PF del personaggio", self.hero.value.hp, LEAST_HP, MOST_HP)
        self.foe_hp = Number("PF dell'avversario", self.foe.value.hp, LEAST_HP, MOST_HP)
        self.hero.choice.on_change(lambda: self.hp.set(self.hero.value.hp))
        self.foe.choice.on_change(lambda: self.foe_hp.set(self.foe.value.hp))
        duel = self.hero, self.foe, self.foe_stance
        self.worth = View(self._worth, *duel)
        self.map = View(self._map, *duel, self.order, self.hp, self.foe_hp)
        super().__init__(
            "L'attacco migliore",
            ("N07", "N12"),
            kit.row(self.hero, self.foe),
            self.foe_stance,
            self.worth,
            kit.row(kit.column(self.order, kit.row(self.hp, self.foe_hp)), self.map),
        )

    def _best(self) -> BestStance:
        duel = self.hero.value, self.foe.value
        return self._solve(*duel, foe_stance=self.foe_stance.value, settings=self._settings)

    def _worth(self) -> Markup:
        best, duel = self._best(), (self.hero.value, self.foe.value)
        against = self.foe_stance.value
        always = {
            f"sempre {s}": duel_odds(
                *duel, stance=s, foe_stance=against, settings=self._settings
            ).win
            for s in Stance
        }
        return kit.join(
            kit.figures(
                ("vittoria, seguendo la mappa", percent(best.win)),
                ("con soli attacchi semplici", percent(best.simple_win)),
                ("punti guadagnati", f"+{kit.decimal(best.gain * 100, 1)}"),
            ),
            kit.bars(always | {"seguendo la mappa": best.win}, "Vittoria, partendo illesi"),
        )

    def _map(self) -> Markup:
        best, order = self._best(), self.order.value
        if order not in best.maps:
            return kit.note(f"In questo duello non capita mai che il personaggio agisca {order}.")
        hp, foe_hp = (
            min(self.hp.value, self.hero.value.hp),
            min(self.foe_hp.value, self.foe.value.hp),
        )
        advice = f"Con {hp} PF contro {foe_hp}: attacco {best.at(hp, foe_hp, order)}."
        return kit.join(
            headline(advice),
            stance_map(best.maps[order], f"Se il personaggio {ORDERS[order]}", (hp, foe_hp)),
        )
