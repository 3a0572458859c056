"""click in Italian: its help pages, and refusals of one line, never a traceback."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from nos_rules import RulesError
from nos_rules.errors import quoted, unknown

_WORDS = {
    "Usage:": "Uso:",
    "Options:": "Opzioni:",
    "Commands:": "Comandi:",
    "[OPTIONS]": "[OPZIONI]",
    "COMMAND [ARGS]...": "COMANDO ...",
    "Show this message and exit.": "Mostra questo aiuto.",
}


def port(text: str | int) -> int:
    """A port number, as typed."""
    if not re.fullmatch(r"[0-9]{1,5}", str(text)) or not 1 <= int(text) <= 65535:
        # Not a RulesError: click would put any ValueError into its own words.
        raise click.ClickException(f"La porta è un numero da 1 a 65535, non {quoted(text)}.")
    return int(text)


class Command(click.Command):
    """A command with Italian help."""

    def get_help(self, ctx: click.Context) -> str:
        text = super().get_help(ctx)
        for english, italian in _WORDS.items():
            text = text.replace(english, italian)
        return text

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _refusals(ctx):
            return super().parse_args(ctx, args)


class Commands(Command, click.Group):
    """The `nos` command itself."""

    command_class = Command

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            raise unknown("Comando", cmd_name, self.commands)
        return self.commands[cmd_name]

    def invoke(self, ctx: click.Context) -> Any:
        with _refusals(ctx):
            return super().invoke(ctx)


@contextmanager
def _refusals(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        _stop(f"{_cause(error)} Per l'aiuto: {ctx.command_path} --help")
    except (RulesError, click.ClickException) as error:
        _stop(error)


def _stop(cause: object) -> None:
    click.echo(f"Errore: {cause}", err=True)
    sys.exit(1)


def _cause(error: click.UsageError) -> str:
    if isinstance(error, click.NoSuchOption):
        return f"L'opzione {quoted(error.option_name)} non esiste."
    if isinstance(error, click.BadOptionUsage):
        return f"L'opzione {quoted(error.option_name)} ha un valore in meno o in più."
    if isinstance(error, click.MissingParameter):
        return "Manca la cartella."
    return "C'è qualcosa di troppo: un nome che contiene spazi va tra virgolette."
