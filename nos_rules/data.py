"""JSON text, read within limits, and the records that go to it and come back."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from typing import Any, Self

from nos_rules.errors import RulesError, as_python
from nos_rules.fields import Checked
from nos_rules.serialiser import public

MAX_DEPTH = 40
MAX_CONTAINERS = 2_500_000  # in 20 MB, denser than any real fight
MAX_CHARACTERS = 5_000_000

_ESCAPES = re.compile(rb"\\.", re.DOTALL)
_PLAIN = bytes(set(range(256)) - set(b'[]{}"'))
_DEEPER = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def compact(data: Any) -> bytes:
    """JSON data on one line, in UTF-8."""
    return _encode(data).encode("utf-8", "replace")


def parse_json(text: str | bytes, what: str = "Il testo JSON", limit: int = MAX_CHARACTERS) -> Any:
    """The data in some JSON, given as text or in UTF-8. A refusal calls it `what`."""
    if not isinstance(text, str | bytes) or len(text) > limit:
        raise RulesError(f"Serve un testo JSON di non più di {limit} caratteri.")
    raw = text.encode("utf-8", "replace") if isinstance(text, str) else text
    if (containers := raw.count(b"[") + raw.count(b"{")) > MAX_CONTAINERS:
        raise RulesError(f"{what} è danneggiato: contiene troppi elenchi.")
    if containers > MAX_DEPTH and _nesting(raw) > MAX_DEPTH:
        raise RulesError(f"{what} è troppo annidato: il limite è di {MAX_DEPTH} livelli.")
    try:
        return json.loads(raw.decode("utf-8"))
    except ValueError as error:
        place = f" (riga {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise RulesError(f"{what} è incompleto o danneggiato{place}.") from None


def _nesting(text: bytes) -> int:
    """How deep some JSON goes. Ask before parsing: in a browser, an overflow ends Python."""
    marks = _ESCAPES.sub(b"", text).translate(None, _PLAIN)
    outside_texts = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(map(_DEEPER.__getitem__, outside_texts)), default=0)


class Stored(Checked):
    """A record that stands alone as JSON, with the same data in a save, a link and the store."""

    def to_dict(self) -> dict[str, Any]:
        """Its fields as plain data, less those at their default."""
        data: dict[str, Any] = public(type(self)).write(self)
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The record that `to_dict` gave."""
        record: Self = public(cls).read(data)
        return record

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The record that `to_json` wrote."""
        return cls.from_dict(parse_json(text))


def to_data(value: Any) -> Any:
    """A result as JSON data for other programs, never to be read back. Fractions become floats."""
    if isinstance(value, tuple | list):
        return [to_data(each) for each in value]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, Mapping):
        return {str(key): to_data(each) for key, each in value.items()}
    if not is_dataclass(value):
        return as_python(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    shown = (each.name for each in fields(value) if each.repr and not each.name.startswith("_"))
    return {name: to_data(getattr(value, name)) for name in shown}
