"""N17: whether a creature must test its morale, and whether it holds."""

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.nos import Combatant, Role, Temperament, morale_score, roll_morale
from nos_rules.nos.lab.tables import stay_odds
from nos_rules.nos.morale import Plight, morale_triggers
from nos_widgets import house, kit
from nos_widgets.kit import Choice, Flag, Number, Panel, Roller, View
from nos_widgets.nos.creatures import creature, sheet_number

MOST = 100
ROLES = {"mostro o PNG": Role.MONSTER, "gregario": Role.HIRELING, "PG": Role.PLAYER}


class MoralePanel(Panel):
    """Describe a creature and how its fight is going; read its reasons to test; roll."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.role: Choice[Role] = Choice("Chi è", ROLES)
        self.temperament = Choice("Indole", Temperament)
        self.charisma = sheet_number("charisma", 8, "Il suo Carisma")
        self.led = Flag("Il suo capo, o chi lo paga, è in piedi")
        self.leader_charisma = sheet_number("charisma", 15, "Carisma di chi comanda")
        self.max_hp, self.hp = (
            sheet_number("hp", 20, "PF massimi"),
            sheet_number("hp", 20, "PF attuali"),
        )
        self.group = Number("Il gruppo, in tutto", 6, 1, MOST)
        self.out = Number("Fuori combattimento", 3, 0, MOST)
        self.dead = Number("Di questi, morti", 1, 0, MOST)
        self.player_dead = Flag("È morto un PG")
        self.others = Number("Altri gregari", 2, 0, MOST)
        self.others_dead = Number("Altri gregari morti", 0, 0, MOST)
        sheet = self.role, self.temperament, self.charisma
        lead, wounds = (self.led, self.leader_charisma), (self.max_hp, self.hp)
        band, hired = (self.group, self.out, self.dead), (self.others, self.others_dead)
        self._hired = kit.column(kit.row(*hired), self.player_dead)
        watched = *sheet, *lead, *wounds, *band, *hired, self.player_dead
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="8")
        controls = kit.row(*sheet), *lead, kit.row(*wounds), kit.row(*band), self._hired
        super().__init__("Resta o cede?", ("N17",), *controls, self.odds, self.roller)

    def _creature(self) -> Combatant:
        return creature(
            "questa creatura",
            self.max_hp.value,
            charisma=self.charisma.value,
            role=self.role.value,
            temperament=self.temperament.value,
        )

    def _commander(self) -> Combatant | None:
        return (
            creature("chi comanda", charisma=self.leader_charisma.value) if self.led.value else None
        )

    def _plight(self) -> Plight:
        hireling, group = self.role.value == Role.HIRELING, self.group.value
        plight = Plight(
            hp=self.hp.value,
            group=group,
            out=self.out.value if group > 1 else 0,
            dead=self.dead.value if group > 1 else 0,
            players_dead=int(self.player_dead.value),
            other_hirelings=self.others.value if hireling else 0,
            other_hirelings_dead=self.others_dead.value if hireling else 0,
        )
        if plight.hp > self.max_hp.value:
            raise RulesError("I PF attuali non possono superare i PF massimi.")
        if plight.out >= plight.group:
            raise RulesError("Chi tira è ancora in piedi: non può essere fuori tutto il gruppo.")
        if plight.dead > plight.out:
            raise RulesError("I morti si contano tra chi è fuori combattimento: sono troppi.")
        if plight.other_hirelings_dead > plight.other_hirelings:
            raise RulesError("I gregari morti non possono essere più dei gregari.")
        return plight

    def _show_what_matters(self) -> None:
        kit.set_visible(self._hired, self.role.value == Role.HIRELING)
        kit.set_visible(self.temperament, self.role.value == Role.MONSTER)
        kit.set_visible(self.leader_charisma, self.led.value)
        for field in self.out, self.dead:
            kit.set_visible(field, self.group.value > 1)

    def _draw_odds(self) -> Markup:
        self._show_what_matters()
        who, commander = self._creature(), self._commander()
        if who.role == Role.PLAYER:
            return kit.note("Un PG non tira mai: se restare o fuggire lo decide chi lo interpreta.")
        triggers = morale_triggers(who, self._plight())
        score = morale_score(who, commander, self._settings)
        return kit.join(
            kit.figures(
                ("deve tirare?", "sì" if triggers else "no"),
                ("morale", score.total),
                ("resta, a ogni tiro", kit.percent(stay_odds(who, commander, self._settings))),
            ),
            *(kit.note(f"Un tiro perché {trigger}.") for trigger in triggers),
            kit.explained(score),
        )

    def _roll(self, source: dice.Source) -> Markup:
        who = self._creature()
        if who.role == Role.PLAYER:
            raise RulesError("Un PG non tira il morale.")
        due = morale_triggers(who, self._plight())
        test = roll_morale(who, source, self._commander(), self._settings)
        return kit.join(
            kit.explained(test.explanation),
            "" if test.success else kit.note("Fugge, si arrende o prova a comprarsi la salvezza."),
            "" if due else kit.note("In questa situazione la regola non chiedeva un tiro."),
        )
