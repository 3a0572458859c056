"""The home page's list of the whole book, and its key to the kinds of statement."""

from markupsafe import Markup

from nos_rules.explain import Basis
from nos_widgets.chapter.blocks import Block, labelled, prose, show
from nos_widgets.contents import PARTS, url
from nos_widgets.kit.markup import basis_class, join

MEANINGS = {
    Basis.RULE: "Lo dice l'originale; di nostro ci sono soltanto le parole.",
    Basis.READING: "L'originale è ambiguo o tace: questa è la nostra lettura, con il suo perché.",
    Basis.STAND_IN: "L'originale rimanda a un capitolo introvabile: lo sostituiamo noi.",
    Basis.HOUSE: "Il tuo gruppo ha scelto un valore diverso da quello di partenza.",
}


def contents(part: str) -> Block:
    """A card for each page of a part."""
    card = Markup('<a href="{}"><b>{}</b> {}</a>')
    cards = (card.format(url(page.path, root=""), page.title, page.summary) for page in PARTS[part])
    return Block('<div class="nos-contents">{}</div>').format(join(*cards))


def legend() -> Block:
    """Each kind of statement in its own look, with what it means."""
    return show(*(labelled(basis_class(b), b.capitalize(), prose(t)) for b, t in MEANINGS.items()))
