"""Editing a rule or an example, without a browser. Ada has +4 against CA 14: 11 faces hit."""

import inspect
import sys
from fractions import Fraction

import pytest

from nos_rules import nos
from nos_widgets import running
from nos_widgets.games import GAMES
from nos_widgets.nos.attack import ADA, ORC, HitPanel
from nos_widgets.notebook import InForce, page
from tests.widgets.screen import text

CAST = (
    "from nos_rules import dice, nos\nsettings = nos.Settings()\nada = nos.samples.MONSTERS['Orco']"
)
ATTACK = "# Esempio\nattack = nos.Attack(ada, ada, settings=settings)"
ROLL = "# Esempio: esce 2.\nnos.roll_attack(attack, dice.Typed('2 5')).hit"
WOUND = "# Esempio\nprint(nos.wound(nos.Health(20), 3).hp)"
HITS = """def roll_to_hit(attack, source):
    d20 = roll_d20(attack, source)
    return hit_roll(attack, d20, hit=d20.value > 1)
"""


@pytest.fixture(autouse=True)
def visit(monkeypatch):
    """Calling it is a reload."""
    monkeypatch.setenv("NOS_PAGE", "")
    monkeypatch.setenv("NOS_STOPPED", "")
    page.enter("nos/attacco.ipynb", {})
    yield lambda: page.enter("nos/attacco.ipynb", {})
    page.enter("nos/attacco.ipynb", {})


def editor_of(name="roll_to_hit"):
    rule = nos.Settings.replaceable()[name]
    made = page.rule_editor(f"{rule.__module__}:{name}", inspect.getsource(rule))
    made.edit()
    return made


def run(editor, code):
    editor.text.value = code
    editor.code.run()
    return text(editor)


def chance():
    return nos.attack_odds(ADA, ORC, settings=InForce("nos").value).hit


def test_widgets_and_examples_follow_beside_the_book_until_it_is_restored():
    panel, editor = HitPanel(), editor_of()
    page.example_editor(ATTACK, CAST)
    example = page.example_editor(ROLL, "")
    said = run(editor, HITS)
    assert "Esce 2. Con la tua regola True Con la regola del libro False" in said
    assert "Con la tua regola True" in text(example)
    assert text(panel).index("95%") < text(panel).index("libro") < text(panel).index("55%")
    editor.code.restore()
    assert editor.text.value == editor.code.original
    assert "tua regola" not in text(panel) + text(example)
    assert chance() == Fraction(11, 20)


def test_an_example_that_calls_the_rule_itself_follows_too():
    example = page.example_editor(WOUND, CAST)
    run(editor_of("wound"), "def wound(health, damage, settings):\n return Health(health.hp - 9)")
    assert "Con la tua regola 11" in text(example)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_every_rules_own_source_runs_in_the_editor(game):
    offered = InForce(game.key).value.replaceable()
    for name, rule in offered.items():
        code = page.rule_editor(f"{rule.__module__}:{name}", inspect.getsource(rule)).code
        code.draft += "# mia"
        code.run()
        assert code.problem == ""
    assert set(InForce(game.key).value.replaced) == set(offered) != set()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("d20 = ", "d20 = = ", "Riga 2, «d20 = = roll_d20(attack, source)». Qui c'è un errore di"),
        ("    return", "  return", "Riga 3, «return hit_roll"),
        ("d20.value", "d21.value", "Il nome «d21» non esiste"),
        ("d20.value", "d20.valore", "Term non ha nulla che si chiami «valore»"),
        ("> 1", "> 1 / (d20.value - 17)", "Riga 3"),
        (
            "    d20 =",
            "    while True: pass\n    d20 =",
            "Riga 2, «while True: pass». Questo ciclo",
        ),
        ("> 1", "in [0 for _ in iter(int, 1) if _]", "Questo ciclo non finisce"),
        ("    d20 =", "    raise SystemExit\n    d20 =", "Riga 2"),
        ("roll_d20", "roll_to_hit", "chiama sé stessa"),
        ("def roll_to_hit", "def altro", "Manca la funzione «roll_to_hit»"),
        (HITS, "", "Manca la funzione"),
        ("(attack, source):", "(attack):", "stessi argomenti"),
        ("> 1)", "> 1).hit", "deve restituire"),
        ("> 1)", "> 1)  #" + "x" * 20_000, "troppo lungo"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_and_loses_neither_the_text_nor_the_last_rule(
    monkeypatch, old, new, cause
):
    panel, editor = HitPanel(), editor_of()
    run(editor, HITS)
    with monkeypatch.context() as patch:
        patch.setattr(running, "MAX_SECONDS", 0.2 if "ciclo" in cause else 60)
        assert cause in run(editor, HITS.replace(old, new))
    assert editor.text.value == HITS.replace(old, new)
    assert "95%" in text(panel)


def test_a_kept_edit_runs_by_itself_only_in_a_browser_that_was_not_stopped(visit, monkeypatch):
    run(editor_of(), HITS)
    for platform, stopped, faces in (
        ("linux", "", 11),
        ("emscripten", "", 19),
        ("emscripten", "1", 11),
        ("emscripten", "", 11),
    ):
        visit()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            patch.setenv("NOS_STOPPED", stopped)
            assert editor_of().text.value == HITS
        assert chance() == Fraction(faces, 20)


def test_an_example_can_be_edited_and_what_it_prints_stays_text():
    example = page.example_editor(WOUND, CAST)
    example.editor.edit()
    assert "Riga 2" in run(example.editor, WOUND.replace("hp", "pf"))
    run(example.editor, "print('<b>' * 2)")
    assert "&lt;b&gt;&lt;b&gt;" in example.result.value


def test_a_plain_voila_offers_no_editor(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda it, **_: shown.append(type(it).__name__))
    monkeypatch.setenv("VOILA_KERNEL_ID", "x")
    page.implementation(nos.wound)._ipython_display_()
    assert shown == ["Block"]
    monkeypatch.setenv("NOS_HOST", "voila")
    page.implementation(nos.wound)._ipython_display_()
    assert shown == ["Block", "RuleEditor", "Block"]
