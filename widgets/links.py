"""Share links. The data is in the fragment, which a browser sends to no server; never code."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nos_rules import RulesError
from nos_rules.data import parse_json
from nos_rules.errors import quoted
from nos_rules.explain import listed
from nos_rules.settings import BaseSettings, added_settings, printed, values_over
from nos_widgets import house

VERSION = 2
ADDED, CODE = "aggiunte", "codice"  # among the rules: added settings, and the names of code
MAX_CHARACTERS = 8000
MAX_UNPACKED = 500_000  # bytes

_LINK = re.compile(r"(?P<kind>[a-z]+)=(?P<version>[0-9]{1,4})\.(?P<packed>.*)", re.DOTALL)
_DAMAGED = "Il link è incompleto o rovinato: fattelo mandare di nuovo, per intero."


def fragment(kind: str, data: Mapping[str, Any]) -> str:
    """What goes after the # of a link of some kind, such as "attacco" or "regole"."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(packed) > MAX_CHARACTERS or len(text) > MAX_UNPACKED:
        raise RulesError(
            f"È troppo per un link, che ha un limite di {MAX_CHARACTERS} caratteri: usa un file."
        )
    return f"{kind}={VERSION}.{packed}"


def read(kind: str, text: str) -> dict[str, Any] | None:
    """The data in a fragment; None if it is no link of this kind, such as a rule's anchor."""
    if not text.startswith(f"{kind}="):
        return None
    if not (link := _LINK.fullmatch(text)):
        raise RulesError(_DAMAGED)
    if not 1 <= int(link["version"]) <= VERSION:
        raise RulesError("Questo link viene da un'edizione più recente del libro.")
    if len(link["packed"]) > MAX_CHARACTERS:
        raise RulesError(f"Il link supera il limite di {MAX_CHARACTERS} caratteri.")
    if not isinstance(data := parse_json(_unpacked(link["packed"])), dict):
        raise RulesError(_DAMAGED)
    return _from_version_1(kind, data) if int(link["version"]) == 1 else data


def _from_version_1(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """It left out the settings at their defaults, and two defaults of NOS were not today's."""
    key = {"attacco": "rules", "duello": "rules", "incontro": "rules", "regole": "nos"}.get(kind)
    if key is None:
        return data
    if kind == "incontro":
        data = data | {"assumptions": _without_deflecting(data.get("assumptions", {}))}
    return data | {
        key: {"secondi_per_round": 10, "difficolta_ts": "Comune"} | part(data, key, dict)
    }


def _without_deflecting(assumptions: Any) -> dict[str, Any]:
    """In version 1, tactics that did not speak of deflecting meant never."""
    require(isinstance(assumptions, dict))
    given: dict[str, Any] = {"party": {}, "foes": {}, "own": []} | assumptions
    tactics = [given["party"], given["foes"], *part(given, "own", list)]
    require(all(isinstance(each, dict) for each in tactics))
    party, foes, *own = ({"deflecting": "mai"} | each for each in tactics)
    return given | {"party": party, "foes": foes, "own": own}


def _unpacked(packed: str) -> str:
    """zlib's checksum tells a link that was cut short, or changed on its way."""
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(base64.urlsafe_b64decode(packed + "==="), MAX_UNPACKED).decode()
    except (ValueError, zlib.error):
        raise RulesError(_DAMAGED) from None
    if not stream.eof:
        raise RulesError(_DAMAGED)
    return text


def part(data: Mapping[str, Any], key: str, kind: type = object) -> Any:
    """What a link must hold under a key."""
    require(key in data and isinstance(data[key], kind))
    return data[key]


def require(holds: bool) -> None:
    """Refuse a link of which this is not true: we made none like it."""
    if not holds:
        raise RulesError(_DAMAGED)


def changed(settings: BaseSettings) -> dict[str, Any]:
    """The rules that a link carries: the values that are not the book's, and the names of code."""
    values = values_over(settings, printed(settings))
    added = {each.key: values.pop(each.key) for each in added_settings(settings).values()}
    beyond = {ADDED: added, CODE: _code(settings)}
    return values | {key: each for key, each in beyond.items() if each}


def received(game: str, data: Any) -> Any:
    """The settings that `changed` describes, with the code in force here. See `missing`."""
    own = getattr(house.current(), game)
    require(isinstance(data, dict) and isinstance(data.get(ADDED, {}), dict))
    known = {each.key for each in added_settings(own).values()}
    values = {key: value for key, value in data.items() if key not in (ADDED, CODE)}
    values |= {key: value for key, value in data.get(ADDED, {}).items() if key in known}
    return replace(own, attack_kinds=()).with_values(printed(own).to_dict() | values)


def missing(data: Any, own: BaseSettings) -> str:
    """A sentence about what a link's rules name, and these settings lack."""
    named = data.get(CODE, [])
    require(isinstance(named, list) and all(isinstance(each, str) for each in named))
    here = {*_code(own), *own.to_dict()}
    lacked = [quoted(name) for name in (*named, *data.get(ADDED, ())) if name not in here]
    if not lacked:
        return ""
    return f"Un link non contiene codice, e qui mancano queste sue regole: {listed(lacked)}."


def _code(settings: BaseSettings) -> list[str]:
    added = *(each.key for each in settings.actions), *(each.name for each in settings.conditions)
    return [*settings.replaced, *added]


def differences(sent: BaseSettings, own: BaseSettings) -> str:
    """Where a link's house rules are not the reader's, in sentences."""
    values = (
        (each, getattr(sent, name), getattr(own, name, None))
        for name, each in sent.declared().items()
    )
    told = [each.sentence(value) for each, value, mine in values if value != mine]
    added = (kind.name for kind in sent.attack_kinds if kind not in own.attack_kinds)
    return " ".join([*told, *(f"C'è l'attacco «{name}»." for name in added)])


def left_out(settings: BaseSettings, there: BaseSettings) -> str:
    """A sentence about the replaced rules that do not hold `there`, since no link carries them."""
    theirs = there.replacements
    names = ", ".join(n for n, rule in settings.replacements.items() if theirs.get(n) is not rule)
    return f"Il link non porta con sé il codice che hai modificato ({names})." if names else ""
