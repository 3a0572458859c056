"""The address of the page, for share links. Its other half is hosts/site/web/widgets.js."""

import ipywidgets as w


class Address(w.Text):
    """An unseen part of a panel, whose `value` the page keeps equal to its whole address.

    The address arrives just after the panel is drawn, and again whenever its fragment changes.
    It stays empty under JupyterLab, where a page has no address of its own.
    """

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"}, _dom_classes=("nos-address",))

    @property
    def fragment(self) -> str:
        """What follows the #, still percent-encoded."""
        return str(self.value.partition("#")[2])

    @property
    def page(self) -> str:
        """The address to share: no fragment, and no query, which may hold Voilà's token."""
        return str(self.value.partition("#")[0].partition("?")[0])

    def forget_fragment(self) -> None:
        """Take the fragment off the address bar, so that a reload does not open the link again."""
        # A class is the one thing that the page's script can watch for.
        used = "nos-address-used"
        (self.remove_class if used in self._dom_classes else self.add_class)(used)
