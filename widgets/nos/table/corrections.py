"""The form with which the game master overrules anything about a creature."""

from functools import partial
from typing import Any

from nos_rules import RulesError
from nos_rules.nos.combatant import NUMBERS
from nos_rules.nos.fight import Fighter, Phase, Standing
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.action import as_effect
from nos_rules.nos.fight.fighter import PRONE
from nos_rules.nos.fight.plan import MAX_METRES
from nos_rules.nos.health import MAX_AMOUNT, Condition
from nos_rules.nos.spells import MAX_ROUNDS
from nos_rules.settings import AddedCondition
from nos_widgets import kit
from nos_widgets.nos.sheets.card import summary
from nos_widgets.nos.sheets.form import CombatantForm
from nos_widgets.nos.sheets.spells import EffectForm
from nos_widgets.nos.table.session import TableForm, TableSession, names

DEFLECTS = {"come da regola": None, "sì": True, "no": False}


class CorrectionForm(TableForm):
    """Wounds and heals at a tap; all the rest is a fold away."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.who = who = self.add(kit.Choice[str]("Combattente", {}))
        amount = kit.Number("Quanti PF", 1, 1, MAX_AMOUNT)
        self._sheet = kit.View(lambda: who.value and kit.note(summary(self.fight[who.value].sheet)))
        self._end = self.button("Termina lo scontro", c.End)
        self._personal = kit.column(
            kit.row(who, amount),
            self._sheet,
            kit.row(
                self.button("Ferisci", lambda: c.Hurt(who.value, amount.value)),
                self.button("Cura", lambda: c.Heal(who.value, amount.value)),
            ),
            kit.Fold("PF, condizione, iniziativa, posizione", partial(StateForm, session, who)),
            kit.Fold("Effetti", partial(EffectsForm, session, who)),
            kit.Fold("Scheda", partial(SheetForm, session, who)),
            self.button("Togli dal tavolo", lambda: c.Remove(who.value)),
        )
        self.children = self._personal, self._end, self.message
        self.follow()

    def render(self) -> None:
        self.who.offer(names(self.fight.fighters))
        self._sheet.refresh()
        kit.set_visible(self._personal, bool(self.fight.fighters))
        kit.set_visible(self._end, self.fight.phase == Phase.ROUNDS)


class _CreatureForm(TableForm):
    """A form about the chosen creature, filled again only when that creature changes."""

    def __init__(self, session: TableSession, who: kit.Choice[str]) -> None:
        super().__init__(session)
        self._who, self.fighter = who, session.fight[who.value]
        kit.watch(self.follow, who)

    def reset(self) -> None:
        if self._who.value and self.fight[self._who.value] != self.fighter:
            self.fighter = self.fight[self._who.value]
            self.fill(self.fighter)

    def fill(self, fighter: Fighter) -> None:
        """Put a creature in the fields."""
        raise NotImplementedError


class StateForm(_CreatureForm):
    """Sets only the values that the game master changed."""

    def __init__(self, session: TableSession, who: kit.Choice[str]) -> None:
        super().__init__(session, who)
        self.fields: kit.Form[dict[str, Any]] = kit.Form(
            hp=kit.Number("PF", 0, -MAX_AMOUNT, NUMBERS["hp"].high),
            initiative=kit.OptionalNumber("Iniziativa", None, -100, 100, placeholder="da tirare"),
            condition=kit.Choice("Condizione", Condition),
            standing=kit.Choice("Nello scontro", Standing),
            position=kit.Number("Posizione (m)", 0, -MAX_METRES, MAX_METRES),
            deflects=kit.Choice("Può deflettere", list(DEFLECTS)),
            surprised=kit.Flag("Colto di sorpresa"),
            prone=kit.Flag("A terra"),
        )
        apply = self.button("Applica", self._command, primary=True)
        self.children = kit.row(*self.fields.children), apply, self.message
        self.fill(self.fighter)

    def fill(self, fighter: Fighter) -> None:
        self.fields.value = self._held = {
            **{name: getattr(fighter, name, None) for name in self.fields.parts},
            "hp": fighter.health.hp,
            "condition": fighter.health.condition,
            "deflects": next(word for word, held in DEFLECTS.items() if held is fighter.deflects),
        }

    def _command(self) -> c.Overrule:
        changed = {name: new for name, new in self.fields.value.items() if new != self._held[name]}
        if "deflects" in changed:
            changed["deflects"] = DEFLECTS[changed["deflects"]]
        cleared = [name for name, value in changed.items() if value is None]
        return c.Overrule(self.fighter.name, clear=cleared, **changed)


class EffectsForm(_CreatureForm):
    """Lays an effect, such as a trap's or a blessing's, or ends one early."""

    def __init__(self, session: TableSession, who: kit.Choice[str]) -> None:
        super().__init__(session, who)
        self.effect, self.active = EffectForm(), kit.Choice[str]("In corso", {})
        self._ending = kit.row(self.active, self.button("Togli l'effetto", self._end))
        lay = self.button("Applica l'effetto", self._lay, primary=True)
        self.condition = kit.Choice[AddedCondition]("Condizione aggiunta", {})
        self.rounds = kit.Number("Per quanti round", 1, 1, MAX_ROUNDS)
        self._added = kit.row(self.condition, self.rounds, self.button("Infliggi", self._inflict))
        self.children = self._ending, self._added, self.effect, lay, self.message
        self.fill(self.fighter)
        self.render()

    def fill(self, fighter: Fighter) -> None:
        self.active.offer([each.name for each in fighter.effects])
        kit.set_visible(self._ending, bool(fighter.effects))

    def render(self) -> None:
        added = self.fight.settings.conditions  # being prone has a field of its own
        self.condition.offer({each.name: each for each in added if each.name != PRONE})
        kit.set_visible(self._added, bool(self.condition.control.options))

    def _inflict(self) -> c.Affect:
        return c.Affect(self.fighter.name, as_effect(self.condition.value, self.rounds.value))

    def _lay(self) -> c.Affect:
        if not (effect := self.effect.value):
            raise RulesError("Scrivi il nome dell'effetto, e che cosa fa.")
        return c.Affect(self.fighter.name, effect)

    def _end(self) -> c.Overrule:
        left = [each for each in self.fighter.effects if each.name != self.active.value]
        return c.Overrule(self.fighter.name, effects=left)


class SheetForm(_CreatureForm):
    """Edits the sheet of one who is already at the table."""

    def __init__(self, session: TableSession, who: kit.Choice[str]) -> None:
        super().__init__(session, who)
        self.sheet = CombatantForm(self.fighter.sheet)
        self.children = self.sheet, self.button("Aggiorna la scheda", self._command), self.message

    def fill(self, fighter: Fighter) -> None:
        self.sheet.value = fighter.sheet

    def _command(self) -> c.Overrule:
        sheet = self.sheet.value
        return c.Overrule(self.fighter.name, sheet=sheet, hp=sheet.current_hp)
