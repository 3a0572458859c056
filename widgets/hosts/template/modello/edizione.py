"""Un'edizione d'esempio. La spiega, riga per riga, manuale/regole-della-casa.md."""

from nos_rules import nos

NAME = "Ferite aperte"
LEAVE_OUT = ["hell_dawn"]

WEAPONS = [
    nos.Weapon("falcione", "1d10", initiative=-1),
    nos.Weapon("fionda pesante", "1d6", ranged=True, reach=20),
]


def wounded_strike_worse(attack):
    """Chi ha metà dei suoi PF, o meno, subisce il malus dei feriti agli attacchi."""
    who, terms = attack.attacker, nos.attack_modifiers(attack)
    if 2 * who.current_hp <= who.hp:
        return (*terms, attack.settings.term("wound_penalty", "ferite"))
    return terms


class Shove(nos.Action):
    """In mischia, d20 + FOR contro d20 + FOR: se fai di più, il nemico finisce a terra."""

    key, label = "spingere", "spinge"

    def objection(self, turn):
        return f"{turn.target.name} è già a terra." if "a terra" in turn.target.conditions else ""

    def preferred(self, turn):
        return turn.actor.strength >= turn.target.strength + 8

    def perform(self, turn):
        push = turn.roll("d20", nos.modifier(turn.actor.strength, turn.settings))
        stand = turn.roll("d20", nos.modifier(turn.target.strength, turn.settings), by=turn.target)
        if push > stand:
            turn.inflict("a terra")
        else:
            turn.tell(f"{turn.target.name} resta in piedi")


NOS = (
    nos.Settings()
    .with_setting(
        "wound_penalty",
        -2,
        range(-10, 1),
        key="malus_feriti",
        label="Malus dei feriti",
        rule="C01",
        reason="L'autore di NOS ha pensato a dei malus legati ai PF, senza mai farne una regola.",
    )
    .with_rules(attack_modifiers=wounded_strike_worse)
    .with_action(Shove)
    .with_condition("a terra", to_hit=-2, defense=-2)
)
