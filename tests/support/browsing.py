"""Screen sizes, Chromium's flags, and one of each kind of page in the demo."""

from playwright.sync_api import Page

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
TOUCH = {"has_touch": True, "is_mobile": True}

# This replaces Playwright's own list. Each window would load its address bar's pop-ups as pages.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,Translate"
)
QUIET_CHROMIUM = (
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={_UNUSED}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
)

CLUB = "norland/clubs/ashwyke/"
LEAGUE = "norland/premier-division/"
EVERY_KIND = (
    "./",
    "matches/",
    "europe/",
    "home-advantage/",
    "method/",
    "track-record/",
    "data/",
    "compare/",
    "404.html",
    "norland/",
    LEAGUE,
    "norland/first-division/",
    "sudmark/landsliga/",  # has a split, and no shots
    "vestria/coast-league/",  # has conferences
    f"{LEAGUE}what-if/",
    f"{LEAGUE}embed/",
    f"{LEAGUE}home-advantage/",
    f"{LEAGUE}2023-24/",
    "norland/clubs/upper-fenwick/",  # has the longest name
    "norland/clubs/garby/",  # has left the data
)


def open_fully(page: Page, address: str) -> None:
    """Goes there, waits for any comparison, and unfolds whatever is folded."""
    page.goto(address)
    if address.startswith("compare/"):
        page.locator("#comparison h2").wait_for()
    page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
