import re
import unicodedata

import pytest

from nos_rules import RulesError
from nos_rules.nos import Combatant, Gear, Weapon, read_roster
from tests.rules.nos.roster.files import PARTY, ROWS, SAMPLE, TEXT, repacked, workbook

EXCEL = TEXT.replace(",", ";").replace("\n", "\r\n")
BODY = TEXT.partition("\n")[2]
SPELLED = "NOME,Quantità,Punti ferita (PF),Classe d'armatura,Forza,Destrezza,Costituzione,Carisma,"

FORMS = {
    "windows-1252": EXCEL.encode("cp1252"),
    "bom": EXCEL.encode("utf-8-sig"),
    "bom before windows-1252": b"\xef\xbb\xbf" + EXCEL.encode("cp1252"),
    "unicode text": TEXT.replace(",", "\t").encode("utf-16"),
    "utf-16 without bom": TEXT.encode("utf-16-le"),
    "old mac": TEXT.replace("\n", "\r").encode("mac-roman"),
    "ms-dos": EXCEL.encode("cp850"),
    "utf-8 misread by excel": TEXT.encode().decode("cp1252").encode(),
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


def signed_format(book):
    book["Foglio1"]["D2"].number_format = "+0;-0"


REFUSALS = [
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
    (b"\xd0\xcf\x11\xe0 un vecchio xls", "solo file CSV e xlsx"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Non è un file di testo"),
    (b" \n", "vuoto"),
    ("non-esiste.csv", "non esiste"),
    (SAMPLE.parent, "Non riesco ad aprire"),
]


@pytest.mark.parametrize(("file", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_names_its_place_and_cause(file, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_roster(file)
