"""Builds what the browser runs: our scripts, Pyodide, and Python archives compiled for it."""

import json
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from nos_widgets.hosts.site import cache, sources
from nos_widgets.hosts.site.errors import SiteError

WEB = Path(__file__).parent / "web"
EXTRAS = WEB.parent / "extras"
# Heavy files that a site has only if one of its pages needs them: each with its package and path.
ON_REQUEST = {
    "mermaid.js": ("@mermaid-js/tiny", "dist/mermaid.tiny.js"),
    "maths.woff2": ("@fontsource/stix-two-math", "files/stix-two-math-latin-400-normal.woff2"),
}
ICONS = "icons.css"  # so too this: our own widgets show no icons
EDITOR = WEB.parents[1] / "editor"
OLDEST_NODE = 20
# Brotli's qualities. The second takes half the time, and is for what an edit changes.
SMALL, QUICK = "11", "10"
NEEDS_NODE = (
    f"Per costruire il sito serve Node.js {OLDEST_NODE} o successivo, con npm: installalo da "
    "https://nodejs.org e riprova. «nos play» e «nos lab» funzionano anche senza."
)


def require_node() -> None:
    """Refuse at once, saying what to install, unless Node and npm are there."""
    major = run("node", "--version").strip().removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < OLDEST_NODE or not shutil.which("npm"):
        raise SiteError(NEEDS_NODE)


def files() -> dict[str, Path]:
    """The files that every site has, by name."""
    made = {path.name: path for path in sorted((_bundle() / "out").iterdir())}
    del made[ICONS]
    book = sources.ours() | sources.kernel() | sources.edition()
    return made | {
        "brotli.wasm": installed(WEB) / "brotli-dec-wasm" / "pkg" / "brotli_dec_wasm_bg.wasm",
        "python.pack": _compressed(pyodide() / "pyodide.asm.wasm"),
        "stdlib.pack": _compressed(standard_library()),
        "libraries.pack": _compressed(_archive("libraries", sources.libraries(sources.LIBRARIES))),
        "readers.pack": _compressed(_archive("readers", sources.libraries(sources.FILE_READERS))),
        "book.pack": _compressed(_archive("book", book), QUICK),
    }


def markdown_pack() -> Path:
    """For a site in which a widget displays Markdown or TeX."""
    return _compressed(_archive("markdown", sources.markdown()))


def icons() -> Path:
    """For a site with widgets that its author makes from ipywidgets."""
    return _bundle() / "out" / ICONS


def extra(name: str) -> Path:
    """One of the files of `ON_REQUEST`."""
    return installed(EXTRAS).joinpath(*ON_REQUEST[name])


def npm_packages(shipped: Iterable[str]) -> list[Path]:
    """The folder of each package that has a part in the site's scripts, styles or fonts."""
    bundled = json.loads((_bundle() / "packages.json").read_bytes())
    lock = json.loads((EDITOR / "package-lock.json").read_bytes())
    in_editor = (name for name in lock["packages"] if name and "esbuild" not in name)
    return [
        *(installed(WEB).parent / name for name in bundled),
        *(installed(EDITOR).parent / name for name in in_editor),
        *(installed(EXTRAS) / ON_REQUEST[name][0] for name in shipped if name in ON_REQUEST),
    ]


def run(program: str, *arguments: str | Path, cwd: Path | None = None) -> str:
    """Run node or npm, and return what it prints."""
    found = shutil.which(program)  # on Windows, npm is npm.cmd
    if not found:
        raise SiteError(NEEDS_NODE)
    done = subprocess.run(
        [found, *arguments], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        hint = " La prima volta serve la connessione a Internet." if program == "npm" else ""
        raise SiteError(f"{program} si è fermato con un errore.{hint}\n{done.stderr[-3000:]}")
    return done.stdout


def installed(project: Path) -> Path:
    """The `node_modules` for one of our folders that has a package.json."""
    pins = [project / "package.json", project / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copyfile(pin, folder / pin.name)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cache.entry("npm", lambda: cache.digest(*pins), install) / "node_modules"


def pyodide() -> Path:
    """Its folder, as npm has it."""
    return installed(WEB) / "pyodide"


def standard_library() -> Path:
    """Pyodide's, as bytecode."""
    return _archive("stdlib", {}, pyodide() / "python_stdlib.zip")


def _bundle() -> Path:
    def bundle(folder: Path) -> None:
        run("node", WEB / "bundle.mjs", installed(WEB), folder)

    return cache.entry("web", lambda: sources.fingerprint(sources.files_under(WEB)), bundle)


def _archive(name: str, tree: sources.Tree, stdlib: Path | None = None) -> Path:
    """The files as an archive of bytecode, which only Pyodide's own Python can compile for itself.

    That Python starts sooner on the compiled standard library, unless `stdlib` names another.
    """
    compiler, script = Path(__file__).parent / "bytecode.py", WEB / "bytecode.mjs"

    def compile_all(folder: Path) -> None:
        job = {"name": name, "files": tree, "stdlib": stdlib or standard_library()}
        (folder / "job.json").write_text(json.dumps(job, default=str), encoding="utf-8")
        run("node", script, pyodide(), compiler, folder / "job.json", folder / "archive.zip")

    def key() -> str:
        version = pyodide() / "package.json"
        return cache.digest(version, compiler, script, name, sources.fingerprint(tree))

    return cache.entry("zip", key, compile_all) / "archive.zip"


def _compressed(file: Path, quality: str = SMALL) -> Path:
    script = WEB / "compress.mjs"

    def compress(folder: Path) -> None:
        run("node", script, file, quality, folder / "file.pack")

    return cache.entry("pack", lambda: cache.digest(file, script, quality), compress) / "file.pack"
