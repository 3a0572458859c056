"""An edition is a folder: its owner's rules, creatures and weapons, and the pages that it has."""

import os
import posixpath
import re
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from nos_rules import RulesError, hell_dawn, nos
from nos_rules.errors import one_line, quoted, unknown
from nos_rules.files import read_text
from nos_rules.house_rules import MAX_BYTES, HouseRules, Values, read_values, with_values
from nos_widgets import contents
from nos_widgets.contents import Page
from nos_widgets.games import GAMES, Game
from nos_widgets.running import located

if TYPE_CHECKING:
    from nos_rules.nos import Combatant

CODE, RULES, BESTIARY = FILES = "edizione.py", "regole-della-casa.toml", "bestiario.csv"
MAX_CODE_BYTES = 20 * MAX_BYTES
ALWAYS_SHOWN = contents.HOME_PATH, "appendici/crediti.ipynb"
_LINK = re.compile(r'<a\b[^>]*\bhref="([^"#:]+)(?:#[^"]*)?"[^>]*>(.*?)</a>', re.S)

Weapon = TypeVar("Weapon", bound="nos.Weapon | hell_dawn.Weapon")


@dataclass(frozen=True)
class Edition:
    """What a book's folder says of itself. With none of its three files, it is the book as printed.

    Attributes:
        name: Its `NAME`. With one, its choices are its own rules; without, they are house rules.
        rules: The settings of both games: `NOS` and `HELL_DAWN`, under the house-rules file.
        filed: What that file sets.
        weapons: Its `WEAPONS`, of either game.
        left_out: Its `LEAVE_OUT`: games, pages and folders.
    """

    folder: Path
    name: str = ""
    rules: HouseRules = field(default_factory=HouseRules)
    filed: Values = field(default_factory=dict)
    weapons: tuple[Any, ...] = ()
    left_out: tuple[str, ...] = ()

    @cached_property
    def creatures(self) -> Mapping[str, "Combatant"]:
        """Those of its bestiary, by name."""
        if not (file := self.folder / BESTIARY).is_file():
            return {}
        from nos_rules.nos.bestiary import read_creatures

        try:
            return read_creatures(file)
        except RulesError as error:
            raise RulesError(f"{file}: {error}") from None

    def weapons_of(self, kind: type[Weapon]) -> dict[str, Weapon]:
        """Its weapons of one game, such as `nos.Weapon`, by name."""
        return {each.name: each for each in self.weapons if type(each) is kind}

    @property
    def games(self) -> tuple[Game, ...]:
        """The games that it has."""
        return tuple(game for game in GAMES if game.key not in self.left_out)

    @property
    def pages(self) -> tuple[Page, ...]:
        """The pages that it has now, in reading order."""
        return tuple(page for page in self._every_page() if not self.leaves_out(page.path))

    def _every_page(self) -> tuple[Page, ...]:
        return contents.read(contents.SHIPPED, self.folder, strict=False)

    def leaves_out(self, path: str) -> bool:
        """Whether a page is left out: by its name, with its folder, or with its game."""
        if path in ALWAYS_SHOWN or not self.left_out or not path.endswith((".ipynb", ".md")):
            return False
        games = (game for game in GAMES if game not in self.games)
        in_game = any(path.startswith(game.pages) for game in games)
        return in_game or any(_names(name, path) for name in self.left_out)

    def trimmed(self, notebook: Any) -> Any:
        """A notebook, once rid of the cells that are tagged with a game that is left out."""
        gone = {game.key for game in GAMES if game not in self.games}
        cells = notebook["cells"]
        cells[:] = [cell for cell in cells if gone.isdisjoint(cell["metadata"].get("tags", ()))]
        return notebook

    def unlinked(self, html: str, page: str) -> str:
        """A page's HTML, in which a link to a page that is left out is just its words."""
        from urllib.parse import unquote  # slow to import in the browser, which never gets here

        def kept(link: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link[1])))
            return link[2] if self.leaves_out(re.sub(r"\.html$", ".ipynb", path)) else link[0]

        return _LINK.sub(kept, html) if self.left_out else html

    def check(self) -> "Edition":
        """Refuse now what would otherwise be read only when a page needs it."""
        self._check_left_out()
        self.creatures  # noqa: B018
        if (file := self.folder / CODE).is_file():
            _check_code(file, self.rules)
        return self

    def _check_left_out(self) -> None:
        if not self.games:
            raise RulesError(f"{_place(self.folder / CODE, 'LEAVE_OUT')}. Deve restare un gioco.")
        paths = [page.path for page in self._every_page()] if self.left_out else []
        keys = [game.key for game in GAMES]
        for name in self.left_out:
            named = [path for path in paths if _names(name, path)]
            if name not in keys and not set(named).difference(ALWAYS_SHOWN):
                stays = f"{quoted(name)} resta in ogni edizione."
                fault = stays if named else unknown("Pagina", name, [*keys, *paths])
                raise RulesError(f"{_place(self.folder / CODE, 'LEAVE_OUT')}. {fault}")


def edition() -> Edition:
    """The edition in `NOS_BOOK`, as its files are now. `NOS_RULES_FILE` stands for its numbers."""
    stamps = tuple((name, file, _bytes(file)) for name, file in files().items())
    return _read(_folder(), stamps)


def files() -> dict[str, Path]:
    """Those of its three files that the edition has."""
    found = {name: file for name in FILES if (file := _folder() / name).is_file()}
    return found | ({RULES: Path(named)} if (named := os.environ.get("NOS_RULES_FILE")) else {})


def enter(path: str) -> None:
    """Begin to show a page of the edition."""
    contents.enter(path, edition().pages)


def _folder() -> Path:
    """In JupyterLab, a notebook of the sample edition is under that one."""
    book = Path(os.environ.get("NOS_BOOK") or contents.SHIPPED)
    beside = Path(os.environ.get("JPY_SESSION_NAME", "")).parent
    return beside if beside == book / contents.TEMPLATE else book


def _bytes(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except OSError:  # whoever reads it for its meaning says why
        return None


def _names(name: str, path: str) -> bool:
    return name in (path, path.rpartition(".")[0]) or path.startswith(f"{name}/")


@lru_cache(maxsize=1)
def _read(folder: Path, stamps: tuple[tuple[str, Path, bytes | None], ...]) -> Edition:
    found = {name: file for name, file, _ in stamps}
    read = _declared(found[CODE]) if CODE in found else Edition(folder)
    try:
        filed = read_values(found[RULES], read.rules) if RULES in found else {}
        rules = with_values(read.rules, filed)
    except RulesError as error:
        raise RulesError(f"Regole della casa non valide in {found[RULES]}. {error}") from None
    if read.name:
        rules = HouseRules(
            nos=rules.nos.as_edition(read.name), hell_dawn=rules.hell_dawn.as_edition(read.name)
        )
    return replace(read, rules=rules, filed=filed)


def _declared(file: Path) -> Edition:
    names = _run(file)

    def given(name: str, default: Any, kind: Any, wanted: str, each: Any = None) -> Any:
        value = names.get(name, default)
        if not isinstance(value, kind) or (each and not all(isinstance(v, each) for v in value)):
            raise RulesError(f"{_place(file, name)}. {name} deve essere {wanted}.")
        return value

    rules = HouseRules(
        nos=given("NOS", nos.Settings(), nos.Settings, "un nos.Settings"),
        hell_dawn=given(
            "HELL_DAWN", hell_dawn.Settings(), hell_dawn.Settings, "un hell_dawn.Settings"
        ),
    )
    name = given("NAME", "", str, "un testo tra virgolette").strip()
    arms = nos.Weapon | hell_dawn.Weapon
    weapons = given("WEAPONS", (), list | tuple, "un elenco di armi, tra [ e ]", arms)
    left_out = given("LEAVE_OUT", (), list | tuple, 'un elenco come ["hell_dawn"]', str)
    for (_, twice), count in Counter((type(each), each.name) for each in weapons).items():
        if count > 1:
            raise RulesError(f"{_place(file, 'WEAPONS')}. Due armi si chiamano {quoted(twice)}.")
    paths = tuple(map(_left_out, left_out))
    return Edition(file.parent, name and one_line("NAME", name, 80), rules, {}, (*weapons,), paths)


def _left_out(written: str) -> str:
    """A game's folder stands for the game, so its tools go too."""
    path = written.replace("\\", "/").strip("/ ")
    return next((game.key for game in GAMES if f"{path}/" == game.pages[0]), path)


def _check_code(file: Path, rules: HouseRules) -> None:
    from nos_widgets import edition_checks  # the browser never needs it

    text = read_text(file, MAX_CODE_BYTES)
    for name, wanted in edition_checks.misnamed(vars(sys.modules[file.stem])):
        fault = f"Il libro non legge {quoted(name)}: chiamalo {wanted}."
        raise RulesError(f"{_place(file, name)}. {fault}")
    for line, method in edition_checks.discarded(text):
        fault = f"{method} dà regole nuove, che qui vanno perse: tienile con un «=»."
        raise RulesError(f"Errore in {file}. Riga {line}. {fault}")
    for error in edition_checks.failures(rules):
        cause = error.__cause__ or error
        raise RulesError(f"Errore in {file}. {located(cause, text, str(file))}")


def _run(file: Path) -> dict[str, Any]:
    """Run it as the module `edizione`, from which a chapter may import."""
    module = sys.modules[file.stem] = ModuleType(file.stem)
    module.__file__, text = str(file), ""
    try:
        text = read_text(file, MAX_CODE_BYTES)
        exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise RulesError(f"Errore in {file}. {located(error, text, str(file))}") from None
    return vars(module)


def _place(file: Path, name: str) -> str:
    lines = enumerate(read_text(file, MAX_CODE_BYTES).split("\n"), 1)
    found = [f". Riga {at}" for at, line in lines if re.match(rf"\s*{name}\b", line)]
    return f"Errore in {file}{''.join(found[-1:])}"
