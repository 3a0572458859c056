"""What holds whatever is chosen, and whatever the game master does."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from nos_rules import RulesError, dice
from nos_rules.nos import Side
from nos_rules.nos.fight import EventKind, Fight, Options, Phase, Topic, play_fight
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight import chance

SEEDS = st.integers(0, 2**32)
DEEDS = EventKind.HIT, EventKind.MISS, EventKind.MOVE, EventKind.ACTION, EventKind.DEFLECTION


class Table(RuleBasedStateMachine):
    @initialize(seed=SEEDS)
    def lay(self, seed):
        rng = random.Random(seed)
        self.fight = chance.opening(rng).do(c.Configure(chance.options(rng))).without_past()
        self.states = [self.fight.state]

    def obey(self, command):
        before, after = self.fight, self.fight.do(command)
        dead = {each.name for each in before.fighters if each.dead}
        if isinstance(command, c.Overrule):
            dead.discard(command.who)
        if after is not before:
            assert not dead & {each.who for each in after.last_events if each.kind in DEEDS}
            assert all(each.dead for each in after.fighters if each.name in dead)
            self.fight, self.states[after.step_number :] = after, [after.state]

    @rule(seed=SEEDS)
    def answer(self, seed):
        rng = random.Random(seed)
        for _ in range(8):
            with suppress(RulesError):
                self.obey(chance.answer(rng, self.fight))

    @rule(seed=SEEDS)
    def interfere(self, seed):
        with suppress(RulesError):
            self.obey(chance.interference(random.Random(seed), self.fight))

    @rule(back=st.integers(1, 4), forward=st.integers(0, 4))
    def undo_and_redo(self, back, forward):
        for move in [Fight.undo] * back + [Fight.redo] * forward:
            self.fight = move(self.fight)
            assert self.fight.state == self.states[self.fight.step_number]

    @rule()
    def save_and_load(self):
        loaded = Fight.open(self.fight.save())
        assert loaded == self.fight
        self.fight = loaded

    @invariant()
    def pf_never_pass_their_maximum(self):
        assert all(each.health.hp <= each.sheet.hp for each in self.fight.fighters)

    @invariant()
    def only_those_who_can_act_are_asked_to(self):
        fight = self.fight
        if fight.question and fight.question.topic in (Topic.PLAN, Topic.TURN, Topic.GIVE_UP):
            assert fight[fight.question.who].fighting

    @invariant()
    def no_damage_is_left_hanging(self):
        fight = self.fight
        assert fight.question or not any(each.pending for each in fight.fighters)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=25, stateful_step_count=40)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_through_the_choices_survives_a_reload_and_an_undo_at_every_step(seed):
    rng = random.Random(seed)
    fight = chance.opening(rng)
    while not fight.over:
        choices = fight.choices()
        assert all(fight.label(each) for each in choices)
        before, fight = fight, fight.do(rng.choice(choices))
        assert fight.undo().state == before.state
        assert fight.undo().redo() == fight == Fight.open(fight.save())
        fight = Fight.open(fight.save()) if fight.step_number % 2 else fight
    assert fight.choices() == []


@pytest.mark.parametrize("seed", range(12))
def test_whatever_was_done_every_choice_is_legal_and_the_first_leads_to_the_end(seed):
    rng = random.Random(seed)
    fight = chance.opening(rng)
    for turn in range(150):
        pick = chance.interference if turn % 3 == 2 else chance.answer
        with suppress(RulesError):
            fight = fight.do(pick(rng, fight))
        for choice in fight.choices() if turn % 15 == 0 else ():
            fight.do(choice)
    fight = fight.do(c.Configure(replace(fight.options, tracking=False)))  # else nobody strikes
    for _ in range(3000):
        if fight.question:
            fight = fight.do(fight.choices("semplice")[0])
    assert (fight.question, fight.phase == Phase.ROUNDS) == (None, False)


@pytest.mark.parametrize("seed", range(8))
def test_asking_for_each_roll_gives_the_same_fight_as_rolling_unasked(seed):
    unasked = play_fight(chance.PARTY, chance.FOES, seed=seed, distances=True, deflection=True)
    options, source = Options(automatic=tuple(Side), real_dice=tuple(Side)), dice.Seeded(seed)
    fight = Fight.start(chance.PARTY, chance.FOES, options=options, source=source)
    while question := fight.question:
        command = c.Roll(source.roll(question.dice).dice) if question.dice else c.Proceed()
        fight = fight.do(command, source=source)
    assert (fight.events, fight.fighters) == (unasked.events, unasked.fight.fighters)
