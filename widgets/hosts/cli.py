"""The `nos` command."""

import click

from nos_widgets.hosts.site.command import site


@click.group()
def main() -> None:
    """Il regolamento da leggere, provare e giocare."""


main.add_command(site)
