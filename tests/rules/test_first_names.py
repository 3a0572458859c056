"""The names that the project began with work exactly as they were first written."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from nos_rules import RulesError, dice, hell_dawn, nos

ROSTER = Path(__file__).parents[1] / "samples" / "compagnia.csv"
sword = nos.Weapon("spada", damage="1d8")
ada = nos.Combatant(
    "Ada", hp=20, armor_class=14, strength=14, dexterity=10, skill=2, resistance=1, weapon=sword
)
orc = nos.Combatant("Orco", hp=20, armor_class=14, strength=14, skill=2, resistance=1, weapon=sword)


def test_dice():
    assert dice.roll("1d20+5", seed=1).total in range(6, 26)
    assert dice.distribution("2d6+3")[5] == Fraction(1, 36)
    with pytest.raises(RulesError):
        dice.roll("2d")


def test_nos_odds():
    odds = nos.attack_odds(ada, orc, stance="semplice")
    assert odds.hit == Fraction(11, 20)
    assert (odds.damage[0], odds.damage[2]) == (Fraction(9, 20), Fraction(1, 16))
    reactions = nos.reaction_odds(charisma=15, die="2d6")
    assert (reactions["ostile"], reactions["maldisposta"]) == (0, Fraction(1, 12))


def test_nos_fights():
    duel = nos.duel_odds(ada, orc)
    assert (duel.win, duel.loss) == pytest.approx((0.49542555, 0.49542555), abs=1e-8)
    assert duel.draw == pytest.approx(1 - 2 * 0.49542555, abs=1e-7)
    party = nos.read_roster(str(ROSTER))
    assert len(party) == 5
    assert party == nos.read_roster(ROSTER)
    assert 0 < nos.simulate(party, [orc] * 3, fights=10_000, seed=1).win < 1


def test_hell_dawn():
    shot = hell_dawn.shot_ac(dexterity=4, weapon_bonus=1, distance=30, weapon_range=20, hasty=True)
    assert shot.total == 1
    rolls = hell_dawn.read_rolls("Edith lancia 3 su 6 Percy lancia 1 su 4")
    assert [(r.name, r.value, r.faces) for r in rolls] == [("Edith", 3, 6), ("Percy", 1, 4)]


def test_importing_the_rules_loads_no_heavy_library():
    code = "import sys, nos_rules; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "nos_rules.nos" in loaded
    assert not loaded & {"pandas", "ipywidgets", "openpyxl", "icepool"}
