"""N07 to N09: what a declared round gives and what it costs."""

from markupsafe import Markup

from nos_rules.nos import Combatant, Stance, attack_odds, samples
from nos_rules.nos.actions import (
    Action,
    FreeAction,
    action_is_lost,
    allowed_actions,
    armor_class_now,
    movement,
    reach,
)
from nos_rules.nos.actions import Choice as RoundChoice
from nos_widgets import kit
from nos_widgets.kit import Buttons, Choice, Flag, Number, Panel, View
from nos_widgets.nos.creatures import creature, sheet_number
from nos_widgets.nos.options import Options

FOE = samples.MONSTERS["Orco"]
MOVING_CASTER = "Puoi muoverti anche tra la fine del lancio e il momento in cui la magia agisce."


class RoundPanel(Panel):
    """Declare a round; see how far it goes, whether the blow arrives, and the CA as it passes."""

    def __init__(self) -> None:
        self.options = Options("declaration")
        self.choice = Choice("La tua scelta", RoundChoice)
        self.action = Choice("L'azione", Action)
        self.stance = Buttons("Tipo di attacco", Stance)
        self.weapon = Choice("Arma", samples.WEAPONS, samples.WEAPONS["spada lunga"])
        self.distance = Number("Distanza (metri)", 15, 0, 1000)
        self.gone = Flag("Il nemico cade o fugge prima del tuo turno")
        self.speed = sheet_number("speed", self.options.value.speed, "Velocità base (metri)")
        self.armor_class = sheet_number("armor_class", 15, "La tua CA")
        self._attack = kit.column(self.stance, kit.row(self.weapon, self.distance), self.gone)
        sheet = self.speed, self.armor_class
        aim = self.stance, self.weapon, self.distance, self.gone
        self.view = View(self._draw, self.options, self.choice, self.action, *aim, *sheet)
        controls = kit.row(*sheet), self.options, self.choice, self.action, self._attack
        super().__init__(
            "Dichiara il tuo round", ("N07", "N08", "N09", "N10"), *controls, self.view
        )

    def _draw(self) -> Markup:
        choice, allowed = self.choice.value, allowed_actions(self.choice.value)
        if allowed:
            self.action.offer(allowed)
        action = self.action.value if allowed else None
        kit.set_visible(self.action, bool(allowed))
        kit.set_visible(self._attack, action == Action.ATTACK)
        who = creature("te", armor_class=self.armor_class.value, speed=self.speed.value)
        metres = movement(who, choice, self.options.value)
        return kit.join(
            kit.figures(("ti muovi fino a", f"{metres} m"), ("azione", action or "nessuna")),
            kit.note(self._fate_of_attack(metres)) if action == Action.ATTACK else "",
            kit.note(MOVING_CASTER) if action == Action.CAST else "",
            self._guard_table(who, self.stance.value if action == Action.ATTACK else Stance.SIMPLE),
            kit.note(f"Non costano l'azione: {', '.join(FreeAction)}."),
        )

    def _fate_of_attack(self, metres: int) -> str:
        settings = self.options.value
        if action_is_lost(not self.gone.value, settings):
            return "Avevi già dichiarato quel bersaglio: l'attacco è perso."
        if self.gone.value:
            return "Dichiari solo ora: puoi scegliere un altro bersaglio o un'altra azione."
        weapon_reach = reach(self.weapon.value, settings)
        short = self.distance.value - metres - weapon_reach
        missing = "ti manca 1 m" if short == 1 else f"ti mancano {short} m"
        outcome = f"Per attaccare {missing}" if short > 0 else "Arrivi ad attaccare"
        return f"{outcome}: la tua arma ha una portata di {weapon_reach} m."

    def _guard_table(self, who: Combatant, stance: Stance) -> Markup:
        settings, choice = self.options.value, self.choice.value
        before, after = (
            armor_class_now(who, choice, stance, turn_reached=reached, settings=settings).total
            for reached in (False, True)
        )
        moments = {
            "Prima del tuo turno": before,
            "Dal tuo turno in poi": after,
            "A round finito": who.armor_class,
        }
        rows = []
        for moment, total in moments.items():
            odds = attack_odds(FOE, who, guard=total - who.armor_class, settings=settings)
            rows.append((moment, total, kit.percent(odds.hit)))
        return kit.table(("Quando", "La tua CA", "Un orco ti colpisce"), rows)
