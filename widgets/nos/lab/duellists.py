"""The two fighters of a duel, as the laboratory's panels ask for them."""

from nos_rules.nos.combatant import Combatant, combatant
from nos_widgets import kit
from nos_widgets.nos.picking.picker import Picker


class Duellists(kit.Form[tuple[Combatant, Combatant]]):
    """The hero and the foe: those given, or else Ada and the orc."""

    def __init__(self, hero: Combatant | None = None, foe: Combatant | None = None) -> None:
        super().__init__()
        self.hero = self.add(Picker("Personaggio", combatant(hero) if hero else "Ada"))
        self.foe = self.add(Picker("Avversario", combatant(foe) if foe else "Orco"))
        self.children = (kit.row(self.hero, self.foe),)

    def read(self) -> tuple[Combatant, Combatant]:
        return self.hero.value, self.foe.value

    def write(self, value: tuple[Combatant, Combatant]) -> None:
        self.hero.value, self.foe.value = value
