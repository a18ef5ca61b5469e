"""A real server on loopback, and the downloader aimed at it."""

import httpx
import pytest

from homeadv.results.download import Timing, refresh
from tests.support.downloads import (
    SCOTLAND,
    TODAY,
    write_small_source,
)
from tests.support.server import serve

PATIENT = Timing()


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch):
    """Plain HTTP needs none, and loading them would be most of these tests' time."""
    monkeypatch.setattr(httpx, "create_ssl_context", lambda: False)


@pytest.fixture
def server(tmp_path):
    write_small_source(tmp_path / "source")
    with serve(tmp_path / "source") as running:
        yield running


@pytest.fixture
def fetch(server, tmp_path):
    def run(as_of=TODAY, countries=(SCOTLAND,), timing=PATIENT, known=None):
        server.requests.clear()
        return refresh(server.url, tmp_path / "cache", countries, as_of, timing, known)

    return run
