"""The forms that lay the table: who is at it, and how it is run."""

from markupsafe import Markup

from nos_rules import RulesError, nos
from nos_rules.nos import Combatant, Side, samples
from nos_rules.nos.fight import Options
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.state import MAX_FIGHTERS, Phase
from nos_widgets import house
from nos_widgets.kit import Choice, Flag, Fold, Number, View, column, note, row, set_visible
from nos_widgets.kit.files import Upload
from nos_widgets.nos.lab.cast import side_of
from nos_widgets.nos.roster import RosterEditor, stored_roster
from nos_widgets.nos.sheet import sample_cast
from nos_widgets.nos.table.desk import Desk, Form, note_view

DICE = {
    "li tira il tavolo": (),
    "veri per la compagnia": (Side.PARTY,),
    "veri per gli avversari": (Side.FOES,),
    "veri per tutti": tuple(Side),
}
AUTOMATIC = {
    "nessuno": (),
    "gli avversari": (Side.FOES,),
    "la compagnia": (Side.PARTY,),
    "tutti": tuple(Side),
}


class JoinForm(Form):
    """Adds combatants from a file, from the reader's own roster or from the samples."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.party_file = Upload("Carica la compagnia", lambda data: self._load(data, Side.PARTY))
        self.foes_file = Upload("Carica gli avversari", lambda data: self._load(data, Side.FOES))
        self.which: Choice[Combatant] = Choice("Creatura", {})
        self.count = Number("Quanti", 1, 1, MAX_FIGHTERS)
        self.side = Choice("Schieramento", Side)
        self._own = self.command("Aggiungi tutto il mio elenco", self._whole_roster)
        self.children = (
            note_view("Da un file di Excel (CSV o xlsx), oppure una creatura alla volta."),
            row(self.party_file, self.foes_file),
            row(self.which, self.count),
            row(self.side, self.command("Aggiungi", self._chosen, primary=True)),
            self._own,
            self.message,
            View(self._seated, desk.session),
            Fold("Il mio elenco: crea, modifica, esporta", self._editor),
        )
        self.which.on_change(self._guess_side)
        desk.session.on_change(self._forget)
        self._relist()
        self.which.set(samples.MONSTERS["Goblin"])

    def _editor(self) -> RosterEditor:
        return RosterEditor(on_change=self._relist)

    def _relist(self) -> None:
        own = stored_roster()
        options = {f"{who.name} (mio elenco)": who for who in own}
        self.which.offer(options | {who.name: who for who in sample_cast()})
        set_visible(self._own, bool(own))

    def _guess_side(self) -> None:
        self.side.set(side_of(self.which.value))

    def _forget(self) -> None:
        for upload in (self.party_file, self.foes_file):
            upload.result.clear()

    def _load(self, data: bytes, side: Side) -> None:
        self.desk.do(c.Join(nos.read_roster(data), side))

    def _seated(self) -> Markup:
        """On a phone the board is out of sight from here."""
        sides = [each.side for each in self.desk.fight.fighters]
        party, foes = map(sides.count, Side)
        return note(f"Al tavolo: {party} nella compagnia, {foes} tra gli avversari.")

    def _chosen(self) -> c.Join:
        return c.Join(self.which.value.on(self.side.value).copies(self.count.value))

    def _whole_roster(self) -> c.Join:
        seated = {each.name for each in self.desk.fight.fighters}
        if missing := [who for who in stored_roster() if who.name not in seated]:
            return c.Join([who.on(side_of(who)) for who in missing])
        raise RulesError("Quelli del tuo elenco sono già tutti al tavolo.")


class OptionsForm(Form):
    """How the table is run. A change applies at once, and is undone like any other step."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.real_dice: Choice[tuple[Side, ...]] = Choice("Dadi", DICE)
        self.automatic: Choice[tuple[Side, ...]] = Choice("Chi si gioca da sé", AUTOMATIC)
        self.distances = Flag("Conta le distanze")
        self.deflection = Flag("Chiedi se deflettere")
        self.gap = Number("Distanza iniziale (m)", 0, 0, 1000)
        self._fields = "real_dice", "automatic", "distances", "deflection", "gap"
        for name in self._fields:
            getattr(self, name).on_change(lambda: self.give(self._options))
        self._house = column(
            note_view("Questo scontro usa regole della casa diverse da quelle che hai adesso."),
            self.command("Passa alle regole di adesso", self._current_rules),
        )
        self.children = (
            row(self.real_dice, self.automatic),
            row(self.distances, self.deflection, self.gap),
            self._house,
            self.message,
        )
        self._rules = house.current().nos
        desk.session.on_change(self._refresh)
        self._refresh()

    def _options(self) -> c.Configure:
        return c.Configure(Options(**{name: getattr(self, name).value for name in self._fields}))

    def _current_rules(self) -> c.Configure:
        self._rules = house.current().nos
        return c.Configure(settings=self._rules)

    def _refresh(self) -> None:
        fight = self.desk.fight
        for name in self._fields:
            getattr(self, name).set(getattr(fight.options, name), notify=False)
        set_visible(self.gap, fight.options.distances and fight.phase == Phase.MEETING)
        set_visible(self._house, fight.settings != self._rules)
