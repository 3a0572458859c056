"""A sheet to read at a glance or to print: as a card, or on one line."""

from markupsafe import Markup

from nos_rules.explain import counted, number, signed
from nos_rules.nos import Combatant, Spell, Temperament, Weapon
from nos_rules.nos.combatant import EXTRA_NUMBERS, NUMBERS, routine_text
from nos_rules.nos.equipment import WEAPON_KINDS
from nos_rules.nos.roster.columns import ALL_NUMBERS
from nos_widgets.kit import join

SCORES = "strength", "dexterity", "constitution", "charisma"
OTHERS = "skill", "resistance", "perception", "stealth", "dialectic", "speed", "morale"
_IN_SUMMARY = "armor_class", "strength", "dexterity", "skill", "resistance"


def attacks_text(who: Combatant) -> str:
    """Each way in which it attacks in a round."""
    return " oppure ".join(map(routine_text, who.attack_options))


def summary(who: Combatant) -> str:
    """A sheet on one line."""
    hp = who.hp if who.current_hp is None else f"{who.current_hp}/{who.hp}"
    scores = (f"{ALL_NUMBERS[n][0]}\xa0{number(getattr(who, n) or 0)}" for n in _IN_SUMMARY)
    arms = attacks_text(who) if who.routines else f"{who.wielded.name} {who.wielded.damage}"
    gear = (item.name for item in (who.shield, who.helm) if item)
    return " · ".join((f"PF\xa0{hp}", *scores, arms, *gear))


def card(who: Combatant) -> Markup:
    """All that its sheet says, with its present PF."""
    hp = who.hp if who.current_hp is None else f"{who.current_hp} su {who.hp}"
    weapons = dict.fromkeys([*(each for routine in who.routines for each in routine), *who.spares])
    hit_dice = f" ({who.hit_dice})" if who.hit_dice else ""
    worn = (item.name for item in (who.shield, who.helm) if item)
    lines = {
        "PF": f"{hp}{hit_dice} · CA {who.armor_class} · livello {who.level}",
        "Caratteristiche": _numbers(who, *SCORES),
        "Altri valori": _numbers(who, *OTHERS, "regeneration"),
        "Attacchi": " oppure ".join(map(routine_text, who.routines)),
        "Armi": "; ".join(map(_weapon, dict.fromkeys(filter(None, [who.weapon, *weapons])))),
        "Indossa": ", ".join([*worn, *["armatura pesante"] * who.heavy_armor]),
        "Incantesimi": "; ".join(map(_spell, who.spells)),
        "Indole": who.temperament != Temperament.ORDINARY and who.temperament,
        "Quanti se ne incontrano": who.number_appearing,
        "Al servizio di": who.employer,
        "Note": who.notes,
    }
    rows = (Markup("<p><b>{}</b> {}</p>").format(*line) for line in lines.items() if line[1])
    return Markup('<div class="nos-card"><h4>{}</h4>{}</div>').format(who.name, join(*rows))


def _numbers(who: Combatant, *names: str) -> str:
    held = ((name, getattr(who, name)) for name in names)
    shown = (pair for pair in held if pair[1] or (pair[1] == 0 and pair[0] in OTHERS))
    return " · ".join(f"{(NUMBERS | EXTRA_NUMBERS)[name][0]}\xa0{number(n)}" for name, n in shown)


def _weapon(weapon: Weapon) -> str:
    alone = "nessun danno" if weapon.damage == "0" else f"{weapon.damage} senza aggiungere FOR"
    details = [
        weapon.damage if weapon.adds_strength else alone,
        *(word for word, flag in WEAPON_KINDS.items() if getattr(weapon, flag)),
        weapon.to_hit is not None and f"{signed(weapon.to_hit)} per colpire",
        weapon.initiative and f"{signed(weapon.initiative)} all'iniziativa",
        weapon.reload and counted(weapon.reload, "azione di ricarica", "azioni di ricarica"),
        weapon.reach and f"{weapon.reach} m",
        weapon.on_hit and str(weapon.on_hit),
    ]
    return f"{weapon.name} ({', '.join(each for each in details if isinstance(each, str))})"


def _spell(spell: Spell) -> str:
    reach = f"{spell.reach} m" if spell.reach else "a contatto"
    casting = counted(spell.casting_rounds, "round di lancio", "round di lancio")
    return f"{spell.name}, {casting}, {reach}" + (f": {spell.effect}" if spell.effect else "")
