"""The exact duel: who wins, and in how many rounds."""

from functools import partial
from typing import Any

from markupsafe import Markup

from nos_rules.errors import member, whole, yes_or_no
from nos_rules.nos import Combatant, Settings, Side, duel_odds
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.lab.duel import DuelOdds, spare_gear
from nos_rules.nos.lab.handled import uses_supplies
from nos_rules.nos.lab.tables import Order
from nos_rules.nos.tactics import Deflecting
from nos_widgets import kit, links
from nos_widgets.exact import actions_note, without_actions
from nos_widgets.kit import Buttons, Choice, percent
from nos_widgets.kit.comparison import mean
from nos_widgets.kit.runner import redraw_dimmed
from nos_widgets.nos.lab.duellists import Duellists
from nos_widgets.nos.lab.length import length_chart
from nos_widgets.notebook import InForce
from nos_widgets.share import Arrival, Share

ORDERS = {
    Order.FIRST: "agisce per primo",
    Order.TOGETHER: "agisce insieme all'avversario",
    Order.SECOND: "agisce per secondo",
}
WHEN = Deflecting.IN_DANGER, Deflecting.ALWAYS
Duel = dict[str, Any]  # the arguments of `duel_odds`, but for the settings

NO_DEFLECTION = "Qui nessuno dei due deflette."
NO_SUPPLIES = "Nel duello non si usano pozioni né incantesimi, e le munizioni non finiscono."


class DuelForm(kit.Form[Duel]):
    """Two fighters, their stances and their circumstances."""

    def __init__(self, hero: Combatant | None, foe: Combatant | None, settings: InForce) -> None:
        super().__init__()
        self._settings, stances = settings, list(settings.value.stances)
        self.pair = self.add(Duellists(hero, foe))
        fixed = {f"il personaggio {text}": order.value for order, text in ORDERS.items()}
        sides = {"nessuno": "", "il personaggio": "compagnia", "l'avversario": "avversari"}
        self.fields: dict[str, Any] = {
            "stance": Buttons("Attacco del personaggio", stances),
            "foe_stance": Buttons("Attacco dell'avversario", stances),
            "routine": Choice("Il personaggio attacca con", [0]),
            "foe_routine": Choice("L'avversario attacca con", [0]),
            "order": Choice("Iniziativa", {"si tira": "", **fixed}),
            "surprised": Choice("Chi è colto di sorpresa", sides),
            "deflections": Choice("Il personaggio deflette con", {"niente": 0}),
            "foe_deflections": Choice("L'avversario deflette con", {"niente": 0}),
            "deflecting": Choice("Quando si deflette", WHEN),
            "morale": kit.Flag("L'avversario tira il morale"),
        }
        stance, foe_stance, routine, foe_routine, *folded = map(self.add, self.fields.values())
        title = "Iniziativa, sorpresa, deflessioni e morale"
        self.fold = self.add(kit.Fold(title, lambda: kit.row(*folded).add_class("nos-wide")))
        columns = (self.pair.hero, routine, stance), (self.pair.foe, foe_routine, foe_stance)
        self.children = kit.row(*(kit.column(*each) for each in columns)), self.fold
        kit.watch(self.changed, settings)
        self.changed()

    def render(self) -> None:
        """Each is offered only the stances, the routines and the gear that it has."""
        for prefix, picker in ("", self.pair.hero), ("foe_", self.pair.foe):
            offered: dict[str, Any] = {"stance": list(self._settings.value.stances)}
            if who := kit.valid(picker):
                gear, routines = spare_gear(who), map(routine_text, who.attack_options)
                counts = range(len(gear) + 1)
                offered["deflections"] = {" e ".join(gear[:n]) or "niente": n for n in counts}
                offered["routine"] = {text: n for n, text in enumerate(routines)}
                kit.set_visible(self.fields[f"{prefix}routine"], len(offered["routine"]) > 1)
            for name, options in offered.items():
                self.fields[prefix + name].offer(options)

    def read(self) -> Duel:
        hero, foe = self.pair.value
        chosen = {name: field.value for name, field in self.fields.items()}
        return {"hero": hero, "foe": foe} | {k: None if v == "" else v for k, v in chosen.items()}

    def write(self, value: Duel) -> None:
        self.pair.value = value["hero"], value["foe"]
        self.render()
        for name, field in self.fields.items():
            field.value = "" if value[name] is None else value[name]


class DuelPanel(kit.Panel):
    """The odds of a duel follow every change. Given fighters, it leaves the stored ones alone.

    Attributes:
        form: Its `value` is the arguments of `duel_odds`, but for the settings.
    """

    def __init__(
        self,
        hero: Combatant | None = None,
        foe: Combatant | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = InForce("nos", settings)
        self.form = DuelForm(hero, foe, self.settings)
        self._untouched = self.form.pair.value
        if not (hero or foe):
            self.form.keep("duello")
        self.view = kit.View(lambda: self.settings.beside(self._draw))
        redraw_dimmed([self.view], self.form)
        self.share = Share("duello", self._link, self._arrival, self.form, settings=self.settings)
        rules = "N02", "N06", "N12", "N16", "N17"
        super().__init__(
            "Il duello esatto", rules, self.share.notice, self.form, self.view, self.share
        )

    @property
    def result(self) -> DuelOdds:
        """The odds on screen."""
        return duel_odds(**self.form.value, settings=without_actions(self.settings.value))

    def _draw(self, settings: Settings) -> Markup:
        duel = self.form.value
        odds, hero = duel_odds(**duel, settings=without_actions(settings)), duel["hero"].name
        if not odds.rounds:
            return kit.note("Stallo: così nessuno dei due può abbattere l'altro.")
        remarks = {
            "L'avversario cede prima di cadere": odds.rout,
            "Si arriva a uno stallo, in cui nessuno può più abbattere l'altro": odds.stalemate,
        }
        return kit.join(
            kit.figures(
                (f"vince {hero}", percent(odds.win)),
                (f"vince {duel['foe'].name}", percent(odds.loss)),
                ("cadono insieme", percent(odds.draw)),
            ),
            kit.note(
                f"In media il duello dura {mean(odds.mean_rounds)} round, "
                f"e {hero} perde {mean(odds.hp_lost)} PF."
            ),
            *(kit.note(f"{text}: {percent(p)}.") for text, p in remarks.items() if p),
            "" if duel["deflections"] or duel["foe_deflections"] else kit.note(NO_DEFLECTION),
            kit.note(NO_SUPPLIES) if any(map(uses_supplies, (duel["hero"], duel["foe"]))) else "",
            actions_note(settings),
            length_chart(odds.rounds),
        )

    def _link(self) -> dict[str, Any]:
        duel = self.form.value
        sheets = {key: duel[key].to_dict() for key in ("hero", "foe")}
        return duel | sheets | {"rules": links.changed(self.settings.value)}

    def _arrival(self, data: dict[str, Any]) -> Arrival:
        settings = links.received("nos", links.part(data, "rules"))
        duel = _linked(data, settings)
        pair = duel["hero"], duel["foe"]
        spared = kit.valid(self.form.pair) in (self._untouched, pair)
        return Arrival(
            f"il duello tra {pair[0].name} e {pair[1].name}",
            partial(self.form.set, duel),
            "" if spared else "i duellanti che avevi scelto qui",
            settings,
        )


def _linked(data: dict[str, Any], settings: Settings) -> Duel:
    """A link's duel, once it is known to be one that the form can hold."""
    part = partial(links.part, data)
    duel: Duel = {
        "order": part("order") and member("Iniziativa", Order, part("order")).value,
        "surprised": part("surprised") and member("Sorpresa", Side, part("surprised")).value,
        "deflecting": member("Deflettere", Deflecting, part("deflecting")),
        "morale": yes_or_no("Morale", part("morale")),
    }
    links.require(duel["deflecting"] in WHEN)
    links.require(all(duel[key] or duel[key] is None for key in ("order", "surprised")))
    for key, prefix in ("hero", ""), ("foe", "foe_"):
        duel[key] = who = Combatant.from_dict(part(key))
        duel[f"{prefix}stance"] = stance_named(part(f"{prefix}stance"), settings)
        most = {"routine": len(who.attack_options) - 1, "deflections": len(spare_gear(who))}
        for name, high in most.items():
            duel[prefix + name] = whole("Link del duello", part(prefix + name), 0, high)
    return duel
