"""N03 and N04: the reaction roll, and talking a reaction round."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import signed
from nos_rules.nos import Settings, modifier
from nos_rules.nos.reaction import Reaction, ReactionRoll, roll_dialectic, roll_reaction
from nos_widgets import figures, kit
from nos_widgets.figures import Figure, Tone
from nos_widgets.figures.rolls import Faces
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

ATTITUDES = {
    Reaction.HOSTILE: "Vi vuole combattere, a viso aperto o a tradimento.",
    Reaction.UNFRIENDLY: "Vi vede come una minaccia: se restate, può finire in uno scontro.",
    Reaction.INDIFFERENT: "Non si cura di voi e bada ai fatti suoi.",
    Reaction.FAVOURABLE: "Potreste intendervi: una bestia non si scosta, un PNG dà un consiglio.",
    Reaction.FRIENDLY: "Vi tratta da amici: una bestia cerca carezze, un PNG può battersi per voi.",
}
_TONES = Tone.BAD, Tone.BAD, Tone.SPECIAL, Tone.GOOD, Tone.GOOD
COLUMNS = {each: (each.value, tone) for each, tone in zip(Reaction, _TONES, strict=True)}
WAYS = figures.caption(
    "Ogni mattone è un modo di fare quel numero:\ncon 2d6 il 7 esce in sei modi, il 2 in uno solo."
)


def _told(rolled: ReactionRoll) -> Markup:
    return kit.join(kit.explained(rolled.explanation), kit.note(ATTITUDES[rolled.reaction]))


def _reactions(charisma: int, settings: Settings) -> Faces[Reaction]:
    roll = settings.rule(roll_reaction)
    return figures.by_face(lambda source: roll(charisma, source, settings=settings).reaction)


class ReactionPanel(RulePanel[Settings]):
    """Each of the author's four dice over the five attitudes."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.charisma = kit.Slider("Carisma", 10, 3, 18)
        super().__init__(
            "Come vi accolgono?",
            "N03",
            settings,
            self.charisma,
            draw=self._draw,
            roll=self._roll,
            options=("reaction_die",),
        )

    def _draw(self, settings: Settings) -> Figure:
        score, offered = self.charisma.value, settings.declared()["reaction_die"].choices or ()
        rows = {d: _reactions(score, replace(settings, reaction_die=d)) for d in map(str, offered)}
        drawn = figures.sorted_faces(rows, COLUMNS, settings.reaction_die, self.face)
        bonus = settings.rule(modifier)(score, settings)
        return figures.stack(drawn.titled("Dove porta ogni tiro", f"CAR {signed(bonus)}"), WAYS)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return _told(settings.rule(roll_reaction)(self.charisma.value, source, settings=settings))


class DialecticPanel(RulePanel[Settings]):
    """Where each face of a minute of talk leaves a reaction."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.bonus = kit.Slider("Dialettica di Lapo, con il CAR", 5, -4, 12)
        self.before = kit.Scale("Reazione di partenza", Reaction, Reaction.UNFRIENDLY)
        fields = self.bonus, self.before
        super().__init__(
            "Conviene parlare?", "N04", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _talk(self, source: dice.Source, settings: Settings) -> ReactionRoll:
        speaker = creature("Lapo", dialectic=self.bonus.value)
        return settings.rule(roll_dialectic)(speaker, self.before.value, source, settings)

    def _draw(self, settings: Settings) -> Figure:
        rolled = figures.by_face(lambda source: self._talk(source, settings).reaction)
        scale, die = list(Reaction), "".join(rolled.dice)
        at = scale.index(self.before.value)
        ends = {"peggiora": scale[:at], "non cambia": [scale[at]], "migliora": scale[at + 1 :]}
        return figures.stack(
            figures.sorted_faces({die: rolled}, COLUMNS, die, self.face),
            figures.numbers(*((n, kit.percent(rolled.chance(*each))) for n, each in ends.items())),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return _told(self._talk(source, settings))
