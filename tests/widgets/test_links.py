import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, dice, nos
from nos_widgets import links
from nos_widgets.nos.adventure import handoff

DATA = {"name": "Niccolò", "hp": [1, 2]}
# Written by version 1: it must open for ever.
FIRST = (
    "incontro=1.eNpdjcEKwjAQRP9lzjnYIqi5-QV6FylLErXQ7JZNS5GSfzcBFfE6M-_NCqYYYHEWngIMRtLpCXtZP8X"
    "RU4kfI2y7MSCNop0bKCXYZmvgZtXAU1cHu3w1uElIv_xJnbwFh3--NVgCjcKw3z0l19dHT5HuNWj8HrmadR6qei0Vs"
    "3Sx5z5KseT8Ak1JP3I"
)


def packed(raw):
    return "incontro=1." + base64.urlsafe_b64encode(zlib.compress(raw)).decode().rstrip("=")


def test_a_link_of_version_1():
    adventure, settings = handoff.read_encounter(links.read("incontro", FIRST))
    assert adventure.party == (nos.Combatant("Ada", 20, 14, current_hp=7),)
    assert adventure.encounter.foes == (
        nos.Combatant("Orco", 9, 12, weapon=nos.Weapon("ascia", "1d8")),
    )
    assert (adventure.encounter.name, settings) == (
        "Ponte",
        nos.Settings(least_damage=1, round_seconds=10, save_difficulty="Comune"),
    )


def test_an_anchor_or_another_kind_of_link_is_left_alone():
    assert links.read("attacco", "n10") is None
    assert links.read("attacco", links.fragment("duello", DATA)) is None


def test_a_link_cut_short_anywhere_is_refused_never_misread():
    whole = links.fragment("incontro", DATA)
    assert links.read("incontro", whole) == DATA
    for end in range(len("incontro="), len(whole)):
        with pytest.raises(RulesError, match="incompleto"):
            links.read("incontro", whole[:end])


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("incontro=3.abc", "più recente"),
        ("incontro=1." + "A" * 8001, "limite di 8000"),
        (packed(b" " * 5_000_000 + b"{}"), "rovinato"),
        (packed(b"[" * 100_000), "annidat"),
        (packed(b"[]"), "rovinato"),
    ],
    ids=["newer", "long", "swollen", "deep", "list"],
)
def test_refusals(fragment, cause):
    with pytest.raises(RulesError, match=cause):
        links.read("incontro", fragment)


def test_too_much_for_a_link_is_said_when_it_is_made():
    source = dice.Seeded(1)
    with pytest.raises(RulesError, match="8000 caratteri"):
        links.fragment("incontro", {"a": [source.roll("d1000").total for _ in range(6000)]})


WORDS = "name hp armor_class weapon damage routines spells effect on_hit attacchi danno_minimo"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.sampled_from(["1d4", "Ada"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS.split()), inner)
    ),
    max_leaves=8,
)


@given(
    st.dictionaries(st.sampled_from(list(nos.Combatant.__dataclass_fields__)), JSON, max_size=2),
    JSON,
)
def test_any_data_gives_an_encounter_or_a_refusal(sheet, rules):
    who = {"name": "Ada", "hp": 5, "armor_class": 10} | sheet
    try:
        adventure, _ = handoff.read_encounter(
            {"name": "a", "party": [who], "foes": [], "rules": rules}
        )
    except RulesError:
        return
    assert len(adventure.party) == 1
