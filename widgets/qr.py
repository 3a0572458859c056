"""An address as a QR code."""

from markupsafe import Markup

from nos_widgets import kit

MAX_BYTES = 1273  # version 25: a finer grid is more than a camera reads off a phone's screen


def qr_code(url: str) -> Markup:
    """Black on white in any theme; or, for an address that is too long, a note that says so."""
    if len(url.encode()) > MAX_BYTES:
        return kit.note("È troppo per un codice QR: manda il link, oppure accorcia le note.")
    import segno

    # A screen is never torn or stained, so the least correction and the coarsest grid serve best.
    code = segno.make_qr(url, error="L")
    drawn = code.svg_inline(omitsize=True, light="#fff", svgclass="nos-qr", title="Codice QR")
    return Markup(drawn)
