"""Using a room's rolls in a fight."""

import random
from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn import Character
from nos_rules.hell_dawn import commands as c
from nos_rules.hell_dawn.fight.reading import read_chat
from tests.rules.hell_dawn.scene import (
    ANN,
    BOB,
    CY,
    DART,
    GUN,
    attack,
    begun,
    due,
    health,
    wait,
    waiting,
)


def paste(fight, text, *replies):
    """Read a text, giving exactly these replies to its doubts. The result also has the `fight`."""
    answers = {}
    for reply in replies:
        answers[read_chat(fight.state, text, answers).doubt.place] = reply
    reading = read_chat(fight.state, text, answers)
    assert not reading.doubt
    reading.fight = fight.do(*reading.commands)
    return reading


def doubt(fight, text):
    found = read_chat(fight.state, text)
    assert not found.commands
    return found.doubt


def test_rolls_that_are_due_together_come_in_any_order_and_at_any_time():
    first = paste(waiting(ANN, BOB), "bob lancia 2 su 2").fight
    assert due(first) == [("Ann", "1d5")]
    assert paste(first, "ANN lancia 1 su 5").fight.actor.name == "Bob"


def test_a_tie_is_broken_from_the_same_text():
    text = "Ann lancia 2 su 5 Bob lancia 2 su 2 Ann lancia 1 su 5 Bob lancia 2 su 2"
    assert paste(waiting(ANN, BOB), text).fight.actor.name == "Bob"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Ann lancia 3 su 6", "dado sbagliato: Ann deve tirare §5"),
        ("Ann lancia 7 su 5", "impossibile"),
        ("Mary Ann lancia 3 su 5", "in nessuna scheda c'è questo nome, e ora si aspetta Ann, Bob"),
        ("joann lancia 3 su 5", "ora si aspetta"),
        ("io joann lancia 3 su 5", "ora si aspetta"),
        ("e dann lancia 3 su 5", "ora si aspetta"),
    ],
)
def test_a_roll_that_does_not_fit_is_pointed_out_and_not_used(line, reason):
    fight = waiting(ANN, BOB)
    pasted = paste(fight, line)
    assert (pasted.fight.question, pasted.used) == (fight.question, [])
    assert reason in pasted.refused[0]


def test_a_roll_on_the_wrong_die_is_not_kept_for_later():
    fight = begun().do(c.Strike(attack(GUN)))
    pasted = paste(fight, "Ann lancia 6 su 6 Ann lancia 9 su 12")
    assert due(pasted.fight) == [("Ann", "1d6")]
    assert len(pasted.refused) == 1


def ties(*values):
    """Untimed throws of initiative that Ann and Bob keep tying, each on the right die."""
    return "".join(f"Ann lancia {value} su 5 Bob lancia {value} su 2\n" for value in values)


MISS, WRONG, DAMAGE = "Ann lancia 1 su 12\n", "Ann lancia 6 su 6\n", "Ann lancia 2 su 6\n"
HIT, LOW = "Ann lancia 9 su 12\n", "Ann lancia 2 su 12\n"
LONG = HIT + DAMAGE + "Ann lancia 8 su 12\nBob lancia 7 su 12\n" + WRONG


@pytest.mark.parametrize(
    ("pastes", "replies", "old", "used"),
    [
        ([MISS, MISS], [False], 1, []),
        ([MISS, MISS], [True], 0, [1]),
        ([MISS, LOW], [], 0, [2]),
        ([MISS, MISS + MISS], [False, True], 1, [1]),
        ([MISS + LOW, MISS + LOW], [False, False], 2, []),
        ([MISS, LOW, LOW + HIT], [False], 1, [9]),
        ([MISS, LOW + MISS], [True], 0, [2, 1]),  # the same number may come up again
        ([MISS, LOW, "Bob lancia 1 su 2 " + MISS + WRONG + LOW + HIT], [False, False], 4, [9]),
        ([WRONG + HIT, WRONG + HIT], [False], 2, []),  # a refused die stays refused
        ([WRONG + HIT, WRONG + HIT + DAMAGE], [False], 2, [2]),
        ([WRONG, WRONG + HIT + DAMAGE], [], 1, [9, 2]),
        ([LONG, LONG + LOW], [], 5, [2]),  # too long to be chance
        (["21:04 " + MISS, "21:05 " + MISS], [], 0, [1]),
        (["21:04 " + MISS, "21:04 " + MISS + "21:04 " + MISS], [False, True], 1, [1]),
        (["21:04 " + MISS, "21:05 " + LOW, "21:03 " + HIT + "21:04 " + MISS], [], 2, []),
        (["21:04 " + MISS, "21:03 " + HIT], [False], 0, []),
        (["11:59 PM " + MISS, "12:01 AM " + HIT], [], 0, [9]),
    ],
)
def test_what_was_read_before_is_skipped_or_asked_about(pastes, replies, old, used):
    fight = begun().do(c.Strike(attack(GUN, pulls=3)))
    for text in pastes[:-1]:
        fight = paste(fight, text).fight
    pasted = paste(fight, pastes[-1], *replies)
    assert (pasted.old, [roll.value for roll in pasted.used]) == (old, used)


def test_the_whole_room_can_be_pasted_each_time_even_past_what_is_remembered():
    chance = random.Random(1)
    values = [chance.randint(1, 2) for _ in range(70)]
    room = "".join(f"{at // 60:02}:{at % 60:02} {ties(value)}" for at, value in enumerate(values))
    fight = paste(waiting(ANN, BOB), room).fight
    assert len(fight.state.chat.lines) == 100
    pasted = paste(fight, room + "01:30 Ann lancia 1 su 5 Bob lancia 2 su 2")
    assert (pasted.old, len(pasted.used), pasted.fight.actor.name) == (140, 2, "Bob")


def test_rolls_for_a_later_action_wait_for_it():
    text = "Ann lancia 5 su 5 Bob lancia 1 su 2 " + HIT + DAMAGE
    first = paste(waiting(ANN, BOB), text)
    assert ([roll.value for roll in first.spare], first.refused) == ([9, 2], [])
    fight = first.fight.do(c.Strike(attack(GUN)))
    assert health(paste(fight, "", True, True).fight, "Bob") == (28, 1)


def test_a_master_rolls_for_characters_under_another_name():
    ghouls = [replace(each, chat_name="Master") for each in (ANN, BOB)]
    fight = paste(waiting(*ghouls), "Master lancia 1 su 5 Master lancia 2 su 2").fight
    assert fight.actor.name == "Bob"


@pytest.mark.parametrize(
    "name", ["il Corvo", "Zoë (PNG)", "<b>Ugo</b>", "=1+1", "Mr. X", "Niccolò"]
)
def test_any_name_in_the_fight_is_recognised(name):
    pasted = paste(waiting(Character(name), CY), f"[21:04] {name} lancia 3 su 3")
    assert [roll.name for roll in pasted.used] == [name]


def test_a_known_name_is_found_however_it_is_written():
    pasted = paste(
        waiting(ANN, Character("x")), "ANN lancia 3 su 5 ora x lancia 1 su 3", True, True
    )
    assert [roll.name for roll in pasted.used] == ["Ann", "x"]


def test_a_victims_two_poison_dice_come_in_either_order():
    fight = begun().do(c.Strike(attack(DART)))
    text = "Ann lancia 9 su 12 Ann lancia 1 su 3 Bob lancia 5 su 6 Bob lancia 2 su 4"
    assert health(paste(fight, text).fight, "Bob") == (30 - 1 - 4, 0)


def test_a_text_without_rolls_or_a_fight_without_calls():
    with pytest.raises(RulesError, match="nessun tiro"):
        paste(begun(), "buonasera")
    assert paste(begun(), "Ann lancia 1 su 5").fight.question == begun().question


def test_a_new_roll_equal_to_the_last_one_read_is_asked_about():
    fight = paste(begun().do(c.Strike(attack(DART))), "Ann lancia 9 su 12\nAnn lancia 1 su 3").fight
    fight = paste(fight, "Bob lancia 1 su 6\nBob lancia 3 su 4").fight
    fight = paste(
        fight.do(c.Strike(attack(by=BOB, at=ANN))).do(c.Roll(12)), "Bob lancia 3 su 4", True
    ).fight
    weak = replace(DART, poison=replace(DART.poison, strength=4))
    fight = fight.do(
        c.Rewrite("Ann", replace(ANN, weapons=(weak,))), c.Strike(attack(weak)), c.Report(True)
    )
    text = "Bob lancia 3 su 4\nBob lancia 4 su 4"
    asked = doubt(fight, text)
    assert asked.lines == (("Bob lancia 3 su 4", True), ("Bob lancia 4 su 4", False))
    assert health(paste(fight, text, True).fight, "Bob") == (27, 0)  # 3 against 4, and 1 before
    assert [roll.value for roll in paste(fight, text, False).used] == [4]


def test_a_roll_in_somebodys_talk_is_never_used():
    text = "21:12 Bob: scommetto che adesso Ann lancia 1 su 12\n21:13 Ann lancia 9 su 12"
    pasted = paste(begun().do(c.Strike(attack())), text)
    assert ([roll.value for roll in pasted.used], "è una frase" in pasted.refused[0]) == ([9], True)


@pytest.mark.parametrize(
    "before", ["Bob: Ann", "Ann: Ann", "Bob: che tiro! Ann", "ecco Ann", "Ann:"]
)
def test_a_roll_that_somebody_may_have_written_is_asked_about(before):
    fight = begun().do(c.Strike(attack()))
    assert "scritto qualcuno" in doubt(fight, f"21:12 {before} lancia 12 su 12").reason


@pytest.mark.parametrize(
    "before", ["Sistema: Ann", "25/12/2026 21.04 - Ann", "Ann [21:04]", "* <Ann>"]
)
def test_the_rooms_own_frames_raise_no_doubt(before):
    assert paste(begun().do(c.Strike(attack())), f"{before} lancia 12 su 12").used


AIM, LEFTOVER = "21:13 Bob lancia 1 su 12\n", "21:13 Bob lancia 2 su 2\n"
STEALTH = "21:20 Cy lancia 2 su 3\n21:21 Bob lancia 1 su 2\n"


@pytest.mark.parametrize(
    ("first", "later"),
    [(AIM + LEFTOVER, AIM + LEFTOVER + STEALTH), (AIM, AIM + LEFTOVER + STEALTH), (AIM, LEFTOVER)],
)
def test_damage_rolled_after_a_miss_does_not_decide_a_later_roll(first, later):
    bob = replace(BOB, strength=2)
    fight = paste(begun(bob, CY, ANN).do(c.Strike(attack(by=bob, at=ANN))), first).fight
    fight = fight.do(c.Stalk("Bob"))
    assert str(doubt(fight, later).roll) == "Bob lancia 2 su 2"
    noes = [False] * (first + later).count(LEFTOVER)
    fight = paste(fight, later + STEALTH * (STEALTH not in later), *noes).fight
    assert fight.state.effect("furtività", "Cy").turns == 1


def test_of_two_rolls_for_one_die_neither_is_taken_in_silence():
    fight, text = begun().do(c.Strike(attack())), MISS + HIT
    assert "Più sotto c'è anche «Ann lancia 9 su 12»" in doubt(fight, text).reason
    assert [roll.value for roll in paste(fight, text, False).used] == [9]


@pytest.mark.parametrize("time", ["", "21:04 "])
def test_a_die_typed_by_hand_is_not_counted_again(time):
    fight = paste(begun().do(c.Strike(attack(GUN, pulls=3))), time + MISS).fight.do(c.Roll(2))
    text = time + LOW + time + HIT
    assert "a mano" in doubt(fight, text).reason
    pasted = paste(fight, text, False)
    assert (pasted.old, [roll.value for roll in pasted.used]) == (1, [9])
    assert not pasted.fight.state.chat.typed


def test_a_paste_is_undone_as_one_step():
    fight = wait(wait(begun())).do(c.Strike(attack(GUN)))
    assert paste(fight, HIT + DAMAGE).fight.undo().state == fight.state
