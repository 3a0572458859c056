"""What every figure of the book does, whatever its rule."""

import inspect
import re
from importlib import import_module
from xml.etree import ElementTree

import pytest
from markupsafe import Markup

from nos_widgets import figures, kit
from nos_widgets.figures.image import images
from nos_widgets.nos.attack import HitPanel
from tests.widgets.screen import parts, text

NOS = """actions attack checks declaration deflection dying effects morale reaction rest surprise
    timing unarmed"""
MODULES = [*(f"nos.{name}" for name in NOS.split()), "hell_dawn.examples", "hell_dawn.odds"]
FIGURES = [
    make
    for module in (import_module(f"nos_widgets.{name}") for name in MODULES)
    for name, make in vars(module).items()
    if getattr(make, "__module__", "") == module.__name__ and not name.startswith("_")
    if list(inspect.signature(make).parameters) == ["settings"]
]


def frame(panel):
    (image,) = images(panel.view.value)
    return ElementTree.fromstring(image.svg).get("viewBox")


@pytest.mark.parametrize("make", FIGURES)
def test_a_drag_moves_the_figure_and_not_its_frame(make):
    panel, drawn = make(), set()
    before = frame(panel)
    for slider in [each for each in parts(panel) if isinstance(each, kit.Slider | kit.Scale)]:
        control, start = slider.control, slider.value
        places = [value for _, value in getattr(control, "options", ())]
        for value in places or (control.min, control.max):
            slider.set(value)
            drawn.add(panel.view.value)
            assert frame(panel) == before
        slider.set(start)
    assert len(drawn) > 1


def test_a_roll_is_marked_until_something_changes():
    panel = HitPanel()
    assert 'class="ring"' not in panel.view.value
    panel.roller.typed.set("3")
    (left,) = re.findall(r'<rect x="([\d.]+)"[^>]*class="ring"', panel.view.value)
    assert float(left) == pytest.approx(2 * 34.2 - 1)  # the third of ten cells
    panel.roller.roll()
    assert 'class="ring"' in panel.view.value
    panel.armor_class.set(10)
    assert 'class="ring"' not in panel.view.value


def test_each_way_of_rolling_a_total_is_a_brick():
    def seams(die):
        rolled = figures.by_face(lambda source: source.roll(die).total > 6)
        legend = dict.fromkeys((False, True), ("esito", figures.Tone.GOOD))
        drawn = figures.sorted_faces({die: rolled}, legend).shapes
        return [each.count("M") for each in re.findall(r'd="([^"]*)" class="seam"', drawn)]

    assert seams("d12") == []
    assert seams("2d6") == [1, 2, 3, 4, 5, 4, 3, 2, 1]  # from 3 to 11


def test_a_tool_does_not_repeat_its_page_s_title(monkeypatch):
    monkeypatch.setenv("NOS_TITLE", "Dadi")
    assert [text(kit.Panel(title, ())) for title in ("Dadi", "Un duello")] == ["", "Un duello"]


def test_a_name_stays_text_and_an_image_needs_no_page():
    (image,) = images(Markup("<p>{}</p>").format(figures.gauge("<b>Ugo</b>", 3, 9)))
    assert image.words == "<b>Ugo</b>: 3 PF su 9."
    assert "<b>Ugo</b>" in ElementTree.fromstring(image.svg).itertext()
    assert "var(" not in image.svg
    assert "#2b6233" in image.svg  # the light theme's green
