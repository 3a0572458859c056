"""From a block's values to a combatant, with an account of how."""

import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from nos_rules.errors import RulesError, RulesWarning, quoted, whole
from nos_rules.explain import signed
from nos_rules.frames import TableRows
from nos_rules.nos.combatant import NUMBERS, Combatant
from nos_rules.nos.roster import printed
from nos_rules.nos.roster.arms import as_weapon
from nos_rules.nos.roster.cells import is_empty
from nos_rules.nos.roster.columns import SHEET
from nos_rules.nos.roster.printed import HP_WORDS, HitPoints, ReadingNotes
from nos_rules.nos.roster.routines import Routines, read_routines
from nos_rules.nos.stat_blocks.actions import read_actions
from nos_rules.nos.stat_blocks.blocks import SECTION, CreatureText, blocks
from nos_rules.nos.stat_blocks.labels import NOTE
from nos_rules.nos.stat_blocks.lines import TITLE
from nos_rules.nos.stat_blocks.scores import FROM_MODIFIERS
from nos_rules.progress import Steps, finished, mapped

MAX_CHARACTERS = 1_000_000
MAX_BLOCKS = 5000
MAX_VALUE = 500  # characters after one label
HIGHEST_MORALE = 12  # a higher one is from a game that rolls other dice

EXAMPLE = "Goblin: CA 13, DV 1, Att 1 × lancia (1d6), ML 7"
_REGENERATES = re.compile(
    rf"(?i)(?:regenerat|rigener)\w*(?::? ([0-9]{{1,3}})\b(?! round| turn)"
    rf"|.{{0,200}}?\b([0-9]{{1,3}}) ?{HP_WORDS})"
)
_RATING = re.compile(
    r"(?i)[ ,(\[-]+(?:cr|gs|challenge|(?:grado di )?sfida|creature|level|livello|lv|liv)\.?:? ?"
    r"-?[0-9]{1,2}(?:/[0-9])?(?: ?[(,;] ?[0-9.,]+ ?(?:xp|px|pe)\)?)?[)\]]?$"
)
_HOW_MANY = re.compile(
    r"([0-9]{1,3}) (?:[x×] )?(\D.*)|(.*?) ?(?:\(([0-9d+-]{1,7})\)|[x×] ?([0-9]{1,3}))"
)

Read = TypeVar("Read")


@dataclass(frozen=True)
class StatBlock:
    """One block as it was read. The sentences are Italian, to show to whoever pasted it.

    Attributes:
        name: What it is called.
        combatant: None if it cannot be one, and then `problem` says why.
        converted: How each value that needed it became a value of NOS. These readings are ours.
        remarks: What NOS has no rule for, and so went into the combatant's `notes`.
        unread: The values that we could not understand, also kept in `notes`.
    """

    name: str
    combatant: Combatant | None
    converted: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    problem: str = ""


class StatBlocks(TableRows[Combatant]):
    """Combatants, with in `blocks` the `StatBlock` that each came from."""

    def __init__(self, read: Iterable[StatBlock] = ()) -> None:
        self.blocks = tuple(read)
        super().__init__(block.combatant for block in self.blocks if block.combatant)


def read_stat_blocks(text: str) -> StatBlocks:
    """The creatures in pasted text: one-line, labelled or fifth-edition blocks, in either language.

    Attack bonuses and damage stay as printed, so FOR is not added again. Hit dice are d8 and
    give their average. A value that cannot be understood becomes a note, with a warning.

    Returns:
        A list of combatants. Each of its `blocks` tells what was `converted` and how, what was
        left among the `remarks`, and what stayed `unread`.

    Examples:
        >>> found = read_stat_blocks("Ghoul: AC 6 [13], HD 2 (9hp), Att 2 × claw (1d3), ML 9")
        >>> found[0].hp, found[0].armor_class, len(found[0].attacks)
        (9, 13, 2)
        >>> found.blocks[0].converted[0]
        'CA «6 [13]»: vale quella ascendente, 13.'
    """
    read = scan(text)
    for block in read:
        if block.problem:
            raise RulesError(f"{quoted(block.name)}: {block.problem}")
    if unread := [f"{block.name}. {sentence}" for block in read for sentence in block.unread]:
        warnings.warn("\n".join(unread), RulesWarning, stacklevel=2)
    return StatBlocks(read)


def scan(text: str) -> list[StatBlock]:
    """Every block in a text, those that cannot be combatants too."""
    return finished(scanning(text))


def scanning(text: str) -> Steps[list[StatBlock]]:
    """The steps of `scan`."""
    if not isinstance(text, str):
        raise RulesError(f"Serve il testo delle schede, non un {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise RulesError(f"Il testo è troppo lungo: il limite è di {MAX_CHARACTERS} caratteri.")
    found = yield from blocks(text)
    if not any(block.core for block in found):
        raise RulesError(
            f"Non trovo nessuna scheda: servono almeno la CA e i PF, o i dadi vita. "
            f"Per esempio: {EXAMPLE}"
        )
    if len(found) > MAX_BLOCKS:
        raise RulesError(f"Troppe schede: il limite è di {MAX_BLOCKS}.")
    return (yield from mapped("Leggo le schede…", lambda block: _Reader(block).result(), found))


class _Reader:
    """One block. A value that cannot be read costs only itself, unless no sheet can do without."""

    def __init__(self, block: CreatureText) -> None:
        self._block, self._report = block, ReadingNotes()
        self._texts: dict[str, list[str]] = {}
        self._prose = [line.lstrip(TITLE) for line in block.prose]
        self._labels = {value.key: value.label for value in block.values}
        for key, label, text in block.values:
            if key != NOTE and not is_empty(text):
                self._texts.setdefault(key, []).append(text)
            elif key == NOTE and label:
                self._report.remark(label, text)
            elif key == NOTE:
                self._prose.append(text)

    def result(self) -> StatBlock:
        name, appearing = self._name()
        try:
            made = self._combatant(name, appearing)
        except RulesError as error:
            return StatBlock(name, None, problem=str(error))
        report = self._report
        remarks = tuple(dict.fromkeys(report.remarks))
        return StatBlock(name, made, tuple(report.converted), remarks, tuple(report.unread))

    def _name(self) -> tuple[str, str]:
        """Its name, and the number of `Goblin (4)` or `4 Goblin`."""
        name, count = self._block.name.strip(" :"), ""
        if rating := _RATING.search(name):
            name = name[: rating.start()]
            self._report.remark("", rating[0].strip(" ,-"))
        if found := _HOW_MANY.fullmatch(name):
            name, count = found[2] or found[3], found[1] or found[4] or found[5]
        if not any(map(str.isalnum, name)):
            self._report.unread.append("Non trovo il nome: scrivilo prima della scheda.")
            return "Creatura", count
        return name.capitalize() if name.isupper() else name, count

    def _value(self, key: str, read: Callable[[str, ReadingNotes], Read]) -> Read | None:
        if key not in self._texts:
            return None
        text, *others = self._texts[key]
        for other in others:
            self._report.remark(self._labels[key], other)
        try:
            return read(_bounded(text), self._report)
        except RulesError as error:
            if key == "ca" or (key in ("pf", "dv") and not {"pf", "dv"} <= self._texts.keys()):
                raise RulesError(f"{self._labels[key]}. {error}") from None
            self._report.give_up(self._labels[key], text, error)
            return None

    def _combatant(self, name: str, appearing: str) -> Combatant:
        report, scores = self._report, self._scores()
        old_school = "thac0" in self._texts or ("dv" in self._texts and not scores)
        armor_class = self._value("ca", lambda t, r: printed.armor_class(t, r, old_school))
        if armor_class is None:
            raise RulesError("Manca la classe armatura (CA, o AC).")
        points = self._hit_points()
        if appearing := appearing or (str(len(points.each)) if points.each else ""):
            self._texts.setdefault("numero", [appearing])
            self._labels.setdefault("numero", "Numero")
        given: dict[str, Any] = {
            "hit_dice": points.dice,
            "current_hp": points.current,
            "each_hp": points.each,
            "level": self._value("livello", _number("level"))
            or (points.level if points.dice else 1),
            "speed": self._value("velocità", lambda t, r: _within("speed", printed.speed(t, r))),
            "morale": self._value("morale", _morale),
            "number_appearing": self._value("numero", printed.appearing),
            **scores,
            **self._arms(points),
        }
        given["regeneration"] = self._regenerates()
        hp = points.stated or printed.amount_of(points.dice or "0", None)
        if not points.stated:
            report.convert(f"PF: {hp}, la media di {points.dice}.")
        return Combatant(name, hp, armor_class, notes=report.notes(), **given)

    def _scores(self) -> dict[str, int]:
        scores, text = {}, self._texts.get("punteggi", [""])[0]
        for score, name in re.findall("([0-9]{1,2})([a-z]{3})", text):
            if spec := SHEET.get(name):
                scores[spec.name] = spec.checked(max(1, int(score)))
            else:
                self._report.remark("", f"{name.upper()} {score}")
        if text.endswith(FROM_MODIFIERS):
            self._report.convert("Caratteristiche: i punteggi che danno quei modificatori.")
        return scores

    def _hit_points(self) -> HitPoints:
        from_dice = self._value("dv", printed.hit_dice) or HitPoints()
        stated = self._value("pf", printed.hit_points) or HitPoints()
        points = replace(
            from_dice,
            stated=stated.stated or from_dice.stated,
            dice=from_dice.dice or stated.dice,
            current=stated.current,
            each=stated.each or from_dice.each,
        )
        if not points.stated and not points.dice:
            raise RulesError("Mancano i punti ferita (PF, o HP) e i dadi vita (DV, o HD).")
        return points

    def _arms(self, points: HitPoints) -> dict[str, Any]:
        report, texts = self._report, self._texts
        for text in list(texts.get("attacchi", ())):
            if re.fullmatch(r"[+-] ?[0-9]{1,2}", text):  # «Attacco: +3»
                texts["attacchi"].remove(text)
                texts.setdefault("bonus", []).append(text)
                self._labels.setdefault("bonus", "Bonus")
        stated = self._value("bonus", _bonus), self._value("thac0", printed.thac0), points.bonus
        bonus = next((each for each in stated if each is not None), None)
        prose = "\n".join(line for line in self._prose if line and not SECTION.fullmatch(line))
        written, left = read_actions(prose, report) if prose else ((), "")
        routines = self._listed(bonus) + written
        report.remark("", left)
        weapon, routines = as_weapon(tuple(dict.fromkeys(routines)))
        blows = [weapon] if weapon else [each for routine in routines for each in routine]
        if blows:
            report.convert("Il danno è quello stampato: FOR non si aggiunge.")
        else:
            report.unread.append("Non trovo nessun attacco: combatte a mani nude.")
        lacks = bonus is None and (not blows or any(each.to_hit is None for each in blows))
        skill = printed.skill_from(points, report) if lacks and points.dice else None
        return {"weapon": weapon, "routines": routines, "skill": skill}

    def _listed(self, bonus: int | None) -> Routines:
        """The attacks under their own labels. The longest come first, as a full attack does."""
        attacks, damage = (" or ".join(self._texts.get(key, ())) for key in ("attacchi", "danno"))
        usual = {"to_hit": bonus, "adds_strength": False}
        try:
            routines = read_routines(_bounded(attacks), _bounded(damage), self._report, usual)
        except RulesError as error:
            self._report.give_up("Attacchi", " ".join(filter(None, (attacks, damage))), error)
            return ()
        several = len(self._texts.get("attacchi", ())) > 1
        return tuple(sorted(routines, key=len, reverse=True)) if several else routines

    def _regenerates(self) -> int:
        found = _REGENERATES.search(" ".join(self._report.remarks))
        points = int(found[1] or found[2]) if found else 0
        if not 0 < points <= NUMBERS["regeneration"].high:
            return 0
        self._report.convert(
            f"Rigenera {points} PF a ogni round; le eccezioni le applica il master."
        )
        return points


def _bounded(text: str) -> str:
    if len(text) > MAX_VALUE:
        raise RulesError(f"È troppo lungo: il limite è di {MAX_VALUE} caratteri.")
    return text


def _within(field: str, value: int) -> int:
    return int(NUMBERS[field].checked(value))


def _number(field: str) -> Callable[[str, ReadingNotes], int]:
    return lambda text, report: _within(field, printed.leading(text, NUMBERS[field].label, report))


def _morale(text: str, report: ReadingNotes) -> int:
    morale = whole("Morale", printed.leading(text, "Morale", report), 0, HIGHEST_MORALE)
    report.convert(f"Morale {morale}: vale com'è, sul dado del morale di NOS.")
    return morale


def _bonus(text: str, report: ReadingNotes) -> int:
    bonus = whole("Bonus per colpire", printed.leading(text, "Bonus", report), -20, 40)
    report.convert(f"Bonus per colpire {signed(bonus)}, come sulla scheda.")
    return bonus
