"""Reading rolls out of the text of a chat room."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from nos_rules.errors import INVISIBLE, RulesError, quoted
from nos_rules.frames import Row, TableRow, TableRows

MAX_TEXT = 100_000  # characters
MAX_ROLLS = 500
MAX_FACES = 1000
_LOOK_BACK = 200  # characters before a roll, in which its name and time must lie
_MAX_NAME_WORDS = 6

# Possessive repeats: no text makes the search go back over what it has read.
_NUMBER = r"([-−+]?[0-9]++(?:[.,][0-9]++)?+)"
_ROLL = re.compile(rf"\blancia\s++{_NUMBER}\s++su\s++{_NUMBER}", re.IGNORECASE)
_TIME = re.compile(r"(?<![0-9])[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2})?(?![0-9.])(?: ?[AP]M\b)?")
_WORD = re.compile(r"\w(?:[\w'’.-]*\w)?['’]?|\S")
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "dott", "sig", "prof", "sgt", "lt", "st", "jr"})
_PARTICLES = frozenset(
    {"de", "del", "della", "di", "da", "van", "von", "der", "la", "le", "il", "lo"}
)
_NO_NAME_ENDS = re.compile(r"\S (?:e|ed|ma|che|poi|se|non|quindi) *$")  # «Eva si gira e lancia…»
_FRAME = "*:<>[]()| "  # what a room may print around a name; a time has become "|"
_SYSTEM = re.compile(
    r"[\W\d_]*(?:(?:sistema|system|dad[oi]|bot|chat)[\W\d_]*)?(?:(?:il|lo|la) |l')?"
)
_GOES_ON = re.compile(r" ++[a-zà-ù]|[^|]*[?»”]")  # after the roll, as a sentence would
# Where a paste that ends in a roll meets one that starts with a time.
_SEAM = re.compile(r"(?<=su [0-9])([0-9]{0,2}?)(?=(?:[01][0-9]|2[0-3]):[0-9]{2})")
_LINE_START = re.compile(rf"(?<= )(?<!alle )(?=[\[(]?{_TIME.pattern})")
_MID_SENTENCE = re.compile(r"\w[\w ]*+(?::|>|\]) *+[^|]*[^\W\d][ ,\"«“]*")
_SHOWN = 160  # characters of a line


@dataclass(frozen=True)
class ChatRoll(TableRow):
    """A roll as the room printed it."""

    name: str
    value: int
    faces: int
    time: str = ""  # if its line shows one

    def __str__(self) -> str:
        return f"{self.name} lancia {self.value} su {self.faces}"

    def _row(self) -> Row:
        return {"ora": self.time, "nome": self.name, "lancia": self.value, "su": self.faces}


class Voice(Enum):
    """Who wrote the words of a roll, as far as its line shows."""

    ROOM = auto()  # its line has nothing else but a time, the room's own tag or other rolls
    UNSURE = auto()  # it has other words around it, which may be lines run together with it
    TALK = auto()  # it is part of somebody's sentence


class Found(NamedTuple):
    """The words of a roll in a text: the roll or what is wrong with it, and its line."""

    roll: ChatRoll | RulesError
    voice: Voice
    line: str
    number: int  # of the line


def read_rolls(text: str) -> TableRows[ChatRoll]:
    """The rolls that the room printed in a text, in order. An impossible roll is refused.

    The words of a roll with other words before or after them are somebody's talk, and are skipped.

    >>> room = "21:04 Mary Jane lancia 2 su 4\\n21:05 Eva lancia 2 su 4 dei suoi coltelli"
    >>> [(r.name, r.value, r.faces) for r in read_rolls(room)]
    [('Mary Jane', 2, 4)]

    Args:
        text: Up to 100,000 characters and 500 rolls, on dice of up to 1,000 faces.

    Returns:
        A list. Each roll has `.name`, `.value`, `.faces`, and `.time` if its line shows one.
    """
    rolls = TableRows[ChatRoll]()
    for found in scan(text):
        if found.voice is not Voice.ROOM:
            continue
        if isinstance(found.roll, RulesError):
            raise found.roll
        rolls.append(found.roll)
    return rolls


def scan(text: str, names: tuple[str, ...] = ()) -> list[Found]:
    """All that reads like a roll in the text. Known names are found even in lower case."""
    if not isinstance(text, str):
        raise RulesError(f"Serve il testo della chat, non {quoted(text)}.")
    if len(text) > MAX_TEXT:
        raise RulesError(
            f"Il testo è troppo lungo: il limite è di {MAX_TEXT} caratteri. "
            "Incolla solo le ultime righe."
        )
    found: list[Found] = []
    for number, line in enumerate(_lines(text)):
        found += islice(_in_line(line, number, names), MAX_ROLLS + 1)
        if len(found) > MAX_ROLLS:
            raise RulesError(f"Troppi tiri in una volta: il limite è {MAX_ROLLS}.")
    return found


@lru_cache(maxsize=512)
def plain(name: str) -> str:
    """A name as it is compared: without case, accents, dots or curly apostrophes."""
    letters = unicodedata.normalize("NFKD", name.replace("’", "'").replace(".", " ").casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def _lines(text: str) -> list[str]:
    """The room's lines. If a paste has lost every line break, the times show where they were."""
    text = INVISIBLE.sub("", text).strip()
    if len(text.splitlines()) == 1 and _TIME.match(text.lstrip("[(")):
        text = _LINE_START.sub("\n", text)
    return _SEAM.sub(r"\1\n", text).splitlines()


def _in_line(line: str, number: int, names: tuple[str, ...]) -> Iterator[Found]:
    """The rolls of one line of text, which may be several of the room's run together."""
    matches = list(_ROLL.finditer(line))
    end, time, voice = 0, "", Voice.ROOM
    for match, following in zip_longest(matches, matches[1:]):
        before = line[max(end, match.start() - _LOOK_BACK) : match.start()]
        time = [time, *_TIME.findall(before)][-1]
        before = unicodedata.normalize("NFC", _TIME.sub("|", before))
        name, end = _name(before, names), match.end()
        after = _TIME.sub("|", line[end : following.start() if following else None][:_LOOK_BACK])
        if _in_quotes(line[: match.start()]) or (voice is Voice.TALK and "|" not in before):
            voice = Voice.TALK
        else:
            voice = _voice(before, name)
        if voice is not Voice.TALK and not (following and _is_name(after, names)):
            voice = _voice_after(after, voice, last=not following)
        shown = line[max(end - _SHOWN, 0) :][: _SHOWN + 40].strip()
        yield Found(_roll(name, match[1], match[2], time), voice, shown, number)


def _in_quotes(before: str) -> bool:
    opened = any(before.rfind(left) > before.rfind(right) for left, right in ("«»", "“”"))
    return opened or before.count('"') % 2 == 1


def _voice(before: str, name: str) -> Voice:
    """Judged from the text before «lancia», which ends with this name."""
    lead, _, after = plain(before.replace(".", "!")).rpartition(
        plain(name.replace(".", "!")) or " "
    )
    opening = lead.rpartition("|")[2].lstrip("])*<[( -")
    if _MID_SENTENCE.fullmatch(opening) or _NO_NAME_ENDS.search(before):
        return Voice.TALK
    return Voice.ROOM if _SYSTEM.fullmatch(lead) and ":" not in after else Voice.UNSURE


def _voice_after(after: str, voice: Voice, last: bool) -> Voice:
    """The same, once the text that follows the roll is known too."""
    own = after.partition("|")[0]
    if last and own == after and _GOES_ON.match(own):
        return Voice.TALK
    return Voice.UNSURE if any(map(str.isalpha, own)) else voice


def _is_name(text: str, names: tuple[str, ...]) -> bool:
    """Whether the text between two rolls is only the name of who made the second."""
    return _voice(text, _name(text, names)) is Voice.ROOM


def _name(before: str, names: tuple[str, ...]) -> str:
    """The name at the end of the text before «lancia»."""
    words = _last_words(before.rstrip().rstrip(_FRAME))
    guess = _proper_name(words)
    capitalised = any(map(_is_capitalised, guess))
    # A known name may be longer than the guess, never shorter: Mary Jane is not Jane.
    tail = plain(before).rstrip(_FRAME)
    least = len(plain(" ".join(guess))) if capitalised else 0
    for name in sorted(names, key=len, reverse=True):
        known = plain(name).rstrip(_FRAME)
        whole_word = not tail.removesuffix(known)[-1:].isalnum()
        if known and len(known) >= least and tail.endswith(known) and whole_word:
            return name
    return " ".join(guess)


def _last_words(text: str) -> list[str]:
    """The words after the last punctuation mark. The dot of «Dr.» or «J.» is not one."""
    words: list[str] = []
    for token in _WORD.findall(text):
        last = words[-1] if words else ""
        if token == "." and (last.casefold() in _TITLES or (len(last) == 1 and last.isupper())):
            words[-1] += "."
        elif token[0].isalnum() or token[0] == "_":
            words.append(token)
        else:
            words = []
    return words[-_MAX_NAME_WORDS:]


def _proper_name(words: list[str]) -> list[str]:
    """The capitalised words at the end, with «de» or «van» between them; or else all the words."""
    start = len(words)
    for at in reversed(range(len(words))):
        if _is_capitalised(words[at]):
            start = at
        elif words[at] not in _PARTICLES and not words[at].isdigit() and start < len(words):
            break
    return words[start:] or words


def _is_capitalised(word: str) -> bool:
    return word != word.lower()


def _roll(name: str, value: str, faces: str, time: str) -> ChatRoll | RulesError:
    said = quoted(f"{name[:20]} lancia {value[:12]} su {faces[:12]}".strip())
    if not name:
        return RulesError(f"{said}: non si capisce chi ha tirato.")
    if not faces.isdigit() or len(faces) > 9 or not 1 <= int(faces) <= MAX_FACES:
        return RulesError(f"{said} è impossibile: un dado ha da 1 a {MAX_FACES} facce.")
    if not value.isdigit() or len(value) > 9 or not 1 <= int(value) <= int(faces):
        return RulesError(f"{said} è impossibile: un §{faces} dà da 1 a {faces}.")
    return ChatRoll(name, int(value), int(faces), time)
