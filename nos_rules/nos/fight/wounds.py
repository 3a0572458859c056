"""N06, N18 and N20 in a fight: what an instant's blows and effects do, once they all land."""

from dataclasses import dataclass

from nos_rules import dice
from nos_rules.core import Ask
from nos_rules.explain import Ruling, number
from nos_rules.nos import durations, rulings
from nos_rules.nos.actions import spell_is_lost
from nos_rules.nos.effects import resolve_effect
from nos_rules.nos.fight.fighter import PRONE, Fighter, Pending, PendingEffect, Standing, TurnState
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.state import CreatureStep, EventKind, Phase, TargetedStep, Topic
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.health import MAX_AMOUNT, Condition, Health, heal, wound
from nos_rules.nos.spells import Effect


def inflict(tx: Transaction, name: str, damage: int) -> None:
    """Add to the damage that a creature takes when this instant is over."""
    if damage > 0:
        pending = tx[name].pending
        tx.defer(name, damage=damage + (pending.damage if pending else 0))


def affect(tx: Transaction, name: str, effect: PendingEffect) -> None:
    """Add to the effects that take hold of a creature when this instant is over."""
    tx.defer(name, effects=(*(tx[name].pending or Pending()).effects, effect))


def prone_rulings(tx: Transaction) -> list[Ruling]:
    """Our reading of being prone, unless the edition has its own."""
    return [] if any(each.name == PRONE for each in tx.settings.conditions) else [rulings.PRONE]


def land(tx: Transaction, name: str, pending: Pending) -> None:
    """Let all that befell a creature in this instant count."""
    tx.change(name, pending=None)
    suffer(tx, name, pending.damage)
    for effect in pending.effects:
        lay(tx, name, effect)
    if pending.prone and tx[name].conscious and not tx[name].prone:
        tx.change(name, prone=True)
        tx.report(EventKind.EFFECT, name, "N09", "finisce a terra", *prone_rulings(tx))


@dataclass
class _EffectDice:
    """The first roll of an effect with a TS is the target's; the others are its author's."""

    source: dice.Source
    then: dice.Source

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        source, self.source = self.source, self.then
        return source.roll(expression, reason)


class ApplyEffect(TargetedStep):
    """Resolve what a spell, an item or a hit does."""

    effect: Effect

    def _perform(self, tx: Transaction) -> None:
        effect, target = self.effect, tx[self.target]
        if not target.present:
            return
        own = tx.dice_of(self.who)
        source = _EffectDice(tx.dice_of(self.target) if effect.save else own, own)
        rule = tx.settings.rule(resolve_effect)
        result = rule(effect, tx.sheet(self.target), source, tx.settings)
        for told in result.explanations:
            if any(term.label != str(term.value) for term in told.terms):  # else a fixed number
                tx.tell(EventKind.EFFECT, told, self.who, target=self.target)
        inflict(tx, self.target, result.damage)
        if result.healing or (effect.healing and not result.avoided):
            restore(tx, self.target, min(result.healing, MAX_AMOUNT))
        if result.rounds > 0:
            affect(tx, self.target, PendingEffect(effect, result.rounds))


def escapes(tx: Transaction, fighter: Fighter) -> bool:
    """Let a creature go, if it has been running away."""
    if gone := bool(fighter.spent and fighter.does(Deed.FLEE) and fighter.fighting):
        tx.change(fighter.name, standing=Standing.FLED)
        tx.report(EventKind.EXIT, fighter.name, "N08", "lascia lo scontro", rulings.FLIGHT)
    return gone


def lay(tx: Transaction, name: str, laid: PendingEffect) -> None:
    """Put a lasting effect on a creature. One that it leaves helpless drops what it was doing."""
    fighter, effect = tx[name], laid.effect
    if fighter.dead:
        return
    effects = durations.lay(fighter.effects, effect, laid.rounds, turn_reached(tx, fighter))
    if tx.change(name, effects=effects).helpless:
        tx.change(name, plan=None, spent=0)
    verdict = f"è sotto l'effetto di «{effect.name}» per {laid.rounds} round"
    verdict += ", e non può agire" if effect.helpless else ""
    tx.report(EventKind.EFFECT, name, "N20", verdict, rulings.EFFECTS_END, value=laid.rounds)


def suffer(tx: Transaction, name: str, damage: int) -> None:
    """Lose PF now, and with them perhaps a spell, one's senses or one's life."""
    fighter, settings = tx[name], tx.settings
    health = settings.rule(wound)(fighter.health, damage, settings) if damage else fighter.health
    if health == fighter.health:
        return
    set_health(tx, name, health)
    left, lost = f"scende a {number(health.hp)} PF", fighter.health.hp - health.hp
    kind, verdict = {
        Condition.CONSCIOUS: (EventKind.WOUND, left),
        Condition.DYING: (EventKind.FALL, f"{left}, perde i sensi ed è in agonia"),
        Condition.STABLE: (EventKind.FALL, f"{left} e perde i sensi"),
        Condition.DEAD: (EventKind.DEATH, "muore"),
    }[health.condition]
    tx.report(kind, name, "N18", verdict, value=lost)
    if fighter.plan and fighter.casting(settings) and settings.rule(spell_is_lost)(lost):
        spell = fighter.plan.name
        tx.change(name, plan=None, spent=0, turn=TurnState.DONE)
        tx.report(EventKind.ACTION, name, "N09", f"perde l'incantesimo «{spell}»", rulings.WOUNDED)
        tx.then(SpellLost(name, spell))


def set_health(tx: Transaction, name: str, health: Health) -> None:
    """Change a creature's health. A dying clock starts after the round in which it falls."""
    before = tx[name]
    if health.condition == before.health.condition:
        tx.change(name, health=health)
        return
    mid_round = tx.phase == Phase.ROUNDS and health.condition == Condition.DYING
    if not tx.change(name, health=health, agony=-1 if mid_round else 0).conscious:
        tx.change(name, plan=None, spent=0)
    elif before.turn == TurnState.WAITING and turn_reached(tx, before):
        tx.change(name, turn=TurnState.DONE)


def turn_reached(tx: Transaction, fighter: Fighter) -> bool:
    """Whether this round has come to a creature's place in the order, whether or not it acted."""
    passed = (each.initiative for each in tx if each.turn != TurnState.WAITING)
    now = min((initiative for initiative in passed if initiative is not None), default=None)
    overtaken = now is not None and (fighter.initiative is None or fighter.initiative >= now)
    return overtaken or fighter.turn != TurnState.WAITING


class SpellLost(CreatureStep):
    """Tell the table that a wound has ruined this spell."""

    spell: str

    def _perform(self, tx: Transaction) -> None:
        if not tx.plays_itself(tx[self.who]):
            text = f"{self.who} subisce una ferita e perde l'incantesimo «{self.spell}»."
            raise Ask(Topic.NOTICE, text, self.who)


def restore(tx: Transaction, name: str, amount: int) -> None:
    """Regain PF now."""
    fighter = tx[name]
    health = heal(fighter.sheet, fighter.health, amount)
    set_health(tx, name, health)
    verdict, cited = f"ora ha {number(health.hp)} PF su {fighter.sheet.hp}", []
    if fighter.dead:
        verdict = "non può più ricevere cure"
    elif tx[name].conscious and not fighter.conscious:
        verdict, cited = f"sale a {health.hp} PF e riprende i sensi", [rulings.LATECOMERS]
    tx.report(EventKind.HEALING, name, "N18", verdict, *cited, value=health.hp - fighter.health.hp)
