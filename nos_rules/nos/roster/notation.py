"""Effects, spells and items as text, such as `paralisi (TS COS, durata 2d4, inerme)`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from nos_rules.errors import RulesError, quoted
from nos_rules.fields import FieldSpec, declared
from nos_rules.nos.equipment import Item
from nos_rules.nos.roster.cells import unit_pattern
from nos_rules.nos.roster.printed import ReadingNotes, plain, remembered
from nos_rules.nos.spells import Effect, Spell

MAX_LENGTH = 32_000  # about what a spreadsheet's cell holds
PARALYSIS_ROUNDS = "2d4"
UNNAMED = "Scrivi anche che cosa sono, come in 2 × pozione di cura (cura 1d6+1)."

HIDDEN = "\0"
QUOTED = re.compile(r'(?<![^ (\[])"(?:[^"]|"")++"')
_BRACKET = re.compile(r"([(\[)\]])")
_GROUP = re.compile(rf"[(\[]({HIDDEN}*)[)\]]?")
_BETWEEN_PARTS = re.compile(r"(?<![0-9]),|,(?![0-9]+ ?m\b)|;")
_BETWEEN_SPELLS = re.compile(r"(?<![0-9]),|,(?![0-9]+ ?(?:m|kg)\b)|;| e (?=[0-9])")
_COUNT_FIRST = re.compile(r"(?i)([0-9]{1,4})(?: ?[x×] | ?× ?| )(?!(?:m|metri|kg|mo)\b)(.+)")
_COUNT_LAST = re.compile(r"(?i)(.+?)(?: x| ?×|:) ?([0-9]{1,4})")
_A_DAY = re.compile(r"(?i)(.+?):? \(?([0-9]{1,4}) ?(?:/ ?|(?:volt[ae] )?al )(?:giorno|day)\)?")
_CONDITIONS = {
    "paralisi": r"paral[iy]",
    "veleno": r"poison|venom|velen",
    "pietrificazione": r"petrif|pietrific",
    "malattia": r"disease|malatti",
}


@lru_cache(maxsize=16)  # a text is split several times over
def masked(text: str) -> str:
    """The text with whatever stands inside brackets or quotes blanked out."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"Il testo è troppo lungo: il limite è di {MAX_LENGTH} caratteri.")
    if '"' in text:
        text = QUOTED.sub(lambda found: f'"{HIDDEN * (len(found[0]) - 2)}"', text)
    pieces, depth = [], 0
    for piece in _BRACKET.split(text):
        depth = max(0, depth - (piece in (")", "]")))
        pieces.append(HIDDEN * len(piece) if depth else piece)
        depth += piece in ("(", "[")
    return "".join(pieces)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces between those separators that stand outside brackets and quotes."""
    pieces, at = [], 0
    for cut in separator.finditer(masked(text)):
        pieces.append(text[at : cut.start()].strip())
        at = cut.end()
    return list(filter(None, (*pieces, text[at:].strip())))


def head_and_parts(text: str) -> tuple[str, list[str]]:
    """What stands outside brackets, and each piece between commas inside them."""
    head, parts, at = [], [], 0
    for group in _GROUP.finditer(masked(text)):
        head.append(text[at : group.start()].strip())
        parts += split(text[slice(*group.span(1))], _BETWEEN_PARTS)
        at = group.end()
    return " ".join(filter(None, (*head, text[at:].strip()))), parts


@lru_cache(maxsize=1024)
def name_text(name: str) -> str:
    """A name, in quotes unless it is plain words that mean nothing else here."""
    words = r"(?i)\b(or|o|od|oppure|and|e|x|effetto|mel+ee|mischia|ranged|distanza|round)\b"
    is_plain = re.fullmatch(r"[^\W\d_]+(?:[ '][^\W\d_]+)*", name) and not re.search(words, name)
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))


def name_of(text: str) -> str:
    """The name that `name_text` was given."""
    return text[1:-1].replace('""', '"') if QUOTED.fullmatch(text) else text


class Trait(NamedTuple):
    """A field as it stands between parentheses, such as `portata 30 m`."""

    pattern: str  # its one group is the value
    read: Callable[[str], Any]
    write: Callable[[Any], str]


Traits = Mapping[str, Trait]


def trait_of(spec: FieldSpec, word: str = "") -> Trait:
    """A field's trait: its column, or this word, then its value and its unit."""
    longest_first = sorted((spec.column, *spec.other_headings), key=len, reverse=True)
    words = re.escape(word) or "|".join(map(re.escape, longest_first))
    word, unit = word or spec.column, f"(?: ?{unit_pattern(spec.unit)})?"
    if spec.type is bool:
        return Trait(f"(?:{words})()", lambda _: True, lambda _: word)
    if spec.type is int:
        form = f"{word} {{:{'+' if spec.low < 0 else ''}}} {spec.unit}".strip()
        return Trait(f"(?:{words}) ([+-]?[0-9]{{1,4}}){unit}", int, form.format)
    spelled = str if spec.check or spec.choices else name_text
    return Trait(f"(?:{words}) (.+?){unit}", name_of, lambda text: f"{word} {spelled(text)}")


def _traits(cls: type) -> Traits:
    specs = declared(cls).items()
    return {name: trait_of(spec) for name, spec in specs if spec.is_simple and name != "name"}


EFFECT, SPELL = _traits(Effect), _traits(Spell)
ITEM: Traits = {"count": Trait("(?:quantità |[x×] ?)?([0-9]{1,4})", int, str)}
AT_WILL = "a volontà"


def trait(part: str, traits: Traits) -> dict[str, Any]:
    """The field that a piece of text sets, if it is one of these traits."""
    for name, each in traits.items():
        if found := re.fullmatch(each.pattern, plain(part), re.IGNORECASE):
            return {name: each.read(found[1])}
    return {}


def trait_texts(record: Any, traits: Traits) -> list[str]:
    """The traits in which a weapon, a spell or an effect differs from the usual."""
    specs = declared(type(record))
    values = ((getattr(record, name), specs[name], each) for name, each in traits.items())
    return [each.write(value) for value, spec, each in values if value != spec.default]


def with_traits(name: str, traits: Iterable[str]) -> str:
    """A name, and in parentheses its traits."""
    listed = ", ".join(traits)
    return f"{name_text(name)} ({listed})" if listed else name_text(name)


def effect_text(effect: Effect) -> str:
    """An effect as `read_effect` reads it."""
    return with_traits(effect.name, trait_texts(effect, EFFECT) or ["a voce"])


@remembered
def read_effect(text: str, report: ReadingNotes) -> Effect:
    """An effect with its traits, or a bare word such as `paralisi`."""
    head, parts = head_and_parts(text)
    if not parts and (known := condition(text, report)):
        report.remark("Effetto", text if text.casefold() != known.name else "")
        return known
    return _effect(name_of(head), parts)


def _effect(name: str, parts: Iterable[str]) -> Effect:
    given: dict[str, Any] = {}
    for part in parts:
        if not (found := trait(part, EFFECT)) and part != "a voce":
            raise RulesError(
                f"Non capisco {quoted(part)}. Un effetto si scrive così: "
                "veleno (TS COS, danno 1d6, durata 3, attacchi -2)."
            )
        given |= found
    return Effect(name, **given)


@remembered
def condition(words: str, report: ReadingNotes) -> Effect | None:
    """The effect of a blow that a book gives with just a word."""
    name = next((n for n, stem in _CONDITIONS.items() if re.search(stem, words, re.I)), None)
    if name == "paralisi":
        report.convert(f"Paralisi: la evita un TS su COS, e dura {PARALYSIS_ROUNDS} round.")
        return Effect(name, save="COS", rounds=PARALYSIS_ROUNDS, helpless=True)
    if name:
        report.convert(
            f"{name.capitalize()}: si tira un TS su COS; l'effetto lo applica il master."
        )
    return Effect(name, save="COS") if name else None


def named_effect(part: str, report: ReadingNotes) -> Effect | None:
    """The effect in a trait such as `effetto veleno (TS COS)`."""
    word, _, rest = part.partition(" ")
    return read_effect(rest, report) if rest and word.lower() in ("effetto", "effetto:") else None


def spells_text(spells: Iterable[Spell]) -> str:
    """Spells as `read_spells` reads them."""
    return "; ".join(with_traits(spell.name, _spell_traits(spell)) for spell in spells)


def _spell_traits(spell: Spell) -> list[str]:
    return trait_texts(spell, SPELL) + _effect_traits(spell)


def _effect_traits(means: Spell | Item) -> list[str]:
    if (effect := means.effect) is None:
        return []
    own = trait_texts(effect, EFFECT) if effect.name == means.name else []
    return own or [f"effetto {effect_text(effect)}"]


@remembered
def read_spells(text: str, report: ReadingNotes) -> tuple[Spell, ...]:
    """Spells such as `Cura (cura 1d4+1); Dardo (lancio 2 round, raggio 30 m, danno 1d6)`."""
    return tuple(_spell(each, report) for each in split(text, _BETWEEN_SPELLS))


def _spell(text: str, report: ReadingNotes) -> Spell:
    daily = _A_DAY.fullmatch(text)
    name, count, parts = _counted(daily[1] if daily else text)
    given = _fields(name, parts, SPELL, report)
    given.setdefault("uses", int(daily[2]) if daily else count)
    return Spell(name, **given)


def items_text(items: Iterable[Item]) -> str:
    """Items as `read_items` reads them."""
    return "; ".join(
        ("" if item.count in (1, None) else f"{item.count} × ")
        + with_traits(item.name, _effect_traits(item) + [AT_WILL] * (item.count is None))
        for item in items
    )


@remembered
def read_items(text: str, report: ReadingNotes) -> tuple[Item, ...]:
    """Items such as `2 × pozione di cura (cura 1d6+1); torcia x3; corda`."""
    return tuple(_item(each, report) for each in split(text, _BETWEEN_SPELLS))


def _item(text: str, report: ReadingNotes) -> Item:
    name, count, parts = _counted(text)
    if count is None and AT_WILL not in map(str.lower, parts):
        count = 1
    given = _fields(name, parts, ITEM, report)
    given.setdefault("count", count)
    return Item(name, **given)


def _counted(text: str) -> tuple[str, int | None, list[str]]:
    """A name, the number that stands before or after it, and the parts in its parentheses."""
    head, parts = head_and_parts(text)
    if head.isdecimal():
        raise RulesError(UNNAMED)
    if first := _COUNT_FIRST.fullmatch(head):
        return name_of(first[2]), int(first[1]), parts
    if last := _COUNT_LAST.fullmatch(head):
        return name_of(last[1]), int(last[2]), parts
    return name_of(head), None, parts


def _fields(
    name: str, parts: Iterable[str], traits: Traits, report: ReadingNotes
) -> dict[str, Any]:
    """Those of a spell or an item, from its parentheses. What is not its own is its effect's."""
    given: dict[str, Any] = {}
    others = []
    for part in parts:
        if effect := named_effect(part, report):
            given["effect"] = effect
        elif found := trait(part, traits):
            given |= found
        elif part.lower() not in ("a contatto", AT_WILL):
            others.append(part)
    if others and "effect" in given:
        raise RulesError(f"{quoted(others[0])} va tra le parentesi dell'effetto.")
    if others:
        given["effect"] = _effect(name, others)
    return given
