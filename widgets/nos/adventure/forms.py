"""The controls that change the reader's adventure. Any tool can show them over the same model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules.errors import one_line
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Side
from nos_widgets import kit
from nos_widgets.nos.adventure.kept import KeptAdventure
from nos_widgets.nos.adventure.model import MAX_SIDE, Adventure, families
from nos_widgets.nos.adventure.rosters import with_roster
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster import RosterUpload
from nos_widgets.nos.sheets.form import CombatantForm

Edit = Callable[[Adventure], Adventure]


class _Editor(w.Box):
    """Controls over the adventure, with room for a refusal and a way back from a removal."""

    children: tuple[w.Widget, ...]

    def __init__(self, kept: KeptAdventure) -> None:
        self.kept, self.message, self.undo = kept, kit.View(), kit.Keypad()
        super().__init__(_dom_classes=("nos-column",))
        kit.watch(self._changed, kept)

    def render(self) -> None:
        raise NotImplementedError

    def _changed(self) -> None:
        self._offer_undo()
        self.message.clear()
        self.render()

    def apply(self, edit: Edit) -> bool:
        """Change the adventure, or show why not."""
        return self.message.show(lambda: self.kept.change(edit))

    def discard(self, edit: Edit) -> None:
        """Make a change that loses something, and offer it back until the next one."""
        before = self.kept.value
        self.kept.change(edit)
        self._offer_undo(kit.Key("Rimetti com'era", lambda: self.apply(lambda _: before)))

    def _offer_undo(self, *keys: kit.Key) -> None:
        self.undo.show(keys)
        kit.set_visible(self.undo, bool(keys))


class _SideEditor(_Editor):
    """One side: a row for each who is in it, and folds to add somebody or to change a sheet."""

    side: Side
    words: tuple[str, str, str, str]  # of the fold that adds, its picker, its first offer, a file

    def __init__(self, kept: KeptAdventure) -> None:
        super().__init__(kept)
        self.rows, self._shown = kit.column(), list[object]()
        self.numbers: dict[str, kit.Number] = {}
        self.adding = kit.Fold(self.words[0], self._adder)
        self.sheets = kit.Fold("Modifica una scheda", lambda: _SheetEditor(self))
        self.upload = RosterUpload(self.words[3], self._load)
        self.folds = kit.column(self.adding, self.sheets).add_class("nos-folds")
        self.children = self.rows, self.message, self.undo, self.folds, self.upload
        self._changed()

    def members(self, adventure: Adventure) -> tuple[Combatant, ...]:
        raise NotImplementedError

    def with_members(self, adventure: Adventure, members: Sequence[Combatant]) -> Adventure:
        raise NotImplementedError

    def swap(self, names: Sequence[str], others: Sequence[Combatant]) -> Edit:
        """The edit that puts others in the place of those named, or at the end."""

        def edit(adventure: Adventure) -> Adventure:
            members = self.members(adventure)
            at = next((n for n, who in enumerate(members) if who.name in names), len(members))
            left = [who for who in members if who.name not in names]
            return self.with_members(adventure, [*left[:at], *others, *left[at:]])

        return edit

    def _show(self, rows: dict[str, tuple[str, int, int, int]]) -> None:
        """By name: a label, its number and its range. Rows stay in place while one is typed in."""
        if (layout := [(name, row[0]) for name, row in rows.items()]) != self._shown:
            self._shown = list(layout)
            self.numbers = {name: kit.Number(*row) for name, row in rows.items()}
            self.rows.children = tuple(map(self._row, self.numbers))
        for name, (_, value, _, _) in rows.items():
            self.numbers[name].set(value, notify=False)

    def _row(self, name: str) -> w.Box:
        number = self.numbers[name]
        kit.watch(lambda: self.apply(lambda now: self._renumbered(name, number.value)(now)), number)
        remove = kit.button("Togli", lambda: self.discard(self.swap(self._names(name), [])))
        remove.tooltip = f"Togli {name}"
        return kit.row(number, remove).add_class("nos-member")

    def _names(self, row: str) -> list[str]:
        raise NotImplementedError

    def _renumbered(self, row: str, number: int) -> Edit:
        raise NotImplementedError

    def _adder(self) -> w.Box:
        self.picker = GroupPicker(self.words[1], self.words[2])
        return kit.column(self.picker, kit.button("Aggiungi", self._add, primary=True))

    def _add(self) -> None:
        if self.apply(lambda adventure: self.swap([], self.picker.value)(adventure)):
            self.picker.reroll()

    def _load(self, roster: list[Combatant]) -> Markup:
        self.discard(partial(with_roster, roster=roster, otherwise=self.side))
        return kit.note(f"{counted(len(roster), 'scheda caricata', 'schede caricate')}.")


class PartyEditor(_SideEditor):
    """The party, with each one's present PF."""

    side = Side.PARTY
    words = "Aggiungi qualcuno", "Chi si unisce", "Mercenario", "Carica una compagnia"

    def __init__(self, kept: KeptAdventure) -> None:
        super().__init__(kept)
        self.heal = kit.button("Tutti di nuovo in forze", lambda: self.discard(Adventure.healed))
        self.children = self.rows, self.heal, *self.children[1:]

    def members(self, adventure: Adventure) -> tuple[Combatant, ...]:
        return adventure.party

    def with_members(self, adventure: Adventure, members: Sequence[Combatant]) -> Adventure:
        return adventure.with_members(members)

    def render(self) -> None:
        party = self.kept.value.party
        self._show({w.name: (f"{w.name}: PF su {w.hp}", hp_now(w), 0, w.hp) for w in party})

    def _names(self, row: str) -> list[str]:
        return [row]

    def _renumbered(self, row: str, number: int) -> Edit:
        return lambda adventure: adventure.with_members(
            replace(who, current_hp=number) if who.name == row else who for who in adventure.party
        )


class FoesEditor(_SideEditor):
    """The foes of the current encounter, with how many there are of each kind."""

    side = Side.FOES
    words = "Aggiungi avversari", "Avversario", "Orco", "Carica gli avversari"

    def members(self, adventure: Adventure) -> tuple[Combatant, ...]:
        return adventure.encounter.foes

    def with_members(self, adventure: Adventure, members: Sequence[Combatant]) -> Adventure:
        return adventure.with_foes(members)

    def render(self) -> None:
        self._families = dict(families(self.kept.value.encounter.foes))
        self._show(
            {
                name: (f"{name} ({_numbers(family)}): quanti", len(family), 1, MAX_SIDE)
                for name, family in self._families.items()
            }
        )

    def _names(self, row: str) -> list[str]:
        return [who.name for who in self._families[row]]

    def _renumbered(self, row: str, number: int) -> Edit:
        family = self._families[row]
        names = (each.name for each in replace(family[0], name=row).copies(number))
        sheets = family + [replace(family[-1], current_hp=None)] * number
        resized = [replace(who, name=name) for who, name in zip(sheets, names, strict=False)]
        return self.swap(self._names(row), resized)


def hp_now(who: Combatant) -> int:
    """A sheet's present PF."""
    return who.hp if who.current_hp is None else who.current_hp


def _numbers(family: Sequence[Combatant]) -> str:
    first = family[0]
    return f"DV {first.hit_dice}" if first.hit_dice else f"PF {first.hp}, CA {first.armor_class}"


class _SheetEditor(w.Box):
    """The sheet of one of a side. Each valid change takes effect at once."""

    def __init__(self, editor: _SideEditor) -> None:
        self._editor, self._writing = editor, False
        self.who = kit.Choice[str]("Scheda di", [])
        self.form: CombatantForm | None = None
        super().__init__(_dom_classes=("nos-column",))
        kit.watch(self._render, editor.kept, self.who)
        self._render()

    def _render(self) -> None:
        if self._writing:
            return
        members = {who.name: who for who in self._editor.members(self._editor.kept.value)}
        self.who.offer(list(members))
        if members and self.form is None:
            self.form = CombatantForm(members[self.who.value])
            kit.watch(self._edited, self.form)
        elif members and self.form:
            self.form.set(members[self.who.value], notify=False)
        self.children = (self.who, self.form) if members else ()

    def _edited(self) -> None:
        assert self.form
        editor, form, name = self._editor, self.form, self.who.value
        names = [who.name for who in editor.members(editor.kept.value)]
        self._writing = True  # the form must not be filled again under the reader's fingers
        if editor.apply(lambda adventure: editor.swap([name], [form.value])(adventure)):
            now = [who.name for who in editor.members(editor.kept.value)]
            self.who.offer(now)
            self.who.set(now[min(names.index(name), len(now) - 1)], notify=False)
        self._writing = False


class EncounterEditor(_Editor):
    """Which encounter is the current one, and its foes; in a fold, its name and its place."""

    def __init__(self, kept: KeptAdventure) -> None:
        super().__init__(kept)
        self.choice, self.foes = kit.Choice[int]("Incontro", [0]), FoesEditor(kept)
        self.new = kit.button("Nuovo incontro", lambda: self.apply(Adventure.with_new_encounter))
        self.details = kit.Fold("Nome, sorpresa e ordine", self._details)
        self.form: kit.Form[dict[str, Any]] | None = None
        self.children = kit.row(self.choice, self.new), self.message, self.undo, self.foes
        self.foes.folds.children += (self.details,)
        self._changed()
        kit.watch(
            lambda: self.apply(lambda now: replace(now, current=self.choice.value)), self.choice
        )

    def _details(self) -> w.Box:
        sides = {"nessuno": "", "la compagnia": Side.PARTY.value, "gli avversari": Side.FOES.value}
        self.form = kit.Form(
            name=kit.Text("Nome dell'incontro", "", partial(one_line, "Nome dell'incontro")),
            surprised=kit.Choice[str]("Chi è colto di sorpresa, nelle simulazioni", sides),
            played=kit.Flag("Già giocato"),
        )
        self.render()
        kit.watch(lambda: self.apply(self._described), self.form)
        earlier = kit.button("Anticipalo", lambda: self.apply(Adventure.moved_up))
        delete = kit.button("Elimina l'incontro", lambda: self.discard(Adventure.without_encounter))
        return kit.column(self.form, kit.row(earlier, delete))

    def render(self) -> None:
        adventure, now = self.kept.value, self.kept.value.encounter
        names = (f"{each.name}{' (giocato)' * each.played}" for each in adventure.encounters)
        self.choice.offer({f"{place + 1}. {name}": place for place, name in enumerate(names)})
        self.choice.set(adventure.current, notify=False)
        if self.form:
            shown = {"surprised": now.surprised or "", "played": now.played}
            typing = self.form.parts["name"].draft.split() == now.name.split()  # perhaps a space
            self.form.set(shown if typing else shown | {"name": now.name}, notify=False)

    def _described(self, adventure: Adventure) -> Adventure:
        assert self.form
        typed: dict[str, Any] = self.form.value | {
            "surprised": self.form.value["surprised"] or None
        }
        return adventure.with_encounter(replace(adventure.encounter, **typed))


def party_summary(adventure: Adventure) -> Markup:
    """The party in a line, with its wounds and those whom it has lost."""
    present = ", ".join(
        f"{who.name} ({hp_now(who)}{f' su {who.hp}' * (who.current_hp is not None)} PF)"
        for who in adventure.party
    )
    absent = ", ".join(f"{each.name} ({each.how})" for each in adventure.absent)
    return kit.note(f"{present or 'Nessuno'}.{absent and f' Non ne fanno più parte: {absent}.'}")
