"""What the table offers when no question is pending: before the rounds, and after them."""

from collections.abc import Iterator
from functools import cached_property, partial

import ipywidgets as w

from nos_rules.explain import counted
from nos_rules.explain import listed as listed_names
from nos_rules.nos import Fight, Side, samples
from nos_rules.nos.fight import Fighter, Phase, Standing
from nos_rules.nos.fight import commands as c
from nos_rules.nos.health import MAX_REST_DAYS
from nos_rules.nos.reaction import Reaction
from nos_widgets import kit
from nos_widgets.kit.markup import details
from nos_widgets.nos.adventure import Adventure, Encounter, listed
from nos_widgets.nos.table.session import (
    TableForm,
    TableSession,
    awaits_foes,
    names,
    needs_rest,
    side_of,
)
from nos_widgets.nos.table.setup import DiceChoice

SAMPLE_BAND = (samples.MONSTERS["Capo goblin"], *samples.MONSTERS["Goblin"].copies(5))
MOST_PATIENTS = 24
MOST_ENCOUNTERS = 6  # «Compagnia e incontri» chooses among them all


def _standing(fight: Fight, side: Side) -> list[Fighter]:
    return [each for each in side_of(fight, side) if each.fighting]


def situation(fight: Fight) -> str:
    """What there is to say in the place of a question."""
    if fight.phase == Phase.OVER:
        won = {Side.PARTY: "Vince la compagnia.", Side.FOES: "Vincono gli avversari."}
        return won[fight.winner] if fight.winner else "Lo scontro è finito senza vincitori."
    if not _standing(fight, Side.PARTY):
        return "Nella compagnia non c'è nessuno in piedi."
    facing = _standing(fight, Side.FOES)
    return "Si parla o si combatte?" if facing else "Chi incontra la compagnia?"


class NextStep(TableForm):
    """The next things that a game master is likely to want."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.remark = kit.View(self._remark)
        self._tactics = kit.View(self._assumed)
        self.talk_first = kit.Flag("Tira prima sorpresa e reazione")
        self._options = kit.row(DiceChoice(session), self.talk_first)
        self._talk = kit.Fold("Sorpresa, reazione e Dialettica", partial(TalkForm, session))
        self._rest = kit.Fold("Riposo", partial(RestForm, session))
        self._aid_to_foes = kit.Fold("Avversari in agonia", partial(FirstAidForm, session))
        session.adventure.observe(lambda _: self.render(), "value")
        self.follow()

    def render(self) -> None:
        fight = self.fight
        if fight.question:
            return
        facing = all(_standing(fight, side) for side in Side)
        urgent = any(map(_is_ours, _dying(fight)))
        parts: list[w.Widget] = [self._first_aid] if urgent else []
        parts += [self._loot] if fight.dropped and _standing(fight, Side.PARTY) else []
        parts += self.remark, self.keypad, self.message, self._tactics
        parts += [self._options] * (awaits_foes(fight) and self.session.same_party)
        parts += [self._talk] * (facing and fight.phase == Phase.ENCOUNTER)
        parts += [self._aid_to_foes] if _dying(fight) and not urgent else []
        parts += [self._rest] * (needs_rest(fight) or fight.phase == Phase.OVER)
        self.remark.refresh()
        self._tactics.refresh()
        self.keypad.show(self._keys(facing, urgent))
        self.children = tuple(parts)

    @cached_property
    def _first_aid(self) -> "FirstAidForm":
        return FirstAidForm(self.session)

    @cached_property
    def _loot(self) -> "LootForm":
        return LootForm(self.session)

    def _remark(self) -> object:
        if self.session.same_party:
            return ""
        party = listed(self.session.adventure.value.party)
        return kit.note(
            f"La compagnia al tavolo è diversa da quella della tua avventura ({party})."
        )

    def _keys(self, facing: bool, urgent: bool) -> Iterator[kit.Key]:
        fight, session = self.fight, self.session
        if not session.same_party:
            yield kit.Key("Tieni quella al tavolo", session.adopt_party, "half")
            yield kit.Key("Usa quella dell'avventura", session.take_party, "half")
        if facing:
            verb = "Comincia" if fight.phase == Phase.ENCOUNTER else "Riprendi"
            yield self.key(f"{verb} lo scontro", c.Begin(), "primary")
        if not awaits_foes(fight):
            left = listed_names([item.name for item in fight.dropped])
            kind = "half" if facing or left or urgent else "primary"
            detail = left and f"lasciando a terra: {left}"
            yield self.key("Prossimo incontro", session.next_encounter, kind, detail)
        if not fight.survivors():
            party = list(samples.ADVENTURERS.values())
            yield self.key("Compagnia d'esempio", c.Join(party))
        elif awaits_foes(fight) and session.same_party and _standing(fight, Side.PARTY):
            yield from self._encounters()

    def _encounters(self) -> Iterator[kit.Key]:
        if not (offered := _offered(self.session.adventure.value)):
            yield kit.Key("Banda d'esempio", partial(self._play, Encounter("Banda", SAMPLE_BAND)))
            return
        if days := self.session.rest_due(offered[0]):
            label = f"Riposa {counted(days, 'giorno', 'giorni')}"
            yield self.key(
                label, c.Rest(days), "primary", f"come previsto prima di {offered[0].name}"
            )
        for each in offered:
            verdict = each.verdict and self._verdict(each)
            skipping = "senza il riposo previsto" if self.session.rest_due(each) else ""
            detail = "\n".join(filter(None, (listed(each.foes), verdict, skipping)))
            kind = "primary" if each is offered[0] and not days else "half"
            yield kit.Key(each.name, partial(self._play, each), kind, detail)

    def _verdict(self, encounter: Encounter) -> str:
        from nos_widgets.nos.adventure.simulating import verdict_of  # it loads the whole simulator

        return verdict_of(self.session.adventure.value, encounter, self.session.rules)

    def _assumed(self) -> object:
        """The tactics behind the verdicts on the keys."""
        adventure = self.session.adventure.value
        ahead = _offered(adventure) if awaits_foes(self.fight) else []
        if not (judged := [each for each in ahead if each.verdict and self._verdict(each)]):
            return ""
        from nos_widgets.nos.adventure.simulating import tactics_told

        told = kit.note(tactics_told(adventure, judged, self.session.rules))
        return details("Su che cosa si basano i giudizi", told)

    def _play(self, encounter: Encounter) -> None:
        self.message.show(lambda: self.session.play(encounter, not self.talk_first.value))


def _offered(adventure: Adventure) -> list[Encounter]:
    """The coming encounter, then others in their order. The current one is always among them."""
    near = adventure.coming, *adventure.ahead[:MOST_ENCOUNTERS], adventure.encounter
    return [each for each in dict.fromkeys(near) if each and each in adventure.ahead]


def _dying(fight: Fight) -> list[Fighter]:
    """Those who need bandages, the party's first."""
    return sorted((f for f in fight.fighters if f.dying), key=lambda f: f.side != Side.PARTY)


def _is_ours(who: Fighter) -> bool:
    return who.side == Side.PARTY or who.standing == Standing.PRISONER


class FirstAidForm(TableForm):
    """N18. With fewer helpers than dying, whom to save is the players' choice."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self._ours, self._theirs, self._advice = kit.row(), kit.row(), kit.View(self._helpers)
        self._fold = kit.Fold("Avversari in agonia", lambda: self._theirs)
        self._minute = self.button("", self._wait, primary=True)
        self.follow()

    def _helpers(self) -> object:
        return kit.note(
            f"Chi fasciare? Al massimo {len(self.fight.helpers)}: uno per soccorritore."
        )

    def reset(self) -> None:
        if self.fight.question:
            return
        patients = _dying(self.fight)[:MOST_PATIENTS]
        ours = [*filter(_is_ours, patients)]
        for who in patients:
            flag = self.parts.get(who.name) or self.add(kit.Flag(who.name))
            flag.value = who in ours[: len(self.fight.helpers)]
        self._ours.children = [self.parts[who.name] for who in ours]
        self._theirs.children = [self.parts[who.name] for who in patients if who not in ours]
        self._advice.refresh()
        folded = [self._fold] * bool(self._theirs.children)
        flags = [self._ours, *folded] if ours else [self._theirs]
        self.children = self._advice, *flags, self._minute, self.message

    def render(self) -> None:
        self._minute.description = "Fascia" if self._wait().bandage else "Passa un minuto"

    def _wait(self) -> c.Wait:
        flags = *self._ours.children, *self._theirs.children
        return c.Wait([flag.label for flag in flags if flag.value])


class LootForm(TableForm):
    """What was left on the ground. It is in sight, so that nothing is abandoned by mistake."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.item = kit.Choice[str]("A terra", {})
        self.who = kit.Choice[str]("Chi lo raccoglie", {})
        pick_up = self.button("Raccogli", lambda: c.PickUp(self.who.value, self.item.value))
        self.children = kit.row(self.item, self.who, pick_up), self.message
        self.follow()

    def reset(self) -> None:
        self.item.offer(list(dict.fromkeys(item.name for item in self.fight.dropped)))
        self.who.offer(names(_standing(self.fight, Side.PARTY)))


class TalkForm(TableForm):
    """N02 to N04, each offered while the fight allows it."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        party = kit.Choice("La compagnia arriva", c.Approach)
        foes = kit.Choice("Gli avversari", c.Approach)
        roll = self.button("Tira la sorpresa", lambda: c.Surprise(party.value, foes.value))
        self._surprise = kit.column(kit.row(party, foes), roll)
        reactions = {"da tirare": None} | {each.value: each for each in Reaction}
        self.fixed = self.add(kit.Choice[Reaction | None]("Reazione", reactions))
        self._react = self.button("", lambda: c.React(self.fixed.value))
        self.speaker = kit.Choice[str]("Chi parla", {})
        self._speak = self.button("", lambda: c.Talk(self.speaker.value, self.fight.state.talked))
        self._talk = kit.row(self.speaker, self._speak)
        wait = self.button("Aspetta un minuto", c.Wait)
        reaction = kit.row(self.fixed, self._react)
        self.children = self._surprise, reaction, self._talk, wait, self.message
        self.follow()

    def reset(self) -> None:
        if (fight := self.fight).phase == Phase.ENCOUNTER:
            sheets = (each.sheet for each in _standing(fight, Side.PARTY))
            best = sorted(sheets, key=lambda who: (who.dialectic or 0, who.charisma), reverse=True)
            self.speaker.offer(names(best))
            kit.set_visible(
                self._surprise, not (fight.state.clock.minutes or fight.state.clock.rounds)
            )
            kit.set_visible(self._talk, bool(fight.state.attitudes))

    def render(self) -> None:
        self._react.description = f"{'Fissa' if self.fixed.value else 'Tira'} la reazione"
        again = self.fight.state.talked
        self._speak.description = "Concedi un'altra prova" if again else "Parla un minuto"


class RestForm(TableForm):
    """N19."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        days = kit.Number("Giorni", self.fight.settings.rest_days, 1, MAX_REST_DAYS)
        rest = self.button("Riposa", lambda: c.Rest(days.value))
        self.children = kit.row(days, rest), self.message
