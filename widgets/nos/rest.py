"""N19: what some days of rest give back."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Health, Settings, rest
from nos_rules.nos.health import REST_DAYS, Condition
from nos_widgets import house, kit
from nos_widgets.kit import Number, Panel, Roller, View
from nos_widgets.nos.creatures import creature, sheet_number

MAX_HP, MAX_DAYS = 200, 120


def _resting(hp: int) -> Health:
    return Health(hp) if hp > 0 else Health(hp, Condition.STABLE)


def rest_odds(who: Combatant, hp: int, days: int, settings: Settings) -> dict[int, Fraction]:
    """The chance of each number of PF after a rest, weighed one period at a time."""

    @cache
    def period(start: int) -> dict[int, Fraction]:
        return dice.outcomes(lambda s: rest(who, _resting(start), REST_DAYS, s, settings).health.hp)

    odds = {hp: Fraction(1)}
    for _ in range(days // REST_DAYS):
        later: defaultdict[int, Fraction] = defaultdict(Fraction)
        for start, p in odds.items():
            for end, q in period(start).items():
                later[end] += p * q
        odds = later
    return dict(sorted(odds.items()))


class RestPanel(Panel):
    """The PF to expect after a rest, and its rolls."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.max_hp = Number("PF massimi", 20, 1, MAX_HP)
        self.hp = Number("PF attuali", 7, 0, MAX_HP)
        self.constitution = sheet_number("constitution", 14, "Costituzione")
        self.days = Number("Giorni di riposo", 3 * REST_DAYS, 0, MAX_DAYS, step=REST_DAYS)
        watched = self.max_hp, self.hp, self.constitution, self.days
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="2 1 3")
        super().__init__(
            "Quanto riposo serve?", ("N19",), kit.row(*watched), self.odds, self.roller
        )

    def _who(self) -> Combatant:
        if self.hp.value > self.max_hp.value:
            raise RulesError("I PF attuali non possono superare i PF massimi.")
        return creature("chi è ferito", self.max_hp.value, constitution=self.constitution.value)

    def _draw_odds(self) -> Markup:
        who, hp, days = self._who(), self.hp.value, self.days.value
        odds, spare = rest_odds(who, hp, days, self._settings), days % REST_DAYS
        return kit.join(
            kit.figures(
                ("PF alla fine, in media", kit.decimal(dice.mean(odds))),
                ("guarisce del tutto", kit.percent(odds.get(who.hp, 0))),
            ),
            kit.histogram(odds, "PF alla fine del riposo", "PF", span=(hp, who.hp), top=1),
            kit.note(f"Riposo che avanza, e non dà PF: {counted(spare, 'giorno', 'giorni')}.")
            if spare
            else "",
        )

    def _roll(self, source: dice.Source) -> Markup:
        who = self._who()
        change = rest(who, _resting(self.hp.value), self.days.value, source, self._settings)
        outcome = f"Alla fine del riposo: {change.health.hp} PF su {who.hp}."
        return kit.join(kit.explained(*change.explanations), kit.note(outcome))
