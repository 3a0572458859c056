"""Taking the dice that a fight waits for from the text of the chat room."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.hell_dawn.chat import ChatRoll, plain, scan
from nos_rules.hell_dawn.fight.flow import answered, progress, step_between
from nos_rules.hell_dawn.fight.state import REMEMBERED_ROLLS, Fight
from nos_rules.hell_dawn.rolls import Call

Found = Sequence[ChatRoll | RulesError]


@dataclass(frozen=True)
class Pasted:
    """The fight after a paste, and what became of every roll in the text.

    Attributes:
        old: How many, at the start of the text, had been read before.
        refused: Each that is impossible or is not the one due, with the reason.
        spare: Those that came when no more dice were due. They can be pasted again.
    """

    fight: Fight
    explanations: tuple[Explanation, ...]
    old: int
    used: tuple[ChatRoll, ...]
    refused: tuple[str, ...]
    spare: tuple[ChatRoll, ...]


def paste(fight: Fight, text: str) -> Pasted:
    """Use, in order, each new roll that the right person made on the right die."""
    sheets = [each.character for each in fight.fighters]
    found = scan(text, tuple(name for s in sheets for name in (s.name, s.chat_name) if name))
    if not found:
        raise RulesError("Nel testo non c'è nessun tiro: cerco frasi come «John lancia 2 su 4».")
    old = read = max(_known_by_time(found, fight.taken), _known_by_order(found, fight.taken))
    now = progress(fight)
    told: tuple[Explanation, ...] = ()
    used, refused, spare = [], [], []
    for count, roll in enumerate(found[old:], start=old + 1):
        if isinstance(roll, RulesError):
            refused.append(str(roll))
        elif not now.calls:
            spare.append(roll)
        elif call := next((c for c in _own(fight, now.calls, roll) if c.faces == roll.faces), None):
            after = answered(now, roll.value, call)
            fight, more = step_between(now, after)
            now = after if after.calls else progress(fight)  # a poison may be due next
            told, read = told + more, count
            used.append(roll)
        else:
            refused.append(f"«{roll}» {_why_not(fight, now.calls, roll)}.")
    # A refused roll is remembered too: it must not come back when its die happens to be due.
    taken = (*fight.taken, *(roll for roll in found[old:read] if isinstance(roll, ChatRoll)))
    fight = replace(fight, taken=taken[-REMEMBERED_ROLLS:])
    return Pasted(fight, told, old, tuple(used), tuple(refused), tuple(spare))


def _known_by_time(found: Found, taken: tuple[ChatRoll, ...]) -> int:
    """How many rolls there are up to the last one that was read before, with that very time."""
    earlier: Counter[object] = Counter(roll for roll in taken if roll.time)
    known = 0
    for count, roll in enumerate(found, start=1):
        if earlier[roll]:
            earlier[roll] -= 1
            known = count
    return known


def _known_by_order(found: Found, taken: tuple[ChatRoll, ...]) -> int:
    """How many rolls it takes to repeat, in order, the longest run of those last read."""
    rolls = [roll for roll in found if isinstance(roll, ChatRoll)]
    # One equal roll in the middle of a text is more likely chance than a repetition.
    shortest = 1 if tuple(rolls[:1]) == taken[-1:] else 2
    for start in range(len(taken) - shortest + 1):
        ahead = list(reversed(taken[start:]))
        for count, roll in enumerate(found, start=1):
            if roll == ahead[-1]:
                ahead.pop()
            if not ahead:
                return count
    return 0


def _rolls_for(fight: Fight, roll: ChatRoll, name: str) -> bool:
    return plain(roll.name) in (plain(name), plain(fight.fighter(name).character.chat_name))


def _own(fight: Fight, calls: tuple[Call, ...], roll: ChatRoll) -> list[Call]:
    """The calls that the author of a roll may answer."""
    own = [call for call in calls if _rolls_for(fight, roll, call.who)]
    # A master who rolls for several characters rolls for them in order, whatever their dice.
    return [call for call in own if call.who == own[0].who]


def _why_not(fight: Fight, calls: tuple[Call, ...], roll: ChatRoll) -> str:
    if own := _own(fight, calls, roll):
        wanted = " e ".join(f"§{call.faces} ({call.purpose})" for call in own)
        return f"è sul dado sbagliato: {own[0].who} deve tirare {wanted}"
    awaited = f"ora si aspetta {', '.join(dict.fromkeys(call.who for call in calls))}"
    if any(_rolls_for(fight, roll, each.name) for each in fight.fighters):
        return f"non serve: {awaited}"
    return f"non serve: in nessuna scheda c'è questo nome, e {awaited}"
