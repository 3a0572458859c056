"""Which of an owner's files reach the site: pages, what they link, and what is listed."""

import filecmp
import json
import shutil
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from nos_widgets import contents, edition
from nos_widgets.edition import files as edition_files
from nos_widgets.hosts import copies
from nos_widgets.hosts.site.errors import SiteError

PRIVATE = "privato"
MOST_NAMED = 30  # of the files left out; those that go in are all named


def withheld(book: Path, name: str) -> str:
    """Why this file is never published, even if it is linked or listed; or else nothing."""
    real, root = (book / name).resolve(), book.resolve()
    if not real.is_relative_to(root):
        return "è un collegamento che esce dalla cartella"
    parts = real.relative_to(root).parts
    if PRIVATE in (name.partition("/")[0].lower(), "".join(parts[:1]).lower()):
        return f"sta in {PRIVATE}/"
    if any(part.startswith(".") for part in parts):
        return "è un file nascosto"
    return "" if real.exists() else "è un collegamento interrotto"


def listed(names: Collection[str], patterns: Sequence[str]) -> set[str]:
    """The files that `publish` names: one by one, with `*`, or by their folder."""
    chosen = set()
    for pattern in patterns:
        plain = pattern.replace("\\", "/").removeprefix("./").strip("/")
        found = {n for n in names if fnmatchcase(n, plain) or f"{n}/".startswith(f"{plain}/")}
        if not found:
            raise SiteError(f"In «publish» c'è «{pattern}», che non è un file da pubblicare.")
        chosen |= found
    return chosen


def own_files(book: Path, own: Path) -> list[str]:
    """What the owner added or changed. A page that is as it was copied gives way to today's."""
    unchanged = copies.unchanged(own)

    def is_the_books(name: str) -> bool:
        both = (book / name).is_file() and not withheld(own, name)
        return both and copies.fingerprint(book / name) == copies.fingerprint(own / name)

    return [n for n in contents.files(own) if n not in unchanged and not is_the_books(n)]


def join(book: Path, own: Path, folder: Path) -> None:
    """Put the book in a folder with the owner's files over it, since MkDocs reads only one."""
    owners = {name: own / name for name in own_files(book, own) if not withheld(own, name)}
    books = {name: file for name, file in contents.files(book).items() if not withheld(book, name)}
    for name, file in (books | owners).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in owners and file.suffix == ".ipynb":
            (folder / name).write_text(_unrun(file), encoding="utf-8")
        else:
            shutil.copyfile(file, folder / name)


def report(book: Path, own: Path, site: Path) -> Iterator[str]:
    """Lines that name the owner's pages and files that are in the site, and the others."""
    pages: list[str] = []
    files: list[str] = []
    left: list[str] = []
    with_the_code = {file.resolve() for file in edition_files().values()}
    packed = edition.files()  # these travel with the code; `--rules` may name another
    for name in own_files(book, own):
        is_page = name.endswith((".ipynb", ".md"))
        built = site / (f"{name.rpartition('.')[0]}.html" if is_page else name)
        if (own / name).resolve() in with_the_code:
            files.append(name)
        elif reason := withheld(own, name):
            left.append(f"{name} ({reason})")
        elif name in packed and filecmp.cmp(packed[name], own / name, shallow=False):
            files.append(f"{name} (fa parte dell'edizione)")
        elif not built.is_file():
            left.append(name)
        else:
            (pages if is_page else files).append(name)
    left += [f"{name}/ (è un collegamento a una cartella)" for name in _linked_folders(own)]
    if len(left) > MOST_NAMED:
        left[MOST_NAMED:] = [f"e altri {len(left) - MOST_NAMED}"]
    titles = "Le tue pagine nel sito", "I tuoi file nel sito", "Restano fuori"
    for title, names in zip(titles, (pages, files, left), strict=True):
        if names:
            yield "\n  ".join([f"{title}:", *names])


def _linked_folders(own: Path) -> list[str]:
    folders = {own, *(file.parent for file in contents.files(own).values())}
    links = (each for folder in folders for each in folder.iterdir() if each.is_symlink())
    return sorted(link.relative_to(own).as_posix() for link in links if link.is_dir())


def _unrun(file: Path) -> str:
    """The site offers each notebook, whose stored outputs may show the owner's own saves."""
    notebook = json.loads(file.read_bytes())
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False, indent=1)
