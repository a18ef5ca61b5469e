"""What the downloader asks for, and which replies it accepts."""

import socket
import zipfile
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from homeadv.results.download import Timing, client, refresh
from homeadv.results.reading import limits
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
    history_file,
    put,
    season_file,
)
from tests.support.server import cut_off, drip, redirect, serve, stall, status, write_archives


def test_an_empty_cache_is_filled_from_archives(server, fetch):
    write_archives(server.folder)
    mirror = fetch(countries=(SCOTLAND, NORWAY))
    archives = ["2324/data.zip", "2425/data.zip", "2526/data.zip"]
    lists = ["fixtures.csv", "new_league_fixtures.csv"]
    assert asked(server) == [*archives, "2526/SC0.csv", "new/NOR.csv", *lists]
    assert csv_files(mirror.folder) == csv_files(server.folder)
    assert mirror.notices == ()
    assert server.requests[0].headers["User-Agent"].startswith("homeadv/")


@pytest.mark.parametrize("fault", [status(404), status(200, b"PK\x03\x04"), status(500)])
def test_single_files_stand_in_for_an_unusable_archive(server, fetch, fault):
    server.always("*.zip", fault)
    assert csv_files(fetch(countries=(SCOTLAND, NORWAY)).folder) == csv_files(server.folder)


def test_an_archive_that_lags_is_not_trusted(server, fetch):
    write_archives(server.folder)
    for code in SCOTLAND.codes:
        put(server.folder, f"mmz4281/2526/{code}.csv", season_file(code, 2025, 20))
    assert csv_files(fetch(countries=(SCOTLAND, NORWAY)).folder) == csv_files(server.folder)


def test_an_archive_too_large_to_unpack_is_passed_over(server, fetch, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    write_archives(server.folder)
    fetch()
    assert "2324/SC1.csv" in asked(server)


def test_archive_members_are_checked_and_cannot_choose_their_path(server, fetch, tmp_path):
    with zipfile.ZipFile(server.folder / "mmz4281/2324/data.zip", "w") as archive:
        archive.writestr("../../SC0.csv", season_file("SC0", 2023))
        archive.writestr("SC1.csv", season_file("SP1", 2023))
    mirror = fetch(countries=(SCOTLAND, NORWAY))
    assert csv_files(mirror.folder) == csv_files(server.folder)
    assert len(csv_files(tmp_path)) == 2 * len(csv_files(server.folder))


def test_a_weekly_run_asks_only_for_what_can_have_changed(server, fetch):
    fetch()
    put(server.folder, CURRENT, LONGER)
    mirror = fetch(NEXT_WEEK)
    assert asked(server) == ["2526/SC0.csv", "2526/SC1.csv", "fixtures.csv"]
    assert [request.status for request in server.requests] == [200, 304, 304]
    assert (mirror.folder / CURRENT).read_bytes() == LONGER


def test_last_modified_is_sent_back(server, fetch):
    stamp = "Sun, 02 Nov 2025 22:00:00 GMT"
    server.script(f"/{CURRENT}", status(200, LONGER, {"Last-Modified": stamp}))
    fetch()
    fetch(NEXT_WEEK)
    assert server.requests[0].headers["If-Modified-Since"] == stamp


def test_a_half_season_is_not_kept_as_final(server, fetch):
    fetch()
    put(server.folder, CURRENT, LONGER)
    assert (fetch(date(2026, 10, 1)).folder / CURRENT).read_bytes() == LONGER
    fetch(date(2026, 10, 8))
    assert "2526/SC0.csv" not in asked(server)


def test_a_future_date_does_not_close_the_season_being_played(server, fetch):
    year = date.today().year
    fetch(date(year + 5, 1, 1))
    fetch(date(year + 5, 1, 1))
    assert f"{year % 100}{year % 100 + 1}/SC0.csv" in asked(server)


def test_a_new_season_appears_division_by_division(server, fetch):
    fetch(date(2026, 6, 1))
    assert fetch(date(2026, 7, 20)).notices == ()
    put(server.folder, "mmz4281/2627/SC1.csv", season_file("SC1", 2026, 2))
    mirror = fetch(date(2026, 8, 20))
    assert [path for path in csv_files(mirror.folder) if "2627" in path] == ["mmz4281/2627/SC1.csv"]
    assert mirror.notices == ()


def test_a_past_season_that_was_absent_is_asked_for_again_after_a_month(server, fetch):
    server.script("/mmz4281/2324/SC0.csv", status(404))
    assert [notice.detail for notice in fetch().notices] == [
        "The source lacks mmz4281/2324/SC0.csv."
    ]
    assert "mmz4281/2324/SC0.csv" not in csv_files(fetch(NEXT_WEEK).folder)
    assert "mmz4281/2324/SC0.csv" in csv_files(fetch(TODAY + timedelta(28)).folder)


@pytest.mark.parametrize(
    "fault",
    [
        status(300, PAGE),
        status(404, PAGE),
        redirect("/mmz4281/2526/SC1.csv"),
        status(200, season_file("SC0", 2025, 0)),
    ],
    ids=["300 page", "404", "redirect to another league", "header alone"],
)
def test_not_published_is_no_failure(server, fetch, fault):
    server.always(f"/{CURRENT}", fault)
    mirror = fetch()
    assert CURRENT not in csv_files(mirror.folder)
    assert asked(server).count("2526/SC0.csv") == asked(server).count("2526/SC1.csv") == 1
    assert (mirror.notices, mirror.missing) == ((), ())


def test_another_leagues_file_is_refused_by_name(server, fetch):
    server.always(f"/{CURRENT}", status(200, season_file("EC", 2025)))
    server.always("/new/NOR.csv", status(200, history_file("Poland")))
    mirror = fetch(countries=(SCOTLAND, NORWAY))
    assert [notice.detail for notice in mirror.notices] == [
        f"{CURRENT}: holds EC, not SC0.",
        "new/NOR.csv: holds Poland, not NOR.",
        "The source lacks new/NOR.csv.",
    ]
    assert not {CURRENT, "new/NOR.csv"} & set(csv_files(mirror.folder))


BAD_REPLIES = {
    "HTTP 300": status(300, PAGE),
    "HTTP 403": status(403),
    "HTTP 429": status(429),
    "HTTP 503": status(503, PAGE),
    "another file": redirect("/mmz4281/2526/SC1.csv"),
    "web page": status(200, PAGE),
    "empty": status(200),
    "holds SC1": status(200, season_file("SC1", 2025)),
    "another season": status(200, season_file("SC0", 2024)),
    "has 6 matches where the stored copy has 12": status(200, season_file("SC0", 2025, 6)),
    "larger than the limit": status(200, b"x" * (client.MAX_REPLY_BYTES + 1)),
    "cut off": cut_off(LONGER),
    "stopped answering": stall(),
    "too slow": drip(b"HTTP/1.0 200 OK\r\n\r\n" + LONGER),
    "or too slow": drip(b"HTTP/1.0 200 OK\r\nEndless-Header: "),
}


@pytest.mark.parametrize("reason", BAD_REPLIES)
def test_a_bad_reply_leaves_the_last_good_file_and_gives_its_age(server, fetch, reason):
    before = csv_files(fetch().folder)
    server.always(f"/{CURRENT}", BAD_REPLIES[reason])
    hasty = Timing(whole_reply=0.3) if "slow" in reason else Timing(silence=0.3)
    mirror = fetch(NEXT_WEEK, timing=hasty if "slow" in reason or "stop" in reason else Timing())
    assert csv_files(mirror.folder) == before
    assert mirror.missing == ()
    assert mirror.notices[0].detail.startswith(CURRENT)
    assert reason in mirror.notices[0].detail
    assert mirror.notices[0].detail.endswith("2025-11-04, 7 days old.")


def test_a_withdrawn_result_is_accepted(server, fetch):
    fetch()
    put(server.folder, CURRENT, season_file("SC0", 2025, 11))
    assert (fetch(NEXT_WEEK).folder / CURRENT).read_bytes() == season_file("SC0", 2025, 11)


def test_one_leagues_failure_does_not_hold_up_another(server, fetch):
    fetch()
    server.always("*/SC0.csv", status(503))
    assert [notice.league for notice in fetch(NEXT_WEEK).notices] == ["SC0"]
    server.mend()
    assert fetch(NEXT_WEEK).notices == ()


@pytest.mark.parametrize("code", [429, 503])
def test_retry_after_is_honoured(server, fetch, code):
    fetch()
    server.script(f"/{CURRENT}", status(code, headers={"Retry-After": "1"}))
    assert fetch(NEXT_WEEK).notices == ()
    assert server.requests[1].at - server.requests[0].at >= 1


IN_AN_HOUR = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)


@pytest.mark.parametrize(
    ("fault", "requests"),
    [
        (status(403), 1),
        (status(429), 3),
        (status(503, PAGE), 9),
        (status(503, headers={"Retry-After": "288"}), 1),
        (status(429, headers={"Retry-After": IN_AN_HOUR}), 1),
    ],
)
def test_a_server_that_refuses_or_struggles_is_left_alone(server, fetch, fault, requests):
    server.always("*", fault)
    mirror = fetch(countries=(SCOTLAND, NORWAY))
    assert len(server.requests) == requests
    assert mirror.missing == ("SC0", "SC1", "NOR")


def test_requests_to_a_remote_host_are_paced(server, fetch, monkeypatch):
    fetch()
    monkeypatch.setattr(client, "_is_loopback", lambda host: False)
    monkeypatch.setenv("no_proxy", "*")
    fetch(NEXT_WEEK, timing=Timing(pause=0.1))
    assert min(later.at - first.at for first, later in pairwise(server.requests)) >= 0.1


def test_a_redirect_to_another_server_is_not_followed(server, fetch):
    with serve(server.folder) as other:
        server.always(f"/{CURRENT}", redirect(f"{other.url}/{CURRENT}", 302))
        assert fetch().missing == ("SC0",)
    assert other.requests == []


@pytest.mark.parametrize("hosts", [("www.localhost", "localhost"), ("localhost", "www.localhost")])
def test_www_and_the_bare_host_may_redirect_to_each_other(server, tmp_path, monkeypatch, hosts):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: resolve("127.0.0.1", *rest))
    monkeypatch.setenv("no_proxy", "*")
    first, twin = (f"{host}:{server.server_port}" for host in hosts)
    server.script("/new/NOR.csv", redirect(f"http://{twin}/new/NOR.csv", 302))
    mirror = refresh(f"http://{first}", tmp_path, [NORWAY], TODAY, Timing(pause=0))
    assert [request.headers["Host"] for request in server.requests] == [first, twin, twin]
    assert list(csv_files(mirror.folder)) == ["new/NOR.csv"]


def test_a_past_season_that_fails_is_named_and_asked_for_again(server, fetch):
    server.always("/mmz4281/2324/SC1.csv", status(500))
    mirror = fetch()
    assert mirror.missing == ()
    assert mirror.notices[0].detail == "mmz4281/2324/SC1.csv: HTTP 500. No copy is stored."
    server.mend()
    assert "mmz4281/2324/SC1.csv" in csv_files(fetch().folder)
