"""H04 in a fight: the rolls of an unseen approach."""

from nos_rules.core import Step
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind, one_more_turn
from nos_rules.hell_dawn.fight.state import EventKind
from nos_rules.hell_dawn.fight.transaction import Transaction
from nos_rules.hell_dawn.fight.wounds import discover
from nos_rules.hell_dawn.stealth import sneak


def keep_hidden(tx: Transaction, name: str) -> None:
    """Every turn of an approach needs its rolls, whatever is done in it."""
    if approach := tx.state.effect(EffectKind.STALKING, name):
        tx.then(RollStealth(name, approach.other))


class RollStealth(Step):
    """A stalker's roll in a turn of the approach."""

    who: str
    target: str

    def _perform(self, tx: Transaction) -> None:
        state, rule = tx.state, tx.settings.rule(sneak)
        stalker, prey = tx.sheet(self.who), tx.sheet(self.target)
        hiding = rule(stalker, prey, tx.dice_of(self.who), state.visibility, tx.settings)
        tx.tell(EventKind.STEALTH, hiding.explanations, self.who, self.target)
        turns = one_more_turn(state.effect(EffectKind.STALKING, self.who))
        tx.end(self.who, EffectKind.STALKING)
        if hiding.won:
            tx.lay(Effect(EffectKind.STALKING, self.who, self.target, turns))
        else:
            discover(tx, self.who, by=self.target)
