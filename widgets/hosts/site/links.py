"""Points the pages' links at the built site, and finds the broken ones: prose, cell or widget."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from html.parser import HTMLParser
from urllib.parse import quote, unquote, urlsplit

_LINK = re.compile(r"""(<a\b[^>]*?\bhref=["'])([^"'#?:]+)(?=["'#?])""")


def to_pages(html: str, name: str, pages: Mapping[str, str]) -> str:
    """The HTML of the file `name`, with each link to a file of `pages` led to its address."""
    folder = posixpath.dirname(name)

    def led(link: re.Match[str]) -> str:
        page = pages.get(posixpath.normpath(posixpath.join(folder, unquote(link[2]))))
        return link[1] + posixpath.relpath(f"/{page}", f"/{quote(folder)}") if page else link[0]

    return _LINK.sub(led, html)


class _Scan(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.anchors = {""}
        self.links: list[str] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (name == "id" or (tag, name) == ("a", "name")):
                self.anchors.add(value)
            elif value and name in ("href", "src", "poster", "data"):
                self.links.append(value)
            elif value and name == "srcset" and "data:" not in value:
                self.links += [each.split()[0] for each in value.split(",") if each.strip()]
            elif value and name == "style":
                self.links += re.findall(r"""url\(["']?([^#"')][^"')]*)""", value)


_scan = lru_cache(maxsize=256)(_Scan)


def targets(pages: Mapping[str, str]) -> set[str]:
    """The addresses in the site that these pages link or embed. `pages` is HTML by address."""
    return {target for at, html in pages.items() for _, target in _local(at, _scan(html))}


def broken(pages: Mapping[str, str], files: Collection[str], partial: bool) -> Iterator[str]:
    """A message for each bad link. `pages` is HTML by address, `files` all else in the site.

    A partial site may link to the pages that it leaves out.
    """
    scans = {address: _scan(html) for address, html in pages.items()}
    for address, scan in scans.items():
        for link, target in _local(address, scan):
            anchor = urlsplit(link).fragment
            if target in scans:
                is_anchor = "=" not in anchor  # else it is data for the page's widget
                if is_anchor and unquote(anchor) not in scans[target].anchors:
                    yield f"{address}: il collegamento «{link}» porta a un'ancora che non c'è."
            elif target not in files and not partial:
                yield (
                    f"{address}: il collegamento «{link}» porta a una pagina che non c'è, "
                    "o a un file che non si pubblica."
                )


def _local(address: str, scan: _Scan) -> Iterator[tuple[str, str]]:
    """Each link of a page that stays in the site, with the address that it leads to."""
    for link in dict.fromkeys(scan.links):
        url = urlsplit(link)
        if not url.scheme and not url.netloc:
            path = posixpath.join(posixpath.dirname(address), unquote(url.path))
            yield link, posixpath.normpath(path) if url.path else address
