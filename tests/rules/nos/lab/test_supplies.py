"""Potions, spells and ammunition in the simulator and the delve."""

from dataclasses import replace

import pytest

from nos_rules import dice, nos
from nos_rules.nos import Combatant, Effect, Item, Spell, Weapon, samples
from nos_rules.nos.lab.delve import Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator
from tests.rules.nos.lab.same_dice import agree_on_same_dice, alone
from tests.rules.nos.lab.scenes import BRIGANDS

SLEEP = Spell("Sonno", Effect("sonno", rounds="1d4", helpless=True, save="COS"), uses=1)
BOLT = Spell("Dardo", Effect("Dardo", damage="10"), uses=1)
POTION = Item("pozione", Effect("pozione", healing="3"), count=2)
BOW = Weapon("arco", "1d8", ranged=True, ammunition=3)
# She always acts first, and without magic hurts nobody. He needs some luck, and then kills.
MAGE = Combatant("Maga", 10, 10, weapon=Weapon("piuma", "0", initiative=20), spells=[BOLT])
OGRE = Combatant("Ogre", 10, 50, weapon=Weapon("clava", "20"), temperament="coraggioso")


def test_the_simulator_spends_as_the_table_does(monkeypatch):
    # Played fights roll in the table's order, but do not say what a roll is for.
    monkeypatch.setattr("tests.rules.nos.lab.same_dice.DiceByPurpose", dice.Seeded)
    archer = Combatant("Ada", 14, 12, weapon=BOW, spares=[Weapon("spada", "1d8")], items=[POTION])
    party = [archer, Combatant("Ugo", 12, 12, weapon=BOW, spells=[SLEEP])]
    delve = Dungeon([replace(archer, items=()), party[1]], [BRIGANDS[:1]] * 3, rest=[0, 1])
    for dungeon in (alone(party, BRIGANDS), delve):
        assert len(set(map(repr, agree_on_same_dice(dungeon, range(8))))) > 3


@pytest.mark.parametrize(("rest", "cleared"), [(0, (1, 0)), (1, (1, 1))])
def test_a_spell_wins_one_fight_and_another_only_after_a_rest(rest, cleared):
    assert nos.simulate_delve([MAGE], [[OGRE]] * 2, delves=5, rest=rest, seed=1).cleared == cleared


def test_between_encounters_potions_go_to_whoever_is_at_half_or_less():
    mage = replace(MAGE, weapon=None, spells=[replace(BOLT, uses=3)])
    # He acts first. In round 1 he drinks one, up to 4 PF; in the pause another, up to 7.
    porter = Combatant("Ugo", 10, 10, current_hp=1, items=[replace(POTION, count=5)], dexterity=40)
    ogre = replace(OGRE, weapon=Weapon("clava", "0"))
    assert nos.simulate_delve([mage, porter], [[ogre]] * 3, delves=3).hp_left == (14, 17, 17)


def test_the_verdict_states_the_tactic_and_what_has_no_count():
    endless = replace(MAGE, spells=[replace(BOLT, uses=None)])
    said = nos.simulate([endless], [OGRE], fights=1).tactics
    assert "una tattica nostra" in said and "non conta: «Dardo»" in said


@pytest.mark.parametrize(
    ("carried", "played"),
    [
        ({"items": [Item("corda")], "spells": [Spell("Luce")]}, False),
        ({"items": [replace(POTION, count=0)]}, False),
        ({"items": [POTION]}, True),
        ({"spares": [BOW]}, True),
    ],
)
def test_only_what_could_be_used_leaves_the_fast_path(carried, played):
    ada = replace(samples.ADVENTURERS["Ada"], **carried)
    assert Simulator(Encounter([ada], [OGRE])).played == played
