"""Seals a built site as one edition, which the service worker keeps whole for use offline."""

import base64
import hashlib
import json
import re
from pathlib import Path

from nos_widgets.games import GAMES
from nos_widgets.hosts.site import sources

ASSETS = "assets/nos"  # a file in here is named after its contents, so it never changes
MANIFEST = "nos-site.json"  # lists the files of a site, and marks its folder as ours
PLACEHOLDER = b"@nos-edition@"
_WRITTEN_LAST = "edition.json", "sw.js", ".nojekyll", MANIFEST
# Not needed to read or play, and so not worth every reader's download. Stamped pages are kept.
_NOT_OFFLINE = re.compile(r"sitemap.*|CNAME|objects\.inv|.*\.(html|ipynb)|.*/icons\.css")
BOOKLETS = {game.booklet for game in GAMES}  # nor are these


def seal(site: Path, worker: str) -> None:
    """Stamp each page with the edition's name, then write the service worker and the manifest."""
    tree = {n: p for n, p in sources.files_under(site).items() if not n.startswith(".")}
    name = sources.fingerprint({n: p for n, p in tree.items() if not n.startswith("sitemap")})
    checks: dict[str, str | None] = {}
    for address, path in sorted(tree.items()):
        data = path.read_bytes()
        if path.suffix == ".html" and PLACEHOLDER in data:
            path.write_bytes(data.replace(PLACEHOLDER, name.encode()))
            checks[address] = None  # some hosts rewrite HTML: the stamp is its check
        elif not _NOT_OFFLINE.fullmatch(address) and address not in BOOKLETS:
            checks[address] = f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
    edition = json.dumps({"name": name, "files": checks})
    (site / "edition.json").write_text(edition, encoding="utf-8")
    (site / "sw.js").write_text(f"const EDITION = {edition};\n{worker}", encoding="utf-8")
    (site / ".nojekyll").touch()
    manifest = {"edition": name, "files": sorted({*tree, *_WRITTEN_LAST})}
    (site / MANIFEST).write_text(json.dumps(manifest, indent=0), encoding="utf-8")
