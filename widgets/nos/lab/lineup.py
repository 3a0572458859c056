"""One side of an encounter: a row for each kind of combatant, with how many there are."""

from collections.abc import Callable, Sequence

import ipywidgets as w
from markupsafe import Markup

from nos_rules.nos import Combatant
from nos_rules.nos.lab.encounter import MAX_SIDE
from nos_widgets import kit
from nos_widgets.kit import Choice, Fold, Number, View
from nos_widgets.nos.lab.cast import Squad, cast


class _Row(w.Box):
    def __init__(self, label: str, offered: dict[str, Combatant], squad: Squad) -> None:
        self.who = Choice[str](label, list(offered), squad[0].name)
        self.count = Number("Quanti", squad[1], 0, MAX_SIDE)
        super().__init__((self.who, self.count), _dom_classes=("nos-row",))


class Lineup(w.Box):
    """A side. With `fold`, its rows are tucked under that title, and built only if opened."""

    def __init__(self, title: str, label: str, squads: Sequence[Squad], fold: str = "") -> None:
        self._title, self._label = title, label
        self._callbacks: list[Callable[[], object]] = []
        self._squads, self._offered = list(squads), cast(*(who for who, _ in squads))
        self.rows: w.Box | None = None
        self.controls = Fold(fold, self._controls) if fold else self._controls()
        self.summary = View(self._summary, self)
        super().__init__((self.summary, self.controls), _dom_classes=("nos-column",))

    @property
    def squads(self) -> list[Squad]:
        """Each kind of which there is at least one."""
        if self.rows is None:
            return self._squads
        chosen = ((self._offered[row.who.value], row.count.value) for row in self.rows.children)
        return [(who, count) for who, count in chosen if count]

    @property
    def value(self) -> list[Combatant]:
        """Everybody on this side."""
        return [each for who, count in self.squads for each in who.copies(count)]

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever the side changes."""
        self._callbacks.append(callback)

    def load(self, squads: Sequence[Squad]) -> None:
        """Put these in place of whoever was there."""
        self._squads, self._offered = list(squads), cast(*(who for who, _ in squads))
        if self.rows is not None:
            self.rows.children = tuple(map(self._row, squads))
        self._changed()

    def refresh(self) -> None:
        """Follow the reader's roster: take its edits, and keep whoever has left it."""
        if self.rows is None:
            current = cast()
            self._squads = [(current.get(who.name, who), count) for who, count in self._squads]
        self._offered = (offered := cast()) | {
            name: who for name, who in self._offered.items() if name not in offered
        }
        for row in self.rows.children if self.rows else ():
            row.who.offer(list(self._offered))
        self._changed()

    def _controls(self) -> w.Box:
        self.rows = kit.column(*map(self._row, self._squads))
        self.add = kit.button(f"Aggiungi un {self._label.lower()}", self._add)
        return kit.column(self.rows, self.add)

    def _row(self, squad: Squad) -> _Row:
        row = _Row(self._label, self._offered, squad)
        row.who.on_change(self._changed)
        row.count.on_change(self._changed)
        return row

    def _add(self) -> None:
        assert self.rows
        names, present = list(self._offered), [row.who.value for row in self.rows.children]
        after = names.index(present[-1]) + 1 if present else 0
        fresh = (name for name in names[after:] + names if name not in present)
        self.rows.children += (self._row((self._offered[next(fresh, names[0])], 1)),)
        self._changed()

    def _changed(self) -> None:
        for callback in self._callbacks:
            callback()

    def _summary(self) -> Markup:
        listed = ", ".join(
            f"{f'{count} × ' if count > 1 else ''}{who.name} (PF {who.hp}, CA {who.armor_class})"
            for who, count in self.squads
        )
        heading = Markup('<p class="nos-heading">{}</p>').format(self._title)
        return kit.join(heading, kit.note(listed or "Nessuno."))
