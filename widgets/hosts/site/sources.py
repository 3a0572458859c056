"""The files that a build depends on: our packages, the libraries they import, the edition."""

from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path

from nos_widgets.edition import files as edition_files
from nos_widgets.hosts.site.cache import digest

# All that widgets may import in the browser, besides our packages and the standard library.
LIBRARIES = (
    "comm",
    "icepool",
    "ipywidgets",
    "markupsafe",
    "segno",
    "traitlets",
    "typing_extensions",
)
FILE_READERS = ("chardet", "et_xmlfile", "openpyxl", "xlrd")  # downloaded while Python starts
MARKDOWN = ("latex2mathml", "markdown_it", "mdit_py_plugins", "mdurl")  # only where a page asks
_SKIPPED_FOLDERS = {"__pycache__", "tests", ".ipynb_checkpoints"}

Tree = dict[str, Path]  # files by their path under site-packages


def ours() -> Tree:
    """Our two packages, without the book, the hosts, and the styles that each page links."""
    files = _installed("nos_rules") | _installed("nos_widgets")
    outside = ("nos_widgets/book/", "nos_widgets/hosts/", "nos_widgets/kit/styles/")
    return {name: path for name, path in files.items() if not name.startswith(outside)}


def kernel() -> Tree:
    """The part of this host that runs in the browser."""
    hosts = "nos_widgets/hosts/"
    wanted = (f"{hosts}__init__", f"{hosts}site/__init__", f"{hosts}site/pyodide/")
    return {n: path for n, path in _installed("nos_widgets").items() if n.startswith(wanted)}


def libraries(names: tuple[str, ...]) -> Tree:
    """These installed libraries' Python files and data."""
    files = (file for name in names for file in _installed(name).items())
    return {name: path for name, path in files if name.endswith((".py", ".bin", ".txt"))}


def markdown() -> Tree:
    """What `nos_widgets.commonmark` imports. latex2mathml reads its version from its metadata."""
    about = next(file for file in metadata.files("latex2mathml") or () if file.name == "METADATA")
    return libraries(MARKDOWN) | {about.as_posix(): Path(about.locate())}


def distributions(modules: Iterable[str]) -> set[str]:
    """The names by which pip knows these modules."""
    known = metadata.packages_distributions()
    return {known[module][0] for module in modules}


def edition() -> Tree:
    """The files that make this edition, under names that the packer leaves uncompiled."""
    return {f"edition/{name}.data": file.resolve() for name, file in edition_files().items()}


def fingerprint(files: Tree) -> str:
    """Changes whenever one of the files is edited, added, renamed or removed."""
    return digest(*(part for item in sorted(files.items()) for part in item))


def files_under(folder: Path) -> Tree:
    """Every file that someone wrote under a folder, by its relative path."""
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    return {n.as_posix(): p for n, p in found.items() if _SKIPPED_FOLDERS.isdisjoint(n.parts)}


def _installed(module: str) -> Tree:
    spec = util.find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(module)
    origin = Path(spec.origin)
    if not spec.submodule_search_locations:
        return {origin.name: origin}
    return {f"{module}/{name}": path for name, path in files_under(origin.parent).items()}
