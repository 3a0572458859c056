"""All that is specific to MkDocs and its Material theme: the `nos` plugin."""

import json
import logging
import os
import re
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, cast

from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import meta

from nos_rules import RulesError
from nos_widgets import commonmark, contents
from nos_widgets.edition import edition as this_edition
from nos_widgets.hosts.site import (
    cache,
    cells,
    edition,
    licences,
    links,
    live,
    notebooks,
    pdf,
    published,
    runtime,
    search,
    sources,
)
from nos_widgets.hosts.site.api_cache import ApiCache
from nos_widgets.hosts.site.booklet.making import Booklets
from nos_widgets.hosts.site.rehearsal import Rehearsal
from nos_widgets.kit.style import css

log = logging.getLogger("mkdocs.plugins.nos")
THEME = Path(__file__).parent / "theme"
EDITOR = runtime.EDITOR / "editor.min.js"
# Material ships these for its own search and debugging.
_UNUSED = re.compile(r"assets/(.*\.map|javascripts/(lunr|workers)/.*|images/favicon.png)")
_API = re.compile(r"^::: ", re.M)  # such a page is left to MkDocs, for mkdocstrings
_PICTURE = "%s, cella %d: pubblico il widget come immagine, perché %s (%s)."


class PluginOptions(base.Config):
    """`only` builds just the pages that it names, such as nos/attacco.ipynb.

    `publish` names the files to publish although no page links them.
    """

    only = config_options.ListOfItems(config_options.Type(str), default=[])
    publish = config_options.ListOfItems(config_options.Type(str), default=[])


class NosPlugin(BasePlugin[PluginOptions]):
    """Adds the menu, the executed notebooks and the runtime, checks links, and seals the site."""

    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(0, str(THEME))
        config.plugins["nos-api-cache"] = ApiCache()
        book = Path(config.docs_dir)
        self.allowed = {name for name in contents.files(book) if not published.withheld(book, name)}
        os.environ["NOS_BOOK"] = str(book)  # its folder is the edition
        try:
            self.edition = this_edition().check()
            self.allowed = {name for name in self.allowed if not self.edition.leaves_out(name)}
            self.pages = tuple(page for page in contents.read(book) if page.path in self.allowed)
            self.listed = published.listed(self.allowed, self.config.publish)
        except RulesError as error:
            raise PluginError(str(error)) from None
        config.nav = config.nav or _menu(self.pages, self.config.only)
        self.chapters: dict[str, cells.Chapter] = {}
        self.html: dict[str, str] = {}

    @event_priority(-50)  # after mkdocs-jupyter has made pages of the notebooks
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._leave_out(files, config)
        _name_the_app(files.src_uris["book.webmanifest"], config)
        try:
            built = self._execute_and_bundle(files, config)
        except RulesError as error:
            raise PluginError(str(error)) from None
        self.service_worker = built.pop("sw.js").decode()
        config.extra["nos_early"] = built.pop("early.js").decode()
        built["editor.js"] = EDITOR.read_bytes()
        built["book.css"] = _stylesheet().encode()
        addresses = {name: _add_asset(files, config, name, data) for name, data in built.items()}
        self.previews = {
            name: _add_asset(files, config, "widgets.json", _compact(chapter.live))
            for name, chapter in self.chapters.items()
            if chapter.live
        }
        # A service worker would hide each edit from `mkdocs serve`.
        config.extra["nos"] = {"files": addresses, "offline": not self.serving}
        self.addresses = {file.dest_uri for file in files if file.inclusion.is_included()}
        return files

    @event_priority(-50)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        # mkdocs-jupyter's own rendering ignores links, and is not JupyterLab's.
        vars(page).pop("render", None)

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        return "" if page.file.src_uri.endswith(".ipynb") else None

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return "" if page.file.src_uri in self.chapters else markdown

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name, shown = page.file.src_uri, ""
        if chapter := self.chapters.get(name):
            pages = {file.src_uri: file.url for file in files if file.is_documentation_page()}
            html = links.to_pages(self.edition.unlinked(chapter.html, name), name, pages)
            listed: Any = [heading for heading in chapter.headings if heading["level"] <= 3]
            page.toc = get_toc(cast(Any, nest_toc_tokens(listed)))
            if name.endswith(".ipynb"):
                page.meta["notebook"] = Path(name).name
            if chapter.live:
                page.meta.update(widgets=self.previews[name], python=bool(chapter.live["views"]))
                shown = "".join(live.preview_html(chapter.live))
        self.html[page.file.dest_uri] = html + shown
        return html

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        """Now that the pages are rendered, leave out the book's files that none of them needs."""
        wanted = links.targets(self.html) | self.listed
        for file in files:
            name, is_file = file.src_uri, not file.is_documentation_page()
            replaces_ours = (THEME / name).is_file()  # such as the group's own icon
            if is_file and _in_book(file, config) and name not in wanted and not replaces_ours:
                file.inclusion = InclusionLevel.EXCLUDED

    @event_priority(-100)  # after every other plugin has written its files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if problems := list(links.broken(self.html, self.addresses, bool(self.config.only))):
            raise PluginError("\n".join(problems))
        search.write_index(Path(config.site_dir), self.pages)
        edition.seal(Path(config.site_dir), self.service_worker)
        cache.prune()

    def _leave_out(self, files: Files, config: MkDocsConfig) -> None:
        only = self.config.only
        if unknown := [name for name in only if name not in files.src_uris]:
            raise PluginError(f"Nel libro non c'è la pagina {', '.join(unknown)}.")
        for file in list(files):
            name = file.src_uri
            if only and file.is_documentation_page() and name not in only:
                file.inclusion = InclusionLevel.EXCLUDED
            elif _UNUSED.fullmatch(name) or (_in_book(file, config) and name not in self.allowed):
                files.remove(file)

    def _execute_and_bundle(self, files: Files, config: MkDocsConfig) -> dict[str, bytes]:
        runtime.require_node()
        book = Path(config.docs_dir)
        names = [f.src_uri for f in files.documentation_pages() if f.src_uri.endswith(".ipynb")]
        options, executed = pdf.options(config), {}
        with ThreadPoolExecutor(1) as pool:
            bundling = pool.submit(runtime.files)
            for number, (name, notebook) in enumerate(notebooks.executed(book, names, options), 1):
                log.info("[%d/%d] %s", number, len(names), name)
                executed[name] = self.edition.trimmed(notebook)
            log.info("Preparo gli strumenti per il browser.")
            built = bundling.result()
            printing = pool.submit(self._booklets, config, executed)
            self._lay_out_notebooks(executed, built)
        self._lay_out_text(files)
        for made in printing.result():
            if earlier := files.src_uris.get(made.name):  # left in the book by `nos pdf`
                files.remove(earlier)
            files.append(File.generated(config, made.name, abs_src_path=str(made)))
        built |= _on_request(self.chapters.values())
        credit = File.generated(config, licences.PAGE, content=licences.page(built))
        credit.inclusion = InclusionLevel.NOT_IN_NAV
        files.append(credit)
        self._lay_out_text(Files([credit]))
        return {name: path.read_bytes() for name, path in built.items()}

    def _booklets(self, config: MkDocsConfig, executed: dict[str, Any]) -> list[Path]:
        if self.config.only:
            return []
        log.info("Impagino i libretti.")
        return Booklets(config, self.edition, executed).made(self.pages, log.info)

    def _lay_out_notebooks(self, executed: dict[str, Any], built: dict[str, Path]) -> None:
        with closing(Rehearsal(built)) as rehearsal:
            for name, notebook in executed.items():
                widgets = live.Widgets(name, notebook, self.pages)
                widgets.rehearse(rehearsal)
                for at, failure in widgets.stored.items():
                    log.info(_PICTURE, name, at + 1, cells.cause(failure), failure.summary)
                self.chapters[name] = cells.chapter(notebook, widgets, self.edition.rules)

    def _lay_out_text(self, files: Files) -> None:
        for file in files.documentation_pages():
            if file.src_uri not in self.chapters and not _API.search(file.content_string):
                self.chapters[file.src_uri] = cells.text_page(meta.get_data(file.content_string)[0])


def _on_request(chapters: Collection[cells.Chapter]) -> dict[str, Path]:
    """The heavy files that a site has only if one of its pages needs them."""
    html = "".join(f"{each.html}{each.live}" for each in chapters)
    signs = {"mermaid.js": commonmark.DIAGRAM, "maths.woff2": "<math "}
    found = {name: runtime.extra(name) for name, sign in signs.items() if sign in html}
    runs = [run for each in chapters if each.live for run in each.live["runs"]]
    if "ipywidgets" in str(runs):
        found[runtime.ICONS] = runtime.icons()
    if any(run["markdown"] for run in runs):
        found["markdown.pack"] = runtime.markdown_pack()
    return found


def _in_book(file: File, config: MkDocsConfig) -> bool:
    return file.src_dir == config.docs_dir


def _menu(pages: tuple[contents.Page, ...], only: list[str]) -> list[dict[str, Any]]:
    built = [page for page in pages if not only or page.path in only]
    home = [{page.title: page.path} for page in built if page.path == contents.HOME_PATH]
    parts = contents.parts(built).items()
    return [*home, *({title: [{p.title: p.path} for p in part]} for title, part in parts)]


def _name_the_app(manifest: File, config: MkDocsConfig) -> None:
    """On a phone's home screen, a group's book has the group's name."""
    name = config.site_name
    named = {"name": name, "short_name": name, "description": config.site_description}
    manifest.content_bytes = _compact(json.loads(manifest.content_bytes) | named)


def _stylesheet() -> str:
    # Not the cached css(): `mkdocs serve` builds again in the same process.
    ours = sorted(sources.files_under(THEME.parent / "styles").values())
    return "\n".join([css.__wrapped__(), *(path.read_text(encoding="utf-8") for path in ours)])


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _add_asset(files: Files, config: MkDocsConfig, name: str, data: bytes) -> str:
    address = f"{edition.ASSETS}/{cache.digest(data)}/{name}"
    if address not in files.src_uris:
        files.append(File.generated(config, address, content=data))
    return address
