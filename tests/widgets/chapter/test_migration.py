"""Edits of the rules as the last release stored them: each began as a copy of its source."""

import inspect
import json
from dataclasses import replace
from pathlib import Path

import pytest

from nos_rules import dice, nos
from nos_rules import hell_dawn as hd
from nos_rules.hell_dawn import melee, stealth
from nos_rules.hell_dawn import samples as london
from nos_rules.nos import actions
from nos_widgets.notebook.code import RuleCode
from nos_widgets.notebook.edits import edits
from nos_widgets.notebook.migration import migrated

SAMPLE = Path(__file__).parents[2] / "samples/regole-modificate-2.json"
SOURCES = json.loads(SAMPLE.read_text(encoding="utf-8"))
GAMES = {"nos": nos.Settings, "hell_dawn": hd.Settings}
UGO = nos.Combatant("Ugo", 20, 10, constitution=16, helm=nos.Gear("elmo", magic=True))
POISON = nos.Effect("veleno", damage="1d4", save="COS")
KNIFE = replace(london.KNIFE, poison=hd.Poison("veleno", strength=5, base_damage=1, turns=2))


def nos_rolls(s, source):
    return (
        nos.roll_attack(nos.Attack(UGO, UGO, "brutale", drawing=True, settings=s), source),
        s.rule(actions.guard)(actions.Choice.RETREAT, "semplice", s),
        s.rule(nos.roll_perception)(UGO, source, settings=s).success,
        s.rule(nos.roll_perception)(UGO, source, stealth=10, settings=s).success,
        s.rule(nos.roll_reaction)(15, source, settings=s),
        s.rule(nos.roll_dialectic)(UGO, "indifferente", source, s),
        s.rule(nos.roll_initiative)(UGO, source, s),
        s.rule(nos.deflect)(UGO, "elmo", source, True, s),
        s.rule(nos.roll_morale)(UGO, source, None, s),
        s.rule(nos.resolve_effect)(POISON, UGO, source, s),
        s.rule(nos.dying_minute)(UGO, nos.Health(0), source, s),
        s.rule(nos.rest)(UGO, nos.Health(1), 5, source, s),
    )


def hell_dawn_rolls(s, source):
    pair, light = (london.JOHN, london.MALCOM), hd.Visibility.CLEAR
    attack = hd.Attack(london.JOHN, london.MALCOM, (hd.Hand(london.REVOLVER), hd.Hand(KNIFE)))
    return (
        [blow.panel for blow in hd.blows(attack, s)],
        hd.roll_attack(attack, source, s).harm,
        hd.roll_initiative(pair, source, settings=s),
        s.rule(stealth.sneak)(*pair, source, light, s),
        s.rule(melee.pin)(*pair, source, light, s),
    )


@pytest.mark.parametrize("key", SOURCES)
def test_an_old_copy_of_a_rule_still_gives_the_books_results(key):
    game, name = key.split(".")
    book = GAMES[game].replaceable()[name]
    names = dict(book.__globals__)
    exec(text := migrated(SOURCES[key], game, book.__globals__), names)
    assert migrated(text, game, book.__globals__) == text
    rolls = nos_rolls if game == "nos" else hell_dawn_rolls
    mine = GAMES[game]().with_rules(**{name: names[name]})
    for seed in range(6):
        assert rolls(mine, dice.Seeded(seed)) == rolls(GAMES[game](), dice.Seeded(seed))


@pytest.mark.parametrize("game", GAMES)
def test_todays_sources_need_nothing(game):
    for book in GAMES[game].replaceable().values():
        source = inspect.getsource(book)
        assert migrated(source, game, book.__globals__) == source


def test_the_editor_brings_back_an_old_edit_that_runs():
    book = nos.Settings.replaceable()["roll_morale"]
    RuleCode("nos", book, "").draft = SOURCES["nos.roll_morale"].replace("<= score", "> score")
    code = RuleCode("nos", book, inspect.getsource(book))
    code.run()
    assert edits.rules[book](UGO, dice.Typed("12")).success
    code.restore()
