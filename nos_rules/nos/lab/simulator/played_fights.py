"""The simulator's general path: real fights, on the table's engine, with both sides automatic.

It follows whatever the table does, an edition's own actions included, and is far the slowest.
"""

from dataclasses import replace
from functools import lru_cache

from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.quick import QuickFights
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulator.fighters import DOWN, Columns, Fought, States
from nos_rules.nos.lab.simulator.loadout import Context, Loadout
from nos_rules.nos.lab.simulator.sample import start_fight
from nos_rules.nos.lab.tables import Lazy

MAX_ROUNDS = 200  # then it is a stalemate: these fights are too slow to wait any longer


class PlayedFights:
    """An encounter that can be fought again and again."""

    def __init__(self, encounter: Encounter, context: Context, states: States) -> None:
        self._encounter, self._context, self._states = encounter, context, states
        self._met = lru_cache(maxsize=16)(self._meet)  # each holds what its rules answered
        self._left: Lazy[tuple[Loadout, Combatant], Loadout] = Lazy(lambda k: k[0].left_with(k[1]))

    def run(self, party: Columns) -> Fought:
        """Fight once from each of the party's states."""
        fought = Fought([[] for _ in party], counted=False)
        for before in zip(*party, strict=True):
            end = self._met(before).play(self._context.luck.source, MAX_ROUNDS)
            ours = [each for each in end.fighters if each.side == Side.PARTY]
            theirs = [each for each in end.fighters if each.side == Side.FOES]
            holding = end.holding if end.phase == Phase.OVER else tuple(Side)
            fought.endings.append(2 * (Side.PARTY in holding) + (Side.FOES in holding))
            fought.rounds.append(end.clock.rounds)
            fought.routs.append(any(map(_gave_up, theirs)))
            fought.thinned.append(sum(each.fighting for each in ours) < len(before))
            fighters = iter(ours)
            for column, state in zip(fought.party, before, strict=True):
                column.append(self._after(state, next(fighters)) if self._present(state) else state)
        return fought

    def _present(self, state: int) -> bool:
        return self._states.status[state] <= DOWN

    def _meet(self, states: tuple[int, ...]) -> QuickFights:
        party, tactics = [], []
        for who, state in zip(self._encounter.party, states, strict=True):
            if self._present(state):
                loadout, health, _ = self._states.of[state]  # copies share it, without their names
                party.append(replace(loadout.who, name=who.name, current_hp=max(0, health)))
                tactics.append(loadout.tactics)
        encounter = replace(self._encounter, party=party, tactics=tactics)
        return QuickFights(start_fight(encounter, self._context.luck.source, begin=False))

    def _after(self, state: int, fighter: Fighter) -> int:
        loadout = self._left[self._states.of[state].loadout, fighter.sheet]
        health = self._context.healths.code(fighter.health)
        return self._states.number[loadout, health, _gave_up(fighter)]


def _gave_up(fighter: Fighter) -> bool:
    return fighter.standing != Standing.FIGHTING
