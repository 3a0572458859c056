import re
import tomllib
import unicodedata

import pytest

from nos_rules import RulesError, hell_dawn, nos
from nos_rules.house_rules import GAMES, HouseRules, read_house_rules, write_house_rules

OURS = HouseRules(
    nos=nos.Settings(reaction_charisma="il più basso", negative_hp=False, untrained=-2),
    hell_dawn=hell_dawn.Settings(hit_die=20),
)
TEXT = """\
[nos]
car_reazione = "il più basso"
pf_negativi = false
senza_addestramento = -2
[hell_dawn]
dado_per_colpire = 20
"""
FORMS = {
    "plain": TEXT.encode(),
    "notepad": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "windows-1252": TEXT.encode("cp1252"),
    "utf-16": TEXT.encode("utf-16"),
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "word processor": TEXT.replace('"il', "“il").replace('"', "”").replace("-", "–").encode(),
    "no quotes": TEXT.replace('"', "").replace("false", "No  # mai").encode(),
    "capitals": TEXT.upper().encode(),
    "no sections": re.sub(r"\[.*\]", "", TEXT).encode(),
    "from a chat": f"```toml\n{TEXT}```".replace(" ", "\xa0").encode(),
    "as written": write_house_rules(OURS).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_rules_however_they_were_saved(form):
    assert read_house_rules(FORMS[form]) == OURS


def test_the_file_is_toml_with_every_setting_and_its_choices():
    text = write_house_rules(OURS)
    assert {game: len(keys) for game, keys in tomllib.loads(text).items()} == {
        game: len(kind.declared()) for game, kind in GAMES.items()
    }
    assert '"d12", "2d6", "d6", "d20". Predefinito: "d12".\ndado_reazione = "d12"' in text


def test_no_key_belongs_to_both_games():
    keys = [each.key for kind in GAMES.values() for each in kind.declared().values()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[nos]\ndado_reazioni = "2d6"', "Forse intendevi «dado_reazione»?"),
        ('[nos]\ndado_reazione = "2d8"', "Forse intendevi «2d6»?"),
        ("[noss]\ncorsa = 2", "Forse intendevi «nos»?"),
        ("[hell_dawn]\ncorsa = 2", "va nella sezione [nos]"),
        ("corsa = 11", "da 1 a 10"),
        ("corsa = 2.5", "numero intero"),
        ("corsa = true", "numero intero"),
        ("corsa = [2]", "un valore solo"),
        ("pf_negativi = forse", "vero o falso"),
        ("difficolta_comune = 30", "deve superare"),
        ("corsa = 2\ncorsa = 3", "due volte"),
        ("corsa = 2\n[nos]\ncorsa = 3", "due volte"),
        ("[nos]\n\ncorsa: 2", "Riga 3: «corsa: 2»"),
        ("", "vuoto"),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest_valid_word(text, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read_house_rules(text.encode())
