import random
import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, dice, nos
from nos_rules.errors import RulesWarning
from nos_rules.nos.roster import printed
from nos_rules.nos.stat_blocks import read, read_stat_blocks
from tests.rules.nos.stat_blocks.samples import BLOCKS, GUARDIAN, JACKAL, TOAD

NAMES = [expected.partition("|")[0] for _, expected in BLOCKS]
DUMMY = nos.Combatant("Fantoccio", 99, 10)


def brief(who):
    def blow(weapon):
        bonus = sum(term.value for term in nos.Attack(who, DUMMY, weapon=weapon).modifiers)
        return f"{weapon.name} {weapon.damage} {bonus:+}"

    routines = " / ".join(", ".join(map(blow, routine)) for routine in who.attack_options)
    return "|".join(map(str, (who.name, who.hp, who.armor_class, who.morale, who.speed, routines)))


def briefs(text):
    return [block.problem or brief(block.combatant) for block in read.scan(text)]


def one(text):
    [block] = read.scan(text)
    return block


@pytest.mark.parametrize(("text", "expected"), BLOCKS, ids=NAMES)
def test_a_block_as_some_book_prints_it(text, expected):
    assert briefs(text) == [expected]
    assert briefs(text.replace("\n", "\r\n").replace(" ", "\xa0")) == [expected]


@pytest.mark.parametrize(("text", "expected"), BLOCKS, ids=NAMES)
def test_lines_broken_by_a_pdf_change_nothing(text, expected):
    for width in range(30, 75, 7):
        broken = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
        assert briefs(broken) == [expected], broken


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_many_blocks_at_once_in_any_order(gap):
    for seed in range(4):
        shuffled = random.Random(seed).sample(BLOCKS, len(BLOCKS))
        shuffled = [
            each for each in shuffled if gap != "\n" or "\n" not in each[0] or each[1][0].isupper()
        ]
        found = briefs(gap.join(text for text, _ in shuffled))
        assert found == [expected for _, expected in shuffled]


def test_several_creatures_in_one_paragraph():
    text = "Topo: CA 11, pf 2, Att morso (1). Re dei topi: CA 13, pf 9, Att morso (1d4)."
    assert [(who.name, who.hp) for who in read_stat_blocks(text)] == [
        ("Topo", 2),
        ("Re dei topi", 9),
    ]


def test_a_block_that_lost_its_line_ends():
    assert briefs(GUARDIAN.removeprefix("## ").replace("\n", " ")) == briefs(GUARDIAN)
    assert briefs(TOAD.replace("\n", " ")) == briefs(TOAD)


def test_a_word_split_at_the_end_of_a_line():
    broken = GUARDIAN.replace("Multiattacco", "Multiat-\ntacco").replace("mischia", "mi-\nschia")
    assert read_stat_blocks(broken) == read_stat_blocks(GUARDIAN)


def test_strength_is_not_added_a_second_time():
    [guardian] = read_stat_blocks(GUARDIAN)
    scores = guardian.strength, guardian.dexterity, guardian.constitution, guardian.charisma
    assert scores == (16, 9, 14, 6)
    blow = nos.roll_attack(nos.Attack(guardian, DUMMY), dice.Typed("5 4"))
    assert (blow.explanations[0].total, blow.damage) == (5 + 5, 4 + 3)


def test_the_account_of_what_was_converted_and_what_was_left():
    [toad] = found = read_stat_blocks(TOAD)
    [block] = found.blocks
    assert (toad.hit_dice, toad.number_appearing, toad.level) == ("3d8", "1d4", 3)
    assert (toad.notes, block.remarks, block.unread) == ("CA: s", ("CA: s",), ())
    told = " ".join(block.converted)
    for conversion in ("«3*»: 3d8", "PF: 13, la media", "«20'»: 6 m", "competenza +3"):
        assert conversion in told.replace("«3»", "«3*»")


def test_nothing_is_dropped():
    notes = one(BLOCKS[NAMES.index("Mud Imp")][0]).combatant.notes
    for words in (
        "river banks",
        "D14 W15",
        "9 with king",
        "Chaotic",
        "6d10",
        "R (C)",
        "Hates salt",
    ):
        assert words in notes
    assert "breath" in one(BLOCKS[NAMES.index("Ash Wyrm")][0]).combatant.notes


def test_what_a_hit_also_does():
    def effect(name):
        return one(BLOCKS[NAMES.index(name)][0]).combatant.wielded.on_hit

    assert effect("Well Wight") == nos.Effect("paralisi", save="COS", rounds="2d4", helpless=True)
    ghoul = one("Ghoul: AC 14, HD 2, Attacks: 2 claws/1 bite, Damage: 1d4/1d6, all plus paralysis")
    assert [blow.on_hit.name for blow in ghoul.combatant.attacks] == ["paralisi"] * 3
    assert effect("Rana velenosa") == nos.Effect("veleno", save="COS")
    assert effect("Tessitrice d'ombra") == nos.Effect("veleno", save="COS", damage="2d8")


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("Special: regenerates 3 hp per round", 3),
        ("Rigenerazione 2", 2),
        ("\nRegeneration: 3 rounds after a wound, it regains 4hp each round.", 4),
        ("\nRigenerazione. Recupera 10 punti ferita a ogni turno.", 10),
        ("Special: hates fire", 0),
    ],
)
def test_regeneration(words, points):
    assert one(f"Troll: AC 15, HD 6, Att 1 × bite (1d10); {words}").combatant.regeneration == points


def test_claws_are_natural_and_bows_shoot():
    [who] = read_stat_blocks("Fauno: CA 12, PF 7, Att corna (1d4) o arco (1d6) o clava (1d6)")
    kinds = [(blow.natural, blow.ranged) for [blow] in who.routines]
    assert kinds == [(True, False), (False, True), (False, False)]


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ("#AT 3, D 1d4/1d8", "Non so abbinare"),
        ("#AT 3/2, D 1d8", "non dice quanti attacchi"),
        ("#AT 1, D 1-7", "nessun dado comune"),
        ("Att 1 × bite", "Manca il danno"),
        ("Attacks: 1 touch, Damage: Energy drain (1 level)", "Manca il danno"),
        ("Attacks: 5 to 12 bites, Damage: 1d10", "non dice quanti attacchi"),
        ("Att 1 × bite (1d6), Morale: Steady (11-12)", "Steady"),
        ("Att 1 × bite (1d6), ML 16", "da 0 a 12"),
    ],
)
def test_a_value_in_doubt_is_never_guessed(values, said):
    with pytest.warns(RulesWarning, match=said):
        [who] = read_stat_blocks(f"Cosa: AC 12, HD 1, {values}")
    assert who.notes and who.morale is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Non trovo nessuna scheda"),
        ("C'era una volta un goblin.", "Non trovo nessuna scheda"),
        ("Goblin: HD 1, Att 1 × spear (1d6)", "«Goblin»: Manca la classe armatura"),
        (f"{JACKAL}\nOmbra: AC 12, ML 7", "«Ombra»: Mancano i punti ferita"),
        ("Goblin: AC 6 [17], HD 1", "non è una CA sola"),
        ("Goblin: AC 12, hp 5000", "da 1 a 1000"),
        (b"Goblin", "Serve il testo"),
        ("x" * 1_000_001, "1000000 caratteri"),
        ("A: AC 1, hp 1\n" * 5001, "di 5000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_creature_and_the_cause(text, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        read_stat_blocks(text)


@given(st.text())
def test_any_text_gives_blocks_or_a_refusal(text):
    with suppress(RulesError):
        assert read.scan(f"{text}: AC 12, HD 1{text}, Att {text}, D {text}\n{text}")


def test_damaged_blocks_give_a_sheet_that_can_be_exported_or_a_refusal():
    chance, sheets = random.Random(1), []
    odd = [*"()[],;:./×+-*\"'#\n0½²٣İ\0\ud800", "99999", " or ", "d0", "AC ", "hp ", "Hit: ", ""]
    for _ in range(500):
        tokens = re.findall(r"\w+|.", chance.choice(BLOCKS)[0], re.DOTALL)
        for _ in range(chance.choice((1, 2, 8))):
            tokens[chance.randrange(len(tokens))] = chance.choice(chance.choice((odd, tokens)))
        with suppress(RulesError):
            sheets += [block.combatant for block in read.scan("".join(tokens)) if block.combatant]
    assert 250 < len(sheets) < 500  # else the damage tests nothing
    assert nos.read_roster(nos.roster_csv(sheets)) == sheets


def scores(who):
    return who.strength, who.dexterity, who.constitution, who.charisma


LISTED = "For 8, Des 15, Cos 12, Int 10, Sag 9, Car 6"
IN_COLUMNS = "Str 8 −1 −1 Dex 15 +2 +2 Con 12 +1 +1\nInt 10 +0 +0 Wis 9 −1 −1 Cha 6 −2 −2"


@pytest.mark.parametrize(
    "abilities",
    [
        f"Caratteristiche: {LISTED}",
        f"**Punteggi di caratteristica:** {LISTED}",
        f"Doti: {LISTED}",
        f"MOD SAVE MOD SAVE\n{IN_COLUMNS}",
        f"MOD SAVE MOD SAVE MOD SAVE\n{IN_COLUMNS}",
        f"| | MOD | TS | | MOD | TS |\n{IN_COLUMNS}",
    ],
)
@pytest.mark.parametrize("layout", ["Ratto\nCA 13\nPF 7\n{}\n", "Ratto\n{}\nCA 13\nPF 7\n"])
def test_scores_under_any_heading(layout, abilities):
    [rat] = read_stat_blocks(layout.format(abilities) + "Attacchi: morso (1d4)")
    assert (rat.name, scores(rat)) == ("Ratto", (8, 15, 12, 6))
    assert rat.notes.removesuffix("; Doti") == "INT 10; SAG 9"


@pytest.mark.parametrize(
    "abilities",
    ["S -3, D +2, C +1, I -3, W +1, Ch -3", "Str -3, Dex +2, Con +1, Int -3, Wis +1, Cha -3"],
)
def test_modifiers_alone_give_scores_that_have_them(abilities):
    [rat] = read_stat_blocks(f"RATTO\nAC 12, HP 5, ATK 1 bite +1 (1d4), MV near, {abilities}, LV 1")
    assert [*map(nos.modifier, scores(rat))] == [-3, 2, 1, -3]
    assert brief(rat) == "Ratto|5|12|None|9|bite 1d4 +1"


def test_six_saving_throws_are_no_scores():
    saves = "Saving Throws Str +5, Dex +2, Con +4, Int +1, Wis +3, Cha +2"
    [rat] = read_stat_blocks(f"Ratto\nAC 12\nHP 5\n{saves}\nAttacks: bite (1d4)")
    assert scores(rat) == (10, 10, 10, 10)


@pytest.mark.parametrize(
    "block",
    [
        "Orchi (4): CA 6, DV 1, pf 5, 4, 7, 3",
        "Orchi: CA 6, DV 1, pf 5, 4, 7 e 3",
        "4 Orchi: AC 6, HD 1 (hp 5, 4, 7, 3)",
        "Orchi (4): AC 6; HD 1; hp 5,4,7,3",
    ],
)
@pytest.mark.parametrize("source", [None, dice.Seeded(1)])
def test_listed_hit_points_are_seated_one_to_each(block, source):
    [orcs] = read_stat_blocks(f"{block}, Att 1 × ascia (1d6)")
    seated = printed.copies(orcs, int(orcs.number_appearing), source)
    assert [(who.hp, who.armor_class) for who in seated] == [(5, 13), (4, 13), (7, 13), (3, 13)]
    assert orcs.notes == ""


@pytest.mark.parametrize("points", ["hp 9, 2 attacks", "hp 9, 1 × bite", "pf 9 e 1 morso"])
def test_a_count_after_the_hit_points_is_no_second_creature_s(points):
    [block] = read.scan(f"Lupo: AC 12, {points}")
    assert (block.combatant.hp, block.combatant.each_hp) == (9, ())


@pytest.mark.parametrize("rating", ["CR 2", "(GS 1/2)", "– Sfida 2 (450 PE)", "CREATURE 2"])
def test_a_name_comes_without_its_rating(rating):
    [eel] = read_stat_blocks(f"Anguilla di palude {rating}\nAC 14\nhp 19\nMelee bite +4 (1d6)")
    assert (eel.name, eel.number_appearing) == ("Anguilla di palude", None)


@pytest.mark.parametrize("label", ["N° ATT", "Nº ATT", "N. Att.", "N°ATT"])
def test_the_abbreviations_of_old_italian_books(label):
    [orc] = read_stat_blocks(f"Orco: CA 6; DV 1; MV 36 (12); {label} 1; F 1-6; ML 8; AM C")
    assert ([each.damage for each in orc.attacks], orc.morale, orc.notes) == (["1d6"], 8, "AM: C")
