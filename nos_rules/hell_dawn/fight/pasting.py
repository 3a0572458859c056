"""Taking the dice that a fight waits for from the text of the chat room."""

from collections import Counter
from dataclasses import dataclass, replace

from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.hell_dawn.chat import ChatRoll, plain, scan
from nos_rules.hell_dawn.fight.flow import answer, progress
from nos_rules.hell_dawn.fight.state import REMEMBERED_ROLLS, Fight
from nos_rules.hell_dawn.rolls import Call


@dataclass(frozen=True)
class Pasted:
    """The fight after a paste, and what became of every roll in the text."""

    fight: Fight
    explanations: tuple[Explanation, ...]
    used: tuple[ChatRoll, ...]
    refused: tuple[str, ...]  # each roll that was not used, with the reason


def paste(fight: Fight, text: str) -> Pasted:
    """Use, in order, each roll that the right person made on the right die."""
    sheets = [each.character for each in fight.fighters]
    found = scan(text, tuple(name for s in sheets for name in (s.name, s.chat_name) if name))
    if not found:
        raise RulesError("Nel testo non c'è nessun tiro: cerco frasi come «John lancia 2 su 4».")
    earlier, calls = Counter(fight.taken), progress(fight).calls
    told: tuple[Explanation, ...] = ()
    used, refused = [], []
    for roll in found:
        if isinstance(roll, RulesError):
            refused.append(str(roll))
        elif earlier[roll]:
            earlier[roll] -= 1
            refused.append(f"«{roll}» delle {roll.time} è già stato usato.")
        elif call := next((c for c in _own(fight, calls, roll) if c.faces == roll.faces), None):
            fight, more = answer(fight, roll.value, call)
            told, calls = told + more, progress(fight).calls
            used.append(roll)
        else:
            refused.append(f"«{roll}» {_why_not(fight, calls, roll)}.")
    taken = (*fight.taken, *(roll for roll in used if roll.time))[-REMEMBERED_ROLLS:]
    return Pasted(replace(fight, taken=taken), told, tuple(used), tuple(refused))


def _own(fight: Fight, calls: tuple[Call, ...], roll: ChatRoll) -> list[Call]:
    """The calls that the author of a roll may answer."""

    def rolls_for(name: str) -> bool:
        return plain(roll.name) in (plain(name), plain(fight.fighter(name).character.chat_name))

    own = [call for call in calls if rolls_for(call.who)]
    # A master who rolls for several characters rolls for them in order, whatever their dice.
    return [call for call in own if call.who == own[0].who]


def _why_not(fight: Fight, calls: tuple[Call, ...], roll: ChatRoll) -> str:
    if not calls:
        return "non serve: nessun tiro è atteso"
    if own := _own(fight, calls, roll):
        wanted = " e ".join(f"§{call.faces} ({call.purpose})" for call in own)
        return f"è sul dado sbagliato: {own[0].who} deve tirare {wanted}"
    return f"non serve: ora si aspetta {', '.join(dict.fromkeys(call.who for call in calls))}"
