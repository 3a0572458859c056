"""The players' screen: what it shows, and what must be nowhere in it."""

import random
import re
from contextlib import suppress

import ipywidgets as w
import pytest

from nos_rules import RulesError
from nos_rules.nos import Effect, Side, Weapon
from nos_rules.nos.fight import Fight, Options
from nos_rules.nos.fight import commands as c
from nos_widgets.nos.table import PlayersScreen
from nos_widgets.nos.table.players import players_view
from nos_widgets.nos.table.setup import TRACKED
from tests.rules.nos.fight import chance
from tests.widgets import screen
from tests.widgets.nos.table.hands import duel, one
from tests.widgets.store.tabs import new_tab

BITE = Weapon("zanna", "1d4", on_hit=Effect("tocco dello Spettro", rounds="2"))
SPECTRE = one("Spettro", 731, armor_class=37, weapon=BITE)
ORC = one("Orco", 853, armor_class=29)


def state_of(widget):
    """All that the page is sent of a widget and its parts, hidden ones too, but for the styles."""
    state = {k: v for k, v in widget.get_state().items() if not re.match("_|layout|style|child", k)}
    own = re.sub(r"<style>.*</style>", "", str(state), flags=re.S)
    return own + "".join(map(state_of, getattr(widget, "children", ())))


def test_it_follows_a_table_in_another_tab_and_has_no_control():
    hands = duel(dice=TRACKED)
    new_tab()
    players = PlayersScreen()
    hands.tap("Apri Ada", "3", "Apri Orco", "10", "Prossimo turno")
    players.session.store.catch_up()
    assert screen.text(players.view) == (
        "Round 1: tocca a Orco Ada 7 /10 PF Orco ferite gravi "
        "Round 1 Ada perde 3 PF Orco subisce una ferita"
    )
    assert not [each for each in screen.parts(players) if not isinstance(each, w.HTML | w.Box)]


def test_no_hidden_name_or_number_is_ever_sent_to_the_page():
    players, sent = PlayersScreen(), []
    players.view.observe(lambda _: sent.append(state_of(players)), "value")
    hands = duel(foes=[SPECTRE, ORC], begin=False).card("Spettro", "Segna")
    hands.tap("Nascondi ai giocatori", "Comincia lo scontro", "Spettro", "Ada", "Ada")
    hands.tap("Colpito", "6", "15", "Incassa il colpo", "2", "Mancato").do(c.Hurt("Orco", 111))
    assert hands.fight["Ada"].conditions == ["tocco dello Spettro"]
    assert "Ada perde 2 PF Orco manca Ada" in screen.text(players)
    assert not re.findall("Spettro|zanna|731|725|853|742|111|37|29|CA", "".join(sent))
    hands.card("Spettro", "Segna").tap("Mostra ai giocatori")
    assert "Spettro ferite lievi" in screen.text(players)


def test_a_hidden_foe_leaves_no_gap_in_the_turns():
    hands = duel(foes=[SPECTRE, ORC], dice=TRACKED).do(c.Overrule("Spettro", hidden=True))
    shown = [players_view(hands.tap("Prossimo turno").fight) for _ in range(2)]
    assert shown[0] == shown[1]
    assert "tocca a Orco" in shown[0]


def test_reinforcements_can_come_hidden():
    hands = duel(dice=TRACKED).open("Aggiungi comb").fill({"Avversari nascosti ai giocatori": True})
    newcomer = hands.tap("Aggiungi").names(Side.FOES)[-1]
    assert newcomer != "Orco" and newcomer not in players_view(hands.fight)


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_played_its_only_numbers_are_the_rounds_and_the_partys(seed):
    rng = random.Random(seed)
    options = Options(distances=seed > 3, tracking=seed % 2 == 1)
    fight = Fight.start(chance.PARTY, [ORC], seed=seed, options=options)
    fight = fight.do(c.Join([SPECTRE], Side.FOES, hidden=True))
    ours = "|".join(re.escape(who.name) for who in chance.PARTY)
    allowed = rf'Round \d+|<li class="nos-party.*?</li>|({ours}) (perde|recupera) \d+ PF'
    for _ in range(80):
        with suppress(RulesError):
            fight = fight.do(chance.answer(rng, fight))
        page = players_view(fight)
        assert "Spettro" not in page
        assert not re.findall(r"\d", re.sub(allowed, "", page))
    assert len(fight.events) > 20
