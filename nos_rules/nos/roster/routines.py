"""A creature's routines, from its attacks and its damage, which books often list apart."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

from nos_rules.errors import RulesError, quoted
from nos_rules.nos.combatant import MAX_ATTACKS, MAX_ROUTINES
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.roster import notation
from nos_rules.nos.roster.attack_text import NO_BLOW, PrintedAttack, guessed_kind, read_entry
from nos_rules.nos.roster.cells import fold
from nos_rules.nos.roster.printed import DICE, ReadingNotes, remembered

ANY_WEAPON = "1d6"
UNNAMED = "attacco"

Routines = tuple[tuple[Weapon, ...], ...]
Options = list[list[PrintedAttack]]  # the alternatives, each a round's attacks

_OR = re.compile(r"(?i),? (?:or|o|od|oppure) ")
_AND = re.compile(r"(?i)[,;&]|/(?![+-][0-9]|round)| (?:and|e) ")
_COUNTED = r"[0-9]{1,2} (?:[x×] )?(?!melee|ranged|to hit|per colpire|in |a d)[a-z]"
# Before a count, a plus parts two attacks too; so does nothing at all, between two with their dice.
_AND_OR_PLUS = re.compile(
    rf"{_AND.pattern}| \+ (?={_COUNTED})|(?<=\)) ?\+? ?(?={_COUNTED}[^,;/()]{{0,40}}\()"
)
_ONE_DAMAGE = r"[0-9]{0,3}[d-][0-9]{1,3}(?:[+-][0-9]{1,3})?"
_DAMAGES_LAST = re.compile(rf"(?i)([^()]*[^() ]) ?\(({_ONE_DAMAGE}(?: ?/ ?{_ONE_DAMAGE})+)\)")
_BY_WEAPON = re.compile(r"(?i)\b(weapons?|arm[ai])\b")


def read_routines(
    attacks: str, damage: str, report: ReadingNotes, usual: Mapping[str, Any]
) -> Routines:
    """The routines of `2 artigli/1 morso` with `1d4/1d4/1d8`, or of `2 × claw (1d3) or bite (1d6)`.

    `usual` holds the fields of a `Weapon` that the texts leave unsaid.
    """
    if not damage and (both := _DAMAGES_LAST.fullmatch(attacks)):
        attacks, damage = both.groups()
    return _routines(attacks, report, damage, tuple(usual.items()))


@remembered
def _routines(
    attacks: str, report: ReadingNotes, damage: str, fields: tuple[tuple[str, Any], ...]
) -> Routines:
    usual = dict(fields)
    options = _blows(_options(with_counts(attacks, damage), report, among_damage=False), report)
    if damage:
        damages = _options(_parted(damage, attacks, report), report, among_damage=True)
        if not options and any(each[1:] for each in damages):
            report.convert(f"Danni {quoted(damage)}: un attacco per ognuno, nello stesso round.")
        options = _with_damage(options, _with_dice(damages, options, report))
        if not options:
            raise RulesError(f"Non so abbinare {quoted(attacks)} ai danni {quoted(damage)}.")
    routines = (tuple(chain.from_iterable(_weapons(e, report, usual) for e in o)) for o in options)
    return tuple(filter(None, routines))


def with_counts(attacks: str, damage: str) -> str:
    """Where the damage is listed apart, `artigli (2)` says how many. Our own files say `2 ×`."""
    if not damage or "×" in attacks:
        return attacks
    return re.sub(r"\(([0-9]{1,2})\)", r"(x\1)", attacks)


def stems(name: str) -> set[str]:
    """The words of a name without their endings, so that «artigli» finds «artiglio»."""
    words = (fold(word) for word in re.findall(r"[^\W\d_]{3,}", name))
    return {re.sub(r"(ves|f|es|s|h?[aeiou]+)$", "", word) for word in words}


def _options(text: str, report: ReadingNotes, among_damage: bool) -> Options:
    alternatives = notation.split(text, _OR)
    if len(alternatives) > 2 * MAX_ROUTINES:
        raise RulesError(f"Sequenze di attacchi: il limite è {MAX_ROUTINES}.")
    return list(filter(None, (_entries(each, report, among_damage) for each in alternatives)))


def _entries(text: str, report: ReadingNotes, among_damage: bool) -> list[PrintedAttack]:
    if text[0] == "[" and re.fullmatch(rf"\[{notation.HIDDEN}*\]", notation.masked(text)):
        text = text[1:-1]
    entries: list[PrintedAttack] = []
    for piece in notation.split(text, _AND if among_damage else _AND_OR_PLUS):
        entry = read_entry(piece, report, among_damage)
        if among_damage or entry.name or not entries or "damage" in entries[-1].given:
            entries.append(entry)
        elif entry.given:  # 1 morso, +3, 1d6
            entries[-1].given |= entry.given
            entries[-1].remarks += entry.remarks
        else:
            raise RulesError(f"{quoted(text)} non dice quanti attacchi fa in ogni round.")
        if sum(max(1, each.count) for each in entries) > MAX_ATTACKS:
            raise RulesError(f"Attacchi in un round: il limite è {MAX_ATTACKS}.")
    return entries


def _blows(options: Options, report: ReadingNotes) -> Options:
    """Only what is rolled to hit. One that states its kind is, whatever its name."""
    kept: Options = []
    for option in options:
        blows = [e for e in option if "natural" in e.given or not NO_BLOW.search(e.name)]
        for entry in option:
            if entry not in blows:
                report.remark("Attacco speciale", entry.text)
        kept += [blows] if blows else []
    return kept


def _parted(damage: str, attacks: str, report: ReadingNotes) -> str:
    """In `1d6 + 2d6 hug` the last dice are another attack's, if the attacks have a hug."""

    def part(found: re.Match[str]) -> str:
        if not stems(found[2]) & stems(attacks):
            return found[0]
        if f"+ {found[2]}".lower() not in attacks.lower():
            return f", {found[1]} {found[2]}"
        report.remark("Attacco speciale", found[0].strip(" +"))  # it only follows another hit
        return ""

    return re.sub(rf" \+ ({DICE}) (\w+)", part, damage)


def _with_dice(damages: Options, options: Options, report: ReadingNotes) -> Options:
    """The damage that has dice. A condition that stands alone there goes with every blow."""
    for entry in chain.from_iterable(damages):
        if "damage" not in entry.given or NO_BLOW.search(entry.name):
            entry.given.pop("damage", None)
            report.remark("Danno", entry.text)
            for_all = re.match("(?i)all|tutti|each|ogn|plus|più", entry.text) or damages == [
                [entry]
            ]
            if for_all and notation.condition(entry.text, ReadingNotes()):
                for blow in chain.from_iterable(options[:1]):
                    blow.remarks.append(entry.text)
    return list(filter(None, ([e for e in each if "damage" in e.given] for each in damages)))


def _with_damage(options: Options, damages: Options) -> Options:
    """Pair the two lists by name if they can be, else by their order. Empty if neither works."""
    if not damages:
        return options or [[]]
    options = options or [[PrintedAttack("", sum(e.count for e in each))] for each in damages]
    flat, listed = list(chain.from_iterable(options)), list(chain.from_iterable(damages))
    named = [next((d for d in listed if stems(d.name) & stems(e.name)), None) for e in flat]
    if all(named) and all(each in named for each in listed):
        found = iter(filter(None, named))
        return [[_joined(entry, next(found), entry.count) for entry in each] for each in options]
    if len(options) == 1 or len(damages) in (1, len(options)):
        turns = range(max(len(options), len(damages)))
        paired = [_paired(options[n % len(options)], damages[n % len(damages)]) for n in turns]
        if all(paired) and (len(options) == 1 or len(damages) > 1 or len(listed) == 1):
            return paired
    return _regrouped(_paired(flat, listed), options)


def _paired(entries: list[PrintedAttack], damages: list[PrintedAttack]) -> list[PrintedAttack]:
    """A damage for each blow, for each kind of blow, or one for all. A blow is an entry each."""
    blows = [entry for entry in entries for _ in range(entry.count)]
    each_blow = [damage for damage in damages for _ in range(damage.count)]
    if len(each_blow) != len(blows):
        if len(each_blow) != len(damages) or len(damages) not in (1, len(entries)):
            return []
        kinds = zip(entries, damages * len(entries), strict=False)
        each_blow = [damage for entry, damage in kinds for _ in range(entry.count)]
    return [_joined(blow, damage, 1) for blow, damage in zip(blows, each_blow, strict=True)]


def _regrouped(blows: list[PrintedAttack], options: Options) -> Options:
    rest = iter(blows)
    return [[next(rest) for e in each for _ in range(e.count)] for each in options] if blows else []


def _joined(entry: PrintedAttack, damage: PrintedAttack, count: int) -> PrintedAttack:
    """The words beside the dice name the blow if it has no name and they can be one."""
    is_name = stems(damage.name) & stems(entry.name) or (
        not entry.name and guessed_kind(damage.name)
    )
    return replace(
        entry,
        count=count,
        name=entry.name or (damage.name if is_name else ""),
        given=damage.given | entry.given,
        remarks=[*entry.remarks, *([] if is_name else [damage.name]), *damage.remarks],
    )


def _weapons(entry: PrintedAttack, report: ReadingNotes, usual: Mapping[str, Any]) -> list[Weapon]:
    given, words = dict(entry.given), ", ".join(filter(None, entry.remarks))
    name = entry.name or usual.get("name", UNNAMED)
    effect = None if "on_hit" in given else notation.condition(words, report)
    if "damage" not in given and _BY_WEAPON.search(f"{name} {words}"):
        report.convert(f"Il danno di {quoted(name)} dipende dall'arma: vale {ANY_WEAPON}.")
        given["damage"] = ANY_WEAPON
    if "damage" not in given and effect:
        given |= {"damage": "0", "adds_strength": False}
    if "damage" not in given:
        if entry.count:
            report.give_up("Attacco", entry.text, "Manca il danno.")
        return []
    report.remark(name, words)
    if usual.get("to_hit") not in (None, given.get("to_hit", usual.get("to_hit"))):
        report.convert(f"Per {quoted(name)} vale il bonus scritto lì accanto, non quello generale.")
    kind = guessed_kind(entry.name) if entry.name or "name" in usual else {"natural": True}
    fields = {**usual, **kind, **({"on_hit": effect} if effect else {}), **given, "name": name}
    return [Weapon(**fields)] * entry.count
