"""The numbers, options and stand-in values of Hell Dawn."""

from dataclasses import dataclass
from typing import ClassVar

from nos_rules.errors import RulesError, one_of
from nos_rules.explain import Basis
from nos_rules.settings import MAX_MODIFIER, AttackKind, BaseSettings, setting

EXCESS, WHOLE_DISTANCE = "eccedenza", "distanza intera"
ONE_DIE, BETTER, WORSE = "un solo dado", "il migliore di due", "il peggiore di due"
BOTH, DAMAGE_DIE, PENETRATION = "dado e penetrazione", "dado del danno", "penetrazione"
DEXTERITY, INTELLIGENCE = "Destrezza", "Intelligenza"
MOST_SHOTS = 3  # in a turn, with one weapon


def _number(default: int, low: int, high: int, key: str, label: str, rule: str) -> int:
    return setting(default, range(low, high + 1), key=key, label=label, rule=rule)


def _modifier(default: int, key: str, label: str, rule: str) -> int:
    return _number(default, -MAX_MODIFIER, MAX_MODIFIER, key, label, rule)


def _ac(default: int, what: str, rule: str) -> int:
    key = "_".join(what.lower().replace("'", " ").split())
    return _modifier(default, f"ac_{key}", f"{what}: modificatore all'AC", rule)


def _stand_in(default: int, low: int, high: int, key: str, label: str, rule: str, why: str) -> int:
    choices = range(low, high + 1)
    return setting(
        default, choices, key=key, label=label, rule=rule, basis=Basis.STAND_IN, reason=why
    )


def _variant(key: str, label: str) -> bool:
    why = "Non sappiamo se le facce estreme contino di più."
    return setting(False, key=key, label=label, rule="H01", basis=Basis.STAND_IN, reason=why)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    """A group's house rules for Hell Dawn: every number of the rules, and the common variants.

    `Settings.declared()` lists them all, with their choices. A name that ends in `_ac` is a
    modifier to the AC. `Settings.replaceable()` lists the functions that `with_rules` takes.

    Attributes:
        hit_die: The faces of the stand-in's die to hit, from 2 to 100.
        hit_threshold: What that die, plus the attacker's AC, less the defender's, must reach.
        damage_per_debilitating: The points of damage that give one Debilitante, from 1 to 10.
        range_bands: "eccedenza" ends the bands at 2 and 3 times a weapon's range; "distanza
            intera", at 1.5 and 2 times (H19).
        aim_cap: The most that careful aim adds, 1 or 2 (H22).
    """

    _game: ClassVar[str] = "hell_dawn"
    __hash__ = BaseSettings.__hash__

    hit_die: int = _stand_in(
        12,
        2,
        100,
        "dado_per_colpire",
        "Facce del dado per colpire",
        "H01",
        "Il d12 viene da una recensione del gioco.",
    )
    hit_threshold: int = _stand_in(
        7,
        1,
        100,
        "soglia_per_colpire",
        "Soglia per colpire",
        "H01",
        "A parità di AC, la nostra soglia fa colpire una volta su due.",
    )
    hit_roll: str = setting(
        ONE_DIE,
        (ONE_DIE, BETTER, WORSE),
        key="tiro_per_colpire",
        label="Dadi del tiro per colpire",
        rule="H01",
        basis=Basis.STAND_IN,
        reason="Un solo dado è l'ipotesi più semplice.",
    )
    top_face_hits: bool = _variant("il_massimo_colpisce", "La faccia più alta colpisce sempre")
    top_face_doubles: bool = _variant(
        "il_massimo_raddoppia", "La faccia più alta raddoppia i danni"
    )
    one_misses: bool = _variant("uno_manca", "L'1 manca sempre")
    damage_per_debilitating: int = _stand_in(
        2,
        1,
        10,
        "danni_per_debilitante",
        "Danni per ogni Debilitante",
        "H01",
        "Stordire ha senso solo se i Debilitanti sono meno dei danni.",
    )
    strength_bonus_to: str = setting(
        BOTH,
        (BOTH, DAMAGE_DIE, PENETRATION),
        key="bonus_alla_forza",
        label="Dove vanno i bonus alla Forza del colpo",
        rule="H01",
        basis=Basis.READING,
        reason="A mani nude la Forza dà sia il dado sia la penetrazione.",
    )
    least_ac: int = _number(1, 0, 10, "ac_minima", "AC minima", "H01")
    statistic_points: int = _number(
        10, 4, 20, "punti_statistiche", "Punti da dividere tra le statistiche", "H01"
    )
    least_statistic: int = _number(
        1, 1, 5, "statistica_minima", "Statistica minima di un nuovo personaggio", "H01"
    )
    most_statistic: int = _number(
        5, 1, 5, "statistica_massima", "Statistica massima di un nuovo personaggio", "H01"
    )
    points_per_constitution: int = _stand_in(
        5,
        1,
        100,
        "punti_per_costituzione",
        "Punti Costituzione per ogni grado della quarta statistica",
        "H01",
        "Con i nostri Punti Costituzione si cade in tre o quattro colpi.",
    )
    reload_turns: int = _number(1, 1, 5, "turni_di_ricarica", "Turni per ricaricare", "H01")
    reload_metres: int = _number(
        6, 0, 50, "metri_in_ricarica", "Metri che si percorrono ricaricando", "H01"
    )
    aimed_ac: int = _ac(-4, "Colpo mirato", "H03")
    aimed_strength: int = _modifier(
        3, "forza_colpo_mirato", "Colpo mirato: modificatore alla Forza", "H03"
    )
    unaware_ac: int = _number(1, 0, 10, "ac_bersaglio_ignaro", "AC di un bersaglio ignaro", "H04")
    perception: str = setting(
        DEXTERITY,
        (DEXTERITY, INTELLIGENCE),
        key="statistica_per_accorgersi",
        label="Statistica per accorgersi di chi si nasconde",
        rule="H04",
    )
    half_light: int = _modifier(-1, "penombra", "Penombra: modificatore a ogni dado", "H05")
    darkness: int = _modifier(-2, "buio", "Buio o nebbia: modificatore a ogni dado", "H05")
    off_hand_ac: int = _ac(-2, "Mano secondaria", "H06")
    guard_ac: int = _ac(2, "Difesa con due armi", "H06")
    after_guard_ac: int = _ac(-1, "Dopo la difesa con due armi", "H06")
    mixed_ac: int = _ac(-2, "Attacco misto", "H07")
    susceptible_strength: int = _modifier(
        2, "forza_suscettibilita", "Suscettibilità: modificatore alla Forza", "H09"
    )
    melee_metres: int = _stand_in(
        2,
        1,
        20,
        "metri_del_corpo_a_corpo",
        "Distanza massima del corpo a corpo (m)",
        "H10",
        "L'originale non dice fin dove arrivi un pugno o una lama: contiamo un passo e un braccio.",
    )
    hook_ac: int = _ac(-2, "Aggancio", "H11")
    hold_strength: int = _modifier(3, "forza_presa", "Presa: modificatore alla Forza", "H11")
    disarm_ac: int = _ac(-2, "Disarmare", "H13")
    stun_ac: int = _ac(-1, "Stordire", "H14")
    improvised_ac: int = _ac(1, "Arma improvvisata", "H15")
    most_pulls: int = _number(3, 1, MOST_SHOTS, "colpi_per_turno", "Colpi in un turno", "H17")
    second_pull_ac: int = _ac(-2, "Secondo colpo", "H17")
    third_pull_ac: int = _ac(-3, "Terzo colpo", "H17")
    most_targets: int = _number(
        3, 1, MOST_SHOTS, "bersagli_per_raffica", "Bersagli di una raffica", "H18"
    )
    second_target_ac: int = _ac(-2, "Secondo bersaglio", "H18")
    third_target_ac: int = _ac(-3, "Terzo bersaglio", "H18")
    burst_rounds: int = _stand_in(
        3,
        1,
        30,
        "munizioni_per_bersaglio",
        "Munizioni che una raffica spende per ogni bersaglio",
        "H18",
        "Il consumo di munizioni non è descritto.",
    )
    range_bands: str = setting(
        EXCESS,
        (EXCESS, WHOLE_DISTANCE),
        words=("i metri oltre la portata", "tutta la distanza"),
        key="fasce_di_portata",
        label="Che cosa misurano le fasce di portata",
        rule="H19",
        basis=Basis.READING,
        reason="L'originale fissa le fasce al 100% e al 200% della portata. Riferite ai metri in "
        "più, bastano a definirle; riferite a tutta la distanza, come permette una regola della "
        "casa, il primo confine va messo a metà strada.",
    )
    near_band_percent: int = _number(
        100, 10, 500, "fine_prima_fascia", "Fine della prima fascia (% della portata)", "H19"
    )
    far_band_percent: int = _number(
        200, 110, 1000, "fine_seconda_fascia", "Fine della seconda fascia (% della portata)", "H19"
    )
    near_band_ac: int = _ac(-2, "Prima fascia oltre la portata", "H19")
    far_band_ac: int = _ac(-4, "Seconda fascia oltre la portata", "H19")
    shoot_away_ac: int = _ac(-2, "Sparare all'arma", "H20")
    hasty_reload_ac: int = _ac(-2, "Ricarica affrettata", "H20")
    hasty_aim_ac: int = _ac(-2, "Mira sommaria", "H21")
    close_metres: int = _number(
        8, 0, 100, "metri_del_bersaglio_vicino", "Un bersaglio è vicino entro (m)", "H21"
    )
    aim_per_turn: int = _number(
        1, 1, 5, "bonus_di_mira_per_turno", "Bonus per ogni turno di mira dopo il primo", "H22"
    )
    aim_cap: int = setting(
        2,
        range(1, 3),
        key="bonus_massimo_di_mira",
        label="Turni di mira che danno il bonus",
        rule="H22",
        basis=Basis.READING,
        reason="Se il limite di due turni contasse anche il primo, non servirebbe un bonus «per "
        "ogni turno».",
    )
    shooter_higher_ac: int = _ac(1, "Tiratore in alto", "H23")
    target_higher_ac: int = _ac(-1, "Bersaglio in alto", "H23")
    rest_ac: int = _ac(1, "Arma appoggiata", "H23")
    larger_ac: int = _ac(2, "Bersaglio grande", "H23")
    smaller_ac: int = _ac(-2, "Bersaglio piccolo", "H23")
    slow_ac: int = _ac(-1, "Bersaglio lento", "H23")
    fast_ac: int = _ac(-2, "Bersaglio veloce", "H23")
    very_fast_ac: int = _ac(-3, "Bersaglio velocissimo", "H23")
    in_melee_ac: int = _ac(-2, "Bersaglio in corpo a corpo", "H23")
    risky_ac: int = _ac(-2, "Rischio di colpire altro", "H23")
    open_ground_ac: int = _ac(2, "Campo aperto", "H23")
    prone_ac: int = _ac(-2, "Bersaglio a terra", "H23")
    soft_cover_ac: int = _ac(-2, "Riparo leggero", "H23")
    solid_cover_ac: int = _ac(-6, "Riparo solido", "H23")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.near_band_percent > self.far_band_percent:
            raise RulesError("La prima fascia di portata non può finire dopo la seconda (H19).")
        if self.least_statistic > self.most_statistic:
            raise RulesError("La statistica minima non può superare la massima (H01).")

    @property
    def band_ends(self) -> tuple[float, float]:
        """Where the two range bands end, as multiples of a weapon's range (H19)."""
        near, far = self.near_band_percent / 100, self.far_band_percent / 100
        return (1 + near, 1 + far) if self.range_bands == EXCESS else ((1 + far) / 2, far)

    @property
    def near_band_end(self) -> str:
        """The first of them, as the book prints it."""
        return f"{self.band_ends[0]:g}".replace(".", ",")

    @property
    def far_band_end(self) -> str:
        """The second, likewise."""
        return f"{self.band_ends[1]:g}".replace(".", ",")


DEFAULT = Settings()


def added_kind(name: str, settings: Settings) -> AttackKind:
    """The kind of attack that a group has added under this name."""
    kinds = {each.name: each for each in settings.attack_kinds}
    if not kinds:
        raise RulesError(f"Queste regole della casa non hanno un attacco «{name}».")
    return kinds[one_of("Tipo di attacco", name, kinds)]
