"""The file of a Hell Dawn fight. It follows from the annotations of `State`, but for what is here.

A new field needs only a default, and a new step a tag. Anything more needs a migration.
"""

from nos_rules.core.saves import SaveFormat, state_codec
from nos_rules.hell_dawn.base import Condition
from nos_rules.hell_dawn.fight import (
    action,
    actions,
    attacking,
    format_1,
    format_2,
    poisoning,
    stealth,
    turns,
)
from nos_rules.hell_dawn.fight.effects import EffectKind
from nos_rules.hell_dawn.fight.state import EventKind, State, Topic
from nos_rules.hell_dawn.transcript import LineFate
from nos_rules.hell_dawn.visibility import Visibility
from nos_rules.serialiser import Words

STEPS = {
    "turn": turns.AwaitAction,
    "action": action.Perform,
    "end": turns.EndAction,
    "initiative": turns.RollOrder,
    "stealth": stealth.RollStealth,
    "pin": actions.RollPin,
    "surprise": attacking.RollSurprise,
    "announce": attacking.Announce,
    "hit": attacking.RollToHit,
    "damage": attacking.RollDamage,
    "dose": poisoning.RollDose,
    "poison": poisoning.RollPoison,
}
CODECS = {enum: Words(enum, by_name=True) for enum in (Condition, EffectKind, LineFate, Visibility)}
STATE = state_codec(State, STEPS, Words(Topic, by_name=True), CODECS)
KINDS = Words(EventKind, by_name=True)
FORMAT = SaveFormat("Hell Dawn", STATE, KINDS, migrations=(format_1.migrate, format_2.migrate))
