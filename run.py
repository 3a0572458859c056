"""Set up a checkout and run it, with nothing but Python to start from.

python3 run.py          open the book (the same as `nos play`)
python3 run.py test     run the tests; further arguments go to pytest
python3 run.py ARGS     run `nos ARGS`, such as `site DIR` or `lab`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEWEST = (3, 14)  # the newest Python that the pins are known to install on


def pins_for(python: "tuple[int, int]") -> "list[str]":
    """The pinned NumPy and its like have no wheels for a Python that came after them."""
    return ["-c", "constraints.txt"] if python <= NEWEST else []


def failure(python: "tuple[int, int]") -> str:
    """pip has just printed the cause, and it need not be the connection."""
    message = "Installazione non riuscita: la causa è nel messaggio di pip qui sopra."
    if python > NEWEST:
        message += " Il libro è provato da Python 3.11 a {}.{}: riprova con uno di questi.".format(
            *NEWEST
        )
    return message


def set_up(extras: str) -> None:
    """Install the pinned packages, unless these very pins are already installed."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    installed = stamp.read_text(encoding="utf-8") if stamp.exists() and PYTHON.exists() else ""
    if installed in (wanted + extras, wanted + "[dev]"):
        return
    print("Installo il necessario in .venv: la prima volta serve qualche minuto.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not sys.dont_write_bytecode:
        pip.append("--no-compile")  # most modules are never imported; the others are compiled then
    if subprocess.call([*pip, *pins_for(sys.version_info[:2]), "-e", f".{extras}"], cwd=ROOT):
        sys.exit(failure(sys.version_info[:2]))
    stamp.write_text(wanted + extras, encoding="utf-8")


def run(*arguments: str, folder: "Path | None" = None) -> int:
    """Run a module in the environment. Ctrl+C reaches it too, and it needs time to close."""
    with subprocess.Popen([str(PYTHON), "-m", *arguments], cwd=folder) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  # this file must speak to older Pythons too
        sys.exit("Serve Python 3.11 o successivo.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        return run("pytest", "-n", "3", "-rfEs", *arguments[1:], folder=ROOT)
    set_up("")
    names_a_command = arguments and not arguments[0].startswith("-")
    return run("nos_widgets", *(arguments if names_a_command else ["play", *arguments]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
