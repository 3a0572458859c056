"""Builds what the browser runs: our scripts, Pyodide, and Python archives compiled for it."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from nos_widgets.hosts.site import cache, sources
from nos_widgets.hosts.site.errors import SiteError

WEB = Path(__file__).parent / "web"
OLDEST_NODE = 20
# Brotli's qualities. The second takes a tenth of the time, and is for what an edit changes.
SMALL, QUICK = "10", "9"
NEEDS_NODE = (
    f"Per costruire il sito serve Node.js {OLDEST_NODE} o successivo, con npm: installalo da "
    "https://nodejs.org e riprova. «nos play» e «nos lab» funzionano anche senza."
)
NOT_IN_BROWSER = (
    "Un widget di {} non funziona nel browser. La sua cella deve importare da sé ciò che usa, "
    "e solo librerie che lì esistono.\n{}"
)


def require_node() -> None:
    """Refuse at once, saying what to install, unless Node and npm are there."""
    major = run("node", "--version").strip().removeprefix("v").partition(".")[0]
    if not major.isdecimal() or int(major) < OLDEST_NODE or not shutil.which("npm"):
        raise SiteError(NEEDS_NODE)


def files() -> dict[str, Path]:
    """The runtime's files, by name."""
    modules = _node_modules()
    made = {path.name: path for path in _bundle(modules).iterdir()}
    rules = sources.rules_file()
    book = sources.ours() | sources.kernel() | ({"house-rules": rules} if rules else {})
    readers = sources.libraries(sources.FILE_READERS)
    return made | {
        "brotli.wasm": modules / "brotli-dec-wasm" / "pkg" / "brotli_dec_wasm_bg.wasm",
        "python.pack": _compressed(modules / "pyodide" / "pyodide.asm.wasm"),
        "stdlib.pack": _compressed(_standard_library(modules)),
        "libraries.pack": _compressed(
            _archive(modules, "libraries", sources.libraries(sources.LIBRARIES))
        ),
        "readers.pack": _compressed(_archive(modules, "readers", readers)),
        "book.pack": _compressed(_archive(modules, "book", book), QUICK),
    }


def rehearse(built: dict[str, Path], pages: dict[str, list[str]]) -> None:
    """Run each page's live cells in Pyodide, so that one that works only here fails the build."""
    plan = json.dumps({"files": built, "pages": pages}, default=str)

    def try_all(_entry: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / "plan.json"
            path.write_text(plan, encoding="utf-8")
            pyodide = _node_modules() / "pyodide"
            failures = json.loads(run("node", WEB / "rehearse.mjs", pyodide, path))
        if failures:
            raise SiteError("\n".join(NOT_IN_BROWSER.format(*failure) for failure in failures))

    if pages:
        cache.entry("rehearsed", lambda: cache.digest(plan), try_all)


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


def _node_modules() -> Path:
    pins = [WEB / "package.json", WEB / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copyfile(pin, folder / pin.name)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cache.entry("npm", lambda: cache.digest(*pins), install) / "node_modules"


def _bundle(modules: Path) -> Path:
    def bundle(folder: Path) -> None:
        run("node", WEB / "bundle.mjs", modules, folder)

    return cache.entry("web", lambda: sources.fingerprint(sources.files_under(WEB)), bundle)


def _standard_library(modules: Path) -> Path:
    return _archive(modules, "stdlib", {}, modules / "pyodide" / "python_stdlib.zip")


def _archive(modules: Path, name: str, tree: sources.Tree, stdlib: Path | None = None) -> Path:
    """The files as an archive of bytecode, which only Pyodide's own Python can compile for itself.

    That Python starts sooner on the compiled standard library, unless `stdlib` names another.
    """
    compiler, script = Path(__file__).parent / "bytecode.py", WEB / "bytecode.mjs"
    pyodide = modules / "pyodide"

    def compile_all(folder: Path) -> None:
        job = {"name": name, "files": tree, "stdlib": stdlib or _standard_library(modules)}
        (folder / "job.json").write_text(json.dumps(job, default=str), encoding="utf-8")
        run("node", script, pyodide, compiler, folder / "job.json", folder / "archive.zip")

    def key() -> str:
        version = pyodide / "package.json"
        return cache.digest(version, compiler, script, name, sources.fingerprint(tree))

    return cache.entry("zip", key, compile_all) / "archive.zip"


def _compressed(file: Path, quality: str = SMALL) -> Path:
    script = WEB / "compress.mjs"

    def compress(folder: Path) -> None:
        run("node", script, file, quality, folder / "file.pack")

    return cache.entry("pack", lambda: cache.digest(file, script, quality), compress) / "file.pack"
