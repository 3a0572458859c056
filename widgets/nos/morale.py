"""N17: whether a creature must test its morale, and whether it holds."""

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.nos import Combatant, Role, Settings, Temperament
from nos_rules.nos.morale import Plight, morale_score, morale_triggers, roll_morale, trigger_text
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.nos.weighing import chance
from nos_widgets.rule_panel import RulePanel

MOST = 100
ROLES = {"mostro o PNG": Role.MONSTER, "gregario": Role.HIRELING, "PG": Role.PLAYER}


class MoralePanel(RulePanel[Settings]):
    """The chance that a creature holds, with a leader or without, and its roll."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.charisma = sheet_number("charisma", 8, "Carisma della creatura")
        self.led = kit.Flag("Ha un capo, o è al soldo di un PG")
        self.leader_charisma = sheet_number("charisma", 15, "Carisma del capo")
        fields = kit.row(self.charisma, self.leader_charisma), self.led
        super().__init__(
            "Resta o cede?", "N17", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _pair(self) -> tuple[Combatant, Combatant | None]:
        """The creature, and whoever commands it."""
        who = creature("questa creatura", charisma=self.charisma.value)
        if not self.led.value:
            return who, None
        return who, creature("chi comanda", charisma=self.leader_charisma.value)

    def _draw(self, settings: Settings) -> Markup:
        kit.set_visible(self.leader_charisma, self.led.value)
        (who, commander), roll = self._pair(), settings.rule(roll_morale)
        score = settings.rule(morale_score)(who, commander, settings)
        stays = chance(lambda source: roll(who, source, commander, settings).success)
        return kit.figures(("morale", score.total), ("resta a combattere", kit.percent(stays)))

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        who, commander = self._pair()
        test = settings.rule(roll_morale)(who, source, commander, settings)
        gives_up = kit.note("Fugge, si arrende o prova a comprarsi la salvezza.")
        return kit.join(kit.explained(test.explanation), "" if test.success else gives_up)


class TriggersPanel(RulePanel[Settings]):
    """Describe a creature and how its fight is going, and read its reasons to test."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.role: kit.Choice[Role] = kit.Choice("Chi è", ROLES)
        self.temperament = kit.Choice("Indole", Temperament)
        self.max_hp = sheet_number("hp", 20, "PF massimi")
        self.hp = sheet_number("hp", 20, "PF attuali")
        self.group = kit.Number("Membri del gruppo", 6, 1, MOST)
        self.out = kit.Number("Fuori combattimento", 3, 0, MOST)
        self.dead = kit.Number("Di questi, morti", 1, 0, MOST)
        self.player_dead = kit.Flag("È morto un PG")
        self.others = kit.Number("Altri gregari", 2, 0, MOST)
        self.others_dead = kit.Number("Altri gregari morti", 0, 0, MOST)
        self._hired = kit.row(self.others, self.others_dead, self.player_dead)
        fields = (
            kit.row(self.role, self.temperament, self.max_hp, self.hp),
            kit.row(self.group, self.out, self.dead),
            self._hired,
        )
        super().__init__("Deve tirare?", "N17", settings, *fields, draw=self._draw)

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
        for field in self.out, self.dead:
            kit.set_visible(field, self.group.value > 1)

    def _draw(self, settings: Settings) -> Markup:
        self._show_what_matters()
        role, temperament = self.role.value, self.temperament.value
        if role == Role.PLAYER:
            return kit.note("Un PG non tira mai: se restare o fuggire lo decide chi lo interpreta.")
        who = creature("questa creatura", self.max_hp.value, role=role, temperament=temperament)
        triggers = settings.rule(morale_triggers)(who, self._plight(), settings)
        return kit.join(
            kit.figures(("deve tirare il morale?", "sì" if triggers else "no")),
            *(kit.note(f"Un tiro perché {trigger_text(each, settings)}.") for each in triggers),
        )
