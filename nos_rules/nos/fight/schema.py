"""The file of a NOS fight. Its keys and words are fixed here, whatever the classes are called.

A new field needs a key here and a default in its class. Anything more needs a migration.
"""

from nos_rules.core import SaveFormat
from nos_rules.core.saves import state_record, step_record
from nos_rules.core.schema import FLAG, TEXT, WHOLE, Many, Maybe, Public, Record, Rules, Words
from nos_rules.nos.actions import Choice
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.durations import ActiveEffect
from nos_rules.nos.equipment import Gear, Weapon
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
from nos_rules.nos.fight.fighter import Fighter, Pending, PendingEffect, Reloading, Standing, Turn
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import Attitude, Dropped, EventKind, Options, Phase, State, Topic
from nos_rules.nos.health import Condition, Health
from nos_rules.nos.morale import Trigger
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect, Spell
from nos_rules.nos.tactics import Deflecting, Tactics, Targeting
from nos_rules.nos.timing import Clock

SIDES = Many(Words(Side, PARTY="compagnia", FOES="avversari"))
SLOT = Words(Slot, SHIELD="scudo", HELM="elmo", WEAPON="arma")
PHASE = Words(Phase, ENCOUNTER="incontro", ROUNDS="scontro", OVER="dopo lo scontro")
TURN = Words(Turn, WAITING="in attesa", NOW="agisce", DONE="ha agito")
CONDITION = Words(
    Condition, CONSCIOUS="cosciente", DYING="moribondo", STABLE="stabilizzato", DEAD="morto"
)
# fmt: off
STANDING = Words(
    Standing, FIGHTING="combatte", FLED="in fuga", SURRENDERED="si arrende",
    BRIBING="offre un compenso", PRISONER="in prigionia",
)
TOPIC = Words(
    Topic, PLAN="dichiarazione", ROLL="tiro", DEFLECT="deflessione", MORALE="morale",
    GIVE_UP="resa", TURN="turno", NOTICE="avviso",
)
CHOICE = Words(
    Choice, MOVE_AND_ACT="movimento più azione", CHARGE="carica", RETREAT="ritirata",
    SPRINT="scatto",
)
DEED = Words(
    Deed, ATTACK="attaccare", CAST="lanciare un incantesimo", RETRIEVE="recuperare un oggetto",
    USE="usare un oggetto", STAND_UP="rialzarsi", RELOAD="ricaricare", BANDAGE="fasciare",
    OTHER="fare altro", FLEE="fuggire", NOTHING="nessuna azione",
)
REACTION = Words(
    Reaction, HOSTILE="ostile", UNFRIENDLY="maldisposta", INDIFFERENT="indifferente",
    FAVOURABLE="ben disposta", FRIENDLY="amichevole",
)
APPROACH = Words(
    approach.Approach, IN_SIGHT="in vista", OUT_OF_SIGHT="fuori vista", SNEAKING="di nascosto",
    OBVIOUS="con voci, luci o rumore",
)
TRIGGER = Words(
    Trigger, NEARLY_DEAD="combatte senza compagni ed è allo stremo",
    HALF_THE_GROUP="metà del gruppo è fuori combattimento", HALF_HP="ha perso metà dei PF",
    COMRADE_DEAD="è morto uno del gruppo", PLAYER_DEAD="è morto un PG",
    HALF_THE_HIRELINGS="è morta metà degli altri gregari",
)
KIND = Words(
    EventKind, "ARRIVAL SURPRISE REACTION MINUTE ROUND INITIATIVE MOVE ACTION HIT MISS DEFLECTION "
    "DAMAGE EFFECT WOUND FALL DYING DEATH HEALING MORALE EXIT END REST CORRECTION",
)

WEAPON, EFFECT = Maybe(Public(Weapon)), Public(Effect)
PLAN = Record(
    Plan, deed=DEED, target=Maybe(TEXT), choice=CHOICE, stance=TEXT, routine=WHOLE,
    metres=Maybe(WHOLE), move_after=FLAG, draw=Maybe(TEXT), bonus=WHOLE,
    spell=Maybe(Public(Spell)), name=TEXT, effect=Maybe(EFFECT), others=Many(TEXT),
    on_the_fallen=FLAG, automatic=FLAG,
)
PENDING = Record(
    Pending, damage=WHOLE, origin=Maybe(WHOLE), weapon=WEAPON, routines=Many(Many(Public(Weapon))),
    effects=Many(Record(PendingEffect, effect=EFFECT, rounds=WHOLE)),
)
ACTIVE = Record(
    ActiveEffect, name=TEXT, rounds=WHOLE, armor_class=WHOLE, attack=WHOLE, helpless=FLAG
)
TACTICS = Record(
    Tactics, targeting=Words(Targeting, "RANDOM WEAKEST DANGEROUS"), stance=TEXT,
    deflecting=Words(Deflecting, "NEVER IN_DANGER ALWAYS"), routine=WHOLE,
)
FIGHTER = Record(
    Fighter, sheet=Public(Combatant),
    health=Record(Health, hp=WHOLE, condition=CONDITION, minutes=WHOLE),
    standing=STANDING, position=WHOLE, initiative=Maybe(WHOLE), surprised=FLAG, prone=FLAG,
    turn=TURN, plan=Maybe(PLAN), spent=WHOLE, drew=FLAG, pending=Maybe(PENDING),
    reloads=Many(Record(Reloading, weapon=TEXT, spent=WHOLE)), effects=Many(ACTIVE), agony=WHOLE,
    tested=Many(TRIGGER), deflects=Maybe(FLAG), tactics=TACTICS,
)
DROPPED = Record(Dropped, slot=SLOT, position=WHOLE, weapon=WEAPON, gear=Maybe(Public(Gear)))
OPTIONS = Record(
    Options, distances=FLAG, gap=WHOLE, deflection=FLAG, morale=FLAG, automatic=SIDES,
    real_dice=SIDES,
)
# fmt: on

BLOW = {"who": TEXT, "target": TEXT, "weapon": WEAPON, "maximum": FLAG}
STEPS = {
    "stealth": step_record(approach.RollStealth, who=TEXT),
    "perception": step_record(approach.RollPerception, who=TEXT, approach=APPROACH, stealth=WHOLE),
    "reaction": step_record(approach.RollReaction, who=TEXT),
    "dialectic": step_record(approach.RollDialectic, who=TEXT),
    "minute": step_record(recovery.PassMinute, tended=Many(TEXT)),
    "round": step_record(rounds.BeginRound),
    "initiative": step_record(rounds.RollInitiative, who=TEXT),
    "declarations": step_record(declarations.AwaitDeclarations),
    "instant": step_record(rounds.BeginInstant),
    "plan": step_record(declarations.AwaitPlan, who=TEXT),
    "turn": step_record(declarations.PauseTurn, who=TEXT),
    "act": step_record(turns.Act, who=TEXT),
    "move": step_record(turns.MoveAfter, who=TEXT),
    "strike": step_record(attacks.RollToHit, who=TEXT, target=TEXT, weapon=WEAPON),
    "hit": step_record(attacks.OfferDeflection, **BLOW),
    "sacrifice": step_record(attacks.Sacrifice, **BLOW, slot=SLOT),
    "damage": step_record(attacks.RollDamage, **BLOW),
    "effect": step_record(wounds.ApplyEffect, who=TEXT, target=TEXT, effect=EFFECT),
    "end_instant": step_record(rounds.EndInstant, between_rounds=FLAG),
    "spell_lost": step_record(wounds.SpellLost, who=TEXT, spell=TEXT),
    "review": step_record(rounds.Review, between_rounds=FLAG),
    "morale_due": step_record(morale.AnnounceMorale),
    "morale": step_record(morale.RollMorale, who=TEXT, trigger=TRIGGER, commander=TEXT),
    "leave": step_record(morale.LeaveFight, who=TEXT),
    "dying": step_record(recovery.RollDying, who=TEXT),
    "stabilise": step_record(recovery.Stabilise, who=TEXT),
    "first_aid": step_record(recovery.TendParty),
    "end_round": step_record(rounds.EndRound),
    "rest": step_record(recovery.RollRest, who=TEXT, days=WHOLE),
}
STATE = state_record(
    State,
    steps=STEPS,
    topics=TOPIC,
    settings=Rules(Settings),
    options=OPTIONS,
    fighters=Many(FIGHTER),
    phase=PHASE,
    clock=Record(Clock, minutes=WHOLE, rounds=WHOLE),
    attitudes=Many(Record(Attitude, reaction=REACTION, towards=TEXT)),
    dropped=Many(DROPPED),
    holding=SIDES,
    skip_pauses=FLAG,
)
FORMAT = SaveFormat("NOS", STATE, KIND, migrations=(format_1.migrate,))
