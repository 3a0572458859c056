"""What whoever runs the fight does between actions: sheets, corrections and cures."""

from contextlib import suppress

from nos_rules.hell_dawn import Character, Fight, commands
from nos_rules.hell_dawn.characters import MAX_POINTS, MAX_TURNS
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_widgets import kit
from nos_widgets.character.handover import GiveBack
from nos_widgets.hell_dawn.form import Attributes, light, name_field
from nos_widgets.hell_dawn.player_character import ChatCharacters
from nos_widgets.hell_dawn.sheet import CharacterForm
from nos_widgets.kit.form import kept_draft
from nos_widgets.session import FightForm, Session

DRAFT = "hell-dawn-scheda"


def sheet_is_half_typed() -> bool:
    """Whether the last visit left a sheet open, with at least its name."""
    with suppress(LookupError, TypeError):
        return bool(kept_draft(DRAFT)["sheet"]["name"])
    return False


class People(FightForm[Fight]):
    """Adding a character, changing a sheet, taking somebody out."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.who: kit.Choice[str] = self.add(kit.Choice("Scheda di", []), "who")
        self.sheet = self.add(CharacterForm(), "sheet")
        self.side = self.add(name_field("Schieramento", placeholder="ognuno per sé"), "side")
        self.save = kit.button("Aggiungi allo scontro", self._save, primary=True)
        self.remove = self.button("Togli dallo scontro", lambda: commands.Leave(self.who.value))
        buttons = kit.row(self.save, self.remove)
        self.back = kit.Fold("Restituisci una scheda", lambda: GiveBack(ChatCharacters(session)))
        self.children = self.who, self.sheet, self.side, buttons, self.message, self.back
        self._shown: Character | None = None
        self.render()
        self.keep(DRAFT)

    def follow(self) -> None:
        super().follow()
        self.changed()  # so that what is kept of the fields follows too

    def render(self) -> None:
        names = {each.name: each.name for each in self.fight.fighters}
        self.who.offer({"(nuovo personaggio)": "", **names})
        fighter = self.fight[self.who.value] if self.who.value else None
        if (character := fighter.character if fighter else None) != self._shown:
            self._shown = self.sheet.value = character  # else keep what is being typed
            self.side.value = fighter.side if fighter else ""
        self.save.description = "Salva la scheda" if fighter else "Aggiungi allo scontro"
        kit.set_visible(self.who, bool(names))
        kit.set_visible(self.back, bool(names))
        kit.set_visible(self.remove, bool(fighter))

    def _command(self) -> commands.Join | commands.Rewrite:
        name, sheet, side = self.who.value, self.sheet.read(), self.side.value
        return commands.Rewrite(name, sheet, side) if name else commands.Join([sheet], side)

    def _save(self) -> None:
        done = "Scheda salvata." if self.who.value else f"{self.sheet.name.draft} è nello scontro."
        if self.give(self._command):
            self.who.value, self.sheet.value = "", None
            self.message.show(lambda: kit.note(done))


class Corrections(FightForm[Fight]):
    """Visibility, effects that end, points, ammunition and order."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.visibility = light()
        self.effect = kit.Choice[Effect]("Effetto (cura un veleno, raccogli un'arma…)", [])
        self.who: kit.Choice[str] = kit.Choice("Personaggio", [])
        self.points = Attributes(
            constitution=kit.Number("Punti Costituzione rimasti", 0, 0, MAX_POINTS),
            debilitating=kit.Number("Debilitanti subiti", 0, 0, MAX_POINTS),
        )
        self.weapon: kit.Choice[str] = kit.Choice("Arma", [])
        self.loaded = kit.Number("Colpi rimasti", 0, 0, MAX_POINTS)
        end = self.button("Fai finire l'effetto", lambda: commands.EndEffect(self.effect.value))
        refill = self.button("Correggi i colpi", self._rounds)
        order = kit.row(
            self.button("Correggi i punti", self._points),
            self.button("Sali nell'ordine", lambda: commands.MoveUp(self.who.value)),
            self.button("Fai agire ora", lambda: commands.GiveTurn(self.who.value)),
            self.button("Tira di nuovo l'iniziativa", commands.RollInitiative),
        )
        self._effects = kit.column(self.effect, kit.row(end))
        self._rounds_row = kit.column(kit.row(self.weapon, self.loaded), kit.row(refill))
        self.condition: kit.Choice[str] = kit.Choice("Condizione aggiunta", [])
        self.turns = kit.Number("Per quanti turni", 1, 1, MAX_TURNS)
        self._added = kit.row(self.condition, self.turns, self.button("Infliggi", self._inflict))
        self._person = kit.column(self.who, self.points, order, self._rounds_row, self._added)
        self.children = self.visibility, self._effects, self._person, self.message
        kit.watch(self._relight, self.visibility)
        kit.watch(self.reset, self.who, self.weapon)
        self.follow()

    def reset(self) -> None:
        state = self.fight.state
        self.visibility.set(state.visibility, notify=False)
        self.effect.offer(sorted(state.effects, key=lambda each: each.kind is EffectKind.SEEN))
        self.who.offer([each.name for each in state.fighters])
        self.condition.offer([each.name for each in state.settings.conditions])
        kit.set_visible(self._added, bool(state.settings.conditions))
        kit.set_visible(self._effects, bool(state.effects))
        kit.set_visible(self._person, bool(state.fighters))
        if state.fighters:
            self.points.value = fighter = self.fight[self.who.value]
            counted = (fighter.rounds(weapon) for weapon in state.at_hand(fighter.name))
            loaded = {each.weapon: each.loaded for each in counted if each}
            self.weapon.offer(list(loaded))
            self.loaded.value = loaded.get(self.weapon.value, 0)
            kit.set_visible(self._rounds_row, bool(loaded))

    def _inflict(self) -> commands.Affect:
        return commands.Affect(self.who.value, self.condition.value, self.turns.value)

    def _points(self) -> commands.Correct:
        return commands.Correct(self.who.value, **self.points.value)

    def _rounds(self) -> commands.SetRounds:
        return commands.SetRounds(self.who.value, self.weapon.value, self.loaded.value)

    def _relight(self) -> None:
        self.give(commands.SetVisibility(self.visibility.value))
        self.reset()  # a refusal puts the field back
