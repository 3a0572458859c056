"""The simulator beside the table's own engine, on group fights."""

import os
from dataclasses import replace
from math import sqrt
from statistics import fmean, pstdev

import pytest

from nos_rules import nos
from nos_rules.nos import Combatant, Gear, Side, Tactics, Weapon
from nos_rules.nos.fight import play_fight
from nos_rules.nos.fight.fighter import Standing
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.sample import sample_fight
from nos_rules.nos.lab.simulation import Simulator

# The engine is slow. Raise this for a finer comparison.
PLAYED = int(os.environ.get("NOS_TEST_FIGHTS", "300"))
SIMULATED = 20 * PLAYED


def sheet(name, hp, damage="1d4", **more):
    more.setdefault("weapon", Weapon("arma", damage))
    return Combatant(name, hp, 11, skill=5, **more)


HIRED = [
    sheet("Ada", 7, "1d6", charisma=4, constitution=14),
    sheet("Lapo", 3, charisma=18),
    sheet("Mozzo", 4, employer="Ada"),
    sheet("Servo", 3, role="gregario", weapon=None, spares=(Weapon("mazza", "1d6"),)),
]
LED = [
    sheet("Capo", 7, charisma=20, leader=True),
    sheet("Vice", 3, charisma=4, leader=True),
    sheet("Ratto", 6, temperament="pavido"),
    sheet("Arciere", 4, weapon=Weapon("balestra", "1d8", ranged=True, reload=1)),
]
GEARED = [
    sheet("Ada", 6, "1d8", shield=Gear("scudo", 3), spares=(Weapon("pugnale", "1d2"),)),
    sheet("Ugo", 4, helm=Gear("elmo"), weapon=Weapon("balestra", "2d4", reload=2)),
]
BRIGANDS = [sheet("Brigante", 5, "1d6", role="PNG"), sheet("Lupo", 7), sheet("Cane", 3, "1d2")]
# With a round to the minute, the fallen die in time to shake cowards and hirelings.
QUICK_DEATH = nos.Settings(round_seconds=60, initiative_die="d6")
ON_TURN = replace(QUICK_DEATH, declaration="al proprio turno", initiative_every_round=True)


def agree(encounter, fights):
    simulator = Simulator(encounter, 1)
    simulator.run(SIMULATED)
    result = simulator.result()

    def fled(fighter):
        return fighter.standing != Standing.FIGHTING

    def items(who):
        return sum(map(bool, (who.helm, who.shield, who.weapon, *who.spares)))

    measures = {
        "win": (result.win, lambda f: f.winner == Side.PARTY),
        "loss": (result.loss, lambda f: f.winner == Side.FOES),
        "rounds": (result.mean_rounds, lambda f: f.round),
        "rout": (result.rout, lambda f: any(fled(e) for e in f.fighters if e.side == Side.FOES)),
    }
    for who, fate in zip(encounter.party, result.fates, strict=True):
        measures |= {
            f"{who.name} falls": (fate.falls, lambda f, n=who.name: not f[n].conscious),
            f"{who.name} flees": (fate.flees, lambda f, n=who.name: fled(f[n])),
            f"{who.name} gear": (
                fate.gear_lost,
                lambda f, w=who: items(w) - items(f[w.name].sheet),
            ),
        }
    for name, (simulated, measure) in measures.items():
        seen = list(map(measure, fights))
        error = pstdev(map(float, seen)) * sqrt(1 / PLAYED + 1 / SIMULATED)
        assert simulated == pytest.approx(fmean(seen), abs=3.5 * error + 2 / PLAYED), name


@pytest.mark.parametrize("settings", [nos.Settings(), QUICK_DEATH, ON_TURN])
def test_leaders_cowards_and_hirelings(settings):
    fights = [play_fight(HIRED, LED, seed=seed, settings=settings).fight for seed in range(PLAYED)]
    agree(Encounter(HIRED, LED, settings=settings), fights)


@pytest.mark.parametrize("settings", [QUICK_DEATH, ON_TURN])
def test_tactics_surprise_and_deflection(settings):
    encounter = Encounter(
        GEARED,
        BRIGANDS,
        Tactics("il più pericoloso", "brutale", "appena possibile"),
        Tactics("il più debole", "difensivo", "se si rischia di cadere"),
        surprised="compagnia",
        settings=settings,
    )
    agree(encounter, [sample_fight(encounter, seed).fight for seed in range(PLAYED)])


def test_a_sample_fight_is_told_and_repeats_with_its_seed():
    encounter = Encounter(HIRED, [LED[2]] * 3)
    played = sample_fight(encounter, 3)
    assert played == sample_fight(encounter, 3)
    assert any(each.title.startswith("Attacco di Ada contro Ratto") for each in played.log)
