from dataclasses import replace
from itertools import product

import pytest

from nos_rules import RulesError, nos
from tests.rules.nos.lab.brute import ORC, Body, duel

HERO = nos.Combatant(
    "Ada", 5, 12, dexterity=14, skill=6, weapon=nos.Weapon("mazza", "1d4"),
    shield=nos.Gear("scudo", 2), helm=nos.Gear("elmo"),
)  # fmt: skip
FOE = nos.Combatant(
    "Orco", 4, 11, skill=7, resistance=1, weapon=nos.Weapon("clava", "1d3", initiative=1)
)
RULES = [
    nos.Settings(declaration=when, initiative_every_round=again, initiative_die="d6")
    for when, again in product(("a inizio round", "al proprio turno"), (False, True))
]
WALL = nos.Combatant("Muro", 5, 50)


def agree(odds, hero, foe, stances, settings):
    ends, lengths = duel(hero, foe, stances, settings)
    expected = ends["win"] + ends["rout"], ends["loss"], ends["draw"], ends["stalemate"]
    assert (odds.win, odds.loss, odds.draw, odds.stalemate) == pytest.approx(expected, abs=1e-9)
    assert odds.rout == pytest.approx(ends["rout"], abs=1e-9)
    assert odds.hp_lost == pytest.approx(hero.hp - ends["hp left"], abs=1e-8)
    for number in {*lengths, *odds.rounds}:
        assert odds.rounds.get(number, 0) == pytest.approx(lengths[number], abs=1e-9)


def test_the_sample_fighters():
    odds = nos.duel_odds(ORC, ORC)
    assert (odds.win, odds.loss) == pytest.approx((0.49542555, 0.49542555), abs=5e-9)
    assert nos.duel_odds(ORC, ORC, order="insieme").win == pytest.approx(0.4451065939, abs=1e-10)


def test_a_duel_of_one_blow_by_hand():
    # Each fells the other half the time: the first wins 1/2 ÷ (1 − 1/4), and d12s tie 1 in 12.
    who = nos.Combatant("Ugo", 1, 11)
    assert nos.duel_odds(who, who, order="prima").win == pytest.approx(2 / 3)
    odds = nos.duel_odds(who, who)
    assert odds.draw == pytest.approx(1 / 12 * 1 / 3)
    assert (odds.rounds[1], odds.rounds[2]) == pytest.approx((3 / 4, 3 / 16))
    assert odds.mean_rounds == pytest.approx(4 / 3)
    assert odds.to_frame().loc[2, "entro questo round"] == pytest.approx(15 / 16)


@pytest.mark.parametrize("settings", RULES)
@pytest.mark.parametrize(
    "stances", [("semplice", "semplice"), ("brutale", "semplice"), ("difensivo", "brutale")]
)
def test_stances_agree_with_brute_force(stances, settings):
    odds = nos.duel_odds(HERO, FOE, stance=stances[0], foe_stance=stances[1], settings=settings)
    agree(odds, Body(HERO, HERO.hp), Body(FOE, FOE.hp), stances, settings)


@pytest.mark.parametrize("settings", RULES)
@pytest.mark.parametrize("always", [False, True])
def test_every_option_at_once_agrees_with_brute_force(always, settings):
    hero = replace(HERO, hp=4, weapon=nos.Weapon("balestra", "1d2+2", reload=1))
    foe = replace(FOE, hp=11 if always else 6, temperament="pavido", charisma=14, skill=12)
    odds = nos.duel_odds(
        hero, foe, stance="brutale", foe_stance="difensivo", morale=True, settings=settings,
        surprised="compagnia" if always else "avversari", deflections=2,
        deflecting="appena possibile" if always else "se si rischia di cadere",
    )  # fmt: skip
    mine = Body(hero, hero.hp, 0, ("elmo", "scudo"), always, surprised=always)
    theirs = Body(foe, foe.hp, morale=True, surprised=not always)
    assert odds.rout > 0.001
    agree(odds, mine, theirs, ("brutale", "difensivo"), settings)


CLAW = nos.Weapon("artiglio", "1d2", natural=True)


def bite(**effect):
    return nos.Weapon("morso", "1d2", natural=True, on_hit=nos.Effect("veleno", **effect))


CREATURES = {
    "routine": replace(FOE, weapon=None, routines=((CLAW, CLAW, FOE.weapon),)),
    "regeneration": replace(FOE, regeneration=1, current_hp=3),
    "own morale": replace(FOE, temperament="pavido", morale=3),
    "shaken from the start": replace(FOE, temperament="pavido", current_hp=2),
    "poison": replace(FOE, weapon=bite(damage="1d3", save="COS")),
    "paralysis": replace(FOE, weapon=bite(rounds="1d2", helpless=True, save="COS")),
    "curse": replace(FOE, weapon=bite(rounds="1", attack=-4, armor_class=-3)),
}


@pytest.mark.parametrize("settings", [RULES[0], RULES[-1]])
@pytest.mark.parametrize("foe", CREATURES.values(), ids=list(CREATURES))
def test_creatures_agree_with_brute_force(foe, settings):
    hero = replace(HERO, current_hp=4, weapon=nos.Weapon("balestra", "1d2+1", reload=1))
    odds = nos.duel_odds(
        hero, foe, stance="brutale", deflections=1, morale=True, surprised="compagnia",
        settings=settings,
    )  # fmt: skip
    mine = Body(hero, 4, gives_up=("elmo",), surprised=True)
    theirs = Body(foe, foe.current_hp or foe.hp, morale=True)
    agree(odds, mine, theirs, ("brutale", "semplice"), settings)


def test_a_paralysis_of_one_round_costs_one_turn_in_either_order():
    # The ghoul always hits and never wounds, so Ada strikes only if she is the first, and once.
    touch = nos.Weapon(
        "tocco", "0", to_hit=30, on_hit=nos.Effect("gelo", rounds="1", helpless=True)
    )
    ada, ghoul = nos.Combatant("Ada", 1, 10), nos.Combatant("Ghoul", 1, 11, weapon=touch)
    rules = nos.Settings(natural_miss=0)
    wins = [nos.duel_odds(ada, ghoul, order=o, settings=rules).win for o in ("prima", "dopo")]
    assert wins == pytest.approx([0.5, 0])


def test_an_added_kind_of_attack_and_a_second_routine():
    rules = nos.Settings().with_attack("furioso", to_hit=4, damage=2, defense=-6)
    foe = replace(FOE, weapon=None, routines=((CLAW,), (CLAW, CLAW)))
    odds = nos.duel_odds(HERO, foe, stance="Furioso", foe_routine=1, settings=rules)
    two_claws = replace(foe, routines=((CLAW, CLAW),))
    agree(odds, Body(HERO, HERO.hp), Body(two_claws, foe.hp), ("furioso", "semplice"), rules)


def test_regeneration_that_outruns_the_damage_is_a_stalemate():
    troll = nos.Combatant("Troll", 5, 10, strength=1, regeneration=1)
    assert nos.duel_odds(nos.Combatant("Ugo", 5, 10), troll).stalemate == 1


def test_the_unconscious_cannot_duel():
    with pytest.raises(RulesError, match="0 PF attuali"):
        nos.duel_odds(replace(ORC, current_hp=0), ORC)


def test_the_foe_deflects_as_the_hero_does():
    mine, theirs = (
        nos.duel_odds(HERO, FOE, deflections=1),
        nos.duel_odds(FOE, HERO, foe_deflections=1),
    )
    assert mine.win == pytest.approx(theirs.loss)
    assert mine.win > nos.duel_odds(HERO, FOE).win


@pytest.mark.parametrize(("hp", "tests"), [(10, False), (11, True)])
def test_a_lone_foe_needs_eleven_pf_to_test_morale(hp, tests):
    assert (nos.duel_odds(ORC, replace(ORC, hp=hp), morale=True).rout > 0) is tests


def test_fighters_who_cannot_hurt_each_other_are_in_stalemate():
    odds = nos.duel_odds(WALL, WALL)
    assert (odds.win, odds.loss, odds.draw, odds.stalemate) == (0, 0, 0, 1)
    assert odds.rounds == {}
    assert odds.mean_rounds is None


@pytest.mark.parametrize("settings", RULES)
def test_a_stalemate_may_follow_one_chance_in_the_surprise_round(settings):
    # Only a natural 20 reaches CA 20, and nothing does once the foe is on its guard.
    foe = nos.Combatant("Guardia", 1, 20)
    odds = nos.duel_odds(
        WALL, foe, foe_stance="difensivo", surprised="avversari", order="dopo", settings=settings
    )
    assert (odds.win, odds.stalemate) == pytest.approx((1 / 20, 19 / 20))


def test_the_slowest_plain_duel_still_ends():
    # 1 damage on a natural 20: 1000 PF last 20,000 rounds on average.
    sponge = nos.Combatant("Spugna", 1000, 20)
    odds = nos.duel_odds(replace(sponge, armor_class=50), sponge)
    assert (odds.win, odds.stalemate) == (1, 0)
    assert odds.mean_rounds == pytest.approx(20_000)


def test_a_duel_too_long_to_follow_is_refused():
    giant = replace(ORC, hp=1000)
    with pytest.raises(RulesError, match="troppo lungo"):
        nos.duel_odds(giant, giant, stance="brutale", foe_stance="brutale", settings=RULES[-1])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stance": "brutal"}, "brutale"),
        ({"order": "primo"}, "prima"),
        ({"surprised": True}, "Sorpresa"),
        ({"deflections": 1}, "né elmo né scudo"),
        ({"foe_deflections": -1}, "Colpi da deflettere"),
        ({"morale": "no"}, "Morale"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(RulesError, match=cause):
        nos.duel_odds(ORC, ORC, **options)


def test_a_party_is_no_duellist():
    with pytest.raises(RulesError, match="Combatant"):
        nos.duel_odds([ORC], ORC)


@pytest.mark.parametrize("bites", [3, 8])
def test_of_many_paralyses_only_the_longest_counts(bites):
    touch = nos.Weapon("tocco", "0", on_hit=nos.Effect("gelo", rounds="1d2", helpless=True))
    claws = replace(FOE, weapon=None, routines=((CLAW, *[touch] * bites),))
    hero, rules = replace(HERO, hp=2, armor_class=26), RULES[0]
    odds = nos.duel_odds(hero, claws, settings=rules)
    if bites == 3:  # the brute force follows every sequence of hits
        agree(odds, Body(hero, 2), Body(claws, claws.hp), ("semplice", "semplice"), rules)
    fewer = replace(claws, routines=((CLAW, *[touch] * (bites - 1)),))
    assert 0 < odds.win < nos.duel_odds(hero, fewer, settings=rules).win


def test_the_work_of_landing_blows_counts_towards_the_limit():
    def hex_(n):
        return nos.Weapon("tocco", "2d6", on_hit=nos.Effect(f"male {n}", rounds="2d6", attack=-1))

    witch = replace(FOE, weapon=None, routines=(tuple(map(hex_, range(12))),))
    with pytest.raises(RulesError, match="troppo lungo"):
        nos.duel_odds(replace(HERO, hp=200), witch)
