"""N03 and N04: the reaction roll, and talking a reaction round."""

from fractions import Fraction

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings, reaction_odds, samples
from nos_rules.nos.reaction import Reaction, roll_dialectic, roll_reaction, spokesmen
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import Group, creature, sheet_number
from nos_widgets.rule_panel import RulePanel

ATTITUDES = {
    Reaction.HOSTILE: "Vi vuole combattere, a viso aperto o a tradimento.",
    Reaction.UNFRIENDLY: "Vi vede come una minaccia: se restate, può finire in uno scontro.",
    Reaction.INDIFFERENT: "Non si cura di voi e bada ai fatti suoi.",
    Reaction.FAVOURABLE: "Potreste intendervi: una bestia non si scosta, un PNG dà un consiglio.",
    Reaction.FRIENDLY: "Vi tratta da amici: una bestia cerca carezze, un PNG può battersi per voi.",
}


def dialectic_odds(speaker: Combatant, before: Reaction, settings: Settings) -> dict[str, Fraction]:
    """The chance of each reaction after a minute of talk."""
    talk = settings.rule(roll_dialectic)
    odds = dice.outcomes(lambda source: talk(speaker, before, source, settings).reaction)
    return {after.value: odds.get(after, Fraction(0)) for after in Reaction}


class ReactionPanel(RulePanel[Settings]):
    """The odds of each reaction to a party, under each of the author's variants."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.party = Group("La compagnia (nome: Carisma)", samples.ADVENTURERS.values(), "charisma")
        variants = "reaction_die", "reaction_charisma"
        super().__init__(
            "Come vi accolgono?",
            "N03",
            settings,
            self.party,
            draw=self._draw,
            roll=self._roll,
            options=variants,
        )

    def _draw(self, settings: Settings) -> Markup:
        return kit.join(
            *(
                kit.bars(
                    reaction_odds(who.charisma, settings=settings),
                    f"Con il Carisma di {who.name} ({who.charisma})",
                )
                for who in spokesmen(self.party.value, settings)
            )
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        roll, shown = settings.rule(roll_reaction), []
        for who in spokesmen(self.party.value, settings):
            title = f"Reazione, con il CAR di {who.name}"
            rolled = roll(who.charisma, source, title=title, settings=settings)
            shown += [kit.explained(rolled.explanation), kit.note(ATTITUDES[rolled.reaction])]
        return kit.join(*shown)


class DialecticPanel(RulePanel[Settings]):
    """Where a minute of talk may leave a reaction, whether rolled or chosen by the game master."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.before = kit.Choice("Reazione di partenza", Reaction, Reaction.UNFRIENDLY)
        self.charisma = sheet_number("charisma", 15, "Carisma di chi parla")
        self.skill = sheet_number("dialectic", 3, "Bonus di Dialettica")
        self.trained = kit.Flag("Ha la capacità Dialettica", True)
        fields = kit.row(self.before, self.charisma, self.skill, self.trained)
        super().__init__(
            "Conviene parlare?", "N04", settings, fields, draw=self._draw, roll=self._roll
        )

    def _speaker(self) -> Combatant:
        skill = self.skill.value if self.trained.value else None
        return creature("chi parla", charisma=self.charisma.value, dialectic=skill)

    def _draw(self, settings: Settings) -> Markup:
        kit.set_visible(self.skill, self.trained.value)
        odds = dialectic_odds(self._speaker(), self.before.value, settings)
        chances, at = list(odds.values()), list(odds).index(self.before.value)
        return kit.join(
            kit.figures(
                ("peggiora", kit.percent(sum(chances[:at]))),
                ("non cambia", kit.percent(chances[at])),
                ("migliora", kit.percent(sum(chances[at + 1 :]))),
            ),
            kit.bars(odds, "La reazione dopo il discorso"),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        talk = settings.rule(roll_dialectic)(self._speaker(), self.before.value, source, settings)
        return kit.join(kit.explained(talk.explanation), kit.note(ATTITUDES[talk.reaction]))
