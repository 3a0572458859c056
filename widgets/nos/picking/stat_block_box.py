"""Pasting stat blocks: what was understood and how, and a form to correct it before use."""

from collections.abc import Callable, Sequence

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.explain import Basis, counted
from nos_rules.nos import Combatant
from nos_rules.nos.stat_blocks.read import EXAMPLE, StatBlock, scanning
from nos_rules.progress import Steps
from nos_widgets import kit
from nos_widgets.kit.markup import details
from nos_widgets.kit.progress import Progress
from nos_widgets.nos.lists import KeptBestiary
from nos_widgets.nos.sheets.card import card
from nos_widgets.nos.sheets.form import CombatantForm

MOST_LISTED = 50


def bullets(sentences: Sequence[str]) -> Markup:
    """A list of sentences, cut short if there are many."""
    shown, rest = list(sentences[:MOST_LISTED]), len(sentences) - MOST_LISTED
    items = (
        Markup("<li>{}</li>").format(each) for each in shown + [f"…e altre {rest}."] * (rest > 0)
    )
    return Markup('<ul class="nos-bullets">{}</ul>').format(kit.join(*items))


def conversions(sentences: Sequence[str], folded: bool = False) -> Markup:
    """How values from another game became ours."""
    if not sentences:
        return Markup()
    title = kit.join("Come ho convertito i valori ", kit.badge(Basis.READING))
    return (
        details(title, bullets(sentences))
        if folded
        else kit.join(kit.note(title), bullets(sentences))
    )


class StatBlockBox(kit.Form[list[Combatant]]):
    """The creatures in pasted text, as corrected. `use` takes the one that is on show."""

    def __init__(
        self, bestiary: KeptBestiary, use: Callable[[Combatant], object] | None = None
    ) -> None:
        super().__init__()
        self._bestiary = bestiary
        self._scanned, self._refusal, self._shown = "", "", -1
        self._blocks: list[StatBlock] = []
        self._corrected: dict[int, Combatant] = {}
        self.sheet: CombatantForm | None = None
        self.text = self.add(kit.Text("Testo di una o più schede", placeholder=EXAMPLE, rows=5))
        self.choice = kit.Choice[int]("Scheda da controllare", {})
        self.status, self.account, self.message = kit.View(), kit.View(), kit.View()
        self.progress = Progress(self.status)
        self.fold = kit.Fold("Correggi prima di usarla", self._sheet)
        self.use = kit.button("Usa questa scheda", lambda: self._use(use), primary=True)
        self.save = kit.button("Salva nel bestiario", self._save, primary=not use)
        actions = kit.row(*([self.use] if use else []), self.save)
        self._result = kit.column(self.choice, self.account, self.fold, actions)
        self.children = self.text, self.progress, self.status, self._result, self.message
        kit.watch(self.changed, self.choice)
        self.changed()

    def read(self) -> list[Combatant]:
        if self._refusal:
            raise RulesError(self._refusal)
        if self.sheet and self._shown >= 0:
            self.sheet.read()  # a correction that is half typed must not pass for none
        sheets = (self._corrected.get(at, block.combatant) for at, block in enumerate(self._blocks))
        return [who for who in sheets if who]

    def render(self) -> None:
        if self.text.value != self._scanned:
            self._scanned = self.text.value
            self._offer([], "Non ho finito di leggere il testo.")
            self.progress.run(self._scanning(self._scanned))
        at = -1 if self.choice.value is None else self.choice.value
        if self.sheet and at >= 0:
            if at != self._shown:
                self.sheet.value = self._current(at)
            elif who := kit.valid(self.sheet):
                self._corrected[at] = who
        self._shown = at
        kit.set_visible(self._result, at >= 0)
        self.account.show(lambda: self._account(at) if at >= 0 else "")
        self.message.clear()

    def _scanning(self, text: str) -> Steps[Markup]:
        try:
            self._offer((yield from scanning(text)) if text.strip() else [])
        except RulesError as error:
            self._offer([], str(error))
            raise
        self.changed()
        return self._status()

    def _offer(self, blocks: list[StatBlock], refusal: str = "") -> None:
        self._blocks, self._refusal, self._corrected, self._shown = blocks, refusal, {}, -1
        usable = {f"{n + 1}. {b.name}": n for n, b in enumerate(self._blocks) if b.combatant}
        self.choice.offer(usable)
        kit.set_visible(self.choice, len(usable) > 1)
        self.save.description = (
            "Salva nel bestiario" if len(usable) < 2 else "Salva tutte nel bestiario"
        )

    def _current(self, at: int) -> Combatant:
        who = self._corrected.get(at, self._blocks[at].combatant)
        assert who
        return who

    def _status(self) -> Markup:
        failed = [f"{block.name}. {block.problem}" for block in self._blocks if block.problem]
        doubtful = [block.name for block in self._blocks if block.unread]
        read = len(self._blocks) - len(failed)
        check = f" Da controllare: {', '.join(doubtful[:MOST_LISTED])}." if doubtful else ""
        return kit.join(
            kit.note(f"Ho letto {read} schede.{check}") if read > 1 else "",
            kit.problem("Non posso usare queste schede: correggi il testo.") if failed else "",
            bullets(failed) if failed else "",
        )

    def _account(self, at: int) -> Markup:
        block = self._blocks[at]
        notes = "Ciò che è in «Note» resta sulla scheda, ma lo applica il master."
        return kit.join(
            card(self._current(at)),
            *map(kit.problem, block.unread),
            kit.note(notes) if block.remarks else "",
            conversions(block.converted),
        )

    def _sheet(self) -> w.Widget:
        self.sheet = CombatantForm(self._current(self._shown))
        kit.watch(self.changed, self.sheet)
        return self.sheet

    def _use(self, use: Callable[[Combatant], object] | None) -> None:
        self.message.show(lambda: self.value and use and use(self._current(self._shown)))

    def _save(self) -> None:
        self.message.show(lambda: put(self._bestiary, self.value))


def put(bestiary: KeptBestiary, creatures: Sequence[Combatant]) -> Markup:
    """Put creatures in the bestiary, and say what became of them."""
    replaced = bestiary.load(creatures)
    if bestiary.problem:
        return kit.problem(bestiary.problem)
    said = f"{counted(len(creatures), 'creatura salvata', 'creature salvate')} nel tuo bestiario"
    return kit.note(
        f"{said}; {replaced} al posto di una con lo stesso nome." if replaced else f"{said}."
    )
