"""The diagrams say what the settings say."""

from markupsafe import Markup

from nos_rules import hell_dawn, nos
from nos_widgets.hell_dawn.diagrams import cover_scenes, range_ruler
from nos_widgets.nos.diagrams import encounter_flow, health_track, movement_bars


def written(diagram):
    return Markup(diagram.shapes.replace("</text>", " ")).striptags()


def test_the_diagrams_of_nos():
    mine = nos.Settings(reaction_die="2d6", bandage_minutes=2, speed=12, retreat_armor_class=3)
    assert "Reazione 2d6 + CAR" in written(encounter_flow(mine))
    assert "2 minuti di bende" in written(health_track(mine))
    assert "24 m Ritirata: nessuna azione, +3 alla CA 6 m" in written(movement_bars(mine))


def test_the_diagrams_of_hell_dawn():
    mine = hell_dawn.Settings(range_bands="distanza intera", solid_cover_ac=-5)
    usual = range_ruler(20, hell_dawn.Settings()).words
    assert "0 fino a 20 m, −2 fino a 40 m, −4 fino a 60 m, inefficace oltre" in usual
    assert "−2 fino a 30 m, −4 fino a 40 m, inefficace oltre" in range_ruler(20, mine).words
    assert "riparo leggero: −2. riparo solido: −5." in cover_scenes(mine).words
