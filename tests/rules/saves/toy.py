"""A small game with every kind of value that a saved state may hold."""

from dataclasses import dataclass, field, replace

from nos_rules import nos
from nos_rules.errors import whole
from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_rules.saves import History, SaveFormat

RULING = Ruling("N11", Basis.READING, "Un testo lungo.", "Il suo perché.")


@dataclass(frozen=True)
class Piece:
    sheet: nos.Combatant
    hp: int
    target: int | None = None
    marks: tuple[tuple[str, int], ...] = ()

    def __post_init__(self):
        whole("PF", self.hp, -10_000, self.sheet.hp)


@dataclass(frozen=True)
class Board:
    pieces: tuple[Piece, ...] = ()
    queue: tuple[int, ...] = ()
    pending: Piece | None = None
    settings: nos.Settings = field(default_factory=nos.Settings)


SAVES = SaveFormat("Prova", Board)


def joined(board, name="Niccolò"):
    sheet = replace(nos.samples.ADVENTURERS["Ada"], name=name)
    pieces = *board.pieces, Piece(sheet, sheet.hp)
    return replace(board, pieces=pieces), (Explanation(name, "N06", verdict="arriva"),)


def hurt(board, damage=1):
    first, *rest = board.pieces
    terms = Term("d8", damage, "N11"), Term("FOR", 0, "N01", Basis.STAND_IN)
    told = Explanation("Danni", "N11", terms, "PF", "ferito", (RULING,))
    return replace(board, pieces=(replace(first, hp=first.hp - damage), *rest)), (told,)


def played():
    """Niccolò joins with 20 PF, loses 3, then 4; the last blow is undone."""
    history = History.start(Board(settings=nos.Settings(reaction_die="2d6")))
    history = history.then(*joined(history.state))
    for damage in (3, 4):
        history = history.then(*hurt(history.state, damage))
    return history.undo()
