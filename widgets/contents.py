"""The book's table of contents. The site's menu, the home page and links to rules come from it."""

import os
from dataclasses import dataclass
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel carries the book inside this package; a checkout keeps it beside it.
BOOK = _HERE / "book" if (_HERE / "book").is_dir() else _HERE.parent / "book"


@dataclass(frozen=True)
class Page:
    """A page of the book. All but the home page are one folder deep, so links need no base."""

    path: str
    title: str
    summary: str
    rules: tuple[str, ...] = ()  # those that it teaches, each under an anchor such as #n10


def _page(path: str, title: str, summary: str, rules: str = "") -> Page:
    return Page(path if "." in path else f"{path}.ipynb", title, summary, tuple(rules.split()))


HOME = _page("index", "Inizio", "Che cos'è questo libro e da dove cominciare.")

# fmt: off
PARTS: dict[str, tuple[Page, ...]] = {
    "Strumenti": (
        _page("strumenti/attacco", "Prova un attacco", "NOS: probabilità, danni e tiro spiegato."),
        _page("strumenti/tavolo", "Il tavolo del master", "NOS: un incontro dall'inizio alla fine."),
        _page("strumenti/simulatore", "Simulatore di scontri", "NOS: quanti goblin sono troppi?"),
        _page("strumenti/chat", "Assistente per la chat", "Hell Dawn: AC, tiri e turni."),
        _page("strumenti/dadi", "Dadi", "Tira qualunque dado e guardane le probabilità."),
        _page("strumenti/regole-della-casa", "Regole della casa", "Le varianti del tuo gruppo."),
    ),
    "Nell'oscuro sotterraneo": (
        _page("nos/prove", "Le prove", "Caratteristiche, difficoltà e sfide.", "N01"),
        _page("nos/sorpresa", "La sorpresa", "Chi si accorge di chi.", "N02"),
        _page("nos/reazione", "Reazione e Dialettica", "Come ti accolgono.", "N03 N04"),
        _page("nos/iniziativa", "Tempo e iniziativa", "Chi agisce per primo.", "N05 N06"),
        _page("nos/round", "Il round e le azioni", "Che cosa puoi fare.", "N07 N08 N09"),
        _page("nos/attacco", "Attacco e danni", "Colpire e ferire.", "N10 N11 N12 N13"),
        _page("nos/senz-armi", "Senz'armi e armi improvvisate", "Pugni e sgabelli.", "N14 N15"),
        _page("nos/deflettere", "Deflettere il colpo", "Lo scudo al posto della pelle.", "N16"),
        _page("nos/morale", "Il morale", "Fuga e resa.", "N17"),
        _page("nos/morte", "Moribondi e morte", "Che cosa succede a 0 PF.", "N18"),
        _page("nos/guarigione", "La guarigione", "Riposo e cure.", "N19"),
        _page("nos/schermo", "Schermo del master di NOS", "Le tabelle da stampare."),
    ),
    "Hell Dawn: London": (
        _page("hell-dawn/base", "Il sistema base", "Ciò che sappiamo e ciò che manca.", "H01"),
        _page("hell-dawn/iniziativa", "L'iniziativa", "Chi agisce per primo.", "H02"),
        _page("hell-dawn/mirati-e-furtivi", "Colpi mirati e furtivi", "Dove e quando colpire.", "H03 H04"),
        _page("hell-dawn/visibilita", "La visibilità", "Buio, nebbia e penombra.", "H05"),
        _page("hell-dawn/due-armi", "Due armi", "Una per mano, anche di tipo diverso.", "H06 H07"),
        _page("hell-dawn/veleni", "Veleni e suscettibilità", "I danni che durano.", "H08 H09"),
        _page("hell-dawn/corpo-a-corpo", "Corpo a corpo", "Prese, lame e colpi che stordiscono.", "H10 H11 H12 H13 H14 H15 H16"),
        _page("hell-dawn/armi-da-fuoco", "Armi da fuoco", "Raffiche, portata e mira.", "H17 H18 H19 H20 H21 H22"),
        _page("hell-dawn/circostanze", "Le circostanze", "Ripari, posizione e movimento.", "H23"),
        _page("hell-dawn/schermo", "Schermo del master di Hell Dawn", "Le tabelle da stampare."),
    ),
    "Laboratorio": (
        _page("laboratorio/duello", "Il duello esatto", "Chi vince, e in quanti round."),
        _page("laboratorio/tattica", "L'attacco migliore", "Semplice, difensivo o brutale?"),
        _page("laboratorio/domande", "Le domande dell'autore", "Le varianti alla prova dei numeri."),
    ),
    "Appendici": (
        _page("appendici/interpretazioni", "Interpretazioni e valori provvisori", "Tutto ciò che è nostro, e perché."),
        _page("appendici/esempi", "Armi, armature e mostri", "Il nostro materiale d'esempio."),
        _page("appendici/glossario", "Glossario", "Le parole dei giochi e quelle del codice."),
        _page("appendici/crediti", "Crediti", "Gli autori dei giochi e la licenza."),
    ),
    "Manuale": (
        _page("manuale/giocare.md", "Giocare", "Gli strumenti, passo per passo."),
        _page("manuale/file.md", "File e limiti", "Elenchi di combattenti e salvataggi."),
        _page("manuale/regole-della-casa.md", "Un'edizione per il tuo gruppo", "Il file delle regole della casa."),
        _page("manuale/pubblicare.md", "Pubblicare il sito", "Dal codice a un indirizzo pubblico."),
        _page("manuale/velocita.md", "Velocità", "Le misure e il loro metodo."),
        _page("manuale/architettura.md", "Architecture", "How it is built, and how to add a rule."),
        _page("manuale/api.md", "API reference", "The public names of nos_rules."),
    ),
}
# fmt: on

PAGES = (HOME, *(page for part in PARTS.values() for page in part))
RULE_PAGES = {rule: page for page in PAGES for rule in page.rules}


def host() -> str:
    """Who shows the page: "site" (at build time too), "voila" under `nos play`, or ""."""
    return os.environ.get("NOS_HOST", "")


def url(path: str, root: str = "../") -> str:
    """The address of a page in the current host, as seen from a page one folder deep."""
    return root + (f"{path.rpartition('.')[0]}.html" if host() == "site" else path)


def rule_url(rule: str) -> str:
    """The stable address of a rule, such as N10."""
    return f"{url(RULE_PAGES[rule].path)}#{rule.lower()}"
