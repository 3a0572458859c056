"""Creatures as bestiaries print them, and spells as data."""

from dataclasses import replace
from fractions import Fraction

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.dice import Typed
from nos_rules.nos import health, samples
from nos_rules.nos.deflection import Slot, without
from nos_rules.nos.routine import roll_routine, routine_odds

PARALYSIS = nos.Effect("paralisi", save="cos", rounds="2d4", helpless=True)
CLAW = nos.Weapon("artiglio", "1d2", natural=True, to_hit=5, adds_strength=False)
BITE = nos.Weapon("morso", "2-8", natural=True, on_hit=PARALYSIS)
GHOUL = nos.Combatant("Ghoul", 9, 13, strength=18, routines=((CLAW, CLAW, BITE),), morale=9)
ADA = nos.Combatant("Ada", 20, 16, constitution=14)


def test_printed_numbers_get_no_second_helping_of_strength():
    result = nos.roll_attack(nos.Attack(GHOUL, ADA), Typed("11 2"))
    assert str(result) == "d20 11 + bonus d'attacco 5 = 16 contro CA 16: colpito\nd2: 2 danni"
    assert nos.roll_attack(nos.Attack(GHOUL, ADA, weapon=BITE), Typed("12 1 1")).damage == 2 + 4


def test_a_routines_odds_are_those_of_playing_each_attack_in_turn():
    attack = nos.Attack(GHOUL, ADA)
    played = dice.outcomes(lambda s: sum(nos.roll_attack(attack, s).damage for _ in range(2)))
    odds = routine_odds(attack, (CLAW, CLAW))
    assert (odds.hit, odds.damage) == (Fraction(3, 4), played)


def test_poison_counts_in_a_routines_damage_and_its_blows_land_together():
    sting = replace(CLAW, damage="1", on_hit=nos.Effect("veleno", damage="30", save="COS"))
    attack = nos.Attack(GHOUL, ADA)
    # It hits half the time, and Ada fails her TS on 6 faces of 20.
    assert routine_odds(attack, [sting]).damage == {
        0: Fraction(1, 2),
        1: Fraction(14, 40),
        31: Fraction(6, 40),
    }
    result = roll_routine(attack, [sting, sting], Typed("11 15 11 14"))
    assert (result.hits, result.health) == (2, nos.Health(20 - 32, "moribondo"))


def test_a_weapon_is_one_more_way_to_attack_and_goes_from_the_routines_when_given_up():
    axe = nos.Weapon("ascia", "1d8")
    assert replace(GHOUL, weapon=axe).attack_options == ((CLAW, CLAW, BITE), (axe,))
    armed = replace(GHOUL, weapon=axe, routines=((axe, BITE), (axe, axe)))
    assert without(armed, Slot.WEAPON).attack_options == ((BITE,),)
    assert ADA.attacks == (ADA.wielded,)


def test_its_own_morale_holds_unless_it_has_a_leader():
    assert nos.morale_score(GHOUL).total == 9
    assert nos.morale_score(GHOUL, replace(ADA, charisma=18)).total == 11


def test_regeneration_stops_at_the_maximum_and_on_the_ground():
    troll = replace(GHOUL, regeneration=3)
    after = [health.regenerate(troll, nos.Health(hp)).hp for hp in (2, 8, -1)]
    assert after == [5, 9, -1]


def test_a_saving_throw_avoids_all_of_an_effect():
    assert nos.resolve_effect(PARALYSIS, ADA, Typed("14")).avoided
    failed = nos.resolve_effect(PARALYSIS, ADA, Typed("15 3 2"))
    assert (failed.avoided, failed.rounds) == (False, 5)
    assert str(failed).startswith("d20 15 contro punteggio 14: TS fallito")


def test_the_authors_spells():
    hands, light = samples.SPELLS["Mani del guaritore"], samples.SPELLS["Luce della vita"]
    assert (hands.reach, nos.resolve_effect(hands.effect, ADA, Typed("3")).healing) == (None, 4)
    assert (light.reach, light.casting_rounds) == (10, 1)
    assert nos.resolve_effect(light.effect, ADA, Typed("")).healing == 1


def test_a_sheet_starts_from_its_current_pf():
    assert health.starting_health(replace(ADA, current_hp=7)) == nos.Health(7)
    assert health.starting_health(replace(ADA, current_hp=0)) == nos.Health(0, "stabilizzato")
    assert replace(ADA, current_hp=20) == ADA


def test_all_of_a_sheet_comes_back_from_json():
    full = replace(GHOUL, spells=tuple(samples.SPELLS.values()), current_hp=3, side="avversari")
    for who in full, *samples.ADVENTURERS.values():
        assert nos.Combatant.from_json(who.to_json()) == who


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: replace(ADA, current_hp=21), "da 0 a 20"),
        (lambda: replace(ADA, routines=(CLAW, BITE)), "serve un elenco"),
        (lambda: replace(ADA, routines=((CLAW,) * 21,)), "al massimo 20"),
        (lambda: nos.Effect("sonno", helpless=True), "quanti round"),
        (lambda: nos.Effect("sonno", save="SAG"), "FOR, DES, COS, CAR"),
        (lambda: nos.Weapon("morso", "1d4", on_hit="veleno"), "nos.Effect"),
        (lambda: nos.Weapon("masso", "1d10x30"), "troppo"),
        (lambda: nos.Combatant.from_json('{"name": "Ada", "hp": 3}'), "manca armor_class"),
        (lambda: nos.Combatant.from_json("[" * 10_000), "annidato"),
        (lambda: nos.Combatant.from_dict(ADA.to_dict() | {"skil": 1}), "intendevi «skill»"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()
