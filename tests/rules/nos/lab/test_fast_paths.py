"""Each fast path takes only what it has named. The rest is played as at the table, or refused."""

from dataclasses import dataclass, fields, replace
from math import sqrt

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import Combatant, Settings, Tactics, Weapon, bestiary, samples
from nos_rules.nos.fight.plan import BOOK, Deed
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.delve import Delver, Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.exact import apart, stance_pass, together
from nos_rules.nos.lab.simulation import Simulator
from nos_rules.nos.lab.simulator import plain_fights
from nos_rules.nos.lab.simulator.played_fights import PlayedFights
from tests.rules.nos.lab.brute import ORC, SWORD
from tests.rules.nos.lab.same_dice import DiceByPurpose, played, simulated
from tests.rules.nos.lab.scenes import BRIGANDS, GEARED, HIRED, LED, QUICK_DEATH, WILY

NEVER = {"tactics": Tactics(deflecting="mai"), "foe_tactics": Tactics(deflecting="mai")}
PARTY = list(samples.ADVENTURERS.values())


@dataclass(frozen=True)
class Thorny(Combatant):
    thorns: int = 0


class Prick(nos.Action):
    key, label = "pungere", "punge"

    def preferred(self, turn):
        return bool(getattr(turn.actor, "thorns", 0)) or turn.actor.name == "Riccio"

    def perform(self, turn):
        turn.hurt(getattr(turn.actor, "thorns", 5))


WALL = Combatant("Muro", 10, 50)
EXACT = [nos.duel_odds, nos.best_stance]


@pytest.mark.parametrize("solve", EXACT)
def test_the_exact_solvers_refuse_a_new_field_and_a_new_action(solve):
    with pytest.raises(RulesError, match=r"non sa tenere conto di .*«thorns».*usa il simulatore"):
        solve(ORC, Thorny("Cardo", 5, 10, thorns=2))
    with pytest.raises(RulesError, match="non sa tenere conto di «punge»"):
        solve(ORC, ORC, settings=Settings().with_action(Prick))


@pytest.mark.parametrize("solve", EXACT)
def test_a_field_of_the_books_that_a_path_has_not_named_is_refused(solve, monkeypatch):
    monkeypatch.setattr(together, "HANDLES", together.HANDLES - {"Weapon.reload"})
    assert solve(ORC, replace(ORC, hp=5)).win > 0.5
    with pytest.raises(RulesError, match="«reload»"):
        solve(ORC, replace(ORC, weapon=replace(SWORD, reload=1)))


def test_the_automatic_player_takes_no_action_of_the_books_that_the_fast_paths_lack():
    """They know these three. Teach them another, or have `handled.involved` name it."""
    hooks = "preferred", "_automatic"
    taken = {
        key
        for key, action in BOOK.items()
        if any(getattr(type(action), hook) is not getattr(nos.Action, hook) for hook in hooks)
    }
    assert taken == {Deed.ATTACK, Deed.RELOAD, Deed.STAND_UP}


def test_the_simulator_plays_real_fights_for_a_new_field():
    assert Simulator(Encounter([Thorny("Cardo", 5, 10, thorns=2)], [ORC])).played


@pytest.mark.parametrize(
    ("hero", "rounds"), [(Combatant("Riccio", 1, 50), 2), (Thorny("Cardo", 1, 50, thorns=4), 3)]
)
def test_the_simulator_follows_a_new_action(hero, rounds):
    # No attack reaches either of them; 10 PF last two pricks of 5, or three of 4.
    mine = Settings().with_action(Prick)
    result = nos.simulate([hero], [WALL], fights=20, seed=1, morale=False, settings=mine)
    assert (result.win, result.rounds, result.wasted) == (1, {rounds: 1}, None)
    assert "«punge»" in str(nos.verdict(result))


def test_real_fights_carry_wounds_and_gear_through_a_delve(monkeypatch):
    """On the very same dice, the general path is the public `Fight`, and so is the plain loop."""
    # These dice go by each roll's reason, which is not given when a known rule is followed.
    monkeypatch.delattr("nos_rules.nos.fight.quick._Unlogged.rolled")
    monkeypatch.setattr(plain_fights, "HANDLES", frozenset())
    for dungeon in (
        Dungeon(GEARED, [BRIGANDS[1:], BRIGANDS[:2]], rest=5, **WILY),
        Dungeon(HIRED, [LED[2:], BRIGANDS[1:]], settings=QUICK_DEATH),
    ):
        assert Delver(dungeon).played
        for seed in range(10):
            assert simulated(dungeon, seed) == played(dungeon, DiceByPurpose(seed)), seed


def test_real_fights_pick_up_a_magic_item(monkeypatch):
    monkeypatch.setattr(plain_fights, "HANDLES", frozenset())
    ada = Combatant("Ada", 1, 0, dexterity=1, weapon=Weapon("lama", "1", magic=True))
    wasp = Combatant("Vespa", 1, 0, dexterity=40, weapon=Weapon("ago", "3", natural=True))
    result = nos.simulate_delve([ada], [[wasp]] * 3, delves=5, settings=Settings(natural_miss=0))
    assert (result.cleared, result.fates[0].gear_lost) == ((1, 1, 1), 0)


def test_every_name_that_a_path_handles_exists():
    kinds = Combatant, Weapon, nos.Gear, nos.Effect, Tactics, Settings
    known = {f"{kind.__name__}.{each.name}" for kind in kinds for each in fields(kind)}
    rules = {f"rule.{name}" for name in Settings.replaceable()}
    for path in apart, stance_pass, together, plain_fights:
        assert rules <= path.HANDLES <= known | rules
    assert known >= handled.INERT


def test_the_book_and_its_creatures_take_the_fast_paths(monkeypatch):
    """So none of the book's rules reads the moment, which a careless copy of a sheet would."""
    monkeypatch.setattr(PlayedFights, "run", None)
    for foe in *samples.MONSTERS.values(), *bestiary.classics().values():
        nos.simulate(PARTY, [foe] * 2, fights=3, seed=1)
    monkeypatch.setattr(together.Graph, "__init__", None)
    assert 0 < nos.duel_odds(PARTY[0], ORC, deflections=2, morale=True).win < 1
    assert 0 < nos.best_stance(PARTY[0], ORC).win < 1


def test_with_empty_hands_a_duellist_draws_its_spare():
    # The blow that draws hits on 13 (with −2), the others on 11; any hit fells. Ugo cannot hit.
    ada = Combatant("Ada", 1, 50, spares=(SWORD,))
    odds = nos.duel_odds(ada, Combatant("Ugo", 1, 11), settings=Settings(drawing=-2))
    assert (odds.rounds[1], odds.rounds[2]) == pytest.approx((8 / 20, 12 / 20 * 10 / 20))


def test_a_spare_sword_counts_the_same_in_the_duel_the_map_and_the_simulator():
    hero = replace(ORC, weapon=None, spares=(SWORD,))
    exact = nos.duel_odds(hero, ORC).win
    fought = nos.simulate([hero], [ORC], seed=1, morale=False, **NEVER).win
    assert fought == pytest.approx(exact, abs=4 * sqrt(0.25 / 10_000))
    assert 0.45 < exact < nos.duel_odds(ORC, ORC).win
    small = replace(hero, hp=6), replace(ORC, hp=6)
    best = nos.best_stance(*small)
    assert best.simple_win == pytest.approx(nos.duel_odds(*small).win)
    assert best.simple_win <= best.win < nos.best_stance(small[1], small[1]).win


def test_an_initiative_that_changes_with_the_weapon_drawn_is_refused():
    hero = replace(ORC, hp=5, weapon=None, spares=(replace(SWORD, initiative=2),))
    with pytest.raises(RulesError, match="iniziativa"):
        nos.duel_odds(hero, ORC, settings=Settings(initiative_every_round=True))
