"""Reading dice as people type them."""

import re
from functools import lru_cache

from nos_rules.dice.expression import Expression, Pool
from nos_rules.errors import RulesError, quoted

MAX_LENGTH = 200
MAX_DICE = 100
MAX_FACES = 1000
MAX_FLAT = 10_000

_TOKEN = re.compile(r"[0-9]+|k[hl]|\S", re.IGNORECASE)
_SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


class DiceError(RulesError):
    """Dice that cannot be read. `column` counts from 1."""

    def __init__(self, text: str, column: int, cause: str) -> None:
        self.column = column
        before = text[: column - 1].strip()[-30:]
        place = f"dopo «{before}»" if before else "all'inizio"
        super().__init__(f"Dadi non validi {place} (posizione {column}): {cause}.")


def parse(text: str | Expression) -> Expression:
    """Read `2d6+1d4-1`, `d%`, `§4`, `4d6kh3` or a flat number.

    >>> print(parse(" 1 D 20 +-5"))
    1d20−5
    """
    if isinstance(text, Expression):
        return text
    if not isinstance(text, str):
        raise RulesError(f"I dadi si scrivono come testo, per esempio «1d6», non {quoted(text)}.")
    if len(text) > MAX_LENGTH:
        raise DiceError(text, MAX_LENGTH + 1, f"il limite è di {MAX_LENGTH} caratteri")
    return _parse(text)


@lru_cache(maxsize=1024)
def _parse(text: str) -> Expression:
    reader = _Reader(text)
    pools: list[Pool] = []
    flat = 0
    while True:
        term = reader.term(dice_left=MAX_DICE - sum(pool.count for pool in pools))
        if isinstance(term, Pool):
            pools.append(term)
        else:
            flat += term
        if abs(flat) > MAX_FLAT:
            raise reader.error(f"il limite per i numeri fissi è {MAX_FLAT}", back=1)
        if not reader.next:
            return Expression(tuple(pools), flat)
        if reader.next not in _SIGNS:
            raise reader.error(f"prima di {quoted(reader.next)} serve un + o un −")


class _Reader:
    """The tokens of one text, and the place reached in them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [(match[0].lower(), match.start()) for match in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text.rstrip())))
        self.at = 0

    @property
    def next(self) -> str:
        return self.tokens[self.at][0]

    def error(self, cause: str, back: int = 0) -> DiceError:
        return DiceError(self.text, self.tokens[self.at - back][1] + 1, cause)

    def take(self, *wanted: str) -> str:
        token = self.next if self.next in wanted else ""
        self.at += bool(token)
        return token

    def number(self) -> int | None:
        token = self.next
        return int(self.take(token)) if token.isascii() and token.isdigit() else None

    def term(self, dice_left: int) -> Pool | int:
        sign = 1
        while token := self.take(*_SIGNS):
            sign *= _SIGNS[token]
        written = self.number()
        if not self.take("d", "§"):
            if written is None:
                raise self.error("serve un dado o un numero, per esempio 1d20+4")
            return sign * written
        count = 1 if written is None else written
        if not 1 <= count <= dice_left:
            cause = f"il limite è di {MAX_DICE} dadi" if count else "serve almeno un dado"
            raise self.error(cause, back=1 if written is None else 2)
        return Pool(count, self.faces(), *self.keep(count), sign)

    def faces(self) -> int:
        faces = 100 if self.take("%") else self.number()
        if faces is None:
            raise self.error("manca il numero delle facce")
        if not 1 <= faces <= MAX_FACES:
            raise self.error(f"un dado ha almeno 1 faccia, e il limite è {MAX_FACES}", back=1)
        return faces

    def keep(self, count: int) -> tuple[int, bool]:
        which = self.take("kh", "kl")
        if not which:
            return count, True
        keep = self.number()
        if keep is None:
            raise self.error("manca il numero dei dadi da tenere")
        if not 1 <= keep <= count:
            raise self.error(f"si possono tenere da 1 a {count} dadi", back=1)
        return keep, which == "kh" or keep == count
