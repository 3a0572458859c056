"""What a player adds to the roll that is due, so that the table can ask for the total."""

from nos_rules import dice
from nos_rules.core import Roll
from nos_rules.explain import total_of
from nos_rules.nos.attack import less_resistance
from nos_rules.nos.fight.state import EventKind, State
from nos_rules.nos.fight.transaction import Transaction


def roll_bonus(state: State) -> int | None:
    """What the rule in force adds to the lowest and to the highest roll; None if they differ."""
    if not (state.question and state.question.dice) or state.agenda[-1].rolls:
        return None
    faces = dice.parse(state.question.dice).faces
    low, high = _added(state, [1] * len(faces)), _added(state, list(faces))
    return low if low == high else None


def _added(state: State, faces: list[int]) -> int | None:
    """The target's resistance and any floor are left out: a player does not count them."""
    tx = Transaction(state, dice.Seeded(0))
    tx.record(Roll(faces))
    tx._run(tx.agenda.pop())
    if not (event := next((each for each in tx.events if each.explanation.terms), None)):
        return None
    terms = [term for term in event.explanation.terms if not term.limit]
    if event.kind == EventKind.DAMAGE:
        terms = [term for term in terms if term != less_resistance(tx[event.target].sheet)]
    return total_of(terms) - sum(faces)
