"""The one form in which a NOS combatant is typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nos_rules.fields import in_group
from nos_rules.nos import Combatant, Item, samples
from nos_rules.nos.combatant import (
    COMBAT,
    CREATURE,
    EQUIPMENT,
    FIELDS,
    ITEMS,
    ROUTINES,
    SCORES,
    SPELLS,
    WEAPON,
)
from nos_widgets import kit
from nos_widgets.kit.declared import control
from nos_widgets.kit.form import Input
from nos_widgets.nos.sheets.card import attacks_text
from nos_widgets.nos.sheets.parts import GearForm, ListForm, RecordForm, RoutineForm, WeaponForm
from nos_widgets.nos.sheets.spells import MeansForm, SpellForm

# The title of each fold, and its group of fields.
_FOLDS = {group: group for group in (ROUTINES, EQUIPMENT, ITEMS, SPELLS, CREATURE)}
_FOLDS["Capacità, ruolo e note"] = ""


class CombatantForm(RecordForm[Combatant]):
    """Every field of a combatant. `field("hp")` gives the one for an attribute."""

    def __init__(self, who: Combatant) -> None:
        super().__init__(who)
        spec = FIELDS["name"]
        name = self.section("Nome", name=kit.Text(spec.label, "", spec.checked))
        numbers = self.section("Punteggi", **_parts(COMBAT, SCORES))
        weapon = self.section("Arma", **_parts(WEAPON))
        self._routines = kit.View()
        self.folds = [self.folded(title, partial(_parts, group)) for title, group in _FOLDS.items()]
        folds = kit.column(*self.folds).add_class("nos-folds")
        self.children = name, numbers, weapon, self._routines, folds
        self.render()

    def field(self, attribute: str) -> Any:
        """The field of an attribute, with its fold opened."""
        for fold in (None, *self.folds):
            if fold:
                fold.toggle.value = True
            for section in self.sections.values():
                if attribute in section.parts:
                    return section.parts[attribute]
        raise KeyError(attribute)

    def read(self) -> Combatant:
        who: Combatant = self.edited(_worn=None, **self.typed())  # its CA is typed too
        return who

    def write(self, value: Combatant) -> None:
        self.load(value)

    def render(self) -> None:
        who = kit.valid(self)
        said = f"In un round: {attacks_text(who)}." if who and who.routines else ""
        self._routines.show(lambda: said and kit.note(said))


class _SpellOrSample(SpellForm):
    """A new spell starts as the author's own, which shows how one is filled in."""

    def __init__(self) -> None:
        super().__init__(next(iter(samples.SPELLS.values())))
        self.sample = kit.Choice[str]("Parti da un esempio", ["", *samples.SPELLS])
        self.children = (self.sample, *self.children)
        kit.watch(self._from_sample, self.sample)

    def _from_sample(self) -> None:
        if self.sample.value:
            self.value = samples.SPELLS[self.sample.value]


# The fields that hold records of their own. Any other has the control that it declares.
_FORMS: dict[str, Callable[[], Input[Any]]] = {
    "weapon": lambda: WeaponForm(FIELDS["weapon"].label, FIELDS["weapon"].hint),
    "shield": lambda: GearForm(samples.SHIELD, "Scudo (già contato nella CA)", "dello scudo"),
    "helm": lambda: GearForm(samples.HELM, "Elmo", "dell'elmo"),
    "spares": lambda: ListForm("un'arma di riserva", WeaponForm, FIELDS["spares"].most),
    "routines": lambda: ListForm("una sequenza", RoutineForm, FIELDS["routines"].most),
    "spells": lambda: ListForm("un incantesimo", _SpellOrSample, FIELDS["spells"].most),
    "items": lambda: ListForm(
        "un oggetto", partial(MeansForm, Item, samples.POTION), FIELDS["items"].most
    ),
    "notes": lambda: control(FIELDS["notes"]).add_class("nos-whole-row"),
}


def _parts(*groups: str) -> dict[str, Input[Any]]:
    specs = in_group(Combatant, *groups)
    return {s.name: _FORMS[s.name]() if s.name in _FORMS else control(s) for s in specs}
