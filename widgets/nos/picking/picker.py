"""Choosing a fighter: from the lists, by editing a sheet, or by pasting a stat block."""

import random
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from nos_rules import RulesError, dice
from nos_rules.errors import unknown
from nos_rules.nos import Combatant
from nos_widgets import kit
from nos_widgets.nos.picking.catalogue import GIVEN, MOST_OFFERED, ROSTER, Catalogue, Key, ours
from nos_widgets.nos.sheets.card import summary
from nos_widgets.store.records import new_id

if TYPE_CHECKING:  # imported when their folds open, so that a first visit starts sooner
    from nos_widgets.nos.picking.stat_block_box import StatBlockBox
    from nos_widgets.nos.sheets.form import CombatantForm

MAX_GROUP = 500

_UNLISTED = "", ""  # the key of a sheet from a link or a program, or of one that was removed


class Picker(kit.Form[Combatant]):
    """One fighter. What is typed goes at once to «Il mio elenco»: into a copy, unless it is there.

    Args:
        value: The first choice: a sheet, or the name of one in the lists.
        first: Sheets to offer before all others.
        keep: A key under which the choice outlasts the visit.
    """

    def __init__(
        self,
        label: str,
        value: str | Combatant = "Ada",
        *,
        first: Iterable[Combatant] = (),
        keep: str = "",
    ) -> None:
        super().__init__()
        self.label, self._catalogue = label, Catalogue(first)
        self._unlisted: Combatant | None = None
        self.sheet: CombatantForm | None = None
        self.box: StatBlockBox | None = None
        self.search = self.add(kit.Text(f"Cerca: {label.lower()}", placeholder="nome o nota"))
        self.choice = self.add(kit.Choice[Key](label, {}))
        self.summary = kit.View()
        self.fold = kit.Fold("Modifica o incolla una scheda", self._editor)
        self.children = self.search, self.choice, self.summary, self.fold
        self.add_class("nos-sheet").set(
            value if isinstance(value, Combatant) else self._named(value)
        )
        kit.watch(self._follow_lists, *self._catalogue.models)
        if keep:
            self.keep(keep)

    def _named(self, name: str) -> Combatant:
        for key in self._catalogue.named(name):
            with suppress(RulesError):
                if who := self._catalogue.get(key):
                    return who
        raise unknown(self.label, name, ours())

    def read(self) -> Combatant:
        return self.sheet.value if self.sheet else self._who

    def write(self, value: Combatant) -> None:
        same = (key for key in self._catalogue.named(value.name) if self._listed(key) == value)
        self._load(next(same, _UNLISTED), value)

    def _listed(self, key: Key) -> Combatant | None:
        with suppress(RulesError):  # a damaged creature in the bestiary
            return self._unlisted if key == _UNLISTED else self._catalogue.get(key)
        return None

    def _load(self, key: Key, who: Combatant) -> None:
        self._key, self._who = key, who
        self._unlisted = who if key == _UNLISTED else self._unlisted
        if self.sheet:
            self.sheet.value = who
        self._offer()

    def render(self) -> None:
        chosen = self.choice.value
        if chosen != self._key and (who := self._listed(chosen)):
            self._load(chosen, who)
        if (typed := kit.valid(self)) and typed != self._who:
            self.saved.show(lambda: self._store(typed))
        elif self.sheet:
            self.saved.refresh()
        self._offer()
        self.summary.show(lambda: kit.note(summary(self.value)))

    def _store(self, typed: Combatant) -> object:
        shown, (source, id) = self._who, self._key
        self._catalogue.roster.store.catch_up()
        self._key, self._who = (ROSTER, id if source == ROSTER else new_id()), typed
        self._catalogue.roster.edit(self._key[1], shown, typed)
        return self._whereabouts()

    def _whereabouts(self) -> object:
        kit.set_visible(self.copy, self._key[0] == ROSTER)
        if problem := self._catalogue.roster.problem:
            return kit.problem(problem)
        if self._key[0] == ROSTER:
            return kit.note("Questa scheda è in «Il mio elenco»: ogni modifica si salva da sola.")
        return kit.note("Se cambi qualcosa, ne tengo una copia in «Il mio elenco».")

    def _offer(self) -> None:
        keys = self._catalogue.found(self.search.value)
        keys = keys if self._key in (*keys, _UNLISTED) else [self._key, *keys]
        unlisted = {f"{self._unlisted.name} (fuori elenco)": _UNLISTED} if self._unlisted else {}
        self.choice.offer(unlisted | self._catalogue.labels(keys))
        self.choice.set(self._key, notify=False)
        kit.set_visible(self.search, len(self._catalogue) > MOST_OFFERED or bool(self.search.value))

    def _follow_lists(self) -> None:
        """Take the chosen sheet's edits; if it has left its list, it stays here."""
        listed = self._listed(self._key)
        if listed != self._who and (listed or self._key != _UNLISTED):
            with self.batch():
                self._load(self._key if listed else _UNLISTED, listed or self._who)
        self._offer()
        if self.sheet:
            self.saved.refresh()

    def _editor(self) -> w.Box:
        from nos_widgets.nos.sheets.form import CombatantForm

        self.copy = kit.button("Fanne un'altra uguale", lambda: self.saved.show(self._copy))
        self.saved = kit.View(self._whereabouts)
        self.paste = kit.Fold("Incolla una scheda da un manuale", self._box)
        self.sheet = CombatantForm(self._who)
        kit.watch(self.changed, self.sheet)
        with self.batch(notify=False):
            return kit.column(self.paste, self.saved, self.sheet, self.copy)

    def _box(self) -> "StatBlockBox":
        from nos_widgets.nos.picking.stat_block_box import StatBlockBox

        self.box = StatBlockBox(self._catalogue.bestiary, self._use_pasted)
        kit.watch(self.changed, self.box.text)
        return self.box

    def _copy(self) -> object:
        self._use(self._who)
        return self._whereabouts()

    def _use_pasted(self, who: Combatant) -> None:
        self._use(who)
        self.paste.toggle.value = self.fold.toggle.value = False

    def _use(self, who: Combatant) -> None:
        [self.value] = self._catalogue.roster.add([who])

    @property
    def draft(self) -> dict[str, Any]:
        """The choice; of the fields, only what could not become a sheet."""
        return {
            "key": list(self._key),
            "sheet": self._who.to_dict() if self._key[0] in ("", GIVEN) else None,
            "unfinished": self.sheet.draft if self.sheet and not kit.valid(self) else None,
            "pasted": self.box.text.draft if self.box and self.paste.toggle.value else "",
        }

    @draft.setter
    def draft(self, typed: Any) -> None:
        with self.batch(), suppress(RulesError, TypeError, KeyError, ValueError):
            source, id = typed["key"]
            if who := self._listed((source, id)):
                self._load((source, id), who)
            else:
                self.value = Combatant.from_dict(typed["sheet"])
            if typed["unfinished"] or typed["pasted"]:
                self.fold.toggle.value = True
                self.paste.toggle.value = bool(typed["pasted"])
            if self.sheet and typed["unfinished"]:
                self.sheet.draft = typed["unfinished"]
            if self.box:
                self.box.text.draft = typed["pasted"]


class GroupPicker(kit.Form[list[Combatant]]):
    """Numbered copies of one creature. Rolled PF stay as they are until `reroll`."""

    def __init__(
        self, label: str = "Creatura", value: str | Combatant = "Goblin", count: int = 1
    ) -> None:
        super().__init__()
        self.picker = self.add(Picker(label, value))
        self.count = self.add(kit.Number("Quanti", count, 1, MAX_GROUP))
        self.rolled = self.add(
            kit.Choice[bool]("PF di ciascuno", {"della scheda": False, "tirati": True})
        )
        self.roll_count = kit.button("Tira quanti sono", self._roll_count)
        self._points = kit.View()
        numbers = kit.row(self.count, self.rolled, self.roll_count)
        self.children = self.picker, numbers, self._points
        self._listed: tuple[int, ...] = ()
        self.reroll()

    def read(self) -> list[Combatant]:
        from nos_rules.nos.roster.printed import copies  # not for a page that picks only one

        source = dice.Seeded(self._seed) if self.rolled.value else None
        return list(copies(self.picker.value, self.count.value, source))

    def write(self, value: list[Combatant]) -> None:
        self.picker.value, self.count.value = value[0], len(value)

    def reroll(self) -> None:
        """Roll the copies' PF again."""
        self._seed = random.getrandbits(32)
        self.changed()

    def render(self) -> None:
        who = kit.valid(self.picker)
        if who and who.each_hp != self._listed:  # as many as the block lists PF for
            self._listed = who.each_hp
            self.count.value = min(len(who.each_hp), MAX_GROUP) or self.count.value
        hit_dice, usual = (who.hit_dice, who.number_appearing) if who else (None, None)
        kit.set_visible(self.rolled, bool(hit_dice))
        kit.set_visible(self.roll_count, bool(usual and "d" in usual))
        self.roll_count.description = f"Tira quanti sono ({usual})"
        points = [str(each.hp) for each in kit.valid(self) or ()] if self.rolled.value else []
        said = f"PF tirati con {hit_dice}: {', '.join(points)}." if hit_dice and points else ""
        self._points.show(lambda: said and kit.note(said))

    def _roll_count(self) -> None:
        from nos_rules.nos.roster.printed import amount_of

        if (who := kit.valid(self.picker)) and who.number_appearing:
            self.count.value = amount_of(who.number_appearing, dice.Seeded())
