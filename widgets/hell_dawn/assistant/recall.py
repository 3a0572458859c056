"""What earlier attacks say of the scene. It comes from the saved steps, so a reload keeps it."""

from collections.abc import Iterator

from nos_rules.hell_dawn import Attack, Circumstances, Kind, Modifier, Target
from nos_rules.hell_dawn.circumstances import ORDINARY
from nos_rules.hell_dawn.fight import Fight
from nos_rules.saves import History


class Recall:
    """The attacks declared so far."""

    def __init__(self, history: History[Fight]) -> None:
        pending = (step.state.pending for step in reversed(history.steps[: history.at + 1]))
        self._attacks = [each.command.attack for each in pending if each and each.command.attack]

    def attack(self, name: str) -> Attack | None:
        """A character's last attack."""
        return next((each for each in self._attacks if each.attacker.name == name), None)

    def distance(self, one: str, other: str, otherwise: int) -> int:
        """How far apart two characters were when either last shot at the other."""
        between = (at for by, at in self._shots() if {by, at.character.name} == {one, other})
        return next((at.distance for at in between), otherwise)

    def circumstances(self, shooter: str, target: str) -> Circumstances:
        """Those of one character's last shot at another."""
        own = (at for by, at in self._shots() if (by, at.character.name) == (shooter, target))
        return next((at.circumstances for at in own), ORDINARY)

    def defence(self, name: str) -> tuple[Modifier, ...]:
        """The styles and skills with which a character last defended."""
        targets = (target for attack in self._attacks for target in attack.targets)
        return next((each.modifiers for each in targets if each.character.name == name), ())

    def _shots(self) -> Iterator[tuple[str, Target]]:
        for attack in self._attacks:
            if Kind.FIREARM in attack.kinds:
                yield from ((attack.attacker.name, target) for target in attack.targets)
