"""An edition's own actions and conditions, and what its rules see of a fight."""

import pytest

from nos_rules import RulesError
from nos_rules import hell_dawn as hd
from nos_rules.hell_dawn import commands as c
from nos_rules.hell_dawn.blow import attack_ac


class Shove(hd.Action):
    key, label = "spingere", "spinge"
    target: str

    def objection(self, turn):
        return f"{self.target} è già a terra." if "a terra" in turn.target.conditions else ""

    def preferred(self, turn):
        return turn.actor.strength > turn.target.strength

    def perform(self, turn):
        push = turn.roll(f"d{turn.actor.strength}")
        if push > turn.roll(f"d{turn.target.strength}", by=turn.target):
            turn.inflict("a terra", 2)


ROUGH = (
    hd.Settings()
    .with_action(Shove)
    .with_condition("a terra", to_hit=-1, defense=-2)
    .with_condition("stordito", helpless=True)
)
JOHN, MALCOM = (hd.Character(n, dexterity=4, strength=s) for n, s in (("John", 4), ("Malcom", 2)))


def begun(settings=ROUGH):
    return hd.Fight.start([JOHN], [MALCOM], settings=settings, begin=False).do(c.Begin())


def strike(fight):
    return fight.do(next(each for each in fight.choices() if isinstance(each, c.Strike)))


def test_the_automatic_player_shoves_and_the_condition_lasts_two_of_the_targets_turns():
    assert begun().choices()[0] == Shove("Malcom")
    fight = strike(begun().do(Shove("Malcom"), c.Roll(3), c.Roll(2)))
    assert (fight.blow.attacker, fight.blow.ac.total, fight.blow.defence.total) == ("Malcom", 3, 4)
    fight = fight.do(c.Report(hit=False))
    with pytest.raises(RulesError, match="già a terra"):
        fight.do(Shove("Malcom"))
    assert strike(fight).blow.defence.total == 2
    fight = fight.do(c.Pass(), c.Pass())
    assert (strike(fight).blow.defence.total, fight["Malcom"].styles) == (4, ())


def test_the_helpless_can_only_pass():
    fight = begun().do(c.Affect("John", "stordito"))
    assert fight.choices() == [c.Pass()]
    assert len(fight.do(c.Pass(), c.Pass()).choices()) > 1


def test_a_save_opens_without_its_action_says_so_and_asks_again():
    before = begun().do(Shove("Malcom"), c.Roll(3))
    assert hd.Fight.open(before.save(), ROUGH) == before
    fight = hd.Fight.open(before.save())
    assert (fight.missing_actions, "«spingere»" in fight.notice) == (("spingere",), True)
    assert str(fight.do(c.Roll(1)).question) == "Che cosa fa John?"
    with pytest.raises(RulesError, match="non hanno l'azione"):
        fight.undo().do(Shove("Malcom"))


def test_an_action_with_fields_that_a_save_cannot_hold_is_refused():
    class Throw(Shove):
        metres: int

    with pytest.raises(RulesError, match="altri campi"):
        ROUGH.with_action(Throw)


def test_a_rule_sees_the_fight_as_it_is():
    def wounded(attack, hand, pull, target, settings):
        who = attack.attacker
        lost = who.constitution - who.current_constitution + who.debilitating
        return attack_ac(attack, hand, pull, target, settings).plus("ferite", who.round - lost)

    fight = begun(hd.Settings().with_rules(attack_ac=wounded))
    assert strike(fight).blow.ac.total == 4 + 1
    fight = fight.do(c.Correct("John", JOHN.constitution - 2, 1), c.Pass(), c.Pass())
    assert strike(fight).blow.ac.total == 4 + 2 - 3


def test_so_do_the_rolls_to_hit_and_for_damage():
    def finishing(blow, source, settings):
        harm = hd.Harm(blow.target_sheet.current_constitution - blow.attacker_sheet.round)
        return hd.DamageRoll(harm, blow.strength)

    fight = begun(hd.Settings().with_rules(roll_damage=finishing)).do(c.Correct("Malcom", 7, 0))
    assert strike(fight).do(c.Roll(12))["Malcom"].constitution == 1
