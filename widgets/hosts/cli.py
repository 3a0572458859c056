"""The `nos` command. Each host is imported only when it is asked for: they are slow to load."""

import os
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from nos_rules import RulesError
from nos_widgets.hosts import usage

no_browser = click.option("--no-browser", is_flag=True, help="Non aprire il browser.")
house_rules = click.option("--rules", type=Path, metavar="FILE", help="Le regole della casa.")
own_book = click.option(
    "--book", type=Path, metavar="DIR", help="La tua copia del libro, fatta con «nos lab»."
)


def _use(rules: Path | None, book: Path | None) -> None:
    """Name the edition to the kernels that will start. What is bad is refused now, not by them."""
    if book:
        os.environ["NOS_BOOK"] = str(book.resolve())  # the contents are read as they are imported
    if rules:
        os.environ["NOS_RULES_FILE"] = str(rules.resolve())
    from nos_widgets.edition import edition

    edition().check()


def _check(book: Path | None) -> None:
    from nos_widgets import contents
    from nos_widgets.edition import FILES

    if book and not contents.read(book) and not any((book / name).is_file() for name in FILES):
        raise RulesError(
            f"In {book} non ci sono pagine. Per avere una copia del libro: nos lab {book}"
        )


@click.group(cls=usage.Commands)
@click.version_option(package_name="nos-rules", help="Mostra la versione.")
def main() -> None:
    """Il regolamento da leggere, provare e giocare."""


@main.command()
@click.option("--port", type=usage.port, default=8866, metavar="N", help="Porta (di norma 8866).")
@no_browser
@house_rules
@own_book
def play(port: int, no_browser: bool, rules: Path | None, book: Path | None) -> None:
    """Apri nel browser i capitoli e gli strumenti."""
    _use(rules, book)
    _check(book)
    from nos_widgets.hosts.play.server import serve

    serve(port, book, open_browser=not no_browser)


@main.command()
@click.argument("folder", type=Path, default="regolamento", metavar="[DIR]")
@click.option("--port", type=usage.port, metavar="N", help="Porta (di norma la prima libera).")
@no_browser
@house_rules
def lab(folder: Path, port: int | None, no_browser: bool, rules: Path | None) -> None:
    """Apri in JupyterLab una copia tutta tua del libro.

    La copia sta in DIR (di norma «regolamento»). Le pagine che hai modificato non vengono
    toccate; le altre vengono aggiornate. In modello/ trovi un'edizione d'esempio.
    """
    try:
        _use(rules, folder)
    except RulesError as error:
        if rules:
            raise
        click.echo(f"Attenzione: {error}", err=True)  # JupyterLab is where it can be mended
    from nos_widgets.hosts.lab import copy_book, serve

    done = copy_book(folder)
    click.echo(
        f"La tua copia è in {folder}. "
        f"File aggiunti: {len(done.added)}. Aggiornati: {len(done.refreshed)}."
    )
    if done.left:
        click.echo("Il libro ha una versione nuova di questi file. Li hai modificati, e li lascio:")
        click.echo("\n".join(f"  {name}" for name in done.left))
        click.echo("Per averla, sposta il tuo file in privato/ e rilancia «nos lab».")
    serve(folder, port, open_browser=not no_browser)


@main.command()
@click.argument("folder", type=Path, metavar="DIR")
@click.option("--serve", is_flag=True, help="Aprilo nel browser, e aggiornalo quando salvi.")
@click.option("--port", type=usage.port, default=8000, metavar="N", help="Porta (di norma 8000).")
@no_browser
@house_rules
@own_book
@click.option("--only", multiple=True, metavar="PAGINA", help="Solo questa pagina; ripetibile.")
def site(
    folder: Path,
    serve: bool,
    port: int,
    no_browser: bool,
    rules: Path | None,
    book: Path | None,
    only: tuple[str, ...],
) -> None:
    """Costruisci il sito nella cartella DIR."""
    from nos_widgets import contents
    from nos_widgets.hosts.site import build, preview

    def make() -> None:
        _check(book)
        build.build(folder, rules=rules, only=only, own=book, say=click.echo)

    # A port that is taken is refused before the build, not after it.
    with preview.server(folder.resolve(), port) if serve else nullcontext() as server:
        saves = preview.saves(book or contents.SHIPPED, [rules] if rules else [])
        click.echo("Costruisco il sito: la prima volta ci vuole qualche minuto.")
        make()
        click.echo(f"Il sito si trova in {folder}.")
        if server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            address = f"http://127.0.0.1:{port}/"
            click.echo(f"Lo vedi su {address} e lo aggiorno quando salvi (Ctrl+C per chiudere).")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            with suppress(KeyboardInterrupt):
                _rebuild(saves, make)
            server.shutdown()


@main.command()
@click.argument("folder", type=Path, metavar="DIR")
@house_rules
@own_book
def pdf(folder: Path, rules: Path | None, book: Path | None) -> None:
    """Impagina nella cartella DIR un libretto per ogni gioco."""
    from nos_widgets.hosts.site.pdf import write_booklets

    _check(book)
    for file in write_booklets(folder, rules=rules, own=book, say=click.echo):
        click.echo(f"Il libretto si trova in {file}.")


def _rebuild(saves: Iterator[list[str]], make: Callable[[], None]) -> None:
    for names in saves:
        click.echo(f"Hai cambiato {', '.join(names)}.")
        try:
            make()
            click.echo("Il sito è aggiornato: ricarica la pagina.")
        except RulesError as error:
            click.echo(f"Errore: {error}\nResta il sito di prima, finché non correggi.", err=True)
