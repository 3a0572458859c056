"""What lasts from one turn to another, and how a player is reminded of it."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.errors import RulesError, member, whole, yes_or_no
from nos_rules.explain import counted
from nos_rules.fields import settle
from nos_rules.hell_dawn import limits
from nos_rules.hell_dawn.characters import MAX_TURNS, Poison


class EffectKind(StrEnum):
    """The kinds of effect."""

    STALKING = "furtività"
    SEEN = "posizione nota"
    HOOKING = "aggancio"
    HOLDING = "presa"
    PINNING = "immobilizzazione"
    AIMING = "mira"
    POISONED = "veleno"
    GUARDED = "difesa con due armi"
    RELOADING = "ricarica"
    RELOADED = "ricarica affrettata"
    DROPPED = "arma caduta"
    CONDITION = "condizione"  # one that an edition adds


GRIPS = (EffectKind.HOOKING, EffectKind.HOLDING, EffectKind.PINNING)
TOWARDS_SOMEBODY = (EffectKind.STALKING, EffectKind.SEEN, EffectKind.AIMING, *GRIPS)
ABOUT_A_WEAPON = (EffectKind.RELOADING, EffectKind.RELOADED, EffectKind.DROPPED)

_DESCRIPTIONS = {
    EffectKind.STALKING: (
        "H04",
        "{owner} si nasconde a {other} da {turns}: servono i dadi a ogni turno",
    ),
    EffectKind.SEEN: ("H04", "{other} sa dov'è {owner}: niente attacchi furtivi"),
    EffectKind.HOOKING: ("H11", "{owner} ha agganciato {other}: può stringere o immobilizzare"),
    EffectKind.HOLDING: ("H11", "{owner} stringe {other} nella presa fino alla fine del turno"),
    EffectKind.PINNING: (
        "H12",
        "{owner} immobilizza {other} da {turns}: servono i dadi a ogni turno",
    ),
    EffectKind.AIMING: ("H22", "{owner} tiene sotto tiro {other} da {turns}"),
    EffectKind.POISONED: ("H08", "{owner} ha in corpo «{other}»: ancora {turns}"),
    EffectKind.GUARDED: ("H06", "{owner} ha usato due armi in difesa: malus alla prossima azione"),
    EffectKind.RELOADING: ("H01", "{owner} ricarica «{other}» da {turns}"),
    EffectKind.RELOADED: (
        "H20",
        "{owner} ha ricaricato in fretta «{other}»: malus al prossimo colpo",
    ),
    EffectKind.DROPPED: ("H13", "{owner} non ha più in mano «{other}»"),
    EffectKind.CONDITION: ("H10", "{owner} subisce «{other}»: ancora {turns}"),
}


def turns_text(turns: int) -> str:
    """So many turns, in words."""
    return counted(turns, "turno", "turni")


@dataclass(frozen=True)
class Effect:
    """Something that goes on. `other` names a character, a weapon, a poison or a condition."""

    kind: EffectKind
    owner: str
    other: str = ""
    turns: int = 0  # gone by; for a poison or a condition, still to come
    poison: Poison | None = None
    due: bool = False  # a poison that has not been rolled in this turn

    def __post_init__(self) -> None:
        settle(self, kind=member("Effetto", EffectKind, self.kind))
        limits.name_or_blank("Effetto", self.other)
        poisoned = self.kind is EffectKind.POISONED
        whole("Turni di un effetto", self.turns, int(poisoned), MAX_TURNS)
        if poisoned != isinstance(self.poison, Poison):
            raise RulesError("L'effetto non corrisponde al suo veleno.")
        if yes_or_no("Tiro dovuto", self.due) and not poisoned:
            raise RulesError("Solo un veleno chiede un tiro all'inizio del turno.")

    @property
    def rule(self) -> str:
        """The rule that it comes from."""
        return _DESCRIPTIONS[self.kind][0]

    def __str__(self) -> str:
        turns, words = turns_text(self.turns), _DESCRIPTIONS[self.kind][1]
        if not self.turns:  # it has only just begun
            words = words.replace(" da {turns}", "")
        return words.format(owner=self.owner, other=self.other, turns=turns)


def one_more_turn(effect: Effect | None) -> int:
    """The turns that an effect, or a new one, will have lasted after this one."""
    return min(effect.turns + 1, MAX_TURNS) if effect else 1
