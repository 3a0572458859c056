"""The kit's stylesheet: every file in `styles/`, the kit's own first."""

from functools import cache
from pathlib import Path

from markupsafe import Markup

from nos_widgets.contents import host


@cache
def css() -> str:
    """The whole stylesheet."""
    files = (Path(__file__).parent / "styles").glob("*.css")
    ordered = sorted(files, key=lambda path: (path.name != "kit.css", path.name))
    return "\n".join(path.read_text(encoding="utf-8") for path in ordered)


def inline() -> Markup:
    """The stylesheet as an element, unless the host's page already has it."""
    return Markup() if host() else Markup(f"<style>{css()}</style>")
