from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import dice, nos
from nos_rules.nos.lab import survival, tables
from nos_rules.nos.settings import DICE


@given(
    st.sampled_from(["1", "1d4", "1d8-3", "2d4+1"]),
    st.integers(-5, 25),
    st.integers(0, 30),
    st.integers(0, 6),
    st.sampled_from(nos.Stance),
    st.integers(0, 1),
)
def test_a_blow_is_the_whole_rule_on_every_roll(damage, skill, armor, resistance, stance, least):
    attack = nos.Attack(
        nos.Combatant("Ada", 1, 10, skill=skill, weapon=nos.Weapon("arma", damage)),
        nos.Combatant("Orco", 1, armor, resistance=resistance),
        stance,
        settings=nos.Settings(least_damage=least),
    )

    def landed(source):
        result = nos.roll_attack(attack, source)
        return result.damage if result.hit else None

    expected, blow = dice.outcomes(landed), tables.weigh(attack)
    assert blow.miss == pytest.approx(expected.pop(None))
    assert dict(blow.damage) == pytest.approx(expected)


@pytest.mark.parametrize("die", DICE)
def test_initiative_is_the_whole_rule_on_every_roll(die):
    who, settings = nos.samples.ADVENTURERS["Tancredi"], nos.Settings(initiative_die=die)
    expected = dice.outcomes(lambda source: nos.roll_initiative(who, source, settings).total)
    assert tables.initiative_odds(who, settings) == pytest.approx(expected)


def test_agony():
    # COS +3 lasts three minutes at most, and passes a TS on a 16 or less.
    tough = nos.Combatant("Ada", 1, 10, constitution=16)
    expected = {1: Fraction(1, 5), 2: Fraction(4, 25), 3: Fraction(16, 25)}
    assert survival.agony_odds(tough, nos.Settings()) == expected
    assert survival.agony_odds(nos.Combatant("Ugo", 1, 10), nos.Settings()) == {1: 1}
