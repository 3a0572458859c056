"""Starts Chromium, Firefox or WebKit, installing it if it is missing and that can be done.

Playwright drives only its own builds of the last two. So Selenium drives the system's WebKit, under
Xvfb; and Firefox, for which Debian has no driver, is spoken to in WebDriver BiDi.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import sync_playwright
from selenium import webdriver
from websocket import create_connection

from tests.browser.servers import free_port, wait_for
from tests.browser.tabs import PATIENCE, ChromiumTab, FirefoxTab, WebKitTab

ENGINES = "chromium", "firefox", "webkit"
PHONE = 390, 844
# For each program: the names that it may have, and Debian's packages for it.
_CHROMIUM = "chromium chromium-browser google-chrome google-chrome-stable"
PROGRAMS = {
    "CHROMIUM": (_CHROMIUM, "chromium"),
    # The same engine with no window around it, which is lighter. It cannot install an app.
    "CHROMIUM_SHELL": (f"chromium-headless-shell {_CHROMIUM}", "chromium-headless-shell"),
    "FIREFOX": ("firefox-esr firefox", "firefox-esr"),
    "QR_READER": ("zbarimg", "zbar-tools"),
    "WEBKIT_DRIVER": ("WebKitWebDriver", "webkit2gtk-driver"),
    "XVFB": ("Xvfb", "xvfb"),
}
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic"),
    # Each new window would spend a second on the address bar's menus, which are web pages too.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
]
# Most pages are closed before the time spent on optimising Python's WebAssembly pays off.
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
FIREFOX_QUIET = {
    "network.dns.disabled": True,  # it can reach an address in figures, and no other
    "javascript.options.wasm_optimizingjit": False,  # as UNOPTIMISED
    "dom.ipc.processPrelaunch.enabled": False,
}


class MissingBrowser(Exception):
    """The tests that need it are skipped, or fail where `CI` is set."""


def program(variable):
    """The program that this environment variable names, or else the system's."""
    names, package = PROGRAMS[variable]

    def find():
        return next(filter(None, (os.getenv(variable), *map(shutil.which, names.split()))), None)

    with FileLock(Path(tempfile.gettempdir()) / "nos-tests-apt.lock"):  # one apt at a time
        if not find() and shutil.which("apt-get") and os.geteuid() == 0:
            subprocess.run(["apt-get", "update", "-qq"], check=False)
            subprocess.run(["apt-get", "install", "-y", "-qq", package], check=False)
    if not find():
        raise MissingBrowser(f"A browser is missing: install {package}, or set {variable} to it.")
    return find()


def chromium(playwright, *flags, kind="CHROMIUM"):
    """The system's Chromium, or else Playwright's own."""
    try:
        path = program(kind)
    except MissingBrowser:
        if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]):
            raise
        path = None
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@contextmanager
def tab(engine, size=PHONE, dark=False):
    """A tab in a new browser, with nothing stored."""
    start = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}
    with start[engine](dark) as opened:
        opened.resize(*size)
        yield opened


@contextmanager
def _chromium(dark):
    with sync_playwright() as playwright, chromium(playwright) as browser:
        yield ChromiumTab(browser.new_page(color_scheme="dark" if dark else "light"))


@contextmanager
def _firefox(dark):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        preferences = FIREFOX_QUIET | {"ui.systemUsesDarkTheme": int(dark)}
        lines = (f'user_pref("{name}", {json.dumps(to)});' for name, to in preferences.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        port = free_port()
        command = [program("FIREFOX"), "--headless", "--no-remote", "--profile", profile]
        with _process(*command, f"--remote-debugging-port={port}") as firefox:
            wait_for(port, firefox)
            address = f"ws://127.0.0.1:{port}/session"
            with closing(create_connection(address, 2 * PATIENCE, suppress_origin=True)) as socket:
                yield FirefoxTab(socket)


@contextmanager
def _webkit(dark):
    driver_program = program("WEBKIT_DRIVER")
    with _display() as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Or else the toolbar keeps the window wider than a phone.
        (Path(home) / "gtk-3.0").mkdir()
        (Path(home) / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        env = os.environ | {
            "DISPLAY": display,
            "GTK_THEME": "Adwaita:dark" if dark else "Adwaita",
            "JSC_useOMGJIT": "0",  # as UNOPTIMISED
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU to composite with
            **dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), home),
        }
        service = webdriver.WebKitGTKService(driver_program, env=env)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebKitTab(driver)


@contextmanager
def _display():
    screen = "-screen", "0", "1600x4000x24"
    with _process(program("XVFB"), "-displayfd", "1", *screen, stdout=subprocess.PIPE) as xvfb:
        yield f":{int(xvfb.stdout.readline())}"


@contextmanager
def _process(*command, stdout=subprocess.DEVNULL):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()
