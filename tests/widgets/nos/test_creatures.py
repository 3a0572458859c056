"""A group typed a line at a time, and options as controls."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, nos
from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.nos.creatures import WEAPON_INITIATIVE, Group
from nos_widgets.nos.options import Options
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


def test_options_start_from_the_house_rules_and_do_not_change_them():
    own = nos.Settings(reaction_die="d6", hard=13)
    house.save(HouseRules(nos=own), lambda _: None)
    options = Options("reaction_die", "negative_hp", "least_damage")
    assert options.value == own
    options.fields["reaction_die"].set("2d6")
    options.fields["negative_hp"].set(False)
    options.fields["least_damage"].set(1)
    assert options.value == nos.Settings(
        reaction_die="2d6", hard=13, negative_hp=False, least_damage=1
    )
    assert house.current().nos == own
