"""Reading the rolls in a room's text."""

import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn import read_rolls
from nos_rules.hell_dawn.chat import scan
from nos_rules.hell_dawn.fight.reading import read_chat
from tests.rules.hell_dawn.scene import ANN, BOB, waiting

MAX_TEXT, MAX_ROLLS = 100_000, 500  # as the manual states them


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
        ("Malcom lancia un'occhiata su di lui\r\nJohn", "John"),
        ("[21:04] Malcom: ciao [21:05] John", "John"),
    ],
)
def test_names_among_times(before, name):
    assert read(f"{before} lancia 2 su 4.") == [(name, 2, 4)]


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("** John:", "John"),
        ("Malcom: bel colpo! John", "John"),
        ("Tocca a Malcom. John", "John"),
        ("ok allora tiro io John", "John"),
        ("Vado io e. John", "John"),
        ("Ann, _Ugo_", "_Ugo_"),
        ("tocca a Ugo il rosso", "Ugo il rosso"),
    ],
)
def test_after_other_words_the_name_is_found_but_the_room_did_not_print_it(before, name):
    text = f"{before} lancia 2 su 4."
    assert ([each.roll.name for each in scan(text)], read(text)) == ([name], [])


def test_talk_is_no_roll():
    assert read("John lancia 2 coltelli su 4 bersagli\nAnn rilancia 2 su 4\n§4\n") == []


@pytest.mark.parametrize(
    "line",
    [
        "21:12 Malcom: scommetto che adesso John lancia 1 su 12",
        "[21:12] <Malcom> se John lancia 1 su 12 e Ann lancia 13 su 12 vinco io",
        "Mary Jane: oh no! Ora magari John lancia 1 su 12",
        "Malcom: vedrai, John lancia 1 su 12",
        "Eva lancia 2 su 4 dei suoi coltelli",
        "21:40 Eva lancia 2 su 4, poi scappa",
        "21:40 Eva si gira e lancia 2 su 4",
        "21:40 Eva [tetti]: «quando John lancia 4 su 4 scappiamo»",
        "21:40 Eva [tetti]: «John lancia 4 su 4»",
        '21:40 Eva sussurra "John lancia 4 su 4"',
        "21:40 Eva ride mentre John lancia 4 su 4",
        "21:40 Eva: alle 21:05 John lancia 4 su 4",
        "John lancia 4 su 4?",
    ],
)
def test_a_roll_inside_somebodys_sentence_is_talk(line):
    assert read(line) == []
    assert read(f"{line}\n21:13 John lancia 9 su 12") == [("John", 9, 12)]


@pytest.mark.parametrize("faces", [4, 12, 100])
def test_two_pastes_that_meet_without_a_line_break(faces):
    assert read(f"21:03 Eva lancia 3 su {faces}21:04 Bob lancia 1 su 2") == [
        ("Eva", 3, faces),
        ("Bob", 1, 2),
    ]


def test_several_timed_rolls_on_a_line():
    rolls = read_rolls("21:04 Ann lancia 12 su 12! 21:05 Bob Lee LANCIA  1  SU 2, Cy lancia 3 su 3")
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
    assert read("A lancia 1 su 1".ljust(MAX_TEXT)) == [("A", 1, 1)]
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
    assert read(f"X lancia {noise}!\nJohn lancia 2 su 4") == [("John", 2, 4)]


BITS = (
    *(
        "Ann",
        "Bob",
        " lancia ",
        " su ",
        " lancia 2 su 5",
        " lancia 1 su 2",
    ),
    *(
        "\nAnn lancia 1 su 5\n",
        "\nBob lancia 2 su 2\n",
        "21:04",
        "<b>",
        "Dr",
        *"40-٣² \n.:é\u0301\x00\ud800😀'_",
    ),
)


def test_any_text_gives_rolls_or_a_refusal():
    chance, fight, outcomes = random.Random(1), waiting(ANN, BOB), set()
    for _ in range(3000):
        text = "".join(chance.choices(BITS, k=chance.randint(0, 14)))
        with suppress(RulesError):
            assert all(roll.name and 1 <= roll.value <= roll.faces for roll in read_rolls(text))
        with suppress(RulesError):
            pasted = read_chat(fight.state, text, dict.fromkeys(range(20), True))
            fates = pasted.old, len(pasted.used), len(pasted.refused), len(pasted.spare)
            waiting_before = sum(not line.settled for line in fight.state.chat.lines)
            assert sum(fates) == len(scan(text)) + waiting_before
            outcomes |= {at for at, count in enumerate(fates) if count}
            fight = fight.do(*pasted.commands)
            fight = waiting(ANN, BOB) if fight.round else fight
    assert len(outcomes) == 4


CAPPED = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (300_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
from nos_rules import RulesError
from nos_rules.hell_dawn import Character
from nos_rules.hell_dawn.fight.reading import read_chat
from tests.rules.hell_dawn.scene import waiting

names = [f"Ghoul {n}" for n in range(30)]
fight = waiting(*(Character(name, dexterity=2) for name in names))
ties = [f"{n // 60:02}:{n % 60:02} {names[n % 30]} lancia 1 su 2".rjust(199) for n in range(500)]
sure = dict.fromkeys(range(500), True)
long = ["a." * 50_000], ["a" * 100_001], ["a" * 10**7]
for lines in (ties[:500], ["A lancia 1 su 2"] * 501, *long):
    try:
        print(len(read_chat(fight.state, "\\n".join(lines), sure).used), "usati")
    except RulesError as error:
        print(ascii(str(error)))
"""


def test_the_limits_hold_in_the_largest_fight_with_little_memory_and_time():
    command, root = [sys.executable, "-c", CAPPED], Path(__file__).parents[3]
    done = subprocess.run(command, capture_output=True, text=True, cwd=root)
    assert done.returncode == 0, done.stderr
    expected = "500 usati", " 500.", "nessun tiro", "100000 caratteri", "100000 caratteri"
    for words, line in zip(expected, done.stdout.splitlines(), strict=True):
        assert words in line
