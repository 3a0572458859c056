"""The Hell Dawn sheet for paper, filled or blank. It is ours, in the order of the game's panel."""

from nos_rules.hell_dawn import Kind, Settings, Weapon
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_widgets.character.tables import SheetPart, table, tick
from nos_widgets.hell_dawn.character import rolls
from nos_widgets.hell_dawn.player_character import PlayerCharacter

Row = tuple[object, ...]
_COORDINATION = {"mani nude": Kind.BARE, "armi bianche": Kind.BLADE, "armi da fuoco": Kind.FIREARM}


def sheet_tables(settings: Settings, who: PlayerCharacter | None = None) -> list[SheetPart]:
    """A character's sheet under these rules; with nobody, a blank one."""
    rows = _rows(who, settings) if who else {"attack": [(BARE_HANDS.name, None, None, 0)]}
    sheet = who.character if who else None
    ticks = (
        tick(word, sheet and kind in sheet.coordination) for word, kind in _COORDINATION.items()
    )
    return [
        table("", "Nome | Nome in chat | Taglia", rows.get("name", ())),
        table(
            "Statistiche",
            "Forza | Destrezza | Intelligenza | Quarta statistica",
            rows.get("statistics", ()),
            note=f"Da {settings.least_statistic} a {settings.most_statistic}, con "
            f"{settings.statistic_points} punti in tutto.",
        ),
        table(
            "Attacco",
            "Arma | AC | Dado danno dell'arma | Bonus danno dell'arma | Forza di Penetrazione",
            rows["attack"],
            4,
            f"AC = Destrezza + arma + abilità, almeno {settings.least_ac}. A mani nude dado e "
            "penetrazione sono la Forza.",
        ),
        table(
            "Armi da fuoco e da lancio",
            "Arma | Portata | Colpi | Scorta | Più colpi?",
            rows.get("ranged", ()),
            2,
        ),
        table(
            "Difesa",
            "AC | Resistenza alla Penetrazione | Bonus Armatura",
            rows.get("defence", ()),
            note="In difesa l'AC non comprende l'arma né l'abilità con le armi da fuoco.",
        ),
        table(
            "Abilità e poteri",
            "Iniziativa | Contro i veleni | Stili | Suscettibilità",
            rows.get("gifts", ()),
            note=f"Coordinazione 2: {' '.join(ticks)}. "
            + tick("Vede al buio", sheet and sheet.sees_in_dark),
        ),
        table(
            "Ferite",
            "Punti Costituzione | Punti persi | Danni Debilitanti | Veleni in corso",
            rows.get("wounds", ()),
        ),
    ]


def _rows(who: PlayerCharacter, settings: Settings) -> dict[str, list[Row]]:
    sheet = who.character
    usual = {each.name: rolls.usual_blow(sheet, each, settings) for each in rolls.weapons_of(sheet)}
    return {
        "name": [(sheet.name, sheet.chat_name, sheet.size)],
        "statistics": [(sheet.strength, sheet.dexterity, sheet.intelligence)],
        "attack": [(name, *blow.panel.attacker.values()) for name, blow in usual.items()],
        "ranged": [_ranged(who, each) for each in sheet.weapons if not each.kind.in_contact],
        "defence": [tuple(rolls.blow_on(sheet, settings).panel.defender.values())],
        "gifts": [(sheet.initiative, sheet.against_poison, None, ", ".join(sheet.susceptible))],
        "wounds": [(sheet.constitution, who.lost or None, who.debilitating or None)],
    }


def _ranged(who: PlayerCharacter, weapon: Weapon) -> Row:
    rounds = who.fighter.rounds(weapon)
    held = (f"{rounds.loaded} su {weapon.capacity}", rounds.spare) if rounds else (None, None)
    return (
        weapon.name,
        f"{weapon.range} m",
        *held,
        "sì" if weapon.repeats or weapon.bursts else "no",
    )
