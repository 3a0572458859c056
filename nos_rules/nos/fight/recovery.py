"""N18 and N19 in a fight: time passing over the dying, the bandaged and the resting."""

from collections.abc import Sequence
from dataclasses import replace

from nos_rules.core import Step
from nos_rules.errors import RulesError, whole
from nos_rules.explain import counted, listed
from nos_rules.nos import durations, health, rulings, tactics
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import wounds
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.state import CreatureStep, EventKind, helpers
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.health import Condition
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import MAX_ROUNDS
from nos_rules.nos.supplies import refreshed
from nos_rules.nos.timing import Span, rounds_per_minute

MAX_MINUTES = 1000  # of first aid: a replaced rule might let the dying last for ever


def bandage_rounds(settings: Settings) -> int:
    """The rounds that bandaging takes."""
    return settings.bandage_minutes * settings.rule(rounds_per_minute)(settings)


def patient(tx: Transaction, helper: Fighter) -> str | None:
    """The dying creature that this one has begun to bandage."""
    target = helper.plan.target if helper.plan and helper.does(Deed.BANDAGE) else None
    return target if target and helper.spent and helper.fighting and tx[target].dying else None


def round_passes(tx: Transaction) -> list[CreatureStep]:
    """At a round's end, run the dying clocks: the rolls that are due, then the bandages done."""
    minute = tx.settings.rule(rounds_per_minute)(tx.settings)
    tended = [(name, each.spent) for each in tx if (name := patient(tx, each))]
    cared_for = {name for name, _ in tended}
    due: list[CreatureStep] = []
    for each in filter(lambda each: each.dying, tx):
        if each.agony < 0 or health.clock_runs(each.name in cared_for, tx.settings):
            over = each.agony + 1 >= minute
            tx.change(each.name, agony=0 if over else each.agony + 1)
            due += [RollDying(each.name)] if over else []
    return due + [Stabilise(name) for name, spent in tended if spent >= bandage_rounds(tx.settings)]


def regenerate(tx: Transaction) -> None:
    """At a round's end, give PF back to those who regenerate."""
    for each in filter(lambda each: each.sheet.regeneration and each.present, tx):
        after = health.regenerate(each.sheet, each.health)
        if gained := after.hp - each.health.hp:
            tx.change(each.name, health=after)
            verdict = f"rigenera {gained} PF e sale a {after.hp}"
            tx.report(
                EventKind.HEALING, each.name, "N18", verdict, rulings.REGENERATION, value=gained
            )


class Wait(Command):
    """Let a minute pass outside the rounds, perhaps bandaging some of the dying."""

    bandage: Sequence[str] = ()

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("far passare un minuto")
        _need_a_truce(tx)
        names = list(dict.fromkeys(self.bandage))
        for name in names:
            if not tx[name].dying:
                raise RulesError(f"{name} non è in agonia.")
        if len(names) > (hands := len(helpers(tx, tx.clock))):
            free = counted(hands, "soccorritore", "soccorritori")
            few = f"puoi contare su {free}" if hands else "nessuno può farlo"
            raise RulesError(f"Si fascia un solo ferito a testa, e {few}.")
        _bandage(tx, names)


def _need_a_truce(tx: Transaction) -> None:
    """Refuse a minute's wait that would clear a surprise in the face of hostile foes."""
    hostile = {each.reaction for each in tx.attitudes} == {Reaction.HOSTILE}
    caught = any(not tx.clock.can_act(each.surprised) for each in tx.fighting(Side.PARTY))
    if hostile and caught and tx.fighting(Side.FOES):
        raise RulesError("Chi è ostile non concede un minuto a chi ha colto di sorpresa.")


def _bandage(tx: Transaction, names: list[str]) -> None:
    minutes = [PassMinute(tuple(names))] * (tx.settings.bandage_minutes if names else 1)
    tx.then(*minutes, *map(Stabilise, names))


class FirstAid(Command):
    """N18: outside the rounds, the party bandages all its dying, the nearest to death first."""

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("soccorrere tutti i feriti")
        _need_a_truce(tx)
        tx.then(TendParty())


class TendParty(Step):
    """Bandage the party's dying, the nearest to death first, until none is left."""

    def _perform(self, tx: Transaction) -> None:
        dying = [each for each in tx if each.side == Side.PARTY and each.dying]
        if dying and tx.clock.minutes < MAX_MINUTES:
            patients = [(each.sheet, each.health) for each in dying]
            hands = sum(each.side == Side.PARTY for each in helpers(tx, tx.clock))
            places = tactics.first_aid(patients, hands, tx.source, tx.settings)
            tx.then(self)
            _bandage(tx, [dying[at].name for at in places])


class PassMinute(Step):
    """Let a minute go by, in which these are being bandaged."""

    tended: tuple[str, ...] = ()

    def _perform(self, tx: Transaction) -> None:
        tx.clock = tx.clock.after(Span.MINUTE)
        total = f"ne sono passati {tx.clock.minutes} in tutto" if tx.clock.minutes > 1 else ""
        tx.announce(EventKind.MINUTE, "Passa un minuto", "N05", total)
        age_effects(tx, tx.settings.rule(rounds_per_minute)(tx.settings))
        dying = (each.name for each in tx if each.dying)
        running = (name for name in dying if health.clock_runs(name in self.tended, tx.settings))
        tx.then(*map(RollDying, running))


def age_effects(tx: Transaction, rounds: int) -> None:
    """Take some rounds off every effect, and end those that have none left."""
    for each in filter(lambda each: each.effects, tx):
        left = tx.change(each.name, effects=durations.age(each.effects, rounds)).effects
        for effect in each.effects:
            if all(effect.name != other.name for other in left) and not each.dead:
                verdict = f"non è più sotto l'effetto di «{effect.name}»"
                tx.report(EventKind.EFFECT, each.name, "N20", verdict, rulings.EFFECTS_END, value=0)


class RollDying(CreatureStep):
    """End one of its minutes of dying. A life is at stake, so the fight always waits for it."""

    def _perform(self, tx: Transaction) -> None:
        fighter, rule = tx[self.who], tx.settings.rule(health.dying_minute)
        source = tx.dice_of(self.who, wait=not tx.plays_itself(fighter))
        change = rule(tx.sheet(self.who), fighter.health, source, tx.settings)
        wounds.set_health(tx, self.who, change.health)
        kind = EventKind.DEATH if tx[self.who].dead else EventKind.DYING
        for told in change.explanations:
            tx.tell(kind, told, self.who, rulings.DYING_CLOCK)


class Stabilise(CreatureStep):
    """Finish its bandages."""

    def _perform(self, tx: Transaction) -> None:
        if (fighter := tx[self.who]).dying:
            wounds.set_health(tx, self.who, health.bandage(fighter.health))
            verdict = "con le bende è fuori pericolo, ma resta senza sensi a 0 PF"
            tx.report(EventKind.DYING, self.who, "N18", verdict)


class Finish(Command):
    """N18: outside the rounds, kill one who lies unconscious."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("dare il colpo di grazia senza un attacco")
        fighter = tx[self.who]
        if fighter.conscious or not fighter.present:
            raise RulesError(f"{fighter.name} non è a terra senza sensi.")
        wounds.set_health(tx, fighter.name, replace(fighter.health, condition=Condition.DEAD))
        tx.report(
            EventKind.DEATH, fighter.name, "N18", "riceve il colpo di grazia", rulings.DEATH_BLOW
        )


class Capture(Command):
    """N18: take prisoner one who is down or has given up. The dying still need bandages."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if fighter.fighting or not fighter.present:
            raise RulesError(f"Si cattura solo chi è senza sensi o si è arreso, non {self.who}.")
        tx.change(fighter.name, standing=Standing.PRISONER)
        tx.report(EventKind.EXIT, fighter.name, "N18", "cade in mano al nemico")


class Rest(Command):
    """N19: the party rests for some days, which cannot pass while one of it has only minutes."""

    days: int

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("riposare")
        days = whole("Giorni di riposo", self.days, 1, health.MAX_REST_DAYS)
        party = [each for each in tx if each.side == Side.PARTY]
        if urgent := [each.name for each in party if each.dying]:
            raise RulesError(f"Prima del riposo pensa a chi è in agonia: {listed(urgent)}.")
        for each in filter(lambda each: each.dying, tx):
            tx.change(each.name, health=replace(each.health, condition=Condition.DEAD))
            tx.report(EventKind.DEATH, each.name, "N18", "muore senza soccorsi")
        so_far = max((each.health.rested for each in party), default=0)
        verdict = _length_of_rest(days, so_far, tx.settings.rest_days)
        tx.announce(EventKind.REST, "Riposo", "N19", verdict, *[rulings.DAYS_ADD_UP] * bool(so_far))
        tx.days_rested += days
        age_effects(tx, MAX_ROUNDS + 1)
        tx.then(*(RollRest(each.name, days) for each in party if not each.lost))


def _length_of_rest(days: int, so_far: int, needed: int) -> str:
    words = f"dura {counted(days, 'giorno', 'giorni')}"
    words += f", che con il riposo di prima fanno {so_far + days}" if so_far else ""
    return words + (f", ma per recuperare PF ne servono {needed}" if so_far + days < needed else "")


class RollRest(CreatureStep):
    """Roll what these days of rest give back."""

    days: int

    def _perform(self, tx: Transaction) -> None:
        fighter, source = tx[self.who], tx.dice_of(self.who)
        if fighter.dying or fighter.dead:
            return
        rest = tx.settings.rule(health.rest)
        change = rest(tx.sheet(self.who), fighter.health, self.days, source, tx.settings)
        wounds.set_health(tx, self.who, change.health)
        for told in change.explanations:
            tx.tell(EventKind.REST, told, self.who)
        if (sheet := refreshed(fighter.sheet)) is not fighter.sheet:
            tx.change(self.who, sheet=sheet)
            tx.report(EventKind.REST, self.who, "N20", "recupera gli incantesimi", rulings.SUPPLIES)
