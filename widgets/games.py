"""The two games side by side, for the pages that speak of both."""

from collections.abc import Mapping
from dataclasses import dataclass

from nos_rules.explain import Ruling
from nos_rules.hell_dawn import rulings as hell_dawn
from nos_rules.house_rules import HouseRules
from nos_rules.nos import rulings as nos
from nos_rules.settings import BaseSettings
from nos_rules.settings import spoken as spoken


@dataclass(frozen=True)
class Game:
    """A game's name, the titles of its rules, and what we decided about them."""

    key: str  # its field in `HouseRules`
    name: str
    blurb: str
    titles: Mapping[str, str]
    rulings: tuple[Ruling, ...]
    pages: tuple[str, ...]  # how the paths of its chapters and tools begin

    @property
    def booklet(self) -> str:
        """The name of its PDF, which a site has beside its home page."""
        return f"libretto-{self.key.replace('_', '-')}.pdf"

    def settings(self, rules: HouseRules) -> BaseSettings:
        """This game's part of some house rules."""
        settings: BaseSettings = getattr(rules, self.key)
        return settings


_NOS_TOOLS = "attacco", "avventura", "bestiario", "giocatori", "simulatore", "tavolo"
NOS = Game(
    "nos",
    "Nell'oscuro sotterraneo",
    "NOS, un gioco della vecchia scuola: avventurieri, sotterranei e un d20.",
    nos.TITLES,
    nos.ALL,
    ("nos/", "laboratorio/", "appendici/esempi.", *(f"strumenti/{n}." for n in _NOS_TOOLS)),
)
HELL_DAWN = Game(
    "hell_dawn",
    "Hell Dawn: London",
    "Una Londra post-apocalittica, da giocare in chat.",
    hell_dawn.TITLES,
    hell_dawn.ALL,
    ("hell-dawn/", "strumenti/chat.", "manuale/chat."),
)
GAMES = NOS, HELL_DAWN
