"""A character's link on screen: the QR code that sends it, the notice that receives it."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urljoin

import ipywidgets as w
from markupsafe import Markup

from nos_widgets import contents, kit, links
from nos_widgets.address import Address
from nos_widgets.character import exchange
from nos_widgets.character.exchange import Holder, Offer
from nos_widgets.qr import qr_code
from nos_widgets.share import NO_ADDRESS, address_view


class Sender(w.Box):
    """A button that shows a character's QR code and link. They go when the sheet changes."""

    def __init__(self, holder: Holder[Any], label: str, seat: Callable[[], str]) -> None:
        self._holder, self._seat = holder, seat
        self.address, self.link = Address(), kit.View(str, holder.model)
        self.button = kit.button(label, lambda: self.link.show(self._link))
        super().__init__((self.address, self.button, self.link), _dom_classes=("nos-column",))

    def _link(self) -> Markup:
        if not self.address.page:
            return kit.note(NO_ADDRESS)
        page = urljoin(self.address.page, contents.url(self._holder.kind.page))
        url = f"{page}#{exchange.fragment(self._holder, self._seat())}"
        return kit.join(
            qr_code(url), address_view(url, "Fai inquadrare il codice, o manda il link.")
        )


class GiveBack(w.Box):
    """For the game master: any of the characters, with its wounds and losses, to its player."""

    def __init__(self, holder: Holder[Any]) -> None:
        self._holder, self.who = holder, kit.Choice[str]("Chi torna al suo giocatore", [])
        self.sender = Sender(holder, "Mostra codice QR e link", lambda: self.who.value)
        super().__init__((self.who, self.sender), _dom_classes=("nos-column",))
        kit.watch(self.sender.link.clear, self.who)
        kit.watch(self._render, holder.model)
        self._render()

    def _render(self) -> None:
        self.who.offer({each.name: seat for seat, each in self._holder.sheets().items()})
        self.sender.button.disabled = not self.who.value


class Receiver(w.Box):
    """Says what a link would change, and waits for a yes.

    `holders` makes, for each kind of link, the end that it is meant for. `done` is told of each
    arrival, with its seat.
    """

    def __init__(
        self,
        holders: Mapping[str, Callable[[], Holder[Any]]],
        done: Callable[[Holder[Any], str], object],
    ) -> None:
        self._holders, self._done = holders, done
        self.address, self.message, self.answers = Address(), kit.View(), kit.Keypad()
        super().__init__((self.address, self.message, self.answers), _dom_classes=("nos-column",))
        kit.set_visible(self.add_class("nos-receiver"), False)
        kit.watch(self._addressed, self.address)

    def _addressed(self) -> None:
        if (kind := self.address.fragment.partition("=")[0]) in self._holders:
            self.answers.show([kit.Key("Chiudi", self._close)])
            self.message.show(lambda: self._ask(self._holders[kind](), self.address.fragment))
            kit.set_visible(self, True)

    def _ask(self, holder: Holder[Any], fragment: str) -> Markup:
        offered = exchange.offer(holder, links.read(holder.RECEIVES, fragment) or {})
        label = f"{'Aggiorna' if offered.before else 'Aggiungi'} {offered.after.name}"

        def agreed() -> None:
            self.message.show(lambda: self._accept(holder, fragment, offered))

        self.answers.show([kit.Key(label, agreed, "primary"), kit.Key("Lascia stare", self._close)])
        return _described(holder, offered)

    def _accept(self, holder: Holder[Any], fragment: str, offered: Offer[Any]) -> Markup:
        if exchange.offer(holder, links.read(holder.RECEIVES, fragment) or {}) != offered:
            return kit.join(kit.note("Intanto la scheda è cambiata."), self._ask(holder, fragment))
        seat = exchange.accept(holder, offered)
        self.address.forget_fragment()
        self.answers.show([kit.Key("Chiudi", self._close)])
        self._done(holder, seat)
        name = holder.sheets()[seat].name
        said = f"Ho aggiornato {name}." if offered.before else f"Ora {name} è {holder.WHERE}."
        onward = Markup('<a class="nos-download" href="{}">{}</a>')
        tool = onward.format(contents.url(holder.TOOL[1]), holder.TOOL[0]) if holder.TOOL else ""
        trouble = kit.problem(holder.model.problem) if holder.model.problem else ""
        return kit.join(Markup("<p>{}</p>").format(said), trouble, tool)

    def _close(self) -> None:
        if self.address.fragment:
            self.address.forget_fragment()
        kit.set_visible(self, False)


def _described(holder: Holder[Any], offered: Offer[Any]) -> Markup:
    name, kind = offered.after.name, holder.kind
    if offered.before is None:
        said = f"Arriva la scheda di {name}, che non è ancora {holder.WHERE}."
        facts = (row for row in kind.facts(offered.after).items() if row[1])
        shown = kit.table(("Voce", "Sulla scheda"), facts)
    else:
        said = f"Arriva la scheda di {name}, che è già {holder.WHERE}."
        rows = exchange.differences(kind, offered.before, offered.after)
        shown = kit.table(("Cambia", "Da", "A"), rows) if rows else kit.note("Non cambia nulla.")
    words = " ".join(filter(None, (said, offered.remark, holder.warning(offered.seat))))
    return Markup('<div class="nos-arrival"><p>{}</p>{}</div>').format(words, shown)
