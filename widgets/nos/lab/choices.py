"""The simulators' folded choices: tactics, the size of a run, and a second set of house rules."""

from dataclasses import replace
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules.nos import Settings
from nos_rules.nos.tactics import Deflecting, Targeting
from nos_widgets import house, kit, links
from nos_widgets.kit.files import Upload
from nos_widgets.nos.adventure import Adventure, KeptAdventure
from nos_widgets.nos.adventure.assumptions import FEWEST_RUNS, MAX_SEED, MOST_RUNS, Choices
from nos_widgets.notebook import InForce
from nos_widgets.options import SettingControls

COMPARED = (
    "declaration",
    "initiative_die",
    "initiative_every_round",
    "least_damage",
    "bandage_pauses",
)
EVERYBODY = ""


class TacticsForm(kit.Form[Choices]):
    """How a side fights, or one of it."""

    def __init__(self, whose: str, settings: InForce) -> None:
        super().__init__()
        self._settings = settings
        self.targeting = self.add(kit.Choice[str](f"Bersaglio {whose}", Targeting))
        self.stance = self.add(kit.Choice[str](f"Attacco {whose}", list(settings.value.stances)))
        self.deflecting = self.add(kit.Choice[str](f"Deflessioni {whose}", Deflecting))
        self.children = (kit.row(self.targeting, self.stance, self.deflecting),)

    def read(self) -> Choices:
        return Choices(
            *(str(each.value) for each in (self.targeting, self.stance, self.deflecting))
        )

    def write(self, value: Choices) -> None:
        # One that the house rules no longer have stays in sight: the simulator names it.
        self.stance.offer(dict.fromkeys([*self._settings.value.stances, value.stance]).keys())
        for name in ("targeting", "stance", "deflecting"):
            getattr(self, name).value = getattr(value, name)


class AssumptionsEditor(w.Box):
    """The adventure's assumptions: each side's tactics, morale, the size and seed of a run."""

    def __init__(self, kept: KeptAdventure, settings: InForce) -> None:
        self._kept = kept
        self.who = kit.Choice[str]("Tattica di", {"tutta la compagnia": EVERYBODY})
        self.party = TacticsForm("della compagnia", settings)
        self.rest = kit.Form[dict[str, Any]](
            foes=TacticsForm("degli avversari", settings),
            morale=kit.Flag("Avversari e gregari tirano il morale", True),
            runs=kit.Number("Simulazioni", FEWEST_RUNS, FEWEST_RUNS, MOST_RUNS, step=5000),
            seed=kit.Number("Seme dei dadi", 0, 0, MAX_SEED),
        )
        self.message = kit.View(self._exceptions, kept)
        parts = self.who, self.party, self.message, self.rest
        super().__init__(parts, _dom_classes=("nos-column",))
        self._render()
        kit.watch(self._render, kept, self.who)
        kit.watch(lambda: self._change(**self._party_tactics()), self.party)
        kit.watch(lambda: self.message.show(lambda: self._change(**self.rest.value)), self.rest)

    def _render(self) -> None:
        adventure = self._kept.value
        given = adventure.assumptions
        names = {f"solo {who.name}": who.name for who in adventure.party}
        self.who.offer({"tutta la compagnia": EVERYBODY} | names)
        self.party.set(given.of(self.who.value), notify=False)
        self.rest.set({name: getattr(given, name) for name in self.rest.parts}, notify=False)

    def _party_tactics(self) -> dict[str, Any]:
        chosen, name, given = self.party.value, self.who.value, self._kept.value.assumptions
        if name == EVERYBODY:
            return {"party": chosen}
        others = tuple(each for each in given.own if each.name != name)
        return {"own": others if chosen == given.party else (*others, replace(chosen, name=name))}

    def _change(self, **values: Any) -> Markup:
        def edit(adventure: Adventure) -> Adventure:
            return replace(adventure, assumptions=replace(adventure.assumptions, **values))

        self._kept.change(edit)
        return self._exceptions()

    def _exceptions(self) -> Markup:
        present = {who.name for who in self._kept.value.party}
        own = [each.name for each in self._kept.value.assumptions.own if each.name in present]
        return kit.note(f"Con una tattica tutta sua: {', '.join(own)}.") if own else Markup()


class Variant(kit.Form[Settings]):
    """A second set of house rules: those in force or those in a file, with a few options on top."""

    def __init__(self, in_force: InForce) -> None:
        super().__init__()
        self._in_force = in_force
        self.options = self.add(SettingControls(in_force.value, *COMPARED))
        self.upload = Upload("Carica un file di regole", self._load)
        self.children = kit.View(self._differences, self.options), self.options, self.upload
        kit.watch(lambda: self.options.set(in_force.value), in_force)

    def read(self) -> Settings:
        chosen: Settings = self.options.value
        return chosen

    def _load(self, data: bytes) -> Markup:
        self.options.value = house.read_file(data).nos
        return kit.note("La variante ora segue le regole del file.")

    def _differences(self) -> Markup:
        if changes := links.differences(self.value, self._in_force.value):
            return kit.note(f"Che cosa cambia nella variante. {changes}")
        return kit.note("Cambia qualcosa: simuleremo sia le tue regole sia questa variante.")
