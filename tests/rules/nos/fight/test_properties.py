"""What holds whatever the game master does."""

import random
from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from nos_rules import RulesError, dice
from nos_rules.nos import Side
from nos_rules.nos.fight import SAVES, Fight, Options, play_fight, step
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.state import Phase, Topic
from nos_rules.saves import History
from tests.rules.nos.fight import chance

SEEDS = st.integers(0, 2**32)
DEEDS = "attacca", "lancia", "usa", "si sposta", "carica", "scatta", "ricarica", "fascia"


def actors(told):
    """Who acts in these results."""
    for each in told:
        if each.title.startswith("Attacco di "):
            yield each.title.removeprefix("Attacco di ").partition(" contro ")[0]
        elif each.verdict.startswith(DEEDS):
            yield each.title


class Table(RuleBasedStateMachine):
    @initialize(seed=SEEDS)
    def lay(self, seed):
        self.source = dice.Seeded(seed)
        fight, commands = chance.opening(random.Random(seed))
        self.history, self.snapshots = History.start(fight), [repr(fight)]
        for command in commands:
            self.obey(command)

    def obey(self, command):
        before = self.history.state
        after, told = step(before, command, self.source)
        dead = {each.name for each in before.fighters if each.health.condition == "morto"}
        if isinstance(command, c.Overrule):
            dead.discard(command.who)
        assert not dead & set(actors(told))
        assert all(each.health.condition == "morto" for each in after.fighters if each.name in dead)
        self.history = self.history.then(after, told)
        self.snapshots[self.history.at :] = [repr(after)]

    @rule(seed=SEEDS)
    def answer(self, seed):
        rng = random.Random(seed)
        for _ in range(8):
            with suppress(RulesError):
                self.obey(chance.answer(rng, self.history.state))

    @rule(seed=SEEDS)
    def interfere(self, seed):
        with suppress(RulesError):
            self.obey(chance.interference(random.Random(seed), self.history.state))

    @rule(back=st.integers(1, 4), forward=st.integers(0, 4))
    def undo_and_redo(self, back, forward):
        for move in [History.undo] * back + [History.redo] * forward:
            self.history = move(self.history)
            assert repr(self.history.state) == self.snapshots[self.history.at]

    @rule()
    def save_and_load(self):
        loaded = SAVES.read(SAVES.write(self.history).encode("utf-8"))
        assert loaded == self.history
        self.history = loaded

    @invariant()
    def pf_never_pass_their_maximum(self):
        assert all(each.health.hp <= each.sheet.hp for each in self.history.state.fighters)

    @invariant()
    def only_those_who_can_act_are_asked_to(self):
        fight = self.history.state
        if fight.question and fight.question.topic in (Topic.PLAN, Topic.TURN, Topic.GIVE_UP):
            assert fight[fight.question.who].fighting

    @invariant()
    def no_damage_is_left_hanging(self):
        fight = self.history.state
        assert fight.phase == Phase.ROUNDS or not any(each.pending for each in fight.fighters)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=25, stateful_step_count=40)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_was_done_the_table_can_play_on_to_the_end(seed):
    rng, source = random.Random(seed), dice.Seeded(seed)
    fight, commands = chance.opening(rng)
    for turn in range(150):
        pick = chance.interference if turn % 3 == 2 else chance.answer
        with suppress(RulesError):
            fight, _ = step(fight, commands.pop() if commands else pick(rng, fight), source)
    fight, _ = step(fight, c.Configure(Options(automatic=tuple(Side))), source)
    for _ in range(500):
        if fight.question:
            command = c.Roll() if fight.question.topic == Topic.ROLL else c.Proceed()
            fight, _ = step(fight, command, source)
    assert fight.question is None


@pytest.mark.parametrize("seed", range(8))
def test_asking_for_each_roll_gives_the_same_fight_as_rolling_unasked(seed):
    unasked = play_fight(chance.PARTY, chance.FOES, seed=seed, distances=True, deflection=True)
    fight = Fight(options=Options(automatic=tuple(Side), real_dice=tuple(Side)))
    commands = [c.Join(chance.PARTY), c.Join(chance.FOES, Side.FOES), c.Begin()]
    source, log = dice.Seeded(seed), ()
    while commands or fight.question:
        due = fight.question and fight.question.topic == Topic.ROLL
        faces = due and source.roll(fight.question.dice).dice
        command = commands.pop(0) if commands else c.Roll(faces) if due else c.Proceed()
        fight, told = step(fight, command, source)
        log += told
    assert (log, fight.fighters) == (unasked.log, unasked.fight.fighters)
