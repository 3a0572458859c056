"""One transcript of the room: however it is cut and pasted, no line counts twice."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from nos_rules.hell_dawn import Character, Fight
from nos_rules.hell_dawn import commands as c
from nos_rules.hell_dawn.fight.reading import read_chat
from nos_rules.hell_dawn.transcript import LineFate
from tests.rules.hell_dawn.scene import ANN, BOB, GUN, attack, begun, due, waiting
from tests.rules.hell_dawn.test_pasting import doubt, paste

SAMPLES = Path(__file__).parents[2] / "samples"
EVA, UGO = Character("Eva", dexterity=4), Character("Ugo", dexterity=4)


def fates(fight):
    return [(line.roll.value, line.fate) for line in fight.state.chat.lines]


@pytest.mark.parametrize("seam", ["\n", ""])
def test_a_line_twice_in_the_box_is_no_tie_break(seam):
    first = "[21:02] Ugo lancia 3 su 4\n[21:03] Eva lancia 3 su 4"
    second = "[21:03] Eva lancia 3 su 4\n[21:04] Eva lancia 1 su 4\n[21:04] Ugo lancia 2 su 4"
    pasted = paste(waiting(EVA, UGO), first + seam + second, False)
    assert ([roll.value for roll in pasted.used], pasted.fight.actor.name) == ([3, 3, 1, 2], "Ugo")


def test_a_line_twice_in_the_box_is_no_second_shot():
    line, talk = "[21:03] Ann lancia 1 su 12\n", "[21:04] Bob: mancato!\n"
    fight = begun().do(c.Strike(attack(GUN, pulls=2)))
    assert "già letto" in doubt(fight, line + talk + line + talk).reason
    assert fates(paste(fight, line + talk + line + talk, False).fight) == [(1, LineFate.USED)]


def test_a_refused_roll_stays_refused_on_its_authors_turn():
    early, miss = "21:03 Bob lancia 12 su 12\n", "21:04 Ann lancia 1 su 12\n"
    fight = paste(begun().do(c.Strike(attack())), early).fight
    fight = Fight.open(paste(fight, miss).fight.do(c.Strike(attack(by=BOB, at=ANN))).save())
    assert paste(fight, early).fight == fight
    after = paste(fight, early + miss + "21:05 Bob lancia 2 su 12").fight
    assert fates(after) == [(12, LineFate.REFUSED), (1, LineFate.USED), (2, LineFate.USED)]


def test_a_line_cut_short_does_not_hide_the_overlap():
    fight = begun().do(c.Strike(attack(GUN, pulls=3)))
    fight = paste(fight, "Ann lancia 2 su 12\nAnn lancia 1 su 1").fight
    assert "già letto" in doubt(fight, "Ann lancia 2 su 12\nAnn lancia 1 su 12").reason


def test_a_fight_of_format_2_knows_what_it_had_read():
    """It had read 21:01 to 21:04, had a 1 typed for Ann, and Bob's 11 to spare."""
    fight = Fight.open(SAMPLES / "hell-dawn-2" / "chat.json")
    assert fates(fight) == [
        *((value, LineFate.USED) for value in (5, 1, 12, 2)),
        (11, LineFate.WAITING),
    ]
    assert [str(roll) for roll in fight.state.chat.typed] == ["Ann lancia 1 su 12"]
    room = "21:03 Bob lancia 12 su 12\n21:04 Ann lancia 2 su 12\n21:05 Bob lancia 11 su 12"
    pasted = paste(fight, room, True)
    assert ([roll.value for roll in pasted.used], due(pasted.fight)) == ([11], [("Bob", "1d4")])
    assert Fight.open(fight.save()) == fight


TOUGH = [replace(each, constitution=999, weapons=(GUN,)) for each in (ANN, BOB)]
TALK = "{}: tocca a te", "{} [tetti]: «se Ann lancia 12 su 12 scappo»", "{} lancia 2 su 6 dei sassi"


def declared(fight):
    """Whoever has the turn fires twice."""
    if fight.question.calls:
        return fight
    by, at = sorted(TOUGH, key=lambda each: each.name != fight.actor.name)
    return fight.do(c.Strike(attack(GUN, by=by, at=at, pulls=2)))


def actions(chance, timed):
    """A room's lines, action by action, each with whether it is the roll that was due."""
    fight, minute = waiting(*TOUGH), 0
    for _ in range(6):
        fight, lines = declared(fight), []
        while fight.question.calls:
            minute += chance.choice((0, 1))
            call, time = fight.question.calls[0], f"[21:{minute:02}] " * timed
            other, faces = "Bob" if call.who == "Ann" else "Ann", int(call.dice[2:])
            value = chance.randint(1, faces)
            if (kind := chance.random()) < 0.2:
                lines.append((time + chance.choice(TALK).format(other), False))
            elif kind < 0.3:
                lines.append((f"{time}{other} lancia 12 su 12", False))  # out of turn
            else:
                lines.append((f"{time}{call.who} lancia {value} su {faces}", True))
                fight = fight.do(c.Roll(value))
        yield lines, fight


def box_of_pastes(chance, room, read):
    """One to three pastes, each from a line already copied: those lines are due no more."""
    box = []
    for _ in range(chance.choice((1, 1, 2, 3))):
        start = max(0, read - chance.choice((0, 0, 1, 2, 4, len(room))))
        end = min(len(room), read + chance.randint(0, 4))
        box += [(room[at][0], room[at][1] and at >= read) for at in range(start, end)]
        read = end
    return box, read


def read_truthfully(fight, box):
    """The reading of a box by one who knows which lines are due, and how many questions it took."""
    waited = [False for line in fight.state.chat.lines if not line.settled]
    truth = waited + [is_due for line, is_due in box if "lancia" in line]
    text, answers = "\n".join(line for line, _ in box), {}
    while (reading := read_chat(fight.state, text, answers)).doubt:
        answers[reading.doubt.place] = truth[reading.doubt.place]
    return fight.do(*reading.commands), len(answers)


@pytest.mark.parametrize("timed", [True, False])
def test_overlapping_pastes_give_what_the_room_rolled_or_a_question(timed):
    asked = []
    for seed in range(25):
        chance, fight, room, read = random.Random(seed), waiting(*TOUGH), [], 0
        for lines, played in actions(chance, timed):
            fight, room = declared(fight), room + lines
            while read < len(room):
                box, read = box_of_pastes(chance, room, read)
                if any("lancia" in line for line, _ in box):
                    fight, questions = read_truthfully(fight, box)
                    asked.append(questions)
            assert fight.events == played.events, seed
    assert len(asked) / 2 < asked.count(0) < len(asked)  # most pastes raise no question
