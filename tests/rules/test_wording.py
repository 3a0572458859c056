"""Results in which a zero would read badly."""

from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.nos import Weapon
from nos_rules.nos.combatant import routine_text


def test_an_effect_that_has_just_begun_counts_no_turns():
    just, longer = (str(Effect(EffectKind.STALKING, "Ann", "Bob", turns)) for turns in (0, 2))
    assert just.startswith("Ann si nasconde a Bob: ")
    assert longer.startswith("Ann si nasconde a Bob da 2 turni: ")


def test_a_harmless_attack_has_only_its_name():
    claw, call = Weapon("artiglio", "1d4"), Weapon("richiamo", "0", adds_strength=False)
    assert routine_text([claw, claw, call]) == "2 × artiglio (1d4), richiamo"
