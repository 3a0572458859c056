"""What happens to the party between two fights: bandages, lost gear picked up, rest and cures."""

from functools import partial
from itertools import compress

from nos_rules.nos import supplies, tactics
from nos_rules.nos.health import Condition, Health, bandage, clock_runs, rest
from nos_rules.nos.lab.simulator.fighters import DOWN, FIGHTING, Columns, States, looked_up
from nos_rules.nos.lab.simulator.loadout import Context
from nos_rules.nos.lab.survival import MAX_MINUTES
from nos_rules.nos.lab.tables import Lazy, moment_of
from nos_rules.nos.spells import Effect

MAX_CURES = 100  # in one pause: a cure at will may heal nothing


class Aftermath:
    """Takes columns of the party's states, and gives new ones."""

    def __init__(self, context: Context, states: States) -> None:
        self._context, self._states = context, states
        self._settings, self._healths = context.settings, context.healths
        self._bandaged: Lazy[int, int] = Lazy(lambda n: self._with(n, bandage(self._health(n))))
        self._abandoned: Lazy[int, int] = Lazy(
            lambda n: self._with(n, Health(self._health(n).hp, Condition.DEAD))
        )
        self._recovered, self._refreshed = Lazy(self._recover), Lazy(self._refresh)

    def tended(self, party: Columns, fights: list[int]) -> Columns:
        """In these fights, those standing bandage the dying. If nobody stands, the fallen die."""
        status, dying = self._states.status, self._states.dying
        down = [each == DOWN for each in status]
        # With a helper to spare, and a bandage that stops the clock, there is nothing to roll.
        need = len(party) if clock_runs(True, self._settings) else 1
        spare = [(s == FIGHTING) - need * d for s, d in zip(status, dying, strict=True)]
        after, theirs = [each.copy() for each in party], [looked_up(c, fights) for c in party]
        for column, states in zip(after, theirs, strict=True):
            for fight, state in zip(fights, looked_up(self._bandaged, states), strict=True):
                column[fight] = state
        hands = map(sum, zip(*(looked_up(spare, states) for states in theirs), strict=True))
        for fight in compress(fights, map((0).__ge__, hands)):
            row = [column[fight] for column in party]
            if helpers := [status[each] for each in row].count(FIGHTING):
                self._first_aid(row, helpers)
            else:
                row = [self._abandoned[each] if down[each] else each for each in row]
            for column, state in zip(after, row, strict=True):
                column[fight] = state
        return after

    def _first_aid(self, row: list[int], helpers: int) -> None:
        states, settings = self._states, self._settings
        for _ in range(MAX_MINUTES):
            dying = [place for place, each in enumerate(row) if states.dying[each]]
            if not dying:
                return
            patients = [(states.of[row[n]].loadout.who, self._health(row[n])) for n in dying]
            chosen = tactics.first_aid(patients, helpers, self._context.luck.source, settings)
            for number, place in enumerate(dying):
                if clock_runs(tended := number in chosen, settings):
                    row[place] = self._lasted(row[place], settings.bandage_minutes)
                if tended:
                    row[place] = self._bandaged[row[place]]

    def _lasted(self, number: int, minutes: int) -> int:
        for _ in range(minutes):
            if self._states.dying[number]:
                loadout, health, fled = self._states.of[number]
                later = loadout.minutes[health](partial(moment_of, health, round=0))
                number = self._states.number[loadout, later, fled]
        return number

    def rested(self, party: Columns, days: int) -> Columns:
        """The winners pick up their magic items, and rest for so many days."""
        party = [list(looked_up(self._recovered, column)) for column in party]
        period = self._settings.rest_days
        # The book's rest goes by periods, whose tables are small. A replaced one need not.
        whole = self._settings.rule(rest) is not rest
        for span in [days] * bool(days) if whole else [period] * (days // period):
            party = [[self._rest(each, span) for each in column] for column in party]
        return [list(looked_up(self._refreshed, column)) for column in party] if days else party

    def cured(self, party: Columns) -> Columns:
        """Before the next fight they heal as in one, for as long as anybody needs it."""
        rows = [list(row) for row in zip(*party, strict=True)]
        for row in rows:
            for _ in range(MAX_CURES):
                if not self._cure_one(row):
                    break
        return [list(column) for column in zip(*rows, strict=True)] or party

    def _cure_one(self, row: list[int]) -> bool:
        states = self._states
        present = (place for place, each in enumerate(row) if states.status[each] <= DOWN)
        sheets = {place: states.of[row[place]].loadout.who for place in present}
        needy = tactics.patient([(self._health(row[n]).hp, who.hp) for n, who in sheets.items()])
        if needy is None:
            return False
        for healer, who in sheets.items():
            if states.status[row[healer]] == FIGHTING and (cure := tactics.cure(who)):
                loadout, health, _ = states.of[row[healer]]
                poorer = loadout.changed(supplies.spend(who, cure))
                row[healer] = states.number[poorer, health, False]
                place = list(sheets)[needy]
                row[place] = self._healed(row[place], cure.effect)
                return True
        return False

    def _healed(self, number: int, effect: Effect | None) -> int:
        assert effect
        loadout, health, fled = self._states.of[number]
        result = loadout.effects[effect](partial(moment_of, health, round=0))
        return self._states.number[loadout, loadout.healed(health, result.healing), fled]

    def _refresh(self, number: int) -> int:
        loadout, health, fled = self._states.of[number]
        return self._states.number[loadout.changed(supplies.refreshed(loadout.who)), health, fled]

    def _rest(self, number: int, days: int) -> int:
        states = self._states
        if states.status[number] > DOWN or states.dying[number]:
            return number
        loadout, health, fled = states.of[number]
        rested = loadout.rests[health, days](partial(moment_of, health, round=0))
        return states.number[loadout, rested, fled]

    def _recover(self, number: int) -> int:
        loadout, health, fled = self._states.of[number]
        return self._states.number[loadout.recovered, health, fled]

    def _health(self, number: int) -> Health:
        return self._healths.of[self._states.of[number].health]

    def _with(self, number: int, health: Health) -> int:
        loadout, _, fled = self._states.of[number]
        return self._states.number[loadout, self._healths.code(health), fled]
