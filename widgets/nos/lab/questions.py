"""A widget for each of the author's questions, and for two things that the numbers reveal."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules.nos import Combatant, Settings, Temperament, duel_odds, samples
from nos_rules.nos.lab import questions
from nos_rules.nos.lab.simulation import Simulator
from nos_widgets import kit
from nos_widgets.kit import Buttons, Number, percent
from nos_widgets.kit.comparison import thousands
from nos_widgets.kit.runner import Runner, Work
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.lab import evidence
from nos_widgets.nos.lab.duellists import Duellists
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.sheets.creatures import Group, sheet_number
from nos_widgets.notebook import InForce
from nos_widgets.rule_panel import RulePanel

FIGHTS = 2000


class ReactionDice(RulePanel[Settings]):
    """Which die for reaction?"""

    def __init__(self, settings: Settings | None = None) -> None:
        self.charisma = sheet_number("charisma", 10, "Punteggio di Carisma")
        super().__init__(
            "I quattro dadi della reazione",
            "N03",
            settings,
            kit.row(self.charisma),
            draw=lambda rules: evidence.reactions(self.charisma.value, rules),
        )


class WhoseCharisma(RulePanel[Settings]):
    """Whose CAR counts?"""

    def __init__(self, settings: Settings | None = None) -> None:
        self.party = Group("La compagnia (nome: Carisma)", samples.ADVENTURERS.values(), "charisma")
        super().__init__(
            "Chi parla per tutti",
            "N03",
            settings,
            self.party,
            draw=lambda rules: evidence.welcomes(self.party.value, rules),
            options=("reaction_die",),
        )


class InitiativeDice(RulePanel[Settings]):
    """Which die for initiative?"""

    def __init__(self, settings: Settings | None = None) -> None:
        self.bonus = Number("Vantaggio nell'iniziativa", 2, 0, 20)
        self.creatures = Number("Combattenti", 6, 2, 30)
        super().__init__(
            "I quattro dadi dell'iniziativa",
            "N06",
            settings,
            kit.row(self.bonus, self.creatures),
            draw=lambda rules: evidence.initiatives(self.bonus.value, self.creatures.value, rules),
        )


class WastedActions(kit.Panel):
    """Declare first, or on one's turn? The party is the reader's."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings, self._kept = InForce("nos", settings), KeptAdventure()
        self.foes, self.view = GroupPicker("Avversario", "Goblin", 12), kit.View()
        models = self.foes, self._kept, self.settings
        self.runner = Runner("Conta gli attacchi sprecati", self._work, [self.view], *models)
        parts = kit.View(self._party, self._kept), self.foes, self.runner, self.view
        super().__init__("Gli attacchi sprecati", ("N07",), *parts)

    def _party(self) -> Markup:
        return kit.note(f"La compagnia: {', '.join(who.name for who in self._kept.value.party)}.")

    def _work(self) -> Work:
        sides = self._kept.value.party, self.foes.value
        encounters, results = questions.ways_of_declaring(*sides, self.settings.value), {}
        for done, (way, encounter) in enumerate(encounters.items()):
            simulator = Simulator(encounter, seed=1)
            for share in simulator.in_slices(FIGHTS):
                yield "Simulo…", (done + share) / len(encounters)
            results[way] = simulator.result()
            size = kit.note(f"Ogni riga è una stima su {thousands(simulator.fights)} scontri.")
            self.view.show(partial(kit.join, evidence.declarations(results), size))


class BrutalCost(RulePanel[Settings]):
    """What does a brutal attack cost?"""

    def __init__(
        self,
        hero: Combatant | None = None,
        foe: Combatant | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.pair = Duellists(hero, foe)
        super().__init__(
            "Il prezzo della brutalità",
            "N07 N12",
            settings,
            self.pair,
            draw=lambda rules: evidence.brutality(*self.pair.value, rules),
            slow=True,
        )


class LoneMorale(RulePanel[Settings]):
    """When does a lone foe think of giving up?"""

    def __init__(self, settings: Settings | None = None) -> None:
        self.hp = sheet_number("hp", 10, "PF dell'orco")
        self.temperament = Buttons("Indole", Temperament)
        controls = kit.row(self.hp, self.temperament)
        super().__init__("Il morale di chi è solo", "N17", settings, controls, draw=self._draw)

    def _draw(self, settings: Settings) -> Markup:
        hero, orc = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]
        foe = replace(orc, hp=self.hp.value, temperament=self.temperament.value)
        most = max(questions.lone_morale(foe, settings), default=0)
        when = {0: "mai", 1: "a 1 PF"}.get(most, f"da {most} PF in giù")
        rout = duel_odds(hero, foe, morale=True, settings=settings).rout
        return kit.figures(("tira il morale", when), (f"cede, contro {hero.name}", percent(rout)))
