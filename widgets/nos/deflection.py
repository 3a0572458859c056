"""N16: whether a blow is worth an item, and which foes should deflect."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Role, Settings, attack_odds
from nos_rules.nos.deflection import Slot, deflect, deflectors, usually_deflects, without
from nos_rules.nos.routine import fell_chance
from nos_rules.nos.rulings import NPC_OF_ANY_LEVEL, UNCONSCIOUS_CANNOT_DEFLECT
from nos_widgets import kit
from nos_widgets.nos.picking.picker import Picker
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.rule_panel import RulePanel

_FIELDS = {Slot.SHIELD: "shield", Slot.HELM: "helm", Slot.WEAPON: "weapon"}


class DeflectionPanel(RulePanel[Settings]):
    """The danger of a blow that has hit, beside the price of each item that could stop it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.defender = Picker("Chi subisce il colpo", "Ada")
        self.attacker = Picker("Chi ha colpito", "Troll")
        self.hp = kit.Number("PF che restano", 9, 0, 1000)
        self.slot = kit.Buttons("Sacrifica", Slot)
        self.magic = kit.Flag("L'oggetto è magico")
        fields = kit.row(self.defender, self.attacker), self.hp, self.slot, self.magic
        super().__init__(
            "Incassare o deflettere?",
            "N16",
            settings,
            *fields,
            draw=self._draw,
            roll=self._roll,
            label="Defletti",
        )

    def _draw(self, settings: Settings) -> Markup:
        who, foe = self.defender.value, self.attacker.value
        if self.hp.value == 0:
            return kit.note(UNCONSCIOUS_CANNOT_DEFLECT.text)
        blow = attack_odds(foe, who, settings=settings)
        if not blow.hit:
            return kit.note(f"{foe.name} non può arrivare a CA {who.armor_class}.")
        hurt = replace(who, hp=max(who.hp, self.hp.value), current_hp=self.hp.value)
        choices = {"niente": who} | {
            item.name: without(who, slot) for slot, item in deflectors(who).items()
        }
        rows = (
            (
                name,
                after.armor_class,
                kit.percent(attack_odds(foe, after, settings=settings).hit),
                kit.decimal(attack_odds(after, foe, settings=settings).mean_damage),
            )
            for name, after in choices.items()
        )
        header = "Se sacrifica", "CA", "Colpi subiti", "Danni medi inflitti"
        return kit.join(
            kit.figures(
                ("danni in media, se non deflette", kit.decimal(blow.mean_damage / blow.hit)),
                (
                    "cade, se non deflette",
                    kit.percent(fell_chance(blow, hurt, settings) / blow.hit),
                ),
            ),
            kit.table(header, rows, "Come andranno i prossimi attacchi"),
        )

    def _defender(self) -> Combatant:
        who, slot = self.defender.value, self.slot.value
        if (item := deflectors(who).get(slot)) is None:
            return who  # the rule itself refuses, and says why
        return replace(who, **{_FIELDS[slot]: replace(item, magic=self.magic.value)})  # type: ignore[arg-type]

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        slot, conscious = self.slot.value, self.hp.value > 0
        deflection = settings.rule(deflect)(self._defender(), slot, source, conscious, settings)
        who = deflection.defender
        held = f"impugna ancora l'arma ({who.weapon.name})" if who.weapon else "resta a mani nude"
        after = f"Ora {who.name} ha CA {who.armor_class} e {held}."
        return kit.join(kit.explained(deflection.explanation), kit.note(after))


class DeflectionAdvicePanel(RulePanel[Settings]):
    """The author's advice on whether a foe should deflect."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.role = kit.Choice("L'avversario è un", (Role.MONSTER, Role.NPC))
        self.level = sheet_number("level", 2, "Il suo livello")
        self.party_level = sheet_number("level", 1, "Livello dei PG")
        self.alone = kit.Flag("Combatte da solo", True)
        fields = kit.row(self.role, self.level, self.party_level, self.alone)
        super().__init__("Questo nemico deflette?", "N16", settings, fields, draw=self._draw)

    def _draw(self, _settings: Settings) -> Markup:
        foe = creature("avversario", role=self.role.value, level=self.level.value)
        advised = usually_deflects(foe, self.alone.value, self.party_level.value)
        # The author's sentence may put the limit of level on NPCs too.
        ours = advised and foe.level < self.party_level.value
        whose = "secondo la nostra lettura" if ours else "secondo l'autore"
        return kit.join(
            kit.figures((whose, "può deflettere" if advised else "meglio di no")),
            kit.note(f"{NPC_OF_ANY_LEVEL.text} {NPC_OF_ANY_LEVEL.reason}") if ours else "",
            kit.note("L'ultima parola resta al master."),
        )
