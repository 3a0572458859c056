"""The manual's pages on files say what the code does."""

import re

from nos_rules import house_rules, nos
from nos_rules.files import size_text
from nos_rules.hell_dawn import chat
from nos_rules.hell_dawn.fight.state import MAX_FIGHTERS as MAX_CHARACTERS
from nos_rules.nos.combatant import MAX_SPARES
from nos_rules.nos.fight import fighter, plan, state
from nos_rules.nos.lab import encounter
from nos_rules.nos.roster import columns, row, sheets, workbook
from nos_rules.saves import encode, file, history
from nos_widgets.contents import BOOK
from nos_widgets.nos.lab.choices import MOST_FIGHTS

FILES = (BOOK / "manuale" / "file.md").read_text(encoding="utf-8")
RULES = (BOOK / "manuale" / "regole-della-casa.md").read_text(encoding="utf-8")


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_stated_limits_are_the_real_ones():
    stated = re.findall(r"\| (\d+(?: .B)?) \|$", FILES.partition("## Limiti")[2], re.MULTILINE)
    real = (
        *(size_text(sheets.MAX_BYTES), row.MAX_COMBATANTS, sheets.MAX_ROWS, sheets.MAX_COLUMNS),
        *(sheets.HEADER_ROWS, MAX_SPARES),
        *(size_text(workbook.MAX_UNPACKED), workbook.MAX_ELEMENTS, workbook.MAX_SHEETS),
        *(size_text(history.MAX_BYTES), history.MAX_STEPS, file.MAX_DEPTH, encode.MAX_TEXT),
        *(size_text(house_rules.MAX_BYTES), house_rules.MAX_LINE),
        *(state.MAX_FIGHTERS, fighter.MAX_EFFECTS, plan.MAX_ROUNDS),
        *(MAX_CHARACTERS, chat.MAX_TEXT, chat.MAX_ROLLS),
        *(encounter.MAX_SIDE, encounter.MAX_ROUNDS, MOST_FIGHTS),
    )
    assert stated == list(map(str, real))


def test_every_column_is_described():
    table = FILES.partition("| Colonna |")[2].partition("\n\n")[0]
    described = set(re.findall("`(.+?)`", " ".join(re.findall(r"^\|(.+?)\|", table, re.MULTILINE))))
    assert all(map(columns.column_of, described))
    assert described >= {name for name in columns._known().values() if not name[-1].isdigit()}


def test_the_example_roster():
    roster = nos.read_roster(example(FILES, "csv").encode())
    assert [each.side for each in roster] == ["compagnia"] + ["avversari"] * 6


def test_the_example_house_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "regole-della-casa.toml").write_text(example(RULES, "toml"), encoding="utf-8")
    names = {}
    exec(example(RULES, "python"), names)
    assert (names["rules"].nos.reaction_die, names["rules"].hell_dawn.hit_die) == ("2d6", 20)
