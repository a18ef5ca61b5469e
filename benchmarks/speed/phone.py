"""The built pages in Chromium, slowed to a cheap phone on a poor connection."""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.speed.bench import Bench
from benchmarks.speed.report import Row, duration, not_measured
from tests.support.browsing import QUIET_CHROMIUM

CHROMIUM = shutil.which("chromium")
NETWORK = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
CPU_SLOWDOWN = 4
VISITS = 3
WHAT_IF = "*/*/what-if/index.html"
KINDS = {
    "Front": "index.html",
    "Club": "*/clubs/*/index.html",
    "League": "*/*/index.html",
    "Season": "*/*/[0-9]*/index.html",
    "Matches": "matches/index.html",
    "What-if": WHAT_IF,
    "Embed": "*/*/embed/index.html",
    "Europe": "europe/index.html",
    "Compare": "compare/index.html",
}
TYPED = "premier"
PICKS = 3
FINALISTS = 3


class _Gzipped(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        body = gzip.compress(file.read_bytes(), 5)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Keeps requests out of the report."""


def phone(bench: Bench) -> Iterator[Row]:
    if not CHROMIUM:
        yield not_measured("Pages on a phone", "needs `chromium` on the PATH")
        return
    site = bench.site
    with _browsing(site) as (browser, root):
        for kind, pattern in KINDS.items():
            if pages := _by_size(site, pattern):
                yield _loading(browser, kind, root + pages[0])
            else:
                yield not_measured(f"{kind} page on a phone", "the site has none")
        yield from _searching(browser, f"{root}index.html")
    yield from picking(site, most=50)


def picking(site: Path, most: int = 1) -> Iterator[Row]:
    """Tries the `most` largest what-if pages at full speed, and the slowest few as on a phone."""
    if not CHROMIUM or not (pages := _by_size(site, WHAT_IF)[:most]):
        return
    with _browsing(site) as (browser, root):
        pages.sort(key=lambda page: -_slowest_pick(browser, root + page, slowed=False))
        wait, slowest = max(
            (median(_slowest_pick(browser, root + page) for _ in range(VISITS)), page)
            for page in pages[:FINALISTS]
        )
    where = f" ({slowest.partition('/what-if')[0]})" * (most > 1)
    yield Row(f"What-if: slowest pick{where}", f"{wait:.0f} ms", "300 ms", wait <= 300)


def _slowest_pick(browser: Browser, address: str, slowed: bool = True) -> float:
    with _visit(browser, address, slowed) as page:
        for pick in range(min(PICKS, page.locator(".fixture").count())):
            page.locator(".fixture").nth(pick).locator("button").first.click()
            page.wait_for_function(f"seen.picks.length > {pick}")
        return max(page.evaluate("seen.picks"), default=0)


def _by_size(site: Path, pattern: str) -> list[str]:
    files = sorted(site.glob(pattern), key=lambda path: -path.stat().st_size)
    return [file.relative_to(site).as_posix() for file in files]


def _loading(browser: Browser, kind: str, address: str) -> Row:
    seconds, shifts = [], []
    for _ in range(VISITS):
        with _visit(browser, address) as page:
            page.wait_for_function("seen.paint && (seen.comparison || !window.comparison)")
            seen = page.evaluate("seen")
        # The comparison arrives by script, perhaps after the largest paint.
        seconds.append(max(seen["paint"], seen["comparison"]) / 1000)
        shifts.append(seen["shift"])
    wait, shift = median(seconds), max(shifts)
    measured = f"{duration(wait)}, {f'shift of {shift:.2g}' if shift else 'no shift'}"
    return Row(f"{kind} page on a phone", measured, "1.5 s, no shift", wait <= 1.5 and not shift)


def _searching(browser: Browser, address: str) -> Iterator[Row]:
    visits = []
    for _ in range(VISITS):
        with _visit(browser, address) as page:
            page.focus("#search")
            page.wait_for_function("seen.answers.length")
            page.keyboard.type(TYPED, delay=200)
            page.wait_for_function(f"seen.answers.length > {len(TYPED)}")
            visits.append(page.evaluate("seen.answers"))
    slowest = median(max(answers[1:]) for answers in visits)
    yield Row("Search: slowest key to its answer", f"{slowest:.0f} ms", "50 ms", slowest <= 50)
    first = median(answers[0] for answers in visits)
    yield Row("Fetching its index, once, on entering the box", f"{first:.0f} ms")


@contextmanager
def _visit(browser: Browser, address: str, slowed: bool = True) -> Iterator[Page]:
    """A first visit: nothing is cached."""
    with browser.new_context(
        viewport={"width": 360, "height": 740}, device_scale_factor=2, is_mobile=True
    ) as context:
        page = context.new_page()
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        if slowed:
            tools = context.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", {"offline": False, **NETWORK})
            tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(address, wait_until="networkidle")
        yield page


@contextmanager
def _browsing(site: Path) -> Iterator[tuple[Browser, str]]:
    """A browser, and the address at which it finds the site."""
    handler = partial(_Gzipped, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever).start()
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_CHROMIUM)
            yield browser, f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
