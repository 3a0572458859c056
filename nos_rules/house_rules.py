"""The house rules of both games, and the small TOML file that holds them."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nos_rules import hell_dawn, nos
from nos_rules.errors import RulesError, quoted, suggestion, unknown
from nos_rules.files import File, read_text
from nos_rules.settings import ATTACK_NUMBERS, ATTACKS_KEY, BaseSettings, Setting

MAX_BYTES = 50_000
MAX_LINE = 500  # of a line that is not a comment
_MAX_BRACKETS = 50

GAMES: dict[str, type[BaseSettings]] = {"nos": nos.Settings, "hell_dawn": hell_dawn.Settings}
Values = dict[str, dict[str, Any]]  # by game, then by key
_Known = dict[str, tuple[str, Setting]]  # each key's game and setting

_HEADING = """\
# Regole della casa per Nell'oscuro sotterraneo [nos] e Hell Dawn: London [hell_dawn].
# Cambia ciò che sta a destra del segno =. Le righe che togli tornano al valore predefinito.
"""
_TYPOGRAPHY = str.maketrans("“”„«»\u2018’−–", 5 * '"' + "''--")
_TRUTHS = {"sì": True, "si": True, "vero": True, "true": True}
_TRUTHS |= {"no": False, "falso": False, "false": False}
_UNQUOTED = re.compile(r"(\w+) *= *([\w+][\w +.,-]*?) *(?:#.*)?")


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """A group's settings for each game. `HouseRules()` is the book as printed."""

    nos: "nos.Settings" = field(default_factory=nos.Settings)
    hell_dawn: "hell_dawn.Settings" = field(default_factory=hell_dawn.Settings)


def read_house_rules(file: File, over: HouseRules | None = None) -> HouseRules:
    """The house rules in a file, given by its path or its bytes, `over` an edition's or the book's.

    >>> read_house_rules(b'[nos]\\ndado_reazione = "2d6"').nos.reaction_die
    '2d6'
    """
    base = over or HouseRules()
    return with_values(base, read_values(file, base))


def with_values(base: HouseRules, values: Values) -> HouseRules:
    """Some rules with these values over them."""
    games: dict[str, Any] = {g: getattr(base, g).with_values(values.get(g, {})) for g in GAMES}
    return HouseRules(**games)


def read_values(file: File, base: HouseRules, strays: list[str] | None = None) -> Values:
    """What a file sets. A key that `base` lacks is refused, unless `strays` is there to take it."""
    given: Values = {game: {} for game in GAMES}
    known = {e.key: (game, e) for game in GAMES for e in getattr(base, game).declared().values()}
    for section, values in _parse(read_text(file, MAX_BYTES)).items():
        if not isinstance(values, dict):  # a setting above every heading: its key tells the game
            section, values = _known(section, known)[0], {section: values}
        game = re.sub("[ -]", "_", section.lower())
        if game not in GAMES:
            raise unknown("Sezione", section, GAMES)
        for key, value in values.items():
            if key.lower() in given[game]:
                raise RulesError(f"La voce «{key.lower()}» compare due volte.")
            if key.lower() == ATTACKS_KEY:
                given[game][ATTACKS_KEY] = _attacks(value)
            elif strays is not None and key.lower() not in known:
                strays.append(key)
            else:
                given[game][key.lower()] = _value(_setting(game, key, known), value)
    return given


def write_house_rules(rules: HouseRules) -> str:
    """The text of the file: every setting, under a comment that gives its choices."""
    lines = [_HEADING]
    for game in GAMES:
        settings = getattr(rules, game)
        lines.append(f"[{game}]\n")
        for name, declared in settings.declared().items():
            default = _written(declared.default)
            lines.append(f"# {declared.label}: {_choices(declared)}. Predefinito: {default}.")
            lines.append(f"{declared.key} = {_written(getattr(settings, name))}\n")
        lines += _attack_sections(game, settings.to_dict().get(ATTACKS_KEY, {}))
    return "\n".join(lines)


def write_values(values: Values) -> str:
    """The text of a file that sets these alone."""
    lines = []
    for game, given in values.items():
        plain = (f"{key} = {_written(v)}" for key, v in given.items() if key != ATTACKS_KEY)
        lines += [f"[{game}]", *plain, *_attack_sections(game, given.get(ATTACKS_KEY, {}))]
    return "\n".join(lines)


def _attack_sections(game: str, kinds: dict[str, dict[str, int]]) -> Iterator[str]:
    for kind, numbers in kinds.items():
        yield f"[{game}.{ATTACKS_KEY}.{json.dumps(kind, ensure_ascii=False)}]"
        yield "".join(f"{key} = {value}\n" for key, value in numbers.items())


def _written(value: int | str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _choices(declared: Setting) -> str:
    if declared.choices is None:
        return "true (sì) o false (no)"
    if isinstance(declared.choices, range):
        return f"da {declared.choices[0]} a {declared.choices[-1]}"
    return ", ".join(map(_written, declared.choices))


def _parse(text: str) -> dict[str, Any]:
    """TOML, forgiving what word processors and non-programmers do to quotes and spaces."""
    if not text.strip():
        raise RulesError("Il file è vuoto.")
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    lines = [" ".join(line.split()) for line in text.split("\n")]
    lines = ["" if line.startswith(("#", "```")) else line for line in lines]
    for at, line in enumerate(lines):
        if len(line) > MAX_LINE:
            raise RulesError(f"Riga {at + 1}: il limite è di {MAX_LINE} caratteri per riga.")
        if match := _UNQUOTED.fullmatch(line):
            lines[at] = f'"{match[1]}" = "{match[2]}"'
    # Counted before parsing: in a browser, a stack overflow ends Python instead of raising.
    if sum(line.count("[") + line.count("{") for line in lines) > _MAX_BRACKETS:
        raise RulesError("Il file ha troppe parentesi: qui non servono elenchi annidati.")
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        if not place:
            raise RulesError("Non è un file di regole della casa, oppure è incompleto.") from None
        twice = "overwrite" in str(error) or "twice" in str(error)
        cause = "compare due volte" if twice else 'non ha la forma chiave = "valore"'
        raise RulesError(f"Riga {place[1]}: {quoted(lines[int(place[1]) - 1])} {cause}.") from None


def _known(key: str, known: _Known) -> tuple[str, Setting]:
    if key.lower() not in known:
        raise RulesError(f"La voce {quoted(key)} non esiste.{suggestion(key, known)}")
    return known[key.lower()]


def _setting(game: str, key: str, known: _Known) -> Setting:
    its_game, declared = _known(key, known)
    if its_game != game:
        raise RulesError(f"La voce «{key}» va nella sezione [{its_game}], non in [{game}].")
    return declared


def _attacks(kinds: object) -> dict[str, dict[str, object]]:
    if not isinstance(kinds, dict) or not all(isinstance(each, dict) for each in kinds.values()):
        keys = ", ".join(key for key, _ in ATTACK_NUMBERS.values())
        raise RulesError(
            f"Ogni attacco ha una sezione sua, come [nos.attacchi.furioso], con {keys}."
        )
    return {name: {key: _number(n) for key, n in each.items()} for name, each in kinds.items()}


def _number(value: object) -> object:
    typed = isinstance(value, str) and re.fullmatch("[+-]?[0-9]{1,9}", value.strip())
    return int(typed[0]) if typed else value


def _value(declared: Setting, value: object) -> int | str:
    if isinstance(value, list | dict):
        raise RulesError(f"{declared.key}: serve un valore solo ({_choices(declared)}).")
    if isinstance(value, str):
        word = value.strip().casefold()
        if declared.choices is None:
            value = _TRUTHS.get(word, value)
        elif isinstance(declared.choices, range):
            value = _number(word)
    elif isinstance(declared.choices, tuple):  # a flat 1 among dice may be typed with no quotes
        value = _written(value) if isinstance(value, int) else value
    try:
        return declared.checked(value)
    except RulesError as error:
        raise RulesError(f"Voce «{declared.key}». {error}") from None
