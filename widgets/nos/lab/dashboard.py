"""What the two simulators share: the adventure, its party, and runs that can be stopped."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup
from traitlets import Any as AnyTrait
from traitlets import HasTraits

from nos_rules.comparison import confidence
from nos_rules.nos import Settings
from nos_rules.nos.lab.delve import Delver, Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.sensitivity import sensitivities
from nos_rules.nos.lab.simulation import Simulator
from nos_rules.nos.lab.simulator.fighters import Ending
from nos_widgets import house, kit
from nos_widgets.kit.comparison import thousands
from nos_widgets.kit.markup import interval
from nos_widgets.kit.runner import Runner, Work
from nos_widgets.nos.adventure import Adventure, KeptAdventure
from nos_widgets.nos.adventure_forms import PartyEditor, party_summary
from nos_widgets.nos.lab.choices import AssumptionsEditor
from nos_widgets.nos.lab.guesses import guesses_table
from nos_widgets.notebook import InForce

GUESS_RUNS = 1000
PLAYED_SLOWER, FEWEST_PLAYED = 20, 200


class _Inputs(HasTraits):
    """All that the results on screen rest on. Keeping a verdict changes the adventure, not this."""

    value = AnyTrait()


class Dashboard(kit.Panel):
    """A simulator over the reader's adventure; or over one that is given, which is not stored."""

    def prepare(self, adventure: Adventure | None, settings: Settings | None) -> None:
        """Build the shared parts. A subclass then adds its own, and lays them all out."""
        self.kept, self.settings = kept, rules = KeptAdventure(), InForce("nos", settings)
        if adventure:
            kept.borrow(adventure)
        self.inputs = _Inputs(value=self.rests_on())
        kit.watch(lambda: self.inputs.set_trait("value", self.rests_on()), kept, rules)
        self.problems = kit.View(
            lambda: kit.join(*map(kit.problem, filter(None, (house.problem(), kept.problem)))), kept
        )
        self.party = kit.Fold("Cambia la compagnia", lambda: PartyEditor(kept))
        summary = kit.View(
            lambda: kit.join(heading("La compagnia"), party_summary(kept.value)), kept
        )
        self.company = kit.column(summary, self.party)
        self.assumptions = kit.Fold("Tattiche e dadi", lambda: AssumptionsEditor(kept, rules))
        self.outcome, self.guesses = kit.View(), kit.View()
        label = "Quanto contano le nostre ipotesi?"
        self.guesser = Runner(label, self._guess, [self.guesses], self.inputs, primary=False)

    def rests_on(self) -> object:
        """What makes the results out of date when it changes."""
        raise NotImplementedError

    def simulated(self) -> Encounter | Dungeon:
        """What the controls describe."""
        raise NotImplementedError

    def shown_with_outcome(self, *parts: w.Widget) -> w.Box:
        """Parts that make sense only under a result."""
        box = kit.column(*parts)
        kit.watch(lambda: kit.set_visible(box, bool(self.outcome.value)), self.outcome)
        kit.set_visible(box, False)
        return box

    def _guess(self) -> Work:
        given, question = self.kept.value.assumptions, self.simulated()
        simulator = Delver(question) if isinstance(question, Dungeon) else Simulator(question)
        runs, so_far = affordable(simulator, min(given.runs, GUESS_RUNS)), []
        try:
            for share, result in sensitivities(question, runs, given.seed):
                so_far = [result]
                yield "Provo a cambiare le nostre ipotesi, una alla volta…", share
        finally:
            for result in filter(None, so_far):
                self.guesses.show(partial(guesses_table, result))


def heading(text: str) -> Markup:
    """The title of a part of a panel."""
    return Markup('<p class="nos-heading">{}</p>').format(text)


def affordable(simulator: Simulator | Delver, runs: int) -> int:
    """Fewer where fights are played in full, as with one potion: all would take many minutes."""
    return min(runs, max(FEWEST_PLAYED, runs // PLAYED_SLOWER)) if simulator.played else runs


def running(
    doing: str,
    simulator: Simulator | Delver,
    runs: int,
    view: kit.View,
    draw: Callable[[Any], object],
) -> Work:
    """Run a simulator, and draw its result: all of it or, if stopped, what there is."""
    runs = affordable(simulator, runs)
    try:
        for share in simulator.in_slices(runs):
            done = (
                f"{thousands(simulator.done)} {simulator.counted_as.lower()} su {thousands(runs)}"
            )
            yield f"{doing}: {done}…{_so_far(simulator)}", share
    finally:
        if simulator.done:
            view.show(lambda: draw(simulator.result()))


def _so_far(simulator: Simulator | Delver) -> str:
    """A running estimate, for when the end is far off. Stopping there keeps it."""
    if not simulator.played:
        return ""
    win = simulator.tallies[-1].endings[Ending.WIN] / simulator.done
    return (
        f" Vittorie finora: {kit.percent(win)}; intervallo al 95%: "
        f"{interval(*confidence(win, simulator.done))}. Qui ogni scontro va giocato "
        "per intero, perciò le prove sono meno: puoi fermarti quando il margine ti basta."
    )


def go_link(label: str, url: str) -> Markup:
    """A link to another tool, drawn as a button."""
    return Markup('<a class="nos-download" href="{}">{}</a>').format(url, label)
