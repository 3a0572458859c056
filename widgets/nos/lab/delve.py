"""The adventure's dashboard: its encounters with their verdicts, and all of them in a row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from nos_rules import RulesError, nos
from nos_rules.explain import counted
from nos_rules.nos.health import MAX_REST_DAYS
from nos_rules.nos.lab.delve import Delve, Delver, Dungeon
from nos_rules.nos.lab.simulation import Simulator
from nos_rules.nos.lab.verdict import verdict
from nos_widgets import kit
from nos_widgets.kit import percent
from nos_widgets.kit.comparison import thousands
from nos_widgets.kit.markup import details, interval
from nos_widgets.kit.runner import Runner, Work
from nos_widgets.nos.adventure import Adventure, Encounter, handoff, listed, simulating
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.nos.adventure_forms import EncounterEditor
from nos_widgets.nos.lab.dashboard import Dashboard, affordable, go_link, heading, running
from nos_widgets.nos.lab.report import judged

VERDICT_FIGHTS = 1000


class DelvePanel(Dashboard):
    """Prepare the encounters, then take the party through them all, wounds carried along."""

    def __init__(
        self,
        party: Sequence[nos.Combatant] | None = None,
        encounters: Mapping[str, Sequence[nos.Combatant]] | None = None,
        settings: nos.Settings | None = None,
    ) -> None:
        named = tuple(Encounter(name, tuple(foes)) for name, foes in (encounters or {}).items())
        given = Adventure((), named or SAMPLE.encounters).with_party(party or SAMPLE.party)
        self.prepare(given if party or encounters else None, settings)
        self.list = kit.View(self._list, self.kept, self.settings)
        self.encounter = EncounterEditor(self.kept)
        self.rest = kit.Number("Giorni di riposo prima di questo incontro", 0, 0, MAX_REST_DAYS, 5)
        self.turn_back = kit.Number("Si torna indietro sotto questa % dei PF", 0, 0, 100, 10)
        self.runner = Runner("Simula l'avventura", self._work, [self.outcome], self.inputs)
        self._render()
        kit.watch(self._render, self.kept)
        kit.watch(lambda: self.encounter.apply(self._edited), self.rest, self.turn_back)
        super().__init__(
            "L'avventura",
            ("N17", "N18", "N19"),
            self.problems,
            kit.row(kit.column(self.company, self.list), kit.column(self.encounter, self.rest)),
            *(self.turn_back, self.assumptions, self.runner, self.outcome),
            self.shown_with_outcome(self.guesser, self.guesses),
            kit.View(self._to_the_table, self.kept),
        )

    def rests_on(self) -> object:
        now = self.kept.value
        ahead = [replace(each, verdict="", digest="") for each in now.ahead]
        return now.party, ahead, now.assumptions, self.settings.value

    def simulated(self) -> Dungeon:
        if not self.kept.value.ahead:
            raise RulesError("Non resta nessun incontro da giocare: preparane uno.")
        return simulating.dungeon_of(self.kept.value, self.settings.value)

    def _render(self) -> None:
        self.rest.set(self.kept.value.encounter.rest, notify=False)
        self.turn_back.set(self.kept.value.assumptions.turn_back, notify=False)

    def _edited(self, adventure: Adventure) -> Adventure:
        given = replace(adventure.assumptions, turn_back=self.turn_back.value)
        rested = adventure.with_encounter(replace(adventure.encounter, rest=self.rest.value))
        return replace(rested, assumptions=given)

    def _work(self) -> Work:
        adventure, settings = self.kept.value, self.settings.value
        given = adventure.assumptions
        yield from running(
            "Simulo", Delver(self.simulated(), given.seed), given.runs, self.outcome, outcome
        )
        for each in adventure.ahead:
            if not simulating.verdict_of(adventure, each, settings):
                yield from self._judge(adventure, each, settings)

    def _judge(self, adventure: Adventure, encounter: Encounter, settings: nos.Settings) -> Work:
        given = adventure.assumptions
        alone = Simulator(simulating.fight_of(adventure, encounter, settings), given.seed)
        for share in alone.in_slices(affordable(alone, min(given.runs, VERDICT_FIGHTS))):
            yield f"Provo «{encounter.name}» da solo…", share
        key, said = (
            simulating.digest(adventure, encounter, settings),
            verdict(alone.result()).reason,
        )
        self.kept.change(
            lambda now: simulating.with_verdict(now, key, said, settings), undoable=False
        )

    def _list(self) -> Markup:
        now = self.kept.value

        def item(each: Encounter) -> Markup:
            rest = f" Prima, {counted(each.rest, 'giorno', 'giorni')} di riposo." * bool(each.rest)
            said = simulating.verdict_of(now, each, self.settings.value)
            state = (
                "Già giocato." if each.played else said and f"Da solo: {said[0].lower()}{said[1:]}"
            )
            return Markup("<li><b>{}</b>: {}.{} <i>{}</i></li>").format(
                each.name, listed(each.foes), rest, state
            )

        items = kit.join(*map(item, now.encounters))
        said = [e for e in now.ahead if simulating.verdict_of(now, e, self.settings.value)]
        return kit.join(
            heading("Gli incontri"),
            Markup('<ol class="nos-encounters">{}</ol>').format(items),
            kit.note(simulating.tactics_told(now, said, self.settings.value)) if said else "",
        )

    def _to_the_table(self) -> Markup:
        encounter = self.kept.value.encounter
        if self.kept.borrowed or not encounter.foes:
            return Markup()
        link = go_link(f"Gioca «{encounter.name}» al tavolo", handoff.table_url())
        return kit.join(link, handoff.not_at_the_table(self.settings.value))


def outcome(result: Delve) -> Markup:
    """The answer first; then how far the party gets, and in what state."""
    names = [f"{n}. {name}" for n, name in enumerate(result.names, 1)]
    columns = {
        "Incontro": names,
        "Ci arriva": map(percent, result.reached),
        "Qualcuno è morto": map(percent, result.any_death),
        "PF rimasti": (kit.decimal(hp, 0) for hp in result.hp_left),
    }
    if any(result.turned_back):
        columns["È tornata a casa"] = map(percent, result.turned_back)
    fates = (
        (f.name, percent(f.dies), percent(f.flees), kit.decimal(f.gear_lost)) for f in result.fates
    )
    return kit.join(
        judged(result),
        kit.figures(
            ("arriva in fondo", percent(result.win)),
            ("muore qualcuno", percent(result.any_death[-1])),
        ),
        Markup('<div class="nos-pair">{}{}</div>').format(
            kit.bars(
                dict(zip(names, result.cleared, strict=True)), "Supera l'incontro, e quelli prima"
            ),
            kit.bars(dict(zip(names, result.hp_share, strict=True)), "PF rimasti a chi lo supera"),
        ),
        kit.note(
            f"Stima su {thousands(result.delves)} spedizioni, seme {result.seed}. Intervallo di "
            f"confidenza al 95% per l'arrivo in fondo: {interval(*result.interval)}."
        ),
        details(
            "Incontro per incontro", kit.table(list(columns), zip(*columns.values(), strict=True))
        ),
        details(
            "I rischi di ciascuno", kit.table(("Nome", "Muore", "Fugge", "Oggetti persi"), fates)
        ),
    )
