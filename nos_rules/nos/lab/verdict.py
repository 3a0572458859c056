"""Is it too much for the party? Our advice, which is no rule: the numbers stand beside it."""

from dataclasses import dataclass

from nos_rules.errors import RulesError
from nos_rules.explain import counted
from nos_rules.frames import Row, TableRow
from nos_rules.nos.lab.delve import Delve
from nos_rules.nos.lab.simulation import Simulation

LIKELY, EVEN, DEADLY = 0.9, 0.5, 0.1  # where the advice changes
WORDS = "alla portata", "a caro prezzo", "rischioso", "troppo duro", "stallo"
EASY, COSTLY, RISKY, TOO_HARD, STALEMATE = range(len(WORDS))
FIGHTS, DELVES = ("scontro", "scontri"), ("spedizione", "spedizioni")


@dataclass(frozen=True)
class Verdict(TableRow):
    """How hard an encounter or a delve is.

    Attributes:
        level: From 0 to 4.
        word: By level: "alla portata", "a caro prezzo", "rischioso", "troppo duro" or "stallo".
        reason: The verdict, as Italian sentences.
        tactics: Those that it assumes, in Italian. `str()` gives the reason, and then these.
    """

    level: int
    word: str
    reason: str
    tactics: str

    def __str__(self) -> str:
        return f"{self.reason} {self.tactics}"

    def _row(self) -> Row:
        return {"giudizio": self.word, "perché": self.reason, "tattiche": self.tactics}


def in_100(chance: float, nouns: tuple[str, str] = FIGHTS) -> str:
    """A chance in words, such as "7 scontri su 100"."""
    if 0 < chance < 0.01:
        return f"meno di 1 {nouns[0]} su 100"
    if 0.99 < chance < 1:
        return f"più di 99 {nouns[1]} su 100"
    return f"{counted(round(chance * 100), *nouns)} su 100"


def verdict(result: Simulation | Delve) -> Verdict:
    """Our advice on what `simulate` or `simulate_delve` returned.

    It is "troppo duro" when the party wins less than half the time, and "rischioso" under 9 times
    in 10. Otherwise it is "a caro prezzo" if somebody dies more than once in 10. It is "stallo"
    when at least half the fights cannot end.

    Returns the `word`, its `level` from 0 to 4, the `reason`, and the `tactics` assumed.
    """
    if isinstance(result, Simulation):
        level, reason = _judged(result.win, result.any_death, result.stalemate, "vince", FIGHTS)
    elif isinstance(result, Delve):
        stuck = sum(f.stalemate * f.fights for f in result.fights if f) / result.delves
        level, reason = _judged(result.win, result.any_death[-1], stuck, "arriva in fondo", DELVES)
        if result.breaking is not None and len(result.names) > 1:
            reason += f" L'ostacolo maggiore è «{result.names[result.breaking]}»."
    else:
        raise RulesError("verdict: serve il risultato di nos.simulate o di nos.simulate_delve.")
    return Verdict(level, WORDS[level], reason, result.tactics)


def _judged(
    win: float, any_death: float, stalemate: float, wins: str, nouns: tuple[str, str]
) -> tuple[int, str]:
    if stalemate >= EVEN:
        return STALEMATE, f"Stallo: nessuno prevale in {in_100(stalemate, nouns)}."
    if win < LIKELY:
        level = TOO_HARD if win < EVEN else RISKY
        return level, f"{WORDS[level].capitalize()}: la compagnia {wins} in {in_100(win, nouns)}."
    if any_death > DEADLY:
        return COSTLY, f"Si {wins}, ma a caro prezzo: muore qualcuno in {in_100(any_death, nouns)}."
    return EASY, "Alla portata della compagnia."
