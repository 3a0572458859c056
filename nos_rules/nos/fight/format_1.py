"""From format 1 of a saved fight to format 2. It works on JSON data, and never changes that."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain, compress, count
from operator import is_not
from typing import Any

from nos_rules.core import format_1
from nos_rules.core.format_1 import Data
from nos_rules.core.saves import SavedSteps
from nos_rules.errors import RulesError
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import damage_dice

# Each job that had nothing but a creature, or not even that, and the step that it is now.
_PLAIN_JOBS = {
    "furtività": "stealth",
    "reazione": "reaction",
    "dialettica": "dialectic",
    "inizio del round": "round",
    "iniziativa": "initiative",
    "dichiarazioni": "declarations",
    "istante": "instant",
    "dichiarazione": "plan",
    "turno": "turn",
    "azione": "act",
    "movimento": "move",
    "fine dell'istante": "end_instant",
    "morale dovuto": "morale_due",
    "resa": "leave",
    "agonia": "dying",
    "fasciatura": "stabilise",
    "fine del round": "end_round",
}
_settings = partial(format_1.settings, Settings)
_UNCHANGED = "options", "phase", "clock", "attitudes"
_NAMES = {"name", "who", "other", "target", "towards", "employer", "draw", "weapon"}


def migrate(steps: SavedSteps) -> SavedSteps:
    """Each state and its log, in format 2."""
    converter, round_ = _Converter(), 0
    for state, log in steps:
        rows = []
        for row in log:
            match row:
                case [str(title), "N05", _, _, "", _] if re.fullmatch(r"Round \d{1,8}", title):
                    round_ = int(title.removeprefix("Round "))
                    rows.append(format_1.event(row, round_, opens_round=True))
                case _:
                    rows.append(format_1.event(row, round_, opens_round=False))
        yield converter.state(state), rows


class _Converter:
    """SavedSteps share what did not change, so each part is converted once."""

    def __init__(self) -> None:
        self._accepted_by_id: dict[int, tuple[Any, Any]] = {}
        self._lists: dict[str, tuple[list[Any], list[Any]]] = {}
        self._names = format_1.Names(longest=80)

    def state(self, old: Data) -> Data:
        new = {key: self._accepted(key, old[key]) for key in _UNCHANGED}
        # The minute of a speech now follows from it.
        tasks = [task for task in old["agenda"] if task["job"] != "minuto"]
        question = self._accepted("question", old["question"])
        return new | {
            "settings": self._each("settings", _settings, [old["settings"]])[0],
            "fighters": self._each("fighters", _fighter, old["fighters"]),
            "agenda": self._each("agenda", _step, tasks),
            "question": question and _question(**question),
            "dropped": self._accepted("ground", old["ground"]),
            "skip_pauses": old["hurried"],
        }

    def _each(self, key: str, convert: Callable[[Data], Data], old: list[Data]) -> list[Data]:
        """A list, converted only where it differs from the step before."""
        before, done = self._lists.get(key, ([], []))
        new = done[: len(old)] + old[len(done) :]
        for at in chain(compress(count(), map(is_not, old, before)), range(len(before), len(old))):
            new[at] = convert(self._accepted(key, old[at]))
        self._lists[key] = old, new
        return new

    def _accepted(self, key: str, old: Any) -> Any:
        """The same data, less the names and the dice that are refused today."""
        if type(old) is str and old:
            if key in ("damage", "healing"):
                return _dice(old)
            return self._names.accept(old) if key in _NAMES else old
        if type(old) not in (list, dict):
            return old
        if id(old) not in self._accepted_by_id:
            if type(old) is list:
                new: Any = [self._accepted("", each) for each in old]
            else:
                new = {name: self._accepted(name, each) for name, each in old.items()}
            self._accepted_by_id[id(old)] = old, new  # kept, so that its id is not reused
        return self._accepted_by_id[id(old)][1]


def _dice(text: str) -> str:
    """A range such as 1-6 was once read as a subtraction, which never did any harm."""
    try:
        return damage_dice(text)
    except RulesError:
        return "0"


def _question(topic: str, text: str, who: str = "", dice: str = "") -> Data:
    calls = [{"who": who, "dice": dice, "reason": text}] if dice else []
    return {"topic": topic, "text": text, "who": who, "calls": calls}


def _fighter(old: Data) -> Data:
    if not old["plan"]:
        return old
    plan = dict(old["plan"])
    rounds, lasting = plan.pop("rounds"), plan.pop("effect")
    amounts = {key: dice for key in ("damage", "healing") if (dice := plan.pop(key))}
    effect = {"name": plan["name"] or "effetto", **amounts} if amounts or lasting else None
    if effect and lasting:
        effect |= lasting | {"rounds": str(lasting["rounds"])}
    if plan["deed"] == "lanciare un incantesimo":
        spell = {"name": plan["name"], "effect": effect, "casting_rounds": rounds, "reach": 1000}
        return old | {"plan": plan | {"spell": spell}}
    return old | {"plan": plan | {"effect": effect}}


def _step(task: Data) -> Data:
    job, who, other, word, number = (task[key] for key in ("job", "who", "other", "word", "number"))
    if job in _PLAIN_JOBS:
        return {"type": _PLAIN_JOBS[job]} | ({"who": who} if who else {})
    aimed = {"who": who, "target": other}
    blow = aimed | {"maximum": bool(number)}
    # Only a magic item's flight took two rolls, and so could be saved between them.
    flight = [{"who": other, "dice": "1d6", "faces": [f], "total": f} for f in task["faces"][:1]]
    steps: dict[str, Data] = {
        "percezione": {"type": "perception", "who": who, "approach": word, "stealth": number},
        "attacco": {"type": "strike", **aimed},
        "colpo a segno": {"type": "hit", **blow},
        "deflessione": {"type": "sacrifice", **blow, "slot": word, "rolls": flight},
        "danni": {"type": "damage", **blow},
        "incantesimo perso": {"type": "spell_lost", "who": who, "spell": word},
        "bilancio": {"type": "review", "between_rounds": bool(word)},
        "morale": {"type": "morale", "who": who, "trigger": word, "commander": other},
        "riposo": {"type": "rest", "who": who, "days": number},
    }
    if job in steps:
        return steps[job]
    key, name = {"danni di un effetto": ("damage", "colpo"), "cura": ("healing", "cura")}[job]
    return {"type": "effect", **aimed, "effect": {"name": name, key: _dice(word)}}
