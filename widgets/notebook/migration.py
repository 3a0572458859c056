"""A reader's stored edit of a rule, brought up to date.

It began as a copy of the book's function, and may use helpers that the rule's module has since
lost. Those that it needs are written above it, so that it runs and is all the reader's to change.
"""

import re
from collections.abc import Container

_NOS, _HELL_DAWN = "from nos_rules.nos", "from nos_rules.hell_dawn"
_EXPLAIN = "from nos_rules.explain import"

_REWORDED = {
    "(rulings.CHECK, rulings.MEETS_IT)": "()",
    "(rulings.CHECK,)": "()",
    'label, low, high = NUMBERS["charisma"]': 'label, low, high = "CAR", 1, 40',
    "checks.check_terms(": "check_terms(",
}
_LOST_BY_BOTH = {
    "Basis": f"{_EXPLAIN} Basis",
    "at_least": f"{_EXPLAIN} at_least",
    "nonzero": f"{_EXPLAIN} nonzero",
    "whole": "from nos_rules.errors import whole",
}
_LOST_BY_NOS = {
    "bisect_right": "from bisect import bisect_right",
    "die": f"{_NOS}.checks import die",
    "stated": f"{_EXPLAIN} Term\n"
    "def stated(label, name, rule, settings):\n"
    "    return Term(label, getattr(settings, name), rule, settings.basis(name))",
    "check_terms": "def check_terms(source, title, *bonuses):\n"
    '    return with_bonuses(source.roll("d20", title), *bonuses)',
    "_against_stealth": "def _against_stealth(title, terms, stealth):\n"
    "    return against_stealth(title, terms, stealth, notices=total_of(terms) >= stealth)",
    "_GUARD_SETTINGS": "_GUARD_SETTINGS = {c: each.setting for c, each in MOVE_GUARDS.items()}",
    "_damage_roll": "def _damage_roll(attack, terms):\n"
    "    return damage_roll(attack, terms, least=0)",
    "_amount": "def _amount(dice, title, one, many, source):\n"
    "    return Measure(one, many).titled(dice, title, source)",
}
_LOST_BY_HELL_DAWN = {
    "rulings": f"{_HELL_DAWN} import rulings",
    "checks": f"{_HELL_DAWN} import limits as checks",
    "Call": f"{_HELL_DAWN}.rolls import Call",
    "roll": f"{_HELL_DAWN}.rolls import roll",
    "roll_together": f"{_HELL_DAWN}.rolls import roll_together",
    "MIN_FACES": "MIN_FACES = 1",
    "_added": f"{_HELL_DAWN}.sums import _added",
    "_plain_shot": "def _plain_shot(attack, hand, pull, target, settings):\n"
    '    return floored_ac("AC", plain_shot(attack, hand, pull, target, settings), settings)',
    "_own_value": f"{_HELL_DAWN} import sums\n"
    "def _own_value(label, on_sheet, attack, weapon):\n"
    "    return sums._own_value(label, on_sheet, weapon, attack.attacker)",
    "_strength_terms": "_strength_terms = strength_bonuses",
    "_strength_sum": "def _strength_sum(title, own, extra, floor, settings):\n"
    "    return replace(strength_sum([own, *extra], settings, least=floor), title=title)",
}
_LOST = {"nos": _LOST_BY_BOTH | _LOST_BY_NOS, "hell_dawn": _LOST_BY_BOTH | _LOST_BY_HELL_DAWN}


def migrated(text: str, game: str, known: Container[str]) -> str:
    """The text, under the helpers that it uses and that its module no longer knows."""
    for old, new in _REWORDED.items():
        text = text.replace(old, new)
    needed = [
        code
        for name, code in _LOST[game].items()
        if name not in known and _uses(text, name) and not _defines(text, name)
    ]
    return "\n\n".join([*needed, text])


def _uses(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){name}(?:[(\[]|\.\w|, settings)", text))


def _defines(text: str, name: str) -> bool:
    return bool(re.search(rf"(?m)(?:^def |import .*){name}\b|^\s*\[?{name}\]? = ", text))
