"""The exact odds of a plain duel, and how the house rules move them."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules.hell_dawn import Character, Settings, Weapon, compare, duel_odds, samples
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.duel import MAX_CONSTITUTION
from nos_rules.hell_dawn.settings import DEFAULT
from nos_widgets import figures, kit
from nos_widgets.edition import edition
from nos_widgets.exact import actions_note, without_actions
from nos_widgets.hell_dawn import panels
from nos_widgets.hell_dawn.blow_figures import ON_STAND_IN
from nos_widgets.hell_dawn.form import statistic
from nos_widgets.hell_dawn.views import rests_on
from nos_widgets.kit.comparison import comparison_table

TURNS = range(1, 13)


class DuellistForm(kit.Form[Character]):
    """The numbers of a sheet that count in a plain duel: two to drag, and the `rest` to fold."""

    def __init__(self, sheet: Character) -> None:
        self._sheet, name = sheet, sheet.name
        own = edition().weapons_of(Weapon).values()
        offered = BARE_HANDS, *samples.WEAPONS, *own, *sheet.weapons
        plain = {each.name: each for each in offered if not each.poison}
        held = next((each for each in sheet.weapons if not each.poison), BARE_HANDS)
        super().__init__(
            weapon=kit.Choice(f"Arma di {name}", plain, held),
            dexterity=panels.statistic(f"Destrezza di {name}", sheet.dexterity),
            strength=statistic(f"Forza di {name}", sheet.strength),
            constitution=kit.Number(
                f"Costituzione di {name}", sheet.constitution, 1, MAX_CONSTITUTION
            ),
            protection=kit.Slider(
                f"Armatura di {name}", sheet.protection, 0, max(9, sheet.protection)
            ),
        )
        self.children = (kit.row(self.parts["dexterity"], self.parts["protection"]),)
        self.rest = kit.row(*(self.parts[name] for name in ("weapon", "strength", "constitution")))

    def read(self) -> Character:
        numbers = {name: field.value for name, field in self.parts.items()}
        return replace(self._sheet, weapons=(numbers.pop("weapon"),), **numbers)


class DuelPanel(panels.HellDawnPanel):
    """Who wins, and how soon. Under other rules than the book's, the two are compared."""

    def __init__(
        self,
        one: Character = samples.JOHN,
        other: Character = samples.MALCOM,
        settings: Settings | None = None,
    ) -> None:
        self.one, self.other = DuellistForm(one), DuellistForm(other)
        rest = kit.Fold(
            "Armi, Forza e Costituzione", lambda: kit.column(self.one.rest, self.other.rest)
        )
        fields, variants = (self.one, self.other, rest), ("hit_threshold",)
        super().__init__("Un duello", "H01", settings, *fields, draw=self._draw, options=variants)

    def _draw(self, settings: Settings) -> Markup:
        one, other = self.one.value, self.other.value
        note, settings = actions_note(settings), without_actions(settings)
        found = duel_odds(one, other, settings)
        ends = figures.numbers(
            (f"vince {one.name}*", kit.percent(found.win)),
            (f"vince {other.name}*", kit.percent(found.loss)),
        )
        turns = {turn: found.turns.get(turn, 0) for turn in TURNS}
        later = kit.percent(max(0, found.win + found.loss - sum(turns.values())))
        if found.mean_turns is None:
            mean, remark = "mai", "Stallo: nessuno dei due può ferire l'altro."
        else:
            mean = f"media {kit.decimal(found.mean_turns, 1)}"
            remark = f"Dopo il turno {TURNS[-1]}: {later}."
        columns = figures.distribution(turns, TURNS, 0.4).titled("In quale turno finisce*", mean)
        drawn = figures.stack(ends, columns, figures.caption(remark), ON_STAND_IN)
        compared = settings != DEFAULT and found.mean_turns is not None
        return kit.join(
            drawn,
            note,
            comparison_table(compare(one, other, settings), "Costituzione") if compared else "",
            rests_on(found.rulings),
        )
