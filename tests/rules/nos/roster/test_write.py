import io
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from nos_rules.nos import (
    Combatant,
    Gear,
    Role,
    Side,
    Temperament,
    Weapon,
    read_roster,
    roster_csv,
    roster_xlsx,
)
from nos_rules.nos.combatant import NUMBERS
from tests.rules.nos.roster.files import PARTY

AWKWARD = "=1+1", "'=1", "@a", "+2", "-", "'", "no", "Sì", "Totale", "#N/A", "007", "mani nude"
NAMES = st.sampled_from([*AWKWARD, "<b>Ugo</b>", 'Ugo "il; Rosso", jr', "'Ntoni", "Niccolò 🐉"])
FLAGS = st.booleans()
WEAPON = {
    "name": NAMES,
    "damage": st.sampled_from(["1d8", "2d6-1", "3", "-1", "-1d4+6", "4d6kh3"]),
    "initiative": st.integers(-2, 2),
    "reach": st.none() | st.integers(1, 1000),
    "reload": st.integers(0, 2),
} | dict.fromkeys(("light", "ranged", "improvised", "natural", "magic"), FLAGS)
WEAPONS = st.builds(Weapon, **WEAPON)
GEAR = st.none() | st.builds(Gear, NAMES, st.integers(0, 2), magic=FLAGS)
SHEET = {name: st.integers(low, high) for name, (_, low, high) in NUMBERS.items()} | {
    "name": NAMES,
    "skill": st.none() | st.integers(-1, 1),
    "speed": st.none() | st.integers(0, 1),
    "weapon": st.none() | WEAPONS,
    "spares": st.lists(WEAPONS, max_size=10).map(tuple),
    "shield": GEAR,
    "helm": GEAR,
    "heavy_armor": FLAGS,
    "leader": FLAGS,
    "side": st.sampled_from([None, *Side]),
    "role": st.sampled_from([None, *Role]),
    "temperament": st.sampled_from(Temperament),
    "employer": st.none() | NAMES,
}


def test_the_round_trip_covers_every_field():
    assert set(SHEET) == {each.name for each in fields(Combatant)}
    assert set(WEAPON) == {each.name for each in fields(Weapon)}


@pytest.mark.parametrize("write", [roster_csv, roster_xlsx])
@settings(max_examples=50)
@given(roster=st.lists(st.builds(Combatant, **SHEET), max_size=3))
def test_what_is_written_is_read_back(write, roster):
    assert read_roster(write(roster)) == roster


def test_the_csv_is_as_an_italian_excel_expects():
    data = roster_csv(PARTY)
    assert data.startswith(b"\xef\xbb\xbfnome;pf;ca;for;des;cos;car;competenza;resistenza;arma;")
    assert "\r\nNiccolò;12;14;9;17;11;13;2;0;pugnale;1d4;".encode() in data


def test_a_formula_stays_text():
    roster = [Combatant("=1+1", 5, 10)]
    assert b"\n'=1+1;5;10" in roster_csv(roster)
    cell = load_workbook(io.BytesIO(roster_xlsx(roster))).active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == ("=1+1", "s", True)
