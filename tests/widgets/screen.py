"""Reading a widget as its user does."""

import html
import re

import ipywidgets as w


def parts(widget):
    """The widget and all in it that is on screen."""
    if "nos-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from parts(child)


def text(widget):
    """The words that it shows, on one line."""
    markup = " ".join(part.value for part in parts(widget) if isinstance(part, w.HTML))
    markup = re.sub(r"<style>.*?</style>|</?(span|strong|a)\b[^>]*>", "", markup, flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def buttons(widget):
    """The buttons on screen, by label."""
    return {part.description: part for part in parts(widget) if isinstance(part, w.Button)}
