"""The house-rules form of both games, generated from their settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.house_rules import HouseRules, write_house_rules
from nos_rules.settings import BaseSettings, Setting
from nos_widgets import house
from nos_widgets.games import GAMES, Game, spoken
from nos_widgets.kit import (
    Field,
    FieldError,
    Fold,
    Panel,
    View,
    badge,
    button,
    column,
    join,
    note,
    problem,
    row,
    rule_link,
    set_visible,
    table,
)
from nos_widgets.kit.fields import setting_field
from nos_widgets.kit.files import Download, Upload
from nos_widgets.store import StoreError


class HouseRulesForm(Panel):
    """Every setting, rule by rule. A valid change is saved at once, for every other widget."""

    def __init__(self) -> None:
        self.value = house.current()
        self._earlier = self.value
        self._unsaved = False
        self._callbacks: list[Callable[[], object]] = []
        self.fields: dict[tuple[str, str], Field[Any]] = {}  # by game and setting, once unfolded
        self.summary = View(self._summary, self)
        self.status = View(_stored_status).add_class("nos-house-status")
        self.download = Download("Scarica il file", self._file, self)
        self.upload = Upload("Carica un file", self._upload)
        self.reset = button("Torna alle regole del libro", lambda: self._replace(house.edition()))
        self.undo = button("Rimetti quelle di prima", lambda: self._replace(self._earlier, False))
        set_visible(self.undo, False)
        games = row(*map(self._game, GAMES))
        files = row(self.download, self.upload, self.reset, self.undo)
        super().__init__("Regole della casa", (), games, self.summary, files, self.status)

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever the rules change."""
        self._callbacks.append(callback)

    def _game(self, game: Game) -> w.Box:
        rules = sorted({each.rule for each in game.settings(self.value).declared().values()})
        folds = (Fold(game.titles[rule], partial(self._group, game, rule)) for rule in rules)
        heading = View(lambda: Markup('<p class="nos-heading">{}</p>').format(game.name))
        return column(heading, *folds).add_class("nos-sheet")

    def _group(self, game: Game, rule: str) -> w.Box:
        settings, parts = game.settings(self.value), []
        for name, declared in settings.declared().items():
            if declared.rule == rule:
                field = self.fields[game.key, name] = setting_field(
                    declared, getattr(settings, name)
                )
                field.on_change(partial(self._edited, game, rule, field))
                parts.append(column(field, View(partial(_about, declared))).add_class("nos-sheet"))
        return column(*parts).add_class("nos-inset")

    def _edited(self, game: Game, rule: str, edited: Field[Any]) -> None:
        """A rule's fields are taken together, since one may have to stay above another."""
        settings = game.settings(self.value)
        names = (name for name, declared in settings.declared().items() if declared.rule == rule)
        group = {name: self.fields[game.key, name] for name in names}
        try:
            typed = {name: each.value for name, each in group.items()}
            changes = {name: new for name, new in typed.items() if new != getattr(settings, name)}
            latest = self.value if self._unsaved else house.current()  # another tab's changes too
            changed: Any = replace(game.settings(latest), **changes)
        except RulesError as error:
            if not isinstance(error, FieldError):
                edited.complain(str(error))
            self.status.value = problem(f"Modifica non salvata. {error}")
        else:
            self._replace(replace(latest, **{game.key: changed}), can_undo=False)

    def _upload(self, data: bytes) -> Markup:
        self._replace(house.read_file(data))
        return note("Regole caricate.")

    def _replace(self, rules: HouseRules, can_undo: bool = True) -> None:
        for (game, name), field in self.fields.items():
            field.set(getattr(getattr(rules, game), name), notify=False)
            field.complain("")
        if rules != self.value:
            self._earlier, self.value = self.value, rules
            set_visible(self.undo, can_undo)
        self.upload.result.clear()
        self.status.value = note("Salvo…")
        house.save(rules, self._saved)
        for callback in self._callbacks:
            callback()

    def _saved(self, error: StoreError | None) -> None:
        self._unsaved = error is not None
        self.status.value = (
            problem(f"{error} Le regole non sono salvate: scarica il file.")
            if error
            else note("Regole salvate: valgono nelle pagine che apri o ricarichi da ora.")
        )

    def _file(self) -> tuple[str, str]:
        return "regole-della-casa.toml", write_house_rules(self.value)

    def _summary(self) -> Markup:
        book = house.edition()
        rows = [
            line
            for game in GAMES
            for line in _differences(game.settings(self.value), game.settings(book))
        ]
        if not rows:
            return note("Stai usando le regole così come sono scritte nel libro.")
        return table(("Regola", "Da te", "Nel libro"), rows)


def _differences(own: BaseSettings, book: BaseSettings) -> list[tuple[str, str, str]]:
    return [
        (declared.label, spoken(getattr(own, name)), spoken(getattr(book, name)))
        for name, declared in own.declared().items()
        if getattr(own, name) != getattr(book, name)
    ]


def _stored_status() -> Markup:
    try:
        house.saved()
    except RulesError as error:
        return problem(
            f"Non riesco a leggere le tue regole, quindi valgono quelle del libro. {error}"
        )
    return Markup()


def _about(declared: Setting) -> Markup:
    start = f": {spoken(declared.default)}. {declared.reason} "
    return note(join(badge(declared.basis), start, rule_link(declared.rule)))
