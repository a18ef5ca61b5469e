"""Simulated archives, each with its rules and a cup, caught in the middle of a season."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from pathlib import Path
from string import ascii_uppercase

import msgspec

from benchmarks.speed.archive import Archive
from homeadv.catalogue.folder import LINKS_FILE, read_catalogue
from homeadv.catalogue.leagues import Country, League
from homeadv.demo.cup import cup_files
from homeadv.demo.simulation import Simulation, invent_clubs, simulate
from homeadv.demo.source import source_files
from homeadv.files import write_files

LAST_SEASON, CUP_SEASONS = 2025, 10
AS_OF = date(2026, 1, 10)
_CODES = ["X" + "".join(pair) for pair in product(ascii_uppercase, repeat=2)]
FIRST_LEAGUE = _CODES[0]
_COUNTRIES_A_LIST = 100
"""A file of fixtures with more than 200 leagues would be refused."""


def full_size(folder: Path) -> Archive:
    """The catalogue's leagues, each from its first season and with as many clubs as it has now."""
    sizes = {
        country: [country.rulebook.rules(code, LAST_SEASON).clubs or 20 for code in country.codes]
        for country in read_catalogue().countries
    }
    return _write(folder, sizes)


def of_size(folder: Path, countries: int, seasons: int, clubs: int, meetings: int) -> Archive:
    """Like countries of one league. It comes in one file, as season folders begin in 1990."""
    sizes = {}
    for code in _CODES[:countries]:
        league = League(code, "league", "League", LAST_SEASON + 1 - seasons, "history")
        sizes[Country(f"land-{code.lower()}", f"Land {code}", (league,))] = [clubs]
    return _write(folder, sizes, meetings)


def own_league(folder: Path, clubs: int) -> Path:
    """One season in a sheet, with no score yet for the matches to come."""
    country = Country("own", "Own", (League("OWN", "own", "Own", LAST_SEASON),))
    matches = simulate(country, range(LAST_SEASON, LAST_SEASON + 1), [clubs]).matches
    scores = matches[["home_goals", "away_goals"]].astype("Int64")
    sheet = matches[["date", "home", "away"]].join(scores[matches["date"].dt.date < AS_OF])
    write_files(folder, {"results.csv": sheet.to_csv(index=False).encode()})
    return folder / "results.csv"


def _write(folder: Path, sizes: Mapping[Country, Sequence[int]], meetings: int = 0) -> Archive:
    data = folder / "data"
    simulations = [
        _simulate(
            Country(country.slug, country.name, country.leagues), clubs, _meetings(clubs, meetings)
        )
        for country, clubs in sizes.items()
    ]
    countries = tuple(simulation.country for simulation in simulations)
    by_code = dict(zip(_CODES, simulations, strict=False))
    texts = {
        f"rules/{country.slug}.toml": _rules(country, clubs, _meetings(clubs, meetings))
        for country, clubs in sizes.items()
    }
    named = [{"slug": one.slug, "name": one.name, "leagues": one.leagues} for one in countries]
    texts["leagues.toml"] = f"countries = {_toml(msgspec.to_builtins(named))}"
    texts[LINKS_FILE] = f"countries = {_toml(_links(by_code))}"
    write_files(data, {path: text.encode() for path, text in texts.items()})
    for first in range(0, len(simulations), _COUNTRIES_A_LIST):
        files = source_files(simulations[first : first + _COUNTRIES_A_LIST], AS_OF)
        named_apart = {
            path.replace("fixtures", f"fixtures_{first}") if first else path: content
            for path, content in files.items()
        }
        write_files(folder / "results", named_apart)
    write_files(folder / "europe", _cups(by_code))
    return Archive(folder / "results", AS_OF, folder / "europe", catalogue=data)


def _meetings(sizes: Sequence[int], given: int) -> int:
    return given or (4 if max(sizes) <= 12 else 2)


def _simulate(country: Country, sizes: Sequence[int], meetings: int) -> Simulation:
    seasons = range(min(league.first_season for league in country.leagues), LAST_SEASON + 1)
    # A new club comes up every season, so the number of pages grows with the history.
    clubs = invent_clubs(sum(sizes) + len(seasons))
    return simulate(country, seasons, sizes, clubs=clubs, meetings=meetings)


def _rules(country: Country, sizes: Sequence[int], meetings: int) -> str:
    """What the simulator does each summer."""
    lines = []
    for tier, (league, clubs) in enumerate(zip(country.leagues, sizes, strict=True)):
        rules = {"from": league.first_season, "clubs": clubs, "meetings": meetings}
        rules |= {"relegated": 1 if league is country.leagues[-1] else 2}
        rules |= {"promoted": 1, "promotion_play_off": 4} if tier else {}
        lines.append(f"{league.code} = [{_toml({**rules, 'source': 'Simulated'})}]")
    return "\n".join(lines)


def _links(by_code: Mapping[str, Simulation]) -> dict[str, object]:
    return {
        one.country.slug: {
            "codes": [code],
            "clubs": {club: [f"{club} {code}"] for club in one.home_edge},
        }
        for code, one in by_code.items()
    }


def _cups(by_code: Mapping[str, Simulation]) -> dict[str, bytes]:
    """The countries meet in pairs."""
    recent = []
    for code, one in by_code.items():
        matches = one.matches[one.matches["season"] > LAST_SEASON - CUP_SEASONS]
        # Every country has clubs of the same names, whose matches would look like repeats.
        recent.append(
            (code, replace(one, matches=matches.assign(home=matches["home"] + f" {code}")))
        )
    files: dict[str, bytes] = defaultdict(bytes)
    for pair in zip(recent[::2], recent[1::2], strict=False):
        for path, text in cup_files(dict(pair), 0.3, AS_OF).items():
            files[path] += text
    return files


def _toml(value: object) -> str:
    """An inline value, which is JSON with another sign after each key."""
    return json.dumps(value, separators=(", ", " = "))
