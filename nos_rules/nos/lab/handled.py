"""What NOS's fast paths have in common, among the things that each says that it handles.

Name a new field here only if it is inert, or if nothing but a rule function reads it. One that a
step of the table's fight reads belongs in the `HANDLES` of each path that has been taught it.
"""

from nos_rules.handling import changes, in_use, named
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.settings import Settings
from nos_rules.nos.supplies import counted_supplies
from nos_rules.nos.tactics import has_means

# These decide nothing in a fight in which all are in reach and nothing is used up. The
# simulator asks `uses_supplies` about that; an exact duel has no end of ammunition.
INERT = named(
    Combatant="""perception stealth dialectic speed hit_dice number_appearing each_hp spells
        items encounter notes""",
    Weapon="reach ammunition",
)
# These count only through the rules in force, which every path runs.
THROUGH_RULES = named(
    Combatant="""name hp current_hp armor_class strength dexterity constitution charisma skill
        resistance weapon routines shield helm heavy_armor level side role temperament leader
        employer morale""",
    Weapon="name damage light ranged initiative improvised natural magic to_hit adds_strength",
    Gear="name armor_class magic",
    Settings="attack_kinds",
    rule="""modifier roll_check roll_save
        roll_perception roll_reaction roll_dialectic rounds_per_minute
        roll_initiative movement guard spell_is_lost attack_modifiers roll_to_hit damage_dice
        roll_damage deflect morale_score morale_triggers roll_morale wound dying_minute rest
        resolve_effect roll_save""",
)
INSTANT_EFFECTS = named(Weapon="on_hit", Effect="name damage healing save")
LASTING_EFFECTS = named(Effect="rounds helpless attack armor_class")


def uses_supplies(who: Combatant) -> bool:
    """Whether its spells, its items or its ammunition could change how a fight goes."""
    return has_means(who) or any(isinstance(each, Weapon) for each in counted_supplies(who))


def involved(
    settings: Settings, *records: object, apart_from: frozenset[str] = frozenset()
) -> set[str]:
    """All that a fight involves, given its sheets and tactics."""
    return {*in_use(records, INERT | apart_from), *changes(settings)}
