"""H08 in a fight: the dose that comes with a hit, and the rolls of each later turn."""

from dataclasses import replace

from nos_rules.core import Step
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import Condition, Harm
from nos_rules.hell_dawn.characters import Poison
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.hell_dawn.fight.state import EventKind
from nos_rules.hell_dawn.fight.transaction import BetweenActions, Transaction
from nos_rules.hell_dawn.fight.wounds import hurt
from nos_rules.hell_dawn.poison import PoisonTurn, poison_turn


def _rolled(tx: Transaction, name: str, poison: Poison) -> PoisonTurn:
    victim, rule = tx.sheet(name), tx.settings.rule(poison_turn)
    return rule(victim, poison, tx.dice_of(name), tx.state.visibility, tx.settings)


def _spared(tx: Transaction, name: str) -> bool:
    """Whether a victim is dying, and so does not roll; if so, say it."""
    dying = tx[name].condition is Condition.DYING
    if dying:
        text = f"{name} è in fin di vita e non tira"
        tx.announce(EventKind.POISON, "Veleno", "H08", text, rulings.POISON_DYING, who=name)
    return dying


class RollDose(Step):
    """The first turn of the poison on a blow that has landed. It infects one who rolls lower."""

    blow: int

    def _perform(self, tx: Transaction) -> None:
        blow = tx.state.blow(self.blow)
        name, poison = blow.target, blow.weapon.poison
        if not poison or _spared(tx, name):
            return
        turn = _rolled(tx, name, poison)
        tx.tell(EventKind.POISON, turn.explanations, name)
        if not turn.damage:
            text = f"questa dose di «{poison.name}» non infetta {name}"
            tx.announce(EventKind.POISON, "Veleno", "H08", text, who=name)
            return
        if tx.state.effect(EffectKind.POISONED, name, poison.name):
            text = "la durata riparte da capo"
            tx.announce(EventKind.POISON, "Veleno", "H08", text, rulings.POISON_DOSE, who=name)
        hurt(tx, name, Harm(turn.damage))
        run_down(tx, Effect(EffectKind.POISONED, name, poison.name, poison.turns, poison))


class RollPoison(BetweenActions):
    """A later turn of a poison. Winning avoids the damage, but cures nothing."""

    who: str
    poison: str

    def _perform(self, tx: Transaction) -> None:
        effect = tx.state.effect(EffectKind.POISONED, self.who, self.poison)
        if not effect or not effect.poison:
            return
        if not _spared(tx, self.who):
            turn, timing = _rolled(tx, self.who, effect.poison), rulings.POISON_TIMING
            timed = (replace(e, rulings=(*e.rulings, timing)) for e in turn.explanations[:1])
            tx.tell(EventKind.POISON, [*timed, *turn.explanations[1:]], self.who)
            hurt(tx, self.who, Harm(turn.damage))
        run_down(tx, effect)


def run_down(tx: Transaction, effect: Effect) -> None:
    """Count off the turn just rolled from those that the poison had left."""
    tx.end(effect.owner, EffectKind.POISONED, other=effect.other)
    text = f"su {effect.owner} finisce l'effetto di «{effect.other}»"
    if effect.turns > 1:
        left = replace(effect, turns=effect.turns - 1, due=False)
        tx.lay(left)
        text = str(left)
    tx.announce(EventKind.POISON, "Veleno", "H08", text, who=effect.owner)
