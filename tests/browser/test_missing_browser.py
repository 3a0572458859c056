"""On a machine that lacks a browser, and cannot install it."""

import os
import subprocess
import sys

import pytest

TEST = "tests/browser/test_missing_browser.py::test_a_browser_starts[webkit]"


@pytest.mark.parametrize("tab", ["webkit"], indirect=True)
def test_a_browser_starts(tab):
    assert tab.js("() => 6 * 7") == 42


@pytest.mark.parametrize(("ci", "outcome"), [("", "1 skipped"), ("1", "1 error")])
def test_its_tests_are_skipped_with_the_reason_but_fail_in_ci(request, tmp_path, ci, outcome):
    env = os.environ | {"PATH": str(tmp_path), "WEBKIT_DRIVER": "", "CI": ci}
    command = sys.executable, "-m", "pytest", "-rs", "-p", "no:cacheprovider", TEST
    done = subprocess.run(command, cwd=request.config.rootpath, env=env, capture_output=True)
    assert outcome in done.stdout.decode()
    assert "install webkit2gtk-driver" in done.stdout.decode()
    assert bool(done.returncode) == bool(ci)
