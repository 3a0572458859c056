"""The options and stand-ins of NOS."""

from dataclasses import asdict

import pytest

from nos_rules import RulesError, nos
from nos_rules.explain import Basis


def test_the_book_as_printed():
    printed = {
        "reaction_die": "d12",
        "reaction_charisma": "il più alto",
        "initiative_die": "d12",
        "initiative_every_round": False,
        "declaration": "a inizio round",
        "least_damage": 0,
        "negative_hp": True,
        "bandage_pauses": True,
        "save_difficulty": "nessuna",
        "round_seconds": 6,
    }
    assert printed.items() <= asdict(nos.Settings()).items()


def test_a_setting_knows_whose_word_it_is():
    own = nos.Settings(initiative_die="d6")
    bases = [own.basis(name) for name in ("reaction_die", "least_damage", "hard", "initiative_die")]
    assert bases == [Basis.RULE, Basis.READING, Basis.STAND_IN, Basis.HOUSE]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"reaction_die": "3d6"}, "Valori ammessi: d12, 2d6, d6, d20"),
        ({"declaration": "mai"}, "Valori ammessi"),
        ({"negative_hp": "no"}, "vero o falso"),
        ({"least_damage": 2}, "da 0 a 1,"),
        ({"least_damage": True}, "da 0 a 1,"),
        ({"average_score": 21}, "da 1 a 20,"),
        ({"score_step": 0}, "da 1 a 10,"),
        ({"legendary": 51}, "da 1 a 50,"),
        ({"untrained": -11}, "da -10 a 10,"),
        ({"round_seconds": 0}, "da 1 a 60,"),
        ({"speed": 0}, "da 1 a 100,"),
        ({"run": 0}, "da 1 a 10,"),
        ({"sprint": 0}, "da 1 a 10,"),
        ({"melee_reach": 0}, "da 1 a 10,"),
        ({"ranged_reach": 0}, "da 1 a 500,"),
        ({"d20_friendly": 31}, "da 1 a 30,"),
        ({"hard": 10}, r"«Difficoltà Ardua» \(10\) deve superare «Difficoltà Comune» \(10\)"),
        ({"simple": 11}, "deve superare «Difficoltà Semplice»"),
        ({"d20_friendly": 14}, "deve superare «Con il d20, ben disposta da»"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(given, cause):
    with pytest.raises(RulesError, match=cause):
        nos.Settings(**given)
