"""Reading a user's file: within a limit of size, and as text."""

import io
import os
import unicodedata
from pathlib import Path

from nos_rules.errors import RulesError, quoted

# A path, what the file holds, or a text that needs no decoding, such as one from the store.
File = str | os.PathLike[str] | bytes | io.StringIO

# Bytes alone cannot tell a short Mac or DOS file from a Windows one, so those are never guessed.
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"
_NOT_TEXT = "Non è un file di testo, oppure ha un'altra codifica: salvalo in UTF-8."


def size_text(size: int) -> str:
    """A limit of size as the manual states it."""
    return f"{size // 1_000_000} MB" if size >= 1_000_000 else f"{size // 1000} kB"


def within(size: int, limit: int) -> None:
    """Refuse a file past its limit."""
    if size > limit:
        raise RulesError(f"Il file è troppo grande: il limite è di {size_text(limit)}.")


def read_bytes(file: File, limit: int) -> bytes:
    """What a file holds. Never more than the limit is read."""
    if isinstance(file, io.StringIO):
        data = file.getvalue()[: limit + 1].encode("utf-8", "replace")
    elif isinstance(file, bytes | bytearray | memoryview):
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


def read_text(file: File, limit: int, encoding: str | None = None) -> str:
    """The text of a file, with plain line ends and whole accents.

    >>> {read_text("Niccolò".encode(each), 100) for each in ("cp1252", "utf-8-sig", "utf-16")}
    {'Niccolò'}
    """
    data = read_bytes(file, limit)
    encoding = "utf-8-sig" if isinstance(file, io.StringIO) else encoding or encoding_of(data)
    if not encoding:
        raise RulesError(_NOT_TEXT)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError:
        raise RulesError(_NOT_TEXT) from None
    except LookupError:
        raise RulesError(f"Non conosco la codifica {quoted(encoding)}.") from None
    return unicodedata.normalize("NFC", text)


def encoding_of(data: bytes) -> str | None:
    """The form of Unicode that some bytes are in, or Windows-1252; None if neither fits."""
    import chardet  # the site fetches it only when a reader opens a file

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
