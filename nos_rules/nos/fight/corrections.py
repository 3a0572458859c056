"""The game master's last word on any creature."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, replace

from nos_rules.errors import RulesError, member, one_of, whole, yes_or_no
from nos_rules.explain import Explanation, listed, number
from nos_rules.nos.combatant import Combatant, combatant
from nos_rules.nos.durations import ActiveEffect
from nos_rules.nos.fight import rounds, wounds
from nos_rules.nos.fight.declarations import AwaitPlan, PauseTurn
from nos_rules.nos.fight.fighter import Fighter, Standing, TurnState
from nos_rules.nos.fight.rounds import EndInstant
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.fight.turns import Act
from nos_rules.nos.fight.wounds import ApplyEffect
from nos_rules.nos.health import MAX_AMOUNT, Condition, Health
from nos_rules.nos.spells import Effect, check_effect

TITLE = "Decisione del master"
CLEARABLE = "initiative", "deflects"
FLAGS = {"surprised": "sorpresa", "prone": "a terra", "deflects": "può deflettere"}
FLAGS |= {"hidden": "di nascosto"}
_CONDITIONS = {
    Condition.CONSCIOUS: "riprende i sensi",
    Condition.DYING: "è in agonia",
    Condition.STABLE: "è senza sensi ma fuori pericolo",
    Condition.DEAD: "muore",
}
_STANDINGS = {Standing.FLED: "fugge", Standing.PRISONER: "cade in mano al nemico"}
_DEFLECTS = {True: "può deflettere", False: "non può deflettere", None: "deflette come al solito"}


def _log(tx: Transaction, who: str, rule: str, what: str) -> None:
    tx.emit(EventKind.CORRECTION, Explanation(TITLE, rule, verdict=f"{tx[who].name} {what}"), who)


class Hurt(Command):
    """Take PF at once, for a trap, a fall or anything else."""

    who: str
    amount: int

    def _perform(self, tx: Transaction) -> None:
        amount = whole("Danni", self.amount, 1, MAX_AMOUNT)
        if tx.options.tracking:  # here it is how every blow lands, and overrules nothing
            tx.report(EventKind.CORRECTION, tx[self.who].name, "N11", f"perde {amount} PF")
        else:
            _log(tx, self.who, "N11", f"perde {amount} PF")
        rounds.review_soon(tx)
        wounds.suffer(tx, self.who, amount)


class Heal(Command):
    """N18: give PF back at once."""

    who: str
    amount: int

    def _perform(self, tx: Transaction) -> None:
        amount = whole("PF curati", self.amount, 1, MAX_AMOUNT)
        _log(tx, self.who, "N18", f"riceve cure per {amount} PF")
        wounds.restore(tx, self.who, amount)


class Affect(Command):
    """N20: a creature undergoes an effect that is nobody's action, such as a trap's."""

    who: str
    effect: Effect

    def _perform(self, tx: Transaction) -> None:
        check_effect(self.effect)
        _log(tx, self.who, "N20", f"subisce «{self.effect.name}»")
        if not any(each.pending for each in tx):  # else it lands with the blows of this instant
            tx.then(EndInstant(tx.round_is_due))
        tx.then(ApplyEffect(self.who, self.who, self.effect))


class Overrule(Command):
    """Set anything about a creature. What is left None stays as it is.

    `clear` may name `initiative`, to have it rolled again, and `deflects`, to follow the advice.
    """

    who: str
    _: KW_ONLY
    hp: int | None = None
    condition: Condition | None = None
    standing: Standing | None = None
    initiative: int | None = None
    position: int | None = None
    surprised: bool | None = None
    prone: bool | None = None
    deflects: bool | None = None
    hidden: bool | None = None
    effects: Sequence[ActiveEffect] | None = None
    sheet: Combatant | None = None
    clear: Sequence[str] = ()

    def _perform(self, tx: Transaction) -> None:
        before = tx[self.who]
        if self.sheet:
            _new_sheet(tx, before, self)
        wounds.set_health(tx, before.name, _health(tx[before.name], self))
        values = {
            name: value
            for name in ("standing", "initiative", "position", *FLAGS)
            if (value := getattr(self, name)) is not None
        }
        values |= {
            name: yes_or_no(FLAGS[name], values[name]) for name in values.keys() & FLAGS.keys()
        }
        if self.effects is not None:
            values["effects"] = tuple(self.effects)
        values |= {one_of("Valore da azzerare", name, CLEARABLE): None for name in self.clear}
        after = tx.change(before.name, **values)
        if after.standing != Standing.FIGHTING or after.helpless:
            tx.change(before.name, plan=None, spent=0)
        if after.initiative != before.initiative:
            _reorder(tx, after)
        if changes := _changes(before, after):
            _log(tx, before.name, "N07", listed(changes, most=len(changes)))
        rounds.review_soon(tx)


def _new_sheet(tx: Transaction, fighter: Fighter, command: Overrule) -> None:
    given = combatant(command.sheet)
    if given.name != fighter.name:
        raise RulesError(
            "In uno scontro un nome non si cambia: togli la creatura e aggiungila di nuovo."
        )
    sheet = replace(given, current_hp=None).on(given.side or fighter.side)
    unhurt = fighter.health.hp == fighter.sheet.hp
    hp = sheet.hp if unhurt else min(fighter.health.hp, sheet.hp)
    tx.change(fighter.name, sheet=sheet, health=replace(fighter.health, hp=hp))


def _health(fighter: Fighter, command: Overrule) -> Health:
    """PF and condition made to agree: whichever was given decides the other."""
    now, hp = fighter.health, command.hp
    if hp is not None:
        whole(f"PF di {fighter.name}", hp, -MAX_AMOUNT, fighter.sheet.hp)
    if command.condition is None:
        if hp is None or hp == now.hp:
            return now
        if hp > 0:
            return Health(hp)
        return Health(hp, Condition.DYING) if fighter.conscious else replace(now, hp=hp)
    condition = member("Condizione", Condition, command.condition)
    if hp is None:
        hp = max(1, now.hp) if condition == Condition.CONSCIOUS else min(0, now.hp)
    return Health(hp, condition, now.minutes if condition == now.condition else 0)


def _reorder(tx: Transaction, moved: Fighter) -> None:
    """Put back in line whoever a new initiative overtakes, unless their instant is under way."""
    now = [each for each in tx if each.turn == TurnState.NOW]
    shared = {each.initiative for each in now if each.name != moved.name}
    begun = any(each.turn == TurnState.DONE and each.initiative in shared for each in tx)
    back = {each.name for each in now if not begun or each.name == moved.name}
    for name in back:
        tx.change(name, turn=TurnState.WAITING)
    of_a_turn = AwaitPlan, PauseTurn, Act
    tx.agenda = [s for s in tx.agenda if not (isinstance(s, of_a_turn) and s.who in back)]


def _changes(before: Fighter, after: Fighter) -> list[str]:
    changes = [new for old, new in zip(_facts(before), _facts(after), strict=True) if old != new]
    return changes + (["ha una nuova scheda"] if before.sheet != after.sheet else [])


def _facts(who: Fighter) -> list[str]:
    """What could be said of a creature, in words that fit any gender."""
    effects, order = listed([f"«{effect.name}»" for effect in who.effects]), who.initiative
    return [
        f"ha {number(who.health.hp)} PF",
        _CONDITIONS[who.health.condition],
        _STANDINGS.get(who.standing, who.standing.value),
        "tira di nuovo l'iniziativa" if order is None else f"ha iniziativa {number(order)}",
        f"si trova a {number(who.position)} m",
        f"è sotto l'effetto di {effects}" if effects else "non è più sotto alcun effetto",
        "si fa cogliere di sorpresa" if who.surprised else "non si fa sorprendere",
        "è a terra" if who.prone else "è in piedi",
        _DEFLECTS[who.deflects],
        f"{'non ' * who.hidden}compare sullo schermo dei giocatori",
    ]
