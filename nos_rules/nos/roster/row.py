"""One row of a roster as combatants."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nos_rules import dice
from nos_rules.errors import RulesError, quoted, whole
from nos_rules.fields import declared
from nos_rules.nos import samples
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Gear
from nos_rules.nos.roster import cells, columns, printed
from nos_rules.nos.roster.arms import Arms
from nos_rules.nos.roster.limits import MAX_COMBATANTS
from nos_rules.nos.roster.line import RosterLine, dice_text, name
from nos_rules.nos.roster.notation import UNNAMED, read_items, read_spells
from nos_rules.nos.roster.printed import HitPoints
from nos_rules.nos.roster.values import read_value

# A sheet's other columns are each read alone, as their field's declaration says.
_READ_TOGETHER = ("nome", "pf", "ca", "dv", "pf attuali")
# Books print these with words around them. One that we cannot read is kept as a note.
_AS_PRINTED = ("morale", "rigenerazione", "velocità")


class RosterRow(RosterLine):
    """A creature's cells, and the sheet that they make."""

    name = ""
    has_dice = False

    def combatants(self, source: dice.Source | None) -> list[Combatant]:
        """As many copies as it asks for. With no source, dice give their average."""
        count = self.cell("numero", partial(self._count, source))
        one = self._sheet()
        if count is None and not self._lists_hp:
            return [one] if one.each_hp else self._copies(one, 1, source)
        return self._copies(one, count or len(one.each_hp), source)

    def _copies(self, one: Combatant, count: int, source: dice.Source | None) -> list[Combatant]:
        rolls = self.has_dice and self._rolls_hp and one.current_hp is None
        return self.needed("nome", lambda _: printed.copies(one, count, source if rolls else None))

    def kind(self) -> Combatant:
        """One creature of a bestiary, where `numero` says how many are usually met."""
        return self._sheet(number_appearing=self.or_note("numero", self._appearing))

    def _sheet(self, **given: Any) -> Combatant:
        self.name = self.needed("nome", partial(name, "Nome"))
        points = self._hit_points()
        given |= self._plain_fields()
        given["armor_class"] = self.needed("ca", self._armor_class)
        arms = Arms(self)
        given |= arms.fields() | {s.name: self._gear(column) for column, s in columns.GEAR.items()}
        if "dv" in self.filled and points.dice:
            self._from_hit_dice(points, arms.bonus, given)
        hp = points.stated or printed.amount_of(points.dice or "", None)
        current = self.cell("pf attuali", partial(_current, hp))
        given |= {
            "hp": hp,
            "current_hp": points.current if current is None else current,
            "hit_dice": points.dice,
            "each_hp": points.each or given.get("each_hp"),
            "spells": self.or_note("incantesimi", partial(self._listed, read_spells)),
            "items": self.or_note("oggetti", partial(self._listed, read_items)),
        }
        given["notes"] = self.report.notes(given.get("notes", ""))
        stated = {field: value for field, value in given.items() if value is not None}
        return self.needed("nome", lambda _: arms.striking(Combatant(self.name, **stated)))

    def _listed(self, read: Callable[[str, printed.ReadingNotes], Any], text: str) -> Any:
        if said := cells.truth(text):
            raise RulesError(UNNAMED)
        return read(cells.unguarded(text), self.report) if said is None else None

    def _from_hit_dice(self, points: HitPoints, bonus: int | None, given: dict[str, Any]) -> None:
        """A sheet that has no place for skill or level takes them from the hit dice."""
        if "livello" not in self.texts:
            given["level"] = points.level
        if "competenza" not in self.texts and bonus is None:
            stated = points.bonus
            given["skill"] = printed.skill_from(points, self.report) if stated is None else stated

    def _hit_points(self) -> HitPoints:
        if "dv" in self.filled and "pf" not in self.filled:
            points = self.needed("dv", self._hit_dice)
        else:
            points = self.needed("pf", self._stated_points)
            if hit_dice := self.or_note("dv", self._hit_dice):
                points = replace(points, dice=hit_dice.dice, bonus=hit_dice.bonus)
        self._rolls_hp, self._lists_hp = points.stated is None, bool(points.each)
        self.has_dice |= self._rolls_hp
        return points

    def _hit_dice(self, text: str) -> HitPoints:
        return printed.hit_dice(dice_text(text), self.report)

    def _stated_points(self, text: str) -> HitPoints:
        if cells.is_number(text) and text.count(",") < 2:
            return HitPoints(_sheet_number("pf", text))
        points = printed.hit_points(dice_text(text), self.report)
        if points.stated is not None:
            _within("pf", points.stated)
        return points

    def _armor_class(self, text: str) -> int:
        # As in a pasted block: hit dice and no scores are the mark of an old book.
        has_scores = any(column in self.filled for column in columns.SCORE_COLUMNS)
        descending = "thac0" in self.filled or ("dv" in self.filled and not has_scores)
        if (descending and text[0] != "+") or not cells.is_number(text):
            return _within("ca", printed.armor_class(dice_text(text), self.report, descending))
        value = _sheet_number("ca", text)
        if value < printed.UNARMOURED and "dv" in self.filled and "resistenza" not in self.texts:
            self.report.convert(f"CA {value}: letta come ascendente, perché ci sono i punteggi.")
        return value

    def _plain_fields(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for column in filter(self.filled.__contains__, columns.SHEET):
            spec = columns.SHEET[column]
            if column in _AS_PRINTED:
                found[spec.name] = self.or_note(column, partial(self._remarked_number, column))
            elif column not in _READ_TOGETHER:
                found[spec.name] = self.needed(column, partial(read_value, spec))
        return found

    def _remarked_number(self, column: str, text: str) -> int:
        if cells.is_number(text):
            return _sheet_number(column, text)
        if column == "velocità":
            return _within(column, printed.speed(text, self.report))
        return _within(column, printed.leading(dice_text(text), column.capitalize(), self.report))

    def _appearing(self, text: str) -> str:
        if cells.is_number(text):
            return str(whole("Numero", cells.number(text, signed=True), 1, MAX_COMBATANTS))
        return printed.appearing(dice_text(text), self.report)

    def _count(self, source: dice.Source | None, text: str) -> int:
        appearing = dice.parse(self._appearing(text))
        self.has_dice |= bool(appearing.faces)
        if not 1 <= appearing.maximum <= MAX_COMBATANTS:
            raise RulesError(f"{quoted(text)}: le copie vanno da 1 a {MAX_COMBATANTS}.")
        return printed.amount_of(str(appearing), source)

    def _gear(self, column: str) -> Gear | None:
        if column not in self.filled and f"ca {column}" not in self.filled:
            return None
        usual = samples.SHIELD if column == "scudo" else samples.HELM
        gear = self.cell(column, partial(_gear, usual))
        bonus = self.cell(f"ca {column}", _gear_bonus)
        if gear is None and (self.texts.get(column) or not bonus):
            return None
        magic = bool(self.cell(f"{column} magico", cells.flag))
        gear = replace(gear or usual, magic=magic)
        return gear if bonus is None else replace(gear, armor_class=bonus)


def _within(column: str, value: int) -> int:
    return int(columns.SHEET[column].checked(value))


def _sheet_number(column: str, text: str) -> int:
    return int(read_value(columns.SHEET[column], text))


def _current(hp: int, text: str) -> int:
    return whole("PF attuali", cells.number(text, signed=True), 0, hp)


def _gear_bonus(text: str) -> int:
    return int(declared(Gear)["armor_class"].checked(cells.number(text, signed=True)))


def _gear(usual: Gear, text: str) -> Gear | None:
    if (said := cells.truth(text)) is not None:
        return usual if said else None
    if text.lstrip("+").isdecimal():
        raise RulesError(f"Scrivi sì, no o un nome: il bonus va nella colonna «ca {usual.name}».")
    return replace(usual, name=cells.unguarded(text))
