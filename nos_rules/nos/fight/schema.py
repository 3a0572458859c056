"""The file of a NOS fight. It follows from the annotations of `State`, but for what is here.

A new field needs only a default, and a new step a tag. Anything more needs a migration.
"""

from nos_rules.core import SaveFormat
from nos_rules.core.saves import state_codec
from nos_rules.nos.fight import (
    approach,
    attacks,
    declarations,
    format_1,
    morale,
    recovery,
    rounds,
    turns,
    wounds,
)
from nos_rules.nos.fight.state import EventKind, State, Topic
from nos_rules.nos.health import Health
from nos_rules.nos.morale import Trigger
from nos_rules.nos.tactics import Deflecting, Tactics, Targeting
from nos_rules.serialiser import Codecs, Fields, Words

STEPS = {
    "stealth": approach.RollStealth,
    "perception": approach.RollPerception,
    "reaction": approach.RollReaction,
    "dialectic": approach.RollDialectic,
    "minute": recovery.PassMinute,
    "round": rounds.BeginRound,
    "initiative": rounds.RollInitiative,
    "declarations": declarations.AwaitDeclarations,
    "instant": rounds.BeginInstant,
    "plan": declarations.AwaitPlan,
    "turn": declarations.PauseTurn,
    "act": turns.Act,
    "track": turns.TrackTurn,
    "move": turns.MoveAfter,
    "strike": attacks.RollToHit,
    "hit": attacks.OfferDeflection,
    "sacrifice": attacks.Sacrifice,
    "damage": attacks.RollDamage,
    "effect": wounds.ApplyEffect,
    "end_instant": rounds.EndInstant,
    "spell_lost": wounds.SpellLost,
    "review": rounds.Review,
    "morale_due": morale.AnnounceMorale,
    "morale": morale.RollMorale,
    "leave": morale.LeaveFight,
    "dying": recovery.RollDying,
    "stabilise": recovery.Stabilise,
    "first_aid": recovery.TendParty,
    "end_round": rounds.EndRound,
    "rest": recovery.RollRest,
}
# A trigger's value is a sentence that players read, and may be reworded: these are the file's.
TRIGGER = Words(
    Trigger,
    NEARLY_DEAD="combatte senza compagni ed è allo stremo",
    HALF_THE_GROUP="metà del gruppo è fuori combattimento",
    HALF_HP="ha perso metà dei PF",
    COMRADE_DEAD="è morto uno del gruppo",
    PLAYER_DEAD="è morto un PG",
    HALF_THE_HIRELINGS="è morta metà degli altri gregari",
)
CODECS: Codecs = {
    Trigger: TRIGGER,
    (Tactics, "targeting"): Words(Targeting, by_name=True),
    (Tactics, "deflecting"): Words(Deflecting, by_name=True),
    Health: Fields(Health, {}),  # with its defaults
}
STATE = state_codec(State, STEPS, Words(Topic), CODECS)
FORMAT = SaveFormat("NOS", STATE, Words(EventKind, by_name=True), migrations=(format_1.migrate,))
