"""The file of a Hell Dawn fight, declared apart from the classes that hold its state."""

from nos_rules.core.saves import SaveFormat, state_record, step_record
from nos_rules.core.schema import (
    FLAG,
    NUMBER,
    TEXT,
    WHOLE,
    Many,
    Maybe,
    Public,
    Record,
    Rules,
    Words,
)
from nos_rules.hell_dawn.attack import Attack
from nos_rules.hell_dawn.base import Condition
from nos_rules.hell_dawn.characters import Character, Modifier, Poison
from nos_rules.hell_dawn.chat import ChatRoll
from nos_rules.hell_dawn.circumstances import Circumstances
from nos_rules.hell_dawn.fight import actions, attacking, format_1, poisoning, turns
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.hell_dawn.fight.state import (
    Ammunition,
    ChatMemory,
    EventKind,
    Fighter,
    Position,
    State,
    Topic,
)
from nos_rules.hell_dawn.settings import Settings
from nos_rules.hell_dawn.visibility import Visibility

FIGHTER = Record(
    Fighter,
    character=Public(Character),
    constitution=WHOLE,
    debilitating=WHOLE,
    condition=Words(Condition, "STANDING UNCONSCIOUS DYING"),
    side=TEXT,
    acted=FLAG,
    in_hand=Many(TEXT),
    ammunition=Many(Record(Ammunition, weapon=TEXT, loaded=WHOLE, spare=Maybe(WHOLE))),
    attack_kind=TEXT,
    positions=Many(
        Record(Position, target=TEXT, distance=NUMBER, circumstances=Public(Circumstances))
    ),
    styles=Many(Public(Modifier)),
    defence_styles=Many(Public(Modifier)),
)
EFFECT = Record(
    Effect,
    kind=Words(
        EffectKind,
        "STALKING SEEN HOOKING HOLDING PINNING AIMING POISONED GUARDED RELOADING RELOADED DROPPED",
    ),
    owner=TEXT,
    other=TEXT,
    turns=WHOLE,
    poison=Maybe(Public(Poison)),
    due=FLAG,
)
CHAT_ROLL = Record(ChatRoll, name=TEXT, value=WHOLE, faces=WHOLE, time=TEXT)
STATE = state_record(
    State,
    steps={
        "turn": step_record(turns.AwaitAction),
        "end": step_record(turns.EndAction),
        "initiative": step_record(turns.RollOrder, places=Many(Many(TEXT)), again=FLAG),
        "stealth": step_record(actions.RollStealth, who=TEXT, target=TEXT),
        "pin": step_record(actions.RollPin, who=TEXT, target=TEXT),
        "surprise": step_record(attacking.RollSurprise, target=WHOLE),
        "announce": step_record(attacking.Announce, weapon=TEXT),
        "hit": step_record(attacking.RollToHit, blow=WHOLE, weapon=TEXT),
        "damage": step_record(attacking.RollDamage, blow=WHOLE, doubled=FLAG),
        "dose": step_record(poisoning.RollDose, blow=WHOLE),
        "poison": step_record(poisoning.RollPoison, who=TEXT, poison=TEXT),
    },
    topics=Words(Topic, "ROLL ACTION"),
    settings=Rules(Settings),
    fighters=Many(FIGHTER),
    visibility=Words(Visibility, "CLEAR HALF_LIGHT DARK"),
    round=WHOLE,
    turn=TEXT,
    effects=Many(EFFECT),
    attack=Maybe(Public(Attack)),
    chat=Record(
        ChatMemory,
        read=Many(CHAT_ROLL),
        typed=Many(CHAT_ROLL),
        spare=Many(CHAT_ROLL),
        leftover=Maybe(CHAT_ROLL),
    ),
)
KINDS = Words(
    EventKind,
    "JOIN LEAVE INITIATIVE ORDER ROUND ACTION STEALTH AIM DRAW RELOAD ATTACK HIT MISS DAMAGE WOUND "
    "FALL GRAPPLE DISARM POISON CORRECTION",
)
FORMAT = SaveFormat("Hell Dawn", STATE, KINDS, migrations=(format_1.migrate,))
