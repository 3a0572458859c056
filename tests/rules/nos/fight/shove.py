"""An edition with an action and two conditions of its own."""

from nos_rules import nos


class Shove(nos.Action):
    key, label = "spingere", "spinge"

    def objection(self, turn):
        return f"{turn.target.name} è già a terra." if "a terra" in turn.target.conditions else ""

    def preferred(self, turn):
        return turn.actor.strength > turn.target.strength

    def perform(self, turn):
        push = turn.roll("d20", nos.modifier(turn.actor.strength))
        if push > turn.roll("d20", nos.modifier(turn.target.strength), by=turn.target):
            turn.inflict("a terra")


ROUGH = (
    nos.Settings()
    .with_action(Shove)
    .with_condition("a terra", to_hit=-1, defense=-2)
    .with_condition("stordito", helpless=True)
)
