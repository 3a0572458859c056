import pytest
from markupsafe import escape

from nos_rules import RulesError, nos
from nos_rules.house_rules import HouseRules
from nos_widgets import house, store
from nos_widgets.chapter.decisions import decisions
from nos_widgets.games import GAMES
from nos_widgets.house_form import HouseRulesForm
from nos_widgets.kit import Fold
from tests.widgets.screen import buttons, parts, text
from tests.widgets.sharing import shared, visit


def unfold(widget):
    if isinstance(widget, Fold):
        widget.toggle.value = True
    for child in getattr(widget, "children", ()):
        unfold(child)
    return widget


@pytest.fixture
def form():
    return unfold(HouseRulesForm())


@pytest.fixture
def edition(tmp_path, monkeypatch):
    path = tmp_path / "regole.toml"
    path.write_text('dado_reazione = "2d6"', encoding="utf-8")
    monkeypatch.setenv("NOS_RULES_FILE", str(path))
    return path


def test_the_form_has_every_setting_of_both_games(form):
    declared = {(game.key, n) for game in GAMES for n in game.settings(HouseRules()).declared()}
    assert set(form.fields) == declared


def test_the_readers_rules_come_before_the_editions(edition, form):
    assert house.current().nos.reaction_die == "2d6"
    form.fields["nos", "reaction_die"].set("d6")
    form.fields["hell_dawn", "hit_die"].set(20)
    assert (house.current().nos.reaction_die, house.current().hell_dawn.hit_die) == ("d6", 20)
    assert house.edition().nos.reaction_die == "2d6"
    assert "<td>d6</td><td>2d6</td>" in HouseRulesForm().summary.value


def test_after_a_reset_the_reader_follows_the_edition_again(edition, form):
    form.fields["nos", "speed"].set(12)
    form.reset.click()
    edition.write_text('dado_reazione = "d20"', encoding="utf-8")
    assert house.current().nos == nos.Settings(reaction_die="d20")
    form.undo.click()
    assert house.current().nos.speed == form.fields["nos", "speed"].value == 12


def test_values_that_depend_on_each_other_are_saved_once_they_agree(form):
    form.fields["nos", "common"].set(16)
    assert "deve superare" in form.status.value
    assert house.current() == HouseRules()
    form.fields["nos", "hard"].set(18)
    assert house.current().nos == nos.Settings(common=16, hard=18)


def test_a_file_fills_the_form_and_a_bad_one_changes_nothing(form):
    form.upload.receive(b"corsa = 4")
    form.upload.receive(b"corsa = 3\nscato = 5")
    assert "Forse intendevi «scatto»" in form.upload.result.value
    assert house.current().nos.run == form.fields["nos", "run"].value == 4


def test_two_forms_keep_each_others_changes(form):
    other = unfold(HouseRulesForm())
    form.fields["nos", "speed"].set(12)
    other.fields["nos", "run"].set(4)
    assert house.current().nos == nos.Settings(speed=12, run=4)
    assert other.fields["nos", "speed"].value == 12


def test_unreadable_stored_rules_are_reported_and_stop_no_page():
    store.current().put(house.record("corsa = 99"))
    assert house.current() == HouseRules()
    assert "da 1 a 10" in HouseRulesForm().status.value


def test_a_bad_edition_is_refused(edition):
    edition.unlink()
    with pytest.raises(RulesError, match="non esiste"):
        house.edition()


def test_building_the_site_ignores_the_builders_own_rules(form, monkeypatch):
    form.fields["nos", "speed"].set(12)
    monkeypatch.setenv("NOS_HOST", "site")
    assert house.current() == HouseRules()


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_the_appendix_gives_every_decision_with_its_reason(game):
    page, settings = decisions(game, HouseRules()), game.settings(HouseRules()).declared().values()
    settings = [each for each in settings if each.reason or each.basis != "regola"]
    texts = [each.text for each in game.rulings] + [
        each.sentence(each.default) if each.phrases else each.label for each in settings
    ]
    for words in texts + [each.reason for each in (*game.rulings, *settings)]:
        assert words and escape(words) in page


def test_only_the_authors_options_are_in_sight_at_first():
    shown = {name for game, name in HouseRulesForm().fields if game == "nos"}
    assert shown == {"reaction_die", "reaction_charisma", "initiative_die", "declaration"}


def test_a_kind_of_attack_is_added_and_taken_away(form):
    [kinds, _] = (part for part in parts(form) if hasattr(part, "added"))
    kinds.form.value = {"name": "Furioso", "to_hit": 4, "defense": -8}
    kinds.add.click()
    assert house.current().nos.stances["furioso"] == (4, 0, -8)
    assert "Attacco furioso colpire +4, danni +0, difesa −8 non c'è" in text(form.summary)
    buttons(form)["Togli «furioso»"].click()
    assert house.current() == HouseRules()


@pytest.mark.parametrize(("answer", "run"), [("Apri il link", 4), ("Lascia com'è", 3)])
def test_a_link_replaces_the_readers_rules_only_with_their_leave(form, answer, run):
    form.fields["nos", "run"].set(4)
    url = shared(form)
    form.fields["nos", "run"].set(3)
    other = visit(HouseRulesForm(), url)
    assert "1 regola della casa (Corsa (volte la velocità): 4)" in text(other)
    assert house.current().nos.run == 3
    buttons(other)[answer].click()
    assert house.current().nos.run == run
