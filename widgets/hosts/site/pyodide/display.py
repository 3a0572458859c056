"""`IPython.display` in the browser: its commonest classes, and what any object looks like."""

from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path
from typing import Any

Json = dict[str, Any]
VIEW = "application/vnd.jupyter.widget-view+json"
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


class _Text:
    kind: str

    def __init__(self, data: str = "", *, filename: str = "", metadata: object = None) -> None:
        self.data = Path(filename).read_text(encoding="utf-8") if filename else data

    def _repr_mimebundle_(self, **_: object) -> Json:
        return {self.kind: self.data}


class HTML(_Text):
    kind = "text/html"


class Markdown(_Text):
    kind = "text/markdown"


class Latex(_Text):
    kind = "text/latex"


class Math(Latex):
    def _repr_mimebundle_(self, **_: object) -> Json:
        return {self.kind: f"$\\displaystyle {self.data.strip('$')}$"}


class SVG(_Text):
    kind = "image/svg+xml"


def formats(thing: Any) -> Json:
    """How an object can be shown, by MIME type, as IPython would ask it."""
    from ipywidgets import DOMWidget

    if isinstance(thing, DOMWidget):  # its own answer spells out every widget inside it
        return {VIEW: {"model_id": thing.model_id}}
    found = {}
    for kind, method in _METHODS.items():
        if (data := _asked(thing, method)) is not None:
            found[kind] = b64encode(data).decode() if isinstance(data, bytes) else data
    return {"text/plain": repr(thing), **found, **(_asked(thing, "_repr_mimebundle_") or {})}


def with_html(output: Json) -> Json:
    """The output with its Markdown or TeX as HTML too, which is all that the page can draw."""
    data = output.get("data", {})
    text = data.get("text/markdown") or data.get("text/latex")
    if not text or "text/html" in data:
        return output
    if not find_spec("markdown_it"):  # it comes only to the pages whose cells mention Markdown
        return output | {"data": {"text/plain": text}}
    from nos_widgets.commonmark import to_html

    return output | {"data": data | {"text/html": to_html("".join(text))}}


def _asked(thing: object, method: str) -> Any:
    answer = getattr(thing, method)() if hasattr(type(thing), method) else None
    return answer[0] if isinstance(answer, tuple) else answer  # the rest is metadata
