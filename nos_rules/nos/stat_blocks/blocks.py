"""Whole lines, cut into creatures: each with its name, its labelled values and its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from nos_rules.nos.stat_blocks.labels import CORE, NOTE, Label, any_label, labels
from nos_rules.nos.stat_blocks.lines import TITLE, whole_lines
from nos_rules.progress import Steps

LONGEST_NAME = 60

SECTION = re.compile(
    r"(?i)(?:(?:bonus |legendary )?actions|reactions|traits|azioni(?: bonus| leggendarie)?|reazioni"
    r"|tratti|defense|offense|statistics|difesa|statistiche|combat|combattimento):?"
)
_SIZE = (
    r"(?:tiny|small|medium|large|huge|gargantuan|minuscol[oa]|piccol[oa]|medi[oa]|grande|enorme)"
)
_KIND = re.compile(rf"(?i)^{_SIZE}\b.*,|^[\w ]{{1,30}} {_SIZE}\b[^,]*,|^[LNC][GNE]? {_SIZE} ")


class Value(NamedTuple):
    """A labelled value: what the label stands for, the label as written, and the value."""

    key: str
    label: str
    text: str


@dataclass
class _Line:
    text: str
    name: str = ""  # what stands before the first label
    values: list[Value] = field(default_factory=list)


@dataclass
class CreatureText:
    """One creature's part of the text."""

    name: str = ""
    values: list[Value] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    core: set[str] = field(default_factory=set)


def blocks(text: str) -> Steps[list[CreatureText]]:
    """The creatures in a text. Words before the first go with it."""
    found = [CreatureText()]
    waiting: list[str] = []  # prose that may yet turn out to head the next creature
    for has_values, group in groupby((yield from _lines(text)), lambda line: bool(line.values)):
        if not has_values:
            waiting = [line.text for line in group]
            continue
        for run in _runs(list(group)):
            keys = {value.key for line in run for value in line.values}
            if not found[-1].values or _begins_another(found[-1], run[0], keys):
                found.append(_headed(_own_name(run[0], waiting), waiting, found[-1]))
            else:
                found[-1].prose += [*waiting, run[0].name]
            found[-1].values += (value for line in run for value in line.values)
            found[-1].core |= keys.intersection(CORE)
            waiting = []
    if found[1:]:
        found[-1].prose += waiting
        found[1].prose[:0] = found[0].prose
    return found[1:]


def _own_name(first: _Line, before: list[str]) -> str:
    """The name in a block's first line. Under a title, what precedes the scores only heads them."""
    heads_scores = first.values[0].key == "punteggi" and before and _is_title(before[-1])
    return "" if heads_scores else first.name


def _begins_another(block: CreatureText, first: _Line, keys: set[str]) -> bool:
    return bool(block.core & keys or (block.core and first.name and keys.intersection(CORE)))


def _runs(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Labelled lines, parted wherever one has a name or repeats a creature's CA, PF or dice."""
    run: list[_Line] = []
    seen: set[str] = set()
    for line in lines:
        keys = {value.key for value in line.values}.intersection(CORE)
        if run and (line.name or keys & seen):
            yield run
            run, seen = [], set()
        run.append(line)
        seen |= keys
    yield run


def _headed(name: str, before: list[str], previous: CreatureText) -> CreatureText:
    """A new block. What precedes its name belongs to the one before."""
    titles = [at for at, line in enumerate(before) if _is_title(line)]
    headings = [at for at in titles if before[at].startswith(TITLE)]
    if name or not titles:
        previous.prose += before
        *said, name = re.split(r"(?<=[.!?]) ", name)
        if len(name) <= LONGEST_NAME:
            return CreatureText(name, prose=said)
        return CreatureText(name[-LONGEST_NAME:].partition(" ")[2], prose=[*said, name])
    at = (headings or titles)[-1]
    previous.prose += before[:at]
    return CreatureText(before[at].strip(f"{TITLE}:"), prose=before[at + 1 :])


def _is_title(line: str) -> bool:
    words = line.strip(f"{TITLE}:")
    if not words or len(words) > LONGEST_NAME or SECTION.fullmatch(words) or _KIND.match(words):
        return False
    is_prose = re.search(r"[.!?;]$|[.:] ", words) or len(words.split()) > 8
    return any(map(str.isalpha, words)) and (line.startswith(TITLE) or not is_prose)


def _lines(text: str) -> Steps[list[_Line]]:
    found: list[_Line] = []
    whole = yield from whole_lines(text)
    for done, each in enumerate(whole):
        for line in _with_values(each):
            labelled = found and found[-1].values
            if labelled and not line.values and any_label(each) and not each.endswith(":"):
                line.values = [Value(NOTE, "", each)]
            found.append(line)
        yield "Cerco le schede…", done / len(whole)
    return found


def _with_values(text: str) -> Iterator[_Line]:
    """A line's labelled values. A paragraph that holds several creatures is several lines."""
    found = labels(text)
    name = text[: found[0].start].strip(f"{TITLE} :-,;.") if found else ""
    is_title = (len(name) <= LONGEST_NAME and not name[:1].islower()) or text[
        : found[0].start
    ].endswith(": ")
    if not found or (name and not _is_a_block(found, is_title)):
        yield _Line(text)
        return
    line, opened = _Line(text, name.rstrip(" (")), name.endswith("(")
    ends = (*(label.start for label in found[1:]), len(text))
    for label, end in zip(found, ends, strict=True):
        value, after = _sentence(text[label.end : end], opened)
        if label.key in CORE and any(each.key == label.key for each in line.values[-40:]):
            yield line
            line = _Line(text, _taken_name(line))
        if label.key == "nome":
            line.name = value
        line.values.append(Value(label.key, text[label.start : label.end].strip(" :=."), value))
        line.values += [Value(NOTE, "", after)] if after else []
    yield line


def _is_a_block(found: tuple[Label, ...], is_title: bool) -> bool:
    """A sentence may mention a CA and some PF without being a creature."""
    if any(label.key == "punteggi" for label in found):
        return True
    return any(label.key in CORE for label in found) and len(found) >= (1 if is_title else 3)


def _sentence(value: str, opened: bool) -> tuple[str, str]:
    """A value, and the prose after it: past a full stop, or the parenthesis that ends a block."""
    depth = 0
    for mark in re.finditer(r"[()]|\. (?=[A-ZÀ-Ý0-9])", value):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if (depth < 0 and opened) or (not depth and len(mark[0]) > 1):
            return value[: mark.start()].strip(" ,;"), value[mark.end() :].strip(" ,;.")
    return value.strip(" ,;."), ""


def _taken_name(line: _Line) -> str:
    """The words that close one creature's line are the name of the next."""
    if line.values[-1].label:
        return ""
    *said, name = re.split(r"(?<=[.!?]) ", line.values.pop().text)
    line.values += [Value(NOTE, "", " ".join(said))]
    return name.strip(" :-(")
