"""Trouble stays in its league, and no address stops a build. The rehearsal adds downloads."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from homeadv.commands.support import drawing, modelling
from homeadv.files import write_files
from homeadv.publish.forwards import site_addresses
from homeadv.publish.record.entries import read_entry, write_entry
from homeadv.publish.record.folder import read_record
from tests.support.builds import attempt, build
from tests.support.real_formats import named, round_robin, weekly
from tests.support.result_files import EXTRA, MAIN, csv
from tests.support.sites import parse_html, text_of

FIRST, SECOND, THIRD = "2026-08-18", "2026-08-25", "2026-09-01"
IRISH, SCOTTISH = "ireland/premier-division/", "scotland/league-one/"
RELEASED_RECORD = Path(__file__).with_name("record-1.0.0")
"""What release 1.0.0 wrote of the Irish file below, on the first and second days."""


def rows(prefix, clubs):
    matches = weekly(round_robin(clubs, 2)[:5], date(2026, 8, 1))
    return [f"{prefix},{day:%d/%m/%Y},{','.join(map(str, rest))}" for day, *rest in matches]


FILES = {
    "new/IRL.csv": csv(EXTRA, *rows("Ireland,Premier Division,2026", named(10, "I"))),
    "mmz4281/2627/SC1.csv": csv(MAIN, *rows("SC1", named(4, "A"))),
    "mmz4281/2627/SC2.csv": csv(MAIN, *rows("SC2", named(4, "B"))),
}


def options(folder, day):
    return folder, "--source", folder / "in", "--record", folder / "record", "--as-of", day


@pytest.fixture(scope="module")
def first_week(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write_files(folder / "in", FILES)
    return build(*options(folder, FIRST))


@pytest.fixture
def folder(first_week, tmp_path):
    return shutil.copytree(first_week.folder.parent, tmp_path / "copy")


def page(site, address):
    return parse_html((site.folder / address / "index.html").read_text("utf-8"))


def held_since(site, address):
    notices = [text_of(one) for one in page(site, address).iterfind(".//*[@id='held']")]
    return [notice.partition(" on ")[2].partition(".")[0] for notice in notices]


def rounds_played(site):
    return {row["league"]: int(row["played"]) for row in site.download("tables.csv")}


def forward(site, address):
    return page(site, address).find(".//meta[@http-equiv='refresh']").get("content").split("=")[1]


def test_a_withdrawn_league_keeps_its_pages_and_their_date(folder, first_week):
    (folder / "in/new/IRL.csv").unlink()
    build(*options(folder, SECOND))
    site = build(*options(folder, THIRD))
    assert rounds_played(site) == {"SC1": 5, "SC2": 5}
    before, now = first_week.files(), site.files()
    # The front page would show a starred club's old chances as today's.
    assert before.pop("ireland/clubs/glances.json") and "ireland/clubs/glances.json" not in now
    irish = [path for path in before if path.startswith("ireland/")]
    assert {f"{IRISH}feed.xml", f"{IRISH}embed/index.html", f"{IRISH}card.png"} <= set(irish)
    for path in irish:
        if path.endswith("index.html"):
            assert held_since(site, path.removesuffix("index.html")) == ["18 August 2026"]
        else:
            assert now[path] == before[path]
    assert "(Ireland) lacks its latest results" in text_of(page(site, "data/"))
    assert read_record(folder / "record").latest.matches_played["IRL"] == 15


def test_with_the_last_site_gone_too_the_record_stands_in(folder, first_week):
    (folder / "in/new/IRL.csv").write_bytes(b"<html>Gone</html>")
    shutil.rmtree(folder / "site")
    site = build(*options(folder, SECOND))
    assert site_addresses(first_week.folder) == site_addresses(site.folder)
    for address in ("ireland/", IRISH, f"{IRISH}2026/", "ireland/clubs/i01/"):
        assert held_since(site, address) == ["18 August 2026"]
        leader = page(site, address).find(".//tbody/tr")
        assert [text_of(cell) for cell in leader] == ["1", "I01", "3", "+3", "9"]
    assert "Expected points" in text_of(page(site, IRISH))
    assert forward(site, f"{IRISH}what-if/").endswith(IRISH)


def test_a_division_that_cannot_be_modelled_costs_only_its_own_pages(folder, monkeypatch):
    def analyse(results, *more, real=modelling.analyse):
        assert "SC2" not in set(results.matches["league"])
        return real(results, *more)

    monkeypatch.setattr(modelling, "analyse", analyse)
    site = build(*options(folder, SECOND))
    assert rounds_played(site) == {"SC1": 4, "IRL": 4}
    assert held_since(site, SCOTTISH) == held_since(site, "scotland/clubs/b01/") != []
    assert not held_since(site, "scotland/clubs/a01/")
    assert "League One (Scotland) met a fault in homeadv" in text_of(page(site, "data/"))


def test_a_page_that_cannot_be_drawn_costs_only_its_country(folder, monkeypatch):
    def club_contents(view, real=drawing.club_contents):
        yield from real(view)
        assert view.country.slug != "ireland"

    monkeypatch.setattr(drawing, "club_contents", club_contents)
    site = build(*options(folder, SECOND))
    assert rounds_played(site) == {"SC1": 4, "SC2": 4}
    assert held_since(site, IRISH) == held_since(site, "ireland/clubs/i01/") == ["18 August 2026"]


def test_losing_most_of_the_site_stops_the_build(folder, first_week):
    shutil.rmtree(folder / "in/mmz4281")
    result = attempt(*options(folder, SECOND))
    assert result.exit_code == 1 and "SC1, SC2" in result.stderr
    assert (folder / "site/build.txt").read_bytes() == first_week.files()["build.txt"]


def test_a_mistyped_season_is_caught_and_any_old_address_forwards(folder):
    irish = FILES["new/IRL.csv"].replace(b",2026,15/08", b",2062,15/08", 1)
    earlier, later = irish.split(b"22/08", 1)
    (folder / "in/new/IRL.csv").write_bytes(earlier + b"22/08" + later.replace(b"I01", b"I01 Utd"))
    [entry] = map(read_entry, read_record(folder / "record").files)
    old = [f"{IRISH}2062/", "europe/", "ireland/clubs/i01-utd/"]
    write_entry(folder / "record", replace(entry, addresses=old), 2)
    site = build(*options(folder, THIRD), "--country", "ireland")
    table = site.download("tables.csv")
    assert {(row["season"], row["played"]) for row in table} == {("2026", "5")}
    assert [forward(site, address).lstrip("./") for address in (*old, SCOTTISH)] == [
        *(IRISH, "", "ireland/clubs/i01/", ""),
    ]


def test_there_is_no_sitemap_without_a_public_address(first_week):
    assert "sitemap.xml" not in first_week.files()
    assert not any(b"localhost" in content for content in first_week.files().values())


def test_the_first_releases_record_opens_whole():
    entries = [json.loads(path.read_bytes()) for path in sorted(RELEASED_RECORD.iterdir())]
    record = read_record(RELEASED_RECORD)
    said = record.before(date.max)
    assert set(said.ratings["scale"]) == {"1.0"}
    for part in ("ratings", "chances", "forecasts"):
        read = getattr(said, part).drop(columns="scale", errors="ignore")
        cells = json.loads(
            read.to_json(orient="values", date_format="iso").replace("T00:00:00.000", "")
        )
        assert cells == [[one["published"], *row] for one in entries for row in one[part]] != []
    assert record.addresses == set(entries[0]["addresses"])
    assert record.latest.matches_played == {"IRL": 20}


def test_a_site_carries_on_from_that_record_without_showing_its_ratings(tmp_path):
    write_files(tmp_path / "in", {"new/IRL.csv": FILES["new/IRL.csv"]})
    shutil.copytree(RELEASED_RECORD, tmp_path / "record")
    site = build(*options(tmp_path, THIRD))
    assert read_record(RELEASED_RECORD).addresses <= site_addresses(site.folder)
    *old, new = sorted((tmp_path / "record").iterdir())
    assert [one.read_bytes() for one in old] == [
        (RELEASED_RECORD / one.name).read_bytes() for one in old
    ]
    assert {row.scale for row in read_entry(new).ratings} == {"national"}
    said = page(site, "ireland/clubs/i01/").find(".//*[@id='record']//tbody/tr")
    assert [text_of(cell) for cell in said] == ["25 Aug 2026", "25", "<1"]
    assert "10 matches" in text_of(page(site, "track-record/").find(".//*[@id='published']"))
