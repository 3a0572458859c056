"""The labels of a stat block, in English and Italian."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from nos_rules.nos.roster.cells import fold

# How a fifth-edition attack begins, before its bonus.
ATTACK_KIND = (
    r"(?:melee|ranged)\s(?:or\sranged\s)?(?:\w+\s)?attack(?:\sroll)?"
    r"|(?:attacco|tiro\sper\scolpire)\s(?:[a-z']+\s){0,3}?(?:mischia|distanza)(?:\s[a-z]+){0,4}?"
)
NOTE = "note"  # a value that NOS has no use for
CORE = ("ca", "pf", "dv")  # when one of these comes again, another creature has begun

_WORDS = {
    "ca": "ac|aac|ca|c.a.|armor class|armour class|classe armatura|classe d'armatura|"
    "classe dell'armatura|classe di armatura",
    "pf": "hp|pf|p.f.|hit points|punti ferita",
    "dv": "hd|dv|d.v.|hit dice|hit die|dadi vita|dado vita",
    "attacchi": "att|atts|atk|atks|at|#at|# at|#att|#atk|#a|attack|attacks|no. of attacks|"
    "no of attacks|number of attacks|# of attacks|# attacks|full attack|melee|ranged|attacco|"
    "attacchi|n. attacchi|n. di attacchi|n° attacchi|n° di attacchi|n di attacchi|"
    "n° att|n°att|n. att|n.att|no att|no. att|num. att|n° atk|# att|"
    "numero di attacchi|attacco completo|mischia|distanza",
    "danno": "d|dg|dam|dmg|damage|damage/attack|danno|danni|ferite|f",
    "thac0": "thac0|thaco|thac 0|txca0|tpcca0",
    "bonus": "ab|attack bonus|to hit|bonus di attacco|bonus d'attacco|bonus attacco|txc|tpc",
    "velocità": "mv|mov|move|movement|speed|spd|vel|movimento|velocità|velocita",
    "morale": "ml|mor|morale",
    "numero": "na|no. appearing|no appearing|number appearing|# appearing|no. enc|no. encountered|"
    "numero|n. di mostri|n° di mostri|n° mostri|"
    "nm|numero di mostri|n. mostri|numero incontrati",
    "livello": "lv|lvl|level|liv|livello",
    "punteggi": "punteggi",
    "nome": "nome|name",
    NOTE: "sv|save|saves|save as|saving throw|saving throws|ts|tiro salvezza|tiri salvezza|al|all|"
    "alignment|allineamento|am|allineamento morale|xp|px|pe|cl/xp|hde/xp|"
    "tt|treasure|treasure type|tesoro|tipo di tesoro|"
    "sa|sd|sp|special|special attacks|special defenses|speciale|init|initiative|iniziativa|act|"
    "size|sz|taglia|intelligence|intelligenza|cr|gs|challenge|sfida|grado di sfida|base atk|"
    "base attack|proficiency bonus|bonus di competenza|senses|sensi|languages|linguaggi|lingue|"
    "skills|abilità|regeneration|rigenerazione",
}
# These may be followed by words with no colon between, but only at the start of a line.
_HEADS = (
    "saving throws|tiri salvezza|senses|sensi|languages|linguaggi|lingue|skills|abilità|alignment|"
    "allineamento|damage (?:resistances|immunities|vulnerabilities)|condition immunities|"
    "(?:resistenz[ae]|immunità|vulnerabilità) (?:ai danni|al danno|alle condizioni)"
)
_SPELLINGS = [(word, key) for key, words in _WORDS.items() for word in words.split("|")]
_KEYS = {fold(word): key for word, key in _SPELLINGS}
_LONGEST_FIRST = sorted((word for word, _ in _SPELLINGS), key=lambda word: (word[0], -len(word)))
# Grouped by initial, since `re` would try every spelling at each word of the text.
_ANY = "|".join(
    f"{re.escape(initial)}(?:{'|'.join(re.escape(word[1:]) for word in words)})"
    for initial, words in groupby(_LONGEST_FIRST, lambda word: word[0])
)
_LABEL = re.compile(rf"(?<![^ ,;:.(\[])({_ANY})(?![^\W\d]|')(\.? ?[:=]|\.)? ?", re.IGNORECASE)
_HEAD = re.compile(rf"(?:{_HEADS})\b:? ?", re.IGNORECASE)
_ANY_LABEL = re.compile(
    r"(?!Multi|Hit:|Colp)[A-ZÀ-Ý%#][^:.,;()]{1,24}:(?!.*(?i:attac[ck]|colpire))"
)
_VALUE = re.compile(r"[+\[(-]? ?[0-9½¼]|d[0-9]")
# D 1-6 and D1d6 are damage; not so the D12 of a list of saves, nor D +1 for dexterity.
_INITIAL = re.compile(r"[A-Z](?:[ :=.]+[0-9]|[0-9]+[-d])")
_SHORT_FORM = {"att", "atk", "atks", "dmg", "dam"}
_NEEDS_A_NUMBER = (*CORE, "thac0", "bonus", "punteggi", "livello")


class Label(NamedTuple):
    """A label in a line: what it stands for, where it starts and where its value does."""

    key: str
    start: int
    end: int


def whole_label(text: str) -> bool:
    """Whether a line's end is a label that still lacks its value."""
    return fold(text) in _KEYS and len(text) > 1


@lru_cache(maxsize=8)  # joining two lines asks about each several times
def labels(line: str) -> tuple[Label, ...]:
    """The labels of a line, leaving out those in parentheses that open after the first."""
    found: list[Label] = []
    depth = at = 0
    for label in _candidates(line):
        between = line[at : label.start]
        if found:
            depth += (
                between.count("(") + between.count("[") - between.count(")") - between.count("]")
            )
        at = label.start
        if depth <= 0 and (not found or label.start >= found[-1].end):
            found.append(label)
    return tuple(found)


def _candidates(line: str) -> Iterator[Label]:
    if head := _HEAD.match(line):
        yield Label(NOTE, 0, head.end())
        return
    for found in _LABEL.finditer(line):
        key = _KEYS.get(fold(found[1]), NOTE)
        if _is_label(key, found):
            yield Label(key, found.start(), found.end())


def _is_label(key: str, found: re.Match[str]) -> bool:
    """Most labels are also ordinary words, so what stands around them decides."""
    word, line = found[1], found.string
    before = line[max(0, found.start() - 2) : found.start()].strip()
    set_off = not before or before[-1] in ",;:.([-"
    numbered = bool(_VALUE.match(line, found.end()))
    if len(word) == 1:
        return bool(before and set_off and _INITIAL.match(line, found.start()))
    if key in _NEEDS_A_NUMBER:
        return numbered
    if (found[2] or " ")[-1] in ":=" or word.lower() in _SHORT_FORM:
        return set_off or word[0].isupper()
    if word.isupper() and len(word) <= 6:
        return set_off or numbered
    if numbered:
        return word[0].isupper() or (set_off and word not in ("at", "al", "all"))
    if before[-1:] in (",", ";"):  # «; Special regenerates», «, Attacchi morso (1d6)»
        return word[0].isupper()
    return key == "attacchi" and _lists_attacks(found)


def _lists_attacks(found: re.Match[str]) -> bool:
    """«Melee longsword +5 (1d8+3)» does, and «Melee Weapon Attack: +5» does not."""
    after = found.string[found.end() : found.end() + 60]
    return not found.start() and bool(re.match(r"[^:.]*\([0-9]*d[0-9]", after))


def any_label(line: str) -> bool:
    """Whether a line starts like `Frequency: rare`, with a label that we do not know."""
    return bool(_ANY_LABEL.match(line))
