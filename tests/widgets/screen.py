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
    markup = re.sub(
        r'<style>.*?</style>|<svg class="nos-drawing".*?</svg>|</?(span|strong|a)\b[^>]*>',
        "",
        markup,
        flags=re.S,
    )
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def figure(panel):
    """What a panel's figure says to a screen reader."""
    said = re.findall(r"<figcaption>(.*?)</figcaption>", panel.view.value, flags=re.S)
    return " ".join(html.unescape(" ".join(said)).split())


def put(panel, values):
    """Set some controls, by their labels."""
    for label, value in values.items():
        (field,) = (each for each in parts(panel) if getattr(each, "label", None) == label)
        if hasattr(field.control, "options"):
            field.control.label = value
        else:
            field.set(value)


def buttons(widget):
    """The buttons on screen, by label."""
    return {part.description: part for part in parts(widget) if isinstance(part, w.Button)}
