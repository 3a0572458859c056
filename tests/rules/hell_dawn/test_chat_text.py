"""Reading a room's text, and using its rolls in a fight."""

import random
from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn import Character, read_rolls
from nos_rules.hell_dawn.chat import MAX_ROLLS, MAX_TEXT
from nos_rules.hell_dawn.fight import Command, Fight, Verb, declare, join, paste, progress
from tests.rules.hell_dawn.cast import ANN, BOB, CY, DART, GUN, attack, begun, health


def read(text):
    return [(roll.name, roll.value, roll.faces) for roll in read_rolls(text)]


def test_two_rolls_run_together():
    assert read("Ann lancia 3 su 5 Bob lancia 1 su 2") == [("Ann", 3, 5), ("Bob", 1, 2)]


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("[21:04] John", "John"),
        ("21:04:59 - John", "John"),
        ("25/12/2026 21.04 John", "John"),
        ("(9:04 PM) John", "John"),
        ("John 21:04", "John"),
        ("John [21:04]", "John"),
        ("21:04 <John>", "John"),
        ("** John:", "John"),
        ("Sistema: Mary Jane", "Mary Jane"),
        ("Niccolò D'Arco", "Niccolò D'Arco"),
        ("Niccolo\u0300", "Niccolò"),
        ("Émile van der Berg", "Émile van der Berg"),
        ("Jean-Luc\u00a0O’Neil", "Jean-Luc O’Neil"),
        ("Dr. J. Watson", "Dr. J. Watson"),
        ("Agente 47", "Agente 47"),
        ("dark_wolf99", "dark_wolf99"),
        ("vecchio tom", "vecchio tom"),
        ("\ufeffJohn\u200b", "John"),
        ("Malcom: bel colpo! John", "John"),
        ("Tocca a Malcom. John", "John"),
        ("ok allora tiro io John", "John"),
        ("Malcom lancia un'occhiata su di lui\r\nJohn", "John"),
    ],
)
def test_names_among_times_and_talk(before, name):
    assert read(f"{before} lancia 2 su 4.") == [(name, 2, 4)]


def test_talk_is_no_roll():
    assert read("John lancia 2 coltelli su 4 bersagli\nAnn rilancia 2 su 4\n§4\n") == []


def test_several_timed_rolls_on_a_line():
    rolls = read_rolls(
        "21:04 Ann lancia 12 su 12 evviva 21:05 Bob Lee LANCIA  1  SU 2, Cy lancia 3 su 3"
    )
    assert [(r.time, r.name, r.value) for r in rolls] == [
        ("21:04", "Ann", 12),
        ("21:05", "Bob Lee", 1),
        ("21:05", "Cy", 3),
    ]


@pytest.mark.parametrize(
    "roll",
    ["7 su 4", "0 su 4", "-1 su 4", "2,5 su 4", "1 su 0", "1 su 1001", "9" * 5000 + " su 4"],
    ids=lambda roll: roll[:12],
)
def test_an_impossible_roll_is_refused(roll):
    with pytest.raises(RulesError, match=r"John lancia .* impossibile"):
        read_rolls(f"Ann lancia 1 su 2 John lancia {roll}")


def test_the_limits_are_stated():
    assert len(read_rolls("A lancia 1 su 1000\n" * MAX_ROLLS)) == MAX_ROLLS
    for text, reason in [
        ("A lancia 1 su 2\n" * (MAX_ROLLS + 1), str(MAX_ROLLS)),
        ("x" * (MAX_TEXT + 1), str(MAX_TEXT)),
        ("lancia 1 su 2", "chi ha tirato"),
        (None, "Serve il testo"),
    ]:
        with pytest.raises(RulesError, match=reason):
            read_rolls(text)


@pytest.mark.parametrize(
    "filler", [" ", "1", "a", "A ", "lancia ", "lancia 1 ", "1:", "a.", "\u0300\u0316"]
)
def test_the_longest_hostile_text_is_read(filler):
    noise = filler * ((MAX_TEXT - 40) // len(filler))
    assert read(f"X lancia {noise}! John lancia 2 su 4") == [("John", 2, 4)]


def waiting(*characters):
    fight = Fight()
    for character in characters:
        fight, _ = join(fight, character)
    return declare(fight, Command(Verb.INITIATIVE))[0]


def test_any_text_gives_rolls_or_a_refusal():
    bits = [
        "Ann",
        "Bob",
        " lancia ",
        " su ",
        " lancia 2 su 5",
        " lancia 1 su 2",
        "4",
        "0",
        "-",
        "٣",
        "²",
    ]
    bits += [
        " ",
        "\n",
        "21:04",
        ".",
        ":",
        "<b>",
        "é",
        "\u0301",
        "\x00",
        "\ud800",
        "😀",
        "'",
        "Dr",
        "_",
    ]
    chance, fight, rolls = random.Random(1), waiting(ANN, BOB), 0
    for _ in range(3000):
        text = "".join(chance.choices(bits, k=chance.randint(0, 14)))
        try:
            for roll in read_rolls(text):
                assert roll.name
                assert 1 <= roll.value <= roll.faces
                rolls += 1
            paste(fight, text)
        except RulesError:
            pass
    assert rolls > 100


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
        ("Mary Ann lancia 3 su 5", "ora si aspetta Ann, Bob"),
        ("joann lancia 3 su 5", "ora si aspetta"),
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
    assert len(again.used) == 1
    assert "già stato usato" in again.refused[0]
    assert progress(again.fight).blow[0] == 2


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


def test_a_victims_two_poison_dice_come_in_either_order():
    fight, _ = declare(begun(), Command(Verb.ATTACK, attack(DART)))
    text = "Ann lancia 9 su 12 Ann lancia 1 su 3 Bob lancia 5 su 6 Bob lancia 2 su 4"
    assert health(paste(fight, text).fight, "Bob") == (30 - 1 - 4, 0)


def test_a_text_without_rolls_or_a_fight_without_calls():
    with pytest.raises(RulesError, match="nessun tiro"):
        paste(begun(), "buonasera")
    assert "nessun tiro è atteso" in paste(begun(), "Ann lancia 1 su 5").refused[0]
