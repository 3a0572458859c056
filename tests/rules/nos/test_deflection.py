"""N16."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import rulings
from nos_rules.nos.deflection import deflectors, usually_deflects
from tests.rules.nos.creatures import armed, someone

KNIGHT = armed(shield=nos.Gear("scudo", 2), helm=nos.Gear("elmo", 1))  # CA 14 with both
MAGE = armed(weapon={"magic": True})


@pytest.mark.parametrize(
    ("slot", "lost"),
    [
        ("scudo", {"shield": None, "armor_class": 12}),
        ("elmo", {"helm": None, "armor_class": 13}),
        ("arma", {"weapon": None}),
    ],
)
def test_the_item_shatters_and_stops_counting(slot, lost):
    deflection = nos.deflect(KNIGHT, slot, dice.Typed(""))
    assert deflection.defender == replace(KNIGHT, **lost)
    assert (deflection.metres, deflection.direction) == (None, None)
    assert "si spezza" in deflection.explanation.verdict


def test_the_ca_stops_at_zero():
    who = someone(armor_class=1, shield=nos.Gear("scudo", 2))
    assert nos.deflect(who, "scudo", dice.Typed("")).defender.armor_class == 0


def test_gear_adds_no_ca_unless_it_says_so():
    who = someone(helm=nos.Gear("elmo"))
    assert nos.deflect(who, "elmo", dice.Typed("")).defender.armor_class == 14


@pytest.mark.parametrize(
    ("faces", "metres", "direction"),
    [("1 1", 1, "nord"), ("4 3", 4, "est"), ("6 8", 6, "nord-ovest")],
)
def test_a_magic_item_flies_off(faces, metres, direction):
    deflection = nos.deflect(MAGE, "arma", dice.Typed(faces))
    assert (deflection.metres, deflection.direction) == (metres, direction)
    assert deflection.defender.weapon is None
    assert rulings.FLIGHT_DIRECTION in deflection.explanation.rulings


def test_it_flies_1d6_metres_in_any_of_eight_directions():
    landings = dice.outcomes(lambda source: nos.deflect(MAGE, "arma", source))
    assert {each.metres for each in landings} == {1, 2, 3, 4, 5, 6}
    assert len({each.direction for each in landings}) == 8


def test_what_can_be_given_up():
    assert list(deflectors(KNIGHT)) == ["scudo", "elmo", "arma"]
    assert deflectors(KNIGHT, conscious=False) == {}
    assert deflectors(someone(spares=(KNIGHT.weapon,))) == {}
    assert deflectors(armed(weapon={"natural": True})) == {}


@pytest.mark.parametrize(
    ("slot", "conscious", "cause"),
    [
        ("scudo", True, "non ha"),
        ("arma", False, "privo di sensi"),
        ("zaino", True, "non è previsto"),
    ],
)
def test_refusals(slot, conscious, cause):
    with pytest.raises(RulesError, match=cause):
        nos.deflect(armed(), slot, dice.Typed(""), conscious)


@pytest.mark.parametrize(
    ("role", "alone", "level", "advised"),
    [
        ("mostro", True, 2, False),
        ("mostro", True, 3, True),
        ("mostro", True, 4, True),
        ("mostro", False, 9, False),
        ("PNG", False, 1, True),
        ("PG", False, 1, True),
    ],
)
def test_the_advice_against_a_party_of_level_3(role, alone, level, advised):
    assert usually_deflects(someone(role=role, level=level), alone, 3) == advised
