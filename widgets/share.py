"""The two ends of a share link in a panel: the button that makes one, the notice that opens one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules.settings import BaseSettings
from nos_widgets import house, kit, links
from nos_widgets.address import Address
from nos_widgets.games import GAMES
from nos_widgets.notebook import InForce

NO_ADDRESS = "Qui la pagina non ha un indirizzo suo: i link si creano dal sito."
_SHARED = Markup('<p class="nos-note">{}</p><a class="nos-share-address" href="{url}">{url}</a>')


def address_view(url: str, advice: str) -> Markup:
    """A link to copy, under what to do with it."""
    return _SHARED.format(advice, url=url)


@dataclass(frozen=True)
class Arrival:
    """What a link holds, once it has been checked."""

    what: str  # in words, such as "l'attacco di Ada contro Orco"
    show: Callable[[], object]  # puts it in the panel
    replaces: str = ""  # what that would overwrite among the things stored; if any, we ask first
    settings: BaseSettings | None = None  # the link's house rules, which hold in this panel only


class Share(w.Box):
    """The button. Its `notice` goes at the top of the panel.

    `write` gives the link's data, and `read` checks a link's data without changing anything. A
    change in any of the `models` takes an outdated link away. A link's house rules go into
    the panel's `settings` until the reader leaves it; `leave` then puts back whatever else.
    """

    def __init__(
        self,
        kind: str,
        write: Callable[[], Mapping[str, Any]],
        read: Callable[[dict[str, Any]], Arrival],
        *models: Any,
        settings: InForce | None = None,
        leave: Callable[[], object] | None = None,
    ) -> None:
        self._kind, self._write, self._read, self._leave = kind, write, read, leave
        self._settings = settings
        self.address, self.link = Address(), kit.View(str, *models)
        self.button = kit.button("Condividi con un link", lambda: self.link.show(self._link))
        self.message, self.answers = kit.View(), kit.Keypad()
        self.notice = kit.column(self.address, self.message, self.answers).add_class("nos-arrival")
        super().__init__((self.button, self.link), _dom_classes=("nos-file",))
        self._ask()
        kit.watch(self._addressed, self.address)

    def _link(self) -> Markup:
        if not self.address.page:
            return kit.note(NO_ADDRESS)
        url = f"{self.address.page}#{links.fragment(self._kind, self._write())}"
        own = self._settings
        code = own and links.left_out(own.value, getattr(house.edition(), own.game))
        return address_view(url, f"Copia questo indirizzo e mandalo a chi vuoi. {code or ''}")

    def _addressed(self) -> None:
        if self.address.fragment.startswith(f"{self._kind}="):
            self._ask()
            self.message.show(self._arrived)
            kit.set_visible(self.notice, True)

    def _arrived(self) -> Markup:
        data = links.read(self._kind, self.address.fragment) or {}
        arrival = self._read(data)
        lacking = " ".join(filter(None, self._missing(data)))
        if not arrival.replaces and not lacking:
            return self._opened(arrival)
        self._ask(
            kit.Key("Apri il link", lambda: self._answer(arrival), "primary"),
            kit.Key("Lascia com'è", self._answer),
        )
        replaces = arrival.replaces and f" Se lo apri, sostituisce {arrival.replaces}."
        said = kit.note(f"Questo link contiene {arrival.what}.{replaces}")
        return kit.join(said, lacking and kit.problem(f"{lacking} Se lo apri, si gioca senza."))

    def _missing(self, data: dict[str, Any]) -> list[str]:
        """A tool's link has the rules of its game; that of the house rules, those of both."""
        rules = {self._settings.game: data.get("rules", {})} if self._settings else data
        here = house.current()
        return [links.missing(rules.get(game.key, {}), game.settings(here)) for game in GAMES]

    def _opened(self, arrival: Arrival) -> Markup:
        told, way_back = f"Dal link: {arrival.what}.", bool(self._leave)
        if self._settings and arrival.settings:
            self._settings.use(arrival.settings)
            if differences := links.differences(arrival.settings, self._settings.own()):
                told, way_back = (
                    f"{told} Qui valgono le sue regole, non le tue. {differences}",
                    True,
                )
        arrival.show()
        self._ask(*[kit.Key("Chiudi il link", self.dismiss)] * way_back)
        return kit.note(told)

    def _answer(self, arrival: Arrival | None = None) -> None:
        self._ask()
        if arrival:
            self.message.show(lambda: self._opened(arrival))
        else:
            self.dismiss()

    def dismiss(self) -> None:
        """Leave the link behind, so that a reload does not open it again."""
        if self.address.fragment.startswith(f"{self._kind}="):
            self.address.forget_fragment()
        if self._settings:
            self._settings.use(None)
        if self._leave:
            self._leave()
        self.message.clear()
        self._ask()

    def keep(self) -> None:
        """The reader has taken what the link holds: its house rules are offered too."""
        own = self._settings
        sent = own and own.book
        self.dismiss()
        if own and sent and (differences := links.differences(sent, own.own())):
            rules = replace(house.chosen(), **{own.game: sent})
            said = "Ora valgono di nuovo le tue regole. Quelle del link erano diverse."
            self.message.show(lambda: kit.note(f"{said} {differences}"))
            self._ask(
                kit.Key("Adotta le regole del link", lambda: house.save(rules, self._adopted)),
                kit.Key("Tieni le mie", self.dismiss),
            )

    def _adopted(self, error: Exception | None) -> None:
        done = kit.problem(str(error)) if error else kit.note("Ora sono le tue regole.")
        self.message.show(lambda: done)
        self._ask()

    def _ask(self, *keys: kit.Key) -> None:
        self.answers.show(keys)
        kit.set_visible(self.answers, bool(keys))
        kit.set_visible(self.notice, bool(keys or self.message.value))
