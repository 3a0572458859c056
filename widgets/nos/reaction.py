"""N03 and N04: the reaction roll, and talking a reaction round."""

from fractions import Fraction

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings, reaction_odds, roll_dialectic, roll_reaction, samples
from nos_rules.nos.reaction import Reaction, spokesmen
from nos_widgets import house, kit
from nos_widgets.kit import Choice, Flag, Panel, Roller, View
from nos_widgets.nos.creatures import Group, creature, sheet_number
from nos_widgets.nos.options import Options
from nos_widgets.nos.tables import ATTITUDES


def dialectic_odds(speaker: Combatant, before: Reaction, settings: Settings) -> dict[str, Fraction]:
    """The chance of each reaction after a minute of talk."""
    odds = dice.outcomes(lambda s: roll_dialectic(speaker, before, s, settings).reaction)
    return {after.value: odds.get(after, Fraction(0)) for after in Reaction}


class ReactionPanel(Panel):
    """The odds of each reaction to a party, under each of the author's variants."""

    def __init__(self) -> None:
        self.party = Group("La compagnia (nome: Carisma)", samples.ADVENTURERS.values(), "charisma")
        self.options = Options("reaction_die", "reaction_charisma")
        self.odds = View(self._draw_odds, self.party, self.options)
        self.roller = Roller(self._roll, self.party, self.options, example="4")
        parts = self.party, self.options, self.odds, self.roller
        super().__init__("Come vi accolgono?", ("N03",), *parts)

    def _draw_odds(self) -> Markup:
        settings = self.options.value
        return kit.join(
            *(
                kit.bars(
                    reaction_odds(who.charisma, settings=settings),
                    f"Con il Carisma di {who.name} ({who.charisma})",
                )
                for who in spokesmen(self.party.value, settings)
            )
        )

    def _roll(self, source: dice.Source) -> Markup:
        settings, shown = self.options.value, []
        for who in spokesmen(self.party.value, settings):
            title = f"Reazione, con il CAR di {who.name}"
            rolled = roll_reaction(who.charisma, source, title=title, settings=settings)
            shown += [kit.explained(rolled.explanation), kit.note(ATTITUDES[rolled.reaction])]
        return kit.join(*shown)


class DialecticPanel(Panel):
    """Where a minute of talk may leave a reaction, whether rolled or chosen by the game master."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.before = Choice("Reazione di partenza", Reaction, Reaction.UNFRIENDLY)
        self.charisma = sheet_number("charisma", 15, "Carisma di chi parla")
        self.skill = sheet_number("dialectic", 3, "Bonus di Dialettica")
        self.trained = Flag("Ha la capacità Dialettica", True)
        watched = self.before, self.charisma, self.skill, self.trained
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched)
        parts = (
            kit.row(self.before, self.charisma, self.skill),
            self.trained,
            self.odds,
            self.roller,
        )
        super().__init__("Conviene parlare?", ("N04",), *parts)

    def _speaker(self) -> Combatant:
        skill = self.skill.value if self.trained.value else None
        return creature("chi parla", charisma=self.charisma.value, dialectic=skill)

    def _draw_odds(self) -> Markup:
        kit.set_visible(self.skill, self.trained.value)
        odds = dialectic_odds(self._speaker(), self.before.value, self._settings)
        chances, at = list(odds.values()), list(odds).index(self.before.value)
        return kit.join(
            kit.figures(
                ("peggiora", kit.percent(sum(chances[:at]))),
                ("non cambia", kit.percent(chances[at])),
                ("migliora", kit.percent(sum(chances[at + 1 :]))),
            ),
            kit.bars(odds, "La reazione dopo il discorso"),
        )

    def _roll(self, source: dice.Source) -> Markup:
        talk = roll_dialectic(self._speaker(), self.before.value, source, self._settings)
        return kit.join(kit.explained(talk.explanation), kit.note(ATTITUDES[talk.reaction]))
