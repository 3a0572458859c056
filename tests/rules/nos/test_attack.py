"""N10 to N15."""

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import rulings
from nos_rules.nos.attack import roll_damage
from tests.rules.nos.creatures import armed, score, someone

ORC = someone("Orco")  # CA 14


def roll(faces, attacker, target=ORC, stance="semplice", **circumstances):
    source = dice.Typed(faces)
    result = nos.roll_attack(nos.Attack(attacker, target, stance, **circumstances), source)
    assert source.unused == ()
    return result


def bonus(attacker, stance="semplice", **circumstances):
    return sum(term.value for term in nos.Attack(attacker, ORC, stance, **circumstances).modifiers)


def test_meeting_the_ca_hits():
    ada = armed(skill=2, strength=score(2))
    under, met, over = roll("9", ada), roll("10 1", ada), roll("11 1", ada)
    assert [(each.hit, each.damage) for each in (under, met, over)] == [
        (False, 0),
        (True, 3),
        (True, 3),
    ]
    assert met.explanations[0].rulings == ()
    assert str(under) == "d20 9 + competenza 2 + FOR 2 = 13 contro CA 14: mancato"


@pytest.mark.parametrize(
    ("kind", "strength", "dexterity", "used"),
    [
        ({}, 1, 3, ("FOR", 1)),
        ({"ranged": True}, 3, 1, ("DES", 1)),
        ({"light": True}, 1, 3, ("DES", 3)),
        ({"light": True}, 3, 1, ("FOR", 3)),
        ({"light": True}, 2, 2, ("FOR", 2)),
        ({"ranged": True}, -2, 3, ("DES", 3)),
    ],
)
def test_the_ability_that_attacks_varies_but_damage_takes_for(kind, strength, dexterity, used):
    who = armed(weapon=kind, strength=score(strength), dexterity=score(dexterity))
    [term] = nos.Attack(who, ORC).modifiers
    assert (term.label, term.value) == used
    assert roll("18 5", who).damage == 5 + strength


def test_drawing_costs_two_unless_there_is_nothing_to_draw():
    assert bonus(armed(), drawing=True) == -2
    assert bonus(someone(), drawing=True) == 0
    assert bonus(armed(weapon={"natural": True}), drawing=True) == 0


def test_the_target_s_guard_and_the_game_master_s_bonus():
    assert not roll("18", armed(), guard=5).hit
    assert roll("18 1", armed(), guard=5, bonus=1).hit
    assert roll("12 1", armed(), guard=-2).hit


def test_an_attacker_with_no_skill_is_untrained():
    harsh = nos.Settings(untrained=-4)
    assert (bonus(armed(), settings=harsh), bonus(armed(skill=0), settings=harsh)) == (-4, 0)


@pytest.mark.parametrize(
    ("stance", "to_hit", "damage"), [("semplice", 0, 4), ("difensivo", -5, 4), ("brutale", 2, 6)]
)
def test_stances(stance, to_hit, damage):
    assert bonus(armed(), stance) == to_hit
    assert roll("19 4", armed(), stance=stance).damage == damage


@pytest.mark.parametrize(("face", "skill", "armor_class"), [(19, 1, 21), (20, 0, 21), (1, 20, 10)])
def test_misses_that_other_tools_take_for_hits(face, skill, armor_class):
    result = roll([face], armed(skill=skill), someone(armor_class=armor_class))
    assert (result.hit, result.damage) == (False, 0)


def test_a_total_of_20_is_not_a_natural_20_nor_a_2_a_natural_1():
    assert roll("19 3", armed(skill=1)).damage == 3
    assert roll("2 3", armed(skill=20)).hit


def test_a_natural_20_takes_the_maximum_and_doubles_nothing():
    result = roll("20", armed("2d6+1", strength=score(2)), someone(resistance=3), "brutale")
    assert result.damage == 13 + 2 + 2 - 3


@pytest.mark.parametrize(
    ("faces", "armor_class", "rule", "verdict"),
    [
        ("20", 20, "N13", "colpito (20 naturale, danni massimi)"),
        ("20", 21, "N13", "mancato (20 naturale)"),
        ("1", 1, "N13", "mancato (1 naturale)"),
        ("15 1", 14, "N10", "colpito"),
    ],
)
def test_the_verdict_names_a_natural_roll(faces, armor_class, rule, verdict):
    told = roll(faces, armed(), someone(armor_class=armor_class)).explanations[0]
    assert (told.rule, told.verdict) == (rule, verdict)


def test_a_natural_20_that_misses_has_no_maximum():
    attack = nos.Attack(armed(), someone(armor_class=21))
    assert not nos.attack.roll_to_hit(attack, dice.Typed("20")).maximum


@pytest.mark.parametrize(("options", "damage"), [({}, 0), ({"least_damage": 1}, 1)])
def test_damage_never_heals(options, damage):
    weakling, settings = armed("1d4", strength=score(-3)), nos.Settings(**options)
    result = roll("19 1", weakling, someone(resistance=2), settings=settings)
    assert (result.hit, result.damage) == (True, damage)


@pytest.mark.parametrize(("face", "verdict"), [(1, "nessun danno"), (2, "1 danno"), (3, "2 danni")])
def test_damage_in_words(face, verdict):
    assert roll([15, face], armed(), someone(resistance=1)).explanations[1].verdict == verdict


def test_a_fist_does_one_and_adds_for():
    damage = roll("15", someone(strength=score(2))).explanations[1]
    assert str(damage) == "mani nude 1 + FOR 2 = 3 danni"
    assert (damage.terms[0].rule, damage.rulings) == ("N14", (rulings.UNARMED_STRENGTH,))


def test_heavy_armour_changes_only_a_fist():
    assert someone(heavy_armor=True).wielded.damage == "1d2"
    assert nos.equipment.bare_hands().damage == "1"
    damage = roll("15 8", armed(heavy_armor=True)).explanations[1]
    assert (damage.total, damage.terms[0].rule, damage.rulings) == (8, "N11", ())


def test_improvised_weapons():
    mug, stool = nos.improvised_weapon("boccale"), nos.improvised_weapon("panca", two_handed=True)
    assert (mug.damage, stool.damage) == ("1d3", "1d4")
    assert bonus(someone(weapon=mug)) == -2
    assert bonus(someone(weapon=stool), "difensivo", drawing=True) == -2 - 5 - 2


@pytest.mark.parametrize("name", ["guard", "bonus"])
@pytest.mark.parametrize("limit", [-50, 50])
def test_a_modifier_has_its_limits(name, limit):
    assert getattr(nos.Attack(armed(), ORC, **{name: limit}), name) == limit
    with pytest.raises(RulesError, match="da -50 a 50"):
        nos.Attack(armed(), ORC, **{name: limit + limit // 50})


def test_an_unknown_stance_is_refused():
    with pytest.raises(RulesError, match="Forse intendevi «brutale»"):
        nos.Attack(armed(), ORC, "brutal")


@pytest.mark.parametrize("pair", [([ORC], ORC), (ORC, [ORC])])
def test_a_party_neither_attacks_nor_is_attacked(pair):
    with pytest.raises(RulesError, match="Combatant, non un list"):
        nos.attack_odds(*pair)


def test_damage_alone_is_rolled_unless_told_otherwise():
    assert roll_damage(nos.Attack(armed(), ORC), dice.Typed("3")).total == 3
