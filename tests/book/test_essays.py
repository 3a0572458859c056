"""The laboratory's conclusions are Markdown. Each must say what its page's own cells compute."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from nos_rules import nos
from nos_widgets.contents import PAGES
from tests.book import notebooks

LABEL = "**Con le regole di partenza**"  # since an edition's cells may compute otherwise
MANY = 2000  # delves: a share near a quarter is then right within 3 points


def essay(name):
    """The names that a page defines, and `says`, which looks for a phrase in its conclusions."""
    (page,) = (page for page in PAGES if page.path == f"laboratorio/{name}.ipynb")
    names, cells = {}, notebooks.cells(page)
    for cell in cells:
        if cell.cell_type == "code" and not notebooks.is_live(cell):
            notebooks.run(cell, names)
    conclusions = "\n".join(cell.source for cell in cells if LABEL in cell.source)

    def says(phrase, *chances):
        assert phrase.format(*(f"{float(each):.0%}" for each in chances)) in conclusions

    def about(phrase, stated, estimate, margin):
        says(phrase.format(stated))
        assert estimate == pytest.approx(stated, abs=margin), phrase

    return SimpleNamespace(**names, says=says, about=about)


def test_the_author_s_questions():
    e = essay("domande")
    hostile = (e.chance("ostile", 10, die) for die in ("d12", "2d6"))
    e.says("il {} degli incontri con il d12 e il {} con 2d6", *hostile)
    e.says(f"Carisma {e.peaceful('d12')} con il d12, o {e.peaceful('2d6')} con 2d6")
    risks = map(e.trouble, ([max(e.scores)], [min(e.scores)], e.scores))
    e.says("lo {} con il CAR più alto, il {} con il più basso e il {} con un tiro", *risks)
    e.says("più alto è dell'{}", e.trouble([max(x.charisma for x in e.party if x.name != "Lapo")]))
    first = map(e.first.get, ("d6", "d12", "d20"))
    e.says("nel {} dei casi con il d6, nel {} con il d12 e nel {} con il d20", *first)
    e.says("nel {} degli scontri persino con il d20", min(e.any_tie(die, 6) for die in e.DICE))
    e.about("circa il {}% degli attacchi", 3, 100 * e.wasted("a caso", e.before, 1000), 1)
    e.about("circa il {}% se tutti", 13, 100 * e.wasted("il più debole", e.before, 1000), 1)
    assert e.wasted("il più debole", e.on_turn) == 0
    wins = (e.win(stance, e.before) for stance in ("semplice", "brutale"))
    e.says("vince il {} dei duelli con l'attacco semplice e il {} con quello brutale", *wins)
    e.says("il brutale sale al {}", e.win("brutale", e.on_turn))
    e.says(f"chi ha {max(n for n in range(1, 30) if not e.wavers(replace(e.orc, hp=n)))} PF o meno")
    e.says(f"ne ha {e.orc.hp}, tira solo se resta con {max(e.wavers(e.orc))} PF")
    e.says("e cede nel {} dei duelli", e.routs(e.orc))
    e.says("pavido, cede nel {}", e.routs(replace(e.orc, temperament="pavido")))


def test_what_an_advantage_is_worth():
    e = essay("duello")
    assert e.ranking[0] == "2 deflessioni"
    e.says("dal {} al {} di vittorie", e.duel(), e.wins["2 deflessioni"])
    e.says("solo al {}", e.wins["agire prima"])
    assert e.duel(deflections=2, foe_deflections=2) < 0.5


def test_what_the_maps_show():
    e = essay("tattica")
    ways = map(e.chances.get, ("semplice", "brutale", "con la mappa"))
    e.says("nel {} dei duelli con l'attacco semplice, nel {} con quello brutale e nel {}", *ways)
    e.says("difensivo scende al {}", e.chances["difensivo"])
    shares = {name: e.defensive(foe) for name, foe in e.monsters.items()}
    assert (len(shares), [name for name in shares if shares[name]]) == (8, ["Brigante", "Troll"])
    e.says("sei degli otto mostri")
    assert max(shares["Troll"], e.wins(e.monsters["Troll"])["con la mappa"]) < 0.01
    e.says("il brigante, con il {} delle caselle", shares["Brigante"])
    assert e.defensive(e.quick) < 0.01
    generous = (replace(e.settings, defensive_armor_class=bonus) for bonus in (3, 5))
    shares = (e.defensive(e.monsters["Orco"], rules) for rules in generous)
    e.says("con +3 alla CA prende il {} delle caselle, con +5 il {}", *shares)


def test_the_brutal_attack_over_a_whole_adventure():
    e = essay("studio")

    def delve(stance="semplice", delves=MANY, **options):
        result = e.delve(stance, delves=delves, **options)
        through, dead = 100 * result.win, 100 * result.any_death[-1]
        return SimpleNamespace(through=through, dead=dead, hp=result.hp_left[-1], whole=result)

    assert not any(who.items or who.spells for who in e.party)
    rooms = [e.alone(room, 1000) for room in e.dungeon]
    assert {nos.verdict(each).word for each in rooms} == {"alla portata"}
    assert sum(each.hp_lost for each in rooms) == pytest.approx(50, abs=4)
    e.says(f"una cinquantina di PF, e la compagnia ne ha {e.full}")

    simple, brutal = delve(), delve("brutale")
    assert nos.verdict(simple.whole).word == "alla portata"
    e.about("in fondo circa il {}% delle spedizioni", 99, simple.through, 1)
    e.about("circa il {}% perde qualcuno", 2, simple.dead, 1)
    e.says(f"ne arriva in fondo il {int(brutal.through)}% o più")
    assert brutal.hp == pytest.approx(simple.hp, abs=1)
    e.about("perde qualcuno circa il {}%", 23, delve("difensivo").dead, 3)
    pairs = zip(e.dungeon, simple.whole.fights, brutal.whole.fights, strict=True)
    saved = {room: one.hp_lost - other.hp_lost for room, one, other in pairs}
    assert [room for room in saved if 0.5 < saved[room] < 2.5] == ["Sala degli orchi"]

    heavy, light = (e.with_penalty(n, delves=MANY).hp_left[-1] - simple.hp for n in (7, 3))
    assert heavy < -2
    e.about("brutale lascia circa {} PF in più", 4, light, 1)

    rested, home = delve(rest=[0, 0, 0, 10]), delve(turn_back=1 / 3)
    assert max(rested.dead, home.dead) < 1
    e.about("solo l'{}% circa", 86, home.through, 3)

    # A difference between two estimates takes more delves to be as sure.
    bare, bare_brutal = (delve(way, 3 * MANY, deflecting="mai") for way in ("semplice", "brutale"))
    assert nos.verdict(bare.whole).word == "rischioso"
    e.about("in fondo circa il {}% delle spedizioni", 76, bare.through, 3)
    e.about("circa il {}% perde qualcuno", 29, bare.dead, 3)
    assert bare_brutal.through == pytest.approx(bare.through, abs=3)
    e.about("circa il {}% delle spedizioni conta un morto", 74, delve(settings=e.no_pause).dead, 3)
    late = delve("brutale", settings=e.on_turn).hp - delve(settings=e.on_turn).hp
    e.about("circa {} PF più di quello semplice", 7, late, 1)
