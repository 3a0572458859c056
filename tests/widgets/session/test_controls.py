import re
from base64 import b64decode

import pytest
from markdown import markdown
from markupsafe import Markup

from nos_rules.core import NOTE, Event
from nos_rules.explain import Explanation
from nos_widgets import store
from nos_widgets.session import FilesPanel, Session, UndoBar, saves
from nos_widgets.session.markdown import log_markdown
from tests.rules.core.toy import Board, Fight, Hurt, Join, played


@pytest.fixture
def session():
    made = Session(Fight, lambda _: Fight.of(Board()), lambda f: f"In {len(f.state.pieces)}")
    made.do(Join())
    return made


@pytest.fixture
def files(session):
    panel = FilesPanel(session)
    panel.toggle.value = True
    return panel.content


def downloaded(download):
    download.button.click()
    return b64decode(re.search('base64,(.*?)"', download.link.value)[1])


def test_the_bar_undoes_and_redoes(session):
    bar = UndoBar(session)
    assert (bar.undo.disabled, bar.redo.disabled) == (False, True)
    assert "Passo 1, salvato" in bar.status.value
    bar.undo.click()
    assert (session.fight.state.pieces, bar.undo.disabled, bar.redo.disabled) == ((), True, False)
    bar.redo.click()
    assert len(session.fight.state.pieces) == 1


def test_a_full_disk_is_shown_and_the_last_save_survives(session):
    bar = UndoBar(session)
    session.store._database().execute("PRAGMA query_only = ON")
    session.do(Hurt())
    store.install(None)
    assert "il disco è pieno" in bar.status.value
    assert Session(Fight, lambda _: Fight.of(Board())).fight.state.pieces[0].hp == 20


def test_a_download_is_made_on_demand_and_never_goes_stale(session, files):
    assert files.fight.link.value == ""
    assert Fight.open(downloaded(files.fight)) == session.fight
    session.do(Hurt())
    assert files.fight.link.value == ""
    assert b"- **Danni** (N11): d8 1 + FOR 0 = 1 contro PF: ferito" in downloaded(files.diary)


def test_upload(session, files):
    files.upload.receive(b"nome,pf,ca")
    assert "non è uno scontro" in files.upload.result.value
    files.upload.receive(played().save())
    assert session.fight.state.pieces[0].hp == 17
    assert "Scontro aperto" in files.upload.result.value


def test_deleting_a_saved_fight_asks_first(session, files):
    files.new.click()
    assert files.saved.control.label.startswith("In 1 · passo 1 · ")
    files.delete.click()
    assert len(session.others()) == 1
    files.delete.click()
    assert session.others() == []


def test_reopening_a_saved_fight(session, files):
    files.new.click()
    files.reopen.click()
    assert (session.title, files.saved.control.options) == ("In 1", ())


def test_a_save_that_is_not_a_fight_can_be_deleted(session):
    session.store.put(saves.record(session.kind, "x", "\ufffd\x00", 0))
    (line,) = session.others()
    assert line.name == "Salvataggio illeggibile"
    session.delete(line.id)
    assert session.others() == []


@pytest.mark.parametrize("name", ["<b>Ugo</b>", "*a* _b_ `c` \\", "![x](y) &amp; $1$ ~~z~~ #"])
def test_a_name_stays_text_in_the_log(name):
    html = markdown(log_markdown(name, [Event(NOTE, Explanation(name, "N10", verdict=name))]))
    assert Markup(html).striptags() == f"{name} {name} (N10): {name}"
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "ul", "li", "strong"}
