"""How the cache recovers from short files, damage, outages and killed runs."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import httpx
import pytest
from typer.testing import CliRunner

from homeadv.cli import app
from homeadv.errors import HomeadvError
from homeadv.results.download import refresh
from tests.support.catalogue import CATALOGUE
from tests.support.downloads import (
    CURRENT,
    LONGER,
    NEXT_WEEK,
    NORWAY,
    PAGE,
    SCOTLAND,
    TODAY,
    asked,
    csv_files,
    put,
    season_file,
)
from tests.support.server import drip, serve, status, write_archives

FINISHED = "mmz4281/2425/SC0.csv"


def test_a_season_with_fewer_matches_than_were_published_is_fetched_until_it_is_whole(
    server, fetch
):
    whole, known = season_file("SC0", 2024), {("SC0", 2024): 12}
    etag = {"ETag": httpx.get(f"{server.url}/{FINISHED}", trust_env=False).headers["ETag"]}
    server.script(f"/{FINISHED}", *[status(200, season_file("SC0", 2024, 9), etag)] * 2)
    assert csv_files(fetch(known=known).folder)[FINISHED] != whole
    assert asked(server).count("2425/SC0.csv") == 2
    assert csv_files(fetch(known=known).folder)[FINISHED] == whole
    fetch(known=known)
    assert "2425/SC0.csv" not in asked(server)


def test_a_season_shorter_than_the_one_before_is_asked_for_again_after_a_month(server, fetch):
    server.script(f"/{FINISHED}", status(200, season_file("SC0", 2024, 9)))
    fetch()
    assert csv_files(fetch(TODAY + timedelta(28)).folder)[FINISHED] == season_file("SC0", 2024)
    assert "2425/SC1.csv" not in asked(server)


def test_a_shortened_file_is_accepted_once_the_source_carries_on_from_it(server, fetch):
    fetch()
    for offered, kept in [(6, 12), (6, 12), (8, 8)]:
        put(server.folder, CURRENT, season_file("SC0", 2025, offered))
        assert csv_files(fetch(NEXT_WEEK).folder)[CURRENT] == season_file("SC0", 2025, kept)


def test_an_outage_as_a_new_season_opens_does_not_stop_the_build(server, fetch):
    fetch(date(2026, 6, 28))
    server.always("*", status(503))
    mirror = fetch(date(2026, 7, 5))
    assert mirror.missing == ()
    assert "Using the download of 2026-06-28" in mirror.notices[0].detail


@pytest.mark.parametrize("damage", [b"", PAGE, season_file("SC0", 2023, 11), None])
def test_a_damaged_or_deleted_file_is_fetched_again(server, fetch, damage):
    folder = fetch().folder
    before, file = csv_files(folder), folder / "mmz4281/2324/SC0.csv"
    file.unlink() if damage is None else file.write_bytes(damage)
    assert csv_files(fetch().folder) == before


def test_a_damaged_file_is_not_used_during_an_outage(server, fetch):
    (fetch().folder / "mmz4281/2324/SC0.csv").write_bytes(season_file("SC0", 2023, 3))
    server.always("*", status(503))
    assert "mmz4281/2324/SC0.csv" not in csv_files(fetch().folder)


@pytest.mark.parametrize("ledger", [b"", b"\xff\xfe", b'{"files": 3}'])
def test_files_outlast_a_damaged_ledger_even_in_an_outage(server, fetch, ledger):
    folder = fetch().folder
    before = csv_files(folder)
    (folder.parent / "ledger.json").write_bytes(ledger)
    server.always("*", status(503))
    mirror = fetch()
    assert (csv_files(folder), mirror.missing) == (before, ())
    assert "unknown age" in mirror.notices[0].detail


def test_a_lost_ledger_is_rebuilt_from_the_archives(server, fetch):
    write_archives(server.folder)
    (fetch().folder.parent / "ledger.json").unlink()
    fetch()
    archives = ["2324/data.zip", "2425/data.zip", "2526/data.zip"]
    assert asked(server) == [*archives, "2526/SC0.csv", "fixtures.csv"]


def test_a_source_that_had_nothing_at_all_is_asked_for_everything_again(server, fetch):
    server.always("*", status(404))
    fetch()
    server.mend()
    assert csv_files(fetch(countries=(SCOTLAND, NORWAY)).folder) == csv_files(server.folder)


def test_a_server_that_answers_everything_with_a_page_is_left_alone(server, fetch):
    server.always("*", status(200, PAGE))
    every_league = {code for country in CATALOGUE.countries for code in country.codes}
    assert set(fetch(countries=CATALOGUE.countries).missing) == every_league
    assert sum(path.endswith(".csv") for path in asked(server)) == 25


@pytest.mark.parametrize("options", [["--country", "sweden"], ["--as-of", "1993-09-01"]])
def test_fetch_fails_if_the_source_has_none_of_what_was_asked_for(server, tmp_path, options):
    (server.folder / "new/NOR.csv").unlink()
    command = ["fetch", "--source", server.url, "--cache", str(tmp_path), *options]
    result = CliRunner().invoke(app, command)
    assert (result.exit_code, f"in {server.url}. Check the address" in result.stderr) == (1, True)


def test_sources_are_kept_apart(server, fetch, tmp_path):
    fetch()
    with serve(tmp_path / "nothing") as other:
        assert csv_files(refresh(other.url, tmp_path / "cache", [SCOTLAND], TODAY).folder) == {}


def test_two_runs_at_once_take_turns(server, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(refresh, server.url, tmp_path, [SCOTLAND], TODAY) for _ in range(2)]
    assert [run.result().notices for run in runs] == [(), ()]
    assert asked(server).count("2324/SC0.csv") == 1


def test_a_killed_run_leaves_a_usable_cache(server, fetch, tmp_path):
    server.script(f"/{CURRENT}", drip(b"HTTP/1.0 200 OK\r\n\r\n" + LONGER))
    options = ["--source", server.url, "--cache", tmp_path / "cache", "--country", "scotland"]
    command = [sys.executable, "-c", "from homeadv.cli import app; app()", "fetch", *options]
    with subprocess.Popen([*command, "--as-of", str(TODAY)], stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and "2526/SC0.csv" not in asked(server):
            time.sleep(0.02)
        run.kill()
    assert csv_files(fetch(countries=(SCOTLAND, NORWAY)).folder) == csv_files(server.folder)
    assert "2425/SC0.csv" not in asked(server)


def test_fetch_fails_only_when_there_is_nothing_to_fall_back_on(server, tmp_path):
    def run():
        options = ["--source", server.url, "--cache", str(tmp_path), "--country", "norway"]
        return CliRunner().invoke(app, ["fetch", *options])

    server.script("/new/NOR.csv", status(403))
    assert (run().exit_code, run().exit_code) == (1, 0)
    server.always("*", status(503))
    outage = run()
    assert (outage.exit_code, "Using the download of" in outage.stderr) == (0, True)


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port", "http://127.0.0.1:99999"])
def test_a_malformed_address_is_named(url, tmp_path):
    with pytest.raises(HomeadvError, match="is not a web address"):
        refresh(url, tmp_path, [SCOTLAND], TODAY)
