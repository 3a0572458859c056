"""N20's data as forms: an effect, a spell and an item."""

from typing import Any, TypeVar

from nos_rules.fields import FieldSpec, declared, in_group
from nos_rules.nos.equipment import Item
from nos_rules.nos.spells import LASTING, Effect, Spell
from nos_widgets import kit
from nos_widgets.kit.declared import control, controls

Means = TypeVar("Means", Spell, Item)

# What a stored draft calls these fields, whatever their labels say.
_IN_DRAFTS = {"casting_rounds": "Round di lancio", "reach": "Portata (m)"}


def _name_field(cls: type) -> kit.Text:
    spec = declared(cls)["name"]
    return kit.Text(spec.label, placeholder=spec.hint)


def _details(cls: type) -> list[FieldSpec]:
    return [spec for name, spec in declared(cls).items() if spec.is_simple and name != "name"]


class EffectForm(kit.Form[Effect | None]):
    """An effect, or None while it is blank."""

    def __init__(self, effect: Effect | None = None) -> None:
        super().__init__()
        self.name = self.add(_name_field(Effect))
        self.fields: kit.Form[dict[str, Any]] = self.add(kit.Form(**controls(_details(Effect))))
        self.children = self.name, kit.row(*self.fields.children)
        self.value = effect

    def named(self, otherwise: str) -> Effect | None:
        """The effect, under another name if none is typed."""
        typed = self.fields.value.items()
        given = {key: held for key, held in typed if held != declared(Effect)[key].default}
        name = self.name.value.strip()
        return Effect(name or otherwise, **given) if name or given else None

    def read(self) -> Effect | None:
        return self.named("")

    def write(self, value: Effect | None) -> None:
        effect = value or Effect("nessuno")
        self.name.value = value.name if value else ""
        self.fields.value = {key: getattr(effect, key) for key in self.fields.parts}

    def render(self) -> None:
        lasts = bool(self.fields.parts["rounds"].draft.strip())
        for spec in in_group(Effect, LASTING):
            field = self.fields.parts[spec.name]
            kit.set_visible(field, lasts or field.draft not in ("0", False))


class MeansForm(kit.Form[Means]):
    """A spell or an item, with its effect if it has one."""

    def __init__(self, kind: type[Means], value: Means | None = None) -> None:
        super().__init__()
        self._kind: type[Means] = kind
        self.name = self.add(_name_field(kind))
        self.details = {
            s.name: self.add(control(s), _IN_DRAFTS.get(s.key, s.key)) for s in _details(kind)
        }
        self.effect = self.add(EffectForm())
        self.children: tuple[Any, ...] = self.name, kit.row(*self.details.values()), self.effect
        if value:
            self.value = value

    def read(self) -> Means:
        name = self.name.value
        effect = self.effect.named(name) if name.strip() else None
        details = {key: field.value for key, field in self.details.items()}
        return self._kind(name, effect, **details)

    def write(self, value: Means) -> None:
        self.name.value, self.effect.value = value.name, value.effect
        if value.effect and value.effect.name == value.name and str(value.effect) != value.name:
            self.effect.name.value = ""  # so that it follows the name above
        for key, field in self.details.items():
            field.value = getattr(value, key)


class SpellForm(MeansForm[Spell]):
    """A spell."""

    def __init__(self, spell: Spell | None = None) -> None:
        super().__init__(Spell, spell)
