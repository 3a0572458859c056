"""The NOS sheet for paper, filled or blank. It is ours: the original has none."""

from collections.abc import Iterator

from nos_rules.explain import number, signed, total_of
from nos_rules.nos import Combatant, Item, Settings, Spell, Stance, Weapon
from nos_rules.nos.actions import Choice, movement, reach
from nos_rules.nos.checks import ability
from nos_rules.nos.spells import SAVES
from nos_widgets.character.tables import SheetPart, table, tick
from nos_widgets.nos.character import rolls

Row = tuple[object, ...]


def sheet_tables(settings: Settings, who: Combatant | None = None) -> list[SheetPart]:
    """A character's sheet under these rules; with nobody, a blank one."""
    named = [(who.name, None, who.level)] if who else []
    skills = [(who.skill, who.perception, who.stealth, who.dialectic)] if who else []
    weapons = [_weapon(who, each, settings) for each in weapons_of(who)] if who else []
    return [
        table("", "Nome | Giocatore | Livello", named),
        _abilities(who, settings),
        table("Capacità", "Competenza | Percezione | Furtività | Dialettica", skills),
        _defence(who, settings),
        table(
            "Armi",
            "Arma | Per colpire | Danni | Iniziativa | Portata | Munizioni",
            weapons,
            3,
            " ".join(_attack_notes(settings)),
        ),
        table(
            "Incantesimi",
            "Nome | Lancio | Raggio | Lanci al giorno | Effetto",
            map(_spell, who.spells if who else ()),
            2,
        ),
        table("Oggetti", "Nome | Quantità | Effetto", map(_item, who.items if who else ()), 2),
        table(
            "Gregari",
            "Nome | PF | CA | Arma | Morale",
            (),
            note=f"Morale: {settings.base_morale} + il tuo CAR.",
        ),
        *([table("", "Note", [(who.notes,)])] if who and who.notes else []),
    ]


def weapons_of(who: Combatant) -> list[Weapon]:
    """All that it can strike with, once each."""
    held = (each for routine in who.attack_options for each in routine)
    return list(dict.fromkeys([*held, *who.spares]))


def _abilities(who: Combatant | None, settings: Settings) -> SheetPart:
    scores = {on: getattr(who, score) for on, score in SAVES.items()} if who else {}
    modifiers = (signed(ability(on, score, settings).value) for on, score in scores.items())
    return table(
        "Caratteristiche",
        " | ".join(("Valore", *SAVES)),
        [("Punteggio", *scores.values()), ("Modificatore", *modifiers)],
        note=f"Modificatore: (punteggio − {settings.average_score}) ÷ {settings.score_step}, "
        "per difetto.",
    )


def _defence(who: Combatant | None, settings: Settings) -> SheetPart:
    rows = []
    if who:
        speed = settings.rule(movement)(who, Choice.MOVE_AND_ACT, settings)
        rows = [(who.hp, who.current_hp, who.armor_class, who.resistance, f"{speed} m")]
    gear = {"scudo": "shield", "elmo": "helm", "arma in pugno": "weapon"}
    ticks = " ".join(tick(label, who and getattr(who, name)) for label, name in gear.items())
    note = f"Per deflettere: {ticks}. {tick('Armatura pesante', who and who.heavy_armor)}"
    return table("Difesa", "PF massimi | PF attuali | CA | Resistenza | Velocità", rows, note=note)


def _weapon(who: Combatant, weapon: Weapon, settings: Settings) -> Row:
    attack = rolls.attack_with(who, weapon, Stance.SIMPLE, settings)
    initiative = ability("DES", who.dexterity, settings).value + weapon.initiative
    numbers = signed(total_of(attack.modifiers)), rolls.damage_text(attack), signed(initiative)
    return weapon.name, *numbers, f"{reach(weapon, settings)} m", weapon.left


def _attack_notes(settings: Settings) -> Iterator[str]:
    yield f"Per colpire: {settings.attack_die} + competenza + FOR, o DES a distanza."
    yield f"Danni: dado + FOR. Iniziativa: {settings.initiative_die} + DES + arma."
    for name, kind in settings.stances.items():
        changes = {"per colpire": kind.attack, "ai danni": kind.damage, "alla CA": kind.armor_class}
        if said := ", ".join(f"{signed(n)} {what}" for what, n in changes.items() if n):
            yield f"{name.capitalize()}: {said}."


def _spell(spell: Spell) -> Row:
    reached = f"{spell.reach} m" if spell.reach else "contatto"
    uses = f"{number(spell.left or 0)} su {spell.uses}" if spell.uses else "a volontà"
    return spell.name, f"{spell.casting_rounds} round", reached, uses, spell.effect


def _item(item: Item) -> Row:
    effect = str(item.effect or "").removeprefix(f"{item.name} ")
    return item.name, "illimitata" if item.count is None else item.count, effect
