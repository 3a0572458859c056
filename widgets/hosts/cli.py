"""The `nos` command. Each host is imported only when it is asked for: they are slow to load."""

import os
import webbrowser
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from nos_widgets.hosts import usage

no_browser = click.option("--no-browser", is_flag=True, help="Non aprire il browser.")
house_rules = click.option("--rules", type=Path, metavar="FILE", help="Le regole della casa.")


@click.group(cls=usage.Commands)
@click.version_option(package_name="nos-rules", help="Mostra la versione.")
def main() -> None:
    """Il regolamento da leggere, provare e giocare."""


@main.command()
@click.option("--port", type=usage.port, default=8866, metavar="N", help="Porta (di norma 8866).")
@no_browser
@house_rules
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
@click.option("--port", type=usage.port, metavar="N", help="Porta (di norma la prima libera).")
@no_browser
def lab(folder: Path, port: int | None, no_browser: bool) -> None:
    """Apri in JupyterLab una copia tutta tua del libro.

    La copia sta in DIR (di norma «regolamento»). Le pagine che ci sono già non vengono toccate.
    """
    from nos_widgets.hosts.lab import copy_book, serve

    click.echo(f"La tua copia è in {folder}. Pagine aggiunte: {len(copy_book(folder))}.")
    serve(folder, port, open_browser=not no_browser)


@main.command()
@click.argument("folder", type=Path, metavar="DIR")
@click.option("--serve", is_flag=True, help="Dopo averlo costruito, aprilo nel browser.")
@click.option("--port", type=usage.port, default=8000, metavar="N", help="Porta (di norma 8000).")
@no_browser
@house_rules
@click.option("--only", multiple=True, metavar="PAGINA", help="Solo questa pagina; ripetibile.")
def site(
    folder: Path,
    serve: bool,
    port: int,
    no_browser: bool,
    rules: Path | None,
    only: tuple[str, ...],
) -> None:
    """Costruisci il sito nella cartella DIR."""
    from nos_widgets.hosts.site import build, preview

    # A port that is taken is refused before the build, not after it.
    with preview.server(folder.resolve(), port) if serve else nullcontext() as server:
        click.echo("Costruisco il sito: la prima volta ci vuole qualche minuto.")
        build.build(folder, rules=rules, only=only)
        click.echo(f"Il sito si trova in {folder}.")
        if server:
            address = f"http://127.0.0.1:{port}/"
            click.echo(f"Lo vedi su {address} (Ctrl+C per chiudere).")
            if not no_browser:
                webbrowser.open(address)
            with suppress(KeyboardInterrupt):
                server.serve_forever()
