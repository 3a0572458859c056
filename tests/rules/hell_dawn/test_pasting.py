"""Using a room's rolls in a fight."""

import random
from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn import Character
from nos_rules.hell_dawn.fight import Command, Verb, declare, paste, progress
from tests.rules.hell_dawn.cast import ANN, BOB, CY, DART, GUN, attack, begun, health, waiting


def test_rolls_that_are_due_together_come_in_any_order_and_at_any_time():
    first = paste(waiting(ANN, BOB), "ecco bob lancia 2 su 2").fight
    assert [str(call) for call in progress(first).calls] == ["Ann: §5 (iniziativa)"]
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
    assert (pasted.fight, pasted.used) == (fight, ())
    assert reason in pasted.refused[0]


def test_a_roll_on_the_wrong_die_is_not_kept_for_later():
    fight, _ = declare(begun(), Command(Verb.ATTACK, attack(GUN)))
    pasted = paste(fight, "Ann lancia 6 su 6 Ann lancia 9 su 12")
    assert [call.faces for call in progress(pasted.fight).calls] == [6]
    assert len(pasted.refused) == 1


def test_a_timed_roll_pasted_twice_counts_once():
    fight, _ = declare(begun(), Command(Verb.ATTACK, attack(GUN, pulls=3)))
    line = "21:04 Ann lancia 1 su 12\n"
    again = paste(paste(fight, line).fight, line * 2)
    assert (again.old, len(again.used), again.refused) == (1, 1, ())
    assert progress(again.fight).blow[0] == 2


def ties(*values):
    """Untimed throws of initiative that Ann and Bob keep tying, each on the right die."""
    return "".join(f"Ann lancia {value} su 5 Bob lancia {value} su 2\n" for value in values)


MISS, WRONG, DAMAGE = "Ann lancia 1 su 12\n", "Ann lancia 6 su 6\n", "Ann lancia 2 su 6\n"
HIT, LOW = "Ann lancia 9 su 12\n", "Ann lancia 2 su 12\n"


@pytest.mark.parametrize(
    ("pastes", "old", "used"),
    [
        ([MISS, MISS], 1, []),
        ([MISS, LOW], 0, [2]),
        ([MISS, MISS + MISS], 1, [1]),
        ([MISS + LOW, MISS + LOW], 2, []),
        ([MISS, LOW, LOW + HIT], 1, [9]),
        ([MISS, LOW + MISS], 0, [2, 1]),  # the same number may come up again
        ([MISS, LOW, "Bob lancia 1 su 2 " + MISS + WRONG + LOW + HIT], 4, [9]),
        ([WRONG + HIT, WRONG + HIT], 2, []),  # a refused die stays refused
        ([WRONG + HIT, WRONG + HIT + DAMAGE], 2, [2]),
        ([WRONG, WRONG + HIT + DAMAGE], 0, [9, 2]),
        (["Ann lancia 13 su 12 " + MISS] * 2, 2, []),
        (["21:04 " + MISS, "21:05 " + MISS], 0, [1]),
        (["21:04 " + MISS, "21:05 " + LOW, "21:03 " + HIT + "21:04 " + MISS], 2, []),
    ],
)
def test_what_was_read_before_is_skipped_with_or_without_times(pastes, old, used):
    fight, _ = declare(begun(), Command(Verb.ATTACK, attack(GUN, pulls=3)))
    for text in pastes:
        pasted = paste(fight, text)
        fight = pasted.fight
    assert (pasted.old, [roll.value for roll in pasted.used]) == (old, used)


def test_the_whole_room_can_be_pasted_each_time_even_past_what_is_remembered():
    chance = random.Random(1)
    values = [chance.randint(1, 2) for _ in range(70)]
    fight = paste(waiting(ANN, BOB), ties(*values)).fight
    assert len(fight.taken) == 100
    pasted = paste(fight, ties(*values) + "Ann lancia 1 su 5 Bob lancia 2 su 2")
    assert (pasted.old, len(pasted.used), pasted.fight.actor.name) == (140, 2, "Bob")


def test_rolls_for_a_later_action_wait_for_it():
    text = "Ann lancia 5 su 5 Bob lancia 1 su 2 " + HIT + DAMAGE
    first = paste(waiting(ANN, BOB), text)
    assert ([roll.value for roll in first.spare], first.refused) == ([9, 2], ())
    fight, _ = declare(first.fight, Command(Verb.ATTACK, attack(GUN)))
    assert health(paste(fight, text).fight, "Bob") == (28, 1)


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
    pasted = paste(waiting(ANN, Character("x")), "ANN lancia 3 su 5 ora x lancia 1 su 3")
    assert [roll.name for roll in pasted.used] == ["Ann", "x"]


def test_a_victims_two_poison_dice_come_in_either_order():
    fight, _ = declare(begun(), Command(Verb.ATTACK, attack(DART)))
    text = "Ann lancia 9 su 12 Ann lancia 1 su 3 Bob lancia 5 su 6 Bob lancia 2 su 4"
    assert health(paste(fight, text).fight, "Bob") == (30 - 1 - 4, 0)


def test_a_text_without_rolls_or_a_fight_without_calls():
    with pytest.raises(RulesError, match="nessun tiro"):
        paste(begun(), "buonasera")
    assert paste(begun(), "Ann lancia 1 su 5").fight == begun()
