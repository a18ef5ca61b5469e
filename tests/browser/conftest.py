"""Chromium, and the demo served to it under a sub-path as GitHub Pages would."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, Request, expect, sync_playwright

from tests.support.browsing import PHONE, QUIET_CHROMIUM
from tests.support.sites import BASE_URL, Site

_SITE = urlsplit(BASE_URL)
_CLIPBOARD = ["clipboard-read", "clipboard-write"]
_PATIENCE_MS = 10_000


class _Pages(SimpleHTTPRequestHandler):
    """Unlike the preview server, this has nothing at the root, where a stray link would land."""

    def translate_path(self, path: str) -> str:
        if not path.startswith(_SITE.path):
            return ""
        return super().translate_path("/" + path.removeprefix(_SITE.path))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def send_error(self, *_: object) -> None:
        self.send_response(HTTPStatus.NOT_FOUND)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(Path(self.directory, "404.html").read_bytes())

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser has moved on
            super().handle()

    def log_message(self, *_: object) -> None:
        """The browser's own view of the requests is what the tests check."""


@pytest.fixture(scope="session")
def chromium() -> str:
    if setting := os.environ.get("HOMEADV_CHROMIUM"):
        return shutil.which(setting) or pytest.fail(f"HOMEADV_CHROMIUM: no program {setting}.")
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return found or pytest.skip(
        "Browser tests skipped: Chromium is not on PATH, and HOMEADV_CHROMIUM does not name it."
    )


# Not for the whole session, because Playwright holds the thread's event loop while it runs.
@pytest.fixture(scope="package")
def browser(chromium: str, demo_site: Site) -> Iterator[Browser]:
    handler = partial(_Pages, directory=demo_site.folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        # The site's public name leads to this server, and no other name leads anywhere.
        hosts = f"MAP {_SITE.hostname} 127.0.0.1:{server.server_port}, MAP * ~NOTFOUND"
        flags = [*QUIET_CHROMIUM, f"--host-resolver-rules={hosts}"]
        expect.set_options(timeout=_PATIENCE_MS)
        with playwright.chromium.launch(executable_path=chromium, args=flags) as running:
            yield running
        server.shutdown()


@dataclass
class _Tabs:
    browser: Browser
    kept: dict[str, Page] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def open(self, **settings: object) -> Page:
        usual = {"base_url": BASE_URL, "viewport": PHONE, "permissions": _CLIPBOARD}
        page = self.browser.new_context(**usual | settings, reduced_motion="reduce").new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.on("console", self._on_console)
        page.on("request", self._on_request)
        page.on("pageerror", lambda error: self.faults.append(f"{page.url}: {error}"))
        return page

    def reuse(self, **settings: object) -> Page:
        if (key := repr(settings)) not in self.kept:
            self.kept[key] = self.open(**settings)
        return self.kept[key]

    def _on_console(self, message: ConsoleMessage) -> None:
        meant_to_fail = "no-such" in message.location["url"]
        if message.type == "error" and not meant_to_fail:
            self.faults.append(f"{message.location['url']}: {message.text}")

    def _on_request(self, request: Request) -> None:
        if not request.url.startswith(BASE_URL):
            self.faults.append(f"asked for {request.url}")


@pytest.fixture(scope="package")
def _tabs(browser: Browser) -> _Tabs:
    return _Tabs(browser)


@pytest.fixture
def tab(_tabs: _Tabs) -> Iterator[Callable[..., Page]]:
    """A phone-sized tab that tests with the same settings share, since opening one is slow.
    A console error or a request to another site fails the test."""
    yield _tabs.reuse
    for page in _tabs.kept.values():
        page.unroute_all()
    faults, _tabs.faults = _tabs.faults, []
    assert faults == []


@pytest.fixture
def new_page(_tabs: _Tabs, tab: object) -> Iterator[Callable[..., Page]]:
    """A tab of its own, for a test that needs an empty cache or changes the tab for good."""
    with ExitStack() as contexts:

        def open_tab(**settings: object) -> Page:
            page = _tabs.open(**settings)
            contexts.enter_context(page.context)
            return page

        yield open_tab


@pytest.fixture
def page(tab: Callable[..., Page]) -> Page:
    return tab()
