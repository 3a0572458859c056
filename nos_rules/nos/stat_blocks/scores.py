"""Ability scores, however a book lays them out, as one value: `Punteggi: 16for 9des`."""

import re

FROM_MODIFIERS = "modificatori"  # ends the value if the book gave only those

_ABILITIES = {"for": "for|forza|str|strength", "des": "des|destrezza|dex|dexterity"}
_ABILITIES |= {"cos": "cos|costituzione|con|constitution", "int": "int|intelligenza|intelligence"}
_ABILITIES |= {"sag": "sag|saggezza|wis|wisdom", "car": "car|carisma|cha|charisma"}
_INITIALS = (
    "s|f",
    "d",
    "c|co",
    "i",
    "w|s|sa",
    "ch|ca|c",
)  # in the same order, which tells them apart

_NAME = rf"(?:{'|'.join(_ABILITIES.values())})\b"
_MODIFIER = r"\s{0,3}\(?\s?[+-][0-9]{1,2}\s?\)?|\s?\(0\)| 0\b"
_SCORE = rf"(?:([0-9]{{1,2}})(?![0-9d])|-(?![0-9]))(?:{_MODIFIER}){{0,2}}"
_GAP = r"[\s,;:.=]{0,6}"
_TITLE = (
    r"(?:(?:punteggi di )?caratteristic(?:he|a)|punteggi|statistiche|attributi"
    r"|abilities|ability scores|attributes|statistics|stats)\s?:\s{0,2}"
)
_COLUMNS = (
    r"(?:(?:ability |caratteristica )?(?:score |punteggio )?mod\.?\s(?:save|ts|salv\w*)\.?\s{1,3})"
)
_PAIR = rf"{_COLUMNS}{{0,6}}{_NAME}{_GAP}{_SCORE}"
_IN_PAIRS = re.compile(rf"(?i)\b(?:{_TITLE})?{_PAIR}(?:{_GAP}{_PAIR}){{2,5}}")
_UNDER_A_HEADER = re.compile(
    rf"(?i)\b(?:{_TITLE})?(?:{_NAME}\s{{1,3}}){{6}}(?:\s{{0,3}}{_SCORE}){{6}}"
)
_SIGNED = r"([+-] ?[0-9]{1,2}|0)\b"
_SIX_MODIFIERS = _GAP.join(
    rf"(?:{initials}|{names})[ :]{{0,2}}{_SIGNED}"
    for initials, names in zip(_INITIALS, _ABILITIES.values(), strict=True)
)
_AS_MODIFIERS = re.compile(rf"(?i)\b(?:{_TITLE})?{_SIX_MODIFIERS}")
_SAVES = re.compile(r"(?i)\b(?:throws?|saves?|salvezza|ts|sv)\W*$")


def labelled_scores(text: str) -> str:
    """The text, with each list of abilities under our own label and ending its line."""
    text = _AS_MODIFIERS.sub(_from_modifiers, text)
    return _IN_PAIRS.sub(_scores, _UNDER_A_HEADER.sub(_scores, text))


def _scores(found: re.Match[str]) -> str:
    names = (
        next(key for key, words in _ABILITIES.items() if re.fullmatch(words, name, re.IGNORECASE))
        for name in re.findall(rf"(?i)\b{_NAME}", found[0])
    )
    pairs = zip(names, re.findall(_SCORE, found[0]), strict=False)
    listed = " ".join(f"{score}{name}" for name, score in pairs if score)
    return f"Punteggi: {listed}\n"


def _from_modifiers(found: re.Match[str]) -> str:
    if _SAVES.search(found.string[max(0, found.start() - 20) : found.start()]):
        return found[0]
    scores = (max(1, 10 + 2 * int(each.replace(" ", ""))) for each in found.groups())
    listed = " ".join(f"{score}{name}" for name, score in zip(_ABILITIES, scores, strict=True))
    return f"Punteggi: {listed} {FROM_MODIFIERS}\n"
