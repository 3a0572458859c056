"""The home page's attack: one tap, and a result that fits a phone's first screen."""

from nos_rules import dice, nos
from nos_rules.dice.sources import Recorded
from nos_widgets import kit
from nos_widgets.figures import Figure
from nos_widgets.nos.attack import ADA, ORC
from nos_widgets.nos.attack_figures import against, hit_faces
from nos_widgets.notebook import InForce


class FirstAttack(kit.Panel):
    """Ada's sword against an orc, in the stance that the reader picks."""

    def __init__(self, settings: nos.Settings | None = None) -> None:
        self.settings = InForce("nos", settings)
        self.stance = kit.Buttons("Tipo di attacco", list(self.settings.value.stances))
        self.view = kit.View(self._faces, self.stance, self.settings)
        self.result = kit.View(str, self.stance, self.settings)
        self.button = kit.button("Tira l'attacco", self._roll, primary=True)
        parts = self.view, self.stance, self.button, self.result
        super().__init__("Ada attacca un orco", ["N10"], *parts)

    def _attack(self) -> nos.Attack:
        return nos.Attack(ADA, ORC, self.stance.value, settings=self.settings.value)

    def _faces(self, landed: int | None = None) -> Figure:
        attack = self._attack()
        return hit_faces(attack, against(attack), landed, large=True)

    def _roll(self) -> None:
        source = Recorded(dice.Seeded())
        if self.result.show(
            lambda: kit.explained(*nos.roll_attack(self._attack(), source).explanations)
        ):
            self.view.show(lambda: self._faces(next((roll.total for roll in source.rolls), None)))
