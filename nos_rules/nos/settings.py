"""The options, numbers and stand-in values of NOS."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, NamedTuple

from nos_rules.errors import RulesError
from nos_rules.explain import Basis
from nos_rules.nos.rulings import D20_TABLE, INITIATIVE_STAYS, REACTION_TABLE
from nos_rules.settings import MAX_MODIFIER, BaseSettings, setting

DICE = ("d12", "2d6", "d6", "d20")
SMALL_DICE = ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "1d10", "1d12", "2d4", "2d6")
DIFFICULTIES = ("Semplice", "Comune", "Ardua", "Impossibile", "Leggendaria")
ROLL_UNDER = "nessuna"  # as the difficulty of a saving throw
ATTACK_DICE = {
    "d20": "d20",
    "il migliore di due d20": "2d20kh1",
    "il peggiore di due d20": "2d20kl1",
}


class Stance(StrEnum):
    """N12: the three kinds of attack: "semplice", "difensivo" and "brutale".

    A defensive one is −5 to hit, for +2 to the attacker's own CA this round. A brutal one is +2 to
    hit and to damage, for −5 to that CA. `Settings.with_attack` adds others.
    """

    SIMPLE = "semplice"
    DEFENSIVE = "difensivo"
    BRUTAL = "brutale"


class StanceModifiers(NamedTuple):
    """What a stance adds to the attack, to the damage, and to the attacker's own CA."""

    attack: int
    damage: int
    armor_class: int


class ReactionRows(NamedTuple):
    """The lowest total for each reaction above ostile."""

    unfriendly: int
    indifferent: int
    favourable: int
    friendly: int


class NaturalDamage(StrEnum):
    """What a natural 20 that hits does to the damage."""

    MAXIMUM = "massimi"
    DOUBLE = "raddoppiati"
    PLAIN = "normali"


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


def _number(default: int, low: int, high: int, key: str, label: str, rule: str) -> int:
    return setting(default, range(low, high + 1), key=key, label=label, rule=rule)


def _modifier(default: int, key: str, label: str, rule: str) -> int:
    return _number(default, -MAX_MODIFIER, MAX_MODIFIER, key, label, rule)


def _dice(default: str, key: str, label: str, rule: str) -> str:
    return setting(default, SMALL_DICE, key=key, label=label, rule=rule)


def _reaction_from(default: int, die: str, reaction: str) -> int:
    key = f"{die}_{reaction.replace(' ', '_')}_da"
    return _number(default, 1, 30, key, f"Con il {die}, {reaction} da", "N03")


def _steps(default: int, difficulty: str) -> int:
    key, label = (
        f"dialettica_{difficulty.lower()}",
        f"Gradini guadagnati con una prova {difficulty}",
    )
    return _number(default, 0, 4, key, label, "N04")


def _percent(default: int, key: str, label: str) -> int:
    return _number(default, 1, 100, key, label, "N17")


def _difficulty(default: int, name: str) -> int:
    why = "L'originale dà un nome alle difficoltà, ma i numeri stanno in un altro capitolo."
    return _stand_in(default, 1, 50, f"difficolta_{name.lower()}", f"Difficoltà {name}", "N01", why)


def _d20_from(default: int, reaction: str) -> int:
    key, label = f"d20_{reaction.replace(' ', '_')}_da", f"Con il d20, {reaction} da"
    return _stand_in(default, 1, 30, key, label, "N03", D20_TABLE.reason)


_MODIFIER = "Dei modificatori sappiamo solo che 15 vale +2, come nella formula più diffusa."
_MOVEMENT = "L'originale parla di corsa e di scatto, ma non dice quanta strada fanno fare."
_REACH = "L'originale chiede che il bersaglio sia a portata, ma non elenca le armi."


def reaction_rows(die: str) -> tuple[str, ...]:
    """The settings that hold a die's table of reactions, from maldisposta up. 2d6 has the d12's."""
    rows = "unfriendly", "indifferent", "favourable", "friendly"
    return tuple(f"{'d12' if die == '2d6' else die}_{row}" for row in rows)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    """The house rules of NOS. `Settings()` is the book as printed.

    Every number that a rule states is a field, and so is each of our stand-ins for the chapters
    that we could not find. `Settings.declared()` gives them all, with label, choices and reason;
    `Settings.replaceable()` gives the functions that `with_rules` can replace.

    Attributes:
        reaction_die: "d12", "2d6", "d6" or "d20".
        reaction_charisma: Whose CAR counts: "il più alto", "il più basso" or "ciascuno il suo".
        initiative_die: "d12", "2d6", "d6" or "d20".
        initiative_every_round: Otherwise it is rolled once for the fight.
        declaration: Actions are declared "a inizio round" or "al proprio turno".
        least_damage: What a hit does at the least: 0 or 1.
        negative_hp: Otherwise PF stop at 0.
        bandage_pauses: The dying lose no time while they are being bandaged.
        save_difficulty: "nessuna" rolls a TS under the score; a difficulty makes it a check.
        group_initiative: Foes that are alike share one roll.
        attack_die: "d20", "il migliore di due d20" or "il peggiore di due d20".
        natural_hits: A natural 20 hits whatever the CA.
        natural_damage: Its damage is "massimi", "raddoppiati" or "normali".
        attack_kinds: The stances added by `with_attack`.

    Examples:
        >>> Settings(reaction_die="2d6").reaction_die
        '2d6'
    """

    _game: ClassVar[str] = "nos"
    __hash__ = BaseSettings.__hash__

    reaction_die: str = setting(
        "d12",
        DICE,
        key="dado_reazione",
        label="Dado della reazione",
        rule="N03",
        basis=Basis.RULE,
        reason="Per la reazione l'autore usa il d12, ma chiede se non sia meglio 2d6, d6 o d20.",
        author=True,
    )
    reaction_charisma: str = setting(
        Spokesman.BEST.value,
        tuple(each.value for each in Spokesman),
        key="car_reazione",
        label="CAR che conta per la reazione",
        rule="N03",
        basis=Basis.READING,
        reason="Tra il CAR più alto, il più basso e quello di ciascuno l'autore non sceglie: "
        "partiamo dal più tradizionale.",
        author=True,
    )
    initiative_die: str = setting(
        "d12",
        DICE,
        key="dado_iniziativa",
        label="Dado dell'iniziativa",
        rule="N06",
        basis=Basis.RULE,
        reason="Per l'iniziativa l'autore usa il d12, ma chiede se non sia meglio 2d6, d6 o d20.",
        author=True,
    )
    initiative_every_round: bool = setting(
        False,
        key="iniziativa_a_ogni_round",
        label="L'iniziativa si tira a ogni round",
        rule="N06",
        basis=Basis.READING,
        reason=INITIATIVE_STAYS.reason,
        yes="L'iniziativa si tira a ogni round.",
        no="L'iniziativa si tira una volta sola, e vale per tutto lo scontro.",
    )
    declaration: str = setting(
        Declaration.BEFORE_ROUND.value,
        tuple(each.value for each in Declaration),
        key="dichiarazione",
        label="Quando si dichiarano le azioni",
        rule="N07",
        basis=Basis.RULE,
        reason="L'autore non è convinto di far dichiarare prima: propone anche il proprio turno.",
        author=True,
    )
    least_damage: int = setting(
        0,
        range(2),
        key="danno_minimo",
        label="Danno minimo di un colpo a segno",
        rule="N11",
        basis=Basis.READING,
        reason="L'originale non fissa un danno minimo.",
    )
    negative_hp: bool = setting(
        True,
        key="pf_negativi",
        label="Tenere il conto dei PF sotto zero",
        rule="N18",
        basis=Basis.READING,
        reason="L'originale non dice se contare i PF sotto zero.",
        yes="I PF possono scendere sotto zero.",
        no="I PF si fermano a zero.",
    )
    bandage_pauses: bool = setting(
        True,
        key="fasciare_ferma_agonia",
        label="Cominciare a fasciare ferma l'agonia",
        rule="N18",
        basis=Basis.READING,
        reason="Chi ha un solo minuto di vita non vedrebbe mai finire la fasciatura.",
        yes="L'agonia si ferma appena qualcuno comincia a fasciare.",
        no="L'agonia continua anche durante la fasciatura.",
    )
    average_score: int = _stand_in(
        10, 1, 20, "punteggio_medio", "Punteggio medio, senza bonus né malus", "N01", _MODIFIER
    )
    score_step: int = _stand_in(
        2, 1, 10, "punti_per_modificatore", "Punti di caratteristica per ogni +1", "N01", _MODIFIER
    )
    simple: int = _difficulty(5, "Semplice")
    common: int = _difficulty(10, "Comune")
    hard: int = _difficulty(15, "Ardua")
    impossible: int = _difficulty(20, "Impossibile")
    legendary: int = _difficulty(25, "Leggendaria")
    save_difficulty: str = setting(
        ROLL_UNDER,
        (ROLL_UNDER, *DIFFICULTIES),
        key="difficolta_ts",
        label="Difficoltà del tiro salvezza",
        rule="N01",
        reason="Dare al TS una difficoltà, come a una prova, è una variante nostra.",
    )
    untrained: int = _stand_in(
        0, -10, 10, "senza_addestramento", "Bonus di chi non è addestrato", "N01",
        "Il capitolo sulle capacità ci manca: non sappiamo come tiri chi non è addestrato.",
    )  # fmt: skip
    round_seconds: int = _number(6, 1, 60, "secondi_per_round", "Secondi in un round", "N05")
    speed: int = _number(10, 1, 100, "velocita_base", "Velocità base (metri)", "N08")
    speed_per_point: int = _number(
        1, 0, 5, "velocita_per_des", "Metri di velocità per ogni punto di DES", "N08"
    )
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
    d12_unfriendly: int = setting(
        3,
        range(1, 31),
        key="d12_maldisposta_da",
        label="Con il d12, maldisposta da",
        rule="N03",
        basis=Basis.READING,
        reason=REACTION_TABLE.reason,
    )
    d12_indifferent: int = _reaction_from(6, "d12", "indifferente")
    d12_favourable: int = _reaction_from(9, "d12", "ben disposta")
    d12_friendly: int = _reaction_from(12, "d12", "amichevole")
    d6_unfriendly: int = _reaction_from(2, "d6", "maldisposta")
    d6_indifferent: int = _reaction_from(4, "d6", "indifferente")
    d6_favourable: int = _reaction_from(5, "d6", "ben disposta")
    d6_friendly: int = _reaction_from(6, "d6", "amichevole")
    in_sight_difficulty: str = setting(
        "Semplice", DIFFICULTIES, key="percezione_in_vista", rule="N02",
        label="Difficoltà per notare chi è in vista",
    )  # fmt: skip
    out_of_sight_difficulty: str = setting(
        "Comune", DIFFICULTIES, key="percezione_fuori_vista", rule="N02",
        label="Difficoltà per notare chi non è in vista",
    )  # fmt: skip
    dialectic_failure: int = _number(
        1, 0, 4, "dialettica_fallita", "Gradini persi sotto la difficoltà Comune", "N04"
    )
    dialectic_hard: int = _steps(1, "Ardua")
    dialectic_impossible: int = _steps(2, "Impossibile")
    dialectic_legendary: int = _steps(3, "Leggendaria")
    group_initiative: bool = setting(
        False,
        key="iniziativa_di_gruppo",
        label="Un solo tiro d'iniziativa per gli avversari uguali",
        rule="N06",
        reason="Una sola iniziativa per gli avversari uguali è una variante nostra, più svelta.",
        yes="Gli avversari uguali tirano una sola iniziativa.",
        no="Ogni avversario tira la propria iniziativa.",
    )
    retreat_armor_class: int = _modifier(+5, "ca_ritirata", "CA in ritirata", "N08")
    retreat_percent: int = _number(50, 0, 100, "ritirata", "Ritirata (% della velocità)", "N08")
    sprint_armor_class: int = _modifier(-2, "ca_scatto", "CA durante uno scatto", "N08")
    attack_die: str = setting(
        "d20",
        tuple(ATTACK_DICE),
        key="dado_attacco",
        label="Dado dell'attacco",
        rule="N10",
        reason="Attaccare con il migliore o il peggiore di due d20 è una variante di altri giochi.",
    )
    drawing: int = _modifier(-2, "estrazione", "Attacco mentre si estrae l'arma", "N10")
    defensive_attack: int = _modifier(-5, "difensivo_attacco", "Difensivo: per colpire", "N12")
    defensive_armor_class: int = _modifier(+2, "difensivo_ca", "Difensivo: alla propria CA", "N12")
    brutal_attack: int = _modifier(+2, "brutale_attacco", "Brutale: per colpire", "N12")
    brutal_damage: int = _modifier(+2, "brutale_danni", "Brutale: ai danni", "N12")
    brutal_armor_class: int = _modifier(-5, "brutale_ca", "Brutale: alla propria CA", "N12")
    natural_miss: int = _number(
        1, 0, 19, "naturale_manca_fino_a", "Il d20 manca sempre fino a questo numero", "N13"
    )
    natural_maximum: int = _number(
        20, 1, 20, "naturale_speciale_da", "Il d20 vale come un 20 da questo numero", "N13"
    )
    natural_hits: bool = setting(
        False,
        key="venti_colpisce_sempre",
        label="Il 20 naturale colpisce sempre",
        rule="N13",
        reason="In molti altri giochi un 20 naturale colpisce sempre.",
        yes="Un 20 naturale colpisce sempre.",
        no="Un 20 naturale colpisce solo se il totale raggiunge la CA.",
    )
    natural_damage: str = setting(
        NaturalDamage.MAXIMUM.value,
        tuple(each.value for each in NaturalDamage),
        key="danni_del_venti",
        label="Danni di un 20 naturale",
        rule="N13",
        reason="Con un 20 c'è chi raddoppia i danni, prima della resistenza, e chi li tira.",
    )
    unarmed_dice: str = _dice("1", "danno_senza_armi", "Danni a mani nude", "N14")
    heavy_unarmed_dice: str = _dice(
        "1d2", "danno_senza_armi_pesante", "Danni a mani nude in armatura pesante", "N14"
    )
    improvised: int = _modifier(-2, "arma_improvvisata", "Attacco con un'arma improvvisata", "N15")
    one_handed_dice: str = _dice("1d3", "improvvisata_una_mano", "Danni a una mano", "N15")
    two_handed_dice: str = _dice("1d4", "improvvisata_due_mani", "Danni a due mani", "N15")
    flight_dice: str = _dice("1d6", "volo_oggetto", "Metri di volo di un oggetto magico", "N16")
    base_morale: int = _number(7, 0, 30, "morale_base", "Morale di base", "N17")
    morale_die: str = setting("d12", DICE, key="dado_morale", label="Dado del morale", rule="N17")
    lone_percent: int = _percent(10, "morale_da_solo", "Chi è solo tira sotto questa % dei PF")
    group_percent: int = _percent(50, "morale_gruppo", "Un gruppo tira con questa % di perdite")
    coward_percent: int = _percent(
        50, "morale_pavido", "Un pavido tira quando scende a questa % dei PF"
    )
    coward_deaths: int = _number(
        1, 1, 20, "morale_pavido_morti", "Compagni morti che fanno tirare un pavido", "N17"
    )
    player_deaths: int = _number(
        1, 1, 20, "morale_pg_morti", "PG morti che fanno tirare un gregario", "N17"
    )
    hirelings_percent: int = _percent(
        50, "morale_gregari", "Un gregario tira quando è morta questa % degli altri"
    )
    least_minutes: int = _number(1, 1, 10, "agonia_minima", "Minuti di agonia, al minimo", "N18")
    minutes_per_point: int = _number(
        1, 0, 5, "agonia_per_cos", "Minuti di agonia per ogni punto di COS", "N18"
    )
    bandage_minutes: int = _number(1, 1, 10, "minuti_per_fasciare", "Minuti per fasciare", "N18")
    rest_days: int = _number(5, 1, 30, "giorni_di_riposo", "Giorni di un periodo di riposo", "N19")
    rest_dice: str = _dice("1d3", "dado_riposo", "PF recuperati in un periodo", "N19")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._rising("simple", "common", "hard", "impossible", "legendary")
        self._rising("natural_miss", "natural_maximum")
        for die in ("d6", "d12", "d20"):
            self._rising(*reaction_rows(die))
        if any(each.helpless and each.name == "a terra" for each in self.conditions):
            raise RulesError("Chi è «a terra» deve potersi rialzare: scegli un altro nome.")
        for kind in self.attack_kinds:
            if kind.name in tuple(Stance):
                raise RulesError(f"L'attacco «{kind.name}» esiste già: scegli un altro nome.")

    @cached_property
    def stances(self) -> dict[str, StanceModifiers]:
        """N12: the numbers of each kind of attack: the book's three, then those added."""
        book: dict[str, tuple[int, int, int]] = {
            Stance.SIMPLE: (0, 0, 0),
            Stance.DEFENSIVE: (self.defensive_attack, 0, self.defensive_armor_class),
            Stance.BRUTAL: (self.brutal_attack, self.brutal_damage, self.brutal_armor_class),
        }
        added = {each.name: (each.to_hit, each.damage, each.defense) for each in self.attack_kinds}
        return {name: StanceModifiers(*numbers) for name, numbers in (book | added).items()}

    @property
    def reactions(self) -> ReactionRows:
        """N03: the table of the die in use."""
        return ReactionRows(*(getattr(self, name) for name in reaction_rows(self.reaction_die)))

    def _rising(self, *names: str) -> None:
        for low, high in pairwise(names):
            if getattr(self, low) >= getattr(self, high):
                first, second = (self.declared()[name].label for name in (low, high))
                raise RulesError(
                    f"«{second}» ({getattr(self, high)}) deve superare "
                    f"«{first}» ({getattr(self, low)})."
                )


DEFAULT = Settings()
