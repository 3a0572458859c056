"""What was stored while a round was 10 seconds and a TS a check keeps both."""

from pathlib import Path

import pytest

from nos_rules import nos, read_house_rules
from nos_widgets import links

SAMPLES = Path(__file__).parents[1] / "samples"
LINKS = (SAMPLES / "nos-2/link.txt").read_text(encoding="utf-8").split()
THEN = {"round_seconds": 10, "save_difficulty": "Comune"}


@pytest.mark.parametrize("name", ["scontro-nos-1.json", "nos-1/colpi.json", "nos-2/duello.json"])
def test_a_saved_fight(name):
    fight = nos.Fight.open(SAMPLES / name)
    for opened in fight, fight.undo(), nos.Fight.open(fight.save()):
        assert {name: getattr(opened.settings, name) for name in THEN} == THEN


@pytest.mark.parametrize("fragment", LINKS, ids=lambda link: link.partition("=")[0])
def test_a_link(fragment):
    kind = fragment.partition("=")[0]
    rules = links.read(kind, fragment)["nos" if kind == "regole" else "rules"]
    assert nos.Settings.from_dict(rules) == nos.Settings(reaction_die="2d6", **THEN)


def test_a_link_made_now_has_the_rules_of_now():
    sent = links.fragment("duello", {"rules": links.changed(nos.Settings())})
    assert nos.Settings.from_dict(links.read("duello", sent)["rules"]) == nos.Settings()


def test_a_house_rules_file():
    rules = read_house_rules(SAMPLES / "nos-2/regole-della-casa.toml")
    assert rules.nos == nos.Settings(reaction_die="2d6", **THEN)
