from dataclasses import dataclass, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, nos
from nos_rules.explain import Explanation
from nos_rules.saves import History, SaveFormat, history
from tests.rules.saves.toy import RULING, SAVES, Board, Piece, hurt, played

SHEETS = [*nos.samples.ADVENTURERS.values(), nos.Combatant("=1+1", 5, 9, side="avversari")]
NUMBERS = st.integers(0, 3)
PIECES = st.builds(
    Piece,
    st.sampled_from(SHEETS),
    NUMBERS,
    st.none() | NUMBERS,
    st.lists(st.tuples(st.text(max_size=3), NUMBERS), max_size=2).map(tuple),
)
BOARDS = st.builds(
    Board,
    st.lists(PIECES, max_size=3).map(tuple),
    st.lists(NUMBERS, max_size=6).map(tuple),
    st.none() | PIECES,
    st.sampled_from([nos.Settings(), nos.Settings(negative_hp=False)]),
)


def reloaded(fight):
    return SAVES.read(SAVES.write(fight).encode())


def test_undo_and_redo_still_work_after_loading():
    fight = reloaded(played())
    assert fight.state.settings.reaction_die == "2d6"
    assert [h.state.pieces[0].hp for h in (fight.undo(), fight, fight.redo())] == [20, 17, 13]
    assert [str(told) for told in fight.log] == ["arriva", "d8 3 + FOR 0 = 3 contro PF: ferito"]
    assert fight.log[-1].rulings == (RULING,)
    assert fight == played()


def test_undo_and_redo_stop_at_the_ends():
    assert played().undo().undo().undo().undo().state.pieces == ()
    assert played().redo().redo().state.pieces[0].hp == 13


def test_a_new_step_replaces_those_undone():
    fight = played().then(*hurt(played().state, 10))
    assert not fight.can_redo
    assert reloaded(fight).state.pieces[0].hp == 7


def test_latest_is_the_end_of_the_log_newest_first():
    assert [told.title for told in played().latest(5)] == ["Danni", "Niccolò"]
    assert [told.title for told in played().latest(1)] == ["Danni"]


@given(st.lists(BOARDS, min_size=2, max_size=5))
def test_any_run_of_states_comes_back(boards):
    fight = History.start(boards[0])
    for board in boards[1:]:
        fight = fight.then(board)
    assert [step.state for step in reloaded(fight).steps] == boards
    assert SAVES.write(reloaded(fight)) == SAVES.write(fight)


def test_a_step_holds_only_what_changed_and_a_ruling_is_written_once():
    assert played().steps[2].line.startswith('{"state":{"pieces":{"0":{"hp":17}}},"log":')
    assert SAVES.write(played()).count(RULING.text) == 1


def test_loaded_steps_share_what_did_not_change():
    steps = reloaded(played()).steps
    assert steps[1].state.pieces[0].sheet is steps[3].state.pieces[0].sheet


def test_a_field_added_later_takes_its_default():
    @dataclass(frozen=True)
    class Later(Board):
        weather: str = "nebbia"

    fight = SaveFormat("Prova", Later, version=2).read(SAVES.write(played()).encode())
    assert (fight.state.weather, fight.state.pieces[0].hp) == ("nebbia", 17)


@pytest.mark.parametrize("title", ["a" * 20_001, "\ud800"], ids=["long", "surrogate"])
def test_a_step_that_no_file_could_hold_is_refused(title):
    with pytest.raises(RulesError, match="Un testo"):
        played().then(played().state, [Explanation(title, "N01")])


def test_the_longest_fight_can_still_be_read(monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 3)
    monkeypatch.setattr("nos_rules.saves.file.MAX_STEPS", 3)
    longest = played().redo()
    assert reloaded(longest).at == 3
    with pytest.raises(RulesError, match="limite di 3 passi"):
        longest.then(replace(longest.state, queue=(1,)))


def test_a_fight_stops_before_it_outgrows_its_file():
    with pytest.raises(RulesError, match="20 MB"):
        played().then(played().state, [Explanation("a" * 20_000, "N01")] * 1000)


def test_a_crowded_fight_keeps_few_of_its_states_and_still_undoes_exactly():
    boards = [Board(queue=(turn, *range(399))) for turn in range(45)]
    fight = History.start(boards[0])
    for board in boards[1:]:
        fight = fight.then(board)
    for each in (fight, reloaded(fight)):
        assert len({id(step.kept) for step in each.steps}) == 5  # one in eleven
        assert [step.state for step in each.steps] == boards
    back = reloaded(fight.undo().undo())
    assert (back.state, back.redo().state) == (boards[-3], boards[-2])
    assert reloaded(back.then(boards[7])).state == boards[7]
