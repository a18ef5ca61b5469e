"""A tiny source for download tests: two divisions, three seasons and one extra league."""

from datetime import date, timedelta
from pathlib import Path

from homeadv.catalogue.leagues import Country, League

TODAY = date(2025, 11, 4)
NEXT_WEEK = TODAY + timedelta(7)
PAGE = b"<!DOCTYPE html><html><body>Please try later</body></html>"
SCOTLAND = Country(
    "scotland",
    "Scotland",
    (League("SC0", "first", "First", 2023), League("SC1", "second", "Second", 2023)),
)
NORWAY = Country("norway", "Norway", (League("NOR", "top", "Top", 2024, files="history"),))
CURRENT = "mmz4281/2526/SC0.csv"


def season_file(code: str, season: int, matches: int = 12) -> bytes:
    days = (date(season, 8, 13) + timedelta(days) for days in range(matches))
    rows = [f"{code},{day:%d/%m/%Y},Alba {day.day},Brava,2,1" for day in days]
    return "\n".join(["Div,Date,HomeTeam,AwayTeam,FTHG,FTAG", *rows, ""]).encode()


def history_file(country: str) -> bytes:
    header = "Country,League,Season,Date,Home,Away,HG,AG"
    return f"{header}\n{country},Top,2025,13/04/2025,Alba,Brava,1,0\n".encode()


def put(folder: Path, path: str, body: bytes) -> None:
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(body)


def write_small_source(folder: Path) -> None:
    for season, name in ((2023, "2324"), (2024, "2425"), (2025, "2526")):
        for code in SCOTLAND.codes:
            put(folder, f"mmz4281/{name}/{code}.csv", season_file(code, season))
    put(folder, "new/NOR.csv", history_file("Norway"))
    put(folder, "fixtures.csv", b"Div,Date,HomeTeam,AwayTeam\nSC0,18/11/2025,Alba,Brava\n")


def csv_files(folder: Path) -> dict[str, bytes]:
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.csv")}


def asked(server):
    return [request.path.removeprefix("/").removeprefix("mmz4281/") for request in server.requests]


LONGER = season_file("SC0", 2025, 14)
"""The current season, with two more results than the source starts with."""
