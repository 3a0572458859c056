"""The attack playground: the odds of an attack as its controls move, then the roll itself."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Explanation, signed
from nos_rules.nos import Attack, Combatant, Stance, deflect, roll_attack, samples
from nos_rules.nos.actions import Choice as RoundChoice
from nos_rules.nos.actions import guard
from nos_rules.nos.attack import STANCES
from nos_rules.nos.deflection import Slot, deflectors
from nos_rules.nos.odds import AttackOdds, hit_chance, odds_of
from nos_widgets import house, kit
from nos_widgets.kit import Buttons, Choice, Flag, Fold, Number, Panel, Roller, View, percent
from nos_widgets.nos.roster import RosterEditor, stored_roster
from nos_widgets.nos.sheet import SheetForm, sample_cast

OWN_WEAPON, BARE_HANDS = "quella della scheda", "mani nude"


class Playground(Panel):
    """Choose who attacks whom and how; read the odds; roll; deflect."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        cast = _cast()
        self.attacker = SheetForm("Attaccante", "Ada", cast)
        self.target = SheetForm("Bersaglio", "Goblin", cast)
        self.roster = Fold("Il mio elenco", lambda: RosterEditor(self._recast))
        self.stance = Buttons("Tipo di attacco", Stance)
        self.weapon = Choice("Arma", _weapon_options())
        self.guard = Choice[tuple[str, int]]("Che cosa fa il bersaglio", _guard_options())
        self.drawing = Flag("Estrae l'arma mentre attacca")
        self.bonus = Number("Modificatore del master", 0, -20, 20)
        circumstances = self.weapon, self.guard, self.bonus, self.drawing
        watched = self.attacker, self.target, self.stance, *circumstances
        self.odds = View(self._draw_odds, *watched)
        self._blow = _Blow(self, Roller(self._roll, *watched, label="Tira", example="13 5"))
        super().__init__(
            "Prova un attacco",
            ("N10", "N11", "N12", "N13", "N16"),
            kit.row(self.attacker, self.target),
            Fold("Arma e circostanze", lambda: kit.row(*circumstances)),
            self.stance,
            self.odds,
            self._blow.roller,
            self._blow.buttons,
            self.roster,
        )

    @property
    def roller(self) -> Roller:
        """The roll button and the field for real dice."""
        return self._blow.roller

    @property
    def attack(self) -> Attack:
        """The attack that the controls describe."""
        attacker = self.attacker.value
        if self.weapon.value != OWN_WEAPON:
            attacker = replace(attacker, weapon=samples.WEAPONS.get(self.weapon.value))
        return Attack(
            attacker,
            self.target.value,
            self.stance.value,
            drawing=self.drawing.value,
            guard=self.guard.value[1],
            bonus=self.bonus.value,
            settings=self._settings,
        )

    def _recast(self) -> None:
        cast = _cast()
        self.attacker.offer(cast)
        self.target.offer(cast)

    def _draw_odds(self) -> Markup:
        attack = self.attack
        by_stance = {stance: odds_of(replace(attack, stance=stance)) for stance in Stance}
        odds = by_stance[attack.stance]
        span = 0, max(max(each.damage) for each in by_stance.values())
        return kit.join(
            kit.figures(
                (f"colpisce CA\xa0{attack.armor_class}", percent(odds.hit)),
                ("danni in media", kit.decimal(odds.mean_damage)),
                (f"abbatte ({attack.target.hp}\xa0PF)", percent(odds.at_least(attack.target.hp))),
            ),
            Markup('<div class="nos-pair">{}{}</div>').format(
                _stance_table(attack, by_stance),
                kit.histogram(odds.damage, "Danni di un attacco", "danni", span=span, top=1),
            ),
        )

    def _roll(self, source: dice.Source) -> Markup:
        attack = self.attack
        result = roll_attack(attack, source)
        self._blow.landed = result.explanations[0] if result.hit else None
        left = attack.target.hp - result.damage
        after = f"resta con {left} PF" if left > 0 else "cade a terra"
        outcome = kit.note(f"{attack.target.name} {after}.") if result.damage else ""
        return kit.join(kit.explained(*result.explanations), outcome)


class _Blow:
    """The last roll, and the buttons that deflect it for as long as it is on screen."""

    def __init__(self, playground: Playground, roller: Roller) -> None:
        self._playground, self.roller = playground, roller
        self.landed: Explanation | None = None
        self._by_slot = {
            slot: kit.button(f"Defletti: {slot}", partial(self._deflect, slot)) for slot in Slot
        }
        self.buttons = kit.row(*self._by_slot.values())
        roller.on_result(self._offer)
        self._offer(False)

    def _offer(self, rolled: bool) -> None:
        held = deflectors(self._playground.attack.target) if rolled and self.landed else {}
        kit.set_visible(self.buttons, bool(held))
        for slot, button in self._by_slot.items():
            kit.set_visible(button, slot in held)

    def _deflect(self, slot: Slot) -> None:
        self.roller.result.show(lambda: self._deflected(slot))
        self._offer(False)

    def _deflected(self, slot: Slot) -> Markup:
        deflection = deflect(self._playground.attack.target, slot, dice.Seeded())
        who = deflection.defender
        after = f"{who.name} ora ha CA {who.armor_class} e attacca con: {who.wielded.name}."
        told = filter(None, (self.landed, deflection.explanation))
        return kit.join(kit.explained(*told), kit.note(after))


def _cast() -> list[Combatant]:
    return [*stored_roster(), *sample_cast()]


def _weapon_options() -> dict[str, str]:
    named = {f"{name} ({weapon.damage})": name for name, weapon in samples.WEAPONS.items()}
    return {OWN_WEAPON: OWN_WEAPON, BARE_HANDS: BARE_HANDS} | named


def _guard_options() -> dict[str, tuple[str, int]]:
    terms = [term for stance in Stance for term in guard(RoundChoice.MOVE_AND_ACT, stance)]
    named = [(f"attacco {term.label}", term.value) for term in terms]
    named += [(term.label, term.value) for choice in RoundChoice for term in guard(choice)]
    changing = {f"{name} (CA {signed(value)})": (name, value) for name, value in named}
    return {"niente che cambi la CA": ("", 0)} | changing


def _stance_table(attack: Attack, by_stance: dict[Stance, AttackOdds]) -> Markup:
    """What each stance gains, and what it costs if the target strikes back."""
    who, target = attack.attacker, attack.target
    costs = [STANCES[stance].armor_class for stance in by_stance]
    ripostes = (hit_chance(Attack(target, who, guard=c, settings=attack.settings)) for c in costs)
    odds = by_stance.values()
    rows = [
        ("Colpisce", *(percent(each.hit) for each in odds)),
        ("Danni medi", *(kit.decimal(each.mean_damage) for each in odds)),
        ("Abbatte", *(percent(each.at_least(target.hp)) for each in odds)),
        ("La sua CA", *(f"{who.armor_class + cost} ({signed(cost)})" for cost in costs)),
        ("Rischia un colpo", *map(percent, ripostes)),
    ]
    return kit.table((who.name, *by_stance), rows, "I tre attacchi a confronto")
