"""What a player asks of a fight, and the answers that an unfinished action has had so far."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.errors import RulesError, member, whole, yes_or_no
from nos_rules.hell_dawn import checks
from nos_rules.hell_dawn.attack import Attack
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.rolls import Call

MAX_ANSWERS = 2000


class Verb(StrEnum):
    """What can be done. All but the first two are the deed of the character whose turn it is."""

    INITIATIVE = "iniziativa"
    POISON = "veleno"
    ATTACK = "attacca"
    AIM = "prende la mira"
    STALK = "si avvicina di nascosto"
    PIN = "immobilizza"
    IMPROVISE = "improvvisa un'arma"
    RELOAD = "ricarica in fretta"
    MOVE = "si sposta"
    PASS = "passa o fa altro"


@dataclass(frozen=True)
class Command:
    """An action. In an attack, a target marked `unaware` is one that the attacker sneaks up on."""

    verb: Verb
    attack: Attack | None = None
    target: str = ""  # who is aimed at or stalked
    weapon: str = ""  # the one reloaded, improvised, or knocked from the target's hand

    def __post_init__(self) -> None:
        checks.settle(
            self,
            verb=member("Azione", Verb, self.verb),
            target=checks.name_or_blank("Bersaglio", self.target),
            weapon=checks.name_or_blank("Arma", self.weapon),
        )
        if self.verb is Verb.ATTACK:
            checks.instance("Attacco", Attack, self.attack)
        elif self.attack is not None:
            raise RulesError(f"L'azione «{self.verb}» non comprende un attacco.")


@dataclass(frozen=True)
class Answer:
    """A die that has been rolled. `stage` counts the results explained before it was asked for."""

    stage: int
    call: Call
    value: int

    def __post_init__(self) -> None:
        whole(f"Risultato di un §{self.call.faces}", self.value, 1, self.call.faces)


@dataclass(frozen=True)
class Report:
    """What the game's own panel made of a blow, before any exchange for stunning."""

    blow: int  # its place in the attack, from 0
    hit: bool
    damage: int
    debilitating: int

    def __post_init__(self) -> None:
        whole("Danni", self.damage, 0, MAX_POINTS)
        whole("Debilitanti", self.debilitating, 0, MAX_POINTS)
        if not yes_or_no("A segno", self.hit) and (self.damage or self.debilitating):
            raise RulesError("Un colpo mancato non fa danni.")


@dataclass(frozen=True)
class Pending:
    """An action that waits for rolls, perhaps for days."""

    command: Command
    answers: tuple[Answer, ...] = ()
    reports: tuple[Report, ...] = ()

    def __post_init__(self) -> None:
        checks.instances("Tiri di un'azione", Answer, self.answers, MAX_ANSWERS)
        checks.instances("Esiti di un'azione", Report, self.reports, MAX_ANSWERS)
