"""N07 and N08: when a declaration starts to count, and how far each choice takes you."""

from markupsafe import Markup

from nos_rules.nos import Combatant, Settings, Stance, attack_odds, samples
from nos_rules.nos.actions import (
    Action,
    Choice,
    action_is_lost,
    allowed_actions,
    armor_class_now,
    metres_short,
    movement,
    reach,
    what_else,
)
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.rule_panel import RulePanel

ADA, ORC = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]


class RoundPanel(RulePanel[Settings]):
    """Ada's CA as a round passes, and what becomes of her attack if its target is gone."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.choice = kit.Choice("Ada sceglie", Choice, Choice.RETREAT)
        self.stance: kit.Choice[str] = kit.Buttons("Tipo di attacco", Stance)
        self.gone = kit.Flag("L'orco cade prima del turno di Ada")
        fields = self.choice, self.stance, self.gone
        super().__init__(
            "Chi dichiara quando",
            "N07",
            settings,
            *fields,
            draw=self._draw,
            options=("declaration",),
        )

    def _draw(self, settings: Settings) -> Markup:
        choice = self.choice.value
        attacks = Action.ATTACK in allowed_actions(choice)
        for field in self.stance, self.gone:
            kit.set_visible(field, attacks)
        self.stance.offer(list(settings.stances))
        before, after = (
            armor_class_now(ADA, choice, self.stance.value, turn_reached=reached, settings=settings)
            for reached in (False, True)
        )
        moments = {
            "Prima del suo turno": before.total,
            "Dal suo turno in poi": after.total,
            "A round finito": ADA.armor_class,
        }
        rows = ((when, total, _hit(total, settings)) for when, total in moments.items())
        return kit.join(
            kit.table(("Quando", "CA di Ada", "Un orco la colpisce"), rows),
            kit.note(_without_target(settings)) if attacks and self.gone.value else "",
        )


def _hit(armor_class: int, settings: Settings) -> str:
    guard = armor_class - ADA.armor_class
    return kit.percent(attack_odds(ORC, ADA, guard=guard, settings=settings).hit)


def _without_target(settings: Settings) -> str:
    if action_is_lost(False, settings):
        return "Ada aveva già dichiarato quel bersaglio: l'attacco è perso."
    return "Ada dichiara solo ora: può scegliere un altro bersaglio o un'altra azione."


class MovementPanel(RulePanel[Settings]):
    """Which choices bring a weapon within reach of a foe."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.distance = kit.Number("Distanza (m)", 15, 0, 1000)
        self.speed = sheet_number("speed", 10, "Velocità base (m)")
        self.weapon = kit.Choice("Arma", samples.WEAPONS, samples.WEAPONS["spada lunga"])
        fields = kit.row(self.distance, self.speed, self.weapon)
        super().__init__("Ci arrivi?", "N08", settings, fields, draw=self._draw)

    def _draw(self, settings: Settings) -> Markup:
        who, weapon = creature("te", speed=self.speed.value), self.weapon.value
        moves = settings.rule(movement)
        rows = (
            (choice, f"{moves(who, choice, settings)} m", self._then(who, choice, settings))
            for choice in Choice
        )
        return kit.join(
            kit.table(("Scelta", "Strada", "E poi"), rows),
            kit.note(f"Quest'arma ha una portata di {reach(weapon, settings)} m."),
        )

    def _then(self, who: Combatant, choice: Choice, settings: Settings) -> str:
        if Action.ATTACK not in allowed_actions(choice):
            return what_else(choice)
        short = metres_short(who, choice, self.weapon.value, self.distance.value, settings)
        return {0: "puoi attaccare", 1: "ti manca 1 m"}.get(short, f"ti mancano {short} m")
