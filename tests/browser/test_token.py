"""The local servers let in the browser that they open, and whoever has the address they print."""

import re
import sys
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect
from websocket import WebSocketBadStatusException, create_connection

from tests.browser.servers import running

LOCKED = "Serve l'indirizzo completo"
# What Windows often has in its registry.
WRONG_TYPES = "import mimetypes; mimetypes.add_type('text/plain', '.js'); "
NOS = sys.executable, "-c", f"{WRONG_TYPES}from nos_widgets.hosts.cli import main; main()"


@pytest.fixture
def start(tmp_path):
    """Runs a command with its own token, and a browser that only notes what it is to open."""
    script = tmp_path / "browser.py"
    script.write_text("import sys; print(sys.argv[1], file=open('opened', 'w'))", encoding="utf-8")
    env = {"JUPYTER_TOKEN": "", "BROWSER": f"{sys.executable} {script} %s"}
    env["JUPYTER_CONFIG_DIR"] = str(tmp_path / "jupyter")
    return lambda *typed: running(
        *typed, nos=NOS, data_dir=tmp_path / "dati", cwd=tmp_path, env=env, browser=True
    )


def opened(folder):
    for _ in range(900):
        if (folder / "opened").exists() and (url := (folder / "opened").read_text().strip()):
            return url
        time.sleep(0.1)
    raise TimeoutError("no browser was opened")


def refusal(url):
    with pytest.raises(urllib.error.HTTPError) as refused:
        urllib.request.urlopen(url)
    assert refused.value.status == 403
    return refused.value.read().decode()


def test_play(start, page, tmp_path, capfd):
    (tmp_path / "libro").mkdir()
    (tmp_path / "libro/mia.md").write_text("# Mia", encoding="utf-8")
    (tmp_path / "libro/mappa.png").write_bytes(b"mappa")
    with start("play", "--book", "libro") as address:
        invitation = opened(tmp_path)
        printed, token = re.search(r"(http\S+token=(\w+))", capfd.readouterr().out).groups()
        assert token not in invitation
        page.goto(invitation)
        expect(page.locator(".nos-contents").first).to_be_visible()
        assert token not in page.url
        assert page.request.get(f"{address}voila/render/mappa.png").body() == b"mappa"

        paths = "", "?token=no", "voila/render/mia.md", "voila/files/mappa.png", "voila/tree"
        for url in invitation, *(address + path for path in paths):
            assert LOCKED in refusal(url)
        kernel = f"{address}api/kernels/{page.evaluate('kernelId')}"
        for url in kernel, f"{address}voila/api/contents/":
            refusal(url)
        with pytest.raises(WebSocketBadStatusException, match="403"):
            create_connection(f"ws{kernel.removeprefix('http')}/channels")

        page.goto("about:blank")
        page.context.clear_cookies(name=re.compile("username"))
        page.goto(printed)
        expect(page.locator(".nos-contents").first).to_be_visible()
        module = page.request.get(f"{address}nos/widgets.js")
        assert module.headers["content-type"] == "text/javascript"
        page.close()
    assert "Traceback" not in capfd.readouterr().err


def test_lab_opens_an_address_and_no_file(start, context, tmp_path, capfd):
    with start("lab") as address:
        invitation = opened(tmp_path)
        assert invitation.startswith(address)
        assert "/lab/tree/appendici/sommario.ipynb" in context.request.get(invitation).url
        assert context.request.get(f"{address}api/contents").ok
        assert "/login" in urllib.request.urlopen(invitation).url
    said = capfd.readouterr().err
    assert "?token=" in said
    assert "file:" not in said
    assert "not recognized" not in said
