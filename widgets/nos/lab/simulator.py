"""The encounter simulator: is this band too much for the party?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from nos_rules import nos
from nos_rules.nos.lab.crowding import crowding
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulation, Simulator
from nos_rules.nos.lab.simulator.sample import sample_fight
from nos_rules.nos.lab.verdict import verdict
from nos_widgets import kit
from nos_widgets.kit.runner import Runner, Work
from nos_widgets.nos.adventure import Adventure, families, handoff, listed, simulating
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.nos.adventure_forms import EncounterEditor
from nos_widgets.nos.lab import report
from nos_widgets.nos.lab.choices import Variant
from nos_widgets.nos.lab.chronicle import chronicle
from nos_widgets.nos.lab.dashboard import Dashboard, affordable, go_link, heading, running
from nos_widgets.share import Arrival, Share

CURVE_FIGHTS = 500


class SimulatorPanel(Dashboard):
    """Fight the current encounter thousands of times, and read how it went."""

    def __init__(
        self,
        party: Sequence[nos.Combatant] | None = None,
        foes: Sequence[nos.Combatant] | None = None,
        settings: nos.Settings | None = None,
    ) -> None:
        given = SAMPLE.with_party(party or SAMPLE.party).with_foes(foes or SAMPLE.encounter.foes)
        self.prepare(given if party or foes else None, settings)
        kept, self._samples_read = self.kept, 0
        self.foes = EncounterEditor(kept)
        self.comparison, self.curve, self.chronicle = views = [kit.View() for _ in range(3)]
        self.runner = Runner("Simula", self._work, [self.outcome, *views], self.inputs)
        self.variant = kit.Fold("Confronta due regolamenti", self._variant)
        self.read = kit.button("Racconta uno scontro", lambda: self.chronicle.show(self._sample))
        self.verdict = kit.View(self._verdict, kept, self.outcome, self.settings)
        self.adopt = kit.Keypad()
        self.share = Share(
            handoff.KIND,
            self._link,
            self._arrival,
            self.inputs,
            settings=self.settings,
            leave=kept.give_back,
        )
        kit.watch(self._offer_adoption, kept)
        self._offer_adoption()
        super().__init__(
            "Simulatore di scontri",
            ("N06", "N07", "N10", "N16", "N17", "N18"),
            *(self.share.notice, self.problems),
            kit.row(self.company, kit.column(kit.View(lambda: heading("L'incontro")), self.foes)),
            kit.column(self.assumptions, self.variant).add_class("nos-folds"),
            *(self.runner, self.verdict, self.outcome, self.comparison, self.curve),
            self.shown_with_outcome(self.guesser, self.guesses),
            *(self.read, self.chronicle, self.adopt, self.share),
        )

    def rests_on(self) -> object:
        now = self.kept.value
        fought = now.party, now.encounter.foes, now.encounter.surprised
        return *fought, now.current, now.assumptions, self.settings.value

    def simulated(self) -> Encounter:
        return simulating.fight_of(self.kept.value, self.kept.value.encounter, self.settings.value)

    def _variant(self) -> Variant:
        variant = Variant(self.settings)
        kit.watch(self.runner.reset, variant)
        return variant

    def _work(self) -> Work:
        encounter, adventure, settings = self.simulated(), self.kept.value, self.settings.value
        fights, seed = adventure.assumptions.runs, adventure.assumptions.seed
        variant = self.variant.content.value if self.variant.content else settings
        own = Simulator(encounter, seed)
        yield from running("Simulo", own, fights, self.outcome, report.outcome)
        key = simulating.digest(adventure, adventure.encounter, settings)
        self.kept.change(
            lambda now: simulating.with_verdict(now, key, verdict(own.result()).reason, settings),
            undoable=False,
        )
        if variant != settings:
            other = Simulator(replace(encounter, settings=variant), seed)
            beside = partial(report.side_by_side, own.result())
            yield from running("Simulo la variante", other, fights, self.comparison, beside)
        yield from self._crowding(encounter, affordable(own, min(fights, CURVE_FIGHTS)), seed)

    def _crowding(self, encounter: Encounter, fights: int, seed: int) -> Work:
        """The curve is for the most numerous kind of foe."""
        (name, most), *others = sorted(families(encounter.foes), key=lambda kind: -len(kind[1]))
        band = replace(encounter, foes=[*most, *(who for _, family in others for who in family)])
        foe = replace(most[0], hp=round(sum(who.hp for who in most) / len(most)), current_hp=None)
        points: dict[int, Simulation] = {}
        share = 0.0
        try:
            for number, result in crowding(band, foe, len(most), fights, seed):
                if result:
                    points[number], share = result, max(share, 1 - result.win, number / 40)
                yield f"Quanti ne regge la compagnia? Provo con {number} × {name}…", share
        finally:
            if points:
                self.curve.show(lambda: report.curve(name, points, fights, bool(others)))

    def _verdict(self) -> Markup:
        """The way to the table, under the last verdict unless a new one is on screen."""
        now = self.kept.value
        if self.kept.borrowed or not now.encounter.foes:
            return Markup()
        last = (
            ""
            if self.outcome.value
            else simulating.verdict_of(now, now.encounter, self.settings.value)
        )
        how = last and simulating.tactics_told(now, [now.encounter], self.settings.value)
        said = kit.note(f"L'ultima simulazione diceva: {last} {how}") if last else ""
        link = go_link("Gioca questo scontro al tavolo", handoff.table_url())
        return kit.join(said, link, handoff.not_at_the_table(self.settings.value))

    def _sample(self) -> Markup:
        self._samples_read += 1
        seed = self.kept.value.assumptions.seed + self._samples_read
        return chronicle(sample_fight(self.simulated(), seed))

    def _link(self) -> dict[str, Any]:
        return handoff.encounter_data(self.kept.value, self.settings.value)

    def _arrival(self, data: dict[str, Any]) -> Arrival:
        adventure, settings = handoff.read_encounter(data)

        def show() -> None:
            self.kept.borrow(adventure)
            self.runner.start()

        name, foes = adventure.encounter.name, listed(adventure.encounter.foes)
        what = f"«{name}», contro {foes}. La tua avventura resta com'è"
        return Arrival(what, show, settings=settings)

    def _offer_adoption(self) -> None:
        keys = (
            kit.Key("Aggiungi l'incontro alla mia avventura", self._adopt),
            kit.Key(
                "Aggiungilo, e metti questa compagnia al posto della mia",
                partial(self._adopt, True),
            ),
        )
        if self.kept.borrowed != bool(self.adopt.children):
            self.adopt.show(keys * self.kept.borrowed)
        kit.set_visible(self.adopt, self.kept.borrowed)

    def _adopt(self, party_too: bool = False) -> None:
        sent = self.kept.value

        def edit(own: Adventure) -> Adventure:
            own = own.with_new_encounter().with_encounter(sent.encounter)
            return own.with_party(sent.party) if party_too else own

        self.share.keep()
        self.foes.discard(edit)
