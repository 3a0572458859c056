"""The form for every choice of N08 and every action of N09 that has no key of its own."""

from typing import Any

from nos_rules.core import Command
from nos_rules.nos import Settings, Spell, Stance, improvised_weapon
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.fight import Fighter, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.action import MenuEntry, actions
from nos_rules.nos.fight.free_actions import FREE
from nos_widgets import kit
from nos_widgets.nos.sheets.spells import EffectForm, SpellForm
from nos_widgets.nos.table.session import FighterForm, TableSession, acting, names

MAX_STRIDE = 2000
MOST_OTHER_TARGETS = 40
HANDS = {"no": 0, "a una mano": 1, "a due mani": 2}


def menu(settings: Settings) -> dict[str, MenuEntry]:
    """Every action of these rules, then the free ones, by label."""
    entries = [entry for action in actions(settings).values() for entry in action._menu()]
    entries += (MenuEntry(f"{a.label} (non usa l'azione)", a.key, a.fields) for a in FREE.values())
    return {each.label: each for each in entries}


class OtherTargets(kit.Form[tuple[str, ...]]):
    """Whoever else a spell or an item reaches."""

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._flags = kit.row()
        self._fold = kit.Fold("Altri bersagli", lambda: self._flags)
        self.children = (self._fold,)
        kit.watch(self.render, self._fold.toggle)

    def offer(self, offered: list[str]) -> None:
        """Offer these, with none of them chosen."""
        self._names = offered[:MOST_OTHER_TARGETS]
        self.set((), notify=False)

    def read(self) -> tuple[str, ...]:
        return tuple(flag.label for flag in self._flags.children if flag.value)

    def write(self, value: tuple[str, ...]) -> None:
        for name, flag in self.parts.items():
            flag.value = name in value

    def render(self) -> None:
        shown = self._names if self._fold.toggle.value else []
        self._flags.children = [self.parts.get(name) or self.add(kit.Flag(name)) for name in shown]


class ActionForm(FighterForm):
    """Declares anything for a combatant, or changes its declaration."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.what = self.add(kit.Choice[MenuEntry]("Che cosa fa", {}))
        self.fields: dict[str, Any] = {
            "target": kit.Choice("Bersaglio", {}),
            "item": self.add(kit.Choice[str]("Oggetto", {})),
            "spell": self.add(kit.Choice[Spell | None]("Incantesimo", {})),
            "routine": kit.Choice("Attacchi", {}),
            "stance": kit.Choice("Tipo di attacco", [Stance.SIMPLE]),
            "draw": kit.Choice("Arma", {}),
            "bonus": kit.Number("Bonus del master", 0, -20, 20),
            "name": kit.Text("Nome", placeholder="es. pozione"),
            "new_spell": SpellForm(),
            "effect": EffectForm(),
            "others": OtherTargets(),
            "improvised": kit.Choice("Come arma", HANDS),
            "metres": kit.OptionalNumber(
                "Metri da sommare alla posizione",
                None,
                -MAX_STRIDE,
                MAX_STRIDE,
                placeholder="quanti servono",
            ),
            "move_after": kit.Flag("Si muove dopo l'azione"),
        }
        self._details = kit.row()
        confirm = self.button("Conferma l'azione", self._command, primary=True)
        self.children = self.what, self._details, confirm, self.message

    def reset(self) -> None:
        fight, fields = self.fight, self.fields
        present = names(each for each in fight.fighters if each.present)
        self.what.offer(menu(fight.settings))
        fields["target"].offer({"—": None, **{name: name for name in present}})
        fields["others"].offer(present)
        fields["stance"].offer(list(fight.settings.stances))
        usual = {"metres": None, "bonus": 0, "stance": Stance.SIMPLE, "move_after": False}
        for name, value in usual.items():
            fields[name].value = value

    def render(self) -> None:
        if self.name:
            self._offer(self.fighter)
        self._details.children = [self.fields[name] for name in self._shown()]

    def _offer(self, who: Fighter) -> None:
        entry, state = self.what.value, self.fight.state
        spares = {each.name: each.name for each in who.sheet.spares}
        free = FREE.get(entry.key)
        items = free.offered(state, who) if free else [each.name for each in state.dropped]
        other = {"altro…": ""} if "name" in entry.fields else {}
        routines = enumerate(who.striking.attack_options)
        offered: dict[str, dict[str, Any]] = {
            "item": {name: name for name in items} | other,
            "spell": {**{each.name: each for each in who.sheet.spells}, "un altro…": None},
            "routine": {routine_text(each): at for at, each in routines},
            "draw": {"in mano": None, **spares},
        }
        for name, options in offered.items():
            if options != dict(self.fields[name].control.options):
                self.fields[name].offer(options)
                self.fields[name].value = next(iter(options.values()), None)  # not «altro…»

    def _shown(self) -> list[str]:
        wanted, fields = self.what.value.fields.split(), self.fields
        hidden = set() if self.fight.options.distances else {"metres", "move_after"}
        hidden |= {"name", "improvised"} if "item" in wanted and fields["item"].value else set()
        hidden |= {"new_spell"} if fields["spell"].value else set()
        hidden |= {n for n in ("routine", "draw", "spell") if len(fields[n].control.options) < 2}
        return [name for name in wanted if name not in hidden]

    def _command(self) -> Command:
        entry, who = self.what.value, self.name
        values = {name: self.fields[name].value for name in self._shown() if name != "effect"}
        name = values.pop("item", "") or values.pop("name", "")
        if entry.key in FREE:
            hands = values.get("improvised")
            weapon = improvised_weapon(name, two_handed=hands == 2) if hands else None
            return c.Free(who, FREE[entry.key].key, weapon or name)
        if "effect" in self._shown() and name.strip():
            values["effect"] = self.fields["effect"].named(name)
        if "new_spell" in values:
            values["spell"] = values.pop("new_spell")
        return acting(self.fight, who, Plan(entry.key, choice=entry.choice, name=name, **values))
