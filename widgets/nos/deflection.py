"""N16: whether a blow is worth an item, and which foes should deflect."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Role, attack_odds, deflect
from nos_rules.nos.deflection import Slot, deflectors, usually_deflects, without
from nos_rules.nos.rulings import NPC_OF_ANY_LEVEL, UNCONSCIOUS_CANNOT_DEFLECT
from nos_widgets import house, kit
from nos_widgets.kit import Buttons, Choice, Flag, Number, Panel, Roller, View, percent
from nos_widgets.nos.creatures import creature, sheet_number
from nos_widgets.nos.sheet import SheetForm

_FIELDS = {Slot.SHIELD: "shield", Slot.HELM: "helm", Slot.WEAPON: "weapon"}


class DeflectionPanel(Panel):
    """The danger of a blow that has hit, beside the price of each item that could stop it."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.defender = SheetForm("Chi subisce il colpo", "Ada")
        self.attacker = SheetForm("Chi ha colpito", "Troll")
        self.hp = Number("PF che restano", 9, 0, 1000)
        self.slot = Buttons("Sacrifica", Slot)
        self.magic = Flag("L'oggetto è magico")
        watched = self.defender, self.attacker, self.hp, self.slot, self.magic
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, label="Defletti", example="4 7")
        controls = kit.row(self.defender, self.attacker), self.hp, self.odds
        parts = *controls, self.slot, self.magic, self.roller
        super().__init__("Incassare o deflettere?", ("N16",), *parts)

    def _draw_odds(self) -> Markup:
        who, foe, settings = self.defender.value, self.attacker.value, self._settings
        if self.hp.value == 0:
            return kit.note(UNCONSCIOUS_CANNOT_DEFLECT.text)
        blow = attack_odds(foe, who, settings=settings)
        if not blow.hit:
            return kit.note(f"{foe.name} non può arrivare a CA {who.armor_class}.")
        choices = {"niente": who} | {
            item.name: without(who, slot) for slot, item in deflectors(who).items()
        }
        rows = (
            (
                name,
                after.armor_class,
                percent(attack_odds(foe, after, settings=settings).hit),
                kit.decimal(attack_odds(after, foe, settings=settings).mean_damage),
            )
            for name, after in choices.items()
        )
        header = "Sacrifica", "CA", "Subisce un colpo", "Danni medi inflitti"
        return kit.join(
            kit.figures(
                ("danni in media, se incassa", kit.decimal(blow.mean_damage / blow.hit)),
                ("cade, se incassa", percent(blow.at_least(self.hp.value) / blow.hit)),
            ),
            kit.table(header, rows, "Come prosegue lo scontro, attacco per attacco"),
        )

    def _defender(self) -> Combatant:
        who, slot = self.defender.value, self.slot.value
        if (item := deflectors(who).get(slot)) is None:
            return who  # the rule itself refuses, and says why
        return replace(who, **{_FIELDS[slot]: replace(item, magic=self.magic.value)})  # type: ignore[arg-type]

    def _roll(self, source: dice.Source) -> Markup:
        deflection = deflect(self._defender(), self.slot.value, source, conscious=self.hp.value > 0)
        who = deflection.defender
        after = f"{who.name} ora ha CA {who.armor_class} e attacca con: {who.wielded.name}."
        return kit.join(kit.explained(deflection.explanation), kit.note(after))


class DeflectionAdvicePanel(Panel):
    """The author's advice on whether a foe should deflect."""

    def __init__(self) -> None:
        self.role = Choice("L'avversario è un", (Role.MONSTER, Role.NPC))
        self.level = sheet_number("level", 2, "Il suo livello")
        self.party_level = sheet_number("level", 1, "Livello dei PG")
        self.alone = Flag("Combatte da solo", True)
        self.view = View(self._draw, self.role, self.level, self.party_level, self.alone)
        controls = kit.row(self.role, self.level, self.party_level), self.alone
        super().__init__("Questo nemico deflette?", ("N16",), *controls, self.view)

    def _draw(self) -> Markup:
        foe = creature("avversario", role=self.role.value, level=self.level.value)
        advised = usually_deflects(foe, self.alone.value, self.party_level.value)
        # The author's sentence may put the limit of level on NPCs too.
        ours = advised and foe.level < self.party_level.value
        whose = "come leggiamo il consiglio" if ours else "il consiglio dell'autore"
        return kit.join(
            kit.figures((whose, "può deflettere" if advised else "meglio di no")),
            kit.note(f"{NPC_OF_ANY_LEVEL.text} {NPC_OF_ANY_LEVEL.reason}") if ours else "",
            kit.note("L'ultima parola resta al master."),
        )
