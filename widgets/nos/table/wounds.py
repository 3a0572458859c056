"""PF lost and regained at one tap, beside whatever else a round makes likely."""

from collections.abc import Iterator
from functools import partial

from nos_rules.core import Command
from nos_rules.nos import Item, Spell, Weapon
from nos_rules.nos.fight import Deed, Fighter, Phase, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.health import MAX_AMOUNT
from nos_rules.nos.supplies import count_text, counted_supplies
from nos_widgets import kit
from nos_widgets.nos.table.session import FighterForm, TableSession, acting

MOST_KEYS = 20
MOST_TARGETS = 24  # the form for other actions lists them all


class _AmountForm(FighterForm):
    """The numbers come last, so that on a phone they are always under the same thumb."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.question, self.numbers = kit.View(), kit.Keypad()
        self.numbers.show(
            [
                *(self.key(str(n), partial(self.command, n), "face") for n in _amounts()),
                kit.Key("più", self._ask_larger, "face"),
            ]
        )
        self.larger = kit.Number("Quanti PF", MOST_KEYS + 1, 1, MAX_AMOUNT)
        confirm = self.button("Conferma", lambda: self.command(self.larger.value), primary=True)
        self._typed = kit.row(self.larger, confirm)

    def command(self, amount: int) -> Command:
        """What a number does."""
        raise NotImplementedError

    def ask(self, question: str, keys: list[kit.Key]) -> None:
        """Offer the numbers under a question, and some keys above it."""
        self.offer(keys)
        self.question.show(lambda: kit.note(question))
        self.children = self.message, self.keypad, self.question, self.numbers

    def _ask_larger(self) -> None:
        self.children = self.message, self.question, self._typed


def _amounts() -> range:
    return range(1, MOST_KEYS + 1)


class WoundForm(_AmountForm):
    """The damage; and what a combatant can give up for the blow, or use up."""

    def command(self, amount: int) -> Command:
        return c.Hurt(self.name, amount)

    def reset(self) -> None:
        who = self.fighter
        resistance = f" Da un colpo togli {who.sheet.resistance} di resistenza."
        question = "Quanti PF perde?" + resistance * bool(who.sheet.resistance)
        self.ask(question, [*self._deflections(who), *self._supplies(who)])

    def _deflections(self, who: Fighter) -> Iterator[kit.Key]:
        """A guided fight asks for them by itself."""
        if self.fight.options.tracking and self.fight.phase == Phase.ROUNDS:
            for slot in self.fight.deflections(who.name):
                yield self.key("Deflette", c.DeflectBlow(who.name, slot), "due", f"con {slot}")

    def _supplies(self, who: Fighter) -> Iterator[kit.Key]:
        if not who.conscious:
            return
        for each in usable(who):
            verb = "Usa" if isinstance(each, Item) else "Lancia"
            yield kit.Key(f"{verb} {count_text(each)}", partial(self._use, each))
        for held in counted_supplies(who.sheet) if self.fight.options.tracking else ():
            if isinstance(held, Weapon) and held.left:
                yield self.key(f"Tira con {count_text(held)}", c.Spend(who.name, held.name))

    def _use(self, means: Spell | Item) -> None:
        """One drinks one's own potion: another's is among the cures."""
        plans = self.fight.plans(self.name, means)
        own = isinstance(means, Item) and not (means.effect and means.effect.hostile)
        if plans and (own or not plans[0].target):
            self.give(acting(self.fight, self.name, plans[0]))
            return
        targets = plans[:MOST_TARGETS]
        self.offer([self.key(p.target or "", acting(self.fight, self.name, p)) for p in targets])
        question = f"{means.name}: su chi?" if plans else f"{means.name}: non ci sono bersagli."
        self.question.show(lambda: kit.note(question))
        self.children = self.message, self.question, self.keypad


def usable(who: Fighter) -> list[Spell | Item]:
    """Its items and spells that are not used up."""
    held: list[Spell | Item] = [*who.sheet.items, *who.sheet.spells]
    return [each for each in held if each.left != 0]


class HealingForm(_AmountForm):
    """The PF regained, or the help of a companion."""

    def command(self, amount: int) -> Command:
        return c.Heal(self.name, amount)

    def reset(self) -> None:
        self.ask("Quanti PF recupera?", list(self._help(self.fighter))[:MOST_TARGETS])

    def _help(self, patient: Fighter) -> Iterator[kit.Key]:
        fight = self.fight
        for who in (f for f in fight.fighters if f.side == patient.side and f.fighting):
            for means in usable(who):
                plans = (
                    fight.plans(who.name, means) if means.effect and means.effect.healing else []
                )
                for plan in (each for each in plans if each.target == patient.name):
                    yield self.key(
                        f"{who.name}: {count_text(means)}", acting(fight, who.name, plan)
                    )
            if patient.dying and fight.phase == Phase.ROUNDS:
                bandage = acting(fight, who.name, Plan(Deed.BANDAGE, patient.name))
                yield self.key(f"{who.name} fascia", bandage)
