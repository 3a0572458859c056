"""What mkdocstrings must be told to make the API page readable."""

import re
from dataclasses import MISSING
from enum import Enum
from typing import Any

import griffe

_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


class FenceDoctests(griffe.Extension):
    """Makes each doctest a block of code: Markdown would take `>>>` for a quotation."""

    def on_instance(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:
            obj.docstring.value = _EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)


class PlainDefaults(griffe.Extension):
    """Shows a setting or a field as its default, in place of its whole declaration."""

    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: Any) -> None:
        if not (attr.parent and attr.parent.is_class and isinstance(attr.value, griffe.ExprCall)):
            return
        fields = getattr(griffe.dynamic_import(attr.parent.path), "__dataclass_fields__", {})
        if attr.name in fields and fields[attr.name].metadata:
            default = fields[attr.name].default
            plain = default.value if isinstance(default, Enum) else default
            attr.value = None if default is MISSING else repr(plain)
