"""The playground's fight: its figure, and the buttons with which the two strike and deflect."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Combatant
from nos_rules.nos.deflection import Slot, deflectors
from nos_widgets import kit
from nos_widgets.kit import light
from nos_widgets.nos.attack_figures import answer
from nos_widgets.nos.exchange import Exchange

ATTACKER, TARGET = range(2)


class Blows(light.Box):
    """`form` gives the attack, and the place of its routine among the attacker's.
    Its `stance` is shown here, so that all that a fight needs is on one screen.

    Wounds last until the reader changes a fighter, or rolls again after one has fallen.
    """

    def __init__(self, form: kit.Form[tuple[Attack, int]], stance: kit.Field[str]) -> None:
        self._form, self._fighters = form, tuple[Combatant, ...]()
        # Typed dice are applied again at each key, so their blow is not settled yet.
        self._settled = self.exchange = self._rolled = Exchange(())
        kit.watch(self._follow, form)
        self._follow()
        self.roller, self.keypad = kit.Roller(self._attack, form), kit.Keypad()
        self.view = kit.View(lambda: self.exchange.figure(self._next(self.exchange)), form)
        self.roller.observe(self._show_roll, "rolled")
        kit.watch(self._offer, form)
        self._offer()
        rolling, result = self.roller.children
        self.roller.children = rolling, self.keypad, result
        super().__init__((self.view, stance, self.roller), _dom_classes=("nos-column",))

    def _follow(self) -> None:
        chosen = kit.valid(self._form)
        if chosen and (fighters := (chosen[0].attacker, chosen[0].target)) != self._fighters:
            self._fighters = fighters
            self._settled = self.exchange = Exchange.between(*fighters)

    def _next(self, exchange: Exchange) -> Attack:
        attacker, target = (side.now for side in exchange.sides)
        return replace(self._form.value[0], attacker=attacker, target=target)

    def _attack(self, source: dice.Source) -> Markup:
        _, place = self._form.value
        before = Exchange.between(*self._fighters) if self._settled.over else self._settled
        attack = self._next(before)
        routines = attack.attacker.attack_options
        routine = routines[min(place, len(routines) - 1)]  # it may have deflected with one
        self._rolled = before.strike(TARGET, attack, routine, source)
        return _told(self._rolled)

    def _show_roll(self, _change: object) -> None:
        self.exchange = self._rolled if self.roller.rolled else self._settled
        if not self.roller.typed.control.value.strip():
            self._settled = self.exchange
        self.view.refresh()
        self._offer()

    def _answer(self) -> Exchange:
        attack = answer(self._next(self.exchange))
        return self.exchange.strike(ATTACKER, attack, attack.attacker.attacks, dice.Seeded())

    def _deflect(self, slot: Slot) -> Exchange:
        return self.exchange.deflected(slot, self._form.value[0].settings)

    def _offer(self) -> None:
        """What can be done now, besides attacking."""
        last, sides, steps = self.exchange.last, self.exchange.sides, {}
        if last and not self.exchange.over:
            steps[f"Risponde {sides[TARGET].sheet.name}"] = self._answer
        if last and last.deflectable:
            who = sides[last.struck].sheet
            for slot in deflectors(who):
                steps[f"{who.name} deflette: {slot}"] = partial(self._deflect, slot)
        if last:
            steps["Ricomincia"] = lambda: Exchange.between(*self._fighters)
        self.keypad.show(kit.Key(name, partial(self._take, step)) for name, step in steps.items())
        kit.set_visible(self.keypad, bool(steps))

    def _take(self, step: Callable[[], Exchange]) -> None:
        def taken() -> Markup:
            self._settled = self.exchange = step()
            return _told(self.exchange)

        self.roller.typed.set("", notify=False)
        self.roller.result.show(taken)
        self.view.refresh()
        self._offer()


def _told(exchange: Exchange) -> Markup:
    fallen = (kit.note(f"{each.sheet.name} cade.") for each in exchange.sides if not each.standing)
    return kit.join(kit.explained(*(exchange.last.explanations if exchange.last else ())), *fallen)
