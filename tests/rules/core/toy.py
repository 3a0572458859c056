"""A small game with every kind of value that a saved state may hold."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules import core, nos
from nos_rules.core.saves import state_codec
from nos_rules.explain import Basis, Explanation, Ruling, Term
from nos_rules.fields import Checked, declare
from nos_rules.serialiser import Words

RULING = Ruling("N11", Basis.READING, "Un testo lungo.", "Il suo perché.")


class Word(StrEnum):
    ROLL = core.ROLL
    ARRIVAL = "arrivo"
    WOUND = "ferita"


@dataclass(frozen=True)
class Piece(Checked):
    name: str = declare("Nome", key="nome")
    hp: int = declare("PF", -10_000, 20, default=20)
    metres: float | None = None
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Board(core.State):
    pieces: tuple[Piece, ...] = ()
    queue: tuple[int, ...] = ()
    held: Piece | None = None
    settings: nos.Settings = nos.Settings()  # noqa: RUF009


class Join(core.Command):
    name: str = "Niccolò"

    def _perform(self, tx):
        tx.state = replace(tx.state, pieces=(*tx.state.pieces, Piece(self.name)))
        tx.announce(Word.ARRIVAL, self.name, "N06", "arriva", who=self.name)


class Hurt(core.Command):
    damage: int = 1

    def _perform(self, tx):
        first, *rest = tx.state.pieces
        tx.state = replace(tx.state, pieces=(replace(first, hp=first.hp - self.damage), *rest))
        terms = Term("d8", self.damage, "N11"), Term("FOR", 0, "N01", Basis.STAND_IN)
        told = Explanation("Danni", "N11", terms, "PF", "ferito", (RULING,))
        tx.emit(Word.WOUND, told, first.name, value=self.damage)


class Become(core.Command):
    board: Board
    told: tuple[Explanation, ...] = ()

    def _perform(self, tx):
        tx.state = self.board
        for each in self.told:
            tx.emit(core.NOTE, each)


class Throw(core.Command):
    """Each of them rolls a d6, in any order; the first piece loses the sum."""

    names: tuple[str, ...]

    def _perform(self, tx):
        tx.then(Throwing(self.names))


class Throwing(core.Step):
    names: tuple[str, ...]

    def _perform(self, tx):
        calls = (core.Call(name, "d6", f"Tiro di {name}") for name in self.names)
        Hurt(sum(tx.roll_together(*calls)))._perform(tx)


WORDS = Words(Word, by_name=True, ROLL="tiro")
BOARD = state_codec(Board, {"throw": Throwing}, WORDS, {})


class Fight(core.Fight):
    FORMAT = core.SaveFormat("Prova", BOARD, WORDS)
    TRANSACTION = core.Transaction

    @classmethod
    def of(cls, board, seed=None):
        return cls._begun(board, (), seed)


def played():
    """Niccolò joins with 20 PF, loses 3, then 4; the last blow is undone."""
    fight = Fight.of(Board(settings=nos.Settings(reaction_die="2d6")))
    return fight.do(Join()).do(Hurt(3)).do(Hurt(4)).undo()
