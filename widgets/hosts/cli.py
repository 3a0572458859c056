"""The `nos` command. Each host is imported only when it is asked for: they are slow to load."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from nos_rules import RulesError
from nos_widgets.hosts.site.command import site

PORTS = click.IntRange(1, 65535)
no_browser = click.option("--no-browser", is_flag=True, help="Non aprire il browser.")


class Commands(click.Group):
    """Shows a refusal as one line, never as a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RulesError as error:
            click.echo(f"Errore: {error}", err=True)
            sys.exit(1)


@click.group(cls=Commands)
@click.version_option(package_name="nos-rules", help="Mostra la versione.")
def main() -> None:
    """Il regolamento da leggere, provare e giocare."""


@main.command()
@click.option("--port", type=PORTS, default=8866, metavar="N", help="La porta (di norma 8866).")
@no_browser
@click.option("--rules", type=Path, metavar="FILE", help="Le regole della casa del tuo gruppo.")
def play(port: int, no_browser: bool, rules: Path | None) -> None:
    """Apri nel browser i capitoli e gli strumenti."""
    from nos_widgets import house

    if rules:
        os.environ["NOS_RULES_FILE"] = str(rules.resolve())
    house.edition()  # refuse a bad file now, not on every page

    from nos_widgets.hosts.play.server import serve

    serve(port, open_browser=not no_browser)


@main.command()
@click.argument("folder", type=Path, default="regolamento", metavar="[DIR]")
@click.option("--port", type=PORTS, metavar="N", help="La porta (di norma la prima libera).")
@no_browser
def lab(folder: Path, port: int | None, no_browser: bool) -> None:
    """Apri in JupyterLab una copia tutta tua del libro.

    La copia sta in DIR (di norma «regolamento»). Le pagine che ci sono già non vengono toccate.
    """
    from nos_widgets.hosts.lab import copy_book, serve

    click.echo(f"La tua copia è in {folder}. Pagine aggiunte: {len(copy_book(folder))}.")
    serve(folder, port, open_browser=not no_browser)


main.add_command(site)
