"""Searching the real book in the middle of a game."""

import json
import re

import pytest

from nos_widgets import contents
from tests.browser.site_fixture import PAGES, address

RULES = {rule: page for page in PAGES for rule in page.rules}
# As players type them: none is word for word among those that the notebooks declare.
TYPED = {
    "0PF": "N18",
    "morale:": "N17",
    "MORALE": "N17",
    "moarale": "N17",
    "le fughe o la fuga": "N17",
    "critici": "N13",
    "deflessioni": "N16",
    "l’imboscata": "N02",
    "l'imboscata": "N02",
    "come funziona il riposo?": "N19",
    "sfoderi": "N10",
    "n12": "N12",
    "visibilita": "H05",
    "mira somm": "H21",
}
_FOUND = """async (queries) => {
    const input = document.querySelector("#nos-search input"), found = [];
    for (const query of queries) {
        input.value = query;
        await input.oninput();
        found.push([...document.querySelectorAll("#nos-search li a")].map((link) => link.href));
    }
    return found;
}"""
# How far an element is below the header.
BELOW_HEADER = """(css) => document.querySelector(css).getBoundingClientRect().top
    - document.querySelector(".md-header").getBoundingClientRect().bottom"""


@pytest.fixture
def find(chromium, site_url):
    def results(queries):
        found = chromium.js(_FOUND, list(queries))
        places = ([url.removeprefix(site_url) for url in urls] for urls in found)
        return dict(zip(queries, places, strict=True))

    chromium.goto(site_url + address(PAGES[-1]))
    chromium.tap("Cerca")
    return results


def place(rule):
    return f"{address(RULES[rule])}#{rule.lower()}"


def test_every_rule_is_found_by_its_id_and_by_each_of_its_players_words(find):
    assert not [rule for rule, page in RULES.items() if len(page.words.get(rule, ())) < 3]
    meanings = {}
    for page in PAGES:
        for rule in page.rules:
            for word in (rule, *page.words[rule]):
                meanings.setdefault(word, []).append(rule)
    found = find(meanings)
    # A word may name a rule in each game, or be another's title: the first screen holds five.
    missed = [
        (w, r) for w, rules in meanings.items() for r in rules if place(r) not in found[w][:5]
    ]
    assert not missed
    chapters = tuple(f"{address(page)}#" for page in RULES.values())
    assert not [word for word, urls in found.items() if not urls[0].startswith(chapters)]


def test_a_definition_comes_first_and_so_does_the_game_being_read(find, chromium, site_url):
    found = find(["tiro salvezza", "persuasione", "disingaggio"])
    assert [urls[0] for urls in found.values()] == ["nos/prove.html#ts", place("N04"), place("N08")]
    for rule in "N06", "H02":
        chromium.goto(site_url + place({"N06": "N19", "H02": "H05"}[rule]))
        chromium.tap("Cerca")
        assert find(["iniziativa"])["iniziativa"][0] == place(rule)


def test_sentences_stay_apart_in_the_excerpts(site_dir):
    sections = json.loads((site_dir / "search.json").read_bytes())
    prose = " ".join(each["text"] for each in sections if each["rank"] < 2)
    assert re.findall(r"[a-z]{3}[.:?][A-Z][a-z]+", prose) == []


def test_the_right_rule_comes_first_however_it_is_typed(find):
    asked = TYPED | {"0 PF": "N18", "critico": "N13", "parare": "N16", "fuga": "N17"}
    expected = {query: place(rule) for query, rule in asked.items() if rule in RULES}
    assert {query: "".join(urls[:1]) for query, urls in find(expected).items()} == expected


def test_rules_come_before_the_manual_which_is_found_too(find, chromium):
    found = find(["d20", "abilita", "abilità", "iniziativa", "l'iniziativa", "npm", "<b>zzzz"])
    assert found["d20"][0] in map(place, RULES)
    assert found["abilita"] == found["abilità"] != []
    assert found["iniziativa"] == found["l'iniziativa"]
    assert "/iniziativa.html" in found["iniziativa"][0]
    assert found["npm"][0].startswith("manuale/")
    find(["zzzz"])
    chromium.see("Non ho trovato nulla")


def search(tab, words):
    tab.tap("Cerca")
    tab.keys(words)
    tab.see(words.split()[0], "#nos-search li:first-child")
    tab.tap(css="#nos-search li a")


def landed(tab, rule):
    """The rule's heading is just under the header, once all widgets have taken their room."""
    tab.see(contents.RULE_PAGES[rule].title, ".md-header__topic, h1")
    tab.until("(hash) => location.hash === hash", f"#{rule.lower()}")
    tab.live()
    tab.until(f"(css) => Math.abs(({BELOW_HEADER})(css) - 12) < 3", f"h2:has(#{rule.lower()})")


def test_a_search_lands_on_the_rule_and_back_returns_to_the_place(tab, site_url):
    tab.goto(site_url + "nos/attacco.html")
    tab.live()
    tab.js("() => document.querySelector('#n12').scrollIntoView({block: 'center'})")
    left = tab.js(BELOW_HEADER, "#n12")
    search(tab, "morale")
    landed(tab, "N17")
    tab.back()
    tab.until("() => !!document.querySelector('#n12')")
    tab.live()
    assert tab.js(BELOW_HEADER, "#n12") == pytest.approx(left, abs=3)
    search(tab, "naturale")  # on this very page, and not after the last words
    landed(tab, "N13")
    tab.back()
    tab.until(f"(left) => Math.abs(({BELOW_HEADER})('#n12') - left) < 3", left)
