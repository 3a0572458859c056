"""A group typed a line at a time, and options as controls."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, nos
from nos_widgets.nos.sheets.creatures import WEAPON_INITIATIVE, Group
from tests.widgets.screen import text


def typed(lines):
    group = Group("Gruppo", [], "dexterity", WEAPON_INITIATIVE)
    group.set(lines)
    return group


def test_lines_as_people_type_them():
    group = typed("Ada: 14 +1\n\n Goblin 2 : 13, −2 \r\nUgo\nLia:8")
    read = [(who.name, who.dexterity, who.wielded.initiative) for who in group.value]
    assert read == [("Ada", 14, 1), ("Goblin 2", 13, -2), ("Ugo", 10, 0), ("Lia", 8, 0)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (" ", "da 1 a 12 nomi"),
        ("Ugo\n" * 13, "da 1 a 12 nomi"),
        ("Ada 14", "Riga «Ada 14». Metti i due punti"),
        ("Ada: alta", "fino a 2 numeri interi"),
        ("Ada: 1 2 3", "fino a 2 numeri interi"),
        ("Ada: 99", "DES: serve un numero intero da 1 a 40"),
        (": 12", "Nome"),
    ],
)
def test_a_bad_line_is_named_beside_the_field(lines, cause):
    group = typed(lines)
    with pytest.raises(RulesError):
        _ = group.value
    assert cause in text(group)


@given(st.text("Aa<: 019+-−,\n\0²", max_size=20))
def test_any_text_gives_a_group_or_a_refusal(lines):
    with suppress(RulesError):
        assert all(isinstance(who, nos.Combatant) for who in typed(lines).value)
