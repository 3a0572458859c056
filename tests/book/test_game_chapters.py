"""Both games' pages under any house rules and any edit, and the glossary against the code."""

import re
from functools import cache, wraps
from pkgutil import resolve_name

import pytest

from nos_rules import hell_dawn, nos
from nos_rules.house_rules import HouseRules, write_house_rules
from nos_rules.nos.settings import reaction_rows
from nos_widgets.contents import PAGES, RULE_PAGES
from nos_widgets.notebook import edits
from nos_widgets.notebook.examples import caption
from nos_widgets.notebook.page import Implementation
from tests.book import notebooks
from tests.widgets.screen import buttons, text

BY_PATH = {page.path.removesuffix(".ipynb"): page for page in PAGES}
CHAPTERS = [
    page
    for path, page in BY_PATH.items()
    if path.startswith(("nos/", "hell-dawn/", "appendici/esempi", "appendici/interpretazioni"))
]
LAB_PAGES = [page for path, page in BY_PATH.items() if path.startswith("laboratorio/")]
first_edition = cache(notebooks.printed)


def at_one_end(end, game):
    declared = game.Settings.declared().items()
    return {name: (each.choices or (False, True))[end] for name, each in declared}


def nos_at_one_end(end):
    """As far as the rising settings allow."""
    declared, values = nos.Settings.declared(), at_one_end(end, nos)
    for names in (
        ("simple", "common", "hard", "impossible", "legendary"),
        *map(reaction_rows, ("d6", "d12", "d20")),
    ):
        span = declared[names[0]].choices
        values |= zip(names, span[-len(names) :] if end else span, strict=False)
    return values


EDITIONS = {
    "lowest": nos_at_one_end(0)
    | {"reaction_die": "d6", "initiative_die": "d6", "morale_die": "d6"},
    "highest": nos_at_one_end(-1) | {"score_step": 1, "bandage_pauses": False},
    "variants": {
        "reaction_die": "2d6",
        "initiative_die": "2d6",
        "reaction_charisma": "ciascuno il suo",
        "initiative_every_round": True,
        "declaration": "al proprio turno",
        "negative_hp": False,
        "bandage_pauses": False,
        "save_difficulty": "Ardua",
    },
}

# With other limits the sample character of `CharacterPanel` is rightly refused.
NEW_CHARACTER = {"least_statistic": 1, "most_statistic": 5, "statistic_points": 12}
PLAYABLE = {"hit_die": 20, "hit_threshold": 12, "points_per_constitution": 10}
HELL_DAWN_EDITIONS = {
    "lowest": at_one_end(0, hell_dawn) | NEW_CHARACTER,
    "highest": at_one_end(-1, hell_dawn) | NEW_CHARACTER | PLAYABLE,
    "variants": {"range_bands": "distanza intera", "perception": "Intelligenza"},
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    def publish(edition):
        file = tmp_path / "regole.toml"
        rules = HouseRules(
            nos=nos.Settings(**EDITIONS[edition]),
            hell_dawn=hell_dawn.Settings(**HELL_DAWN_EDITIONS[edition]),
        )
        file.write_text(write_house_rules(rules), encoding="utf-8")
        monkeypatch.setenv("NOS_RULES_FILE", str(file))

    return publish


@pytest.mark.parametrize("edition", ["lowest", "highest"])
@pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.path)
def test_a_page_and_its_widgets_work_in_any_edition(publish, edition, page):
    publish(edition)
    assert re.search(r"(?m)^## |nos-screen", notebooks.printed(page))
    for widget in notebooks.widgets(page):
        if roll := buttons(widget).get("Tira"):
            roll.click()
        assert not any("nos-problem" in view for view in views(widget)), text(widget)


@pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.path)
def test_every_rule_that_a_page_lets_one_edit_is_run_on_it(monkeypatch, page):
    listings = (each.value for each in notebooks.executed(page))
    listed = {rule for each in listings if isinstance(each, Implementation) for rule in each.rules}
    offered = {*nos.Settings.replaceable().values(), *hell_dawn.Settings.replaceable().values()}
    called = set()

    def watched(rule):
        @wraps(rule)
        def edited(*args, **keywords):
            called.add(rule)
            return rule(*args, **keywords)

        return edited

    monkeypatch.setattr(
        edits, "edits", edits.Edits(rules={r: watched(r) for r in listed & offered})
    )
    for widget in notebooks.widgets(page):
        for label in {"Tira", "Defletti", "Ferisci"} & set(buttons(widget)):
            buttons(widget)[label].click()
    examples = "\n".join(cell.source for cell in notebooks.cells(page) if caption(cell.source))
    assert {rule for rule in listed & offered - called if rule.__name__ not in examples} == set()


@pytest.mark.parametrize(
    ("page", "edition"),
    [(page, "lowest") for page in LAB_PAGES]
    + [(BY_PATH[f"laboratorio/{name}"], "variants") for name in ("duello", "tattica", "domande")],
    ids=lambda each: getattr(each, "path", each),
)
def test_the_laboratory_works_its_numbers_out_for_the_edition(publish, edition, page):
    as_printed = first_edition(page)
    publish(edition)
    assert notebooks.printed(page) != as_printed
    for widget in notebooks.widgets(page):
        assert not any("nos-problem" in view for view in views(widget)), text(widget)


def views(widget):
    yield widget.value if "nos-view" in widget._dom_classes else ""
    for child in getattr(widget, "children", ()):
        yield from views(child)


@pytest.mark.parametrize(
    ("path", "usual", "changed"),
    [
        ("nos/round", "Lapo perde l'azione", "Lapo sceglie un altro bersaglio"),
        ("nos/reazione", "tira **d12 + CAR", "Con il CAR di Tancredi"),
        ("nos/morte", "−3 PF, moribondo", "0 PF, morto"),
        ("nos/schermo", "**d12 + CAR", ">2d6</span> + CAR"),
        ("nos/schermo", ", una volta per scontro†", ">a ogni round<"),
        ("hell-dawn/armi-da-fuoco", "A 60 m: Destrezza 4", "A 30 m: Destrezza 4"),
        ("hell-dawn/armi-da-fuoco", "fino al triplo**", ">a 1,5 volte la<"),
        ("hell-dawn/schermo", "contro §Destrezza", ">Intelligenza<"),
        ("laboratorio/domande", "il più basso: 25%", "il più basso: 8,3%"),
    ],
)
def test_the_text_follows_the_edition(publish, path, usual, changed):
    as_printed = first_edition(BY_PATH[path])
    publish("variants")
    own = notebooks.printed(BY_PATH[path])
    assert (usual in as_printed, changed in as_printed) == (True, False)
    assert (usual in own, changed in own) == (False, True)


def test_the_home_page_names_the_house_rules_only_if_there_are_any(publish):
    assert "regole della casa di questa" not in first_edition(BY_PATH["index"])
    publish("variants")
    assert "<strong>2d6</strong> (invece di d12)" in notebooks.printed(BY_PATH["index"])


def test_nothing_about_checks_or_monsters_is_passed_off_as_the_author_s():
    """He gives the roll of a check and of a saving throw, but none of their numbers."""
    boxes = re.findall(r"(?m)(?:^>.*\n?)+", notebooks.printed(BY_PATH["nos/prove"]))
    his = [box for box in boxes if box.startswith("> **Regola")]
    ours = [box for box in boxes if box.startswith("> **Valore provvisorio")]
    assert len(his) == 2
    for word in "Leggendaria", "punteggio", "sfida", "+0":
        assert (word in "".join(his), word in "".join(ours)) == (False, True), word
    creatures = notebooks.printed(BY_PATH["nos/creature"])
    assert ("> **Regola" in creatures, "> **Valore provvisorio" in creatures) == (False, True)


def test_every_name_in_the_glossary_is_in_the_code():
    page = notebooks.printed(BY_PATH["appendici/glossario"])
    names = re.findall(r'<code title="([\w.]+)">', page)
    assert len(names) == len(re.findall(r"(?m)^\*\*", page)) > 0
    for name in names:
        owner, _, last = name.rpartition(".")
        found = resolve_name(owner)
        assert hasattr(found, last) or last in getattr(found, "__annotations__", ()), name


def test_the_index_leads_from_a_word_to_each_rule_that_it_names():
    page = notebooks.printed(BY_PATH["appendici/indice"])
    assert re.search(r'<li>parare: <a href="[./]*nos/deflettere.ipynb#n16">N16</a></li>', page)
    assert page.index("<li>agguato") < page.index("<li>CA:") < page.index("<li>zaino")
    for rule in RULE_PAGES:
        assert f"<li><b>{rule}</b>" in page
