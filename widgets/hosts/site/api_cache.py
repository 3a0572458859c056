"""Remembers the pages that mkdocstrings fills in, which would be most of a rebuild's time."""

import json
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc

from nos_widgets.hosts.site import cache, sources

_OURS = re.compile(r"^::: (?:nos_rules|nos_widgets)\b", re.MULTILINE)
_ANY = re.compile(r"^::: ", re.MULTILINE)
_SETTINGS = [Path(__file__).with_name(name) for name in ("mkdocs.yml", "reference.py")]


class ApiCache(BasePlugin[LegacyConfig]):
    """Only for pages about our own packages: we know when those change."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, Any]] = {}
        self._to_keep: list[tuple[str, Page]] = []

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if not 0 < len(_OURS.findall(markdown)) == len(_ANY.findall(markdown)):
            return markdown
        key = cache.digest(
            markdown,
            repr([page.url, *(file.url for file in files.documentation_pages())]),
            sources.fingerprint(sources.ours()),
            metadata.version("mkdocstrings-python"),
            *_SETTINGS,
        )
        if not (kept := cache.held("api", key)):
            self._to_keep.append((key, page))
            return markdown
        self._found[page.url] = json.loads((kept / "page.json").read_bytes())
        mkdocstrings: Any = config.plugins["mkdocstrings"]
        mkdocstrings.get_handler("python")  # it writes the styles of the handlers that it has used
        return ""

    @event_priority(50)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        if kept := self._found.get(page.url):
            html, page.toc = kept["html"], get_toc(kept["toc"])
        return html

    @event_priority(-200)  # once the cross-references are links
    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        for key, page in self._to_keep:
            _keep(key, json.dumps({"html": page.content, "toc": _tokens(page.toc)}))


def _keep(key: str, page: str) -> None:
    cache.entry(
        "api", lambda: key, lambda at: (at / "page.json").write_text(page, encoding="utf-8")
    )


def _tokens(toc: Iterable[AnchorLink]) -> list[dict[str, Any]]:
    return [
        {"name": each.title, "id": each.id, "level": each.level, "children": _tokens(each.children)}
        for each in toc
    ]
