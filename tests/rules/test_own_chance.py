"""A replaced rule that rolls without its source is refused by name, in both games."""

import random
import secrets
from functools import partial
from random import randint

import pytest

from nos_rules import RulesError, dice, hell_dawn, nos

GENERATOR = random.Random(1)


def helper():
    return random.random() < 0.5


def imports_it(health, damage, settings):
    from random import choice

    return choice([health])


def with_more(extra, health, damage, settings):
    return randint(1, extra)


class Lucky:
    def __call__(self, health, damage, settings):
        return random.choice([health])


def closure(draw=random.choice):
    return lambda health, damage, settings: draw([health])


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        (lambda health, damage, settings: random.randint(1, 6), "random"),
        (lambda health, damage, settings: damage > 900 and randint(1, 6), "random"),
        (lambda health, damage, settings: [helper() for _ in range(2)], "random"),
        (lambda health, damage, settings: GENERATOR.random(), "random"),
        (lambda health, damage, settings: secrets.randbelow(6), "random"),
        (imports_it, "random"),
        (partial(with_more, 6), "random"),
        (Lucky(), "random"),
        (closure(), "random"),
        (lambda health, damage, settings: dice.roll("1d6").total, "dice.roll"),
    ],
)
def test_a_rule_with_dice_of_its_own_is_refused(rule, named):
    with pytest.raises(RulesError, match=f"«wound» usa «{named}»"):
        nos.Settings().with_rules(wound=rule)


def test_so_too_in_hell_dawn():
    with pytest.raises(RulesError, match="«roll_to_hit» usa «random»"):
        hell_dawn.Settings().with_rules(roll_to_hit=lambda blow, source, settings: helper())


def test_a_rule_that_asks_its_source_is_taken_though_its_file_imports_random():
    def rule(who, source, settings):
        random = source.roll(dice.parse("1d6")).total
        return nos.roll_initiative(who, source, settings).plus("caso", random)

    assert nos.Settings().with_rules(roll_initiative=rule).replaced == ("roll_initiative",)


@pytest.mark.parametrize("game", [nos, hell_dawn])
def test_so_is_an_action(game):
    class Trip(game.Action):
        key, label = "sgambetto", "fa lo sgambetto"

        def perform(self, turn):
            turn.hurt(randint(1, 4))

    with pytest.raises(RulesError, match="«fa lo sgambetto» usa «random»"):
        game.Settings().with_action(Trip)
