"""The manual's pages on files say what the code does."""

import json
import re

import pytest

from nos_rules import data, house_rules, nos, serialiser
from nos_rules.core import history
from nos_rules.files import size_text
from nos_rules.hell_dawn import chat
from nos_rules.hell_dawn.fight.state import MAX_FIGHTERS as MAX_CHARACTERS
from nos_rules.nos import durations, spells
from nos_rules.nos.combatant import MAX_ATTACKS, MAX_NOTES, MAX_ROUTINES, MAX_SPARES, MAX_SPELLS
from nos_rules.nos.fight import state
from nos_rules.nos.lab import encounter
from nos_rules.nos.roster import columns, grid, sheets, workbook
from nos_rules.nos.roster.limits import AS_BESTIARY, AS_ROSTER
from nos_rules.nos.stat_blocks import read
from nos_widgets import links
from nos_widgets.contents import BOOK

FILES = (BOOK / "manuale" / "file.md").read_text(encoding="utf-8")
RULES = (BOOK / "manuale" / "regole-della-casa.md").read_text(encoding="utf-8")


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_stated_limits_are_the_real_ones():
    stated = re.findall(r"\| (\d+(?: .B)?) \|$", FILES.partition("## Limiti")[2], re.MULTILINE)
    real = (
        *(size_text(AS_ROSTER.most_bytes), AS_ROSTER.most_combatants, AS_ROSTER.most_rows),
        sheets.MAX_COLUMNS,
        sheets.HEADER_ROWS,
        *(size_text(workbook.MAX_UNPACKED), workbook.MAX_ELEMENTS, grid.MAX_SHEETS),
        *(size_text(AS_BESTIARY.most_bytes), AS_BESTIARY.most_combatants),
        *(read.MAX_CHARACTERS, read.MAX_BLOCKS, read.MAX_VALUE),
        *(MAX_SPARES, MAX_ROUTINES, MAX_ATTACKS, MAX_SPELLS, MAX_NOTES),
        *(size_text(history.MAX_BYTES), history.MAX_STEPS, data.MAX_DEPTH, serialiser.MAX_TEXT),
        *(size_text(house_rules.MAX_BYTES), house_rules.MAX_LINE),
        *(state.MAX_FIGHTERS, durations.MAX_EFFECTS, spells.MAX_ROUNDS),
        *(MAX_CHARACTERS, chat.MAX_TEXT, chat.MAX_ROLLS),
        *(encounter.MAX_SIDE, encounter.MAX_ROUNDS, links.MAX_CHARACTERS),
    )
    assert stated == list(map(str, real))


def test_every_column_is_described():
    table = FILES.partition("| Colonna |")[2].partition("\n\n")[0]
    described = set(re.findall("`(.+?)`", " ".join(re.findall(r"^\|(.+?)\|", table, re.MULTILINE))))
    assert all(map(columns.column_of, described))
    assert described >= {name for name in columns._known().values() if not name[-1].isdigit()}


def test_the_example_roster():
    roster = nos.read_roster(example(FILES, "csv").encode())
    assert [each.side for each in roster] == ["compagnia"] + ["avversari"] * 7
    assert (roster[1].hp, roster[-1].armor_class, len(roster[-1].attacks)) == (4, 13, 3)


@pytest.mark.filterwarnings("error")
def test_the_example_attacks_and_spells():
    table = FILES.partition("| In `attacchi` |")[2].partition("\n\n")[0].splitlines()[2:]
    cells = (";".join(cell.strip("` ") for cell in line.split("|")[1:3]) for line in table)
    lines = (f"Ugo;5;9;{each};{example(FILES, 'text')}" for each in cells)
    roster = nos.read_roster(f"nome;pf;ca;attacchi;danno;incantesimi\n{''.join(lines)}".encode())
    rounds = [[len(routine) for routine in who.routines] for who in roster]
    assert rounds == [[3], [3], [1, 1], [3], [1]]
    assert roster[-1].wielded.on_hit == nos.Effect("veleno", save="COS", damage="2d6")
    sleep = nos.Effect("Sonno", save="CAR", rounds="2d4", helpless=True)
    assert roster[0].spells[1] == nos.Spell("Sonno", sleep, casting_rounds=2, reach=20)


def test_the_example_in_python():
    names = {}
    with pytest.warns(UserWarning, match="Tesoro"):
        exec(example(FILES, "python"), names)
    assert names["elenco"].ignored == ["Tesoro"]
    assert nos.read_roster(names["tabella"]) == names["elenco"]


@pytest.mark.filterwarnings("error")
def test_the_example_stat_blocks():
    cells = json.loads((BOOK / "strumenti" / "bestiario.ipynb").read_bytes())["cells"]
    page = "".join(line for cell in cells for line in cell["source"])
    found = nos.read_stat_blocks("\n".join(re.findall("```text\n(.*?)```", page, re.DOTALL)))
    sheets = [(who.hp, who.armor_class, len(who.attacks)) for who in found]
    assert sheets == [(3, 12, 1), (13, 14, 3), (22, 17, 2)]


def test_the_example_items():
    items = re.findall("```text\n(.*?)\n```", FILES, re.DOTALL)[1]
    (ugo,) = nos.read_roster(f"nome;pf;ca;oggetti\nUgo;5;9;{items}".encode())
    assert [each.count for each in ugo.items] == [2, 3, 1, None]
    assert (ugo.items[0].effect.healing, ugo.items[3].effect.damage) == ("1d6+1", "1d4")


def test_the_example_house_rules():
    rules = house_rules.read_house_rules(example(RULES, "toml").encode())
    assert (rules.nos.reaction_die, rules.nos.speed, rules.hell_dawn.hit_die) == ("2d6", 12, 20)
    ada = nos.Combatant("Ada", 10, 10)
    assert nos.attack_odds(ada, ada, "furioso", settings=rules.nos).hit * 20 == 15  # 6 or more
