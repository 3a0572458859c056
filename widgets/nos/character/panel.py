"""A NOS character on a player's phone: its PF, its counts, and a key for each roll."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.explain import Explanation, signed, total_of
from nos_rules.nos import Combatant, Item, Settings, Spell, Weapon, rulings, supplies
from nos_rules.nos.actions import Choice, armor_class_now
from nos_rules.nos.checks import Difficulty, ability, roll_save
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.deflection import Slot, deflect, deflectors
from nos_rules.nos.health import heal, starting_health
from nos_rules.nos.spells import MAX_COUNT, SAVES
from nos_rules.nos.timing import roll_initiative
from nos_widgets import kit
from nos_widgets.character.panel import Keys, Play, SheetPanel
from nos_widgets.character.tables import SheetPart
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.character import rolls
from nos_widgets.nos.character.party import KIND, Party
from nos_widgets.nos.character.tables import sheet_tables
from nos_widgets.nos.sheets.form import CombatantForm
from nos_widgets.notebook import InForce


class NosPlay(Play[Combatant]):
    """Attacks, checks, saving throws, and whatever gets used up."""

    panel: "LiveSheet"

    def __init__(self, panel: "LiveSheet") -> None:
        super().__init__(panel)
        self.heading, self.weapon = kit.View(), kit.Choice[int]("Attacca con", [])
        self.hp = self.bound(kit.Number("PF", 0, 0, 1), lambda who, n: replace(who, current_hp=n))
        self.difficulty = kit.Choice("Difficoltà delle prove", Difficulty, Difficulty.COMMON)
        self.attacks, self.checks, self.saves, self.uses, self.gear = (Keys() for _ in range(5))
        self.counts = kit.row()
        self._counted: list[str] = []
        stock = kit.column(self.counts, self.gear)
        self.stock = kit.Fold("Scorte, deflessioni e riposo", lambda: stock)
        self.children = (
            *(self.heading, kit.row(self.hp, self.weapon), self.attacks, self.uses),
            *(self.saves, self.checks, self.difficulty, self.stock, self.result),
        )
        kit.watch(self.render, self.weapon)

    @property
    def settings(self) -> Settings:
        """Those in force."""
        settings: Settings = self.panel.settings.value
        return settings

    @property
    def _now(self) -> Combatant:
        return self.sheet.in_fight(starting_health(self.sheet).hp)

    def _options(self) -> list[tuple[Weapon, ...]]:
        return [*self.sheet.attack_options, *((each,) for each in self.sheet.spares)]

    def render(self) -> None:
        who = self.sheet
        self.heading.show(lambda: _heading(who))
        self.hp.control.description = f"PF su {who.hp}"
        self.hp.limit(0, who.hp)
        self.hp.set(starting_health(who).hp, notify=False)
        self.weapon.offer({routine_text(each): at for at, each in enumerate(self._options())})
        self.attacks.offer(self._attack_keys())
        self.saves.offer(
            self.key(f"TS {on}", str(getattr(who, score)), partial(self._save, on))
            for on, score in SAVES.items()
        )
        totals = rolls.check_totals(who, self.settings).items()
        self.checks.offer(self.key(on, signed(n), partial(self._check, on)) for on, n in totals)
        self.uses.offer(
            self.key(supplies.count_text(each), "", partial(self._use, at))
            for at, each in enumerate(_means(who))
            if each.effect or each.left is not None
        )
        self.gear.offer(self._gear_keys())
        self._show_counts(supplies.counted_supplies(who))

    def _attack_keys(self) -> Iterator[kit.Key]:
        who, settings, weapon = self.sheet, self.settings, self._options()[self.weapon.value][0]
        for stance in settings.stances:
            attack = rolls.attack_with(who, weapon, stance, settings)
            guard = armor_class_now(
                who, Choice.MOVE_AND_ACT, stance, turn_reached=True, settings=settings
            )
            to_hit = signed(total_of(attack.modifiers))
            detail = f"{to_hit} · {rolls.damage_text(attack)}\nCA {guard.total}"
            yield self.key(stance.capitalize(), detail, partial(self._attack, stance))
        bonus = ability("DES", who.dexterity, settings).value + weapon.initiative
        yield self.key("Iniziativa", signed(bonus), self._initiative)

    def _gear_keys(self) -> Iterator[kit.Key]:
        for slot, item in deflectors(self.sheet).items():
            yield self.key(f"Defletti con {item.name}", "", partial(self._deflect, slot))
        if any(spell.used for spell in self.sheet.spells):
            yield self.key("Recupera gli incantesimi", "", partial(self.change, supplies.refreshed))

    def _show_counts(self, counted: list[supplies.Supply]) -> None:
        if (names := [each.name for each in counted]) != self._counted:
            self._counted = names
            self.counts.children = [
                self.bound(kit.Number(name, 0, 0, MAX_COUNT), partial(_restocked, at))
                for at, name in enumerate(names)
            ]
        for field, each in zip(self.counts.children, counted, strict=True):
            field.limit(0, (isinstance(each, Spell) and each.uses) or MAX_COUNT)
            field.set(each.left, notify=False)

    def _attack(self, stance: str) -> Markup:
        told: list[Explanation] = []
        for at in range(len(self._options()[self.weapon.value])):
            weapon = self._options()[self.weapon.value][at]  # as the last shot left it
            if weapon.left == 0 and told:
                continue
            self.change(partial(supplies.spend, supply=weapon))
            attack = rolls.attack_with(self.sheet, weapon, stance, self.settings)
            told += rolls.attack_rolls(attack, self.panel.source)
            told += [Explanation("Se colpisce", "N20", verdict=str(weapon.on_hit))] * bool(
                weapon.on_hit
            )
        return kit.explained(*told)

    def _initiative(self) -> Markup:
        who = replace(self.sheet, weapon=self._options()[self.weapon.value][0])
        rule, now = self.settings.rule(roll_initiative), who.in_fight(starting_health(who).hp)
        return kit.explained(rule(now, self.panel.source, self.settings))

    def _check(self, on: str) -> Markup:
        how = self.difficulty.value, self.panel.source, self.settings
        return kit.explained(rolls.check_roll(self._now, on, *how))

    def _save(self, on: str) -> Markup:
        rule = self.settings.rule(roll_save)
        return kit.explained(rule(self._now, on, self.panel.source, self.settings).explanation)

    def _use(self, at: int) -> Markup:
        """A potion heals whoever drinks it. A spell's target may be anybody, so it only rolls."""
        means = _means(self.sheet)[at]
        effect = means.effect
        if refusal := supplies.used_up(self.sheet, means):
            raise RulesError(refusal)
        told = rolls.effect_rolls(effect, self.panel.source) if effect else []
        drunk = isinstance(means, Item) and effect and effect.healing and not effect.hostile
        self.change(lambda who: _healed(supplies.spend(who, means), told[0].total if drunk else 0))
        verdict = f"ora hai {self._now.current_hp} PF" if drunk else str(effect or "ne usi 1")
        cited = (rulings.SUPPLIES,) * (means.left is not None)
        return kit.explained(*told, Explanation(means.name, "N20", verdict=verdict, rulings=cited))

    def _deflect(self, slot: Slot) -> Markup:
        rule = self.settings.rule(deflect)
        result = rule(self.sheet, slot, self.panel.source, True, self.settings)
        self.change(lambda _: result.defender)
        return kit.explained(result.explanation)


def _heading(who: Combatant) -> Markup:
    worn = (item.name for item in (who.shield, who.helm) if item)
    shots = (s for s in supplies.counted_supplies(who) if isinstance(s, Weapon))
    facts = f"CA {who.armor_class}", f"resistenza {who.resistance}", *worn
    said = " · ".join((*facts, *map(supplies.count_text, shots)))
    return Markup('<p class="nos-sheet-name"><b>{}</b> {}</p>').format(who.name, said)


def _means(who: Combatant) -> list[Spell | Item]:
    return [*who.spells, *who.items]


def _healed(who: Combatant, amount: int) -> Combatant:
    return replace(who, current_hp=heal(who, starting_health(who), amount).hp) if amount else who


def _restocked(at: int, who: Combatant, left: int) -> Combatant:
    supply = supplies.counted_supplies(who)[at]
    return supplies.spend(who, supply, (supply.left or 0) - left)


class LiveSheet(SheetPanel[Combatant]):
    """The reader's own NOS characters. `source` replaces its dice."""

    def __init__(self, settings: Settings | None = None, source: dice.Source | None = None) -> None:
        self.source = source or dice.Seeded()
        super().__init__(KIND, ("N01", "N10", "N12"), InForce("nos", settings))

    def form(self) -> CombatantForm:
        form = CombatantForm(Combatant("nuovo", 10, 10, skill=0))
        form.sections["Nome"].parts["name"].set("", notify=False)
        form.sections["Nome"].parts["name"].complain("")
        return form

    def playing(self) -> NosPlay:
        return NosPlay(self)

    def tables(self, sheet: Combatant | None) -> list[SheetPart]:
        return sheet_tables(self.settings.value, sheet)

    def master(self) -> Party:
        return Party(KeptAdventure())
