"""Whose book it is: the title, author, footer and extra files in a group's `mkdocs.yml`."""

from pathlib import Path
from typing import Any

import click
import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import get_yaml_loader

from nos_rules import RulesError
from nos_widgets.contents import SHIPPED
from nos_widgets.edition import edition

FILE = "mkdocs.yml"
KEYS = "site_name", "site_author", "site_description", "site_url", "copyright", "publish"
_CHECKOUT_KEYS = "INHERIT", "docs_dir", "watch"


def imprint(own_book: Path | None) -> dict[str, Any]:
    """What the files say, over the edition's name: the group's, this folder's, the checkout's."""
    folders = SHIPPED.parent, Path.cwd(), own_book or Path.cwd()
    found: dict[str, Any] = {"site_name": name} if (name := edition().name) else {}
    for path in dict.fromkeys(folder.resolve() / FILE for folder in folders):
        if path.is_file():
            found |= _read(path)
    return found


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:  # as bytes, since YAML tells UTF-8 from UTF-16 by itself
            written = yaml.load(file, get_yaml_loader()) or {}
    except yaml.reader.ReaderError:
        raise RulesError(f"Non riesco a leggere {path}: salvalo con la codifica UTF-8.") from None
    except (OSError, yaml.YAMLError, ConfigurationError) as error:
        mark = getattr(error, "problem_mark", None)
        raise _unreadable(path, f" alla riga {mark.line + 1}" if mark else "") from None
    if not isinstance(written, dict):
        raise _unreadable(path, "")
    if unused := [str(key) for key in written if key not in (*KEYS, *_CHECKOUT_KEYS)]:
        click.echo(f"Di {path} non uso {', '.join(unused)}: valgono {', '.join(KEYS)}.", err=True)
    given = {key: written[key] for key in KEYS if written.get(key) is not None}
    for key, value in given.items():
        values = value if key == "publish" and isinstance(value, list) else [value]
        if any(isinstance(each, bool | list | dict) for each in values):
            raise _unreadable(path, f" alla voce {key}")
        given[key] = [*map(str, values)] if key == "publish" else str(value)
    if given:
        click.echo(f"Da {path} prendo {', '.join(given)}.")
    return given


def _unreadable(path: Path, where: str) -> RulesError:
    return RulesError(
        f"Non riesco a leggere {path}{where}. Scrivi ogni voce su una riga, con il testo tra "
        'virgolette: site_name: "Il nostro regolamento".'
    )
