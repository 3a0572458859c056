"""The `nos site` command."""

from contextlib import suppress
from pathlib import Path

import click

from nos_rules import RulesError


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--serve", is_flag=True, help="Dopo averlo costruito, mostralo su questo computer.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), help="La porta per --serve.")
@click.option("--rules", type=click.Path(path_type=Path), help="Il file delle regole della casa.")
@click.option(
    "--only", multiple=True, metavar="PAGINA", help="Solo questa pagina; si può ripetere."
)
def site(folder: Path, serve: bool, port: int, rules: Path | None, only: tuple[str, ...]) -> None:
    """Costruisci il sito nella cartella DIR."""
    from nos_widgets.hosts.site import build, preview

    try:
        # A port that is taken is refused before the build, not after it.
        server = preview.server(folder.resolve(), port) if serve else None
        click.echo("Costruisco il sito: la prima volta ci vuole qualche minuto.")
        build.build(folder, rules=rules, only=only)
    except RulesError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Il sito si trova in {folder}.")
    if server:
        click.echo(f"Aprilo su http://127.0.0.1:{server.server_port}/ (Ctrl+C per chiudere).")
        with server, suppress(KeyboardInterrupt):
            server.serve_forever()
