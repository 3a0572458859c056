"""One fight of an encounter, blow by blow: the table's own engine, played with the same tactics."""

from dataclasses import replace

from nos_rules import dice
from nos_rules.explain import Explanation
from nos_rules.nos.attack import Attack, Stance, roll_damage
from nos_rules.nos.combatant import Side, opposite
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight import Deed, Fight, Options, Plan, Played, commands, items, step
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.state import Phase, Topic
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.tactics import Deflecting, Targeting, deflects_up_to, sacrifices

MAX_LINES, MAX_ROUNDS = 1500, 50  # more than anybody reads


def sample_fight(encounter: Encounter, seed: int | None = None) -> Played:
    """Play an encounter once, to its end or to a limit of length. For odds, use the simulator."""
    player = _Player(encounter, seed)
    player.do(commands.Begin())
    while player.fight.phase == Phase.ROUNDS:
        if len(player.log) >= MAX_LINES or player.fight.round >= MAX_ROUNDS:
            break
        player.do(player.answer())
    return Played(player.fight, tuple(player.log))


class _Player:
    """Answers the table's questions for both sides."""

    def __init__(self, encounter: Encounter, seed: int | None) -> None:
        self._encounter, self._source = encounter, dice.Seeded(seed)
        self.fight = Fight(settings=encounter.settings, options=Options(distances=False))
        self.log: list[Explanation] = []
        self._danger: dict[str, float] = {}
        for side in Side:
            self.do(commands.Join(encounter.members(side), side))
        for side in Side:
            names = [each.name for each in self.fight.fighters if each.side == side]
            if encounter.tactics_of(opposite(side)).targeting == Targeting.DANGEROUS:
                self._danger |= zip(names, encounter.dangers(side), strict=True)
        for each in self.fight.fighters:
            deflects = encounter.deflecting(each.sheet, each.side) != Deflecting.NEVER
            caught = each.side == encounter.surprised
            ruled = commands.Overrule(each.name, surprised=caught, deflects=deflects)
            self.fight, _ = step(self.fight, ruled, self._source)  # a premise, and no event

    def do(self, command: commands.Command) -> None:
        self.fight, told = step(self.fight, command, self._source)
        self.log += told

    def answer(self) -> commands.Command:
        question = self.fight.question
        assert question
        if question.topic == Topic.PLAN:
            return commands.Declare(question.who, self._plan(self.fight[question.who]))
        if question.topic == Topic.DEFLECT:
            return commands.Deflect(self._sacrifice(self.fight[question.who]))
        if question.topic == Topic.TURN and (plan := self._rearmed(self.fight[question.who])):
            return commands.Declare(question.who, plan)
        others = {
            Topic.ROLL: commands.Roll(),
            Topic.MORALE: commands.CallMorale(None if self._encounter.morale else True),
            Topic.GIVE_UP: commands.GiveUp(),
        }
        return others.get(question.topic, commands.Proceed())

    def _plan(self, fighter: Fighter) -> Plan:
        if fighter.reloading(fighter.sheet.wielded) is not None:
            return Plan(Deed.RELOAD)
        tactics = self._encounter.tactics_of(fighter.side)
        enemies = [e for e in self.fight.fighters if e.fighting and e.side != fighter.side]
        if tactics.targeting != Targeting.RANDOM:
            first = min(map(self._rank, enemies))
            enemies = [each for each in enemies if self._rank(each) == first]
        place = self._source.roll(f"d{len(enemies)}").total - 1 if len(enemies) > 1 else 0
        return Plan(target=enemies[place].name, stance=Stance(tactics.stance), draw=_spare(fighter))

    def _rank(self, enemy: Fighter) -> tuple[float, int]:
        return -self._danger.get(enemy.name, 0.0), enemy.health.hp

    def _rearmed(self, fighter: Fighter) -> Plan | None:
        """One that has lost its weapon since it declared an attack draws another as it strikes."""
        plan, spare = fighter.plan, _spare(fighter)
        if plan and plan.deed == Deed.ATTACK and spare and plan.draw != spare:
            return replace(plan, draw=spare)
        return None

    def _sacrifice(self, target: Fighter) -> Slot | None:
        attacker = self.fight[self.fight.agenda[-1].who]
        stance = Stance(self._encounter.tactics_of(attacker.side).stance)
        attack = Attack(
            items.striking(attacker), target.sheet, stance, settings=self.fight.settings
        )
        worst = roll_damage(attack, self._source, maximum=True).total
        slot = sacrifices(target.sheet)[0]
        left = target.health.hp - (target.pending.damage if target.pending else 0)
        policy = self._encounter.deflecting(target.sheet, target.side)
        return slot if 0 < left <= deflects_up_to(policy, slot, worst) else None


def _spare(fighter: Fighter) -> str | None:
    empty_handed = not items.striking(fighter).weapon
    return fighter.sheet.spares[0].name if empty_handed and fighter.sheet.spares else None
