"""Two touches 130 ms apart answer one question, in all three hosts."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.servers import entrance, running
from tests.browser.test_table import SAMPLES, Phone

# The page times the second touch: on a busy machine, two calls from here are too far apart.
TOUCH_AGAIN = """([x, y]) => {
    window.touchedAgain = false;
    const again = () => {
        document.elementFromPoint(x, y).click();
        window.touchedAgain = true;
    };
    addEventListener("click", () => setTimeout(again, 130), {once: true, capture: true});
}"""


@pytest.fixture(params=["site", "voila", "lab"])
def phone(request, browser, tmp_path):
    width = 1000 if request.param == "lab" else 390
    with browser.new_context(viewport={"width": width, "height": 844}, has_touch=True) as context:
        context.set_default_timeout(90_000)
        if request.param == "lab":
            yield from _in_lab(context.new_page(), tmp_path)
        else:
            ending = {"voila": "ipynb", "site": "html"}[request.param]
            root = request.getfixturevalue(f"{request.param}_url")
            if request.param == "voila":
                context.request.get(entrance(request.getfixturevalue("voila_root")))
            yield Phone(context.new_page(), f"{root}strumenti/tavolo.{ending}").open()


def _in_lab(page, folder):
    env = {"JUPYTER_TOKEN": "prova", "JUPYTER_CONFIG_DIR": str(folder / "jupyter")}
    with running("lab", folder / "libro", data_dir=folder / "dati", env=env) as address:
        page.goto(f"{address}lab/tree/strumenti/tavolo.ipynb?token=prova")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        yield Phone(page, address)


def double_tap(phone, label):
    key = phone.button(label)
    key.hover()  # in sight, and no longer shielded
    box = key.bounding_box()
    place = box["x"] + 10, box["y"] + 10
    phone.page.evaluate(TOUCH_AGAIN, place)
    phone.page.touchscreen.tap(*place)
    phone.page.wait_for_function("window.touchedAgain")
    phone.stepped()


def test_a_double_tap_never_answers_the_next_question(phone):
    phone.choose("Dadi", "veri, con la guida")
    phone.tap("Incontro 1")
    double_tap(phone, "4")
    phone.tap(9)  # messages keep their order, so by now any second answer has arrived
    expect(phone.asked).to_have_text("Iniziativa di Isotta: tira 1d12")

    phone.button("Salvataggi e registro").click()
    phone.upload("Apri un file", SAMPLES / "scontro-nos-1.json")
    expect(phone.asked).to_contain_text("Ada deflette?")
    status = phone.page.locator(".nos-save-status")
    expect(status).to_have_text(re.compile(r"Passo \d\d, salvato"))  # the file's, which is longer
    phone.step = int(status.inner_text().split()[1].strip(","))
    double_tap(phone, "Incassa il colpo")
    phone.tap("Annulla")
    expect(phone.asked).to_contain_text("Ada deflette?")

    with phone.page.expect_download() as download:  # one tap, in every host
        phone.button("Scarica lo scontro").click()
    assert download.value.suggested_filename.endswith(".json")
