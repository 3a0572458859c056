"""The controls that change the reader's adventure. Any tool can show them over the same model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.errors import one_line
from nos_rules.explain import counted
from nos_rules.fields import declared
from nos_rules.nos import Combatant, Side
from nos_rules.nos.supplies import counts_text
from nos_widgets import kit
from nos_widgets.character.handover import GiveBack
from nos_widgets.kit.declared import DeclaredText
from nos_widgets.nos.adventure.kept import Edit, KeptAdventure
from nos_widgets.nos.adventure.model import MAX_SIDE, Adventure, Encounter, families
from nos_widgets.nos.adventure.rosters import with_roster
from nos_widgets.nos.character.party import Party
from nos_widgets.nos.lists import retyped
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster import RosterUpload
from nos_widgets.nos.sheets.form import CombatantForm


class _Editor(w.Box):
    """Controls over the adventure, with room for a refusal and a way back from a removal."""

    children: tuple[w.Widget, ...]

    def __init__(self, kept: KeptAdventure) -> None:
        self.kept, self.message, self.undo = kept, kit.View(), kit.Keypad()
        self._discarded: object = None
        super().__init__(_dom_classes=("nos-column",))
        kit.watch(self._changed, kept)

    def render(self) -> None:
        raise NotImplementedError

    def _changed(self) -> None:
        self._offer_undo()
        self.message.clear()
        self.render()

    def apply(self, edit: Edit, *, typing: bool = False) -> bool:
        """Change the adventure, or show why not."""
        return self.message.show(lambda: self.kept.change(edit, typing=typing))

    def discard(self, edit: Edit) -> None:
        """Make a change that loses something, and offer it back until the next one made here."""
        earlier = self.kept.edits
        self.kept.change(edit)
        if self.kept.edits != earlier:
            self._discarded = self.kept.edits[-1]
            self._offer_undo()

    def _offer_undo(self) -> None:
        key = kit.Key("Rimetti com'era", lambda: self.message.show(self._undo))
        offered = self._discarded in self.kept.edits[-1:]
        self.undo.show([key] * offered)
        kit.set_visible(self.undo, offered)

    def _undo(self) -> Markup:
        said = self.kept.undo()
        self._offer_undo()
        return kit.note(said)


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

    def with_sheet(self, adventure: Adventure, name: str, sheet: Combatant) -> Adventure:
        """With another sheet for one of the side."""
        return self.swap([name], [sheet])(adventure)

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
        kit.watch(lambda: self.message.show(partial(self._renumber, name, number)), number)
        remove = kit.button("Togli", lambda: self.discard(self.swap(self._names(name), [])))
        remove.tooltip = f"Togli {name}"
        return kit.row(number, remove).add_class("nos-member")

    def _renumber(self, row: str, number: kit.Number) -> None:
        self.kept.change(self._renumbered(row, number.value), typing=True)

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
        self.back = kit.Fold("Restituisci una scheda", lambda: GiveBack(Party(kept)))
        self.folds.children += (self.back,)
        self.children = self.rows, self.heal, *self.children[1:]

    def members(self, adventure: Adventure) -> tuple[Combatant, ...]:
        return adventure.party

    def with_members(self, adventure: Adventure, members: Sequence[Combatant]) -> Adventure:
        return adventure.with_members(members)

    def with_sheet(self, adventure: Adventure, name: str, sheet: Combatant) -> Adventure:
        ids = {each.name: each.id for each in adventure.present}
        return adventure.with_sheet(ids[name], sheet)

    def render(self) -> None:
        party = self.kept.value.party
        self._show({w.name: (f"{w.name}: PF su {w.hp}", hp_now(w), 0, w.hp) for w in party})

    def _names(self, row: str) -> list[str]:
        return [row]

    def _renumbered(self, row: str, number: int) -> Edit:
        def edit(adventure: Adventure) -> Adventure:
            for each in (each for each in adventure.present if each.name == row):
                return adventure.with_sheet(each.id, replace(each.sheet, current_hp=number))
            return adventure

        return edit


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
        self._shown: Combatant | None = None
        super().__init__(_dom_classes=("nos-column",))
        kit.watch(self._render, editor.kept, self.who)
        self._render()

    def _members(self) -> dict[str, Combatant]:
        return {who.name: who for who in self._editor.members(self._editor.kept.value)}

    def _render(self) -> None:
        if self._writing:
            return
        members = self._members()
        self.who.offer(list(members))
        who = members.get(self.who.value)
        if who and self.form is None:
            self.form = CombatantForm(who)
            kit.watch(self._edited, self.form)
        elif who and self.form and who != self._shown:  # else what is half typed stays
            self.form.set(who, notify=False)
        self._shown, self.children = who, (self.who, self.form) if who else ()

    def _edited(self) -> None:
        self._writing = True  # the form must not be filled again under the reader's fingers
        self._editor.message.show(self._write)
        self._writing = False
        self._render()

    def _write(self) -> None:
        assert self.form and self._shown
        editor, shown, typed = self._editor, self._shown, self.form.value
        editor.kept.store.catch_up()
        if not (now := self._members().get(shown.name)):
            return
        place, sheet = list(self._members()).index(now.name), retyped(shown, typed, now)
        if sheet.name != now.name and sheet.name in self._members():
            raise RulesError(f"C'è già qualcuno di nome «{sheet.name}»: scegline un altro.")
        editor.kept.change(lambda old: editor.with_sheet(old, now.name, sheet), typing=True)
        self.who.offer(names := list(self._members()))
        self.who.set(names[place], notify=False)
        self._shown = typed


class EncounterEditor(_Editor):
    """Which encounter is the current one, and its foes; in a fold, its name and its place."""

    def __init__(self, kept: KeptAdventure) -> None:
        super().__init__(kept)
        self.choice, self.foes = kit.Choice[str]("Incontro", []), FoesEditor(kept)
        self.new = kit.button("Nuovo incontro", lambda: self.apply(Adventure.with_new_encounter))
        self.details = kit.Fold("Nome, sorpresa e ordine", self._details)
        self.form: kit.Form[dict[str, Any]] | None = None
        self.note = DeclaredText(declared(Encounter)["note"], hint="la stanza, il tesoro…")
        top = kit.row(self.choice, self.new), self.note
        self.children = *top, self.message, self.undo, self.foes
        self.foes.folds.children += (self.details,)
        self._changed()
        kit.watch(lambda: kept.choose(self.choice.value), self.choice)
        kit.watch(lambda: self.apply(self._noted, typing=True), self.note)

    def _noted(self, now: Adventure) -> Adventure:
        return now.with_encounter(replace(now.encounter, note=self.note.value))

    def _details(self) -> w.Box:
        sides = {"nessuno": "", "la compagnia": Side.PARTY.value, "gli avversari": Side.FOES.value}
        self.form = kit.Form(
            name=kit.Text("Nome dell'incontro", "", partial(one_line, "Nome dell'incontro")),
            surprised=kit.Choice[str]("Chi è colto di sorpresa, nelle simulazioni", sides),
            played=kit.Flag("Già giocato"),
        )
        self.render()
        for name, field in self.form.parts.items():
            kit.watch(partial(self.message.show, partial(self._describe, name, field)), field)
        earlier = kit.button("Anticipalo", lambda: self.apply(Adventure.moved_up))
        delete = kit.button("Elimina l'incontro", lambda: self.discard(Adventure.without_encounter))
        return kit.column(self.form, kit.row(earlier, delete))

    def render(self) -> None:
        adventure, now = self.kept.value, self.kept.value.encounter
        self.choice.offer(
            {
                f"{number}. {each.name}{' (giocato)' * each.played}": each.id
                for number, each in enumerate(adventure.encounters, 1)
            }
        )
        self.choice.set(now.id, notify=False)
        if self.note.draft.split() != now.note.split():
            self.note.set(now.note, notify=False)
        if self.form:
            fields = self.form.parts
            fields["surprised"].set(now.surprised or "", notify=False)
            fields["played"].set(now.played, notify=False)
            if fields["name"].draft.split() != now.name.split():  # perhaps a space is being typed
                fields["name"].set(now.name, notify=False)

    def _describe(self, name: str, field: kit.Field[Any]) -> None:
        typed: dict[str, Any] = {name: None if field.value == "" else field.value}
        self.kept.change(
            lambda now: now.with_encounter(replace(now.encounter, **typed)), typing=True
        )


def party_summary(adventure: Adventure) -> Markup:
    """The party in a line, with its wounds and those whom it has lost."""
    present = ", ".join(map(_standing, adventure.party))
    absent = ", ".join(f"{each.name} ({each.fate})" for each in adventure.absent)
    return kit.note(f"{present or 'Nessuno'}.{absent and f' Non ne fanno più parte: {absent}.'}")


def _standing(who: Combatant) -> str:
    hp = f"{hp_now(who)}{f' su {who.hp}' * (who.current_hp is not None)} PF"
    return f"{who.name} ({' · '.join(filter(None, (hp, counts_text(who))))})"
