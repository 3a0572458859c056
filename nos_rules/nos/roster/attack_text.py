"""One attack as text, such as `2 × artiglio (1d3, +2, naturale)`, in our spelling or a book's."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any

from nos_rules import dice
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import counted
from nos_rules.nos.equipment import WEAPON_KINDS, Weapon, kinds_of
from nos_rules.nos.roster import notation
from nos_rules.nos.roster.columns import WEAPON_DETAILS
from nos_rules.nos.roster.printed import DICE, ReadingNotes, plain, remembered

NO_STRENGTH = "senza FOR"
MELEE = "da mischia"
# These take no roll to hit, so NOS has nothing to play them with.
NO_BLOW = re.compile(
    r"(?i)\b(breath|gaze|spells?|special[ei]?|magic$|web|wail|song|shriek|none|nil|see|soffio"
    r"|sguardo|incantesim[oi]|magia|ragnatela|urlo|canto|nessuno|vedi)\b"
)

NO_NAME = re.compile(r"(?i)attacch?[io]|attacks?|dann[oi]|damage|each|ciascuno|(?:per|/) ?round")

_SPELLED = "one uno un una,two due,three tre,four quattro,five cinque,six sei,"
_SPELLED += "seven sette,eight otto,nine nove,ten dieci"
COUNT_WORDS = {
    word: count for count, words in enumerate(_SPELLED.split(","), 1) for word in words.split()
}

_BONUS_TRAIT = r"([+-][0-9]{1,3})(?: per colpire| to hit| al txc| txc)?"
_TRAITS: notation.Traits = {
    **{
        spec.name: notation.trait_of(spec, column.removesuffix(" arma"))
        for column, spec in WEAPON_DETAILS.items()
    },
    "to_hit": notation.Trait(_BONUS_TRAIT, int, "{:+}".format),
    # Not under its English headings: a book's «range 30» is in feet.
    "reach": notation.Trait(
        r"(?:portata|gittata) ([0-9]{1,4})(?: ?m| metri)?", int, "portata {} m".format
    ),
}
_KINDS = {MELEE: "", "melee": "", "ranged": "ranged", "missile": "ranged", **WEAPON_KINDS}
_NATURAL = re.compile(
    r"(?i)\b(claws?|bites?|talons?|beaks?|horns?|hoo(f|ves)|sting(er)?s?|tails?|tentacles?|touch"
    r"|slams?|fists?|gore|tusks?|tongue|pincers?|fangs?|butt|kicks?|wings?|pseudopod|rend|hug"
    r"|artigli\w*|mors[oi]|zann[ae]|becco|corn[ao]|cornata|zoccol[oi]|pungiglione|coda|tocco"
    r"|tentacol[oi]|schiant[oi]|pugn[oi]|lingua|chel[ae]|calci[o]?|testata|pseudopodo|stretta)\b"
)
_RANGED = re.compile(
    r"(?i)\b(\w*(?<!el)bows?|slings?|darts?|javelins?|arrows?|boulders?|rocks?|arco|archi"
    r"|balestr[ae]|fiond[ae]|dard[oi]|giavellott[oi]|frecci[ae]|frecce|mass[oi])\b"
)
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[x×*] ?(?=.)| (?![0-9+-]|d[0-9])|$)", re.IGNORECASE)
_COUNT_WORD = re.compile(rf"(?i)({'|'.join(COUNT_WORDS)})(?: (?!hand|man[oi]\b)|$)", re.ASCII)
_BULLET = re.compile(r"^(?:[•*]+ ?|- )|\*\*")
_TIMES = re.compile(r"(?:^| |(?<=[0-9]))[x×] ?([0-9]{1,2})$", re.IGNORECASE)
_DAMAGE = re.compile(rf"(?<![\w+-])(?:{DICE}|[0-9]+ ?- ?[0-9]+(?: ?\+ ?[0-9]+)?)", re.IGNORECASE)
_FLAT = re.compile(r"(?i)[0-9]{1,3}(?=$| ?\+| (?:dann|damage|dmg|point|punt|hp|pf|plus|più|each))")
_FLAT_AND_NAME = re.compile(r"(?i)[0-9]{1,3}(?=$| ?\+| (?!level|livell|round|turn|stat)[^\W\d])")
_ONLY_DICE = re.compile(r"[-0-9 +d§%khl!x×*/()]+", re.IGNORECASE)
_CRITICAL = re.compile(r"(?<=[0-9])/(?:1[0-9]-20|[x×][2-4])")
_BONUS = re.compile(
    r"(?<![0-9])([+-]) ?([0-9]{1,2})((?:/[+-][0-9]{1,2})*)(?: to hit| per colpire)?"
)
_KIND_WORDS = re.compile(r"(?i)\b(melee|(?:in |da )?mischia|(ranged|missile fire|a distanza))\b")


@dataclass
class PrintedAttack:
    """What a text says of one attack. `given` holds fields of its `Weapon`."""

    text: str
    count: int = 1
    name: str = ""
    given: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


@lru_cache(maxsize=1024)
def guessed_kind(name: str) -> Mapping[str, bool]:
    """Claws cannot be given up to deflect a blow, and bows shoot: books leave that to the name."""
    if _NATURAL.search(name):
        return {"natural": True}
    return {"ranged": True} if _RANGED.search(name) else {}


def read_entry(text: str, report: ReadingNotes, among_damage: bool = False) -> PrintedAttack:
    """An attack. A leading number is how many there are, unless it stands in a list of damage."""
    entry = PrintedAttack(text)
    head, parts = notation.head_and_parts(text)
    if named := notation.QUOTED.search(head):
        entry.name, head = notation.name_of(named[0]), head.replace(named[0], "", 1)
    for part in parts:
        _read_part(entry, part, report)
    head = _without_count(entry, _BULLET.sub("", plain(head)).strip(), among_damage)
    if among_damage and "damage" in entry.given:  # the 5 of 5 (1d6+2)
        head = re.sub(r"^[0-9]+\b(?![d§]| ?-)", "", head)
    flat = _FLAT_AND_NAME if among_damage else None
    head, _, rider = _without_damage(entry, head, flat, report).partition(" + ")
    entry.remarks += filter(None, [rider.strip()])
    name = " ".join(_without_bonus(entry, head).split()).strip(" :.-×")
    if re.match(r"(?i)(?:to|a|-) ?[0-9]", name):
        raise RulesError(f"{quoted(text)} non dice quanti attacchi fa in ogni round.")
    if not among_damage and any(map(str.isdecimal, name)) and not NO_BLOW.search(name):
        counts = counted(entry.count, "attacco", "attacchi")
        report.unread.append(f"In {quoted(text)} c'è un numero che non capisco: conto {counts}.")
    entry.name = entry.name or ("" if NO_NAME.fullmatch(name) else name)
    return entry


def _without_count(entry: PrintedAttack, head: str, among_damage: bool) -> str:
    count = _COUNT.match(head)
    if count and (not among_damage or re.search("[x×*]", count[0])):
        entry.count = int(count[1])
        return head[count.end() :].removeprefix("×")
    if not among_damage and (spelled := _COUNT_WORD.match(head)):
        entry.count = COUNT_WORDS[spelled[1].lower()]
        return head[spelled.end() :]
    if times := _TIMES.search(head):
        entry.count = int(times[1])
        return head[: times.start()]
    return head


def _without_damage(
    entry: PrintedAttack, text: str, flat: re.Pattern[str] | None, report: ReadingNotes
) -> str:
    found = _DAMAGE.search(text) or (flat and flat.match(text))
    if not found:
        return text
    if "damage" in entry.given:
        raise RulesError(f"In {quoted(entry.text)} non capisco quali dadi sono il danno.")
    entry.given["damage"] = _damage(found[0], report)
    return re.sub(r" ?(?:\+|\bplus\b|\bpiù\b) ?(?=[^\W\d])", " + ", text.replace(found[0], " ", 1))


@remembered
def _damage(text: str, report: ReadingNotes) -> str:
    amount = dice.read_amount(text)
    report.convert(amount.reading and f"Danno: {amount.reading}.")
    return str(amount)


def _without_bonus(entry: PrintedAttack, head: str) -> str:
    if bonus := _BONUS.search(head):
        entry.given.setdefault("to_hit", int(bonus[1] + bonus[2]))
        entry.remarks += [f"altri attacchi a {bonus[3][1:]}"] if bonus[3] else []
        head = head.replace(bonus[0], " ", 1)
    if (kind := _KIND_WORDS.search(head)) and kind[0] != head.strip():
        entry.given |= {"ranged": True} if kind[2] else {}
        head = head.replace(kind[0], " ", 1)
    return head


def _read_part(entry: PrintedAttack, part: str, report: ReadingNotes) -> None:
    """One of the pieces in an attack's parentheses."""
    word = plain(part).lower()
    if word in _KINDS:
        entry.given |= {"natural": False, "ranged": False} | entry.given
        entry.given |= {_KINDS[word]: True} if _KINDS[word] else {}
    elif found := _trait(word):
        entry.given |= found
    elif effect := notation.named_effect(part, report):
        entry.given["on_hit"] = effect
    elif times := _TIMES.match(word):
        entry.count = int(times[1])
    elif "damage" in entry.given:
        entry.remarks.append(part)
        if _DAMAGE.fullmatch(word):
            first = entry.given["damage"]
            report.unread.append(f"In {quoted(entry.text)} trovo due danni: vale {first}.")
    elif _ONLY_DICE.fullmatch(word) and not _CRITICAL.search(word) and not re.match(r"\d+/", word):
        entry.given["damage"] = _damage(word, report)
    else:
        entry.remarks.append(_without_damage(entry, plain(part), _FLAT, report).strip(" +/"))


@lru_cache(maxsize=1024)
def _trait(word: str) -> Mapping[str, Any]:
    if word == NO_STRENGTH.lower():
        return {"adds_strength": False}
    return notation.trait(word, _TRAITS)


def routines_text(routines: Iterable[Iterable[Weapon]]) -> str:
    """Every field of every attack, as `read_routines` reads them."""
    return " oppure ".join(
        ", ".join(_entry_text(weapon, len(list(same))) for weapon, same in groupby(routine))
        for routine in routines
    )


def _entry_text(weapon: Weapon, count: int) -> str:
    misleading = guessed_kind(weapon.name) or NO_BLOW.search(weapon.name)
    traits = (
        weapon.damage,
        *notation.trait_texts(weapon, _TRAITS),
        kinds_of(weapon) or (MELEE if misleading else ""),
        "" if weapon.adds_strength else NO_STRENGTH,
        f"effetto {notation.effect_text(weapon.on_hit)}" if weapon.on_hit else "",
    )
    name = f'"{weapon.name}"' if NO_NAME.fullmatch(weapon.name) else notation.name_text(weapon.name)
    return f"{count} × {name} ({', '.join(filter(None, traits))})"
