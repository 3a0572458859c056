"""What mkdocstrings must be told to make the API page readable."""

import re
from typing import Any

import griffe

_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


class FenceDoctests(griffe.Extension):
    """Makes each doctest a block of code: Markdown would take `>>>` for a quotation."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)


class PlainSettings(griffe.Extension):
    """Shows a setting as its default, in place of its whole declaration."""

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: Any) -> None:
        if (
            attr.parent
            and attr.parent.name == "Settings"
            and isinstance(attr.value, griffe.ExprCall)
        ):
            attr.value = attr.value.arguments[0]
