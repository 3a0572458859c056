"""What a reader sees in a widget."""

import re

from markupsafe import Markup


def shown(widget):
    """Every part that is not hidden or folded away."""
    if "nos-hidden" in widget._dom_classes:
        return
    yield widget
    for child in getattr(widget, "children", ()):
        yield from shown(child)


def text(widget):
    """The words of all its results."""
    views = (each.value for each in shown(widget) if "nos-view" in each._dom_classes)
    return Markup(re.sub("<(?!/?(b|a|span|strong)\\b)", " <", " ".join(views))).striptags()


def labels(widget):
    return [each.label for each in shown(widget) if hasattr(each, "control")]


def put(widget, values):
    """Fill fields in sight, by their labels; an option is given by the words that it shows."""
    for label, value in values.items():
        (field,) = (each for each in shown(widget) if getattr(each, "label", None) == label)
        options = dict(getattr(field.control, "options", ()))
        field.set(options[value] if options else value)


def press(widget, label):
    """Press the button, or open the fold, that shows these words."""
    found = next(each for each in shown(widget) if getattr(each, "description", "") == label)
    if hasattr(found, "click"):
        found.click()
    else:
        found.value = True
