"""The options and stand-in values of Hell Dawn."""

from dataclasses import dataclass

from nos_rules.explain import Basis
from nos_rules.settings import BaseSettings, setting

EXCESS = "eccedenza"
WHOLE_DISTANCE = "distanza intera"


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    """A group's house rules for Hell Dawn. The first three belong to the stand-in base system.

    Attributes:
        hit_die: The faces of the die rolled to hit, from 2 to 100.
        hit_threshold: What that die, plus the attacker's AC, less the defender's, must reach.
        damage_per_debilitating: The points of damage that give one Debilitante, from 1 to 10.
        range_bands: "eccedenza" ends the bands at 2 and 3 times a weapon's range; "distanza
            intera", at 1.5 and 2 times (H19).
        aim_cap: The most that careful aim adds, 1 or 2 (H22).
    """

    hit_die: int = setting(
        12,
        range(2, 101),
        key="dado_per_colpire",
        label="Facce del dado per colpire",
        rule="H01",
        basis=Basis.STAND_IN,
        reason="Non sappiamo come il gioco confronti le due AC. Con questo dado ogni punto di "
        "differenza si sente, senza decidere da solo lo scontro.",
    )
    hit_threshold: int = setting(
        7,
        range(1, 101),
        key="soglia_per_colpire",
        label="Soglia per colpire",
        rule="H01",
        basis=Basis.STAND_IN,
        reason="Con il dado e la soglia predefiniti, a parità di AC va a segno un colpo su due.",
    )
    damage_per_debilitating: int = setting(
        2,
        range(1, 11),
        key="danni_per_debilitante",
        label="Danni per ogni Debilitante",
        rule="H01",
        basis=Basis.STAND_IN,
        reason="Stordire scambia danni e Debilitanti: ha senso solo se un colpo normale dà meno "
        "Debilitanti che danni.",
    )
    range_bands: str = setting(
        EXCESS,
        (EXCESS, WHOLE_DISTANCE),
        key="fasce_di_portata",
        label="Che cosa misurano le fasce di portata",
        rule="H19",
        basis=Basis.READING,
        reason="Le percentuali dell'originale si possono riferire ai metri in più rispetto alla "
        "portata (eccedenza) o a tutta la distanza. Solo nel primo caso bastano a definire ogni "
        "fascia; nel secondo mettiamo noi il confine a una portata e mezza.",
    )
    aim_cap: int = setting(
        2,
        range(1, 3),
        key="bonus_massimo_di_mira",
        label="Bonus massimo della mira accurata",
        rule="H22",
        basis=Basis.READING,
        reason="Il limite di due turni può contare solo quelli che danno il bonus (+2) oppure "
        "anche il primo (+1). Nel secondo caso non servirebbe un bonus «per ogni turno».",
    )


DEFAULT = Settings()
