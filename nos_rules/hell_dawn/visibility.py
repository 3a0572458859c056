"""H05: what darkness does to every roll."""

from enum import StrEnum

from nos_rules.explain import Term, nonzero
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.terms import Adjustment


class Visibility(StrEnum):
    """How well one sees. Half-light takes 1 from every die's result, and the dark 2 (H05)."""

    CLEAR = "buona"
    HALF_LIGHT = "penombra"
    DARK = "buio o nebbia"


TERMS = {
    Visibility.HALF_LIGHT: Adjustment("penombra", "half_light"),
    Visibility.DARK: Adjustment("buio o nebbia", "darkness"),
}


def gloom(
    character: Character, visibility: Visibility, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H05: what poor visibility takes from the result of each of this character's dice."""
    if character.sees_in_dark or visibility not in TERMS:
        return ()
    return nonzero(TERMS[visibility].term(settings))
