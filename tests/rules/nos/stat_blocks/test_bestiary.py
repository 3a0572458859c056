from dataclasses import replace

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import bestiary
from nos_rules.nos.bestiary import AS_BESTIARY, Bestiary, classics, search
from nos_rules.nos.roster.read import read_file

OWN = Bestiary().with_creatures(classics().values())


def test_the_classics_are_whole_creatures():
    assert len(classics()) >= 20
    assert all(who.routines or who.weapon for who in classics().values())
    assert all(who.notes.count(":") <= 1 and who.hit_dice for who in classics().values())
    troll, ghoul = classics()["Troll delle caverne"], classics()["Ghoul"]
    assert (troll.hp, troll.regeneration, troll.number_appearing) == (44, 3, "1d2")
    assert [bool(blow.on_hit) for blow in ghoul.attacks] == [False, False, True]
    assert not set(classics()) & set(nos.samples.MONSTERS)


def test_a_search_ignores_case_and_accents_and_puts_names_first():
    more = OWN.with_creatures([nos.Combatant("Mòrto che cammina", 5, 9)])
    assert search(more.index, "MORTO") == [
        "Mòrto che cammina",
        "Ghoul",
        "Mummia",
        "Spettro",
        "Zombi",
    ]
    assert search(more.index, "caverne orso") == ["Orso delle caverne"]
    assert search(more.index, "") == list(more)


def test_a_namesake_is_replaced_and_the_rest_is_kept():
    tougher = replace(OWN["Ogre"], hp=99)
    stored = Bestiary.from_text(OWN.with_creatures([tougher]).without("Zombi").to_text())
    assert dict(stored) == {n: w for n, w in classics().items() if n != "Zombi"} | {"Ogre": tougher}


def test_three_thousand_creatures_are_exported_and_read_back():
    many = [*classics().values(), *(nos.Combatant(f"Ratto {n}", 2, 11) for n in range(3000))]
    assert read_file(nos.roster_csv(many), AS_BESTIARY) == many


def test_its_limit(monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_CREATURES", len(OWN))
    with pytest.raises(RulesError, match="limite del bestiario"):
        OWN.with_creatures([nos.Combatant("Uno di troppo", 1, 1)])


@pytest.mark.parametrize("text", ["", "[]", '{"version":1,"creatures":[{"name":3}]}', "[" * 99_999])
def test_a_damaged_one_is_refused(text):
    with pytest.raises(RulesError, match=r"danneggiato|annidato"):
        Bestiary.from_text(text)
