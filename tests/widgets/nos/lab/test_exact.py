"""The duel, the map of stances and the comparisons."""

import re
from dataclasses import replace

import pytest

from nos_rules import nos
from nos_rules.nos import Stance
from nos_widgets import links
from nos_widgets.kit.panel import UNEXPECTED
from nos_widgets.nos.lab import comparison
from nos_widgets.nos.lab.comparison import ComparisonPanel, SweepPanel
from nos_widgets.nos.lab.duel import DuelPanel
from nos_widgets.nos.lab.length import length_chart
from nos_widgets.nos.lab.stance import StancePanel
from nos_widgets.nos.lab.stance_map import stance_map
from tests.widgets.screen import buttons, text
from tests.widgets.sharing import PAGE

ADA, ORC = nos.samples.ADVENTURERS["Ada"], nos.samples.MONSTERS["Orco"]
FURIOUS = nos.Settings().with_attack("furioso", to_hit=6, damage=6)


def edit(picker, **numbers):
    picker.fold.toggle.value = True
    for name, value in numbers.items():
        picker.sheet.field(name).value = value


def test_two_orcs():
    panel = DuelPanel()
    panel.form.pair.hero.choice.control.label = "Orco"
    assert "vince Orco 49,5% vince Orco 49,5% cadono insieme 0,9%" in text(panel.view)
    panel.form.fields["order"].set("insieme")
    assert "vince Orco 44,5% vince Orco 44,5% cadono insieme 11%" in text(panel.view)
    assert text(DuelPanel().view) == text(panel.view)  # after a reload


def test_only_the_gear_on_the_sheet_is_offered():
    panel = DuelPanel()
    gear, plain = panel.form.fields["deflections"], panel.view.value
    gear.control.label = "elmo e scudo"
    assert ("deflette" in plain, "deflette" in panel.view.value) == (True, False)
    panel.form.pair.hero.choice.control.label = "Lapo"
    assert list(gear.control.options) == [("niente", 0)]
    assert "vince Lapo" in text(panel.view)


def test_a_stalemate_is_stated():
    panel = DuelPanel()
    edit(panel.form.pair.hero, armor_class=50)
    edit(panel.form.pair.foe, armor_class=50)
    assert text(panel.view).startswith("Stallo")


def test_a_duel_opens_on_ones_own_data_and_is_read_back():
    ugo = nos.Combatant("Ugo", 1, 11)
    panel = DuelPanel(ugo, ugo, FURIOUS)
    panel.form.fields["order"].set("prima")
    assert panel.result.win == pytest.approx(2 / 3)
    panel.form.fields["stance"].set("furioso")
    assert (panel.form.value["hero"], panel.result.win) == (ugo, pytest.approx(0.8 / 0.9))
    assert "vince Ada" in text(DuelPanel().view)


def opened(panel, fragment):
    panel.share.address.value = f"{PAGE}#{fragment}"
    return panel


def linked(panel, **changes):
    return links.fragment("duello", panel._link() | changes)


def test_a_link_reopens_the_duel_with_its_rules_and_asks_before_replacing():
    sent = DuelPanel(replace(ADA, name="Bruna"), ORC, FURIOUS)
    sent.form.value |= {"stance": "furioso", "deflections": 2, "surprised": "avversari"}
    got = opened(DuelPanel(), linked(sent))
    assert (got.form.value, got.result) == (sent.form.value, sent.result)
    again = opened(DuelPanel(), linked(DuelPanel(ORC, ORC)))
    assert "vince Bruna" in text(again.view)
    buttons(again)["Apri il link"].click()
    assert "vince Orco 49,5%" in text(again.view)


@pytest.mark.parametrize(
    "damage", [{"deflections": 3}, {"order": 0}, {"deflecting": "mai"}, {"stance": []}, {"foe": 1}]
)
def test_a_damaged_link_changes_nothing(damage):
    panel = opened(DuelPanel(), linked(DuelPanel(ORC, ORC), **damage))
    assert "nos-problem" in panel.share.message.value
    assert UNEXPECTED not in text(panel)
    assert "vince Ada" in text(panel.view)


def test_the_advice_follows_the_fighters():
    panel = StancePanel()
    form = panel.form
    edit(form.pair.foe, resistance=10)  # 1d8+2 gets through only with a brutal attack's +2
    form.foe_hp.set(3)
    assert "Con 20 PF contro 3: attacco brutale." in text(panel.map)
    assert "con soli attacchi semplici 0%" in text(panel.worth)
    assert "Con 20 PF contro 3" in text(StancePanel().map)  # after a reload
    form.pair.foe.choice.control.label = "Troll"
    assert "Con 20 PF contro 45" in text(panel.map)
    edit(form.pair.hero, dexterity=40)
    form.order.set("dopo")
    assert "non capita mai" in text(panel.map)


def test_the_map_follows_edited_pf_and_refuses_more_than_the_sheet_has():
    panel = StancePanel()
    edit(panel.form.pair.hero, hp=30)
    assert "Con 30 PF contro 20" in text(panel.map)
    panel.form.foe_hp.set(21)
    assert "serve un numero intero da 1 a 20, non «21»" in text(panel)
    assert "Con 30 PF" not in text(panel.map)


def test_the_map_opens_on_ones_own_data_and_shows_an_added_attack():
    panel = StancePanel(replace(ADA, current_hp=7), ORC, FURIOUS)
    assert (panel.form.value["hp"], panel.advice) == (7, "furioso")
    assert '<span class="nos-added-0">furioso</span>' in panel.map.value


def test_a_duel_under_two_editions():
    ugo = nos.Combatant("Ugo", 1, 11)
    panel = ComparisonPanel(ugo, ugo, nos.Settings(untrained=5))
    # The two tie 1 time in 12, and then both fall p ÷ (2 − p) of the time.
    assert "Vittoria 48,6% 47,5% −1,1 punti" in text(panel.view)
    panel.variant.value = {"natural_miss": 10}
    assert "si vince tanto spesso quanto" in text(panel.view)
    assert panel.mine == nos.Settings(untrained=5, natural_miss=10)


def test_a_party_under_two_editions_is_simulated_on_request(monkeypatch):
    monkeypatch.setattr(comparison, "FIGHTS", 50)
    panel = ComparisonPanel()
    assert "nessuno deflette" in text(panel)
    panel.matchup.whole.value = True
    assert "chi rischia di cadere deflette" in text(panel)
    assert (panel.result, text(panel.view)) == (None, "")
    buttons(panel)["Confronta"].click()
    party, foes = list(nos.samples.ADVENTURERS.values()), [ORC] * 3
    mine = nos.Settings(natural_damage="raddoppiati")
    assert panel.result == nos.compare(party, foes, mine, fights=50, seed=1)
    assert ComparisonPanel().matchup.whole.value


def test_a_sweep_is_drawn(monkeypatch):
    ugo = nos.Combatant("Ugo", 1, 11)
    panel = SweepPanel(ugo, ugo)
    panel.span.name.value = "foe_armor_class"
    panel.span.low.value, panel.span.high.value = 19, 21
    buttons(panel)["Disegna il grafico"].click()
    assert (list(panel.result.points), panel.result.points[21].win) == ([19, 20, 21], 0)
    assert "<polyline" in panel.view.value
    panel.span.low.value = 30
    buttons(panel)["Disegna il grafico"].click()
    assert "intervallo crescente" in text(panel)
    monkeypatch.setattr(comparison, "FIGHTS", 10)
    for name, points in ("foes", [1, 2, 3, 4, 5, 6, 7]), ("natural_hits", [False, True]):
        panel.span.name.value = name
        buttons(panel)["Disegna il grafico"].click()
        assert list(panel.result.points) == points


def test_the_map_has_own_pf_upwards_and_the_foes_to_the_right():
    drawn = stance_map(((Stance.SIMPLE,) * 2, (Stance.SIMPLE, Stance.BRUTAL)), "Mappa")
    found = re.findall(r'class="nos-(brutal|frame)" x="(.*?)" y="(.*?)" width="(.*?)"', drawn)
    (x, y, width), (left, top, whole) = (map(float, numbers) for _, *numbers in found)
    assert (x, y, width) == (left + whole / 2, top, whole / 2)
    assert "1: semplice; 2: brutale" in drawn


def test_a_very_long_duel_gives_a_range_in_place_of_a_chart():
    rounds = dict.fromkeys(range(2000, 3001), 0.001)
    assert "tra il round 2.000 e il round 3.000" in length_chart(rounds)


@pytest.mark.parametrize(
    ("kind", "names"), [(DuelPanel, ["view"]), (StancePanel, ["map", "worth"])]
)
def test_an_old_result_is_dimmed_for_as_long_as_the_new_one_takes(kind, names):
    dimmed, views = [], []

    def watching_wound(health, damage, settings):
        dimmed.append("nos-stale" in views[-1]._dom_classes if views else None)
        return nos.wound(health, damage, settings)

    orc = replace(nos.samples.MONSTERS["Orco"], hp=4)
    panel = kind(orc, orc, nos.Settings().with_rules(wound=watching_wound))
    views += [getattr(panel, name) for name in names]
    dimmed.clear()
    panel.form.pair.value = orc, replace(orc, hp=5)
    assert dimmed
    assert all(dimmed)
    assert not any("nos-stale" in view._dom_classes for view in views)
