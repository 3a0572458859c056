"""A bestiary of 3,000 creatures against one of 300, and how a parser's time grows with its input.

python -m tests.benchmarks.bestiary            in this Python
python -m tests.benchmarks.bestiary SITE_DIR   in Chromium, on a built site
"""

import random
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from nos_rules import RulesError, nos
from nos_rules.nos.bestiary import classics
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.roster.limits import AS_BESTIARY
from nos_rules.nos.roster.read import read_file
from nos_rules.nos.stat_blocks.read import scan
from tests.rules.nos.stat_blocks.samples import BLOCKS

FEW, MANY = 300, 3000
SMALL, GROWTH = 20_000, 8
HEAD = "Ugo: AC 12, HD 1, Att morso (1d4)"
# A start, and what is then repeated.
TEXTS = {
    "real blocks": ("", "\n\n".join(text for text, _ in BLOCKS) + "\n\n"),
    "labels": (HEAD, ", ML 7"),
    "labels that repeat": ("", "AC 1 hp 1 "),
    "open parentheses": (HEAD, "("),
    "broken lines": (HEAD, ",\na"),
    "blank lines": (HEAD, "\n "),
    "digits": (HEAD, "1"),
    "one word": (f"{HEAD}\n\n", "a"),
    "rules": (f"{HEAD}\n\n", "-*_ "),
    "asterisks": (f"{HEAD}\n\n1", "*"),
    "abilities": (f"{HEAD}\n", "FOR 10 "),
    "attacks": (f"{HEAD}\n\n", "Bite. Melee Weapon Attack: +1. Hit: 1 "),
    "regeneration": (f"{HEAD}\n\n", "Rigenera "),
    "sentences": (f"{HEAD}\n\n", "Un fatto. "),
}
# Playwright's own `fill` inserts a line at a time, which takes minutes.
PASTE = """(box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", {bubbles: true}));
}"""
WATCH = """(words) => {
    let start;
    const touched = () => start = performance.now();
    for (const type of ["click", "input"]) addEventListener(type, touched, true);
    const says = ({target}) => target.closest(".nos-view")?.textContent.includes(words);
    window.waited = 0;
    new MutationObserver((changes, watch) => {
        if (!changes.some(says)) return;
        window.waited = performance.now() - start;
        watch.disconnect();
    }).observe(document.body, {subtree: true, childList: true});
}"""


def timed(work):
    start = perf_counter()
    with suppress(RulesError):
        work()
    return perf_counter() - start


def creatures(count):
    """Nearly every one has attacks of its own, so that remembering a cell cannot flatter us."""
    chance, kinds = random.Random(count), list(classics().values())

    def blow(weapon):
        damage = f"{chance.randint(1, 3)}d{chance.choice((4, 6, 8, 10))}+{chance.randint(0, 4)}"
        return replace(weapon, damage=damage, to_hit=chance.randint(0, 9))

    def creature(n, kind):
        blows = {weapon: blow(weapon) for routine in kind.attack_options for weapon in routine}
        return replace(
            kind,
            name=f"{kind.name} {n}",
            hp=chance.randint(1, 150),
            armor_class=chance.randint(8, 22),
            hit_dice=f"{chance.randint(1, 15)}d8+{chance.randint(0, 8)}",
            weapon=blows.get(kind.weapon),
            routines=[map(blows.get, routine) for routine in kind.routines],
            notes=f"{kind.notes} Pagina {n}.",
        )

    return [creature(n, kinds[n % len(kinds)]) for n in range(count)]


def blocks(many):
    return "\n".join(
        f"{who.name}: CA {who.armor_class}, DV {who.hit_dice} ({who.hp} pf), "
        f"Att {routine_text(who.attacks)}, MV 9 m, ML 8"
        for who in many
    )


def growth():
    print(f"Time for {GROWTH} times the text (linear is {GROWTH}):")
    for name, (start, piece) in TEXTS.items():
        small, large = (start + piece * (n // len(piece)) for n in (SMALL, SMALL * GROWTH))
        before, after = (timed(lambda text=text: scan(text)) for text in (small, large))
        print(f"  {name:20} {after / before:5.1f} times, {after:.2f} s")


def compare(measure):
    """Take the times of some actions with few creatures, and with many."""
    few, many = measure(creatures(FEW)), measure(creatures(MANY))
    print(f"{'Creatures':34}{FEW:7}  {MANY:7}    ratio")
    for name, seconds in many.items():
        print(f"  {name:32}{few[name]:7.3f} s{seconds:7.3f} s{seconds / few[name]:7.1f}")


def in_python(many):
    csv, xlsx, text = nos.roster_csv(many), nos.roster_xlsx(many), blocks(many)
    works = {
        "read a CSV": lambda: read_file(csv, AS_BESTIARY),
        "read a workbook": lambda: read_file(xlsx, AS_BESTIARY),
        "read pasted blocks": lambda: scan(text),
        "export": lambda: nos.roster_csv(many),
    }
    return {name: timed(work) for name, work in works.items()}


def in_the_browser(site, many):
    """Each time runs in the page, from the reader's last touch to the words that answer it."""
    from tests.browser import engines, site_fixture
    from tests.browser.test_bestiary import upload

    times = {}

    def answered(name, action, words):
        tab.js(WATCH, words)
        action()
        times[name] = tab.until("() => window.waited") / 1000

    def pasted(label, text):
        return lambda: tab.page.get_by_role("textbox", name=label).evaluate(PASTE, text)

    with engines.tab("chromium") as tab, site_fixture.serving(site) as url:
        tab.goto(f"{url}strumenti/bestiario.html")
        tab.live()
        tab.snapshot_tried()
        tab.tap("Crea, carica o scarica")
        for kind, write in ("CSV", nos.roster_csv), ("workbook", nos.roster_xlsx):
            answered(f"import a {kind}", partial(upload, tab, "b", write(many)), "creature salvate")
            answered("empty", partial(tab.tap, "Svuota il mio bestiario"), "bestiario è vuoto")
        answered("undo", lambda: tab.tap("Annulla l'ultima modifica"), "Modifica annullata")
        answered("export", lambda: tab.tap("Scarica il mio bestiario"), "Salva bestiario.csv")
        answered("remove one", lambda: tab.tap("Togli"), "non è più nel tuo bestiario")
        times["reload"] = min(timed(lambda: (tab.reload(), tab.live())) for _ in range(3))
        answered("first search", pasted("Cerca", f"pagina {len(many) - 1}."), "1 creatura tua")
        tab.tap("Incolla schede da un manuale")
        answered("read pasted blocks", pasted("Testo di una", blocks(many)), "Ho letto")
        answered("save them", lambda: tab.tap("Salva tutte nel bestiario"), "creature salvate")
    return times


if __name__ == "__main__":
    if sys.argv[1:]:
        compare(partial(in_the_browser, Path(sys.argv[1])))
    else:
        growth()
        compare(in_python)
