"""Two fighters who trade blows: how they stand, and the last blow as a figure."""

from dataclasses import dataclass, replace

from nos_rules import dice
from nos_rules.dice.sources import Recorded
from nos_rules.explain import Explanation
from nos_rules.nos import Attack, Combatant, Health, Settings, Weapon, deflect
from nos_rules.nos.deflection import Slot
from nos_rules.nos.health import Condition, starting_health
from nos_rules.nos.routine import roll_routine
from nos_widgets import figures
from nos_widgets.figures import Figure
from nos_widgets.nos.attack_figures import against, hit_faces

BLOW_HEIGHT = 150
HIGHEST_TOTAL = 30
FACES = figures.caption(
    "Ogni faccia del dado, con il totale a cui porta. Quelle colorate colpiscono."
)


@dataclass(frozen=True)
class Contender:
    """A fighter with the gear that it has left, and the PF that the last blow has cost it."""

    sheet: Combatant
    health: Health
    lost: int = 0

    @classmethod
    def fresh(cls, who: Combatant) -> "Contender":
        """As its sheet has it."""
        return cls(who, starting_health(who))

    @property
    def standing(self) -> bool:
        """Whether it can still fight."""
        return self.health.condition == Condition.CONSCIOUS

    @property
    def now(self) -> Combatant:
        """The sheet, with the PF that it has left."""
        return replace(self.sheet, current_hp=max(0, self.health.hp))

    def gauge(self) -> Figure:
        """Its PF."""
        state = "" if self.standing else self.health.condition
        return figures.gauge(self.sheet.name, self.health.hp, self.sheet.hp, self.lost, state)


@dataclass(frozen=True)
class RolledAttack:
    """One attack or one creature's several, as they were rolled."""

    attack: Attack
    rolls: tuple[dice.Roll, ...]
    explanations: tuple[Explanation, ...]
    struck: int  # the place of the side that it was aimed at
    deflectable: bool


@dataclass(frozen=True)
class Exchange:
    """The attacker and the target, after the `last` blow."""

    sides: tuple[Contender, ...]
    last: RolledAttack | None = None

    @classmethod
    def between(cls, *fighters: Combatant) -> "Exchange":
        """Before the first blow."""
        return cls(tuple(map(Contender.fresh, fighters)))

    @property
    def over(self) -> bool:
        """Whether one of the two is down."""
        return not all(side.standing for side in self.sides)

    def strike(
        self, struck: int, attack: Attack, routine: tuple[Weapon, ...], source: dice.Source
    ) -> "Exchange":
        """After this attack on one side."""
        recorded, side = Recorded(source), self.sides[struck]
        result = roll_routine(attack, routine, recorded)
        lone_hit = bool(result.hits) and not routine[1:]
        blow = RolledAttack(attack, tuple(recorded.rolls), result.explanations, struck, lone_hit)
        return self._with(
            Contender(side.sheet, result.health, side.health.hp - result.health.hp), blow
        )

    def deflected(self, slot: Slot, settings: Settings) -> "Exchange":
        """With the last blow stopped by an item."""
        assert self.last
        side = self.sides[self.last.struck]
        deflection = settings.rule(deflect)(side.sheet, slot, dice.Seeded(), True, settings)
        told = self.last.explanations[0], deflection.explanation
        blow = replace(self.last, rolls=self.last.rolls[:1], explanations=told, deflectable=False)
        return self._with(Contender(deflection.defender, Health(side.health.hp + side.lost)), blow)

    def _with(self, side: Contender, blow: RolledAttack) -> "Exchange":
        sides = [replace(each, lost=0) for each in self.sides]
        sides[blow.struck] = side
        return Exchange(tuple(sides), blow)

    def figure(self, next_attack: Attack) -> Figure:
        """Both sides' PF, over the last blow, or else over the faces on which the next one hits."""
        if self.last:
            blow = _fallen_dice(self.last)
        else:
            blow = figures.stack(hit_faces(next_attack, against(next_attack), large=True), FACES)
        gauges = (side.gauge() for side in self.sides)
        return figures.stack(*gauges, replace(blow, height=BLOW_HEIGHT))


def _fallen_dice(blow: RolledAttack) -> Figure:
    to_hit, attack = blow.explanations[0], blow.attack
    end = max(HIGHEST_TOTAL, attack.armor_class + 2, to_hit.total)
    verdict = to_hit.verdict.partition(" (")[0]
    return figures.stack(
        figures.thrown(blow.rolls).titled(f"Attacca {attack.attacker.name}", verdict),
        figures.sum_bar(to_hit, end, attack.armor_class),
    )
