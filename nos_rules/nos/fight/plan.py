"""What a creature declares for its round, and what a spell or an item may leave behind."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from nos_rules.errors import RulesError, member, one_line, whole
from nos_rules.nos.actions import Action, Choice, allowed_actions
from nos_rules.nos.attack import Stance
from nos_rules.nos.equipment import damage_dice

MAX_ROUNDS = 1000
MAX_METRES = 100_000


class Deed(StrEnum):
    """The actions of N09, and what else a round can be spent on."""

    ATTACK = Action.ATTACK.value
    CAST = Action.CAST.value
    RETRIEVE = Action.RETRIEVE.value
    USE = Action.USE.value
    STAND_UP = Action.STAND_UP.value
    RELOAD = Action.RELOAD.value
    BANDAGE = "fasciare"
    OTHER = "fare altro"
    FLEE = "fuggire"
    NOTHING = "nessuna azione"


@dataclass(frozen=True)
class Effect:
    """Something that lasts some rounds, the present one included, and may change CA or attacks."""

    name: str
    rounds: int
    armor_class: int = 0
    attack: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line("Effetto", self.name))
        whole("Durata in round", self.rounds, 1, MAX_ROUNDS)
        whole("Modificatore alla CA", self.armor_class, -20, 20)
        whole("Modificatore all'attacco", self.attack, -20, 20)


@dataclass(frozen=True)
class Plan:
    """A declaration. `Plan(target="Orco")` is a simple attack.

    Attributes:
        metres: Along the line, with a sign. None goes as far as the plan needs.
        move_after: Act first, then move.
        draw: The spare weapon that is drawn as part of the attack.
        bonus: What the game master adds to the attack roll.
        name: Of the spell, of the item, or of whatever else is done.
        rounds: A spell's casting time.
        damage: The dice of PF that a spell or an item takes; `healing` gives them back.
        on_the_fallen: Set by the table: the target was already out of the fight when declared.
        automatic: Set by the table: it chose this plan, and may choose again.
    """

    deed: Deed = Deed.ATTACK
    target: str | None = None
    _: KW_ONLY
    choice: Choice = Choice.MOVE_AND_ACT
    stance: Stance = Stance.SIMPLE
    metres: int | None = None
    move_after: bool = False
    draw: str | None = None
    bonus: int = 0
    name: str = ""
    rounds: int = 1
    damage: str | None = None
    healing: str | None = None
    effect: Effect | None = None
    on_the_fallen: bool = False
    automatic: bool = False

    def __post_init__(self) -> None:
        self._set("deed", member("Azione", Deed, self.deed))
        self._set("choice", member("Scelta", Choice, self.choice))
        self._set("stance", member("Tipo di attacco", Stance, self.stance))
        if self.deed == Deed.FLEE:
            self._set("choice", Choice.SPRINT)
        if self.name or self.deed in (Deed.CAST, Deed.USE, Deed.RETRIEVE, Deed.OTHER):
            label = "Nome dell'incantesimo" if self.deed == Deed.CAST else "Che cosa"
            self._set("name", one_line(label, self.name))
        for name in ("damage", "healing"):
            if getattr(self, name) is not None:
                self._set(name, damage_dice(getattr(self, name)))
        whole("Tempo di lancio", self.rounds, 1, MAX_ROUNDS)
        whole("Modificatore del master", self.bonus, -20, 20)
        whole("Metri", self.metres or 0, -MAX_METRES, MAX_METRES)
        self._check_combination()

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_combination(self) -> None:
        if self.deed not in (Deed.NOTHING, Deed.FLEE):
            # Bandages and odd jobs take the one action, as an item does.
            action = Action.__members__.get(self.deed.name, Action.USE)
            if action not in allowed_actions(self.choice):
                raise RulesError(f"Chi sceglie «{self.choice}» non può anche {self.deed}.")
        if self.stance != Stance.SIMPLE and self.deed != Deed.ATTACK:
            raise RulesError(f"Solo un attacco può essere {self.stance}.")
        if self.move_after and self.choice != Choice.MOVE_AND_ACT:
            raise RulesError(f"Con «{self.choice}» non ci si può muovere dopo l'azione.")
        aimed = self.damage or self.healing or self.effect
        if self.target is None and (aimed or self.deed in (Deed.ATTACK, Deed.BANDAGE)):
            raise RulesError(f"Per {self.deed} serve un bersaglio.")

    def __str__(self) -> str:
        on = f" su {self.target}" if self.target else ""
        stance = "" if self.stance == Stance.SIMPLE else f" (attacco {self.stance})"
        verb = "carica" if self.choice == Choice.CHARGE else "attacca"
        towards = f" verso {self.target}" if self.target else ""
        moves = "si sposta" if self.metres or self.target else "aspetta"
        bare = {Choice.RETREAT: "arretra", Choice.SPRINT: "scatta", Choice.CHARGE: "corre"}
        return {
            Deed.ATTACK: f"{verb} {self.target}{stance}",
            Deed.CAST: f"lancia «{self.name}»{on}",
            Deed.RETRIEVE: f"recupera «{self.name}»",
            Deed.USE: f"usa «{self.name}»{on}",
            Deed.STAND_UP: "si rialza",
            Deed.RELOAD: "ricarica",
            Deed.BANDAGE: f"fascia {self.target}",
            Deed.OTHER: f"fa altro: {self.name}",
            Deed.FLEE: "fugge",
            Deed.NOTHING: bare.get(self.choice, moves) + towards,
        }[self.deed]
