"""N02 to N04 in a fight: surprise, reaction and talk, before anyone strikes."""

from dataclasses import replace
from enum import StrEnum

from nos_rules.errors import RulesError, member, yes_or_no
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Role, Side, opposite
from nos_rules.nos.fight.recovery import PassMinute
from nos_rules.nos.fight.state import Attitude, CreatureStep, EventKind, Phase
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.reaction import Reaction, roll_dialectic, roll_reaction, spokesmen
from nos_rules.nos.settings import Spokesman
from nos_rules.nos.surprise import roll_perception, roll_stealth
from nos_rules.nos.timing import Clock


class Approach(StrEnum):
    """How a side comes upon the other."""

    IN_SIGHT = "in vista"
    OUT_OF_SIGHT = "fuori vista"
    SNEAKING = "di nascosto"
    OBVIOUS = "con voci, luci o rumore"


def need_both_sides(tx: Transaction) -> None:
    """Refuse an encounter with nobody to meet."""
    if not tx.fighting(Side.PARTY):
        raise RulesError("Nella compagnia non c'è nessuno che possa combattere.")
    if not tx.fighting(Side.FOES):
        raise RulesError("Tra gli avversari non c'è nessuno che possa combattere.")


class Surprise(Command):
    """N02: find out who is surprised."""

    party: Approach = Approach.IN_SIGHT
    foes: Approach = Approach.IN_SIGHT

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("tirare la sorpresa")
        need_both_sides(tx)
        if tx.phase != Phase.ENCOUNTER or tx.clock != Clock():
            raise RulesError("La sorpresa si tira solo all'inizio dell'incontro.")
        for side, how in ((Side.PARTY, self.party), (Side.FOES, self.foes)):
            approach = member("Avvicinamento", Approach, how)
            if approach == Approach.SNEAKING:
                tx.then(RollStealth(tx.fighting(side)[0].name))
            else:
                _watch(tx, opposite(side), approach)


class Ambush(Command):
    """N02: rule, with no roll, that this side is surprised and the other is not."""

    side: Side

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("decidere la sorpresa")
        side = member("Schieramento", Side, self.side)
        for each in tx:
            tx.change(each.name, surprised=each.side == side)


def _watch(tx: Transaction, side: Side, approach: Approach, stealth: int = 0) -> None:
    tx.then(*(RollPerception(each.name, approach, stealth) for each in tx.fighting(side)))


class RollStealth(CreatureStep):
    """Roll for the side that sneaks."""

    def _perform(self, tx: Transaction) -> None:
        side = tx[self.who].side
        if sneaking := [tx.sheet(each.name) for each in tx.fighting(side)]:
            rolled = roll_stealth(sneaking, tx.dice_of(self.who), tx.settings)
            tx.tell(EventKind.SURPRISE, rolled, self.who)
            _watch(tx, opposite(side), Approach.SNEAKING, rolled.total)


class RollPerception(CreatureStep):
    """Try to notice a side that comes in this way, with this Furtività."""

    approach: Approach
    stealth: int = 0

    def _perform(self, tx: Transaction) -> None:
        check = tx.settings.rule(roll_perception)(
            tx.sheet(self.who),
            tx.dice_of(self.who),
            out_of_sight=self.approach == Approach.OUT_OF_SIGHT,
            stealth=self.stealth if self.approach == Approach.SNEAKING else None,
            obvious=self.approach == Approach.OBVIOUS,
            settings=tx.settings,
        )
        tx.tell(EventKind.SURPRISE, check.explanation, self.who)
        tx.change(self.who, surprised=not check.success)


class React(Command):
    """N03: fix the strangers' reaction or, with none given, roll it."""

    reaction: Reaction | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("stabilire la reazione")
        need_both_sides(tx)
        if self.reaction is not None:
            fixed = member("Reazione", Reaction, self.reaction)
            tx.attitudes = (Attitude(fixed),)
            tx.announce(EventKind.REACTION, "Reazione decisa dal master", "N03", fixed.value)
            return
        tx.attitudes = ()
        party = [each.sheet for each in tx.fighting(Side.PARTY)]
        adventurers = [who for who in party if who.role == Role.PLAYER] or party
        tx.then(*(RollReaction(who.name) for who in spokesmen(adventurers, tx.settings)))


class RollReaction(CreatureStep):
    """Roll the reaction on this adventurer's CAR."""

    def _perform(self, tx: Transaction) -> None:
        each = tx.settings.reaction_charisma == Spokesman.EACH
        title = f"Reazione verso {self.who}" if each else f"Reazione (CAR di {self.who})"
        rule, charisma = tx.settings.rule(roll_reaction), tx[self.who].sheet.charisma
        rolled = rule(charisma, tx.dice_of(self.who), title=title, settings=tx.settings)
        followers = any(one.sheet.role != Role.PLAYER for one in tx.fighting(Side.PARTY))
        cited = (rulings.ADVENTURERS_ONLY,) if followers else ()
        tx.tell(EventKind.REACTION, rolled.explanation, self.who, *cited)
        tx.attitudes += (Attitude(rolled.reaction, self.who if each else ""),)


def attitude(tx: Transaction, speaker: str) -> Attitude | None:
    """How the strangers take to an adventurer, if that is settled."""
    return next((each for each in tx.attitudes if each.towards in ("", speaker)), None)


class Talk(Command):
    """N04: a minute of Dialettica. There is one check, unless the game master grants it `again`."""

    who: str
    again: bool = False

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("trattare")
        speaker = tx[self.who]
        if speaker.side != Side.PARTY or not tx.can_act(speaker):
            raise RulesError(f"{speaker.name} ora non può parlare per la compagnia.")
        if attitude(tx, speaker.name) is None:
            raise RulesError(f"Prima serve la reazione degli avversari verso {speaker.name}.")
        if tx.talked and not yes_or_no("Un'altra prova", self.again):
            raise RulesError(
                "Con questi avversari la prova di Dialettica è già stata fatta: "
                "un'altra può concederla solo il master."
            )
        tx.then(RollDialectic(speaker.name))


class RollDialectic(CreatureStep):
    """Speak to the strangers."""

    def _perform(self, tx: Transaction) -> None:
        if not (before := attitude(tx, self.who)):
            return
        speaker, source = tx.sheet(self.who), tx.dice_of(self.who)
        rolled = tx.settings.rule(roll_dialectic)(speaker, before.reaction, source, tx.settings)
        after = replace(before, reaction=rolled.reaction)
        tx.attitudes = tuple(after if each is before else each for each in tx.attitudes)
        if before.reaction == after.reaction == Reaction.HOSTILE:
            tx.tell(EventKind.REACTION, rolled.explanation, self.who, rulings.HOSTILE_WILL_NOT_WAIT)
        else:
            tx.tell(EventKind.REACTION, rolled.explanation, self.who, rulings.ONE_SPEECH)
            tx.talked |= bool(rolled.explanation.terms)
            tx.then(PassMinute())
