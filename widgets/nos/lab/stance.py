"""The best stance: what to do at each pair of PF, and what that is worth."""

from functools import lru_cache

from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.nos import Combatant, Settings, best_stance, duel_odds
from nos_rules.nos.health import starting_health
from nos_rules.nos.lab.stance import BestStance
from nos_rules.nos.lab.tables import Order
from nos_widgets import kit
from nos_widgets.exact import actions_note, without_actions
from nos_widgets.kit import Buttons, Number, percent
from nos_widgets.kit.comparison import headline
from nos_widgets.kit.runner import redraw_dimmed
from nos_widgets.nos.lab.duel import ORDERS
from nos_widgets.nos.lab.duellists import Duellists
from nos_widgets.nos.lab.stance_map import stance_map
from nos_widgets.notebook import InForce


class StanceForm(kit.Form[dict[str, object]]):
    """A duel, and one moment of it. The PF start again from a sheet whenever its own change."""

    def __init__(self, hero: Combatant | None, foe: Combatant | None, settings: InForce) -> None:
        super().__init__()
        self._settings = settings
        self.pair = self.add(Duellists(hero, foe), "pair")
        self.foe_stance = self.add(Buttons[str]("Attacco dell'avversario", [""]), "foe_stance")
        self.order = self.add(Buttons("Il personaggio agisce", Order), "order")
        self.hp = self.add(Number("PF del personaggio", 1, 1, 1), "hp")
        self.foe_hp = self.add(Number("PF dell'avversario", 1, 1, 1), "foe_hp")
        self._followed: dict[Number, tuple[int, int | None]] = {}
        self.children = self.pair, self.foe_stance
        kit.watch(self.changed, settings)
        self.changed()

    def render(self) -> None:
        self.foe_stance.offer(list(self._settings.value.stances))
        for field, picker in (self.hp, self.pair.hero), (self.foe_hp, self.pair.foe):
            if (who := kit.valid(picker)) and self._followed.get(field) != (who.hp, who.current_hp):
                self._followed[field] = who.hp, who.current_hp
                field.limit(1, who.hp)
                field.set(max(1, starting_health(who).hp), notify=False)


class StancePanel(kit.Panel):
    """The map of the best attack, and the advice for one moment of a duel.

    Given fighters, it leaves the stored ones alone.

    Attributes:
        form: Its `value` has the `pair` of fighters, `foe_stance`, `order`, `hp` and `foe_hp`.
    """

    def __init__(
        self,
        hero: Combatant | None = None,
        foe: Combatant | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = InForce("nos", settings)
        self.form = form = StanceForm(hero, foe, self.settings)
        if not (hero or foe):
            form.keep("tattica")
        # Moving about the map must not solve the duel again.
        self._solved, self._always = lru_cache(1)(_solved), lru_cache(1)(_always)
        self.worth, self.map = kit.View(self._worth), kit.View(self._map)
        redraw_dimmed([self.map, self.worth], form)
        moment = kit.column(form.order, kit.row(form.hp, form.foe_hp))
        parts = form, self.worth, kit.row(moment, self.map)
        super().__init__("L'attacco migliore", ("N07", "N12"), *parts)

    @property
    def result(self) -> BestStance:
        """The maps on screen."""
        pair, against = self.form.pair.value, self.form.foe_stance.value
        if isinstance(best := self._solved(*pair, against, self.settings.value), RulesError):
            raise best
        return best

    @property
    def advice(self) -> str:
        """The best stance at the chosen moment."""
        return self.result.at(self.form.hp.value, self.form.foe_hp.value, self.form.order.value)

    def _worth(self) -> Markup:
        best, form = self.result, self.form
        always = self._always(*form.pair.value, form.foe_stance.value, self.settings.value)
        return kit.join(
            kit.figures(
                ("vittoria, seguendo la mappa", percent(best.win)),
                ("con soli attacchi semplici", percent(best.simple_win)),
                ("punti percentuali in più", f"+{kit.decimal(best.gain * 100, 1)}"),
            ),
            kit.bars(always | {"seguendo la mappa": best.win}, "Vittoria, dai PF della scheda"),
            actions_note(self.settings.value),
        )

    def _map(self) -> Markup:
        best, order = self.result, self.form.order.value
        if order not in best.maps:
            return kit.note(f"In questo duello non capita mai che il personaggio agisca {order}.")
        hp, foe_hp = self.form.hp.value, self.form.foe_hp.value
        return kit.join(
            headline(f"Con {hp} PF contro {foe_hp}: attacco {self.advice}."),
            stance_map(best.maps[order], f"Se il personaggio {ORDERS[order]}", (hp, foe_hp)),
        )


def _solved(
    hero: Combatant, foe: Combatant, against: str, settings: Settings
) -> BestStance | RulesError:
    """A refusal is kept too, since it takes as long as an answer."""
    try:
        return best_stance(hero, foe, foe_stance=against, settings=without_actions(settings))
    except RulesError as refusal:
        return refusal


def _always(hero: Combatant, foe: Combatant, against: str, settings: Settings) -> dict[str, float]:
    return {
        f"sempre {each}": duel_odds(
            hero, foe, stance=each, foe_stance=against, settings=without_actions(settings)
        ).win
        for each in settings.stances
    }
