"""All that is specific to MkDocs and its Material theme: the `nos` plugin."""

import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from nos_rules import RulesError
from nos_widgets import contents, house
from nos_widgets.hosts.site import (
    cache,
    cells,
    edition,
    links,
    notebooks,
    published,
    runtime,
    search,
    sources,
)
from nos_widgets.hosts.site.api_cache import ApiCache
from nos_widgets.kit.style import css

log = logging.getLogger("mkdocs.plugins.nos")
THEME = Path(__file__).parent / "theme"
EDITOR = Path(__file__).parents[1] / "editor" / "editor.min.js"
# Material ships these for its own search and debugging.
_UNUSED = re.compile(r"assets/(.*\.map|javascripts/(lunr|workers)/.*|images/favicon.png)")
# The § of a rule's heading leads to its stable anchor, not to one made from today's words.
_RULE_HEADING = re.compile(r'(<a id="(\w+)"></a>\s*<a class="headerlink" href=")[^"]*')


class Options(base.Config):
    """`only` builds just the pages that it names, such as nos/attacco.ipynb.

    `publish` names the files to publish although no page links them.
    """

    only = config_options.ListOfItems(config_options.Type(str), default=[])
    publish = config_options.ListOfItems(config_options.Type(str), default=[])


class NosPlugin(BasePlugin[Options]):
    """Adds the menu, the executed notebooks and the runtime, checks links, and seals the site."""

    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        config.theme.dirs.insert(0, str(THEME))
        config.plugins["nos-api-cache"] = ApiCache()
        book = Path(config.docs_dir)
        self.allowed = {name for name in contents.files(book) if not published.withheld(book, name)}
        try:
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
        # mkdocs-jupyter's own rendering ignores links and the site's Markdown extensions.
        vars(page).pop("render", None)

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        chapter = self.chapters.get(page.file.src_uri)
        return chapter.markdown if chapter else None

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        name, shown = page.file.src_uri, ""
        if chapter := self.chapters.get(name):
            html = chapter.fill(_RULE_HEADING.sub(r"\1#\2", html))
            page.meta.update(notebook=Path(name).name, widgets=self.previews.get(name))
            shown = "".join(cells.widget_html(chapter.live)) if chapter.live else ""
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
        jupyter = config.plugins["mkdocs-jupyter"].config
        options = {name: jupyter[name] for name in ("execute", "allow_errors", "kernel_name")}
        with ThreadPoolExecutor(1) as pool:
            built = pool.submit(runtime.files)
            for number, (name, notebook) in enumerate(notebooks.executed(book, names, options), 1):
                log.info("[%d/%d] %s", number, len(names), name)
                self.chapters[name] = cells.chapter(name, notebook, house.edition(), self.pages)
            log.info("Preparo gli strumenti per il browser.")
        live = {name: each.live["cells"] for name, each in self.chapters.items() if each.live}
        runtime.rehearse(built.result(), {n: [cell["code"] for cell in live[n]] for n in live})
        return {name: path.read_bytes() for name, path in built.result().items()}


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
