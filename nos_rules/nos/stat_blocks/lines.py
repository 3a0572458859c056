"""Pasted text as whole lines: without its markup, and with the lines that a PDF broke rejoined."""

import re
import unicodedata

from nos_rules.errors import inert
from nos_rules.nos.roster.printed import HP_WORDS, plain
from nos_rules.nos.stat_blocks.labels import ATTACK_KIND, CORE, Label, labels, whole_label
from nos_rules.nos.stat_blocks.scores import labelled_scores
from nos_rules.progress import Steps

TITLE = "\x01"  # starts a line that Markdown made a heading
MAX_LINE = 5000  # past this, a line is not continued
MENDING = "Ricompongo le righe…"

_MARKUP = (
    (r"<br ?/?>", "\n"),
    (r"</?(?:b|i|u|em|strong|p|span)>", ""),
    (r"(?m)^[ >|:_*=-]{3,}$\n?", ""),  # a rule, or the line under a table's header
    (r"(?m)^(?: ?>)* ?(?:[-*•▶►] )?", ""),
    (r"(?m)^#(?:#{1,5} | (?!at\b|of |attack|appear))", TITLE),
    (r"(?<![0-9)])\*++|\*++(?![0-9])|(?<![^\W_])_++|_++(?![^\W_])|\\", ""),
    (r"[| ]+", " "),
    (r"(?m)^ | $", ""),
    (r"(?<=[a-zà-ù])[-\xad]\n(?=[a-zà-ù])|\xad", ""),
    (r"(?<=[0-9])-\n(?=[0-9])", "-"),
    (rf"(^|(?<!dice|vita)(?<!hd|dv)[,;:-] )([0-9]{{1,4}}) ?{HP_WORDS}(?=[,;.]|$)", r"\1hp \2"),
    (r"(^|[,;:-] )([0-9]{1,2}(?:[+-][0-9])?) ?(HD|DV)(?=[,;.]|$)", r"\1\3 \2"),
)
_UNFINISHED = re.compile(
    r"(?:[,;×+/(\[&:-]|\b(?:or|and|of|the|with|a|o|e|di|del\w{0,2}|con|da|il|la|per|su|x|DC|CD))$"
)
_SCORES_END = re.compile(r"Punteggi: [0-9a-z ]*$")
_CONTINUES = re.compile(r"[a-zà-ù0-9(\[)\]×+&/½-]")


def whole_lines(text: str) -> Steps[list[str]]:
    """The lines of a text as its author meant them. Blank ones stay, as empty strings."""
    text = unicodedata.normalize("NFKC", inert(text).replace("½", "1/2").replace("″", '"'))
    text = "\n".join(" ".join(line.split()) for line in plain(text).splitlines())
    text = re.sub(r"[\x00-\x09\x0b-\x1f\ud800-\udfff]", "", text)
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE | re.MULTILINE)
        yield MENDING, 0
    text = re.sub(rf"(?i)\b(?:{ATTACK_KIND})\s?:", lambda m: m[0].replace("\n", " "), text)
    text = labelled_scores(text)
    text = re.sub(r"(?m)^[ ,;.]+", "", text)
    lines, pieces = [""], text.split("\n")
    for done, line in enumerate(pieces):
        yield MENDING, done / len(pieces)
        if line and _is_broken(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _is_broken(before: str, line: str) -> bool:
    """Whether a line goes on from the one before it."""
    if not before or len(before) > MAX_LINE or TITLE in (line[0], before[0]):
        return False
    end = before[-200:]
    if _SCORES_END.search(end):
        return False
    is_open = end.count("(") > end.count(")") or end.count("[") > end.count("]")
    if _opens_a_block(line) and not is_open:
        return bool(_CONTINUES.match(line)) and not labels(end) and end[-1].isalpha()
    if is_open or end[-1] in ",;" or _splits_a_label(end, line):
        return True
    found = labels(line[:100])
    if found and not found[0].start and not (line[0].islower() and _is_prose(end, line, found[0])):
        return False
    if _CONTINUES.match(line):
        return not (line[0].isdigit() and end[-1] == ".")
    # The rest of a one-line block: «SV D14», then «W15 P16, ML 7».
    is_named = found and (found[0].key in CORE or ":" in line[: found[0].start])
    goes_on = (found and not is_named) or re.match(r"[A-Z][0-9]", line)
    if end[-1] != "." and len(labels(end)) > 2 and (goes_on or whole_label(end.split()[-1])):
        return True
    return bool(_UNFINISHED.search(end))


def _is_prose(end: str, line: str, label: Label) -> bool:
    """Whether a label in small letters is just the next word: «makes three», «attacks: one…»."""
    in_a_sentence = not labels(end) and end.count(" ") > 2
    return label.key not in CORE and (in_a_sentence or ":" not in line[: label.end])


def _splits_a_label(end: str, line: str) -> bool:
    """As «Classe» and «Armatura 15» do."""
    left, right = end.split(), line.partition(":")[0].split()[:2]
    pairs = ((left[-m:], right[:n]) for m in (1, 2) for n in (1, 2))
    return any(whole_label(" ".join(a + b)) and b and b[0].isalpha() for a, b in pairs)


def _opens_a_block(line: str) -> bool:
    """Whether it starts like `goblin: AC 6`, and so is new whatever its first letter."""
    found = labels(line[:100])
    name = line[: found[0].start].rstrip() if found else ""
    return (
        bool(re.fullmatch(r"[^,;:]+(?::| -| \()", name))
        and found[0].key in CORE
        and not labels(name)
    )
