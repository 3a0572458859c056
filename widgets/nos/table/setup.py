"""The forms that say who is at the table, and how it is run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.explain import listed
from nos_rules.nos import Combatant, Side
from nos_rules.nos.fight import Phase
from nos_rules.nos.fight import commands as c
from nos_widgets import kit
from nos_widgets.nos.adventure.rosters import sides
from nos_widgets.nos.adventure_forms import EncounterEditor, PartyEditor
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster import RosterEditor, RosterUpload, stored_roster
from nos_widgets.nos.table.session import TableForm, TableSession, names

SIDES = (), (Side.PARTY,), (Side.FOES,), tuple(Side)
TRACKED = "veri: segno solo ciò che cambia"
DICE = {
    "li tira il tavolo": (),
    TRACKED: tuple(Side),
    "veri, con la guida": tuple(Side),
    "veri per la compagnia, con la guida": (Side.PARTY,),
    "veri per gli avversari, con la guida": (Side.FOES,),
}
AUTOMATIC = "nessuno", "la compagnia", "gli avversari", "tutti"


def adventure_editor(session: TableSession) -> w.Box:
    """The party and the encounters that every tool shares."""
    return kit.column(PartyEditor(session.adventure), EncounterEditor(session.adventure))


class JoinForm(TableForm):
    """Adds combatants at any time: a creature at a time, from a file, or from the reader's list."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.picker = GroupPicker().keep("tavolo-creatura")
        self.side = kit.Buttons("Schieramento", Side, Side.FOES)
        self.hidden = kit.Flag("Avversari nascosti ai giocatori")
        self.upload = RosterUpload("Aggiungi da un file", self._join_roster)
        own = kit.button("Aggiungi tutto il mio elenco", self._join_own)
        self.children = (
            self.side,
            self.picker,
            self.hidden,
            kit.button("Aggiungi", lambda: self.message.show(self._join_picked), primary=True),
            self.message,
            kit.row(self.upload, own),
            kit.Fold("Il mio elenco: crea, modifica, esporta", RosterEditor),
        )

    def _join(self, sheets: list[Combatant]) -> None:
        self.session.do(c.Join(sheets, hidden=self.hidden.value))

    def _join_picked(self) -> Markup:
        self._join([who.on(self.side.value) for who in self.picker.value])
        self.picker.reroll()
        return self._count()

    def _join_own(self) -> None:
        self.message.show(lambda: self._join_roster(stored_roster(), Side.PARTY))

    def _join_roster(self, roster: Sequence[Combatant], side: Side | None = None) -> Markup:
        """More foes of one name can come, but no adventurer comes twice, or back from the dead."""
        party, foes = sides(roster, side or self.side.value)
        lost = {each.name: each.fate for each in self.session.adventure.value.absent}
        why_not = dict.fromkeys(names(self.fight.fighters), "già al tavolo") | lost
        left_out = [f"{name} ({why_not[name]})" for name in names(party) if name in why_not]
        told = f"Restano fuori: {listed(left_out)}." if left_out else ""
        joining = [who.on(Side.PARTY) for who in party if who.name not in why_not]
        if not (joining := joining + [who.on(Side.FOES) for who in foes]):
            raise RulesError(told or "L'elenco è vuoto.")
        self._join(joining)
        return self._count() + (kit.note(told) if told else "")

    def _count(self) -> Markup:
        """On a phone the board is out of sight from here."""
        party, foes = map([each.side for each in self.fight.fighters].count, Side)
        return kit.note(f"Al tavolo: {party} nella compagnia, {foes} tra gli avversari.")


class DiceChoice(TableForm):
    """Who rolls, and whether the table guides. A change applies at once, and can be undone.

    Any other fields are named after `Options`.
    """

    def __init__(self, session: TableSession, **fields: kit.Field[Any]) -> None:
        super().__init__(session)
        self.dice, self.others = self.add(kit.Choice("Dadi", list(DICE))), fields
        self.dice.add_class("nos-whole-row")
        for name, field in fields.items():
            self.add(field, name)
        self.children = kit.row(self.dice, *fields.values()), self.message
        kit.watch(lambda: self.give(self._configure), self)
        self.follow()

    def _configure(self) -> c.Configure:
        values = {name: field.value for name, field in self.others.items()}
        values |= {"real_dice": DICE[self.dice.value], "tracking": self.dice.value == TRACKED}
        return c.Configure(replace(self.fight.options, **values))

    def reset(self) -> None:
        options = self.fight.options
        guided = {sides: label for label, sides in DICE.items() if label != TRACKED}
        self.dice.value = TRACKED if options.tracking else guided[options.real_dice]
        for name, field in self.others.items():
            field.value = getattr(options, name)


class OptionsForm(DiceChoice):
    """How the table is run."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(
            session,
            automatic=kit.Choice("Il tavolo decide per", dict(zip(AUTOMATIC, SIDES, strict=True))),
            deflection=kit.Flag("Chiedi se deflettere"),
            morale=kit.Flag("Tira il morale"),
            distances=kit.Flag("Conta le distanze"),
            gap=kit.Number("Distanza iniziale (m)", 0, 0, 1000),
        )

    def render(self) -> None:
        options, meeting = self.fight.options, self.fight.phase == Phase.ENCOUNTER
        kit.set_visible(self.others["automatic"], not options.tracking)
        kit.set_visible(self.others["gap"], options.distances and meeting)
