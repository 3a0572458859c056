"""What a creature declares for its round."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import lru_cache, partial
from typing import Any

from nos_rules.errors import RulesError, one_line, quoted, whole
from nos_rules.fields import Checked, declare, settle
from nos_rules.nos.actions import Action, Choice
from nos_rules.nos.combatant import MAX_ROUTINES
from nos_rules.nos.settings import Stance
from nos_rules.nos.spells import Effect, Spell

MAX_METRES = 100_000
MAX_TARGETS = 500
ANY_REACH = 1000  # of a spell that is only a name: the game master judges its range

BOOK: dict[str, Any] = {}
"""The book's actions by key. `actions.py` fills it; a plan is checked and worded by its action."""


class Deed(StrEnum):
    """The keys of the book's actions, for `Plan`."""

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
class Plan(Checked):
    """A declaration. `Plan(target="Orco")` is a simple attack.

    Attributes:
        deed: The action's key: a `Deed`, or that of one that the settings add.
        choice: "movimento più azione", "carica", "ritirata" or "scatto".
        routine: Which of the creature's `attack_options` it uses, from 0.
        metres: Along the line, with a sign. None goes as far as the plan needs.
        move_after: Act first, then move.
        draw: The spare weapon that is drawn as part of the attack.
        bonus: What the game master adds to the attack roll.
        spell: The one that it casts, which also gives the `name` and the `effect`.
        name: Of the item, or of whatever else is done. For an added action, its label.
        effect: What that does to the target, and to the `others`.
        on_the_fallen: Set by the fight: the target was already out when this was declared.
        automatic: Set by the fight: it chose this plan, and may choose again.
    """

    deed: str = declare("Azione", default=Deed.ATTACK)
    target: str | None = None
    _: KW_ONLY
    choice: Choice = declare("Scelta", default=Choice.MOVE_AND_ACT)
    stance: str = declare("Tipo di attacco", default=Stance.SIMPLE)
    routine: int = declare("Sequenza di attacchi", 0, MAX_ROUTINES, default=0)
    metres: int | None = declare("Metri", -MAX_METRES, MAX_METRES, default=None)
    move_after: bool = declare("Si muove dopo", default=False)
    draw: str | None = None
    bonus: int = declare("Modificatore del master", -20, 20, default=0)
    spell: Spell | None = None
    name: str = declare("Che cosa", default="")
    effect: Effect | None = declare("Effetto", default=None)
    others: tuple[str, ...] = ()
    on_the_fallen: bool = False
    automatic: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        key = self.deed.lower()
        settle(
            self,
            deed=BOOK[key].key if key in BOOK else key,
            choice=Choice.SPRINT if key == Deed.FLEE else self.choice,
            stance=self.stance.lower(),
            others=tuple(each for each in dict.fromkeys(self.others) if each != self.target),
        )
        whole("Altri bersagli", len(self.others), 0, MAX_TARGETS)
        self._check_means()
        if self.move_after and self.choice != Choice.MOVE_AND_ACT:
            raise RulesError(f"Con «{self.choice}» non ci si può muovere dopo l'azione.")
        if key in BOOK:
            BOOK[key]._check_plan(self)

    def _check_means(self) -> None:
        if self.spell is not None and (self.deed != Deed.CAST or not isinstance(self.spell, Spell)):
            raise RulesError(f"Per lanciare {quoted(self.spell)} servono Deed.CAST e un nos.Spell.")
        if self.deed == Deed.CAST:
            name = self.spell.name if self.spell else one_line("Nome dell'incantesimo", self.name)
            spell = self.spell or Spell(name, self.effect, reach=ANY_REACH)
            settle(self, spell=spell, name=name, effect=spell.effect)

    @property
    def rounds(self) -> int:
        """Those that it takes, bandages aside."""
        return self.spell.casting_rounds if self.spell else 1

    def __str__(self) -> str:
        if self.deed in BOOK:
            return str(BOOK[self.deed]._words(self))
        return " ".join(filter(None, (self.name or self.deed, self.target)))


def done_by(who: str, plan: Plan) -> str:
    """A plan's words after a name, which is not said twice for what one does to oneself."""
    return str(plan).removesuffix(f" su {who}")


automatic_plan = lru_cache(maxsize=1024)(partial(Plan, automatic=True))
"""A plan of the automatic player's: the same few come every round."""
