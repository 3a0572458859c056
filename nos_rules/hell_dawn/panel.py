"""H01: the values that the game's own panel asks for, in its order.

The fields and their names come from the other revision of the game's wiki.
"""

from dataclasses import dataclass

from nos_rules.frames import Row, TableRow


@dataclass(frozen=True)
class PanelValues(TableRow):
    """What to type into the game's panel for one blow: `attacker`, then `defender`."""

    ac: int
    damage_die: int
    damage_bonus: int
    penetration: int
    defence_ac: int
    penetration_resistance: int
    armor_bonus: int

    @property
    def attacker(self) -> dict[str, int]:
        """The attacker's four fields, by their Italian names."""
        return {
            "AC": self.ac,
            "Dado danno dell'arma": self.damage_die,
            "Bonus danno dell'arma": self.damage_bonus,
            "Forza di Penetrazione": self.penetration,
        }

    @property
    def defender(self) -> dict[str, int]:
        """The defender's three fields, by their Italian names."""
        return {
            "AC": self.defence_ac,
            "Resistenza alla Penetrazione": self.penetration_resistance,
            "Bonus Armatura": self.armor_bonus,
        }

    def __str__(self) -> str:
        attack, defence = (
            ", ".join(f"{name} {value}" for name, value in side.items())
            for side in (self.attacker, self.defender)
        )
        return f"Attacco: {attack}. Difesa: {defence}."

    def _row(self) -> Row:
        defender = {"AC in difesa" if k == "AC" else k: v for k, v in self.defender.items()}
        return self.attacker | defender
