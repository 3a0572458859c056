"""The house-rules form of both games, generated from their settings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup
from traitlets import HasTraits, Instance

from nos_rules import RulesError
from nos_rules.explain import counted, signed
from nos_rules.house_rules import HouseRules, with_values, write_house_rules
from nos_rules.settings import ATTACK_NUMBERS, MAX_MODIFIER, BaseSettings, Setting
from nos_widgets import house, kit, links, rewritten, store
from nos_widgets.edition import edition
from nos_widgets.games import GAMES, Game
from nos_widgets.kit.fields import setting_field
from nos_widgets.kit.files import Download, Upload
from nos_widgets.share import Arrival, Share
from nos_widgets.store import StoreError


class _Rules(HasTraits):
    value = Instance(HouseRules)


class HouseRulesForm(kit.Panel):
    """The author's own options, then the rest rule by rule. A valid change is saved at once."""

    def __init__(self) -> None:
        self.model = model = _Rules(value=house.chosen())
        self._earlier = model.value
        self.fields: dict[tuple[str, str], kit.Field[Any]] = {}  # by game and setting, once built
        self.summary = kit.View(lambda: _summary(model.value, house.edition()), model)
        self.status = kit.View(lambda: house.problem() and kit.problem(house.problem())).add_class(
            "nos-house-status"
        )
        self.download = Download("Scarica il file", self._file, model)
        self.upload = Upload("Carica un file", self._upload)
        self.share = Share("regole", self._link, self._arrival, model)
        self.reset = kit.button(
            "Torna alle regole del libro", lambda: self._replace(house.edition())
        )
        self.undo = kit.button(
            "Rimetti quelle di prima", lambda: self._replace(self._earlier, False)
        )
        kit.set_visible(self.undo, False)
        games = kit.row(*map(self._game, edition().games))
        files = kit.row(self.download, self.upload, self.share, self.reset, self.undo)
        parts = self.share.notice, games, self.summary, files, self.status
        super().__init__("Regole della casa", (), *parts)
        store.current().follow(
            lambda: self._show(house.chosen(), False), store.RecordKind.HOUSE_RULES
        )

    def _game(self, game: Game) -> w.Box:
        declared = game.settings(self.model.value).declared()
        offered = [name for name, each in declared.items() if each.author]
        by_rule: dict[str, list[str]] = {}
        for name in sorted(declared, key=lambda name: declared[name].rule):
            if name not in offered:
                by_rule.setdefault(game.titles[declared[name].rule], []).append(name)

        def folds() -> w.Box:
            rules = (kit.Fold(t, partial(self._group, game, names)) for t, names in by_rule.items())
            return kit.column(*rules).add_class("nos-inset")

        return kit.column(
            kit.View(lambda: Markup('<p class="nos-heading">{}</p>').format(game.name)),
            *(self._group(game, [name], explained=False) for name in offered),
            kit.Fold("Tutti i numeri, regola per regola", folds),
            kit.Fold("Aggiungi un tipo di attacco", partial(_AttackKinds, self, game)),
        ).add_class("nos-sheet")

    def _group(self, game: Game, names: Sequence[str], explained: bool = True) -> w.Box:
        settings, parts = game.settings(self.model.value), []
        for name in names:
            declared = settings.declared()[name]
            field = self.fields[game.key, name] = setting_field(declared, getattr(settings, name))
            kit.watch(partial(self._edited, game, names, field), field)
            about = [kit.View(partial(_about, declared))] if explained else []
            parts.append(kit.column(field, *about).add_class("nos-sheet"))
        return kit.column(*parts).add_class("nos-inset") if explained else kit.column(*parts)

    def _edited(self, game: Game, names: Sequence[str], edited: kit.Field[Any]) -> None:
        """A rule's fields are taken together, since one may have to stay above another."""
        shown = game.settings(self.model.value)
        try:
            typed = {name: self.fields[game.key, name].value for name in names}
            self.change(game, **{n: new for n, new in typed.items() if new != getattr(shown, n)})
        except RulesError as error:
            if not isinstance(error, kit.FieldError):
                edited.complain(str(error))
            self.status.show(partial(kit.problem, f"Modifica non salvata. {error}"))

    def change(self, game: Game, **values: Any) -> None:
        """Save new values for a game, on top of any that another tab has saved meanwhile."""
        store.current().catch_up()
        latest = self.model.value
        changed: Any = replace(game.settings(latest), **values)
        self._replace(replace(latest, **{game.key: changed}), can_undo=False)

    def _upload(self, data: bytes) -> Markup:
        self._replace(house.read_file(data))
        return kit.note("Regole caricate.")

    def _show(self, rules: HouseRules, can_undo: bool) -> None:
        if rules != self.model.value:
            self._earlier, self.model.value = self.model.value, rules
            self._fill()
            kit.set_visible(self.undo, can_undo)
            self.share.dismiss()

    def _fill(self) -> None:
        for (game, name), field in self.fields.items():
            field.set(getattr(getattr(self.model.value, game), name), notify=False)

    def _replace(self, rules: HouseRules, can_undo: bool = True) -> None:
        self._show(rules, can_undo)
        self._fill()
        self.upload.result.clear()
        self.status.show(lambda: kit.note("Salvo…"))
        house.save(rules, self._saved)

    def _saved(self, error: StoreError | None) -> None:
        self.status.show(
            lambda: (
                kit.problem(f"{error} Le regole non sono salvate: scarica il file.")
                if error
                else kit.note("Regole salvate: valgono già in ogni pagina.")
            )
        )

    def _file(self) -> tuple[str, str]:
        return "regole-della-casa.toml", write_house_rules(self.model.value)

    def _link(self) -> dict[str, Any]:
        rules = rewritten.applied(self.model.value)
        return {game.key: links.changed(game.settings(rules)) for game in GAMES}

    def _arrival(self, data: dict[str, Any]) -> Arrival:
        """These rules would hold in every tool, so they are never taken without asking."""
        own = self.model.value
        sent = {g.key: links.received(g.key, links.part(data, g.key)).to_dict() for g in GAMES}
        rules = with_values(house.edition(), sent)
        changes = [f"{label}: {new}" for label, new, _ in _differences(rules, house.edition())]
        what = counted(len(changes), "regola della casa", "regole della casa")
        what += f" ({'; '.join(changes)})" if changes else ""
        replaces = "" if rules == own else "le regole che usi ora, in tutti gli strumenti"
        return Arrival(what, partial(self._replace, rules), replaces)


class _AttackKinds(w.Box):
    """The kinds of attack that a group adds to a game."""

    def __init__(self, owner: HouseRulesForm, game: Game) -> None:
        self._owner, self._game = owner, game
        numbers = {
            name: kit.Number(label, 0, -MAX_MODIFIER, MAX_MODIFIER)
            for name, (_, label) in ATTACK_NUMBERS.items()
        }
        self.form = kit.Form[dict[str, Any]](name=kit.Text("Nome dell'attacco"), **numbers)
        self.result, self.added = kit.View(str, self.form), kit.Keypad()
        self.add = kit.button("Aggiungi l'attacco", lambda: self.result.show(self._add))
        parts = self.form, self.add, self.result, self.added
        super().__init__(parts, _dom_classes=("nos-column", "nos-inset"))
        kit.watch(self._render, owner.model)
        self._render()

    @property
    def _settings(self) -> BaseSettings:
        return self._game.settings(self._owner.model.value)

    def _add(self) -> Markup:
        kinds = self._settings.with_attack(**self.form.value).attack_kinds
        self._owner.change(self._game, attack_kinds=kinds)
        return kit.note(f"Ora «{kinds[-1].name}» è tra i tipi di attacco di ogni strumento.")

    def _remove(self, name: str) -> None:
        left = tuple(kind for kind in self._settings.attack_kinds if kind.name != name)
        self._owner.change(self._game, attack_kinds=left)

    def _render(self) -> None:
        fixed = {kind.name for kind in self._game.settings(house.edition()).attack_kinds}
        names = [kind.name for kind in self._settings.attack_kinds if kind.name not in fixed]
        self.added.show(kit.Key(f"Togli «{name}»", partial(self._remove, name)) for name in names)


def _summary(own: HouseRules, book: HouseRules) -> Markup:
    if rows := _differences(own, book):
        return kit.table(("Regola", "Le tue regole", "Nel libro"), rows)
    return kit.note("Stai usando le regole così come sono scritte nel libro.")


def _differences(own: HouseRules, book: HouseRules) -> list[tuple[str, str, str]]:
    rows = []
    for game in GAMES:
        ours, theirs = _in_words(game.settings(own)), _in_words(game.settings(book))
        pairs = (
            (key, ours.get(key, "non c'è"), theirs.get(key, "non c'è")) for key in ours | theirs
        )
        rows += [(label, mine, other) for (_, label), mine, other in pairs if mine != other]
    return rows


def _in_words(settings: BaseSettings) -> dict[tuple[str, str], str]:
    words = {
        (name, declared.label): declared.spoken(getattr(settings, name))
        for name, declared in settings.declared().items()
    }
    for kind in settings.attack_kinds:
        numbers = (f"{key} {signed(getattr(kind, n))}" for n, (key, _) in ATTACK_NUMBERS.items())
        words[kind.name, f"Attacco {kind.name}"] = ", ".join(numbers)
    return words


def _about(declared: Setting) -> Markup:
    start = f": {declared.spoken(declared.default)}. {declared.reason} "
    return kit.note(kit.join(kit.badge(declared.basis), start, kit.rule_link(declared.rule)))
