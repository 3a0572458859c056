"""The `nos site` command."""

import webbrowser
from contextlib import nullcontext, suppress
from pathlib import Path

import click

PORTS = click.IntRange(1, 65535)


@click.command()
@click.argument("folder", type=Path, metavar="DIR")
@click.option("--serve", is_flag=True, help="Dopo averlo costruito, aprilo nel browser.")
@click.option("--port", type=PORTS, default=8000, metavar="N", help="La porta (di norma 8000).")
@click.option("--no-browser", is_flag=True, help="Con --serve, non aprire il browser.")
@click.option("--rules", type=Path, metavar="FILE", help="Le regole della casa del tuo gruppo.")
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
