"""`nos site --serve`, while an author writes."""

import time

from playwright.sync_api import expect

from tests.browser.servers import running


def until_it_says(capfd, words):
    for _ in range(1200):
        if words in "".join(capfd.readouterr()):
            return
        time.sleep(0.1)
    raise TimeoutError(words)


def test_a_reload_shows_what_was_saved_and_a_mistake_keeps_the_last_site(page, tmp_path, capfd):
    chapter = tmp_path / "libro/cripta.md"
    chapter.parent.mkdir()
    chapter.write_text("# Prima", encoding="utf-8")
    typed = "site", "sito", "--serve", "--book", ".", "--only", "cripta.md"
    with running(*typed, data_dir=tmp_path / "dati", cwd=chapter.parent) as address:
        page.goto(f"{address}cripta.html")
        expect(page.get_by_text("funziona anche senza rete.")).to_be_visible()
        for text, said, shown in [
            ("# Rotta\n[qui](#manca)", "Resta il sito di prima", "Prima"),
            ("# Dopo", "è aggiornato", "Dopo"),
        ]:
            chapter.write_text(text, encoding="utf-8")
            until_it_says(capfd, said)
            page.reload()
            assert shown in page.inner_text("h1")
        page.close()
