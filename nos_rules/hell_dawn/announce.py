"""The line that a player copies into the chat to declare an attack."""

from nos_rules.explain import Basis, Explanation, Term, signed
from nos_rules.hell_dawn.attack import Attack
from nos_rules.hell_dawn.blow import Blow, blows
from nos_rules.hell_dawn.firearms import metres
from nos_rules.hell_dawn.settings import DEFAULT, Settings

# Whoever reads the line in the room must not take our word for the game's.
MARKS = {Basis.READING: "†", Basis.STAND_IN: "‡", Basis.HOUSE: "¶", Basis.EDITION: "*"}


def chat_line(attack: Attack, settings: Settings = DEFAULT) -> str:
    """One Italian line with the final AC and Forza of every blow, and where they come from.

    An item that is our reading, a stand-in or a house rule is marked; the line ends with the key.

    >>> from nos_rules.hell_dawn import Character, Target
    >>> print(chat_line(Attack(Character("John"), (Target(Character("Malcom")),))))
    John contro Malcom, mani nude: AC 3 contro AC 3, Forza 3
    """
    each = blows(attack, settings)
    parts = [_blow_text(attack, blow, first=not at) for at, blow in enumerate(each)]
    parts += [f"{t.label}: {signed(t.value)}{_mark(t)} a ogni dado" for t in each[0].gloom]
    sums = (s for blow in each for s in (blow.ac, blow.defence, *[blow.strength] * blow.harms))
    ours = {term.basis for result in sums for term in (*result.terms, *each[0].gloom)}
    parts += [f"{mark} {basis}" for basis, mark in MARKS.items() if basis in ours]
    return " | ".join(parts)


def _blow_text(attack: Attack, blow: Blow, first: bool) -> str:
    target = next(each for each in attack.targets if each.character.name == blow.target)
    title = blow.title
    if not first:  # say once who attacks, and whom unless it changes
        title = title.removeprefix(f"{blow.attacker} ")
        if len(attack.targets) == 1:
            title = title.removeprefix(f"contro {blow.target}, ")
    if target.distance and not blow.weapon.kind.in_contact and (first or len(attack.targets) > 1):
        title += f", a {metres(target.distance)}"
    facts = [f"AC {_itemised(blow.ac)} contro AC {_itemised(blow.defence)}"]
    facts += [f"Forza {_itemised(blow.strength)}" if blow.harms else "nessun danno"]
    facts += ["la protezione non conta"] * (target.unaware and blow.harms)
    facts += ["danni e Debilitanti si scambiano"] * blow.stuns
    return f"{title}: {', '.join(facts)}"


def _itemised(result: Explanation) -> str:
    first, *rest = result.terms
    if not rest and first.rule == "H01":
        return f"{result.total}{_mark(first)}"
    head = (f"{first.label} {first.value}" if rest else first.label) + _mark(first)
    items = (f"{t.label} {result.total if t.limit else signed(t.value)}{_mark(t)}" for t in rest)
    return f"{result.total} ({', '.join([head, *items])})"


def _mark(term: Term) -> str:
    return MARKS.get(term.basis, "")
