"""A widget for each of the author's questions, and for two things that the numbers reveal."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules.nos import Temperament, duel_odds, samples
from nos_rules.nos.lab import questions
from nos_rules.nos.lab.simulation import Simulator
from nos_widgets import house, kit
from nos_widgets.kit import Buttons, Number, Panel, View, percent
from nos_widgets.nos.creatures import Group, sheet_number
from nos_widgets.nos.lab import evidence
from nos_widgets.nos.lab.cast import duellists
from nos_widgets.nos.lab.lineup import Lineup
from nos_widgets.nos.lab.runner import Runner, Work
from nos_widgets.nos.options import Options
from nos_widgets.nos.weighing import thousands

FIGHTS = 2000


class ReactionDice(Panel):
    """Which die for reaction?"""

    def __init__(self) -> None:
        settings = house.current().nos
        self.charisma = sheet_number("charisma", settings.average_score, "Punteggio di Carisma")
        self.view = View(lambda: evidence.reactions(self.charisma.value, settings), self.charisma)
        super().__init__(
            "I quattro dadi della reazione", ("N03",), kit.row(self.charisma), self.view
        )


class WhoseCharisma(Panel):
    """Whose CAR counts?"""

    def __init__(self) -> None:
        self.party = Group("La compagnia (nome: Carisma)", samples.ADVENTURERS.values(), "charisma")
        self.options = Options("reaction_die")
        controls = self.party, self.options
        self.view = View(lambda: evidence.welcomes(self.party.value, self.options.value), *controls)
        super().__init__("Chi parla per tutti", ("N03",), *controls, self.view)


class InitiativeDice(Panel):
    """Which die for initiative?"""

    def __init__(self) -> None:
        settings = house.current().nos
        self.bonus = Number("Bonus di vantaggio", 2, 0, 20)
        self.creatures = Number("Combattenti", 6, 2, 30)
        controls = self.bonus, self.creatures
        self.view = View(
            lambda: evidence.initiatives(self.bonus.value, self.creatures.value, settings),
            *controls,
        )
        super().__init__("I quattro dadi dell'iniziativa", ("N06",), kit.row(*controls), self.view)


class WastedActions(Panel):
    """Declare first, or on one's turn?"""

    def __init__(self) -> None:
        self._settings = house.current().nos
        party = [(who, 1) for who in samples.ADVENTURERS.values()]
        self.party = Lineup("La compagnia", "Avventuriero", party, "Cambia la compagnia")
        self.foes = Lineup("Gli avversari", "Avversario", [(samples.MONSTERS["Goblin"], 12)])
        self.view = View()
        self.runner = Runner("Conta gli sprechi", self._work, [self.view], self.party, self.foes)
        sides = kit.row(self.party, self.foes)
        super().__init__("Gli attacchi sprecati", ("N07",), sides, self.runner, self.view)

    def _work(self) -> Work:
        encounters = questions.ways_of_declaring(self.party.value, self.foes.value, self._settings)
        results = {}
        for done, (way, encounter) in enumerate(encounters.items()):
            simulator = Simulator(encounter, seed=1)
            for share in simulator.in_slices(FIGHTS):
                yield "Simulo…", (done + share) / len(encounters)
            results[way] = simulator.result()
            size = kit.note(f"Ogni riga è una stima su {thousands(FIGHTS)} scontri.")
            self.view.value = kit.join(evidence.declarations(results), size)


class BrutalCost(Panel):
    """What does a brutal attack cost?"""

    def __init__(self) -> None:
        settings = house.current().nos
        self.hero, self.foe = sheets = duellists()
        self.view = View(
            lambda: evidence.brutality(self.hero.value, self.foe.value, settings), *sheets
        )
        super().__init__("Il prezzo della brutalità", ("N07", "N12"), kit.row(*sheets), self.view)


class LoneMorale(Panel):
    """When does a lone foe think of giving up?"""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.hp = sheet_number("hp", 10, "PF dell'orco")
        self.temperament = Buttons("Indole", Temperament)
        self.view = View(self._draw, self.hp, self.temperament)
        controls = kit.row(self.hp, self.temperament)
        super().__init__("Il morale di chi è solo", ("N17",), controls, self.view)

    def _draw(self) -> Markup:
        hero, orc = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]
        foe = replace(orc, hp=self.hp.value, temperament=self.temperament.value)
        most = max(questions.lone_morale(foe), default=0)
        when = {0: "mai", 1: "a 1 PF"}.get(most, f"da {most} PF in giù")
        rout = duel_odds(hero, foe, morale=True, settings=self._settings).rout
        return kit.figures(("tira il morale", when), (f"cede, contro {hero.name}", percent(rout)))
