"""What every test gets: seeded properties, an empty data folder, and no swallowed failure."""

import logging

import pytest
from hypothesis import HealthCheck, settings

from nos_widgets import hosts, store  # noqa: F401  # hosts makes Jupyter quicker to import

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NOS_DATA_DIR", str(tmp_path / "dati"))
    for name in ("NOS_RULES_FILE", "NOS_HOST"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NOS_BOOK", "")  # so that what a build sets is undone
    yield
    store.install(None)


@pytest.fixture(autouse=True)
def widget_failures():
    """A widget shows a polite message for a bug; a test must not take that for a result."""
    failures = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = failures.append
    logger = logging.getLogger("nos_widgets")
    logger.addHandler(handler)
    yield failures
    logger.removeHandler(handler)
    assert not failures, "\n".join(map(logging.Formatter().format, failures))
