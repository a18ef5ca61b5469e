"""Whatever a club is called, its name stays text."""

import json
import re
from datetime import date
from xml.etree import ElementTree

import pytest

from homeadv.pages.assets import TEMPLATES
from tests.support.builds import build, write_results
from tests.support.result_files import season_of
from tests.support.sites import ATOM, BASE_URL, meta, text_of

SCRIPT = "<script>x()</script>"
INLINE_SCRIPTS = "".join(
    (TEMPLATES / name).read_text("utf-8") for name in ("frozen.html", "compare.html")
)
NAMES = (
    SCRIPT,
    '"><b onclick="x()">',
    "../x",
    "=1+1",
    "[/url][img]y",
    "nan",
    "None",
    "{{ 7 * 7 }} &amp;",
    "CON",
    "???",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A season and a half of a league of ten, where each club beats those listed after it."""
    folder = tmp_path_factory.mktemp("names")
    matches = [match for year in (2025, 2026) for match in season_of(NAMES, date(year, 9, 1), 2)]
    rows = [
        (day, home, away, *((2, 0) if NAMES.index(home) < NAMES.index(away) else (0, 1)))
        for day, home, away in matches
    ]
    source = write_results(folder / "in/SC1.csv", rows)
    return build(folder, "--source", source, "--base-url", BASE_URL, "--as-of", "2026-12-01")


@pytest.fixture(scope="module")
def addresses(site):
    clubs = (address for address in site.pages if "/clubs/" in address)
    return {text_of(site.pages[address].find(".//h1")): address for address in clubs}


def test_each_name_heads_a_page_of_its_own(site, addresses):
    assert set(addresses) == set(NAMES)
    for name, address in addresses.items():
        assert name in text_of(site.pages[address].find("head/title"))
        assert name in meta(site.pages[address], "og:description")


def test_addresses_are_plain_and_nothing_is_written_outside_the_site(site, addresses):
    for address in addresses.values():
        assert re.fullmatch(r"scotland/clubs/[a-z0-9]+(-[a-z0-9]+)*/", address)
    assert addresses["CON"] != "scotland/clubs/con/", "Windows has no folder of that name"
    beside = {path.name for path in site.folder.parent.iterdir() if not path.name.startswith(".")}
    assert beside == {"in", "site"}


def test_no_name_becomes_markup_in_a_page(site):
    for tree in site.pages.values():
        for script in tree.iter("script"):
            if script.get("type") == "application/json":
                assert json.loads(script.text) and "<" not in script.text
            else:
                assert script.get("src") or script.text in INLINE_SCRIPTS
        assert tree.find(".//*[@onclick]") is None


def test_charts_and_tables_show_every_name_as_written(site, addresses):
    page = site.pages["scotland/championship/home-advantage/"]
    labels = {label.text for label in page.iterfind(".//svg//text")}
    assert set(NAMES) <= labels
    table = site.table("scotland/championship/2025-26/", "table")
    assert [(address, row["Club"]) for address, row in table.items()] == [
        (addresses[name], name) for name in NAMES
    ]


def test_the_feed_holds_a_name_as_text(site):
    feed = ElementTree.parse(site.folder / "scotland/championship/feed.xml")
    summaries = list(feed.iter(f"{ATOM}summary"))
    assert all(len(summary) == 0 and summary.get("type", "text") == "text" for summary in summaries)
    assert SCRIPT in summaries[0].text


def test_downloads_keep_every_name_and_hold_no_formula(site):
    expected = {*NAMES, "'=1+1"} - {"=1+1"}
    for download in ("clubs.csv", "tables.csv", "outlook.csv"):
        assert {row["club"] for row in site.download(download)} == expected
    assert {row["name"] for row in site.download("clubs.csv")} == expected


def test_search_knows_every_name(site, addresses):
    index = json.loads((site.folder / "search.json").read_bytes())
    assert addresses.items() <= {one["name"]: one["address"] for one in index}.items()
