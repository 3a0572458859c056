"""The home page and the table of contents: cards, house rules, and the kinds of statement."""

from markupsafe import Markup

from nos_rules.explain import Basis
from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.chapter.blocks import Block, labelled, prose, show
from nos_widgets.chapter.changes import boxed, changes
from nos_widgets.contents import OWN_PART, PART_ORDER, PARTS, host, url
from nos_widgets.games import GAMES, Game
from nos_widgets.kit.markup import basis_class, join

MEANINGS = {
    Basis.RULE: "Lo dice l'originale; di nostro ci sono soltanto le parole.",
    Basis.READING: "L'originale è ambiguo o tace: questa è la nostra lettura, con il suo perché.",
    Basis.STAND_IN: "L'originale rimanda a un capitolo introvabile: lo sostituiamo noi.",
    Basis.HOUSE: "Il tuo gruppo ha scelto un valore diverso da quello di partenza.",
}


def contents(part: str) -> Block:
    """A line for each page of a part, also where no stylesheet reaches: in an unrun notebook."""
    card = Markup('<div><a href="{}"><b>{}</b> {}</a></div>')
    pages = PARTS.get(part, ())
    cards = (card.format(url(page.path), page.title, page.summary) for page in pages)
    return Block('<div class="nos-contents nos-pages">{}</div>').format(join(*cards))


def every_part() -> Block:
    """The whole book, a part at a time."""
    return show(*(Markup("<h2>{}</h2>{}").format(part, contents(part)) for part in PARTS))


def games() -> Block:
    """A card for each game, which leads to its first chapter."""
    card = Markup('<div class="nos-game"><a href="{}"><b>{}</b></a><p>{}</p>{}</div>')
    cards = (
        card.format(url(PARTS[game.name][0].path), game.name, game.blurb, _booklet(game))
        for game in GAMES
        if game.name in PARTS
    )
    return Block('<div class="nos-contents">{}</div>').format(join(*cards))


def _booklet(game: Game) -> Markup:
    """Only a site has it."""
    link = Markup('<p><a href="{}">Il libretto da stampare (PDF)</a></p>')
    return link.format(game.booklet) if host() == "site" else Markup()


def tools() -> Block:
    """A button for each tool."""
    link = Markup('<div><a href="{}" title="{}">{}</a></div>')
    links = (link.format(url(p.path), p.summary, p.title) for p in PARTS.get("Strumenti", ()))
    return Block('<div class="nos-contents nos-tools">{}</div>').format(join(*links))


def own_chapters() -> Block:
    """The pages that a group has added to the book, if any."""
    own = (part for part in PARTS if part == OWN_PART or part not in PART_ORDER)
    return show(*(Markup("<h2>{}</h2>{}").format(part, contents(part)) for part in own))


def house_rules(rules: HouseRules | None = None) -> Block:
    """What this edition, or some other rules, change in the book's, if anything."""
    found = changes(rules or house.edition())
    cited = [each._replace(text=join(each.rule, " · ", each.text)) for each in found]
    return show(boxed(cited))


def legend() -> Block:
    """Each kind of statement in its own look, with what it means."""
    return show(*(labelled(basis_class(b), b.capitalize(), prose(t)) for b, t in MEANINGS.items()))
