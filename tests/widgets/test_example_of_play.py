"""Both games' examples of play, read as a player reads them."""

import pytest

from nos_rules import nos
from nos_widgets import example_of_play
from nos_widgets.hell_dawn import story as hell_dawn_story
from nos_widgets.nos import story as nos_story
from tests.widgets.screen import text

STORIES = [nos_story, hell_dawn_story]
each_story = pytest.mark.parametrize("story", STORIES, ids=lambda module: module.STORY.game)


def pages(panel):
    read = [text(panel.view)]
    while not panel.forward.disabled:
        panel.forward.click()
        read.append(text(panel.view))
    return read


def test_the_nos_example_shows_what_the_chapter_promises():
    read = pages(nos_story.example_of_play())
    whole = " ".join(read)
    moments = "Percezione di Ada", "Reazione", "Dialettica di", "Iniziativa", "deflette", "Morale"
    assert sorted(moments, key=whole.index) == list(moments)
    assert "vince la compagnia" in read[-1]
    assert whole.count("Chi finisce i PF è moribondo") == 1
    assert "Ada 20 su 20 Lapo 11 su 11" in read[0]


def test_the_hell_dawn_example_gives_the_panel_s_values_from_afar_and_in_melee():
    read = pages(hell_dawn_story.example_of_play())
    first, second, *_ = (page for page in read if "John contro Malcom" in page)
    assert "bersaglio veloce" in first
    assert "corpo a corpo" in second
    for page in first, second:  # Destrezza 4, +1 for the revolver, −2
        assert "Attacco: AC 3, Dado danno dell'arma 4, Bonus danno dell'arma 1" in page
    assert "Ricaricare occupa il turno" in " ".join(read)


@each_story
def test_going_back_shows_the_same_scene_and_other_dice_start_again(story):
    panel = story.example_of_play()
    assert panel.back.disabled
    read = pages(panel)
    panel.back.click()
    assert text(panel.view) == read[-2]
    panel.reroll.click()
    assert text(panel.view).startswith("Passo 1 ")
    assert pages(panel) != read


@each_story
def test_any_dice_lead_to_an_end_and_no_event_is_left_out(story):
    settings = story.example_of_play().settings.value
    for seed in range(8):
        scenes = list(example_of_play.scenes(story.STORY, seed, settings))
        told = [event for scene in scenes for event in scene.events]
        assert told == list(scenes[-1].fight.events)[-len(told) :]
        assert example_of_play.TOO_LONG not in scenes[-1].told


def test_a_fight_that_cannot_end_is_cut_short(monkeypatch):
    monkeypatch.setattr(example_of_play, "MAX_STEPS", 40)
    unhurt = nos.Settings().with_rules(wound=lambda health, damage, settings: health)
    assert "non accenna a finire" in pages(nos_story.example_of_play(unhurt))[-1]
