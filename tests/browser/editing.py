"""What a reader does in the attack chapter's editor, the same in every host."""

import time

from playwright.sync_api import expect

from nos_widgets.kit.taps import DOUBLE_TAP

BOOK, MINE_AND_BOOK = ["colpisce 0%"], ["colpisce 5%", "colpisce 0%"]


def open_editor(page):
    """The editor of `roll_to_hit` under the natural 20, which is the last on the page."""
    for fold in page.locator("summary:visible", has_text="La regola in Python").all()[-1:]:
        fold.click()  # JupyterLab has none
    page.get_by_role("button", name="Modifica roll_to_hit").last.click()
    return page.locator(".nos-editor .cm-content")


def run(page, editor, old, new):
    """Change some of the text, and run it."""
    text = "\n".join(editor.locator(".cm-line").all_text_contents())
    assert old in text
    editor.fill(text.replace(old, new))
    time.sleep(2 * DOUBLE_TAP)  # nobody edits faster, and the last run may have only just ended
    page.get_by_role("button", name="Esegui").click()


def odds(page):
    """Ada's chances to hit CA 25."""
    panel = page.locator(".nos-panel", has_text="Contro una corazza incantata")
    return panel.locator(".nos-drawing .result")


def make_a_natural_20_hit(page):
    """With +4 she cannot reach 25, so she then hits on 1 face in 20."""
    expect(odds(page)).to_have_text(BOOK)
    editor = open_editor(page)
    expect(editor).to_contain_text("def roll_to_hit")
    run(page, editor, "settings.natural_hits", "True")
    expect(odds(page)).to_have_text(MINE_AND_BOOK)
    mine = page.locator(".nos-example-tools .nos-mine")
    expect(mine).to_contain_text(["contro CA 25: colpito"])
    return editor
