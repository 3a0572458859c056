"""The options and stand-in values of NOS."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from nos_rules.errors import RulesError
from nos_rules.explain import Basis
from nos_rules.settings import BaseSettings, setting

DICE = ("d12", "2d6", "d6", "d20")


class Spokesman(StrEnum):
    """Whose CAR a reaction roll takes."""

    BEST = "il più alto"
    WORST = "il più basso"
    EACH = "ciascuno il suo"


class Declaration(StrEnum):
    """When a creature says what it will do."""

    BEFORE_ROUND = "a inizio round"
    ON_TURN = "al proprio turno"


def _stand_in(default: int, low: int, high: int, key: str, label: str, rule: str, why: str) -> int:
    choices = range(low, high + 1)
    return setting(
        default, choices, key=key, label=label, rule=rule, basis=Basis.STAND_IN, reason=why
    )


def _difficulty(default: int, name: str) -> int:
    why = "L'originale dà un nome alle difficoltà, ma i numeri stanno in un altro capitolo."
    return _stand_in(default, 1, 50, f"difficolta_{name.lower()}", f"Difficoltà {name}", "N01", why)


def _d20_from(default: int, reaction: str) -> int:
    why = "L'autore propone il d20 senza darne la tabella: ricalchiamo le proporzioni del d12."
    key, label = f"d20_{reaction.replace(' ', '_')}_da", f"Con il d20, {reaction} da"
    return _stand_in(default, 1, 30, key, label, "N03", why)


_MODIFIER = "L'originale dice soltanto che 15 vale +2: la formula più diffusa rispetta quel dato."
_MOVEMENT = "L'originale parla di velocità base, corsa e scatto, ma non dà misure."
_REACH = "L'originale chiede che il bersaglio sia a portata, ma non elenca le armi."


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    """The house rules of NOS. `Settings()` is the book as printed.

    The fields after `bandage_pauses` are our stand-ins for the chapters that we could not find.
    `Settings.declared()` gives each field's label, choices and reason.

    Attributes:
        reaction_die: "d12", "2d6", "d6" or "d20".
        reaction_charisma: Whose CAR counts: "il più alto", "il più basso" or "ciascuno il suo".
        initiative_die: "d12", "2d6", "d6" or "d20".
        initiative_every_round: Otherwise it is rolled once for the fight.
        declaration: Actions are declared "a inizio round" or "al proprio turno".
        least_damage: What a hit does at the least: 0 or 1.
        negative_hp: Otherwise PF stop at 0.
        bandage_pauses: The dying lose no time while they are being bandaged.

    Examples:
        >>> Settings(reaction_die="2d6").reaction_die
        '2d6'
    """

    reaction_die: str = setting(
        "d12",
        DICE,
        key="dado_reazione",
        label="Dado della reazione",
        rule="N03",
        basis=Basis.RULE,
        reason="L'autore usa il d12, e chiede ai lettori se preferiscono uno degli altri tre.",
    )
    reaction_charisma: str = setting(
        Spokesman.BEST.value,
        tuple(each.value for each in Spokesman),
        key="car_reazione",
        label="CAR che conta per la reazione",
        rule="N03",
        basis=Basis.READING,
        reason="L'autore elenca tre possibilità e non sceglie: partiamo dalla più tradizionale.",
    )
    initiative_die: str = setting(
        "d12",
        DICE,
        key="dado_iniziativa",
        label="Dado dell'iniziativa",
        rule="N06",
        basis=Basis.RULE,
        reason="L'autore usa il d12, e chiede ai lettori se preferiscono uno degli altri tre.",
    )
    initiative_every_round: bool = setting(
        False,
        key="iniziativa_a_ogni_round",
        label="L'iniziativa si tira a ogni round",
        rule="N06",
        basis=Basis.READING,
        reason="L'originale la fa tirare quando comincia lo scontro e non parla di ripeterla.",
    )
    declaration: str = setting(
        Declaration.BEFORE_ROUND.value,
        tuple(each.value for each in Declaration),
        key="dichiarazione",
        label="Quando si dichiarano le azioni",
        rule="N07",
        basis=Basis.RULE,
        reason="L'autore fa dichiarare tutti prima, ma ha dei dubbi e suggerisce l'altra via.",
    )
    least_damage: int = setting(
        0,
        range(2),
        key="danno_minimo",
        label="Danno minimo di un colpo a segno",
        rule="N11",
        basis=Basis.READING,
        reason="L'originale non fissa un minimo: un'armatura può quindi assorbire tutto il colpo.",
    )
    negative_hp: bool = setting(
        True,
        key="pf_negativi",
        label="I PF scendono sotto zero",
        rule="N18",
        basis=Basis.READING,
        reason="L'originale prevede che si vada sotto zero, ma non dice se tenerne il conto.",
    )
    bandage_pauses: bool = setting(
        True,
        key="fasciare_ferma_agonia",
        label="Cominciare a fasciare ferma l'agonia",
        rule="N18",
        basis=Basis.READING,
        reason="Altrimenti chi ha un solo minuto di vita morirebbe a fasciatura incompiuta.",
    )
    average_score: int = _stand_in(
        10, 1, 20, "punteggio_medio", "Punteggio che vale +0", "N01", _MODIFIER
    )
    score_step: int = _stand_in(
        2, 1, 10, "punti_per_modificatore", "Punti per ogni +1", "N01", _MODIFIER
    )
    simple: int = _difficulty(5, "Semplice")
    common: int = _difficulty(10, "Comune")
    hard: int = _difficulty(15, "Ardua")
    impossible: int = _difficulty(20, "Impossibile")
    legendary: int = _difficulty(25, "Leggendaria")
    save_difficulty: str = setting(
        "Comune",
        ("Semplice", "Comune", "Ardua", "Impossibile", "Leggendaria"),
        key="difficolta_ts",
        label="Difficoltà del tiro salvezza",
        rule="N01",
        basis=Basis.STAND_IN,
        reason="L'originale chiede un TS senza spiegarlo: lo trattiamo come una prova ordinaria.",
    )
    untrained: int = _stand_in(
        0, -10, 10, "senza_addestramento", "Bonus di chi non è addestrato", "N01",
        "Il capitolo sulle capacità manca: chi non ne ha una tira senza bonus né malus.",
    )  # fmt: skip
    round_seconds: int = _stand_in(
        10, 1, 60, "secondi_per_round", "Secondi in un round", "N01",
        "L'originale conta in round e in minuti, ma non dice quanti round fanno un minuto.",
    )  # fmt: skip
    speed: int = _stand_in(10, 1, 100, "velocita_base", "Velocità base (metri)", "N08", _MOVEMENT)
    run: int = _stand_in(2, 1, 10, "corsa", "Corsa (volte la velocità)", "N08", _MOVEMENT)
    sprint: int = _stand_in(3, 1, 10, "scatto", "Scatto (volte la velocità)", "N08", _MOVEMENT)
    melee_reach: int = _stand_in(
        2, 1, 10, "portata_mischia", "Portata in mischia (metri)", "N10", _REACH
    )
    ranged_reach: int = _stand_in(
        30, 1, 500, "portata_distanza", "Portata a distanza (metri)", "N10", _REACH
    )
    d20_unfriendly: int = _d20_from(4, "maldisposta")
    d20_indifferent: int = _d20_from(9, "indifferente")
    d20_favourable: int = _d20_from(14, "ben disposta")
    d20_friendly: int = _d20_from(19, "amichevole")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._rising("simple", "common", "hard", "impossible", "legendary")
        self._rising("d20_unfriendly", "d20_indifferent", "d20_favourable", "d20_friendly")

    def _rising(self, *names: str) -> None:
        for low, high in pairwise(names):
            if getattr(self, low) >= getattr(self, high):
                first, second = (self.declared()[name].label for name in (low, high))
                raise RulesError(
                    f"«{second}» ({getattr(self, high)}) deve superare "
                    f"«{first}» ({getattr(self, low)})."
                )


DEFAULT = Settings()
