"""H05: what darkness does to every roll."""

from enum import StrEnum

from nos_rules.explain import Basis, Term, nonzero
from nos_rules.hell_dawn.characters import Character


class Visibility(StrEnum):
    """How well one sees. Half-light takes 1 from every die's result, and the dark 2 (H05)."""

    CLEAR = "buona"
    HALF_LIGHT = "penombra"
    DARK = "buio o nebbia"


PENALTIES = {Visibility.CLEAR: 0, Visibility.HALF_LIGHT: -1, Visibility.DARK: -2}


def gloom(character: Character, visibility: Visibility) -> tuple[Term, ...]:
    """What poor visibility takes from the result of each of this character's dice."""
    penalty = 0 if character.sees_in_dark else PENALTIES[visibility]
    return nonzero(Term(str(visibility), penalty, "H05", Basis.READING))
