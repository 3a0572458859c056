"""A sheet to read at a glance or to print: as a card, or on one line."""

from markupsafe import Markup

from nos_rules.explain import counted, number, signed
from nos_rules.fields import FieldSpec, in_group
from nos_rules.nos import Combatant, Item, Spell, Weapon
from nos_rules.nos.combatant import EQUIPMENT, FIELDS, NUMBERS, SCORES, routine_text, stated_numbers
from nos_rules.nos.equipment import WEAPON_KINDS
from nos_rules.nos.supplies import count_text, counts_text
from nos_rules.settings import spoken
from nos_widgets.kit import join

# What a card shows in its first lines, or leaves to the fight. Other fields find their own place.
_ELSEWHERE = ["name", "hp", "current_hp", "hit_dice", "armor_class", "level"]
_ELSEWHERE += ["side", "role", "leader", "encounter"]
_IN_SUMMARY = "armor_class", "strength", "dexterity", "skill", "resistance"


def attacks_text(who: Combatant) -> str:
    """Each way in which it attacks in a round."""
    return " oppure ".join(map(routine_text, who.attack_options))


def summary(who: Combatant) -> str:
    """A sheet on one line."""
    hp = who.hp if who.current_hp is None else f"{who.current_hp}/{who.hp}"
    scores = (f"{NUMBERS[n].label}\xa0{number(getattr(who, n) or 0)}" for n in _IN_SUMMARY)
    arms = attacks_text(who) if who.routines else f"{who.wielded.name} {who.wielded.damage}"
    gear = (item.name for item in (who.shield, who.helm) if item)
    return " · ".join((f"PF\xa0{hp}", *scores, arms, *gear, *filter(None, [counts_text(who)])))


def card(who: Combatant) -> Markup:
    """All that its sheet says, with its present PF."""
    rows = (Markup("<p><b>{}</b> {}</p>").format(*line) for line in lines(who).items() if line[1])
    return Markup('<div class="nos-card"><h4>{}</h4>{}</div>').format(who.name, join(*rows))


def lines(who: Combatant) -> dict[str, str]:
    """A card's words, under their labels. Some are empty."""
    hp = who.hp if who.current_hp is None else f"{who.current_hp} su {who.hp}"
    weapons = dict.fromkeys([*(each for routine in who.routines for each in routine), *who.spares])
    hit_dice = f" ({who.hit_dice})" if who.hit_dice else ""
    worn = [item.name for item in (who.shield, who.helm) if item]
    worn += (
        s.label.lower() for s in in_group(Combatant, EQUIPMENT) if getattr(who, s.name) is True
    )
    numbers = [spec for spec in stated_numbers(who) if spec.name not in _ELSEWHERE]
    return {
        "PF": f"{hp}{hit_dice} · CA {who.armor_class} · livello {who.level}",
        "Caratteristiche": _numbers(who, [spec for spec in numbers if spec.group == SCORES]),
        "Altri valori": _numbers(who, [spec for spec in numbers if spec.group != SCORES]),
        "Attacchi": " oppure ".join(map(routine_text, who.routines)),
        "Armi": "; ".join(map(_weapon, dict.fromkeys(filter(None, [who.weapon, *weapons])))),
        "Indossa": ", ".join(worn),
        "Incantesimi": "; ".join(map(_spell, who.spells)),
        "Oggetti": "; ".join(map(_item, who.items)),
        **_other_lines(who),
    }


def _numbers(who: Combatant, specs: list[FieldSpec]) -> str:
    return " · ".join(f"{spec.label}\xa0{number(getattr(who, spec.name))}" for spec in specs)


def _other_lines(who: Combatant) -> dict[str, str]:
    """Each flag, word and text that is not as usual."""
    found = {}
    for name, spec in FIELDS.items():
        value, shown = (
            getattr(who, name),
            name in (*_ELSEWHERE, *NUMBERS) or spec.group == EQUIPMENT,
        )
        if (spec.is_simple or spec.is_list) and not shown and value != spec.default:
            found[spec.label] = ", ".join(map(spoken, value if spec.is_list else [value]))
    return found


def _weapon(weapon: Weapon) -> str:
    alone = "nessun danno" if weapon.damage == "0" else f"{weapon.damage} senza aggiungere FOR"
    details = [
        weapon.damage if weapon.adds_strength else alone,
        *(word for word, flag in WEAPON_KINDS.items() if getattr(weapon, flag)),
        weapon.to_hit is not None and f"{signed(weapon.to_hit)} per colpire",
        weapon.initiative and f"{signed(weapon.initiative)} all'iniziativa",
        weapon.reload and counted(weapon.reload, "azione di ricarica", "azioni di ricarica"),
        weapon.left is not None and counted(weapon.left, "munizione", "munizioni"),
        weapon.reach and f"{weapon.reach} m",
        weapon.on_hit and str(weapon.on_hit),
    ]
    return f"{weapon.name} ({', '.join(each for each in details if isinstance(each, str))})"


def _spell(spell: Spell) -> str:
    reach = f"{spell.reach} m" if spell.reach else "a contatto"
    casting = counted(spell.casting_rounds, "round di lancio", "round di lancio")
    effect = f": {spell.effect}" if spell.effect else ""
    return f"{count_text(spell)}, {casting}, {reach}{effect}"


def _item(item: Item) -> str:
    effect = str(item.effect or item.name).removeprefix(item.name)
    return count_text(item) + (effect if effect[:1] in " " else f": {item.effect}")
