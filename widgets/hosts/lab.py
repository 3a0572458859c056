"""`nos lab`: JupyterLab on the reader's own copy of the book."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import click

from nos_rules import RulesError
from nos_widgets import contents
from nos_widgets.hosts import browser, copies, vendored

TEMPLATES = Path(__file__).parent / "template"
# A wheel carries no hidden files, so these templates get their names as they are copied.
_HIDDEN = {"gitignore": ".gitignore", "pages.yml": ".github/workflows/pages.yml"}
_MEANT_TO_BE_EDITED = "mkdocs.yml", ".gitignore"


@dataclass
class Refresh:
    """What happened to the files of a copy, by name."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # changed by the reader, and since by the book


def copy_book(folder: Path) -> Refresh:
    """Bring the folder up to date with the book, keeping all that the reader has changed."""
    try:
        done = _refresh(folder.resolve())
        for name, data in vendored.files().items():
            _write(folder / name, data)
        for older in set(folder.glob(vendored.WHEELS)) - {folder / vendored.wheel_name()}:
            older.unlink()
    except OSError as error:
        raise RulesError(
            f"Non riesco a copiare il libro in {folder}: scegli una cartella in cui puoi scrivere."
        ) from error
    return done


def _offered() -> dict[str, Path]:
    templates = contents.files(TEMPLATES, everything=True)
    return contents.files(contents.SHIPPED) | {_HIDDEN.get(n, n): p for n, p in templates.items()}


def _refresh(folder: Path) -> Refresh:
    done, offered = Refresh(), _offered()
    originals, unchanged = copies.originals(folder), copies.unchanged(folder)
    record = {name: known[0] for name, known in originals.items() if len(known) == 1}
    for name, file in offered.items():
        copy, today = folder / name, copies.fingerprint(file)
        if not copy.exists() and not copy.is_symlink():
            _write(copy, file.read_bytes())
            done.added.append(name)
        elif copy.is_file() and copies.fingerprint(copy) == today:
            pass  # it keeps the outputs of the reader's last run
        elif name in unchanged:
            _write(copy, file.read_bytes())
            done.refreshed.append(name)
        else:
            if originals.get(name) != [today] and name not in _MEANT_TO_BE_EDITED:
                done.left.append(name)
            continue
        record[name] = today
    for name in unchanged - offered.keys():  # it has left the book, and would no longer run
        (folder / name).unlink()
    _write(folder / copies.RECORD, json.dumps(record, indent=0, sort_keys=True).encode())
    return done


def _write(file: Path, data: bytes) -> None:
    """Whole or not at all: half a page would pass for the reader's work."""
    if not file.is_file() or file.read_bytes() != data:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{file.name}.tmp")
        draft.unlink(missing_ok=True)
        draft.write_bytes(data)
        draft.replace(file)


def serve(folder: Path, port: int | None, open_browser: bool) -> None:
    """Run JupyterLab in the folder, on loopback, until interrupted."""
    from jupyterlab.labapp import LabApp

    browser.declare_types()
    home = f"/lab/tree/{contents.CONTENTS_PATH}"
    server = LabApp.initialize_server(
        argv=[
            f"--ip={browser.ADDRESS}",
            "--no-browser",
            "--log-level=ERROR",
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.allow_root=True",
            "--ServerApp.kernel_spec_manager_class=nos_widgets.hosts.own_python.OwnPython",
            f"--LabApp.default_url={home}",
            # Lab would otherwise ask outside hosts for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *([f"--port={port}"] if port else []),
        ]
    )
    server.no_browser_open_file = True  # snap browsers cannot read it; it has no option
    click.echo(f"JupyterLab è aperto sulla porta {server.port} (Ctrl+C due volte per chiudere).")
    if open_browser:
        token = urlencode({"token": server.identity_provider.token})
        invitation = browser.Invitation(f"{home}?{token}")
        server.web_app.add_handlers(".*$", [invitation.route])
        server.io_loop.add_callback(invitation.open, server.port)
    server.start()
