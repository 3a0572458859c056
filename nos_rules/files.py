"""Reading a user's file: within a limit of size, and in whatever encoding their program chose."""

import codecs
import os
from pathlib import Path

from nos_rules.errors import RulesError

File = str | os.PathLike[str] | bytes  # a path, or what the file holds

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # it starts like UTF-16's, so it goes first
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = "Non è un file di testo, oppure è danneggiato."


def size_text(size: int) -> str:
    """A limit of size as the manual states it."""
    return f"{size // 1_000_000} MB" if size >= 1_000_000 else f"{size // 1000} kB"


def within(size: int, limit: int) -> None:
    """Refuse a file past its limit."""
    if size > limit:
        raise RulesError(f"Il file è troppo grande: il limite è di {size_text(limit)}.")


def read_bytes(file: File, limit: int) -> bytes:
    """What a file holds. Never more than the limit is read."""
    if isinstance(file, bytes | bytearray | memoryview):
        data = bytes(file[: limit + 1])
    else:
        try:
            with Path(file).expanduser().open("rb") as opened:
                data = opened.read(limit + 1)
        except FileNotFoundError:
            raise RulesError(f"Il file «{file}» non esiste.") from None
        except (OSError, ValueError, RuntimeError):
            raise RulesError(f"Non riesco ad aprire il file «{file}».") from None
    within(len(data), limit)
    return data


def decode(data: bytes) -> str:
    """The text of a file saved on Windows, macOS or Linux, with plain line ends.

    >>> decode("Niccolò".encode("cp1252")) == decode("Niccolò".encode("utf-16")) == "Niccolò"
    True
    """
    try:
        text = data.decode(_wide(data)) if _wide(data) else _narrow(data)
    except UnicodeError:
        raise RulesError(_NOT_TEXT) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if "\x00" in text:
        raise RulesError(_NOT_TEXT)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _wide(data: bytes) -> str:
    """The encoding, if it takes more than a byte for each letter."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) * 3 > min(len(data), 200):
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _narrow(data: bytes) -> str:
    """UTF-8, or else the old code page in which the accents come out as Italian ones."""
    data = data.removeprefix(codecs.BOM_UTF8)  # some programs put it before Windows-1252 too
    try:
        return data.decode("utf-8")
    except UnicodeError:
        readings = (data.decode(page, "replace") for page in ("cp1252", "mac-roman", "cp850"))
        return max(readings, key=lambda text: sum(map(text.count, "àèéìòùÀÈ’…“”«»")))
