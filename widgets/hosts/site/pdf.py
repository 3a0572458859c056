"""`nos pdf`: the booklets without the site, and so without Node."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.exceptions import MkDocsException

from nos_widgets import contents
from nos_widgets.edition import edition
from nos_widgets.hosts.imprint import imprint
from nos_widgets.hosts.site import build, cache, notebooks, published
from nos_widgets.hosts.site.booklet.making import Booklets, printed_pages
from nos_widgets.hosts.site.errors import SiteError


def write_booklets(
    target: Path,
    *,
    rules: Path | None = None,
    book: Path = contents.SHIPPED,
    own: Path | None = None,
    say: Callable[[str], object] = lambda line: None,
) -> list[Path]:
    """Write each game's booklet into the folder `target`. The arguments are those of a site."""
    try:
        with tempfile.TemporaryDirectory() as scratch, build.in_edition(own or book, rules):
            edition().check()
            target.mkdir(parents=True, exist_ok=True)
            pages = Path(scratch, "book") if own else book
            if own:
                published.join(book, own, pages)
            with build.in_edition(pages, rules):
                made = _made(build.configuration(pages, Path(scratch, "site"), imprint(own)), say)
            return [Path(shutil.copyfile(file, target / file.name)) for file in made]
    except OSError as error:
        raise SiteError(f"Non riesco a scrivere i libretti in {target}: {error}") from error
    except MkDocsException as error:
        raise SiteError(f"In mkdocs.yml c'è una voce non valida: {error}") from None


def _made(config: Any, say: Callable[[str], object]) -> list[Path]:
    book, this = Path(config.docs_dir), edition()
    pages = [
        page
        for page in contents.read(book)
        if not this.leaves_out(page.path) and not published.withheld(book, page.path)
    ]
    printed = {page.path: None for _, some in printed_pages(this, pages) for page in some}
    if not printed:
        raise SiteError("Questa edizione non ha i capitoli di nessun gioco: non c'è un libretto.")
    names, executed = [name for name in printed if name.endswith(".ipynb")], {}
    for at, (name, notebook) in enumerate(notebooks.executed(book, names, options(config)), 1):
        say(f"[{at}/{len(names)}] {name}")
        executed[name] = this.trimmed(notebook)
    made = Booklets(config, this, executed).made(pages, say)
    cache.prune()
    return made


def options(config: Any) -> dict[str, Any]:
    """How the notebooks are run. The site runs them in the same way, and shares the results."""
    jupyter = config.plugins["mkdocs-jupyter"].config
    return {name: jupyter[name] for name in ("execute", "allow_errors", "kernel_name")}
