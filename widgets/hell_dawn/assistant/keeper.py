"""What the one who keeps the fight does outside the turns: sheets, corrections and cures."""

from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.fight import Command, Fight, Verb, declare, overrule
from nos_rules.hell_dawn.fight.effects import Effect, Lasting
from nos_rules.hell_dawn.fight.state import Step
from nos_widgets.hell_dawn.assistant.part import Part
from nos_widgets.hell_dawn.form import fill, light
from nos_widgets.hell_dawn.sheet import Sheet
from nos_widgets.kit import Choice, Number, button, column, note, row, set_visible
from nos_widgets.saves import Session


class People(Part):
    """Adding a character, changing a sheet, taking somebody out."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.who: Choice[str] = Choice("Scheda di", [])
        self.sheet = Sheet()
        self.save = button("Aggiungi allo scontro", self._save, primary=True)
        self.remove = self.button(
            "Togli dallo scontro", lambda f: overrule.leave(f, self.who.value)
        )
        self.children = self.who, self.sheet, row(self.save, self.remove), self.message
        self._shown: object = None
        self.who.on_change(self.follow)
        self.follow()

    def follow(self) -> None:
        self.who.offer(
            {"(nuovo personaggio)": "", **{each.name: each.name for each in self.fight.fighters}}
        )
        name = self.who.value
        character = self.fight.fighter(name).character if name else None
        if character != self._shown:  # else keep what is being typed
            self._shown = character
            self.sheet.load(character)
        self.save.description = "Salva la scheda" if name else "Aggiungi allo scontro"
        set_visible(self.who, bool(self.fight.fighters))
        set_visible(self.remove, bool(name))

    def _save(self) -> None:
        name = self.who.value
        if name and self.take(lambda fight: overrule.rewrite(fight, name, self.sheet.value)):
            self.message.show(lambda: note("Scheda salvata."))
        if not name and self.take(lambda fight: overrule.join(fight, self.sheet.value)):
            self.sheet.load(None)
            self.message.show(lambda: note(f"{self.fight.fighters[-1].name} è nello scontro."))


class Corrections(Part):
    """Visibility, effects that end, points and order."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.visibility = light()
        self.effect: Choice[Effect] = Choice("Effetto (cura un veleno, raccogli un'arma…)", [])
        self.who: Choice[str] = Choice("Personaggio", [])
        self.constitution = Number("Costituzione rimasta", 0, 0, MAX_POINTS)
        self.debilitating = Number("Debilitanti subiti", 0, 0, MAX_POINTS)
        end = self.button(
            "Fai finire l'effetto", lambda f: overrule.end_effect(f, self.effect.value)
        )
        self._effects = column(self.effect, end)
        self._person = column(
            self.who,
            row(self.constitution, self.debilitating),
            row(
                self.button("Correggi i punti", self._correct),
                self.button("Sali nell'ordine", lambda f: overrule.move_up(f, self.who.value)),
                self.button("Fai agire ora", lambda f: overrule.give_turn(f, self.who.value)),
            ),
            self.button(
                "Tira di nuovo l'iniziativa", lambda f: declare(f, Command(Verb.INITIATIVE))
            ),
        )
        self.children = self.visibility, self._effects, self._person, self.message
        self.visibility.on_change(self._relight)
        self.who.on_change(self.follow)
        self.follow()

    def follow(self) -> None:
        fight = self.fight
        fill((self.visibility, fight.visibility))
        self.effect.offer(sorted(fight.effects, key=lambda each: each.kind is Lasting.SEEN))
        self.who.offer([each.name for each in fight.fighters])
        set_visible(self._effects, bool(fight.effects))
        set_visible(self._person, bool(fight.fighters))
        if fight.fighters:
            fighter = fight.fighter(self.who.value)
            fill(
                (self.constitution, fighter.constitution), (self.debilitating, fighter.debilitating)
            )

    def _relight(self) -> None:
        self.take(lambda fight: overrule.set_visibility(fight, self.visibility.value))
        self.follow()  # a refusal puts the field back

    def _correct(self, fight: Fight) -> Step:
        return overrule.correct(
            fight, self.who.value, self.constitution.value, self.debilitating.value
        )
