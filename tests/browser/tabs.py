"""One way to work a page in all three engines. Whatever it finds is drawn, not merely present."""

import base64
import json
import re
import time
from contextlib import suppress
from pathlib import Path

from selenium.webdriver import ActionChains, Keys

PATIENCE = 90  # seconds: a wait, not a measure
CONTROLS = "button, a[href], summary, label"

_DRAWN = """(css) => [...document.querySelectorAll(css)].filter((each) => {
    const {width, height} = each.getBoundingClientRect();
    return width && height && each.checkVisibility({visibilityProperty: true});
})"""
_TEXTS = f"(css) => ({_DRAWN})(css).map((each) => each.innerText)"
# If the page moves before the finger is lifted, the tap is stopped and noted, to be made again.
_GUARD = """() => ["pointerdown", "mousedown", "pointerup", "mouseup", "click"].map((type) =>
    addEventListener(type, (event) => {
        if (!window.aim) return;
        if (type.startsWith("pointer")) aim.missed ||= !aim.control.contains(event.target);
        if (aim.missed) event.stopImmediatePropagation(), type === "pointerdown" || event.preventDefault();
    }, true))"""  # noqa: E501
_MISSED = "() => { const missed = window.aim?.missed; window.aim = null; return !!missed }"
# The middle of a control, once it is on screen and nothing covers it.
_POINT = f"""(css, name) => {{
    const names = (each) => [
        each.innerText, each.textContent.trim().split("\\n")[0], each.ariaLabel,
        ...[...each.labels ?? []].map((label) => label.innerText),
    ].map((text) => text?.replace(/\\s+/g, " ").trim());
    const control = ({_DRAWN})(css)
        .find((each) => !each.matches(":disabled") && (name === null || names(each).includes(name)));
    const point = () => {{
        const box = control.getClientRects()[0];
        const at = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
        window.aim = control.contains(document.elementFromPoint(...at)) && {{control}};
        return aim && at;
    }};
    window.guards ??= ({_GUARD})();
    if (!control || point()) return control && point();
    dispatchEvent(new Event("wheel"));  // as a reader's scrolling does, so that the page stays there
    control.scrollIntoView({{block: "center"}});
    return point();
}}"""  # noqa: E501
_CHOOSE = f"""(label, option) => {{
    const named = (each) => [each.ariaLabel, each.labels[0]?.textContent.trim()].includes(label);
    const options = ({_DRAWN})("select:enabled").filter(named).flatMap((each) => [...each.options]);
    const chosen = options.find((each) => each.text.replace(/\\s/g, " ") === option);
    if (chosen) chosen.selected = true;
    return chosen?.dispatchEvent(new Event("change", {{bubbles: true}}));
}}"""
_STATES = "() => [...document.querySelectorAll('.nos-live')].map((each) => each.dataset.state)"


class Tab:
    """What a reader does. A subclass gives goto, reload, js, click, keys, resize, screenshot."""

    def until(self, function, *arguments):
        """Wait until a JavaScript function gives something true, and return it."""
        return self._wait(lambda: self.js(function, *arguments), lambda: f"never true: {function}")

    def texts(self, css="body"):
        """The text of each matching element that is drawn."""
        return [" ".join(text.split()) for text in self.js(_TEXTS, css)]

    def see(self, text, css="body"):
        """Wait until a drawn element shows this text or pattern, and return all that it shows."""
        pattern = text if isinstance(text, re.Pattern) else re.compile(re.escape(text))
        return self._wait(
            lambda: next(filter(pattern.search, self.texts(css)), None),
            lambda: f"{text!r} is not drawn in {css}. The page says: {self.texts()}",
        )

    def tap(self, name=None, css=CONTROLS):
        """Click with the real pointer on the first enabled control that has this name."""

        def tapped():
            if not (point := self.js(_POINT, css, name and str(name))):
                return False
            self.click(*point)
            with suppress(Exception):  # the tap may have loaded another page
                return not self.js(_MISSED)
            return True

        self._wait(tapped, lambda: f"nothing to tap called {name!r} among {self.texts(css)}")

    def fill(self, label, text):
        """Type over what a field holds."""
        self.tap(label, "input, textarea")
        self.js("() => document.activeElement.select()")
        self.keys(text)

    def choose(self, label, option):
        """Pick an option of a drop-down list."""
        self._wait(
            lambda: self.js(_CHOOSE, label, option),
            lambda: f"no list {label!r} offers {option!r}: {self.texts('label, select')}",
        )

    def press(self, key):
        """A key by its name: Enter, Tab, Escape, ArrowRight."""
        self.keys(getattr(Keys, key.upper().replace("ARROW", "ARROW_")))

    def replaced(self, action):
        """Do something that loads a new document, and wait for it."""
        self.js("() => { window.old = true }")
        action()

        def arrived():
            with suppress(Exception):  # each driver has its own way to say that the page has gone
                return self.js("() => !window.old && document.readyState === 'complete'")

        self._wait(arrived, lambda: "no new page was loaded")

    def back(self):
        self.js("() => history.back()")

    def live(self):
        """Wait until Python runs every widget of a site's page."""
        self._wait(
            lambda: (states := set(self.js(_STATES))) and states <= {"live", "failed"},
            lambda: f"the widgets are still {self.js(_STATES)}",
        )
        assert "failed" not in self.js(_STATES)

    def snapshot_tried(self):
        """Wait until the worker that makes Python's snapshot has ended, with one or without."""
        self.until("() => document.documentElement.dataset.snapshot")

    def _wait(self, find, complaint):
        start = time.monotonic()
        while not (found := find()):
            waited = time.monotonic() - start
            assert waited < PATIENCE, f"{self.engine}: {complaint()}"
            time.sleep(min(0.05 + waited / 3, 0.4))  # each look makes the browser lay the page out
        return found


class ChromiumTab(Tab):
    engine = "chromium"

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)
        self.goto, self.reload = page.goto, page.reload
        self.click, self.keys = page.mouse.click, page.keyboard.type
        self.press = page.keyboard.press

    def js(self, function, *arguments):
        """Call a JavaScript function in the page, and wait for what it gives."""
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def screenshot(self, path):
        self.page.screenshot(path=path)


class WebKitTab(Tab):
    engine = "webkit"

    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE)
        self.goto, self.reload = driver.get, driver.refresh

    def js(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def click(self, x, y):
        actions = self._actions()
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def keys(self, text):
        self._actions().send_keys(text).perform()

    def resize(self, width, height):
        bars = self.js("() => outerHeight - innerHeight")
        self.driver.set_window_size(width, height + bars)

    def screenshot(self, path):
        # The driver can wait for the next frame, which a still page never paints.
        self.js("() => { window.repaint = document.body.animate({opacity: [0.999, 1]}, 60_000) }")
        Path(path).write_bytes(self.driver.get_screenshot_as_png())
        self.js("() => repaint.cancel()")

    def _actions(self):
        return ActionChains(self.driver, duration=0)


class FirefoxTab(Tab):
    engine = "firefox"

    def __init__(self, socket):
        self._socket, self._context = socket, None
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", wait="complete")

    def js(self, function, *arguments):
        call = f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)})))()"
        target = {"context": self._context}
        done = self._send("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"].get("value", "null"))

    def click(self, x, y):
        presses = ({"type": move, "button": 0} for move in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *presses)

    def keys(self, text):
        self._act("key", *({"type": to, "value": c} for c in text for to in ("keyDown", "keyUp")))

    def resize(self, width, height):
        self._send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self, path):
        picture = self._send("browsingContext.captureScreenshot")["data"]
        Path(path).write_bytes(base64.b64decode(picture))

    def _act(self, device, *steps):
        self._send(
            "input.performActions", actions=[{"type": device, "id": device, "actions": steps}]
        )

    def _send(self, method, **parameters):
        parameters["context"] = self._context
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv())  # no event is subscribed to
        assert answer["type"] == "success", answer
        return answer["result"]
