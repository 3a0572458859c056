"""Combatants and what they carry."""

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import samples
from tests.rules.nos.creatures import armed, someone

DAGGER = nos.Weapon("pugnale", "1d4")
SCORES = "strength", "dexterity", "constitution", "charisma"
SKILLS = "skill", "perception", "stealth", "dialectic"


def weapon(**traits):
    return nos.Weapon(**{"name": "spada", "damage": "1d8"} | traits)


def gear(**traits):
    return nos.Gear(**{"name": "scudo"} | traits)


@pytest.mark.parametrize(
    ("make", "name", "low", "high"),
    [
        (someone, "hp", 1, 1000),
        (someone, "armor_class", 0, 50),
        *((someone, name, 1, 40) for name in SCORES),
        *((someone, name, -20, 40) for name in SKILLS),
        (someone, "resistance", 0, 50),
        (someone, "speed", 0, 200),
        (someone, "level", 0, 50),
        (weapon, "initiative", -20, 20),
        (weapon, "reload", 0, 20),
        (weapon, "reach", 1, 1000),
        (gear, "armor_class", 0, 10),
    ],
)
def test_each_number_has_its_limits(make, name, low, high):
    assert [getattr(make(**{name: n}), name) for n in (low, high)] == [low, high]
    for bad in (low - 1, high + 1, "3", 2.5, True):
        with pytest.raises(RulesError, match=f"da {low} a {high}"):
            make(**{name: bad})


@pytest.mark.parametrize(
    ("make", "given", "cause"),
    [
        (someone, {"name": "  "}, "Nome"),
        (someone, {"hp": None}, "PF"),
        (someone, {"heavy_armor": "no"}, "Armatura pesante"),
        (someone, {"leader": 1}, "Capo"),
        (someone, {"temperament": "pauroso"}, "Indole"),
        (someone, {"side": "buoni"}, "Schieramento"),
        (someone, {"role": "eroe"}, "Ruolo"),
        (someone, {"employer": ""}, "Assoldato da"),
        (someone, {"weapon": "spada"}, "nos.Weapon"),
        (someone, {"shield": DAGGER}, "nos.Gear"),
        (someone, {"helm": "elmo"}, "nos.Gear"),
        (someone, {"spares": [None]}, "nos.Weapon"),
        (someone, {"spares": [DAGGER] * 11}, "al massimo 10"),
        (weapon, {"name": ""}, "Arma"),
        (weapon, {"damage": "1d"}, None),
        (weapon, {"damage": "1d201"}, "troppo"),
        (weapon, {"damage": "1d100+101"}, "troppo"),
        (weapon, {"damage": "21d2"}, "troppo"),
        (weapon, {"light": "sì"}, "Arma leggera"),
        (gear, {"name": ""}, "Oggetto"),
        (gear, {"magic": "no"}, "Oggetto magico"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(make, given, cause):
    with pytest.raises(RulesError, match=cause):
        make(**given)


def test_the_largest_equipment_is_accepted():
    assert weapon(damage="20D10").damage == "20d10"
    assert someone(spares=[DAGGER] * 10).spares == (DAGGER,) * 10


def test_a_bare_sheet_is_average_and_unarmed():
    who = nos.Combatant("Ugo", 5, 10)
    assert [getattr(who, name) for name in SCORES] == [10] * 4
    assert (who.resistance, who.level, who.leader, who.wielded.name) == (0, 1, False, "mani nude")


def test_sheets_with_equal_values_are_one_value():
    assert len({armed("D8", name=" Ada "), armed("1d8")}) == 1
    assert armed(skill=1) != armed(skill=2)


@pytest.mark.parametrize(
    ("sheet", "side", "role"),
    [
        ({}, "compagnia", "PG"),
        ({}, "avversari", "mostro"),
        ({"employer": "Ugo"}, "compagnia", "gregario"),
        ({"role": "PNG"}, "avversari", "PNG"),
    ],
)
def test_a_side_implies_a_role(sheet, side, role):
    placed = someone(**sheet).on(nos.Side(side))
    assert (placed.side, placed.role) == (side, role)


def test_copies_are_numbered():
    assert [who.name for who in someone().copies(1)] == ["Ada"]
    assert [who.name for who in someone().copies(2)] == ["Ada 1", "Ada 2"]
    with pytest.raises(RulesError, match="da 1 a 1000,"):
        someone().copies(0)


def test_the_sample_troll_and_chief_give_the_original_s_example():
    troll, chief = samples.MONSTERS["Troll"], samples.MONSTERS["Capo goblin"]
    assert (nos.morale_score(troll).total, nos.morale_score(troll, chief).total) == (7, 9)


def test_a_sheet_as_a_table():
    row = someone(skill=0, temperament="pavido", leader=True).to_frame().iloc[0]
    assert (row["Competenza"], row["Note"]) == (0, "pavido, capo")
    assert "Percezione" not in row
    assert someone().to_frame().iloc[0]["Note"] == ""
    assert [gear(magic=m).to_frame().iloc[0]["magico"] for m in (True, False)] == ["sì", "no"]
