"""`nos lab`: JupyterLab on the reader's own copy of the book."""

import shutil
from pathlib import Path

from nos_rules import RulesError
from nos_widgets.contents import BOOK, HOME, PAGES


def copy_book(folder: Path) -> list[Path]:
    """Give the folder the pages that it lacks, and return those. What is there is never touched."""
    missing = [page.path for page in PAGES if not (folder / page.path).exists()]
    try:
        for path in missing:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(BOOK / path, folder / path)
    except OSError as error:
        raise RulesError(
            f"Non riesco a copiare il libro in {folder}: scegli una cartella in cui puoi scrivere."
        ) from error
    return [folder / path for path in missing]


def serve(folder: Path, port: int | None, open_browser: bool) -> None:
    """Run JupyterLab in the folder, on loopback, until interrupted."""
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        argv=[
            "--ip=127.0.0.1",
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.allow_root=True",
            "--ServerApp.kernel_spec_manager_class=nos_widgets.hosts.play.kernels.OwnPython",
            f"--LabApp.default_url=/lab/tree/{HOME.path}",
            f"--LabApp.open_browser={open_browser}",
            # Lab would otherwise ask outside hosts for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *([f"--port={port}"] if port else []),
        ]
    )
