"""Puts a game's booklet together, from its cover to its credits, and typesets it."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import typst
from markupsafe import Markup
from mkdocs.utils import meta

from nos_rules.explain import Basis
from nos_widgets import contents
from nos_widgets.chapter.changes import boxed, changes
from nos_widgets.chapter.decisions import decisions
from nos_widgets.contents import Page
from nos_widgets.edition import Edition
from nos_widgets.games import GAMES, Game
from nos_widgets.hosts.outputs import Json
from nos_widgets.hosts.site import cache, sources
from nos_widgets.hosts.site.booklet import index, paper
from nos_widgets.hosts.site.booklet.markup import Writer, place
from nos_widgets.hosts.site.booklet.syntax import call, content
from nos_widgets.hosts.site.errors import SiteError
from nos_widgets.kit.markup import join

HERE = Path(__file__).parent
CREDITS = "appendici/crediti.ipynb"
LAYOUTS = "rules", "own", "summary", "sheet"  # in the booklet's order
_HANDOUTS = {"schermo": "summary", "scheda": "sheet"}
_TEXT, _UNPRINTED = "chapter.typ", "unprinted.json"
_LOST = "{}: nel libretto manca l'immagine «{}». Vanno bene PNG, JPEG, GIF, WebP e SVG del libro."


@dataclass(frozen=True)
class Imprint:
    """Whose booklet it is, and the site's address if that is known."""

    name: str
    author: str
    copyright: str
    site: str

    @classmethod
    def of(cls, config: Mapping[str, Any], edition: Edition) -> "Imprint":
        """From the site's configuration, whose `copyright` is HTML."""
        author, notice, site = (config[k] or "" for k in ("site_author", "copyright", "site_url"))
        return cls(edition.name or config["site_name"], author, Markup(notice).striptags(), site)


def printed_pages(edition: Edition, pages: Sequence[Page]) -> list[tuple[Game, list[Page]]]:
    """For each game: its chapters and appendices, the owner's own chapters, and the credits."""
    games = (game for game in edition.games if any(page.part == game.name for page in pages))
    return [(game, [page for page in pages if _layout(game, page)]) for game in games]


def _layout(game: Game, page: Page) -> str:
    """How this game's booklet sets a page, if it has it."""
    if page.part in (each.name for each in GAMES):
        handout = _is_shipped(page) and _HANDOUTS.get(Path(page.path).stem)
        return (handout or "rules") if page.part == game.name else ""
    if page.path == CREDITS:
        return "credits"
    is_own_part = page.part == contents.OWN_PART or page.part not in contents.PART_ORDER
    if page.path != contents.HOME_PATH and (is_own_part or not _is_shipped(page)):
        return "own"
    return "rules" if page.part == "Appendici" and page.path.startswith(game.pages) else ""


def _is_shipped(page: Page) -> bool:
    return (contents.SHIPPED / page.path).is_file()


class Booklets:
    """Those of one edition. `executed` has its notebooks by path, once they have run."""

    def __init__(
        self, config: Mapping[str, Any], edition: Edition, executed: Mapping[str, Json]
    ) -> None:
        self.book, self.edition, self.executed = Path(config["docs_dir"]), edition, executed
        self.imprint = Imprint.of(config, edition)
        code = sources.ours() | sources.edition() | sources.files_under(HERE)
        code |= {"outputs": HERE.parents[1] / "outputs.py"}
        self._code = cache.digest(sources.fingerprint(code), version("typst"))
        files = contents.files(self.book).items()
        self._files = {n: p for n, p in files if p.is_file() and p.suffix not in (".ipynb", ".md")}

    def made(self, pages: Sequence[Page], say: Callable[[str], object]) -> list[Path]:
        """The PDF of each game, in the cache."""
        with ThreadPoolExecutor() as pool:
            games = printed_pages(self.edition, pages)
            started = [pool.submit(self._booklet, game, own, say) for game, own in games]
            return [each.result() for each in started]

    def _booklet(self, game: Game, pages: Sequence[Page], say: Callable[[str], object]) -> Path:
        """Only a page that has changed is converted again."""
        chapters = {page: self._chapter(game, page) for page in pages}
        for page, at in chapters.items():
            for picture in json.loads((at / _UNPRINTED).read_bytes()):
                say(_LOST.format(page.path, picture))

        def fill(folder: Path) -> None:
            work = folder / "work"
            work.mkdir()
            for chapter in chapters.values():
                shutil.copytree(chapter, work, dirs_exist_ok=True)
            texts = {page: (at / _TEXT).read_text("utf-8") for page, at in chapters.items()}
            (folder / game.booklet).write_bytes(self._compile(game, texts, work))
            shutil.rmtree(work)

        key = cache.digest(game.key, repr((self.imprint, pages)), *map(str, chapters.values()))
        return cache.entry("booklet", lambda: key, fill) / game.booklet

    def _chapter(self, game: Game, page: Page) -> Path:
        notebook, layout = self._notebook(game, page), _layout(game, page)

        def convert(folder: Path) -> None:
            soup = paper.page(notebook, self.edition.rules)
            if not soup.find("h1"):
                soup.insert(0, soup.new_tag("h1", string=page.title))
            if layout == "sheet" and not soup.table:
                soup = paper.blank_sheet(page.title, game, self.edition.rules)
            if layout == "summary":
                paper.drop_introduction(soup)
            index.mark_words(soup, page)
            writer = Writer(page.path, self.book, folder)
            (folder / _TEXT).write_text(writer.inside(soup), encoding="utf-8")
            (folder / _UNPRINTED).write_text(json.dumps(writer.lost), encoding="utf-8")

        text = json.dumps(notebook)
        shown = sources.fingerprint(self._files) if "![" in text or "<img" in text else ""
        key = cache.digest(self._code, repr(page), text, shown)
        return cache.entry("chapter", lambda: key, convert)

    def _notebook(self, game: Game, page: Page) -> Json:
        """Without the cells that are tagged with the other game."""
        if page.path not in self.executed:
            text = meta.get_data((self.book / page.path).read_text(encoding="utf-8-sig"))[0]
            return {"metadata": {}, "cells": [{"cell_type": "markdown", "source": text}]}
        notebook, others = self.executed[page.path], {g.key for g in GAMES if g is not game}
        kept = [c for c in notebook["cells"] if others.isdisjoint(c["metadata"].get("tags", ()))]
        return {**notebook, "cells": kept}

    def _compile(self, game: Game, texts: Mapping[Page, str], work: Path) -> bytes:
        def part(layout: str) -> str:
            chosen = (page for page in texts if _layout(game, page) == layout)
            chapters = [(place(page.path), content(texts[page])) for page in chosen]
            return call(f"{layout}-pages", *chapters) if chapters else ""

        writer = Writer(CREDITS, self.book, work)
        reasons = paper.parsed(decisions(game, self.edition.rules))
        changed = [
            each._replace(text=join(each.rule, " · " * bool(each.rule), each.text))
            for each in changes(self.edition.rules)
            if each.game == game.key
        ]
        indexed = [page for page in texts if _layout(game, page) in ("rules", "own")]
        facts = {
            "title": game.name.replace("'", "’"),
            "ours": _marks(reasons),
            **asdict(self.imprint),
        }
        body = (
            call("front-pages", content(writer.inside(paper.parsed(boxed(changed))))),
            *map(part, LAYOUTS),
            call("reasons-pages", content(writer.inside(reasons))),
            call("index-pages", index.letters(indexed)),
            part("credits"),
        )
        shutil.copy(HERE / "booklet.typ", work)
        opening = '#import "booklet.typ": *\n#show: booklet\n'
        (work / "main.typ").write_text(opening + "\n".join(body), encoding="utf-8")
        try:
            return typst.compile(work / "main.typ", sys_inputs={"facts": json.dumps(facts)})
        except typst.TypstError as error:
            raise SiteError(f"Non riesco a impaginare {game.booklet}: {error}") from None


def _marks(reasons: Any) -> dict[str, list[int]]:
    """How many readings and stand-ins each rule has. Its heading gains the anchor for its marks."""
    marks = {}
    for heading in reasons.select("h3"):
        rule, labels = heading.text.split()[0], []
        heading["id"] = f"ours-{rule}"
        for block in heading.find_next_siblings():
            if block.name == "h3":
                break
            labels.append(block.select_one(".nos-label").text.lower())
        marks[rule] = [labels.count(Basis.READING), labels.count(Basis.STAND_IN)]
    return marks
