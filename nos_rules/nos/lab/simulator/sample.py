"""One fight of an encounter, blow by blow: the table's own engine, played with the same tactics."""

from nos_rules import dice
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import Fight, Options, Played, commands
from nos_rules.nos.lab.encounter import Encounter

MAX_LINES, MAX_ROUNDS = 1500, 50  # more than anybody reads


def start_fight(encounter: Encounter, source: dice.Source, begin: bool = True) -> Fight:
    """An encounter at the table, with both sides left to the automatic player."""
    return Fight.start(
        encounter.party,
        encounter.foes,
        settings=encounter.settings,
        options=Options(distances=False, automatic=tuple(Side), morale=encounter.morale),
        tactics=encounter.tactics,
        foe_tactics=encounter.foe_tactics,
        surprised=encounter.surprised,
        begin=begin,
        source=source,
    )


def sample_fight(encounter: Encounter, seed: int | None = None) -> Played:
    """Play an encounter once, to its end or to a limit of length. For odds, use the simulator."""
    source = dice.Seeded(seed)
    fight = start_fight(encounter, source)
    while not fight.over and fight.round < MAX_ROUNDS and len(fight.events) < MAX_LINES:
        fight = fight.do(commands.Proceed(), source=source)
    return Played(fight, fight.events)
