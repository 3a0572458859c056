"""From the saves of format 1 to format 2. It works on data alone, with that format's own numbers.

Format 1 kept an unfinished action as the state before it, with its command and its dice. Format 2
keeps the state reached and the steps left. What the action had done so far is taken from the log,
never rolled again, so that a rule corrected since then changes nothing that players have seen.
"""

import re
from typing import Any

from nos_rules.core import format_1
from nos_rules.core.format_1 import Data
from nos_rules.core.saves import SavedSteps
from nos_rules.hell_dawn import limits
from nos_rules.hell_dawn.chat import plain
from nos_rules.hell_dawn.settings import Settings

Rows = list[list[Any]]  # each is a title, a rule, terms, what they were held against, a verdict…

CONDITIONS = {"in piedi": "standing", "senza sensi": "unconscious", "in fin di vita": "dying"}
LIGHTS = {"buona": "clear", "penombra": "half_light", "buio o nebbia": "dark"}
EFFECTS = {
    "furtività": "stalking",
    "posizione nota": "seen",
    "aggancio": "hooking",
    "presa": "holding",
    "immobilizzazione": "pinning",
    "mira": "aiming",
    "veleno": "poisoned",
    "difesa con due armi": "guarded",
    "ricarica affrettata": "reloaded",
    "arma caduta": "dropped",
}
GRIPS = ("hooking", "holding", "pinning")
GUN, THROWN = "arma da fuoco", "arma da lancio"
HEALTH = re.compile(r"Costituzione (\d+) su \d+, (\d+) Debilitant.(?:: è (.+))?")
PAIRED = ("furtività", "attenzione", "immobilizzare", "liberarsi", "resistere al veleno", "veleno")


def migrate(steps: SavedSteps) -> SavedSteps:
    """Each step's state and log in format 2."""
    told: Rows = []  # by the action in hand
    habits: dict[str, Data] = {}
    names, before = format_1.Names(limits.MAX_NAME, plain), None
    for old, log in steps:
        pending = old["pending"]
        if not pending or not before or before["command"] != pending["command"]:
            told = []
            if pending and pending["command"]["attack"]:
                _remember(habits, pending["command"]["attack"])
        told, before = told + log, pending
        new = _Fight(old, habits)
        new.resume(pending, told)
        rows = [format_1.event(row, old["round"], row[:2] == ["Turno", "H02"]) for row in log]
        yield _renamed(new.data, old, names), rows


def _remember(habits: dict[str, Data], attack: Data) -> None:
    """Format 1 found the last weapons, distances and styles by searching its history."""
    name = attack["attacker"]["name"]
    own = habits.setdefault(name, {})
    own |= {"in_hand": [hand["weapon"]["name"] for hand in attack["hands"]]}
    own |= {"styles": attack["modifiers"]}
    for target in reversed(attack["targets"]):
        other = target["character"]["name"]
        theirs = habits.setdefault(other, {})
        theirs["defence_styles"] = target["modifiers"]
        here = {"target": other, "distance": target["distance"]}
        here["circumstances"] = target["circumstances"]
        back = {"target": name, "distance": target["distance"]}
        own["positions"] = [here, *(p for p in own.get("positions", []) if p["target"] != other)]
        earlier = {p["target"]: p for p in theirs.get("positions", [])}
        theirs["positions"] = list((earlier | {name: earlier.get(name, {}) | back}).values())


class _Fight:
    """One state in format 2, as it is being built."""

    def __init__(self, old: Data, habits: dict[str, Data]) -> None:
        self.old, begun, place = old, bool(old["round"]), old["place"]
        self.fighters = {
            (name := each["character"]["name"]): each
            | habits.get(name, {})
            | {"condition": CONDITIONS[each["condition"]], "acted": begun and at < place}
            for at, each in enumerate(old["fighters"])
        }
        self.effects = [each | {"kind": EFFECTS[each["kind"]]} for each in old["effects"]]
        acts = begun and old["fighters"] and old["fighters"][place]["condition"] == "in piedi"
        self.turn = old["fighters"][place]["character"]["name"] if acts else ""
        self.attack: Data | None = None
        self.agenda: list[Data] = []
        self.question: Data | None = None
        self.answers: list[Data] = []
        for seen in [each for each in self.effects if each["kind"] == "seen"]:
            if not self.effect("stalking", seen["other"], seen["owner"]):  # it now goes both ways
                self.lay("seen", seen["other"], seen["owner"])

    @property
    def data(self) -> Data:
        return {
            "settings": format_1.settings(Settings, self.old["settings"]),
            "fighters": list(self.fighters.values()),
            "visibility": LIGHTS[self.old["visibility"]],
            "round": self.old["round"],
            "turn": self.turn,
            "effects": self.effects,
            "attack": self.attack,
            "chat": {"read": self.old["taken"]},
            "agenda": self.agenda,
            "question": self.question,
        }

    def sheet(self, name: str) -> Data:
        found: Data = self.fighters[name]["character"]
        return found

    def effect(self, kind: str, owner: str, other: str | None = None) -> Data:
        own = (e for e in self.effects if (e["kind"], e["owner"]) == (kind, owner))
        return next((each for each in own if other in (None, each["other"])), {})

    def end(self, owner: str, *kinds: str, other: str | None = None) -> None:
        self.effects = [
            each
            for each in self.effects
            if each["owner"] != owner
            or each["kind"] not in kinds
            or other not in (None, each["other"])
        ]

    def lay(self, kind: str, owner: str, other: str = "", **more: Any) -> None:
        if more or not self.effect(kind, owner, other):
            self.end(owner, kind, other=other)
            self.effects.append({"kind": kind, "owner": owner, "other": other, **more})

    def ask(self, step: Data, *calls: tuple[str, int, str]) -> None:
        """Put a step on top of the agenda, with those of its dice that had come in."""
        due, rolls = list(calls), []
        for answer in self.answers:
            call, value = answer["call"], answer["value"]
            if (made := (call["who"], call["faces"], call["purpose"])) in due:
                due.remove(made)
                rolls.append(
                    {"who": made[0], "dice": f"1d{made[1]}", "faces": [value], "total": value}
                )
        self.agenda.append(step | {"rolls": rolls})
        asked = [{"who": who, "dice": f"1d{faces}", "reason": why} for who, faces, why in due]
        text = "; ".join(f"{who}, {why}" for who, _, why in due)
        self.question = {"topic": "roll", "text": text, "who": due[0][0], "calls": asked}

    def resume(self, pending: Data | None, told: Rows) -> None:
        """Set the agenda and the question, and apply what an unfinished action has logged."""
        verb = pending["command"]["verb"] if pending else ""
        answers = pending["answers"] if pending else []
        last = [each for each in answers if each["stage"] == answers[-1]["stage"]]
        # Of two dice that are due together, one alone is an unfinished roll.
        self.answers = last if len(last) == 1 and last[0]["call"]["purpose"] in PAIRED else []
        if due := next((each for each in self.effects if each.get("due")), None):
            step = {"type": "poison", "who": due["owner"], "poison": due["other"]}
            self.ask(step, *self._poison_dice(due["owner"], due["poison"]))
        elif verb == "iniziativa":
            self.answers = [each for each in answers if each["stage"] == len(told)]
            self._initiative(told)
        elif pending:
            self.agenda.append({"type": "end"})
            (self._attack if verb == "attacca" else self._deed)(pending["command"], told)
        elif self.old["round"]:
            text = f"Che cosa fa {self.turn}?" if self.turn else "Lo scontro è finito."
            self.agenda.append({"type": "turn"})
            self.question = {"topic": "action", "text": text, "who": self.turn}

    def _poison_dice(self, name: str, poison: Data) -> list[tuple[str, int, str]]:
        faces = poison["strength"] + self._weakness(name, poison["name"])
        return [
            (name, self.sheet(name)["strength"], "resistere al veleno"),
            (name, faces, "veleno"),
        ]

    def _weakness(self, name: str, substance: str) -> int:
        return 2 * (substance.casefold() in map(str.casefold, self.sheet(name)["susceptible"]))

    def _stealth_dice(self, name: str, prey: str) -> list[tuple[str, int, str]]:
        pair = (name, "furtività"), (prey, "attenzione")
        return [(who, self.sheet(who)["dexterity"], why) for who, why in pair]

    def _initiative(self, told: Rows) -> None:
        places, totals = [list(self.fighters)], [sum(term[1] for term in row[2]) for row in told]
        while True:
            at, tied = next((at, place) for at, place in enumerate(places) if len(place) > 1)
            if not totals:
                break
            thrown, totals = dict(zip(tied, totals, strict=False)), totals[len(tied) :]
            results = sorted(set(thrown.values()), reverse=True)
            places[at : at + 1] = [[name for name in tied if thrown[name] == n] for n in results]
        dice = {name: self.sheet(name)["dexterity"] for name in tied}
        stuck, why = told and max(dice.values()) == 1, "spareggio" if told else "iniziativa"
        calls = ((name, 2 if stuck else faces, why) for name, faces in dice.items())
        self.ask({"type": "initiative", "places": places, "again": bool(told)}, *calls)

    def _deed(self, command: Data, told: Rows) -> None:
        """A pin, or anything done while stalking: the only others that waited for dice."""
        name, verb, target = self.turn, command["verb"], command["target"]
        if verb == "immobilizza":
            victim = (self.effect("hooking", name) or self.effect("pinning", name))["other"]
            pair = (name, "immobilizzare"), (victim, "liberarsi")
            calls = ((who, self.sheet(who)["strength"], why) for who, why in pair)
            return self.ask({"type": "pin", "who": name, "target": victim}, *calls)
        aimed, stalked = (
            self.effect(k, name, target).get("turns", 0) for k in ("aiming", "stalking")
        )
        self.end(name, "hooking", "pinning")
        if verb in ("prende la mira", "si avvicina di nascosto", "si sposta"):
            self.end(name, "aiming")
        if verb == "prende la mira":
            self.lay("aiming", name, target, turns=min(aimed + 1, 100))
        elif verb == "si avvicina di nascosto":
            self.end(name, "stalking")
            self.lay("stalking", name, target, turns=stalked)
        elif verb == "improvvisa un'arma":
            weapons = [
                *self.sheet(name)["weapons"],
                {"name": command["weapon"], "improvised": True},
            ]
            self.fighters[name]["character"] = self.sheet(name) | {"weapons": weapons}
        prey = self.effect("stalking", name)["other"]
        step = {"type": "stealth", "who": name, "target": prey}
        return self.ask(step, *self._stealth_dice(name, prey))

    def _attack(self, command: Data, told: Rows) -> None:
        name = self.turn
        self.attack = attack = self._declared(command["attack"])
        self.end(name, "hooking", "pinning")
        noticed = [row[4] for row in told if row[1] == "H04" and row[3]]
        sneaks = [at for at, target in enumerate(attack["targets"]) if target["unaware"]]
        for at, verdict in zip(sneaks, noticed, strict=False):
            attack["targets"][at]["unaware"] = verdict.endswith(f" non si accorge di {name}")
        if left := sneaks[len(noticed) :]:
            self.agenda.append({"type": "announce", "weapon": command["weapon"]})
            self.agenda += [{"type": "surprise", "target": at} for at in reversed(left[1:])]
            prey = attack["targets"][left[0]]["character"]["name"]
            return self.ask(
                {"type": "surprise", "target": left[0]}, *self._stealth_dice(name, prey)
            )
        self.end(name, "aiming", "stalking")
        for hand in attack["hands"]:
            self.end(name, "reloaded", other=hand["weapon"]["name"])
        for target in attack["targets"]:
            other = target["character"]["name"]
            self.end(other, "stalking", other=name)
            self.lay("seen", name, other)
            self.lay("seen", other, name)
            if target["guards"] and not target["unaware"]:
                self.lay("guarded", other)
        return self._blows(attack, command["weapon"], told)

    def _declared(self, attack: Data) -> Data:
        """The attack with what the fight knew, within the reach that weapons have now."""
        name, kinds = self.turn, [hand["weapon"]["kind"] for hand in attack["hands"]]
        far = attack["targets"][0]
        aim = self.effect("aiming", name, far["character"]["name"]) if GUN in kinds else {}
        aim = {} if attack["hasty"] else aim
        hands, targets = [], []
        for hand in attack["hands"]:
            weapon = hand["weapon"]
            if weapon["kind"] == THROWN:
                weapon = weapon | {"range": max(weapon["range"], far["distance"])}
            reloaded = weapon["kind"] == GUN and bool(self.effect("reloaded", name, weapon["name"]))
            hands.append(hand | {"weapon": weapon, "reloaded": reloaded})
        for target in attack["targets"]:
            other = target["character"]["name"]
            unaware = target["unaware"] or bool(self.effect("stalking", name, other))
            distance = target["distance"] if {*kinds} <= {GUN, THROWN} else 0
            targets.append(
                target | {"character": self.sheet(other), "unaware": unaware, "distance": distance}
            )
        return attack | {
            "attacker": self.sheet(name),
            "hands": hands,
            "targets": targets,
            "hasty": GUN in kinds and not aim,
            "aim_turns": aim.get("turns", 0),
            "after_guard": bool(self.effect("guarded", name)),
            "visibility": self.old["visibility"],
        }

    def _blows(self, attack: Data, wanted: str, told: Rows) -> None:
        each = [
            (hand["weapon"], target["character"]["name"])
            for hand in attack["hands"]
            for _ in range(hand["pulls"])
            for target in attack["targets"]
        ]
        disarms = attack["manoeuvre"] in ("disarmare", "sparare all'arma")
        lost = {target: self._to_lose(target, wanted) if disarms else "" for _, target in each}
        at, due = self._logged(attack, each, lost, told)
        hits = [
            {"type": "hit", "blow": n, "weapon": lost[each[n][1]]} for n in range(at, len(each))
        ]
        self.agenda += reversed(hits[1:])
        weapon, target = each[at]
        if due == "hit":
            self.ask(hits[0], (self.turn, self.old["settings"]["hit_die"], "per colpire"))
        elif due == "damage":
            faces = self._strength(attack, weapon) + self._weakness(target, weapon["substance"])
            self.ask({"type": due, "blow": at}, (self.turn, max(faces, 1), "danno"))
        else:
            self.ask({"type": due, "blow": at}, *self._poison_dice(target, weapon["poison"]))

    def _logged(
        self, attack: Data, each: list[tuple[Data, str]], lost: dict[str, str], told: Rows
    ) -> tuple[int, str]:
        """Apply what the blows have done so far; give the one in hand, and its roll that is due."""
        harms, titles = attack["manoeuvre"] in ("colpire", "presa"), list[str]()
        due = "hit"  # for the last blow in `titles`, or for the next if it is "hit"
        for title, rule, _, against, verdict, _ in told:
            weapon, target = each[max(len(titles) - 1, 0)]
            if rule == "H01" and re.fullmatch(
                "(a segno|mancato)(, secondo il pannello.*)?", verdict
            ):
                titles += [title] * (title not in titles)  # the panel may overrule a die
                due = "damage" if harms and verdict.startswith("a segno") else "hit"
            elif rule == "H01" and (health := HEALTH.fullmatch(verdict)):
                self._set_health(title, health)
            elif rule == "H01" and due == "damage":
                due = "dose" if weapon["poison"] else "hit"
            elif rule == "H08" and against:
                due = "hit"
                if verdict == "il veleno agisce":
                    self._infect(target, weapon["poison"])
            elif title == "Disarmo":
                self.lay("dropped", target, lost[target])
            elif rule == "H11" and " nella presa " in verdict:
                self.lay("holding", self.turn, target)
        return len(titles) - (due != "hit"), due

    def _strength(self, attack: Data, weapon: Data) -> int:
        own = (weapon if weapon["kind"] == GUN else attack["attacker"])["strength"]
        styles = sum(each["strength"] for each in attack["modifiers"])
        return int(own + styles + 3 * attack["aimed"] + 3 * (attack["manoeuvre"] == "presa"))

    def _to_lose(self, name: str, wanted: str) -> str:
        weapons = (
            each["name"] for each in self.sheet(name)["weapons"] if each["kind"] != "mani nude"
        )
        held = [each for each in weapons if not self.effect("dropped", name, each)]
        return wanted if wanted in held else next(iter(held), "")

    def _set_health(self, name: str, health: re.Match[str]) -> None:
        points = {"constitution": int(health[1]), "debilitating": int(health[2])}
        self.fighters[name] |= points | {"condition": CONDITIONS[health[3] or "in piedi"]}
        if health[3]:
            self.end(name, "aiming", "stalking", "guarded", *GRIPS)
            self.effects = [e for e in self.effects if e["kind"] not in GRIPS or e["other"] != name]

    def _infect(self, name: str, poison: Data) -> None:
        self.end(name, "poisoned", other=poison["name"])
        if poison["turns"] > 1:
            self.lay("poisoned", name, poison["name"], turns=poison["turns"] - 1, poison=poison)


def _renamed(data: Data, old: Data, names: format_1.Names) -> Any:
    """A state in which every name is one that is accepted now."""
    for sheet in (each["character"] for each in old["fighters"]):
        poisons = (weapon["poison"] for weapon in sheet["weapons"] if weapon["poison"])
        named = [each["name"] for each in (sheet, *sheet["weapons"], *poisons)]
        for name in filter(None, (*named, sheet["chat_name"], *sheet["susceptible"])):
            names.accept(name)
    return _mapped(data, names.changed) if names.changed else data


def _mapped(data: Any, new: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _mapped(value, new) for key, value in data.items()}
    if isinstance(data, list):
        return [_mapped(each, new) for each in data]
    return new.get(data, data)
