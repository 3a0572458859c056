"""Using up what a sheet counts, where no action is declared."""

from nos_rules.errors import RulesError, one_line, quoted, whole
from nos_rules.nos import rulings, supplies
from nos_rules.nos.equipment import Item, Weapon
from nos_rules.nos.fight.plan import done_by
from nos_rules.nos.fight.rounds import EndInstant
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.supplies import plan_for, spend
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.fight.wounds import ApplyEffect
from nos_rules.nos.spells import MAX_COUNT, Spell


class UseUp(Command):
    """Outside the rounds, use one of a sheet's items or spells: on a target, or on oneself."""

    who: str
    name: str
    target: str | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("usare un oggetto o un incantesimo senza spendere l'azione")
        fighter, name = tx[self.who], one_line("Che cosa", self.name)
        sheet, target = fighter.sheet, tx[self.target or self.who]
        if not fighter.conscious or fighter.helpless:
            raise RulesError(f"{fighter.name} ora non può agire.")
        if not target.present:
            raise RulesError(f"{target.name} non è più un bersaglio.")
        if not (means := supplies.named(sheet, name, Item) or supplies.named(sheet, name, Spell)):
            raise RulesError(f"Sulla scheda di {fighter.name} non c'è {quoted(name)}.")
        plan = plan_for(means, target.name if means.effect else None)
        verdict = f"{done_by(self.who, plan)}{spend(tx, self.who, means)}"
        tx.report(EventKind.ACTION, self.who, "N20", verdict, rulings.SUPPLIES)
        if means.effect:
            tx.then(ApplyEffect(self.who, target.name, means.effect), EndInstant(tx.round_is_due))


class Spend(Command):
    """At any moment, take uses off a count, such as a bow's, and do no more. Below 0 adds some."""

    who: str
    name: str
    times: int = 1

    def _perform(self, tx: Transaction) -> None:
        times = whole("Usi", self.times, -MAX_COUNT, MAX_COUNT)
        alike = [s for s in supplies.counted_supplies(tx[self.who].sheet) if s.name == self.name]
        if not alike:
            raise RulesError(f"La scheda di {self.who} non tiene il conto di {quoted(self.name)}.")
        supply = min(alike, key=lambda each: each.left == 0)
        verb = "usa" if times > 0 else "recupera"
        what = "munizioni di " if isinstance(supply, Weapon) else ""
        verdict = f"{verb} {what}«{supply.name}»{spend(tx, self.who, supply, times)}"
        tx.report(EventKind.ACTION, self.who, "N09", verdict, rulings.SUPPLIES)
