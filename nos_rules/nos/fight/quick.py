"""Real fights with no log and no history, for whoever plays thousands of them."""

from typing import Any

from nos_rules import core, dice
from nos_rules.errors import RulesError
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight.public import Fight
from nos_rules.nos.fight.rounds import Begin, BeginRound
from nos_rules.nos.fight.state import Phase, State, Topic
from nos_rules.nos.fight.transaction import Transaction


class QuickFights:
    """An encounter that plays itself again and again, by the same steps as at the table.

    It is given as a fight that has not begun, with both sides `automatic` and no `real_dice`.
    """

    def __init__(self, met: Fight) -> None:
        if len(met.options.automatic) < len(Side) or met.options.real_dice:
            raise RulesError("Uno scontro va da solo se il tavolo decide e tira per tutti.")
        self._state = met.state

    def play(self, source: dice.Source, max_rounds: int = 200) -> State:
        """The last state of one fight. With the same dice it is that of `play_fight`."""
        tx = _Unlogged(self._state, source)
        Begin()._perform(tx)
        while tx.phase == Phase.ROUNDS and tx.clock.rounds < max_rounds:
            tx.round_begun = False
            tx.then(BeginRound())
            while tx.agenda:
                tx.agenda.pop()._perform(tx)
        if tx.phase == Phase.ROUNDS:
            tx.then(BeginRound())
            tx.question = core.Question(Topic.NOTICE, "Lo scontro non è finito.")
        return tx.commit()


class _Unlogged(Transaction):
    def _ignore(self, *what: Any, **details: Any) -> None:
        pass

    emit = announce = tell = report = _ignore
