"""A field that is declared once, and what follows from it."""

from dataclasses import dataclass

import pytest

from nos_rules import RulesError
from nos_rules.data import Stored
from nos_rules.fields import declare


@dataclass(frozen=True)
class Torch(Stored):
    name: str = declare("Nome", most=10)
    minutes: int = declare("Durata", 1, 60, default=60, key="turns")  # once `turns`
    lit: bool = declare("Accesa", default=False)
    radii: tuple[int, ...] = declare("Raggi", 1, 9, default=(), most=2)


def test_a_renamed_attribute_keeps_its_key():
    assert Torch("Fiaccola", 30).to_dict() == {"name": "Fiaccola", "turns": 30}
    assert Torch.from_json('{"name": "Fiaccola", "turns": 30}').minutes == 30


def test_a_value_is_tidied_whoever_gives_it():
    given = {"name": " Lume ", "radii": [3.0, 6]}
    assert Torch(**given) == Torch.from_dict(given) == Torch("Lume", radii=(3, 6))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"turns": 3.7}, "Durata: serve un numero intero da 1 a 60, non «3.7»"),
        ({"turns": None}, "Durata"),
        ({"lit": "no"}, "Accesa: serve vero o falso"),
        ({"radii": [1, 2, 3]}, "Raggi: al massimo 2"),
        ({"radii": [10]}, "Raggi: .* da 1 a 9"),
        ({"radii": "3"}, "un elenco"),
        ({"name": "Una torcia lunga"}, "Nome: al massimo 10"),
        ({"turn": 3}, "Forse intendevi «turns»"),
    ],
)
def test_bad_data_is_refused_under_its_label(data, cause):
    with pytest.raises(RulesError, match=cause):
        Torch.from_dict({"name": "Lume"} | data)
