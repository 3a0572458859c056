"""N20's data as forms: an effect, and a spell."""

from functools import partial
from typing import Any

from nos_rules.nos.spells import MAX_ROUNDS, SAVES, Effect, Spell
from nos_widgets import kit
from nos_widgets.nos.sheets.optional_choice import OptionalChoice


class EffectForm(kit.Form[Effect | None]):
    """An effect, or None while it is blank."""

    def __init__(self, effect: Effect | None = None) -> None:
        super().__init__()
        dice = partial(kit.Text, value="", placeholder="es. 1d6")
        self.name = self.add(kit.Text("Nome dell'effetto", placeholder="es. paralisi"))
        self.fields: kit.Form[dict[str, Any]] = self.add(
            kit.Form(
                damage=dice("Danni"),
                healing=dice("PF curati"),
                save=OptionalChoice("Tiro salvezza", "nessuno", SAVES),
                rounds=dice("Durata (round)"),
                armor_class=kit.Number("Alla CA", 0, -20, 20),
                attack=kit.Number("Agli attacchi", 0, -20, 20),
                helpless=kit.Flag("Impedisce di agire"),
            )
        )
        self.children = self.name, kit.row(*self.fields.children)
        self.value = effect

    def named(self, otherwise: str) -> Effect | None:
        """The effect, under another name if none is typed."""
        typed = self.fields.value.items()
        given = {key: held for key, held in typed if held and str(held).strip()}
        name = self.name.value.strip()
        return Effect(name or otherwise, **given) if name or given else None

    def read(self) -> Effect | None:
        return self.named("")

    def write(self, value: Effect | None) -> None:
        effect = value or Effect("nessuno")
        self.name.value = value.name if value else ""
        for key, field in self.fields.parts.items():
            held = getattr(effect, key)
            field.value = (held or "") if isinstance(field, kit.Text) else held

    def render(self) -> None:
        lasts = bool(self.fields.parts["rounds"].value.strip())
        for key in ("armor_class", "attack", "helpless"):
            field = self.fields.parts[key]
            kit.set_visible(field, lasts or field.draft not in ("0", False))


class SpellForm(kit.Form[Spell]):
    """A spell, with its effect if it has one."""

    def __init__(self, spell: Spell | None = None) -> None:
        super().__init__()
        self.name = self.add(kit.Text("Nome dell'incantesimo", placeholder="es. sonno"))
        self.rounds = self.add(kit.Number("Round di lancio", 1, 1, MAX_ROUNDS))
        reach = kit.OptionalNumber("Portata (m)", None, 1, 1000, placeholder="contatto")
        self.reach, self.effect = self.add(reach), self.add(EffectForm())
        timing = kit.row(self.rounds, self.reach)
        self.children: tuple[Any, ...] = self.name, timing, self.effect
        if spell:
            self.value = spell

    def read(self) -> Spell:
        name = self.name.value
        effect = self.effect.named(name) if name.strip() else None
        return Spell(name, effect, casting_rounds=self.rounds.value, reach=self.reach.value)

    def write(self, value: Spell) -> None:
        self.name.value, self.rounds.value = value.name, value.casting_rounds
        self.reach.value, self.effect.value = value.reach, value.effect
