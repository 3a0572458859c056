"""What a change does to a fight: two editions side by side, and one value along a range."""

from dataclasses import replace
from typing import Any

from nos_rules import RulesError
from nos_rules.comparison import Comparison, Sweep
from nos_rules.nos import Combatant, Settings, Stance, Tactics, compare
from nos_rules.nos.combatant import NUMBERS
from nos_rules.nos.lab.comparisons import Case, Fighters, Measuring, sweeps
from nos_widgets import kit, links
from nos_widgets.exact import actions_note, without_actions
from nos_widgets.kit.comparison import comparison_table, sweep_chart
from nos_widgets.kit.fields import setting_field
from nos_widgets.kit.runner import Runner, Work
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.picking.picker import GroupPicker, Picker
from nos_widgets.notebook import InForce

FIGHTS, SEED, MOST_POINTS = 2000, 1, 41
RULES = "N06", "N07", "N10", "N11", "N12", "N13", "N17"  # those that a fight's outcome hangs on
UNREAD = "melee_reach", "ranged_reach"  # the laboratory has no distances
SETTINGS = {n: s for n, s in Settings.declared().items() if s.rule in RULES and n not in UNREAD}
SCORES = "hp", "armor_class", "strength", "dexterity", "skill", "resistance"
IN_A_DUEL = "Nel duello nessuno deflette o fugge."
AS_AT_TABLE = "I bersagli si scelgono a caso, e chi rischia di cadere deflette, come al tavolo."


class Matchup(kit.Form[tuple[Fighters, Fighters]]):
    """A duel, or the reader's party against some foes. Sides given as lists are not asked for."""

    def __init__(self, party: Fighters | None, foes: Fighters | None) -> None:
        super().__init__()
        self._party = None if party is None or isinstance(party, Combatant) else list(party)
        self._foes = None if foes is None or isinstance(foes, Combatant) else list(foes)
        self._kept = KeptAdventure()
        self.whole = self.add(
            kit.Buttons[bool]("Chi combatte", {"un duello": False, "la compagnia": True})
        )
        self.hero = self.add(
            Picker("Personaggio", party if isinstance(party, Combatant) else "Ada")
        )
        self.foes = self.add(
            GroupPicker("Avversario", foes if isinstance(foes, Combatant) else "Orco", 3)
        )
        self.stance = self.add(kit.Buttons[str]("Attacco dei tuoi", Stance))
        self.names = kit.View(self._names, self.whole, self._kept)
        self.children = self.whole, self.names, kit.row(self.hero, self.foes), self.stance
        kit.watch(self.changed, self._kept)
        self.changed()

    @property
    def exact(self) -> bool:
        """Whether it is one against one."""
        return not self.whole.value and self._party is None and self._foes is None

    def options(self, exact: bool) -> dict[str, Any]:
        """How they fight, in a duel or else in a simulation."""
        stance = self.stance.value
        return {"stance": stance} if exact else {"tactics": Tactics(stance=stance)}

    def render(self) -> None:
        kit.set_visible(self.whole, self._party is None and self._foes is None)
        kit.set_visible(self.hero, self._party is None and not self.whole.value)
        kit.set_visible(self.foes, self._foes is None)
        kit.set_visible(self.foes.children[1], not self.exact)

    def read(self) -> tuple[Fighters, Fighters]:
        if self.exact:
            return self.hero.value, self.foes.picker.value
        party = self._listed_party()
        return [self.hero.value] if party is None else party, self._foes or self.foes.value

    def _listed_party(self) -> list[Combatant] | None:
        return list(self._kept.value.party) if self.whole.value else self._party

    def _names(self) -> object:
        sides = {"La compagnia": self._listed_party(), "Gli avversari": self._foes}
        told = (f"{k}: {', '.join(who.name for who in v)}." for k, v in sides.items() if v)
        return kit.join(*map(kit.note, told), kit.note(IN_A_DUEL if self.exact else AS_AT_TABLE))


class TrialChange(kit.Form[dict[str, Any]]):
    """One more change to try, on top of the reader's house rules."""

    def __init__(self, settings: InForce) -> None:
        super().__init__()
        self._settings = settings
        self._fields: dict[str, kit.Field[Any]] = {}
        options = {"nient'altro": ""} | {each.label: name for name, each in SETTINGS.items()}
        self.name = self.add(kit.Choice[str]("Prova a cambiare", options))
        self.render()

    def render(self) -> None:
        if (name := self.name.value) and name not in self._fields:
            field = setting_field(SETTINGS[name], getattr(self._settings.value, name))
            self._fields[name] = self.add(field, name)
        self.children = (self.name, self._fields[name]) if name else (self.name,)

    def read(self) -> dict[str, Any]:
        return {name: self._fields[name].value} if (name := self.name.value) else {}

    def write(self, value: dict[str, Any]) -> None:
        self.name.value = next(iter(value), "")
        self.render()
        for name, held in value.items():
            self._fields[name].value = held


class ComparisonPanel(kit.Panel):
    """The same fighters under the book's rules and under the reader's, or under `settings`.

    Each side may be given as a combatant or as a list of them.

    Attributes:
        result: The `Comparison` on screen, if there is one.
    """

    def __init__(
        self,
        party: Fighters | None = None,
        foes: Fighters | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = InForce("nos", settings)
        self.result: Comparison | None = None
        self.matchup, self.variant = Matchup(party, foes), TrialChange(self.settings)
        if self.settings.value == Settings():  # something to see, for one who has changed nothing
            self.variant.value = {"natural_damage": "raddoppiati"}
        form = kit.Form[dict[str, Any]](matchup=self.matchup, variant=self.variant)
        if party is None and foes is None and settings is None:
            form.keep("confronto")
        self.changes, self.view = kit.View(self._changes, form, self.settings), kit.View()
        self.runner = Runner("Confronta", self._work, [self.view], form, self.settings)
        kit.watch(self._render, form, self.settings)
        self._render()
        parts = form, self.changes, self.runner, self.view
        super().__init__("Due regolamenti a confronto", (), *parts)

    @property
    def mine(self) -> Settings:
        """The rules that are held against the book's."""
        settings: Settings = replace(self.settings.value, **self.variant.value)
        return settings

    def _changes(self) -> object:
        told = links.differences(self.mine, Settings())
        if self.mine.replaced:
            told += f" Funzioni sostituite: {', '.join(self.mine.replaced)}."
        return kit.note(
            f"Le tue regole. {told}" if told else "Le tue regole sono quelle del libro."
        )

    def _render(self) -> None:
        self.result = None
        kit.set_visible(self.runner, not self.matchup.exact)
        if self.matchup.exact:
            self.view.show(self._exact)

    def _exact(self) -> object:
        mine = without_actions(self.mine)
        self.result = compare(*self.matchup.value, mine, **self.matchup.options(True))
        return kit.join(comparison_table(self.result), actions_note(self.mine))

    def _work(self) -> Work:
        cases = [Case(*self.matchup.value, each) for each in (Settings(), self.mine)]
        measuring = Measuring(cases, FIGHTS, SEED, **self.matchup.options(False))
        for share in measuring:
            yield "Simulo con i due regolamenti…", share
        self.result = result = Comparison(measuring.done[0], measuring.done[1], measuring.runs)
        self.view.show(lambda: comparison_table(result))


class SweepForm(kit.Form[tuple[str, list[Any]]]):
    """What to vary, and the values to try: a range of a number, or every choice of an option."""

    def __init__(self, settings: InForce) -> None:
        super().__init__()
        self._settings, labels = settings, sweeps(settings.value)
        names = *SCORES, *(f"foe_{name}" for name in SCORES), "foes", *SETTINGS
        options = {labels[name][0]: name for name in names}
        self.name = self.add(kit.Choice[str]("Che cosa far variare", options, "strength"))
        self.low, self.high = (self.add(kit.Number(label, 0, 0, 0)) for label in ("Da", "A"))
        self.children = self.name, kit.row(self.low, self.high)
        self._followed = ""
        self.render()

    def _choices(self) -> tuple[Any, ...] | range:
        name = self.name.value
        if name in SETTINGS:
            return SETTINGS[name].choices or (False, True)
        spec = NUMBERS.get(name.removeprefix("foe_"))
        return range(spec.low, spec.high + 1) if spec else range(1, 101)

    def render(self) -> None:
        name, choices = self.name.value, self._choices()
        for field in self.low, self.high:
            kit.set_visible(field, isinstance(choices, range))
        if isinstance(choices, range) and name != self._followed:
            usual = {"hp": 20, "armor_class": 14, "strength": 12, "dexterity": 12}
            middle = getattr(self._settings.value, name, usual.get(name.removeprefix("foe_"), 2))
            for field, value in (self.low, middle - 5), (self.high, middle + 5):
                field.limit(choices[0], choices[-1])
                field.set(min(choices[-1], max(choices[0], value)), notify=False)
        self._followed = name

    def read(self) -> tuple[str, list[Any]]:
        if not isinstance(choices := self._choices(), range):
            return self.name.value, list(choices)
        values = range(self.low.value, self.high.value + 1)
        if not 1 <= len(values) <= MOST_POINTS:
            raise RulesError(f"Scegli un intervallo crescente, di non più di {MOST_POINTS} valori.")
        return self.name.value, list(values)


class SweepPanel(kit.Panel):
    """One fight for each value of a score or a setting. The arguments are `ComparisonPanel`'s.

    Attributes:
        result: The `Sweep` on screen, if there is one.
    """

    def __init__(
        self,
        party: Fighters | None = None,
        foes: Fighters | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.settings = InForce("nos", settings)
        self.result: Sweep | None = None
        self.matchup, self.span = Matchup(party, foes), SweepForm(self.settings)
        form = kit.Form[dict[str, Any]](matchup=self.matchup, span=self.span)
        if party is None and foes is None:
            form.keep("curva")
        self.view = kit.View()
        self.runner = Runner("Disegna il grafico", self._work, [self.view], form, self.settings)
        kit.watch(lambda: setattr(self, "result", None), form, self.settings)
        super().__init__("Un valore alla volta", (), form, self.runner, self.view)

    def _work(self) -> Work:
        name, values = self.span.value
        label, change = sweeps(self.settings.value)[name]
        cases = [change(Case(*self.matchup.value, self.settings.value), each) for each in values]
        note = actions_note(self.settings.value) if cases[0].exact else ""
        if note:
            cases = [each._replace(settings=without_actions(each.settings)) for each in cases]
        measuring = Measuring(cases, FIGHTS, SEED, **self.matchup.options(cases[0].exact))
        try:
            for share in measuring:
                yield f"Provo {len(values)} valori…", share
        finally:
            if points := dict(zip(values, measuring.done, strict=False)):
                self.result = result = Sweep(label, points, measuring.runs)
                self.view.show(lambda: kit.join(sweep_chart(result), note))
