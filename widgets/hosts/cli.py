"""The `nos` command."""

import click


@click.group()
def main() -> None:
    """Il regolamento da leggere, provare e giocare."""
