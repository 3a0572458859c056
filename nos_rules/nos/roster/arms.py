"""The weapons and the routines in a roster's row."""

import re
from dataclasses import fields, replace
from functools import partial
from typing import Any

from nos_rules import dice
from nos_rules.errors import RulesError, quoted, unknown, whole
from nos_rules.fields import FieldSpec
from nos_rules.nos.combatant import MAX_ATTACKS, Combatant, routine_text
from nos_rules.nos.equipment import WEAPON_KINDS, Weapon
from nos_rules.nos.roster import cells, columns, printed
from nos_rules.nos.roster.attack_text import NO_STRENGTH
from nos_rules.nos.roster.line import RosterLine, dice_text, name
from nos_rules.nos.roster.notation import read_effect
from nos_rules.nos.roster.routines import Routines, read_routines, with_counts
from nos_rules.nos.roster.values import read_value

_PLAIN_WORDS = {"a", "da", "e", "in", "arma", "mischia", "normale", "melee"}
_UNARMED = ("no", "maninude", "senzarmi", "disarmato", "unarmed")
# By their stem, so that "leggero" and "magico" count too.
_KINDS = {kind.split()[-1][:-1]: flag for kind, flag in WEAPON_KINDS.items()}
_KINDS |= {flag[:-1]: flag for flag in WEAPON_KINDS.values()}
_SEVERAL = re.compile(
    r"(?i)[/,;] ?(?:[0-9]* ?[d§][0-9]|[0-9]+ ?[-–][0-9])|/.*/| (?:or|o|oppure) "
    r"|^[0-9]{1,2} ?[x×] ?[0-9]*d"
)
_OWN_DICE = re.compile(r"(?i)[d§][0-9]|[0-9] ?[-–] ?[0-9]|\( ?[0-9]+[,)]")


class Arms:
    """What a row fights with."""

    def __init__(self, line: RosterLine) -> None:
        self._line = line
        self._blows = 1
        self._attacks = "attacchi" if "attacchi" in line.filled else ""
        self.bonus = self._row_bonus()

    def _row_bonus(self) -> int | None:
        """The bonus to hit that holds for all its attacks."""
        line = self._line
        found = [
            line.cell("bonus attacco", partial(cells.number, signed=True)),
            line.cell("thac0", partial(printed.thac0, report=line.report)),
        ]
        if cells.is_number(line.filled.get("attacco", "")) or self._attacks:
            found.append(line.cell("attacco", _signed_bonus))
        elif "attacco" in line.filled:
            self._attacks = "attacco"
        return next((bonus for bonus in found if bonus is not None), None)

    def fields(self) -> dict[str, Any]:
        """The `weapon`, `routines` and `spares` of its sheet."""
        numbered = {f" {c.split()[-1]}" for c in self._line.filled if c[-1].isdigit()}
        spares = (self._weapon(each) for each in columns.WEAPON_SUFFIXES if each in numbered)
        weapon, routines = self._in_hand()
        return {"weapon": weapon, "routines": routines, "spares": tuple(filter(None, spares))}

    def striking(self, who: Combatant) -> Combatant:
        """The sheet with as many attacks as the row counts, of its weapon or of its bare hands."""
        return replace(who, routines=((who.wielded,) * self._blows,)) if self._blows > 1 else who

    def _in_hand(self) -> tuple[Weapon | None, Routines]:
        line = self._line
        attacks, damage = line.filled.get(self._attacks, ""), line.filled.get("danno", "")
        if _OWN_DICE.search(with_counts(attacks, damage)) and not _SEVERAL.search(damage):
            return self._weapon(""), self._routines(self._attacks, "")
        if not damage and not attacks and _OWN_DICE.search(line.filled.get("arma", "")):
            return as_weapon(self._routines("arma", ""))
        counted = not attacks or cells.is_number(attacks)
        count = line.cell(self._attacks, _count) if counted else None
        is_halved = re.fullmatch(r"[^/]*/ ?[0-9]+", damage) and count != 2
        is_repeated = (count or 0) > 1 and re.search(rf"[x×] ?{count}$", damage)
        is_one = not is_repeated and not _SEVERAL.search(damage)
        if counted and is_one and ("/" not in damage or is_halved):
            weapon = self._weapon("")
            self._blows = count or 1
            return weapon, ()
        return as_weapon(self._routines(self._attacks or "danno", damage))

    def _routines(self, column: str, damage: str) -> Routines:
        line = self._line
        line.cell("danno", dice_text)
        usual: dict[str, Any] = {"to_hit": self.bonus}
        if damage or column == "arma":
            like = self._detailed(Weapon("arma", "1", to_hit=self.bonus), "")
            usual = {each.name: getattr(like, each.name) for each in fields(like)[2:]}
        if damage and (named := line.cell("arma", partial(name, "Arma"))):
            usual["name"] = named

        def read(text: str) -> Routines:
            attacks = "" if column == "danno" else dice_text(text)
            routines = read_routines(attacks, dice_text(damage), line.report, usual)
            if damage and routines:
                told = " oppure ".join(map(routine_text, routines))
                line.report.convert(f"Attacchi: {told}.")
            return routines

        return line.needed(column, read)

    def _weapon(self, suffix: str) -> Weapon | None:
        line = self._line
        named = line.cell(f"arma{suffix}", partial(name, "Arma"))
        if f"danno{suffix}" not in line.filled and cells.fold(named or "no") in _UNARMED:
            self._report_unused(suffix)
            return None
        return self._detailed(line.needed(f"danno{suffix}", partial(self._armed, named)), suffix)

    def _report_unused(self, suffix: str) -> None:
        for column in columns.WEAPON_COLUMNS[2:]:
            text = self._line.filled.get(column + suffix, "0")
            if text != "0":
                self._line.report.give_up(column.capitalize(), text, "Manca l'arma.")

    def _armed(self, named: str | None, text: str) -> Weapon:
        report, text = self._line.report, dice_text(text)
        amount = dice.read_amount(text)
        report.convert(amount.reading and f"Danno: {amount.reading}.")
        report.remark("Danno", amount.remark)
        as_printed = amount.printed is not None
        report.convert("Il danno è quello stampato: FOR non si aggiunge." if as_printed else "")
        return Weapon(named or "arma", str(amount), to_hit=self.bonus, adds_strength=not as_printed)

    def _detailed(self, weapon: Weapon, suffix: str) -> Weapon:
        line = self._line
        weapon = line.cell(f"tipo arma{suffix}", partial(_with_kinds, weapon)) or weapon
        for column, spec in columns.WEAPON_DETAILS.items():
            if spec.name == "ammunition":
                value = line.or_note(column + suffix, partial(_ammunition, spec))
            else:
                value = line.cell(column + suffix, partial(read_value, spec))
            weapon = weapon if value is None else replace(weapon, **{spec.name: value})
        if weapon.ammunition is not None and not weapon.ranged:
            line.report.unread.append(
                f"{quoted(weapon.name)} non è un'arma a distanza: le sue munizioni non contano."
            )
        effect = line.or_note(
            f"effetto{suffix}", lambda t: read_effect(cells.unguarded(t), line.report)
        )
        return replace(weapon, on_hit=effect) if effect else weapon


def as_weapon(routines: Routines) -> tuple[Weapon | None, Routines]:
    """A lone attack is a weapon like any other."""
    return (routines[0][0], ()) if [len(each) for each in routines] == [1] else (None, routines)


def _ammunition(spec: FieldSpec, text: str) -> Any:
    """People name what they count, as in «20 frecce»."""
    counted = re.fullmatch(r"([0-9]{1,3}) +[^\W\d_]+", text)
    return read_value(spec, counted[1] if counted else text)


def _signed_bonus(text: str) -> int:
    if text.lstrip("'")[:1] not in "+-−" and text != "0":
        raise RulesError(
            f"{quoted(text)} può essere un bonus o un numero di attacchi: scrivi il segno, come "
            "in +2, oppure chiama la colonna «attacchi»."
        )
    return cells.number(text, signed=True)


def _count(text: str) -> int:
    if text.lstrip("'").startswith("+"):
        raise RulesError(f"{quoted(text)} sembra un bonus: va nella colonna «bonus attacco».")
    return whole("Attacchi in un round", cells.number(text, signed=True), 0, MAX_ATTACKS)


def _with_kinds(weapon: Weapon, text: str) -> Weapon:
    text, said = text.lower(), NO_STRENGTH.lower()
    flags: dict[str, Any] = {"adds_strength": False} if said in text else {}
    for word in re.findall(r"\w+", text.replace(said, "")):
        if word[:-1] in _KINDS:
            flags[_KINDS[word[:-1]]] = True
        elif word not in _PLAIN_WORDS:
            raise unknown("Tipo di arma", word, (*WEAPON_KINDS, NO_STRENGTH))
    return replace(weapon, **flags)
