import pytest

from nos_rules import RulesError
from nos_widgets import store
from nos_widgets.session import Session
from nos_widgets.store import MemoryStore, StoreError
from tests.rules.core.toy import Board, Fight, Hurt, Join
from tests.widgets.store.tabs import new_tab


class SlowStore(MemoryStore):
    """Like a browser's: it answers later, and may be full."""

    def __init__(self):
        super().__init__()
        self.waiting = []

    def _commit(self, *request):
        self.waiting.append(request)

    def answer(self, full=False):
        changes, done = self.waiting.pop(0)
        done(StoreError("Memoria piena.")) if full else super()._commit(changes, done)


def tab(slow=False):
    store.install(SlowStore()) if slow else new_tab()
    return Session(Fight, lambda _: Fight.of(Board()), names)


def names(fight):
    return " ".join(piece.name for piece in fight.state.pieces)


def join(session, *who):
    for name in who:
        session.do(Join(name))
    return session


def titles(session):
    return [line.name for line in session.others()]


def saves():
    return new_tab().records("scontro-prova")


def test_a_reload_resumes_at_the_same_step_with_undo_and_redo():
    join(tab(), "Ada", "Ugo", "Eva").undo()
    again = tab()
    assert (again.title, again.saved, titles(again)) == ("Ada Ugo", True, [])
    again.redo()
    assert (tab().title, len(saves())) == ("Ada Ugo Eva", 1)


def test_a_step_reads_none_of_the_earlier_ones():
    join(tab(), "Ada", "Ugo", "Eva")
    session = tab()
    with session.hold_trait_notifications():
        session.do(Hurt())
    assert [entry.events is not None for entry in session.fight._history.entries] == [0, 0, 0, 0, 1]


def test_every_tab_follows_the_current_fight():
    first, second = tab(), tab()
    join(first, "Ada")
    second.store.catch_up()
    join(second, "Ugo")
    first.store.catch_up()
    assert first.title == "Ada Ugo"
    second.new()
    first.store.catch_up()
    assert (first.title, titles(first)) == ("", ["Ada Ugo"])


def test_a_tab_that_is_a_step_behind_overwrites_nothing():
    first = join(tab(), "Ada")
    second = tab()
    join(first, "Ugo")
    with pytest.raises(RulesError, match="in un'altra scheda"):
        join(second, "Eva")
    assert join(second, "Eva").title == tab().title == "Ada Ugo Eva"


def test_an_empty_fight_is_made_anew_from_the_one_before():
    def fresh(before):
        return Fight.of(Board(queue=(*(before.state.queue if before else ()), 1)))

    Session(Fight, fresh).new()
    assert Session(Fight, fresh).fight.state.queue == (1, 1, 1)


def test_a_new_fight_keeps_the_old_one_to_reopen_or_delete():
    session = join(tab(), "Ada")
    session.new()
    session.new()
    session = tab()
    assert (session.title, titles(session)) == ("", ["Ada"])
    join(session, "Ugo").reopen(session.others()[0].id)
    assert (tab().title, titles(session), len(saves())) == ("Ada", ["Ugo"], 2)
    session.delete(session.others()[0].id)
    assert (titles(session), len(saves())) == ([], 1)


def test_a_step_that_could_not_be_saved_is_said_and_saved_with_the_next():
    session = join(tab(slow=True), "Ada")
    assert (session.saved, session.problem) == (False, "")
    session.store.answer(full=True)
    assert "Memoria piena" in session.problem
    session.do(Hurt())
    session.store.answer()
    assert (session.saved, session.problem) == (True, "")
    assert Session(Fight, lambda _: Fight.of(Board())).fight == session.fight


def test_an_earlier_answer_does_not_vouch_for_a_later_step():
    session = join(tab(slow=True), "Ada", "Ugo")
    session.store.answer()
    assert not session.saved


def test_an_earlier_failure_does_not_come_back_over_a_later_step():
    session = join(tab(slow=True), "Ada", "Ugo")
    session.store.answer(full=True)
    session.store.answer()
    assert Session(Fight, lambda _: Fight.of(Board()), names).title == "Ada Ugo"


def test_a_fight_that_could_not_be_saved_is_still_in_the_list():
    session = join(tab(slow=True), "Ada")
    session.store.answer(full=True)
    session.new()
    session.reopen(session.others()[0].id)
    assert session.title == "Ada"


def test_an_unreadable_save_is_reported_and_left_alone():
    join(tab(), "Ada")
    [whole] = saves()
    store.current().put(cut := whole._replace(text=whole.text[:-20]))
    session = tab()
    assert "incompleto" in session.problem
    join(session, "Ugo")
    assert cut in saves()


def test_a_bad_file_leaves_the_fight_as_it_was():
    session = join(tab(), "Ada")
    before = saves()
    with pytest.raises(RulesError, match="incompleto"):
        session.upload(session.file()[:-9])
    assert (session.title, saves()) == ("Ada", before)


def test_an_uploaded_fight_is_saved_beside_the_current_one():
    session = join(tab(), "Ada")
    file = session.file()
    join(session, "Ugo").upload(file)
    assert (tab().title, titles(session)) == ("Ada", ["Ada Ugo"])
