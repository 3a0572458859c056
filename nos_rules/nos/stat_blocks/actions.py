"""The attacks that a fifth-edition block writes as prose, and its multiattack."""

import re
from dataclasses import replace

from nos_rules import dice
from nos_rules.errors import RulesError, quoted
from nos_rules.nos.combatant import MAX_ROUTINES
from nos_rules.nos.equipment import MAX_MELEE_REACH, Weapon
from nos_rules.nos.roster import notation
from nos_rules.nos.roster.attack_text import COUNT_WORDS, guessed_kind
from nos_rules.nos.roster.printed import DICE, METRES_IN_A_FOOT, ReadingNotes
from nos_rules.nos.roster.routines import Routines, stems
from nos_rules.nos.spells import Effect
from nos_rules.nos.stat_blocks.labels import ATTACK_KIND

ROUNDS_IN_A_MINUTE = 10  # in those books

_SENTENCE = re.compile(r"(?<=[.!?])\s(?=[A-ZÀ-Ý])|(?<=\w{3}\.)\s(?=[a-z])")
_OPENING = re.compile(rf"(?i)\b({ATTACK_KIND})\s?[:.,]?\s?([+-])\s?([0-9]{{1,2}})\b")
_HIT = re.compile(r"(?i)\b(?:hit|colpito|colpisce|colpo|dann[oi]|successo)\s?:\s?")
_AMOUNT = rf"(?:[0-9]{{1,3}} ?\( ?({DICE}) ?\)|({DICE}|[0-9]{{1,3}}))"
_MORE = re.compile(rf"(?i)[^0-9.]{{0,40}}?\b(?:plus|più) {_AMOUNT}")
_REACH = re.compile(r"(?i)\b(reach|portata|range|gittata) ([0-9]+(?:[.,][0-9])?)(?:/[0-9]+)? ?(\w)")
_SAVE = re.compile(
    r"(?i)\b(str|dex|con|cha|wis|int)\w* sav"
    r"|salvezza (?:su|di|sulla|sul|sull') ?(for|des|cos|car|sag|int)"
)
_SAVES = {"str": "FOR", "dex": "DES", "con": "COS", "cha": "CAR", "wis": "CAR", "sag": "CAR"}
_MULTIATTACK = re.compile(r"(?i)multi-?attack|multi-?attacco|attacco multiplo")
_NUMBERS = COUNT_WORDS | {"once": 1, "twice": 2} | {str(n): n for n in range(1, 7)}


def read_actions(prose: str, report: ReadingNotes) -> tuple[Routines, str]:
    """The routines in a block's prose, and the prose that is left."""
    weapons: list[Weapon] = []
    multiattack, left = "", []
    for title, body in _paragraphs(prose):
        opening = _OPENING.match(body)
        if opening and len(weapons) < MAX_ROUTINES:
            weapons += _attack(title, opening, body, report)
        elif _MULTIATTACK.fullmatch(title) and not multiattack:
            multiattack = body
        else:
            left.append(f"{title}. {body}" if title else body)
    together = _multiattack(multiattack, weapons, report) if multiattack else ()
    alone = tuple((each,) for each in weapons if not any(each in routine for routine in together))
    return (together + alone)[:MAX_ROUTINES], " ".join(left)


def _paragraphs(prose: str) -> list[tuple[str, str]]:
    """Each trait's title, a sentence of a few words, and its text."""
    prose = re.sub(rf"(?i)(^|\n)([^\n.:]{{1,40}}):\s(?={_OPENING.pattern[4:]})", r"\1\2. ", prose)
    prose = re.sub(rf"(?i)({_MULTIATTACK.pattern[4:]}):", r"\1.", prose)
    sentences = _SENTENCE.split(prose)
    found: list[tuple[str, list[str]]] = [("", [])]
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        *before, last = sentence.split("\n")
        title = re.sub(r" ?\([^()]*\)", "", last).strip(". ")
        is_short = 0 < len(title.split()) <= 4 and not re.search("[0-9:]", title)
        heads = _OPENING.match(following) or _MULTIATTACK.fullmatch(title)
        if title and following and (heads or (is_short and not before)):
            found[-1][1].extend(before)
            found.append((title[:60], []))
        else:
            found[-1][1].append(sentence)
    return [(title, " ".join(" ".join(body).split())) for title, body in found if title or body]


def _attack(title: str, opening: re.Match[str], body: str, report: ReadingNotes) -> list[Weapon]:
    name = title.lower() or "attacco"
    hit = _HIT.search(body, opening.end())
    try:
        damage, rider = _damage(body[hit.end() :] if hit else "")
        effect = _effect(name, rider, report)
        weapon = Weapon(
            name,
            damage,
            to_hit=int(opening[2] + opening[3]),
            adds_strength=False,
            natural=guessed_kind(name).get("natural", False),
            on_hit=effect,
        )
    except RulesError as error:
        report.give_up(title or "Attacco", body, error)
        return []
    report.remark(name, rider)
    return [_placed(weapon, opening[1], body[: hit.start()] if hit else "", report)]


def _damage(text: str) -> tuple[str, str]:
    """A hit's dice, those after «plus» too, and the words that follow."""
    found = re.match(f"(?i){_AMOUNT}", text)
    if not found:
        raise RulesError("Non trovo il danno.")
    parts, at = [found[1] or found[2]], found.end()
    while len(parts) < 5 and (more := _MORE.match(text, at)):
        if re.match(r"(?i)[^.,]{0,30}\b(if|se|when|quando)\b", text[more.end() :]):
            break
        parts.append(more[1] or more[2])
        at = more.end()
    return str(dice.parse("+".join(parts))), text[at:]


def _placed(weapon: Weapon, kind: str, text: str, report: ReadingNotes) -> Weapon:
    """With its reach or its range. One that can also be thrown counts as a melee weapon."""
    in_melee = bool(re.search("(?i)melee|mischia", kind))
    if in_melee and re.search("(?i)ranged|distanza", kind):
        report.remark(weapon.name, "si può anche lanciare")
    found = _REACH.search(text)
    if not found:
        return replace(weapon, ranged=not in_melee)
    length = float(found[2].replace(",", "."))
    metres = round(length if found[3].lower() == "m" else length * METRES_IN_A_FOOT)
    usual = in_melee and not 2 < metres <= MAX_MELEE_REACH
    return replace(weapon, ranged=not in_melee, reach=None if usual else min(max(metres, 1), 1000))


def _effect(name: str, rider: str, report: ReadingNotes) -> Effect | None:
    """The TS that a hit calls for, with the damage or the paralysis that it avoids."""
    if not (save := _SAVE.search(rider)):
        return None
    word = (save[1] or save[2]).lower()
    ability = _SAVES.get(word, "CAR" if word == "int" else word.upper())
    report.convert(
        f"{name.capitalize()}: il TS è su {ability}, con la difficoltà di NOS e non la sua."
    )
    after = rider[save.end() :]
    if re.search("(?i)paral[iy]", after[:120]):
        minutes = re.search(r"(?i)\b([0-9]{1,2}) minut", after)
        rounds = int(minutes[1]) * ROUNDS_IN_A_MINUTE if minutes else 1
        report.convert(f"La paralisi dura {rounds} round, senza altri TS.")
        return Effect("paralisi", save=ability, rounds=str(rounds), helpless=True)
    known = notation.condition(after, ReadingNotes())
    title = known.name if known and not known.helpless else f"effetto di {name}"[:80]
    if harm := re.search(rf"(?i)[0-9]+ ?\( ?({DICE}) ?\)", after):
        report.convert(f"{name.capitalize()}: chi supera il TS non subisce il danno in più.")
        return Effect(title, save=ability, damage=harm[1])
    report.convert(f"{name.capitalize()}: l'effetto di un TS fallito lo applica il master.")
    return Effect(title, save=ability)


def _multiattack(text: str, weapons: list[Weapon], report: ReadingNotes) -> Routines:
    """Each way of filling the round that the text allows."""
    sentences = _SENTENCE.split(text)[:5]
    routines: list[tuple[Weapon, ...]] = []
    for sentence in sentences:
        if not re.search(r"(?i)\b(replace|sostitui|instead|invece|if|se)", sentence):
            routines += _ways(sentence.rpartition(":")[2], weapons)
    if not routines:
        report.give_up("Multiattacco", text, "Non capisco quali attacchi fa.")
    else:
        report.convert(f"Multiattacco {quoted(text)}: {len(routines[0])} attacchi a round.")
        report.remark("Multiattacco", text if len(sentences) > 1 else "")
    return tuple(dict.fromkeys(routines))


def _ways(sentence: str, weapons: list[Weapon]) -> list[tuple[Weapon, ...]]:
    ways: list[tuple[Weapon, ...]] = []
    count = 0
    for alternative in re.split(r"(?i),? (?:or|o|oppure) ", sentence)[:MAX_ROUTINES]:
        blows: list[Weapon] = []
        unnamed = ""
        for part in re.split(r"(?i),| (?:and|e|ed) ", alternative):
            said = [_NUMBERS[w] for w in re.findall(r"\w+", part.lower()) if w in _NUMBERS]
            count = said[0] if said else count
            if named := _named(part, weapons):
                blows += [named] * count
            elif said and re.search("(?i)attac", part):
                unnamed = part
        if blows:
            ways.append(tuple(blows))
        elif unnamed:
            ways += [(each,) * count for each in weapons if _fits(each, unnamed)]
    return ways


def _named(part: str, weapons: list[Weapon]) -> Weapon | None:
    """The attack that shares most words with the text. The creature's own name comes first."""
    words = stems(re.split(r"(?i)\b(?:makes?|effettua|compie|esegue|sferra)\b", part)[-1])
    best = max(weapons, key=lambda each: len(stems(each.name) & words), default=None)
    return best if best and stems(best.name) & words else None


def _fits(weapon: Weapon, words: str) -> bool:
    return not re.search("(?i)melee|mischia" if weapon.ranged else "(?i)ranged|distanza", words)
