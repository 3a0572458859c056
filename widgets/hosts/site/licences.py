"""The page of licences: all that a built site hands to its readers and that others wrote."""

import json
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from nos_widgets.hosts.site import cache, runtime, sources

PAGE = "licenze-del-sito.md"
_INTRO = """---
title: Licenze
---
# Licenze

Questo sito porta nel tuo browser i programmi elencati qui sotto, senza modifiche al loro codice.
Tocca un nome per leggere la licenza e sapere dove si trova il sorgente.
"""
_ENTRY = Markup(
    '<details class="nos-licence" data-search-exclude><summary>{} <small>{}</small></summary>'
    "{source}<pre>{}</pre></details>"
)
_SOURCE = Markup('<p>Sorgente: <a href="{0}">{0}</a></p>')
_SOURCE_LABELS = "source", "repository", "homepage"  # the best first


class Work(NamedTuple):
    """One that is shipped. Without a text of its own, it is given the standard one."""

    name: str
    licence: str  # an SPDX identifier, where the work gives one
    source: str
    text: str = ""


# The rest is found by itself. These come built into another work, and no package lists them.
INSIDE = {
    "Pyodide": (
        Work("CPython", "Python-2.0.1", "https://github.com/python/cpython"),
        Work("Emscripten", "MIT", "https://github.com/emscripten-core/emscripten"),
        Work("musl", "MIT", "https://musl.libc.org"),
        Work("hiwire", "MPL-2.0", "https://github.com/hoodmane/hiwire"),
        Work("libffi", "MIT", "https://github.com/libffi/libffi"),
        Work("Expat", "MIT", "https://github.com/libexpat/libexpat"),
        Work("HACL*", "MIT", "https://github.com/hacl-star/hacl-star"),
        Work("mpdecimal", "BSD-2-Clause", "https://www.bytereef.org/mpdecimal/"),
        Work("SQLite", "blessing", "https://sqlite.org"),
        Work("zlib", "Zlib", "https://zlib.net"),
        Work("bzip2", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
        Work("XZ Utils", "0BSD", "https://tukaani.org/xz/"),
        Work("Zstandard", "BSD-3-Clause", "https://github.com/facebook/zstd"),
    ),
    "brotli-dec-wasm": (
        Work("Brotli", "BSD-3-Clause", "https://github.com/dropbox/rust-brotli-decompressor"),
    ),
    "@fontsource/libertinus-serif": (
        Work("Libertinus Serif", "OFL-1.1", "https://github.com/alerque/libertinus"),
    ),
    "Material for MkDocs": (
        Work("RxJS", "Apache-2.0", "https://github.com/ReactiveX/rxjs"),
        Work("tslib", "0BSD", "https://github.com/microsoft/tslib"),
        Work("clipboard.js", "MIT", "https://github.com/zenorocha/clipboard.js"),
        Work("escape-html", "MIT", "https://github.com/component/escape-html"),
        Work("focus-visible", "W3C-20150513", "https://github.com/WICG/focus-visible"),
        Work("Material Design Icons", "Apache-2.0", "https://pictogrammers.com/library/mdi/"),
    ),
}


def page(built: dict[str, Path]) -> str:
    """Its Markdown, for a site with these files of the runtime."""

    def write(folder: Path) -> None:
        (folder / PAGE).write_text(_page(built), encoding="utf-8")

    def key() -> str:  # each of those paths is named after all that went into its file
        paths = (str(path) for name, path in built.items() if name != "book.pack")
        return cache.digest(Path(__file__), runtime.EDITOR / "package-lock.json", *paths)

    return (cache.entry("licences", key, write) / PAGE).read_text(encoding="utf-8")


def _page(built: dict[str, Path]) -> str:
    modules = [*sources.LIBRARIES, *sources.FILE_READERS]
    modules += sources.MARKDOWN if "markdown.pack" in built else ()
    sections = {
        "Il libro": map(_python, ["nos-rules", "mkdocs-material"]),
        "Librerie Python": map(_python, sorted(sources.distributions(modules))),
        "Programmi della pagina": map(_npm, runtime.npm_packages(built)),
    } | {f"Dentro {name}": iter(works) for name, works in INSIDE.items()}
    parts = (f"## {title}\n\n" + "\n".join(map(_entry, works)) for title, works in sections.items())
    return "\n\n".join([_INTRO, *parts])


def _entry(work: Work) -> str:
    text = work.text or _standard_text(work)
    source = work.source and _SOURCE.format(work.source)
    html = _ENTRY.format(work.name, work.licence, text.strip(), source=source)
    return str(html).replace("\n", "&#10;")  # a blank line would end the HTML


def _standard_text(work: Work) -> str:
    file = (
        runtime.installed(runtime.WEB) / "spdx-license-list" / "licenses" / f"{work.licence}.json"
    )
    text = json.loads(file.read_bytes())["licenseText"]
    return f"Testo standard della licenza. I titolari dei diritti sono nel sorgente.\n\n{text}"


def _python(name: str) -> Work:
    found = metadata.distribution(name)
    about = found.metadata
    classified = (c for c in about.get_all("Classifier") or () if c.startswith("License ::"))
    kinds = [about["License-Expression"], *(c.rpartition(":: ")[2] for c in classified)]
    licence = next(filter(None, kinds), (about["License"] or "").partition("\n")[0])
    files = (Path(str(file.locate())) for file in found.files or () if ".dist-info" in str(file))
    links = (link.partition(", ") for link in about.get_all("Project-URL") or ())
    addresses = {label.lower(): address for label, _, address in links}
    source = next(filter(None, map(addresses.get, _SOURCE_LABELS)), about["Home-page"] or "")
    return Work(f"{about['Name']} {found.version}", licence, source, _texts(files))


def _npm(folder: Path) -> Work:
    about = json.loads((folder / "package.json").read_bytes())
    name, version = about["name"], about["version"]
    repository = about.get("repository", "")
    address = repository.get("url", "") if isinstance(repository, dict) else repository
    _, has_host, place = address.removesuffix(".git").rpartition("://")
    source = f"https://{place}" if has_host else f"https://github.com/{place}"  # npm's shorthand
    return Work(f"{name} {version}", about.get("license", ""), source, _texts(folder.iterdir()))


def _texts(files: Iterable[Path]) -> str:
    names = "LICEN", "COPYING", "NOTICE", "OFL"
    found = sorted(file for file in files if file.name.upper().startswith(names) and file.is_file())
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in found)
