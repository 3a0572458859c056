"""What the release that kept a text for each key wrote: its folder, its backups and its links."""

import json
import os
import zipfile

import pytest

from nos_rules.nos import Side
from nos_rules.nos.fight import commands as c
from nos_widgets import house, store
from nos_widgets.hell_dawn.assistant import Assistant
from nos_widgets.house_form import HouseRulesForm
from nos_widgets.nos.lab.duel import DuelPanel
from nos_widgets.nos.lab.simulator import SimulatorPanel
from nos_widgets.nos.lists import KeptBestiary, stored_roster
from nos_widgets.nos.playground import Playground
from tests.rules.nos.roster.files import PARTY
from tests.widgets.nos.table.hands import Hands, stored
from tests.widgets.screen import text
from tests.widgets.sharing import visit
from tests.widgets.store.tabs import SAMPLES, folder, new_tab, opened, press

BACKUP = (SAMPLES / "archivio-1-avventura.json").read_bytes()


def from_the_folder():
    with zipfile.ZipFile(SAMPLES / "cartella-1.zip") as files:
        for second, name in enumerate(files.namelist()):  # they are in the order of their writing
            os.utime(files.extract(name, folder()), (second, second))
    new_tab()


def from_the_backup():
    press(opened(BACKUP), "Ripristina")


@pytest.mark.parametrize("bring", [from_the_folder, from_the_backup])
def test_an_evening_opens_whole_and_goes_on(bring):
    bring()
    adventure, hands = stored(), Hands()
    assert house.current().nos.reaction_die == "2d6"
    *roster, typed = stored_roster()
    assert (roster, typed.name, typed.hp) == (PARTY, "Eva", 33)
    assert [who.name for who in KeptBestiary().value.values()] == ["Àspide", "Rospo di pozzo"]
    assert Playground().form.attacker.value.name == "Tancredi"
    assert [each.name for each in Assistant().session.fight.fighters] == ["John", "Malcom"]

    assert [who.current_hp for who in adventure.party] == [16, None, adventure.party[2].hp - 3]
    assert [(each.name, each.fate) for each in adventure.absent] == [("Lapo", "morto")]
    encounters = [(e.name, len(e.foes), e.rest, e.played) for e in adventure.encounters]
    assert encounters == [("Cantina", 1, 0, True), ("Ponte", 1, 5, False), ("Ponte", 3, 0, False)]
    assert (adventure.assumptions.runs, adventure.assumptions.of("Ada").stance) == (500, "brutale")

    assert (hands.fight["Ada"].health.hp, hands.fight["Orco"].health.hp) == (16, 20)
    assert hands.fight.options.real_dice == tuple(Side)
    assert [each.name for each in hands.table.session.others()] == [
        "Altra versione di «Ada, Tancredi, Isotta contro Orco»",
        "Ada, Tancredi, Isotta, Lapo contro Ratto",
    ]
    hands.tap("Annulla").do(c.End())
    assert stored().party[0].current_hp is None
    assert [each.played for each in stored().encounters] == [True, True, False]


def test_the_folder_keeps_its_files_and_its_code_and_is_migrated_once():
    from_the_folder()
    assert store.current().get("codice", "nos-wound").data()["draft"] == "# la mia ferita"
    assert "nulla di nuovo" in text(opened(BACKUP))
    bestiary = KeptBestiary()
    bestiary.remove(bestiary.value)
    new_tab()
    assert not KeptBestiary().value
    assert "Rospo" in (folder() / "bestiario.txt").read_text("utf-8")


def test_the_first_releases_backup_opens():
    press(opened((SAMPLES / "archivio-1.json").read_bytes()), "Ripristina")
    assert [who.name for who in stored_roster()] == ["Niccolò"]
    assert Hands().fight.step_number == 5
    assert "Malcom" in [each.name for each in Assistant().session.fight.fighters]


@pytest.mark.parametrize(
    ("kind", "panel", "said"),
    [
        ("attacco", Playground, "l'attacco di Eva contro Goblin"),
        ("duello", DuelPanel, "Ada e Orco"),
        ("incontro", SimulatorPanel, "«Ponte», contro Orco"),
        ("regole", HouseRulesForm, "2d6"),
        ("colpo", Assistant, "un attacco di Hell Dawn"),
    ],
)
def test_its_links_open(kind, panel, said):
    url = json.loads((SAMPLES / "link-1.json").read_text("utf-8"))[kind]
    assert said in text(visit(panel(), url).share.notice)
