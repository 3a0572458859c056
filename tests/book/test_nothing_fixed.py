"""Nothing in the book is fixed where a setting or a rule decides: each is changed in turn."""

import re
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache

import pytest

from nos_rules import RulesError
from nos_rules.explain import Explanation, Term
from nos_rules.house_rules import HouseRules
from nos_rules.nos.health import Condition, Health
from nos_rules.nos.settings import reaction_rows
from nos_widgets import house
from nos_widgets.chapter import marks
from nos_widgets.contents import PAGES, RULE_PAGES
from nos_widgets.games import GAMES
from tests.book import notebooks
from tests.widgets.screen import parts, text

BOOK = HouseRules()
SETTINGS = [(game.key, name) for game in GAMES for name in game.settings(BOOK).declared()]
RULES = [(game.key, name) for game in GAMES for name in game.settings(BOOK).replaceable()]
ANY_MARK = re.compile(r"<span data-setting.*?</span>|<div data-notes.*?</div>", re.S)
# Where a number or a word is the same as some setting's by chance.
COINCIDENCES = re.compile(
    r"× 1|ogni \+1 di COS|almeno 1 PF|Coordinazione 2|§Destrezza contro|A mani nude dado e pen"
    r"|\| d12, 2d6|Con 2d6 si legge la tabella del d12"
)
# A figure that sets all four dice side by side; and one that is about other penalties of −2.
UNTOLD_IN_FIGURE = {"reaction_die", "smaller_ac", "fast_ac", "in_melee_ac", "risky_ac"}


@cache
def prose(page):
    return "\n\n".join(c.source for c in notebooks.cells(page) if c.cell_type == "markdown")


def statement(rule):
    """The boxes and tables under the rule's heading."""
    rest = prose(RULE_PAGES[rule]).partition(f'<a id="{rule.lower()}"')[2]
    section = re.split(r'(?m)^#+ .*<a id="[a-z]\d+"', rest)[0]
    return "\n".join(line for line in section.split("\n") if line.startswith((">", "|")))


def summary(game, rule):
    [page] = (p for p in PAGES if p.path == f"{game.replace('_', '-')}/schermo.ipynb")
    found = []
    for section in prose(page).split("\n### ")[1:]:
        title, _, body = section.partition("\n")
        spans = re.findall(r"([NH]\d\d)(?:–([NH]\d\d))?", title)
        in_section = any(first <= rule <= (last or first) for first, last in spans)
        found += [line for line in body.split("\n") if in_section or f"({rule})" in line]
    return "\n".join(found)


def changed(game, name):
    """The book's rules, with the nearest other value that this setting can take."""
    settings = getattr(BOOK, game)
    declared = settings.declared()[name]
    others = [each for each in declared.choices or (False, True) if each != declared.default]
    if isinstance(declared.choices, range):
        others.sort(key=lambda each: (each == 0, abs(each - declared.default)))
    for value in others:
        with suppress(RulesError):
            return replace(BOOK, **{game: replace(settings, **{name: value})})
    rows = reaction_rows("d6")  # they leave no room between them, so they move together
    assert name in rows
    return replace(BOOK, nos=replace(settings, **{n: getattr(settings, n) + 1 for n in rows}))


def mentions(words, value):
    """Each place where a value stands as a word of its own, with what is around it."""
    plain = " ".join(re.sub(r"\]\(.*?\)|<[^>]*>|[*>†‡°]", "", words).split())
    plain = COINCIDENCES.sub("…", plain)
    alone = rf"(?<![\w−+,])\+?{re.escape(value)}(?![\w]|,\d)"
    return [plain[max(0, at.start() - 14) : at.end() + 10] for at in re.finditer(alone, plain)]


def panels(page, rules, monkeypatch, rule=None):
    """The widgets of a page, or only those of one of its rules."""
    monkeypatch.setattr(house, "current", lambda: rules)
    cells = [cell for cell in notebooks.cells(page) if notebooks.is_live(cell)]
    return [notebooks.run(c, {}) for c in cells if not rule or rule in _rules_of(c.source)]


@cache
def _rules_of(source):
    return getattr(notebooks.examples.run(source, {})[1], "rules", ())


@pytest.mark.parametrize(("game", "name"), SETTINGS)
def test_a_changed_setting_leaves_its_old_value_nowhere(monkeypatch, game, name):
    declared, rules = getattr(BOOK, game).declared()[name], changed(game, name)
    page, old = RULE_PAGES[declared.rule], declared.spoken(declared.default)
    assert marks.in_edition(prose(page), rules) != marks.in_edition(prose(page), BOOK)
    if declared.choices is None:
        return
    written = f"{statement(declared.rule)}\n{summary(game, declared.rule)}"
    assert not mentions(ANY_MARK.sub("…", written), old)
    # In a figure a bare number may be an axis or a face: dice, words and penalties can be told.
    if (isinstance(declared.choices, tuple) or "−" in old) and name not in UNTOLD_IN_FIGURE:
        after = mentions(said(page, rules, monkeypatch, declared.rule), old)
        before = after and mentions(said(page, BOOK, monkeypatch, declared.rule), old)
        assert not after or ("−" in old and len(after) < len(before))  # other penalties stay


def said(*which):
    return " ".join(map(text, panels(*which)))


def other(result):
    """A result of the same kind that says something else."""
    match result:
        case bool():
            return not result
        case Enum():
            words = list(type(result))
            return words[words.index(result) - 1]
        case int() | float():
            return result + 3
        case Term():
            return replace(result, value=result.value + 3)
        case Explanation():
            return result.plus("prova", 3)
        case tuple() if not result or isinstance(result[0], Term):
            return (*result, Term("prova", 3, "N01"))
        case tuple() if hasattr(result, "_make"):
            return result._make(map(other, result))
        case tuple() | list():
            return type(result)(map(other, result))
        case _ if is_dataclass(result):
            return other_record(result)
    return result


def other_record(record):
    for each in fields(record):
        with suppress(RulesError):
            if (new := other(old := getattr(record, each.name))) != old:
                return replace(record, **{each.name: new})
    return record


def tied(rolled):
    return rolled.plus("prova", -rolled.total)


# Where `other` would change both sides alike, or what no figure is about.
CHANGES = {
    "roll_initiative": tied,
    "initiative_roll": lambda rolled: rolled.plus("prova", -2 * rolled.total),
    "deflect": lambda done: replace(done, defender=replace(done.defender, armor_class=5)),
    "dying_minute": lambda done: replace(done, health=Health(0, Condition.DEAD)),
}


def drawn(page, rules, monkeypatch):
    shown = (part for panel in panels(page, rules, monkeypatch) for part in parts(panel))
    return [part.value for part in shown if "nos-view" in part._dom_classes]


@pytest.mark.parametrize(("game", "name"), RULES)
def test_a_replaced_rule_moves_its_chapters_widget(monkeypatch, game, name):
    settings = getattr(BOOK, game)
    book = settings.replaceable()[name]
    listing = re.compile(rf"implementation\([^)]*\b{name}\b")
    chapters = [p for p in notebooks.NOTEBOOKS if p.path.startswith(game.replace("_", "-"))]
    listed = [each for each in chapters if listing.search(_code(each))]
    change = CHANGES.get(name, other)
    mine = settings.with_rules(**{name: lambda *given, **named: change(book(*given, **named))})
    for page in listed or (each for each in chapters if name in _code(each)):
        after = drawn(page, replace(BOOK, **{game: mine}), monkeypatch)
        assert not any("nos-problem" in view for view in after)
        if after != drawn(page, BOOK, monkeypatch):
            return
    pytest.fail("no widget of the chapters that list it has moved")


@cache
def _code(page):
    return "\n".join(cell.source for cell in notebooks.cells(page) if cell.cell_type == "code")
