"""The one form in which a NOS combatant is typed."""

from functools import partial
from typing import Any

from nos_rules.errors import one_line
from nos_rules.nos import Combatant, Role, Side, Temperament, samples
from nos_rules.nos.combatant import MAX_NOTES, MAX_ROUTINES, MAX_SPARES, MAX_SPELLS
from nos_rules.nos.roster.columns import ALL_NUMBERS
from nos_rules.nos.spells import damage_dice
from nos_widgets import kit
from nos_widgets.kit.form import Input
from nos_widgets.nos.sheets.card import attacks_text
from nos_widgets.nos.sheets.optional_choice import OptionalChoice
from nos_widgets.nos.sheets.parts import (
    GearForm,
    ListForm,
    OptionalText,
    RecordForm,
    RoutineForm,
    WeaponForm,
)
from nos_widgets.nos.sheets.spells import SpellForm

Parts = dict[str, Input[Any]]

_IN_SIGHT = "hp armor_class strength dexterity constitution charisma skill resistance"
# What it means to leave a number blank, where that is allowed.
_BLANKS = dict.fromkeys(("skill", "perception", "stealth", "dialectic"), "nessuna")
_BLANKS |= {"speed": "base", "morale": "automatico", "current_hp": "tutti"}


class CombatantForm(RecordForm[Combatant]):
    """Every field of a combatant. `field("hp")` gives the one for an attribute."""

    def __init__(self, who: Combatant) -> None:
        super().__init__(who)
        name = self.section("Nome", name=kit.Text("Nome", "", partial(one_line, "Nome")))
        numbers = self.section("Punteggi", **_numbers(_IN_SIGHT))
        weapon = self.section("Arma", weapon=WeaponForm("Arma impugnata", "mani nude"))
        self._routines = kit.View()
        self.folds = [self.folded(title, fields) for title, fields in _FOLDED.items()]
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


def _numbers(names: str) -> Parts:
    return {name: _number(name, *ALL_NUMBERS[name]) for name in names.split()}


def _number(name: str, label: str, low: int, high: int) -> Input[Any]:
    if name in _BLANKS:
        return kit.OptionalNumber(label, None, low, high, placeholder=_BLANKS[name])
    return kit.Number(label, low, low, high)


def _words(label: str, hint: str) -> OptionalText:
    return OptionalText(label, partial(one_line, label), hint)


def _dice(label: str, hint: str) -> OptionalText:
    return OptionalText(label, lambda text: damage_dice(text, label, ALL_NUMBERS["hp"][2]), hint)


def _routines() -> Parts:
    return {"routines": ListForm("una sequenza", RoutineForm, MAX_ROUTINES)}


def _equipment() -> Parts:
    return {
        "shield": GearForm(samples.SHIELD, "Scudo (già contato nella CA)", "dello scudo"),
        "helm": GearForm(samples.HELM, "Elmo", "dell'elmo"),
        "heavy_armor": kit.Flag("Armatura pesante"),
        "spares": ListForm("un'arma di riserva", WeaponForm, MAX_SPARES),
    }


def _spells() -> Parts:
    return {"spells": ListForm("un incantesimo", _SpellOrSample, MAX_SPELLS)}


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


def _creature() -> Parts:
    return {
        **_numbers("current_hp morale regeneration level"),
        "hit_dice": _dice("Dadi vita", "es. 2d8+1"),
        "number_appearing": _dice("Quanti se ne incontrano", "es. 2d4"),
        "temperament": kit.Choice("Indole", list(Temperament)),
    }


def _standing() -> Parts:
    notes = partial(one_line, "Note", longest=MAX_NOTES)
    return {
        **_numbers("perception stealth dialectic speed"),
        "side": OptionalChoice("Schieramento", "da decidere", Side),
        "role": OptionalChoice("Ruolo", "automatico", Role),
        "employer": _words("Assoldato da", "nessuno"),
        "encounter": _words("Incontro", "nessuno"),
        "leader": kit.Flag("È il capo"),
        "notes": OptionalText("Note", notes, blank="").add_class("nos-whole-row"),
    }


_FOLDED = {
    "Più attacchi in un round": _routines,
    "Scudo, elmo e armi di riserva": _equipment,
    "Incantesimi": _spells,
    "PF attuali, morale e dadi vita": _creature,
    "Capacità, ruolo e note": _standing,
}
