"""A game's index, from the titles of its rules and the words that its pages declare."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, starmap
from unicodedata import normalize

from markupsafe import Markup

from nos_widgets.chapter.blocks import Block, show
from nos_widgets.contents import PARTS, RULE_PAGES, Page, rule_url, url
from nos_widgets.games import Game
from nos_widgets.kit.markup import join

Place = tuple[Page, str]  # with a rule or an anchor in it, or "" for the whole page
_LINK = Markup('<a href="{}">{}</a>')


def by_number(game: Game) -> Block:
    """Each rule, with a link to it."""
    lines = (
        Markup("<li><b>{}</b> {}</li>").format(rule, _LINK.format(rule_url(rule), title))
        for rule, title in game.titles.items()
        if rule in RULE_PAGES
    )
    return Block('<ul class="nos-index">{}</ul>').format(join(*lines))


def by_word(game: Game) -> Block:
    """Each word in alphabetical order, with the rules or pages that it leads to."""
    return show(*starmap(_letter, entries(PARTS.get(game.name, ())).items()))


def entries(pages: Iterable[Page]) -> dict[str, dict[str, list[Place]]]:
    """The words that some pages declare, in order under their initials."""
    places: defaultdict[str, list[Place]] = defaultdict(list)
    for page in pages:
        for key, words in page.words.items():
            for word in {_singular_or_plural(each): each for each in words}.values():
                places[word].append((page, key))
    letters = groupby(sorted(places, key=_plain), _initial)
    return {letter: {word: places[word] for word in words} for letter, words in letters}


def _letter(letter: str, words: dict[str, list[Place]]) -> Markup:
    line = Markup("<li>{}: {}</li>")
    lines = (
        line.format(word, Markup(", ").join(dict.fromkeys(starmap(_link, places))))
        for word, places in words.items()
    )
    return Markup('<p class="nos-initial">{}</p><ul class="nos-index">{}</ul>').format(
        letter, join(*lines)
    )


def _link(page: Page, key: str) -> Markup:
    if key in page.rules:
        return _LINK.format(rule_url(key), key)
    return _LINK.format(url(page.path), page.title)


def _singular_or_plural(word: str) -> str:
    """What «danno massimo» and «danni massimi» share: the search wants both, an index one."""
    return " ".join(part.rstrip("aeio") for part in word.split())


def _plain(word: str) -> str:
    """Accents come after their letter, where they do not disturb the order."""
    return normalize("NFD", word.casefold())


def _initial(word: str) -> str:
    first = _plain(word)[0]
    return first.upper() if first.isalpha() else "0–9"
