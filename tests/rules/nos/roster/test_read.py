import os
import random
import re
import unicodedata
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nos_rules import RulesError
from nos_rules.errors import RulesWarning
from nos_rules.nos import Combatant, Gear, Weapon, read_roster
from nos_rules.nos.roster.columns import COLUMNS
from nos_rules.nos.roster.limits import AS_ROSTER
from nos_rules.nos.roster.read import opening
from nos_rules.progress import finished
from tests.rules.nos.roster.files import PARTY, ROWS, SAMPLE, TEXT, repacked, workbook

EXCEL = TEXT.replace(",", ";").replace("\n", "\r\n")
BODY = TEXT.partition("\n")[2]
SPELLED = "NOME,Quantità,Punti ferita (PF),Classe d'armatura,Forza,Destrezza,Costituzione,Carisma,"
ENGLISH = "Name,Number,Hit Points,Armor Class,Str,Dex,Con,Cha,Skill,Resistance,Weapon,Damage"
TURNED = [list(column) for column in zip(*ROWS, strict=True)]
SAMPLES = SAMPLE.parent / "rosters"

FORMS = {
    "english": f"{ENGLISH}\n{BODY}".encode(),
    "on its side": "\n".join(";".join(map(str, row)) for row in TURNED).encode(),
    "on its side, under a title": workbook([["I nostri"], [], [None, *TURNED[0][1:]], *TURNED[1:]]),
    # Saved by LibreOffice, with a title, a formula, merged cells and a hidden sheet.
    "ods": (SAMPLES / "compagnia.ods").read_bytes(),
    "xls": (SAMPLES / "compagnia.xls").read_bytes(),
    "windows-1252": EXCEL.encode("cp1252"),
    "bom": EXCEL.encode("utf-8-sig"),
    "unicode text": TEXT.replace(",", "\t").encode("utf-16"),
    "utf-16 without bom": TEXT.encode("utf-16-le"),
    "old line ends": TEXT.replace("\n", "\r").encode(),
    "escaped line breaks": workbook([ROWS[0], *([f"{r[0]}_x000D_", *r[1:]] for r in ROWS[1:])]),
    "decomposed accents": unicodedata.normalize("NFD", TEXT).encode(),
    "sep line": f"sep=;\n{EXCEL}".encode(),
    "spelled out": f"{SPELLED} Competenza ,RESISTENZA,Arma,Danni\n{BODY}".encode(),
    "another order": "\n".join(",".join(map(str, row[::-1])) for row in ROWS).encode(),
    "title": f"La compagnia, la nostra, del giovedì;;\n;;;\n\n{EXCEL}".encode(),
    "empty rows": EXCEL.replace("\r\n", "\r\n;;;\r\n\r\n").encode(),
    "extra columns": "\n".join(f'Note,{line},"a, b"' for line in TEXT.splitlines()).encode(),
    "total": f"{TEXT}Totale,5,56,40\n".encode(),
    "header twice": TEXT.replace("Portatore", f"{TEXT.split()[0]}\nPortatore").encode(),
    "decimals": re.sub(r";(\d+)(?=;)", r";\1,00", EXCEL).encode(),
    "scientific": TEXT.replace(",22,", ",2.2E+01,").encode(),
    "score with modifier": TEXT.replace(",17,", ",17 (+3),").encode(),
    "signed skill": TEXT.replace(",9,3,", ",9,+3,").encode(),
    "copied from a chat": f"```csv\n{TEXT}```\n".encode(),
    "quoted lines": "\n".join(f'"{line}"' for line in TEXT.splitlines()).encode(),
    "workbook": workbook(ROWS),
    "workbook with a cover": workbook(
        [["Campagna"]], [["Titolo"], [], *([None, *r] for r in ROWS)]
    ),
    "workbook in column A": workbook([[line] for line in TEXT.splitlines()]),
    "two sheets": workbook(ROWS[:3], [ROWS[0], *ROWS[3:]]),
    "hidden sheet": workbook(
        ROWS, ROWS, edit=lambda b: setattr(b["Foglio2"], "sheet_state", "hidden")
    ),
    "wrong dimensions": repacked(workbook(ROWS), lambda xml: xml.replace(b"A1:L5", b"A1:B2")),
    "formula": repacked(workbook(ROWS), lambda xml: xml.replace(b"<v>22<", b"<f>20+2</f><v>22<")),
}


def test_the_sample_by_its_path():
    assert read_roster(SAMPLE) == read_roster(str(SAMPLE)) == PARTY


@pytest.mark.filterwarnings("ignore:Colonne ignorate")
@pytest.mark.parametrize("form", FORMS)
def test_the_same_roster_however_it_was_saved(form):
    assert read_roster(FORMS[form]) == PARTY


def test_the_optional_columns():
    cells = {
        "Nome": "Ugo", "PF": "9", "CA": "13", "Schieramento": "Nemici", "Ruolo": "png", "Capo": "x",
        "Indole": "Coraggiosa", "Scudo": "SI'", "Elmo": "bacinetto", "Elmo magico": "VERO",
        "Arma": "arco", "Danno": "D6", "Tipo di arma": "a distanza, magico", "Portata (m)": "40 m",
        "Iniziativa dell'arma": "−1", "Ricarica": "1", "Arma 2": "daga", "Danno 2": "1d4",
        "Furtivita": "-2", "Percezione": "-", "Velocità": "9 metri", "Armatura pesante": "no",
    }  # fmt: skip
    bow = Weapon("arco", "1d6", ranged=True, magic=True, reach=40, initiative=-1, reload=1)
    assert read_roster(f"{';'.join(cells)}\n{';'.join(cells.values())}".encode()) == [
        Combatant(
            "Ugo", 9, 13, side="avversari", role="PNG", leader=True, temperament="coraggioso",
            shield=Gear("scudo", 1), helm=Gear("bacinetto", magic=True), weapon=bow,
            spares=(Weapon("daga", "1d4"),), stealth=-2, speed=9,
        )
    ]  # fmt: skip


def test_a_merged_cell_counts_for_all_its_rows():
    rows = [["nome", "pf", "ca", "lato"], ["A", 1, 9, "avversari"], ["B", 1, 9], ["C", 1, 9]]
    data = workbook(rows, edit=lambda book: book["Foglio1"].merge_cells("D2:D3"))
    assert [each.side for each in read_roster(data)] == ["avversari", "avversari", None]


def test_a_cell_merged_across_counts_for_each_creature():
    rows = [["nome", "A", "B", "C"], ["pf", 4, 5, 6], ["ca", 12, None, 9], ["for", None, 16]]
    data = workbook(rows, edit=lambda b: [b["Foglio1"].merge_cells(r) for r in ("B3:C3", "C4:D4")])
    assert [(c.armor_class, c.strength) for c in read_roster(data)] == [(12, 10), (12, 16), (9, 16)]


def test_cells_merged_only_to_widen_a_column_make_no_second_one():
    rows = [["nome", None, "pf", "ca"], ["Ugo", None, 5, 9]]
    data = workbook(rows, edit=lambda b: [b["Foglio1"].merge_cells(r) for r in ("A1:B1", "A2:B2")])
    assert read_roster(data) == [Combatant("Ugo", 5, 9)]


def test_a_strict_workbook_is_refused_for_what_it_is():
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = b"purl.oclc.org/ooxml/spreadsheetml/main"
    data = repacked(workbook(ROWS), lambda xml: xml.replace(usual, strict), "xl/workbook.xml")
    with pytest.raises(RulesError, match="Strict Open XML"):
        read_roster(data)


@pytest.mark.parametrize("name", ["Uomo d’arme", "Orco ½", "Niccolò", "“Ugo”", "Zoë – la Rossa"])
@pytest.mark.parametrize("shield", ["sì", "SÌ", "x"])
def test_a_short_windows_file(name, shield):
    data = f"nome;pf;ca;scudo\r\n{name};8;13;{shield}".encode("cp1252")
    assert read_roster(data) == [Combatant(name, 8, 13, shield=Gear("scudo", 1))]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_a_mac_or_dos_file_is_read_when_it_is_said_to_be_one(encoding):
    assert read_roster(EXCEL.encode(encoding), encoding=encoding) == PARTY


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        ("nome;pf;ca\nMosè;5;9".encode("mac-roman"), None, "altra codifica"),
        (b"nome;pf;ca\nUgo;5;9", "marziano", "«marziano»"),
    ],
)
def test_no_letter_is_replaced_in_silence(data, encoding, cause):
    with pytest.raises(RulesError, match=cause):
        read_roster(data, encoding=encoding)


def test_a_low_armor_class_beside_hit_dice_is_read_as_a_pasted_block_s():
    old = read_roster(b"nome;dv;ca\nOrco;1;6\nDrago;9;-1\nLupo;2;13")
    assert [each.armor_class for each in old] == [13, 20, 13]
    scored = read_roster(b"nome;dv;ca;des\nMelma;4d8;8;3")
    assert scored[0].armor_class == 8
    assert "CA 8: letta come ascendente" in scored.converted[0]


@pytest.mark.parametrize("listed", ["5, 4, 7", "5,4,7", "5/4/7", "5, 4 e 7"])
def test_listed_hit_points_go_one_to_each_copy(listed):
    assert [who.hp for who in row(pf=listed)] == [5, 4, 7]


@pytest.mark.parametrize("name", ["elenco-1.csv", "elenco-1.xlsx"])
def test_a_roster_of_the_first_release_opens_whole(name):
    with pytest.warns(RulesWarning, match="«-5» resta solo come nota"):
        roster = read_roster(SAMPLES / name)
    crossbow = Weapon(
        "balestra", "1d10+1", ranged=True, magic=True, initiative=-1, reach=40, reload=1
    )
    assert roster == [
        Combatant(
            "Niccolò", 22, 16, strength=16, dexterity=8, constitution=14, charisma=9, skill=3,
            resistance=2, weapon=crossbow, shield=Gear("pavese", 2, magic=True), helm=Gear("elmo"),
            spares=(Weapon("daga", "1d4-1", light=True), Weapon("boccale", "1d3", improvised=True)),
            heavy_armor=True, perception=2, stealth=-2, dialectic=0, speed=9, level=4,
            side="compagnia", role="PG", leader=True,
        ),
        Combatant("=1+1", 5, 10, role="gregario", employer="Niccolò", temperament="pavido"),
        Combatant(
            'Ugo "il; Rosso"', 9, 12, weapon=Weapon("zanne", "3", natural=True), side="avversari",
            role="mostro", temperament="coraggioso",
        ),
        Combatant("Totale", 7, 11, weapon=Weapon("2 artigli/1 morso", "4d6kh3")),
        Combatant("Coboldo", 3, 12, weapon=Weapon("lancia", "0"), notes="Danno: -5"),
        Combatant("Ombra", 3, 12, weapon=Weapon("tocco", "0"), notes="Danno: -1d4"),
    ]  # fmt: skip


def row(rolled=False, **cells):
    cells = {"nome": "Ugo", "pf": "5", "ca": "10"} | {
        k.replace("_", " "): v for k, v in cells.items()
    }
    text = f"{';'.join(cells)}\n{';'.join(cells.values())}"
    return read_roster(text.encode(), rolled=rolled, seed=1)


@pytest.mark.parametrize(
    ("cells", "fields"),
    [
        ({"pf": "2d8"}, {"hp": 9, "hit_dice": "2d8"}),
        ({"pf": "2-8"}, {"hp": 5, "hit_dice": "2d4"}),
        ({"pf": "7 (2d6)", "rolled": True}, {"hp": 7, "hit_dice": "2d6"}),
        ({"pf": "12/15"}, {"hp": 15, "current_hp": 12}),
        ({"pf_attuali": "0", "incontro": "1"}, {"current_hp": 0, "encounter": "1"}),
        ({"pf": "", "dv": "2+1"}, {"hp": 10, "hit_dice": "2d8+1", "skill": 2, "level": 2}),
        ({"pf": "", "Hit_Dice": "1/2", "competenza": ""}, {"hp": 2, "skill": None}),
        ({"dv": "3*"}, {"hp": 5, "hit_dice": "3d8"}),
        ({"ca": "6 [13]"}, {"armor_class": 13, "notes": ""}),
        ({"ca": "-2 [21]"}, {"armor_class": 21}),
        ({"ca": "6"}, {"armor_class": 6}),
        ({"ca": "18 (m)"}, {"armor_class": 18, "notes": "CA: m"}),
        ({"ca": "15 (cotta di maglia)"}, {"armor_class": 15, "notes": "CA: cotta di maglia"}),
        ({"ML": "8", "rigenerazione": "3 a round"}, {"morale": 8, "regeneration": 3}),
        ({"Move": "120' (40')"}, {"speed": 12}),
        ({"danno": "1-6"}, {"weapon": Weapon("arma", "1d6")}),
        ({"danno": "1d6/2"}, {"weapon": Weapon("arma", "1d6/2")}),
        ({"danno": "1d8 taglienti"}, {"notes": "Danno: taglienti"}),
        ({"danno": "5 (1d6 + 2)"}, {"weapon": Weapon("arma", "1d6+2", adds_strength=False)}),
        ({"ca": "6", "thac0": "17", "danno": "1"}, {"armor_class": 13}),
        ({"Attacco": "+4", "danno": "1"}, {"weapon": Weapon("arma", "1", to_hit=4)}),
    ],
    ids=str,
)
def test_a_cell_as_books_print_it(cells, fields):
    [who] = row(**cells)
    assert {name: getattr(who, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("cells", "routines"),
    [
        ({"attacchi": "3", "arma": "spada", "danno": "1d8"}, ["spada 1d8"] * 3),
        ({"attacchi": "2"}, ["mani nude 1"] * 2),
        ({"Attacks": "3", "Damage": "1-3/1-3/1-6"}, ["attacco 1d3"] * 2 + ["attacco 1d6"]),
        ({"attacchi": "Due artigli (1d3), un morso (1d6)"}, ["artigli 1d3"] * 2 + ["morso 1d6"]),
        ({"attacchi": "2 artigli (1d3) 1 morso (1d6)"}, ["artigli 1d3"] * 2 + ["morso 1d6"]),
        ({"attacchi": "2 artigli (1d3)+1 morso (1d6)"}, ["artigli 1d3"] * 2 + ["morso 1d6"]),
        ({"attacchi": "2 artigli/1 morso (1d3/1d3/1-6)"}, ["artigli 1d3"] * 2 + ["morso 1d6"]),
        ({"attacchi": "chela/chela/coda (1d4/1d4/1d8+1)"}, ["chela 1d4"] * 2 + ["coda 1d8+1"]),
        ({"attacchi": "**2 × artiglio (1d3)**"}, ["artiglio 1d3"] * 2),
        ({"attacchi": "- 2 artigli (1d3)"}, ["artigli 1d3"] * 2),
        ({"attacchi": "two handed sword (1d10)"}, ["two handed sword 1d10"]),
        ({"attacchi": "tre", "arma": "spada", "danno": "1d8"}, ["spada 1d8"] * 3),
        ({"attacchi": "artigli (2)", "danno": "1d4"}, ["artigli 1d4"] * 2),
        ({"attacchi": "morso (2)"}, ["morso 2"]),
        ({"danno": "2 x 1d6"}, ["attacco 1d6"] * 2),
        ({"attacchi": "2", "danno": "1d6 x2"}, ["attacco 1d6"] * 2),
        ({"attacchi": "2", "danno": "1d6x10"}, ["arma 1d6×10"] * 2),
        ({"danno": "1d4/1d8"}, ["attacco 1d4", "attacco 1d8"]),
        (
            {"attacchi": "2 artigli/1 morso", "danno": "1d4/1d4/1d8"},
            ["artigli 1d4"] * 2 + ["morso 1d8"],
        ),
        (
            {"attacchi": "2 artigli, 1 morso", "danno": "1d4/1d8"},
            ["artigli 1d4"] * 2 + ["morso 1d8"],
        ),
        (
            {"attacchi": "morso, 2 artigli", "danno": "1d4 artiglio, 1d8 morso"},
            ["morso 1d8"] + ["artigli 1d4"] * 2,
        ),
        (
            {"attacchi": "2 x artiglio (1d3) o morso (2-8)"},
            ["artiglio 1d3"] * 2 + ["o", "morso 2d4"],
        ),
        ({"attacchi": "1 morso o 1 coda", "danno": "1d6 o 2d4"}, ["morso 1d6", "o", "coda 2d4"]),
        (
            {"attacchi": "2 pugni o 1 arma", "danno": "1d4/1d4 o 1d10"},
            ["pugni 1d4"] * 2 + ["o", "arma 1d10"],
        ),
    ],
    ids=str,
)
def test_several_attacks_in_a_round(cells, routines):
    [who] = row(**cells)
    blows = [[f"{w.name} {w.damage}" for w in each] + ["o"] for each in who.attack_options]
    assert [blow for each in blows for blow in each][:-1] == routines


@pytest.mark.parametrize(
    ("attacks", "doubt"),
    [
        ("fino a 3 tentacoli (1d4)", "un numero che non capisco: conto 1 attacco"),
        ("artigli (2) (1d3)", "due danni: vale 2"),
    ],
)
def test_a_number_of_attacks_that_is_not_understood_is_pointed_out(attacks, doubt):
    with pytest.warns(RulesWarning, match=doubt):
        row(attacchi=attacks)


@pytest.mark.parametrize("blank", ["\u200f", "\u202e", "\u3164", "\u0301"], ids=ascii)
def test_invisible_names_that_the_first_release_wrote_get_a_visible_one(blank):
    text = "nome;pf;ca;for;des;cos;car;competenza;resistenza;arma;danno;elmo;ca elmo;assoldato da"
    text += "\n?;5;9;;;;;;;?;1d6;?;0;\nEva;6;9;;;;;;;;;;;?"
    with pytest.warns(RulesWarning, match="(?s)Senza nome 2. .* invisibili.*Eva. .* assolda"):
        nameless, eva = read_roster(text.replace("?", blank).encode("utf-8-sig"))
    assert (nameless.name, nameless.hp, eva.hp) == ("Senza nome 2", 5, 6)
    assert (nameless.weapon, nameless.helm) == (Weapon("arma", "1d6"), Gear("elmo"))


def test_dice_are_averaged_or_rolled_for_each_copy():
    assert [who.hp for who in row(pf="2d8", numero="2d4")] == [9] * 5
    # Seed 1 gives 0.134, 0.847 for the 2d4: five copies. Then 0.764, 0.255 for the first 2d8.
    rolled = row(rolled=True, pf="2d8", numero="2d4")
    assert (len(rolled), rolled[0].hp) == (5, 7 + 3)
    assert len({who.hp for who in rolled}) > 1


def test_a_value_met_again_is_told_again():
    roster = read_roster(b"nome;pf;ca\nUgo;5;6 [13] cotta\nEva;5;6 [13] cotta")
    assert [who.notes for who in roster] == ["CA: cotta"] * 2
    assert [line[:7] for line in roster.converted] == ["Ugo. CA", "Eva. CA"]


def test_nothing_is_skipped_in_silence():
    data = b"I nostri\nnome;pf;ca;Tesoro;;morale\nUgo;5;6 [13];tanto;x;alto\nTotale;5"
    with pytest.warns(RulesWarning) as warned:
        roster = read_roster(data)
    assert roster.ignored == ["Tesoro", "colonna E"]
    assert "«Tesoro», «colonna E»" in str(warned[0].message)
    assert "«alto» resta solo come nota" in str(warned[1].message)
    assert roster[0].notes == "Morale: alto"
    assert [line[:12] for line in roster.converted] == [
        "Ugo. CA «6 [",
        "Riga 1 (tito",
        "Riga 4 (tota",
    ]


@pytest.mark.filterwarnings("error")
def test_the_reader_says_what_a_column_means():
    data = b"Elenco\nChi;Vita;ca;Colpo;resistensa\nUgo;5;10;1d4;2"
    assert finished(opening(data, AS_ROSTER)).unknown() == ["Chi", "Vita", "Colpo", "resistensa"]
    meanings = {"Chi": "nome", "Vita": "PF", "Colpo": "danno", "resistensa": None}
    assert read_roster(data, columns=meanings) == [
        Combatant("Ugo", 5, 10, weapon=Weapon("arma", "1d4"))
    ]
    with pytest.raises(RulesError, match="Forse intendevi «danno»"):
        read_roster(data, columns={"Colpo": "dano"})


ODS_ROW = (
    b"<table:table-row><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>"
)


def ods(rows):
    end = b"</table:table>"
    return repacked(FORMS["ods"], lambda xml: xml.replace(end, rows + end, 1), "content.xml")


def signed_format(book):
    book["Foglio1"]["D2"].number_format = "+0;-0"


REFUSALS = [
    (b"nome;Ugo;Eva\npf;5;5\nca;9;9\nfor;9;+2", "Colonna C, riga 4 «for». «+2» sembra"),
    (b"nome;pf;ca;danno\nUgo;5;9;01-giu", "nella data «01-giu»"),
    (workbook([["nome", "pf", "ca", "danno"], ["U", 5, 9, date(2020, 8, 2)]]), "nella data"),
    (b"nome;pf;ca\nUgo;16/15;9", "PF attuali: serve un numero intero da 0 a 15"),
    (b"nome;pf;ca\nUgo;5;6 [17]", "non è una CA sola"),
    (b"nome;pf;ca;danno\nUgo;5;9;1-7", "nessun dado comune"),
    (b"nome;pf;ca;attacchi;danno\nUgo;5;9;3;1d4/1d8", "«attacchi». Non so abbinare"),
    (b"nome;pf;ca;attacchi\nUgo;5;9;+3", "sembra un bonus"),
    (b"nome;pf;ca;attacco\nUgo;5;9;3", "un bonus o un numero di attacchi"),
    (b"nome;pf;ca;numero\nUgo;5;9;100d100", "da 1 a 1000"),
    (ods(b'<table:table-row table:number-rows-repeated="999999999"/>' + ODS_ROW), "troppe righe"),
    (ods(ODS_ROW.replace(b"-cell>", b'-cell table:number-columns-repeated="999">', 1)), "200 col"),
    (FORMS["xls"].replace(b"\1\0\0\0\2\0\0\0\3", b"\1\0\0\0\0\0\0\0\3"), "salvalo di nuovo"),
    (FORMS["xls"][:3000] + FORMS["xls"][-1500:], "incompleto o danneggiato"),
    (
        b"Titolo\n\nnome,pf,ca,for\nUgo,5,10,+2",
        "Riga 4, colonna D «for». «+2» sembra un modificatore",
    ),
    (workbook([["nome", "pf", "ca", "for"], ["U", 5, 9, 2]], edit=signed_format), "modificatore"),
    (b"nome;pf;ca\nUgo;1.000;10", "colonna B «pf». Serve un numero intero, non «1.000»"),
    (b"nome;pf;ca\nUgo;7,5;10", "non «7,5»"),
    (b"nome,pf,ca\nUgo,0,10", "da 1 a 1000"),
    (b"nome,pf,ca\nUgo,5", "Riga 2, colonna C «ca». Manca il valore"),
    (b"nome,pf,ca\n,5,10", "colonna A «nome». Manca"),
    (b"nome,pf,ca\n#RIF!,5,10", "l'errore «#RIF!»"),
    (b"nome,pf,ca,arma\nUgo,5,10,spada", "colonna «danno». Manca"),
    (b"nome,pf,ca,danno\nUgo,5,10,2d", "colonna D «danno». Dadi non validi"),
    (b"nome,pf,ca,indole\nUgo,5,10,pavdo", "Forse intendevi «pavido»"),
    (b"nome,pf,ca,danno,tipo arma\nUgo,5,10,1,non magica", "«non» non è previsto"),
    (b"nome,pf,ca,capo\nUgo,5,10,forse", "colonna D «capo»"),
    (b"nome,pf,ca,scudo\nUgo,5,10,+2", "«ca scudo»"),
    (b"nome,pf\nUgo,5", "Riga 1: manca la colonna «ca»"),
    (b"Ugo,5,10", "Non trovo l'elenco"),
    (b"nome,pf,ca,for,Forza\nUgo,5,10,9,9", "le colonne D e E sono entrambe «for»"),
    (b"nome,pf,ca,resistensa\nUgo,5,10,1", "somiglia a «resistenza»"),
    (b"nome,pf,ca\nUgo,7,5,10", "Riga 2: ci sono più celle che colonne"),
    (b'nome,pf,ca,note\nUgo,5,10,"alto\nEva,5,10,', "Riga 2: ci sono virgolette mai chiuse"),
    (workbook([["nome", "pf", "ca", "for"], ["U", 5, 9, "=7*2"]]), "«Foglio1», riga 2, colonna D"),
    (workbook(ROWS)[:-30], "incompleto o danneggiato"),
    (b"\xd0\xcf\x11\xe0 un vecchio xls", "solo file CSV, xlsx, xls e ods"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Non è un file di testo"),
    (b" \n", "vuoto"),
    ("non-esiste.csv", "non esiste"),
    (SAMPLE.parent, "Non riesco ad aprire"),
]


@pytest.mark.parametrize(("file", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_its_place_and_cause(file, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_roster(file)


@pytest.mark.filterwarnings("ignore::nos_rules.errors.RulesWarning")
@pytest.mark.parametrize("form", ["ods", "xls"])
def test_a_damaged_workbook_gives_a_roster_or_a_refusal(form):
    chance, accepted = random.Random(1), 0

    def damaged(data):
        spoilt = bytearray(data)
        for _ in range(chance.choice((1, 3, 20))):
            spoilt[chance.randrange(len(data))] = chance.choice((0, 1, 48, 57, 255, *data[:999:50]))
        return bytes(spoilt)

    for _ in range(60 * int(os.environ.get("NOS_FUZZ", "1"))):
        data = FORMS[form]
        with suppress(RulesError):
            read_roster(repacked(data, damaged, "content.xml") if form == "ods" else damaged(data))
            accepted += 1
    assert accepted


@pytest.mark.filterwarnings("ignore::nos_rules.errors.RulesWarning")
@given(
    st.dictionaries(
        st.sampled_from(COLUMNS),
        st.lists(st.sampled_from([*'120d-+/()[]"x,½', " o ", "1d6", "morso", "effetto ", " "])),
        max_size=3,
    )
)
@settings(max_examples=300)
def test_any_cells_give_a_roster_or_a_refusal(cells):
    quoted = {column: '"{}"'.format("".join(c).replace('"', '""')) for column, c in cells.items()}
    with suppress(RulesError):
        assert all(isinstance(who, Combatant) for who in row(**quoted))
