"""The encounter simulator: is this band too much for the party?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Side, read_roster, samples
from nos_rules.nos.lab.curve import crowding
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.sample import sample_fight
from nos_rules.nos.lab.simulation import Simulation, Simulator
from nos_widgets import house, kit
from nos_widgets.kit import Fold, Panel, View
from nos_widgets.kit.files import Upload
from nos_widgets.nos.lab import report
from nos_widgets.nos.lab.cast import cast, own_squads, side_of, squads
from nos_widgets.nos.lab.choices import FIGHTS, SEED, Conduct, Variant
from nos_widgets.nos.lab.chronicle import chronicle
from nos_widgets.nos.lab.lineup import Lineup
from nos_widgets.nos.lab.runner import Runner, Work
from nos_widgets.nos.roster import RosterEditor, stored, stored_roster
from nos_widgets.nos.weighing import thousands
from nos_widgets.store import StoreError

CURVE_FIGHTS = 500
GOBLINS = 6


class SimulatorPanel(Panel):
    """Choose two sides, fight it out thousands of times, and read how it went."""

    def __init__(self) -> None:
        self._settings, self._samples_read = house.current().nos, 0
        party = own_squads(Side.PARTY) or [(who, 1) for who in samples.ADVENTURERS.values()]
        foes = own_squads(Side.FOES) or [(cast()["Goblin"], GOBLINS)]
        self.party = Lineup("La compagnia", "Avventuriero", party, "Cambia la compagnia")
        self.foes = Lineup("Gli avversari", "Avversario", foes)
        self.upload = Upload("Carica la compagnia (CSV o xlsx)", partial(self._load, Side.PARTY))
        self.foe_upload = Upload("Carica gli avversari", partial(self._load, Side.FOES))
        self.unsaved = View()
        self.outcome, self.comparison, self.curve, self.chronicle = views = [
            View() for _ in range(4)
        ]
        self.runner = Runner("Simula", self._work, views, self.party, self.foes)
        self.conduct = Fold("Tattiche e circostanze", lambda: Conduct(self.runner.reset))
        self.variant = Fold(
            "Confronta due regolamenti", lambda: Variant(self._settings, self.runner.reset)
        )
        self.roster = Fold("Il mio elenco", lambda: RosterEditor(self._roster_changed))
        self.read = kit.button("Racconta uno scontro", lambda: self.chronicle.show(self._sample))
        self.party.children += (self.upload,)
        self.foes.children += (self.foe_upload,)
        super().__init__(
            "Simulatore di scontri",
            ("N06", "N07", "N10", "N16", "N17", "N18"),
            kit.row(self.party, self.foes),
            self.unsaved,
            kit.column(self.conduct, self.variant, self.roster).add_class("nos-folds"),
            self.runner,
            self.outcome,
            self.comparison,
            self.curve,
            self.read,
            self.chronicle,
        )

    @property
    def encounter(self) -> Encounter:
        """The encounter that the controls describe."""
        plain = Encounter(self.party.value, self.foes.value, settings=self._settings)
        if not (chosen := self.conduct.content):
            return plain
        return replace(
            plain,
            tactics=chosen.party.value,
            foe_tactics=chosen.foes.value,
            surprised=chosen.surprised.value or None,
            morale=chosen.morale.value,
        )

    def _size(self) -> tuple[int, int]:
        """The number of fights, and the seed."""
        chosen = self.conduct.content
        return (chosen.fights.value, chosen.seed.value) if chosen else (FIGHTS, SEED)

    def _work(self) -> Work:
        encounter, (fights, seed) = self.encounter, self._size()
        variant = self.variant.content.value if self.variant.content else self._settings
        own = Simulator(encounter, seed)
        yield from _fighting("Simulo", own, fights, self.outcome, report.outcome)
        if variant != self._settings:
            other = Simulator(replace(encounter, settings=variant), seed)
            beside = partial(report.side_by_side, own.result())
            yield from _fighting("Simulo la variante", other, fights, self.comparison, beside)
        yield from self._crowding(encounter, min(fights, CURVE_FIGHTS), seed)

    def _crowding(self, encounter: Encounter, fights: int, seed: int) -> Work:
        """The curve is for the most numerous kind of foe."""
        (foe, count), *others = sorted(self.foes.squads, key=lambda squad: -squad[1])
        band = [each for who, many in ((foe, count), *others) for each in who.copies(many)]
        points: dict[int, Simulation] = {}
        share = 0.0
        try:
            for number, result in crowding(replace(encounter, foes=band), foe, count, fights, seed):
                if result:
                    points[number], share = result, max(share, 1 - result.win, number / 40)
                yield f"Quanti ne regge la compagnia? Provo con {number} × {foe.name}…", share
        finally:
            if points:
                self.curve.show(lambda: report.curve(foe.name, points, fights, bool(others)))

    def _sample(self) -> Markup:
        self._samples_read += 1
        return chronicle(sample_fight(self.encounter, self._size()[1] + self._samples_read))

    def _load(self, side: Side, data: bytes) -> Markup:
        """A file replaces each side of which it has somebody, and joins the reader's roster."""
        file = stored.merged([], read_roster(data))
        if not file:
            raise RulesError("Sotto l'intestazione non c'è nessun combattente.")
        # A roster with no sides is a party: only the foes need telling apart later.
        file = [replace(w, side=Side.FOES) if side_of(w, side) == Side.FOES else w for w in file]
        stored.save(stored.merged(stored_roster(), file), self._saved)
        for lineup, its_side in (self.party, Side.PARTY), (self.foes, Side.FOES):
            if arrivals := _on(its_side, file):
                lineup.load(squads(arrivals))
            else:
                lineup.refresh()
        self.roster.toggle.value = False
        self.roster.content = None  # its list is out of date: it is built again when opened
        for upload in self.upload, self.foe_upload:
            upload.result.clear()
        read = counted(len(file), "scheda salvata", "schede salvate")
        return kit.note(f"{read} sotto «Il mio elenco», anche per il tavolo del master.")

    def _saved(self, error: StoreError | None) -> None:
        self.unsaved.show(
            lambda: kit.problem(f"{error} Le schede non sono salvate.") if error else ""
        )

    def _roster_changed(self) -> None:
        self.party.refresh()
        self.foes.refresh()


def _on(side: Side, combatants: Sequence[Combatant]) -> list[Combatant]:
    return [who for who in combatants if side_of(who) == side]


def _fighting(
    doing: str, simulator: Simulator, fights: int, view: View, draw: Callable[[Simulation], Markup]
) -> Work:
    """Run a simulator, and draw its result: all of it or, if stopped, what there is."""
    try:
        for share in simulator.in_slices(fights):
            done = f"{thousands(simulator.fights)} scontri su {thousands(fights)}"
            yield f"{doing}: {done}…", share
    finally:
        if simulator.fights:
            view.show(lambda: draw(simulator.result()))
