"""The forms with which the game master marks a creature, or overrules anything about it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from nos_rules import RulesError
from nos_rules.nos import Side
from nos_rules.nos.fight import Fighter, Phase, Standing
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.action import as_effect
from nos_rules.nos.fight.fighter import PRONE
from nos_rules.nos.fight.plan import MAX_METRES
from nos_rules.nos.health import Condition
from nos_rules.nos.timing import Clock
from nos_widgets import kit
from nos_widgets.nos.sheets.form import CombatantForm
from nos_widgets.nos.sheets.spells import EffectForm
from nos_widgets.nos.table.session import FighterForm, TableSession

DEFLECTS = {"come da regola": None, "sì": True, "no": False}


class MarksForm(FighterForm):
    """A key for each change that makes sense now, then any effect, such as a trap's."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.effect = EffectForm()
        lay = self.button("Applica l'effetto", self._lay, primary=True)
        self.children = self.keypad, self.effect, lay, self.message

    def reset(self) -> None:
        who = self.fighter
        marks = (self.key(label, c.Overrule(who.name, **new)) for label, new in self._marks(who))
        self.offer([*marks, *self._fates(who), *self._added()])

    def _marks(self, who: Fighter) -> Iterator[tuple[str, dict[str, Any]]]:
        if who.side == Side.FOES:
            yield (
                f"{'Mostra' if who.hidden else 'Nascondi'} ai giocatori",
                {"hidden": not who.hidden},
            )
        if who.fighting:
            yield "Si rialza" if who.prone else "A terra", {"prone": not who.prone}
            yield "Fugge", {"standing": Standing.FLED}
            yield "Si arrende", {"standing": Standing.SURRENDERED}
        if who.fighting and self.fight.state.clock == Clock():
            yield (
                "Nessuna sorpresa" if who.surprised else "Sorpresa",
                {"surprised": not who.surprised},
            )
        if who.standing != Standing.FIGHTING:
            yield "Torna nello scontro", {"standing": Standing.FIGHTING}
        if who.dying or who.dead:
            yield "Fuori pericolo", {"condition": Condition.STABLE, "hp": 0}
        for effect in who.effects:
            yield f"Togli «{effect.name}»", {"effects": [e for e in who.effects if e != effect]}

    def _fates(self, who: Fighter) -> Iterator[kit.Key]:
        if who.present and not who.fighting and who.standing != Standing.PRISONER:
            yield self.key("Cattura", c.Capture(who.name))
        if who.present and not who.conscious and self.fight.phase != Phase.ROUNDS:
            yield self.key("Colpo di grazia", c.Finish(who.name))
        elif not who.dead:
            yield self.key("Muore", c.Overrule(who.name, condition=Condition.DEAD))
        yield self.key("Togli dal tavolo", c.Remove(who.name))

    def _added(self) -> Iterator[kit.Key]:
        """An edition's condition fills the effect's fields, where its rounds can be changed."""
        for each in self.fight.settings.conditions:
            if each.name != PRONE:
                yield kit.Key(f"{each.name}…", partial(self.effect.set, as_effect(each, 1)))

    def _lay(self) -> c.Affect:
        if not (effect := self.effect.value):
            raise RulesError("Scrivi il nome dell'effetto, e che cosa fa.")
        return c.Affect(self.name, effect)


class SheetForm(FighterForm):
    """Sets only what the game master changed."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.fields: kit.Form[dict[str, Any]] = kit.Form(
            initiative=kit.OptionalNumber("Iniziativa", None, -100, 100, placeholder="da tirare"),
            position=kit.Number("Posizione (m)", 0, -MAX_METRES, MAX_METRES),
            deflects=kit.Choice("Può deflettere", list(DEFLECTS)),
        )
        row = kit.row(*self.fields.children)
        self.fields.add(CombatantForm(session.fight.fighters[0].sheet), "sheet")
        apply = self.button("Aggiorna la scheda", self._command, primary=True)
        self.children = row, apply, self.message, self.fields.parts["sheet"]

    def reset(self) -> None:
        who = self.fighter
        self.fields.value = {
            **{name: getattr(who, name) for name in self.fields.parts},
            "deflects": next(word for word, held in DEFLECTS.items() if held is who.deflects),
        }
        self._held = self.fields.value
        kit.set_visible(self.fields.parts["position"], self.fight.options.distances)

    def _command(self) -> c.Overrule:
        changed = {name: new for name, new in self.fields.value.items() if new != self._held[name]}
        if "deflects" in changed:
            changed["deflects"] = DEFLECTS[changed["deflects"]]
        cleared = [name for name, value in changed.items() if value is None]
        hp = changed["sheet"].current_hp if "sheet" in changed else None
        return c.Overrule(self.name, clear=cleared, hp=hp, **changed)
