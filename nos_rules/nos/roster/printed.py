"""A creature's numbers as other games' books print them. Every conversion here is ours."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from nos_rules import dice
from nos_rules.dice.odds import average
from nos_rules.errors import RulesError, quoted, whole
from nos_rules.explain import signed
from nos_rules.frames import TableRows
from nos_rules.nos.combatant import MAX_NOTES, NUMBERS, Combatant

HIT_DIE = 8
UNARMOURED = 10  # a lower CA, in an old book, is a descending one
OLD_BASE = 19  # a descending CA or a THAC0, taken from this, gives the ascending CA or the bonus
MOST_FROM_HIT_DICE = 10  # the highest attack bonus that hit dice alone give
METRES_IN_A_FOOT = 0.3
NEAR = 9  # metres, where a book moves creatures by bands of distance

DICE = r"[0-9]{0,3} ?[d§][0-9]{1,4}(?: ?[+-] ?[0-9]{1,4}(?:d[0-9]{1,4})?){0,9}"
HP_WORDS = r"(?:hp|pf|p\.f\.|hit points?|punt[io] ferita)"
_DASHES = str.maketrans("−–—\u2011\u2010\u2044’\u2032”\u2033", "-----/''\"\"")
_BOTH_CLASSES = re.compile(r"(-?[0-9]{1,2}) ?[\[(/] ?(?:AAC ?)?(-?[0-9]{1,2}) ?[\])]?(?![0-9])")
_STATED_HP = re.compile(
    rf"[(\[,]? ?(?:(?<![0-9d+-])([0-9]{{1,4}}) ?{HP_WORDS}|{HP_WORDS}:? ?([0-9]{{1,4}}))[)\]]?",
    re.I,
)
# «5, 4, 7 e 3» or «5/4/7». Neither «12/15» nor «5,4» is a list.
_LIST = (
    r"[0-9]{1,3}(?:(?:[,/] ?[0-9]{1,3}){2,}|, [0-9]{1,3})?(?:,? (?:e|and) [0-9]{1,3})?"
    rf"(?=$| ?[,;.()\]]| ?{HP_WORDS})"  # the 2 of «9, 2 attacks» is not in it
)
_LISTED_HP = re.compile(
    rf"(?i)[(\[,]? ?(?:{HP_WORDS}:? ?({_LIST})|(?<=[(\[])({_LIST}) ?{HP_WORDS})[)\]]?"
)
_FRACTIONS = {"½": "1d4", "1/2": "1d4", "0,5": "1d4", "0.5": "1d4", "¼": "1d2", "1/4": "1d2"}
_LENGTH = r"([0-9]{1,3}(?:[.,][0-9])?) ?(m\b|metri|met[er]+s|ft|feet|piedi|''|'|\")?\.?"

Reader = TypeVar("Reader", bound=Callable[..., Any])


@dataclass
class ReadingNotes:
    """What reading one creature took, in Italian."""

    converted: list[str] = field(default_factory=list)  # how a value became ours
    remarks: list[str] = field(default_factory=list)  # words that end up in its notes
    unread: list[str] = field(default_factory=list)  # what we should have understood, and did not

    def convert(self, sentence: str) -> None:
        """Tell of a conversion, once."""
        if sentence and sentence not in self.converted:
            self.converted.append(sentence)

    def remark(self, about: str, words: str) -> None:
        """Keep words that no rule reads."""
        if not (words := words.strip(" ,;:.*")):
            return
        if re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]", words):
            words = words[1:-1]
        if any(map(str.isalnum, words)):
            self.remarks.append(f"{about}: {words}" if about else words)

    def give_up(self, about: str, text: str, cause: object) -> None:
        """Keep as a note a value that could not be read, and say so."""
        self.unread.append(f"{about}: {quoted(text)} resta solo come nota. {cause}".strip())
        self.remark(about, text)

    def include(self, other: "ReadingNotes") -> None:
        """Add all that another says."""
        for sentence in other.converted:
            self.convert(sentence)
        self.remarks += other.remarks
        self.unread += other.unread

    def notes(self, first: str = "") -> str:
        """The remarks as a sheet's notes."""
        notes = "; ".join(filter(None, dict.fromkeys((first, *self.remarks))))
        if len(notes) <= MAX_NOTES:
            return notes
        self.unread.append(f"Le note superano i {MAX_NOTES} caratteri: il resto è stato tagliato.")
        return f"{notes[: MAX_NOTES - 1]}…"


def remembered(read: Reader) -> Reader:
    """Let `read(text, report, …)` run once for each text: a bestiary repeats most of its values."""

    @lru_cache(maxsize=4096)
    def once(text: str, *more: Any) -> tuple[Any, ReadingNotes]:
        report = ReadingNotes()
        return read(text, report, *more), report

    @wraps(read)
    def again(text: str, report: ReadingNotes, *more: Any) -> Any:
        value, said = once(text, *more)
        report.include(said)
        return value

    return cast(Reader, again)


def plain(text: str) -> str:
    """The text with a keyboard's dashes and quotes."""
    return text if text.isascii() else text.translate(_DASHES)


def leading(text: str, about: str, report: ReadingNotes) -> int:
    """The whole number that a value starts with. The words after it are a remark."""
    found = re.match(r"([+-]?) ?([0-9]{1,4})(?![0-9%]|[.,][0-9]| ?[d§][0-9]| ?-[0-9])", plain(text))
    if not found:
        raise RulesError(f"Serve un numero intero, non {quoted(text)}.")
    report.remark(about, text[found.end() :])
    return int(found[1] + found[2])


@remembered
def armor_class(text: str, report: ReadingNotes, descending: bool = False) -> int:
    """The ascending CA of `6 [13]` or `18 (m)`. With `descending`, so too of a lone `6`."""
    both = _BOTH_CLASSES.match(plain(text))
    if both and int(both[1]) + int(both[2]) in (OLD_BASE, OLD_BASE + 1):
        value = max(int(both[1]), int(both[2]))
        report.convert(f"CA {quoted(both[0])}: vale quella ascendente, {value}.")
        report.remark("CA", text[both.end() :])
        return value
    if text.startswith("+") or (both and "[" in both[0]):
        raise RulesError(f"{quoted(text)} non è una CA sola: scrivi quella ascendente, come 14.")
    value = leading(text, "CA", report)
    if descending and value < UNARMOURED:
        report.convert(f"CA {text.split()[0]}: letta come discendente, diventa {OLD_BASE - value}.")
        return OLD_BASE - value
    return value


@dataclass(frozen=True)
class HitPoints:
    """What a value says of a creature's PF; any part may be missing."""

    stated: int | None = None
    dice: str | None = None
    current: int | None = None
    bonus: int | None = None  # to hit, where a book prints it beside the hit dice
    each: tuple[int, ...] = ()  # of several creatures

    @property
    def level(self) -> int:
        """How many hit dice it has."""
        return min(len(dice.parse(self.dice or "0").faces), NUMBERS["level"].high)


@remembered
def hit_points(text: str, report: ReadingNotes) -> HitPoints:
    """PF written as `7`, `2d8`, `7 (2d6)`, `2-8`, `12/15` for 12 left of 15, or `5, 4, 7`."""
    text = re.sub(rf"(?i) ?{HP_WORDS}", "", plain(text))
    if (listed := re.match(_LIST, text)) and (each := _each(listed[0])):
        report.remark("PF", text[listed.end() :])
        return HitPoints(each[0], each=each)
    if hurt := re.fullmatch(r"([0-9]{1,4}) ?(?:/|su|di|of) ?([0-9]{1,4})", text):
        return HitPoints(int(hurt[2]), current=whole("PF attuali", int(hurt[1]), 0, int(hurt[2])))
    if both := re.match(rf"(?i)([0-9]{{1,4}}) ?\( ?({DICE}) ?\)", text):
        report.remark("PF", text[both.end() :])
        return HitPoints(int(both[1]), str(dice.parse(both[2])))
    if not re.match(rf"(?i)[-(]*{DICE}|[0-9]+ ?- ?[0-9]", text):
        return HitPoints(leading(text, "PF", report))
    amount = dice.read_amount(text)
    report.convert(amount.reading and f"PF: {amount.reading}.")
    report.remark("PF", amount.remark)
    return HitPoints(amount.printed, str(amount))


def _each(listed: str) -> tuple[int, ...]:
    """The PF in a list, if there are several."""
    numbers = tuple(map(int, re.findall("[0-9]+", listed)))
    return numbers if len(numbers) > 1 else ()


@remembered
def hit_dice(text: str, report: ReadingNotes) -> HitPoints:
    """Hit dice written as `2+1 (10hp)`, `3*`, `1-1`, `½` or `4d10+8`."""
    if (listed := _LISTED_HP.search(plain(text))) and (each := _each(listed[1] or listed[2])):
        rest = plain(text).replace(listed[0], "", 1).strip()
        return replace(hit_dice(rest, report), stated=each[0], each=each)
    rest, stated, bonus = plain(text).replace("*", ""), None, None
    if found := _STATED_HP.search(rest):
        stated, rest = int(found[1] or found[2]), rest.replace(found[0], " ", 1).strip()
    if found := re.search(r"\( ?([+][0-9]{1,2}) ?\)", rest):
        bonus, rest = int(found[1]), rest.replace(found[0], " ", 1).strip()
    if not rest:
        return HitPoints(stated, None if stated is None else str(stated))
    if re.match(rf"(?i)[-(]*{DICE}|[0-9]+ ?- ?[0-9]+ ?{HP_WORDS}", rest):
        read = hit_points(rest, report)
        return HitPoints(stated or read.stated, read.dice, bonus=bonus)
    rolled, rest = _counted_hit_dice(rest)
    report.convert(f"Dadi vita {quoted(text)}: {rolled}.")
    report.remark("Dadi vita", rest)
    return HitPoints(stated, rolled, bonus=bonus)


def _counted_hit_dice(text: str) -> tuple[str, str]:
    """The dice that a number of hit dice stands for, and the words after it."""
    for fraction, die in _FRACTIONS.items():
        if text.startswith(fraction):
            return die, text.removeprefix(fraction)
    found = re.match(r"([0-9]{1,2})(?![0-9]|[.,][0-9])(?: ?([+-]) ?([0-9]{1,3})(?![0-9d]))?", text)
    if not found or not int(found[1]):
        raise RulesError(f"Scrivi quanti sono, come 2+1, oppure i dadi, non {quoted(text)}.")
    count, sign, flat = found.groups("")
    if sign == "-" and int(flat) > int(count):  # 6-8 is a choice of sizes: we take the smallest
        return f"{count}d{HIT_DIE}", text
    return str(dice.parse(f"{count}d{HIT_DIE}{sign}{flat}")), text[found.end() :]


def amount_of(text: str, source: dice.Source | None) -> int:
    """Dice of PF or of creatures: rolled, or with no source their average. Never less than 1."""
    expression = dice.parse(text)
    value: int | Fraction = source.roll(expression).total if source else average(expression)
    return max(1, int(value))


@remembered
def appearing(text: str, report: ReadingNotes) -> str:
    """The dice of a number appearing. In `1d6 (2d8)` or `1d6, Wild 2d4` the first count."""
    found = re.match(rf"(?i)(?:{DICE}|[0-9]+(?: ?- ?[0-9]+)?)(?: ?[x×*] ?[0-9]+)?", plain(text))
    if not found or re.match(r"[.,]?[0-9]|[d§!k/]", text[found.end() :]):
        raise RulesError(f"Serve un numero intero, oppure dei dadi, non {quoted(text)}.")
    amount = dice.read_amount(found[0])
    report.convert(amount.reading and f"Numero: {amount.reading}.")
    report.remark("Numero", text if any(map(str.isalnum, text[found.end() :])) else "")
    return str(amount)


def copies(one: Combatant, count: int, source: dice.Source | None = None) -> TableRows[Combatant]:
    """Numbered copies. With a source, each whose PF are not listed rolls its own hit dice."""
    made = one.copies(count)
    if not source or not one.hit_dice:
        return made
    listed, others = made[: len(one.each_hp)], made[len(one.each_hp) :]
    rolled = (replace(c, hp=amount_of(one.hit_dice, source), current_hp=None) for c in others)
    return TableRows((*listed, *rolled))


@remembered
def thac0(text: str, report: ReadingNotes) -> int:
    """The attack bonus of `17 [+2]`, or of a lone `17`."""
    if both := re.match(r"-?[0-9]{1,2} ?[\[(/] ?([+-]? ?[0-9]{1,2}) ?[\])]?", plain(text)):
        bonus = int(both[1].replace(" ", ""))
        if abs(int(re.split(r"[ \[(/]", both[0])[0]) + bonus - OLD_BASE) <= 1:
            report.convert(f"THAC0 {quoted(both[0])}: {signed(bonus)} per colpire.")
            report.remark("THAC0", text[both.end() :])
            return bonus
    value = whole("THAC0", leading(text, "THAC0", report), 0, 25)
    report.convert(f"THAC0 {value}: {signed(OLD_BASE - value)} per colpire.")
    return OLD_BASE - value


def skill_from(points: HitPoints, report: ReadingNotes) -> int:
    """Where no bonus is printed, a point for each hit die, as old games roughly have it."""
    small = dice.parse(points.dice or "0").maximum < HIT_DIE
    skill = 0 if small else min(points.level, MOST_FROM_HIT_DICE)
    report.convert(f"Manca il bonus per colpire: competenza {signed(skill)}, dai dadi vita.")
    return skill


@remembered
def speed(text: str, report: ReadingNotes) -> int:
    """Metres in a round, from `9 m`, `30 ft.`, or `90' (30')`, whose second is for a round."""
    if near := re.match(r"(?i)(double )?near\b", text):
        metres = NEAR * (2 if near[1] else 1)
        report.convert(f"Movimento {quoted(near[0])}: {metres} m a round.")
        report.remark("Movimento", text[near.end() :])
        return metres
    found = re.match(rf"(?i){_LENGTH}(?: ?\( ?{_LENGTH} ?\))?(?![0-9])", plain(text))
    if not found:
        raise RulesError(f"Serve un numero di metri, non {quoted(text)}.")
    length, inner = (float((each or "0").replace(",", ".")) for each in (found[1], found[3]))
    unit, end = found[2] or found[4] or "m", found.end()
    in_feet = unit[0].lower() in "fp" or unit == "'"  # an old book's 12" is 40 feet a round
    if abs(length - 3 * inner) < 1 or (unit == "'" and not inner and length >= 90):
        length /= 3  # it was for a turn of exploring
    elif found[3]:
        end = found.end(2) if found[2] else found.end(1)
    metres = int(length * METRES_IN_A_FOOT + 0.5 if in_feet else length + 0.5)
    if not re.fullmatch(rf"(?i){metres} ?(m|metri)\.?", text[:end].strip()):
        report.convert(f"Movimento {quoted(text[:end].strip())}: {metres} m a round.")
    report.remark("Movimento", text[end:])
    return metres
