"""The exact odds of a plain duel, and how the house rules move them."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules.hell_dawn import Character, Settings, Weapon, compare, duel_odds, samples
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.duel import MAX_CONSTITUTION
from nos_rules.hell_dawn.settings import DEFAULT
from nos_widgets import kit
from nos_widgets.edition import edition
from nos_widgets.exact import actions_note, without_actions
from nos_widgets.hell_dawn.form import bonus, statistic
from nos_widgets.hell_dawn.panels import HellDawnPanel
from nos_widgets.hell_dawn.views import provisional, rests_on
from nos_widgets.kit.comparison import comparison_table

SHOWN_TURNS = 30


class DuellistForm(kit.Form[Character]):
    """The numbers of a sheet that count in a plain duel."""

    def __init__(self, sheet: Character) -> None:
        self._sheet, name = sheet, sheet.name
        own = edition().weapons_of(Weapon).values()
        offered = BARE_HANDS, *samples.WEAPONS, *own, *sheet.weapons
        plain = {each.name: each for each in offered if not each.poison}
        held = next((each for each in sheet.weapons if not each.poison), BARE_HANDS)
        super().__init__(
            weapon=kit.Choice(f"Arma di {name}", plain, held),
            dexterity=statistic(f"Destrezza di {name}", sheet.dexterity),
            strength=statistic(f"Forza di {name}", sheet.strength),
            constitution=kit.Number(
                f"Costituzione di {name}", sheet.constitution, 1, MAX_CONSTITUTION
            ),
            protection=bonus(f"Armatura di {name}", sheet.protection, low=0),
        )
        self.children = (kit.row(*self.parts.values()),)

    def read(self) -> Character:
        numbers = {name: field.value for name, field in self.parts.items()}
        return replace(self._sheet, weapons=(numbers.pop("weapon"),), **numbers)


class DuelPanel(HellDawnPanel):
    """Who wins, and how soon. Under other rules than the book's, the two are compared."""

    def __init__(
        self,
        one: Character = samples.JOHN,
        other: Character = samples.MALCOM,
        settings: Settings | None = None,
    ) -> None:
        self.one, self.other = DuellistForm(one), DuellistForm(other)
        fields, variants = kit.row(self.one, self.other), ("hit_threshold",)
        super().__init__(
            "Un duello", "H01", settings, fields, draw=self._draw, options=variants, slow=True
        )

    def _draw(self, settings: Settings) -> Markup:
        one, other = self.one.value, self.other.value
        note, settings = actions_note(settings), without_actions(settings)
        found = duel_odds(one, other, settings)
        if found.mean_turns is None:
            stuck = "Stallo: nessuno dei due può ferire l'altro, e il duello non finisce mai."
            return kit.join(provisional(stuck), rests_on(found.rulings))
        early = {turn: chance for turn, chance in found.turns.items() if turn <= SHOWN_TURNS}
        later = 1 - sum(early.values())
        longer = kit.note(f"Dura più di {SHOWN_TURNS} turni nel {kit.percent(later)} dei casi.")
        changed = settings != DEFAULT
        return kit.join(
            kit.figures(
                (f"vince {one.name}", kit.percent(found.win)),
                (f"vince {other.name}", kit.percent(found.loss)),
                ("turni, in media", kit.decimal(found.mean_turns, 1)),
            ),
            provisional("Questi numeri sono esatti, ma solo per la nostra formula."),
            note,
            comparison_table(compare(one, other, settings), "Costituzione") if changed else "",
            kit.histogram(early, "In quale turno finisce", "turno", span=(1, SHOWN_TURNS))
            if early
            else "",
            longer if later > 0.001 else "",
            rests_on(found.rulings),
        )
