import io
from dataclasses import MISSING, fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from nos_rules import RulesError
from nos_rules.fields import declared, is_enum
from nos_rules.nos import (
    Combatant,
    Effect,
    Gear,
    Item,
    Spell,
    Weapon,
    read_roster,
    roster_csv,
    roster_xlsx,
    samples,
)
from nos_rules.nos.bestiary import classics
from nos_rules.nos.roster.write import roster_frame
from tests.rules.nos.roster.files import PARTY

AWKWARD = "=1+1", "'=1", "@a", "+2", "-", "'", "no", "Sì", "Totale", "#N/A", "007", "mani nude"
AWKWARD += "2 artigli/1 morso", "arco", "soffio", "attacco", "a o b", '"', "(", "1d6", "effetto x"
AWKWARD += "paralisi", "1-giu", "arma", "a voce", "x2"
NAMES = st.sampled_from([*AWKWARD, "<b>Ugo</b>", 'Ugo "il; Rosso", jr', "'Ntoni", "Niccolò 🐉"])
FLAGS = st.booleans()
DICE = st.sampled_from(["1d8", "2d6-1", "3", "-1d4+6", "4d6kh3", "1d6/2", "(1d4+1)x2", "d6!", "0"])


def values(spec):
    """Any value that a field's declaration allows, so that a new field is tried by itself."""
    if spec.type is bool:
        return FLAGS
    if spec.type is int:
        return st.sampled_from([spec.low, max(spec.low, 0), max(spec.low, 1), spec.high])
    if is_enum(spec.type) or spec.choices:
        return st.sampled_from(spec.choices or spec.type)
    if spec.type == tuple[int, ...]:
        return st.lists(st.integers(spec.low, spec.high), max_size=3)
    assert spec.type is str, f"give {spec.name} a strategy"
    return DICE if spec.check else NAMES


def records(cls, **own):
    for name, spec in declared(cls).items():
        if name not in own:
            own[name] = values(spec) | (
                st.nothing() if spec.default is MISSING else st.just(spec.default)
            )
    assert own.keys() == {each.name for each in fields(cls)}
    return st.builds(cls, **own)


EFFECTS = st.none() | st.builds(Effect, NAMES) | records(Effect, rounds=DICE)
WEAPONS = st.builds(Weapon, NAMES, DICE) | records(
    Weapon, reach=st.none() | st.integers(1, 10), on_hit=EFFECTS
)
SHEETS = records(
    Combatant,
    weapon=st.none() | WEAPONS,
    spares=st.lists(WEAPONS, max_size=3),
    shield=st.none() | records(Gear),
    helm=st.none() | records(Gear),
    routines=st.lists(st.lists(WEAPONS, max_size=3), max_size=2),
    current_hp=st.none() | st.integers(0, 1),
    spells=st.lists(records(Spell, effect=EFFECTS), max_size=2),
    items=st.lists(records(Item, effect=EFFECTS, count=st.none() | st.integers(0, 3)), max_size=2),
)


@pytest.mark.parametrize("write", [roster_csv, roster_xlsx, roster_frame])
@pytest.mark.filterwarnings("ignore:(?s).*munizioni non contano")
@settings(max_examples=50)
@given(roster=st.lists(SHEETS, max_size=3))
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


def test_the_samples_and_the_classics_are_read_back():
    everybody = [*samples.ADVENTURERS.values(), *classics().values()]
    everybody.append(
        replace(everybody[0], spells=samples.SPELLS.values(), spares=[PARTY[0].weapon] * 10)
    )
    assert read_roster(roster_csv(everybody)) == everybody


@given(st.text(min_size=1, max_size=6) | st.text("\u200f\u202e\xad\x1f\ue000'\"a1=-", max_size=3))
def test_any_name_that_is_accepted_can_be_read_back(name):
    try:
        who = Combatant(name, 5, 9, routines=[[Weapon(name, "1")]], notes=name)
    except RulesError:
        return
    [back] = read_roster(roster_csv([who]))
    assert back.name == back.wielded.name == back.notes == who.name.replace("\xad", "").strip()


def test_a_table_edited_in_pandas():
    frame = roster_frame(PARTY).set_index("nome")
    frame["pf"] = frame["pf"] * 1.0 + 1
    frame["morale"] = [None, 9, None, None, None]
    brunilde, niccolo, *_ = read_roster(frame)
    assert (brunilde, niccolo) == (replace(PARTY[0], hp=23), replace(PARTY[1], hp=13, morale=9))


@pytest.mark.filterwarnings("ignore:Colonne ignorate")
def test_the_table_that_a_notebook_shows_is_read_too():
    assert read_roster(read_roster(roster_csv(PARTY)).to_frame()) == PARTY
