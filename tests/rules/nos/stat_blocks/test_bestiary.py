from nos_rules import nos
from nos_rules.nos.bestiary import classics, search, search_text
from nos_rules.nos.roster.limits import AS_BESTIARY
from nos_rules.nos.roster.read import read_file


def test_the_classics_are_whole_creatures():
    assert len(classics()) >= 20
    assert all(who.routines or who.weapon for who in classics().values())
    assert all(who.notes.count(":") <= 1 and who.hit_dice for who in classics().values())
    troll, ghoul = classics()["Troll delle caverne"], classics()["Ghoul"]
    assert (troll.hp, troll.regeneration, troll.number_appearing) == (44, 3, "1d2")
    assert [bool(blow.on_hit) for blow in ghoul.attacks] == [False, False, True]
    assert not set(classics()) & set(nos.samples.MONSTERS)


def test_a_search_ignores_case_and_accents_and_puts_names_first():
    more = {**classics(), "Mòrto che cammina": nos.Combatant("Mòrto che cammina", 5, 9)}
    index = {name: search_text(name, more[name].notes) for name in sorted(more)}
    assert search(index, "MORTO") == [
        "Mòrto che cammina",
        "Ghoul",
        "Mummia",
        "Spettro",
        "Zombi",
    ]
    assert search(index, "caverne orso") == ["Orso delle caverne"]
    assert search(index, "") == sorted(more)


def test_three_thousand_creatures_are_exported_and_read_back():
    many = [*classics().values(), *(nos.Combatant(f"Ratto {n}", 2, 11) for n in range(3000))]
    assert read_file(nos.roster_csv(many), AS_BESTIARY) == many
