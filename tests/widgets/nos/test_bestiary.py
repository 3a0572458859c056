import asyncio
import base64
import re

import pytest

from nos_widgets.kit import runner
from nos_widgets.nos.bestiary import BestiaryPanel
from tests.rules.nos.roster.files import workbook
from tests.rules.nos.stat_blocks.samples import JACKAL, TOAD
from tests.widgets.screen import buttons, text
from tests.widgets.store.tabs import left_by_format_1, set_aside


def own(panel):
    return {who.name: who for who in panel.bestiary.value.values()}


def opened():
    panel = BestiaryPanel()
    panel.paste.toggle.value = panel.files.toggle.value = True
    return panel


@pytest.fixture
def panel():
    made = opened()
    made.box.text.value = f"{JACKAL}\n{TOAD}"
    made.box.save.click()
    return made


def test_pasted_creatures_are_there_on_the_next_visit(panel):
    again = BestiaryPanel()
    assert "2 creature tue, 30 di esempio" in text(again)
    again.search.value = "CRIPTE"
    assert (again.value.name, again.value.hp) == ("Sciacallo delle cripte", 10)
    again.search.value = "niente di simile"
    assert again.value is None and "Nessuna creatura" in text(again)


def test_the_export_comes_back_whole(panel):
    before = list(own(panel).values())
    panel.download.button.click()
    data = base64.b64decode(re.search('base64,(.*?)"', panel.download.link.value)[1])
    panel.empty.click()
    assert not panel.bestiary.value
    panel.upload.receive(data)
    assert list(own(panel).values()) == before


def test_a_number_appearing_makes_no_copies_here():
    panel = opened()
    panel.upload.receive(b"Name,HD,AC,No. Appearing,Damage\nRat,1-1,7 [12],3d6,1-3")
    assert [(who.name, who.number_appearing) for who in panel.bestiary.value.values()] == [
        ("Rat", "3d6")
    ]


def test_editing_one_of_the_books_makes_a_copy_and_a_removal_is_undone(panel):
    panel.search.value = "ogre"
    buttons(panel)["Copia e modifica"].click()
    panel.sheet.form.field("hp").value = 50
    panel.sheet.done.click()
    assert panel.value.hp == 50 and "1 creatura tua, 1 di esempio" in text(panel)
    panel.remove.click()
    assert panel.value.hp == 35
    panel.undo.click()
    assert own(panel)["Ogre"].hp == 50


def test_the_cards_of_what_was_found_are_printed(panel):
    panel.printing.toggle.value, panel.search.value = True, "non morto"
    panel.handouts.choice.control.label = "quelle trovate"
    assert re.findall("<h4>(.*?)<", panel.handouts.children[1].value) == [
        *("Ghoul", "Mummia", "Spettro", "Zombi")
    ]


def test_an_unreadable_bestiary_is_reported_and_set_aside():
    left_by_format_1(bestiario='{"version":1,"creat')
    panel = opened()
    assert "danneggiato" in text(panel)
    panel.upload.receive(b"nome,pf,ca\nUgo,5,9")
    assert list(own(panel)) == ["Ugo"] and set_aside() == ['{"version":1,"creat']


RATS = [["nome", "pf", "ca"], *([f"Ratto {n}", 2, 11] for n in range(120))]
RATS_CSV = "\n".join(";".join(map(str, row)) for row in RATS).encode()


@pytest.fixture
def live(monkeypatch):
    """Runs a scene with an event loop, as a page has. Each step of the work takes a whole slice."""
    monkeypatch.setattr(runner, "SLICE_SECONDS", 0)
    monkeypatch.setattr(runner, "PAUSE_SECONDS", 0)
    return lambda scene: asyncio.run(scene())


@pytest.mark.parametrize("file", [RATS_CSV, workbook(RATS)], ids=["csv", "xlsx"])
def test_a_long_import_shows_its_progress_while_the_search_still_answers(live, panel, file):
    async def scene():
        panel.upload.receive(file)
        assert "Apro il file" in text(panel) and "Ferma" in buttons(panel)
        panel.search.value = "rospo"
        assert (panel.value.name, len(panel.bestiary.value)) == ("Rospo di pozzo", 2)
        await panel.upload.progress.task

    live(scene)
    assert "120 creature salvate" in text(panel) and "Ferma" not in buttons(panel)


@pytest.mark.parametrize(
    ("last_row", "said"), [(b"", "non è cambiato nulla"), (b"\nUgo;5;x", "Riga 122, colonna C")]
)
def test_an_import_that_is_stopped_or_refused_half_way_changes_nothing(live, panel, last_row, said):
    async def scene():
        panel.upload.receive(RATS_CSV + last_row)
        while "Leggo le schede" not in text(panel):
            await asyncio.sleep(0)
        if not last_row:
            buttons(panel)["Ferma"].click()
        await panel.upload.progress.task

    live(scene)
    assert said in text(panel) and len(BestiaryPanel().bestiary.value) == 2


def test_a_preview_that_is_still_being_read_is_loaded_as_last_chosen(live, panel):
    async def scene():
        panel.upload.receive(b"nome;pf;ca;Grinta\nUgo;5;9;7\nEva;5;9;8")
        await panel.upload.progress.task
        panel.upload.preview.meanings["Grinta"].value = "morale"
        panel.upload.confirm.click()
        await panel.upload.progress.task

    live(scene)
    assert [own(panel)[name].morale for name in ("Ugo", "Eva")] == [7, 8]


def test_text_pasted_over_a_text_still_being_read_takes_its_place(live):
    panel = opened()

    async def scene():
        panel.box.text.value = JACKAL
        assert "Ferma" in buttons(panel) and "Salva nel bestiario" not in buttons(panel)
        panel.box.text.value = TOAD
        await panel.box.progress.task

    live(scene)
    buttons(panel)["Salva nel bestiario"].click()
    assert list(own(panel)) == ["Rospo di pozzo"]


def test_an_export_under_way_is_dropped_if_the_bestiary_changes(live, panel):
    async def scene():
        panel.download.button.click()
        assert "Preparo il file" in text(panel)
        panel.empty.click()
        await panel.download.progress.task

    live(scene)
    assert "Salva bestiario.csv" not in text(panel)
