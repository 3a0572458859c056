"""What the table offers when no question is pending: before the rounds, and after them."""

from collections.abc import Iterator
from functools import cached_property, partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules.nos import Side, samples
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.fight import Fight
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.commands import Approach
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.health import MAX_REST_DAYS, REST_DAYS, Condition
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.timing import Clock
from nos_widgets.kit import Choice, Flag, Fold, Number, View, column, note, row, set_visible
from nos_widgets.nos.table.desk import Desk, Form
from nos_widgets.nos.table.pad import Key

SAMPLE_BAND = (samples.MONSTERS["Capo goblin"], *samples.MONSTERS["Goblin"].copies(5))
MOST_PATIENTS = 24


class Interlude:
    """The keys and the forms for an encounter's minutes."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def keys(self) -> Iterator[Key]:
        """The next things that a game master is likely to want."""
        fight = self._desk.fight
        sides = {each.side for each in fight.fighters if each.fighting}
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

    def controls(self) -> list[w.Widget]:
        """The forms that make sense now."""
        fight = self._desk.fight
        sides = {each.side for each in fight.fighters if each.fighting}
        forms: list[w.Widget] = [self._first_aid] if dying(fight) else []
        if fight.phase == Phase.MEETING and len(sides) == len(Side):
            forms.append(self._parley)
        hurt = any(each.health.hp < each.sheet.hp for each in fight.fighters)
        return [*forms, self._aftermath] if hurt or fight.phase == Phase.OVER else forms

    @cached_property
    def _first_aid(self) -> "FirstAid":
        return FirstAid(self._desk)

    @cached_property
    def _parley(self) -> Fold:
        return Fold("Sorpresa, reazione e Dialettica", lambda: Parley(self._desk))

    @cached_property
    def _aftermath(self) -> Fold:
        return Fold("Caduti, prigionieri e riposo", lambda: Aftermath(self._desk))


def dying(fight: Fight) -> list[Fighter]:
    """Those who need bandages, the party's first."""
    found = (each for each in fight.fighters if each.health.condition == Condition.DYING)
    return sorted(found, key=lambda each: each.side != Side.PARTY)


def _standing(fight: Fight) -> list[Fighter]:
    return [each for each in fight.fighters if each.side == Side.PARTY and each.fighting]


def _at_mercy(fight: Fight) -> list[Fighter]:
    """Those whose fate is still open. Friends go last, so that no slip finishes one off."""
    out = (each for each in fight.fighters if each.present and not each.fighting)
    free = (each for each in out if each.standing != Standing.PRISONER or not each.conscious)
    return sorted(free, key=lambda each: each.side == Side.PARTY)


class FirstAid(Form):
    """N18. With fewer helpers than dying, whom to save is the players' choice."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._flags: dict[str, Flag] = {}
        self._patients, self._hands = row(), View(self._advice)
        self._minute = self.command("Passa un minuto", self._wait, primary=True)
        self.children = self._hands, self._patients, self._minute, self.message
        self.add_class("nos-first-aid")
        desk.session.on_change(self._refresh)
        self._refresh()

    def _helpers(self) -> int:
        fight = self.desk.fight
        return len(_standing(fight)) or sum(each.fighting for each in fight.fighters)

    def _advice(self) -> Markup:
        return note(f"Chi fasciare? Al massimo {self._helpers()}: uno per soccorritore.")

    def _refresh(self) -> None:
        fight = self.desk.fight
        if fight.question:
            return
        patients = dying(fight)[:MOST_PATIENTS]
        ours = [p for p in patients if p.side == Side.PARTY or p.standing == Standing.PRISONER]
        for who in patients:
            if who.name not in self._flags:
                self._flags[who.name] = Flag(who.name)
                self._flags[who.name].on_change(self._relabel)
            self._flags[who.name].set(who in ours[: self._helpers()], notify=False)
        self._patients.children = [self._flags[who.name] for who in patients]
        self._hands.refresh()
        self._relabel()

    def _wait(self) -> c.Wait:
        return c.Wait([flag.label for flag in self._patients.children if flag.value])

    def _relabel(self) -> None:
        tended = self._wait().bandage
        self._minute.description = "Fascia per un minuto" if tended else "Passa un minuto"


class Parley(Form):
    """N02 to N04, each offered while it makes sense."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        party, foes = Choice("La compagnia arriva", Approach), Choice("Gli avversari", Approach)
        roll = self.command("Tira la sorpresa", lambda: c.Surprise(party.value, foes.value))
        self._surprise = column(row(party, foes), roll)
        self.fixed = Choice("Reazione", {"da tirare": "", **{r.value: r for r in Reaction}})
        self._react = self.command("Tira la reazione", self._reaction)
        self.fixed.on_change(self._relabel)
        self.speaker: Choice[str] = Choice("Chi parla", {})
        talk = self.command("Parla un minuto", lambda: c.Talk(self.speaker.value))
        self._talk = row(self.speaker, talk)
        wait = self.command("Aspetta un minuto", c.Wait)
        self.children = self._surprise, row(self.fixed, self._react), self._talk, wait, self.message
        desk.session.on_change(self._refresh)
        self._refresh()

    def _reaction(self) -> c.React:
        return c.React(Reaction(self.fixed.value) if self.fixed.value else None)

    def _relabel(self) -> None:
        self._react.description = f"{'Fissa' if self.fixed.value else 'Tira'} la reazione"

    def _refresh(self) -> None:
        fight = self.desk.fight
        if fight.phase == Phase.MEETING:
            sheets = (each.sheet for each in _standing(fight))
            best = sorted(sheets, key=lambda who: (who.dialectic or 0, who.charisma), reverse=True)
            self.speaker.offer([who.name for who in best])
            set_visible(self._surprise, fight.clock == Clock())
            set_visible(self._talk, bool(fight.attitudes))


class Aftermath(Form):
    """The vanquished, what was left on the ground, and N19."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.fallen: Choice[str] = Choice("Chi è caduto o si è arreso", {})
        capture = self.command("Cattura", lambda: c.Capture(self.fallen.value))
        finish = self.command("Colpo di grazia", lambda: c.Finish(self.fallen.value))
        self._fates = column(self.fallen, row(capture, finish))
        self.item: Choice[str] = Choice("Oggetto a terra", {})
        self.finder: Choice[str] = Choice("Chi lo raccoglie", {})
        self._loot = column(row(self.item, self.finder), self.command("Raccogli", self._pick_up))
        days = Number("Giorni", REST_DAYS, 1, MAX_REST_DAYS, REST_DAYS)
        rest = row(days, self.command("Riposa", lambda: c.Rest(days.value)))
        self.children = self._fates, self._loot, rest, self.message
        desk.session.on_change(self._refresh)
        self._refresh()

    def _pick_up(self) -> c.Free:
        return c.Free(self.finder.value, FreeAction.TAKE_AT_HAND, self.item.value)

    def _refresh(self) -> None:
        fight = self.desk.fight
        if fight.phase != Phase.ROUNDS:
            out = _at_mercy(fight)
            self.fallen.offer([each.name for each in out])
            self.item.offer(list(dict.fromkeys(item.name for item in fight.ground)))
            self.finder.offer([each.name for each in _standing(fight)])
            set_visible(self._fates, bool(out))
            set_visible(self._loot, bool(fight.ground and _standing(fight)))
