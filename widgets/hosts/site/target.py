"""Putting a built site into the reader's folder, without losing anything of theirs.

A build replaces only the files that an earlier one wrote, and that nobody has changed since.
"""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from nos_widgets.hosts.site import cache, sources
from nos_widgets.hosts.site.edition import MANIFEST, PLACEHOLDER
from nos_widgets.hosts.site.errors import SiteError


def untouched(target: Path) -> set[Path]:
    """The files that are as an earlier build left them. Any other full folder is refused."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return set()
    try:
        manifest = json.loads((target / MANIFEST).read_text(encoding="utf-8"))
        paths = {name: (target / name).resolve() for name in manifest["files"]}
        there = {n: path for n, path in paths.items() if target in path.parents and path.is_file()}
        if "sha256" not in manifest:
            return _of_unhashed_site(target, there, manifest["edition"])
        return {path for name, path in there.items() if manifest["sha256"].get(name) == _hash(path)}
    except SiteError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise SiteError(
            f"{target} esiste già e non è un sito costruito da «nos site»: "
            "scegli una cartella nuova o vuota."
        ) from None


def replace(target: Path, draft: Path) -> None:
    """Put the draft in the place of the last build, or refuse before touching anything."""
    ours = untouched(target)
    hashes = {n: _hash(path) for n, path in sources.files_under(draft).items() if n != MANIFEST}
    taken = (name for name in hashes if (target / name).exists() and target / name not in ours)
    if lost := sorted(name for name in taken if _hash(target / name) != hashes[name]):
        raise SiteError(
            f"Non sovrascrivo questi file di {target}, che qualcuno ha aggiunto o modificato: "
            f"{', '.join(lost)}. Spostali, oppure costruisci il sito in un'altra cartella. "
            "Per pubblicare i tuoi notebook: nos site ALTRA_CARTELLA --book LA_TUA_COPIA."
        )
    manifest = json.loads((draft / MANIFEST).read_text(encoding="utf-8")) | {"sha256": hashes}
    (draft / MANIFEST).write_text(json.dumps(manifest, indent=0), encoding="utf-8")
    same = {n for n in hashes if target / n in ours and _hash(target / n) == hashes[n]}
    for path in ours - {target / name for name in (MANIFEST, *same)}:
        path.unlink()
        with suppress(OSError):  # stops at the first folder that still holds something
            os.removedirs(path.parent)
    # The manifest goes first and each file arrives whole, so an interrupted copy can be built over.
    for name in (MANIFEST, *(hashes.keys() - same)):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        Path(shutil.copyfile(draft / name, target / f".{MANIFEST}.tmp")).replace(target / name)


def _of_unhashed_site(target: Path, files: dict[str, Path], edition: str) -> set[Path]:
    """Version 1.0 hashed no single file, but named the edition after all of them together."""
    counted = sorted(n for n in files if not n.startswith((".", "sitemap", "sw.js", MANIFEST)))
    unstamped = {n: files[n].read_bytes().replace(edition.encode(), PLACEHOLDER) for n in counted}
    if cache.digest(*(part for item in unstamped.items() for part in item)) != edition:
        raise SiteError(
            f"In {target} qualcosa è cambiato dopo l'ultima costruzione, e non so che cosa: "
            "per non perdere nulla, costruisci il sito in un'altra cartella."
        )
    return set(files.values())


def _hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
