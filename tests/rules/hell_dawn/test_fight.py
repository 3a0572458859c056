"""What lasts from turn to turn. Ann acts first; a 12 on the first die always hits, a 1 misses."""

from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn import (
    Attack,
    Condition,
    EventKind,
    Hand,
    Settings,
    Target,
    Weapon,
    blows,
    rulings,
)
from nos_rules.hell_dawn import commands as c
from nos_rules.hell_dawn.fight.attacking import in_fight
from tests.rules.hell_dawn.scene import (
    ANN,
    BOB,
    CY,
    DART,
    FIST,
    GUN,
    KNIFE,
    SPARE,
    SWORD,
    attack,
    begun,
    do,
    due,
    gathered,
    health,
    rolled,
    wait,
)

HOOK, HOLD = attack(manoeuvre="aggancio"), attack(manoeuvre="presa")
FAR_SHOT = attack(GUN, target={"distance": 15})
RIPOSTE = attack(by=BOB, at=ANN)


def verbs(fight):
    return {type(each) for each in fight.choices()}


def acs(fight, declared):
    return [each.ac.total for each in blows(in_fight(fight.state, declared))]


def kinds(fight):
    return [str(each.kind) for each in fight.state.effects if each.kind != "posizione nota"]


def test_turns_go_round_and_skip_the_fallen():
    fight = do(begun(ANN, replace(BOB, constitution=3), CY), attack(), "12 2")
    assert fight["Bob"].condition is Condition.UNCONSCIOUS
    assert (fight.round, fight.actor.name) == (1, "Cy")
    assert (wait(fight).round, wait(fight).actor.name) == (2, "Ann")
    with pytest.raises(RulesError, match="tocca a Cy"):
        do(fight, attack())


def test_h04_every_turn_of_the_approach_and_the_attack_need_a_win():
    fight = begun(ANN, replace(BOB, protection=2))
    fight = wait(do(fight, c.Stalk("Bob"), "3 2"))
    fight = wait(do(fight, c.Aim("Bob"), "3 1"))
    assert fight.state.effect("furtività", "Ann").turns == 2
    assert health(do(fight, attack(), "5 2  3 3"), "Bob") == (27, 1)  # AC 1, no protection
    assert health(do(fight, attack(), "2 2  3"), "Bob") == (30, 0)  # seen: the same 3 misses
    assert health(do(fight, attack(), "2 2  4 3"), "Bob") == (29, 0)


def test_h04_who_is_seen_cannot_sneak_until_hidden_again():
    fight = wait(do(begun(), c.Stalk("Bob"), "2 2"))
    stab = attack(target={"unaware": True})
    with pytest.raises(RulesError, match="sa già"):
        do(fight, stab)
    fight = fight.do(c.EndEffect(fight.state.effect("posizione nota", "Ann")))
    assert health(do(fight, stab, "2 1  3 1"), "Bob") == (29, 0)


def test_h06_a_two_weapon_defence_costs_the_next_turn_only():
    fight = do(begun(), attack(SWORD, DART, target={"guards": True}), "5 7")  # each 1 short
    assert health(fight, "Bob") == (30, 0)
    strong = attack(SWORD, KNIFE, by=BOB, at=ANN)
    fight = fight.do(c.Rewrite("Bob", replace(BOB, dexterity=5)))
    assert acs(fight, strong) == [4, 2]
    assert acs(wait(wait(fight)), strong) == [5, 3]
    with pytest.raises(RulesError, match="due armi"):
        do(begun(ANN, CY), attack(at=CY, target={"guards": True}))


def poisoned():
    return do(begun(), attack(DART), "12 1  1 3")  # 1 from the dart, 3 from the poison


def test_h08_a_poison_is_rolled_in_each_turn_of_its_duration():
    fight = wait(poisoned())
    assert due(fight) == [("Bob", "1d4"), ("Bob", "1d6")]
    with pytest.raises(RulesError, match="Bob, resistere al veleno"):
        wait(fight)
    fight = rolled(fight, "4 1")  # a win spares this turn and cures nothing
    assert (health(fight, "Bob"), kinds(fight)) == ((26, 0), ["veleno"])
    fight = rolled(wait(wait(fight)), "1 6")
    assert (health(fight, "Bob"), kinds(fight)) == ((20, 0), [])


@pytest.mark.parametrize("dice", ["12 1  4 3", "12 1  3 3", "1"])
def test_h08_no_infection_after_a_win_a_tie_or_a_miss(dice):
    assert kinds(do(begun(), attack(DART), dice)) == []


def test_h08_a_cure_ends_it_and_a_new_dose_restarts_it():
    fight = wait(poisoned())
    cured = fight.do(c.EndEffect(fight.state.effect("veleno", "Bob")))
    assert not due(cured)
    fight = rolled(fight, "4 1")
    assert do(fight, attack(DART), "12 1  4 1").state.effect("veleno", "Bob").turns == 1
    again = do(fight, attack(DART), "12 1  1 2")
    assert (kinds(again), again.state.effect("veleno", "Bob").turns) == (["veleno"], 2)


def test_h08_who_falls_to_poison_loses_the_turn():
    fight = do(begun(replace(BOB, constitution=6), ANN), c.Pass())
    fight = rolled(do(fight, attack(DART), "12 1  1 2"), "1 6")
    assert fight["Bob"].condition is Condition.DYING
    assert (fight.round, fight.actor.name) == (2, "Ann")


def test_h11_hook_then_hold_then_freedom():
    fight = do(begun(), HOOK, "12")
    assert (health(fight, "Bob"), verbs(fight)) == ((30, 0), {c.Pass})
    with pytest.raises(RulesError, match="non molla la presa"):
        do(fight, RIPOSTE)
    fight = do(wait(fight), HOLD, "4 6")
    assert (health(fight, "Bob"), fight.state.holder("Bob")) == ((24, 3), "Ann")
    assert kinds(wait(fight)) == []
    with pytest.raises(RulesError, match="dopo un aggancio"):
        do(wait(fight), HOLD)


def test_h11_either_miss_frees_the_victim_at_once_and_so_does_any_other_deed():
    hooked = wait(do(begun(), HOOK, "12"))
    for fight in (do(begun(), HOOK, "5"), do(hooked, HOLD, "3"), wait(hooked)):
        assert c.Strike in verbs(fight)


def test_h11_a_fallen_holder_lets_go():
    fight = wait(do(begun(replace(ANN, constitution=1), BOB, CY), HOOK, "12"))
    assert not do(fight, attack(by=CY, at=ANN), "12 1").state.holder("Bob")


def test_h12_the_pin():
    with pytest.raises(RulesError, match="aggancio"):
        do(begun(), c.Pin())
    fight = wait(do(begun(), HOOK, "12"))
    fight = wait(do(wait(do(fight, c.Pin(), "2 2")), c.Pin(), "3 1"))
    assert (fight.state.effect("immobilizzazione", "Ann").turns, health(fight, "Bob")) == (
        2,
        (30, 0),
    )
    assert kinds(do(fight, c.Pin(), "3 4")) == []


@pytest.mark.parametrize(
    ("declared", "dice"),
    [
        (attack(manoeuvre="disarmare"), "12"),
        (attack(GUN, pulls=2, manoeuvre="sparare all'arma"), "12 12"),
    ],
)
def test_h13_h20_the_weapon_drops_and_nobody_gets_it(declared, dice):
    fight = do(begun(), declared, dice, weapon="coltello")
    assert (fight.state.at_hand("Bob"), fight.state.at_hand("Ann")) == ((SWORD,), ANN.weapons)
    assert health(fight, "Bob") == (30, 0)
    with pytest.raises(RulesError, match="non ha a portata di mano"):
        do(fight, attack(KNIFE, by=BOB, at=ANN))
    picked = fight.do(c.EndEffect(fight.state.effect("arma caduta", "Bob")))
    assert picked.state.at_hand("Bob") == BOB.weapons


def test_h13_needs_an_armed_target_and_a_hit():
    assert do(begun(), attack(manoeuvre="disarmare"), "5").state.at_hand("Bob") == BOB.weapons
    with pytest.raises(RulesError, match="non ha armi"):
        do(begun(ANN, CY), attack(at=CY, manoeuvre="disarmare"))


def test_h15_an_improvised_weapon_takes_a_turn():
    fight = do(begun(), c.Improvise("bottiglia"))
    assert fight.actor.name == "Bob"
    assert acs(wait(fight), attack(fight.state.at_hand("Ann")[0])) == [6]


def test_h18_a_burst_hurts_each_target():
    burst = Attack(ANN, (Target(CY), Target(BOB)), (Hand(GUN),))
    fight = do(begun(ANN, BOB, CY), burst, "4 2  5 5")
    assert (health(fight, "Cy"), health(fight, "Bob")) == ((28, 1), (25, 2))


def test_h20_a_hasty_reload_waits_for_that_weapons_next_shot():
    fight = do(begun(), c.Reload("pistola", hasty=True))
    assert (fight.actor.name, acs(fight, attack(SPARE))) == ("Ann", [5])
    fight = wait(do(fight, attack(SPARE), "1"))
    assert acs(fight, attack(GUN, pulls=2)) == [4, 4]
    assert acs(wait(do(fight, attack(GUN), "1")), attack(GUN)) == [6]


def test_h21_h22_aim_builds_up_and_is_lost():
    fight, seen = begun(ANN, BOB, CY), []
    for _ in range(5):
        seen += acs(fight, FAR_SHOT)
        fight = wait(wait(do(fight, c.Aim("Bob"))))
    assert seen == [4, 6, 7, 8, 8]
    assert acs(wait(fight), FAR_SHOT) == [8]
    assert acs(fight, replace(FAR_SHOT, hasty=True)) == [6]  # blind
    assert acs(fight, replace(FAR_SHOT, moving=True)) == [4]
    assert acs(fight, attack(GUN, at=CY, target={"distance": 15})) == [4]
    lost = do(fight, c.Move()), do(fight, c.Aim("Cy")), do(fight, attack(SPARE), "1")
    assert [acs(each, FAR_SHOT) for each in lost] == [[4]] * 3


def test_h22_who_is_hooked_loses_the_aim():
    fight, grab = do(begun(), c.Aim("Bob")), attack(by=BOB, at=ANN, manoeuvre="aggancio")
    assert kinds(do(fight, grab, "12")) == ["aggancio"]
    assert kinds(do(fight, grab, "1")) == ["mira"]


def test_the_panels_outcome_replaces_the_dice_and_the_stand_in():
    fight = begun().do(c.Strike(attack(SWORD, DART, stun=True)))
    assert fight.blow.weapon == SWORD
    fight = fight.do(c.Report(True, damage=7, debilitating=1))
    assert not any(each.explanation.rulings for each in fight.last_events)
    fight = fight.do(c.Roll(12), c.Report(False))  # it overrules the die just rolled
    assert [each.kind for each in fight.last_events] == [EventKind.HIT, EventKind.MISS]
    assert (health(fight, "Bob"), fight.blow, kinds(fight)) == ((29, 7), None, [])


def test_answers_that_do_not_fit_are_refused():
    fight = begun().do(c.Strike(HOOK))
    for at, command, reason in [
        (fight, c.Roll(13), "da 1 a 12"),
        (fight, c.Report(True, 3), "non fa danni"),
        (begun().do(c.RollInitiative()), c.Report(True), "Nessun colpo"),
        (begun().do(c.Strike(FAR_SHOT)), c.Report(False, 1), "mancato"),
        (wait(begun()), c.Aim("Ann"), "non ha un'arma da fuoco"),
        (begun().do(c.Leave("Bob")), c.Aim("Bob"), "nessuno si chiama"),
        (wait(do(begun(), attack(), "1")), c.Stalk("Bob"), "nessuno da sorprendere"),
        (begun(), c.Skip(), "nessun tiro"),
        (begun(), c.Roll(1), "ora non serve"),
        (begun(), c.Report(True), "Nessun colpo"),
        (begun(), c.Begin(), "già cominciato"),
        (gathered(), c.Pass(), "tira l'iniziativa"),
        (gathered(ANN), c.RollInitiative(), "almeno due"),
        (fight, c.Pass(), "Prima rispondi a questo: Ann, per colpire"),
        (fight, c.Join([CY]), "aspetta i dadi"),
        (begun(), c.Join([replace(CY, name="ANN")]), "già un personaggio"),
        (begun(), attack(), "non è un comando"),
        (begun(), c.Strike(attack(at=ANN)), "proprio bersaglio"),
        (begun(), c.Strike(attack(SWORD, SWORD)), "stessa arma"),
        (begun(), c.Strike(attack(SWORD, target={"distance": 30})), "si arriva a 2 m"),
        (begun(), c.Strike(attack(GUN, target={"distance": 61, "unaware": True})), "inefficace"),
    ]:
        with pytest.raises(RulesError, match=reason):
            at.do(command)


def test_an_action_can_be_cut_short_and_what_it_did_stays():
    fight = rolled(begun().do(c.Strike(attack(GUN, pulls=3))), "12 4").do(c.Skip())
    assert (health(fight, "Bob"), fight.actor.name) == ((26, 2), "Bob")


def test_claws_neither_parry_nor_drop():
    claws = [replace(FIST, name=name) for name in ("artigli", "zanne")]
    fight = begun(ANN, replace(BOB, weapons=claws))
    assert not fight.state.can_guard("Bob")
    with pytest.raises(RulesError, match="non ha armi"):
        do(fight, attack(manoeuvre="disarmare"))


def test_turns_still_pass_when_everybody_is_down():
    fight = begun().do(c.Correct("Ann", 0), c.Correct("Bob", 0))
    assert (fight.over, fight.winner, fight.choices()) == (True, None, [])
    assert (wait(fight).actor, wait(fight).round) == (None, 2)


def test_only_what_can_be_done_is_offered():
    anybody = {c.Strike, c.Draw, c.Improvise, c.Move, c.Pass}
    assert verbs(wait(begun())) == {*anybody, c.Stalk}  # Bob has no gun
    assert verbs(wait(do(begun(), attack(), "1")).do(c.Draw(["spada"]))) == {
        *anybody,
        c.Aim,
        c.Reload,
    }


def test_the_log_says_when_an_aim_or_a_hold_ends():
    fight = wait(wait(do(begun(ANN, BOB, CY), c.Aim("Bob"))))
    same, other = (fight.do(c.Aim(name)).last_events[0].explanation for name in ("Bob", "Cy"))
    assert (str(same), same.rulings) == ("Ann tiene sotto tiro Bob da 2 turni", ())
    assert (str(other), other.rulings) == (
        "Ann tiene sotto tiro Cy da 1 turno",
        (rulings.AIM_LOST,),
    )
    held = do(wait(do(begun(), HOOK, "12")), HOLD, "12 1")
    assert [str(each) for each in wait(held).last_events[1:]] == [
        "Comincia il turno 3",
        "Presa: Bob esce dalla presa di Ann",
    ]


def test_h08_each_victim_has_a_poison_of_their_own():
    fight = rolled(wait(wait(do(begun(ANN, BOB, CY), attack(DART), "12 1  1 3"))), "4 1")
    fight = do(fight, attack(DART, at=CY), "12 1  1 3")
    assert [fight.state.effect("veleno", name).turns for name in ("Bob", "Cy")] == [1, 2]


def test_h04_nobody_sneaks_up_on_who_is_fighting_them():
    stab = attack(by=BOB, at=ANN, target={"unaware": True})
    for fight in do(begun(), attack(), "1"), do(begun(), c.Aim("Bob")):
        for command in c.Strike(stab), c.Stalk("Ann"):
            with pytest.raises(RulesError, match=r"sa già|nessuno da sorprendere"):
                fight.do(command)


@pytest.mark.parametrize("dice", ["12 1", "1"])
def test_h04_a_stalker_whom_the_prey_attacks_is_discovered(dice):
    fight = do(do(begun(), c.Stalk("Bob"), "5 1"), RIPOSTE, dice)
    assert kinds(fight) == []
    assert fight.do(c.Strike(attack())).blow.defence.total == 2


def test_h06_no_guard_against_a_shot_or_in_a_grip_and_so_no_penalty_after():
    shot = begun().do(c.Strike(attack(GUN, target={"distance": 50, "guards": True})))
    assert (shot.blow.defence.total, kinds(shot)) == (2, [])
    with pytest.raises(RulesError, match="mani libere"):
        wait(do(begun(), HOOK, "12")).do(
            c.Strike(attack(manoeuvre="presa", target={"guards": True}))
        )


def test_h01_the_fallen_do_not_dodge():
    fight = begun(ANN, BOB, CY).do(c.Correct("Cy", 3, 3), c.Strike(attack(at=CY)))
    assert (fight.blow.defence.total, fight.blow.rulings) == (1, (rulings.FALLEN,))


def test_h08_poison_on_a_dying_victim_holds_nobody_up_and_any_roll_of_it_can_be_skipped():
    fight = wait(do(begun(ANN, BOB, CY), attack(DART), "12 1  1 3"))
    dying, skipped = wait(fight.do(c.Correct("Bob", 0))), wait(fight).do(c.Skip())
    for each in dying, skipped:
        assert (each.round, each.question.text) == (2, "Che cosa fa Ann?")
        assert each.state.effect("veleno", "Bob").turns == 1
    assert kinds(do(begun(ANN, replace(BOB, constitution=1), CY), attack(DART), "12 1")) == []


SIX = replace(GUN, capacity=6, spare=4)
GUNNER = replace(ANN, weapons=(SIX, SWORD))


def rounds(fight):
    found = fight["Ann"].rounds(SIX)
    return found.loaded, found.spare


def test_h01_shots_spend_rounds_and_reloading_takes_a_turn_and_the_stock():
    three = attack(SIX, pulls=3)
    fight = wait(do(wait(do(begun(GUNNER, BOB), three, "1 1 1")), three, "1 1 1"))
    assert (rounds(fight), fight.choices()[0]) == ((0, 4), c.Reload("pistola"))
    with pytest.raises(RulesError, match="ha 0 colpi"):
        do(fight, attack(SIX))
    fight = fight.do(c.Reload("pistola"))
    assert (rounds(fight), fight.actor.name, acs(fight, attack(SIX))) == ((4, 0), "Bob", [6])
    with pytest.raises(RulesError, match="non ha armi da ricaricare"):
        wait(fight).do(c.Reload("pistola"))
    dry = wait(fight).do(c.SetRounds("Ann", "pistola", 0))
    assert dry.choices()[0].attack.weapons == (SWORD,)


def test_h18_a_burst_spends_rounds_for_each_target():
    fight = do(begun(GUNNER, BOB, CY), Attack(ANN, (BOB, CY), SIX), "1 1")
    assert rounds(fight) == (0, 4)


def test_h20_a_hasty_reload_is_free_and_only_for_firearms():
    bow = Weapon("arco", "arma da lancio", capacity=1)
    fight = begun(replace(ANN, weapons=(SIX, bow)), BOB)
    fight = fight.do(c.SetRounds("Ann", "pistola", 5), c.SetRounds("Ann", "arco", 0))
    hasty = fight.do(c.Reload("pistola", hasty=True))
    assert (rounds(hasty), hasty.actor.name, acs(hasty, attack(SIX))) == ((6, 3), "Ann", [4])
    with pytest.raises(RulesError, match="solo le armi da fuoco"):
        fight.do(c.Reload("arco", hasty=True))


def test_a_longer_reload_must_not_be_interrupted():
    fight = begun(GUNNER, BOB, settings=Settings(reload_turns=2)).do(
        c.SetRounds("Ann", "pistola", 3)
    )
    reload = c.Reload("pistola"), c.Pass()
    assert rounds(fight.do(*reload, c.Move(), c.Pass(), *reload)) == (3, 4)
    assert rounds(fight.do(*reload, *reload)) == (6, 1)


def test_h01_drawing_is_free_and_the_weapon_in_hand_is_the_one_that_drops():
    fight = wait(begun()).do(c.Draw(["coltello"]))
    assert (fight.actor.name, str(fight.last_events[0])) == ("Bob", "Bob estrae «coltello»")
    assert do(wait(fight), attack(manoeuvre="disarmare"), "12").state.at_hand("Bob") == (SWORD,)
    assert begun().do(c.Strike(attack(SWORD))).last_events[0].kind is EventKind.DRAW


def test_an_added_kind_of_attack_changes_ones_defence_until_the_next_action():
    mine = Settings().with_attack("furioso", to_hit=2, defense=-3)
    fight = do(begun(settings=mine), attack(attack_kind="furioso"), "1")
    assert fight.do(c.Strike(RIPOSTE)).blow.defence.total == 2
    assert wait(wait(fight)).do(c.Strike(RIPOSTE)).blow.defence.total == 5
