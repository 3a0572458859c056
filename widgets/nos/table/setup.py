"""The forms that say who is at the table, and how it is run."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.core import listed
from nos_rules.nos import Combatant, Settings, Side
from nos_rules.nos.fight import Phase
from nos_rules.nos.fight import commands as c
from nos_widgets import kit
from nos_widgets.nos.adventure.rosters import sides
from nos_widgets.nos.adventure_forms import EncounterEditor, PartyEditor
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster import RosterEditor, RosterUpload, stored_roster
from nos_widgets.nos.table.session import TableForm, TableSession, names

SIDES = (), (Side.PARTY,), (Side.FOES,), tuple(Side)
DICE = "li tira il tavolo", "veri per la compagnia", "veri per gli avversari", "veri per tutti"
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
        self.upload = RosterUpload("Aggiungi da un file", self._join_roster)
        own = kit.button("Aggiungi tutto il mio elenco", self._join_own)
        self.children = (
            self.side,
            self.picker,
            kit.button("Aggiungi", lambda: self.message.show(self._join_picked), primary=True),
            self.message,
            kit.row(self.upload, own),
            kit.Fold("Il mio elenco: crea, modifica, esporta", RosterEditor),
        )

    def _join_picked(self) -> Markup:
        self.session.do(c.Join([who.on(self.side.value) for who in self.picker.value]))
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
        self.session.do(c.Join(joining))
        return self._count() + (kit.note(told) if told else "")

    def _count(self) -> Markup:
        """On a phone the board is out of sight from here."""
        party, foes = map([each.side for each in self.fight.fighters].count, Side)
        return kit.note(f"Al tavolo: {party} nella compagnia, {foes} tra gli avversari.")


class _Options(TableForm):
    """Fields named after `Options`. A change applies at once, and is undone like any other step."""

    def __init__(self, session: TableSession, **fields: kit.Field) -> None:  # type: ignore[type-arg]
        super().__init__(session)
        for name, field in fields.items():
            self.add(field, name)
        self.children: tuple[w.Widget, ...] = kit.row(*fields.values()), self.message
        kit.watch(lambda: self.give(self._configure), self)
        self.follow()

    def _configure(self) -> c.Configure:
        return c.Configure(replace(self.fight.options, **self.value))

    def reset(self) -> None:
        self.value = {name: getattr(self.fight.options, name) for name in self.parts}


def _dice() -> kit.Choice[tuple[Side, ...]]:
    return kit.Choice("Dadi", dict(zip(DICE, SIDES, strict=True)))


class DiceChoice(_Options):
    """The one option that is worth a place on the first screen."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session, real_dice=_dice())


class OptionsForm(_Options):
    """How the table is run."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(
            session,
            real_dice=_dice(),
            automatic=kit.Choice("Il tavolo decide per", dict(zip(AUTOMATIC, SIDES, strict=True))),
            deflection=kit.Flag("Chiedi se deflettere"),
            morale=kit.Flag("Tira il morale"),
            distances=kit.Flag("Conta le distanze"),
            gap=kit.Number("Distanza iniziale (m)", 0, 0, 1000),
        )
        self.children += (self.grouped,)

    @cached_property
    def grouped(self) -> kit.Flag:
        """A house rule, and so it holds in every tool. It is here because it saves so many taps."""
        flag = kit.Flag(f"{Settings.declared()['group_initiative'].label} (regola della casa)")
        kit.watch(
            lambda: self.message.show(lambda: self.session.group_initiative(flag.value)), flag
        )
        return flag

    def render(self) -> None:
        fight = self.fight
        self.grouped.set(fight.settings.group_initiative, notify=False)
        kit.set_visible(
            self.parts["gap"], fight.options.distances and fight.phase == Phase.ENCOUNTER
        )
