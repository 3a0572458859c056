"""What the table offers when no question is pending: before the rounds, and after them."""

from collections.abc import Iterator
from functools import cached_property, partial

import ipywidgets as w

from nos_rules.nos import Side, samples
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.commands import Approach
from nos_rules.nos.fight.draft import listed
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.health import MAX_REST_DAYS, REST_DAYS, Condition
from nos_rules.nos.reaction import Reaction
from nos_widgets.kit import Choice, Fold, Number, row
from nos_widgets.nos.table.desk import Desk, Form
from nos_widgets.nos.table.pad import Key

SAMPLE_BAND = (samples.MONSTERS["Capo goblin"], *samples.MONSTERS["Goblin"].copies(5))


class Interlude:
    """The keys and the forms for an encounter's minutes."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def keys(self) -> Iterator[Key]:
        """The next things that a game master is likely to want."""
        fight = self._desk.fight
        sides = {each.side for each in fight.fighters if each.fighting}
        yield from self._first_aid()
        if len(sides) == len(Side):
            verb = "Comincia" if fight.phase == Phase.MEETING else "Riprendi"
            yield Key(f"{verb} lo scontro", c.Begin, "primary")
        if fight.phase == Phase.OVER:
            yield Key("Prossimo incontro", c.NextEncounter)
            return
        if Side.PARTY not in sides:
            yield Key("Compagnia d'esempio", partial(c.Join, list(samples.ADVENTURERS.values())))
        if Side.FOES not in sides:
            yield Key("Banda d'esempio", partial(c.Join, SAMPLE_BAND, Side.FOES))

    def _first_aid(self) -> Iterator[Key]:
        fighters = self._desk.fight.fighters
        dying = [each for each in fighters if each.health.condition == Condition.DYING]
        hands = sum(each.side == Side.PARTY and each.fighting for each in fighters)
        if friends := [each.name for each in dying if each.side == Side.PARTY][:hands]:
            yield Key(f"Fascia {listed(friends)}", partial(c.Wait, friends), "primary")
        if dying:
            yield Key("Passa un minuto", c.Wait)

    def controls(self) -> list[w.Widget]:
        """The forms that make sense now."""
        fight = self._desk.fight
        sides = {each.side for each in fight.fighters if each.fighting}
        if fight.phase == Phase.MEETING and len(sides) == len(Side):
            return [self._parley]
        hurt = any(each.health.hp < each.sheet.hp for each in fight.fighters)
        return [self._aftermath] if hurt or fight.phase == Phase.OVER else []

    @cached_property
    def _parley(self) -> Fold:
        return Fold("Sorpresa, reazione e Dialettica", lambda: Parley(self._desk))

    @cached_property
    def _aftermath(self) -> Fold:
        return Fold("Caduti, prigionieri e riposo", lambda: Aftermath(self._desk))


class Parley(Form):
    """N02 to N04."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        party, foes = Choice("La compagnia arriva", Approach), Choice("Gli avversari", Approach)
        fixed = Choice("Reazione", {"da tirare": "", **{each.value: each for each in Reaction}})
        self.speaker: Choice[str] = Choice("Chi parla", {})
        self.children = (
            row(party, foes),
            self.command("Tira la sorpresa", lambda: c.Surprise(party.value, foes.value)),
            row(
                fixed,
                self.command(
                    "Stabilisci", lambda: c.React(Reaction(fixed.value) if fixed.value else None)
                ),
            ),
            row(self.speaker, self.command("Parla un minuto", lambda: c.Talk(self.speaker.value))),
            self.command("Aspetta un minuto", c.Wait),
            self.message,
        )
        desk.session.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self.desk.fight.phase == Phase.MEETING:
            party = (each for each in self.desk.fight.fighters if each.side == Side.PARTY)
            self.speaker.offer([each.name for each in party if each.fighting])


class Aftermath(Form):
    """N18 and N19."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.fallen: Choice[str] = Choice("Senza sensi o in resa", {})
        days = Number("Giorni", REST_DAYS, 1, MAX_REST_DAYS, REST_DAYS)
        self._fates = row(
            self.command("Fascia", lambda: c.Wait([self.fallen.value])),
            self.command("Cattura", lambda: c.Capture(self.fallen.value)),
            self.command("Colpo di grazia", lambda: c.Finish(self.fallen.value)),
        )
        self._rest = row(days, self.command("Riposa", lambda: c.Rest(days.value)))
        desk.session.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        fight = self.desk.fight
        if fight.phase != Phase.ROUNDS:
            names = [each.name for each in fight.fighters if each.present and not each.fighting]
            self.fallen.offer(names)
            fates = (self.fallen, self._fates) if names else ()
            self.children = (*fates, self._rest, self.message)
