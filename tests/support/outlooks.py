"""Small leagues, typed or played at random, taken as far as their outlooks."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from homeadv.catalogue.folder import read_catalogue
from homeadv.catalogue.leagues import Country, League
from homeadv.models.outlook.current import outlooks
from homeadv.models.outlook.dates import snapshot_dates
from homeadv.models.ratings import rate
from homeadv.results.matches import SHARED_COLUMNS, Results, as_fixture_table, as_match_table
from homeadv.seasons.assembly import league_seasons

YEAR = 2020
OPENING_DAY = date(YEAR, 8, 1)
LONG_AFTER = date(YEAR + 1, 7, 1)
COUNTRY = Country(
    "toy", "Toy", (League("T1", "one", "One", 1990), League("T2", "two", "Two", 1990))
)


def phases(*later, meetings=2):
    """A format as one line of TOML: a round robin, then the `later` phases."""
    return f"phases = [{{kind = 'round robin', meetings = {meetings}}}, {', '.join(later)}]\n"


def split(*groups):
    return f"{{kind = 'split', groups = [{', '.join('{' + group + '}' for group in groups)}]}}"


def knock_out(*rounds, decides="promotion", gap=None):
    fields = f"decides = '{decides}'" + ("" if gap is None else f", gap = {gap}")
    listed = ", ".join("{" + stage + "}" for stage in rounds)
    return f"{{kind = 'knock-out', {fields}, rounds = [{listed}]}}"


def day(number):
    return OPENING_DAY + timedelta(number)


def typed(text, league="T1", season=YEAR, first_day=0):
    """Matches written as "A 1-0 B, C 2-2 D", one a day."""
    rows = []
    for number, match in enumerate(text.split(","), start=first_day):
        home, score, away = match.split()
        rows.append((league, season, day(number), home, away, *map(int, score.split("-"))))
    return pd.DataFrame(rows, columns=[*SHARED_COLUMNS, "home_goals", "away_goals"])


def round_robin(clubs, meetings, rng=None):
    """As text. Scores and order are random if `rng` is given; else the earlier club wins 1-0."""
    matches = []
    for meeting in range(meetings):
        pairs = list(combinations(clubs, 2))
        for better, worse in rng.permutation(pairs) if rng else pairs:
            won, lost = rng.poisson(1.2, 2) if rng else (1, 0)
            sides = (worse, lost, won, better) if meeting % 2 else (better, won, lost, worse)
            matches.append("{} {}-{} {}".format(*sides))
    return ",".join(matches)


@dataclass(frozen=True)
class Toy:
    rules: dict[str, str]
    """By league, the TOML of its one entry."""
    matches: pd.DataFrame
    deductions: str = ""

    def results(self, as_of, listed=None):
        matches = as_match_table(self.matches)
        fixtures = matches[:0] if listed is None else as_match_table(listed)
        played = matches[matches["date"] < pd.Timestamp(as_of)]
        return Results(COUNTRY, as_of, played, as_fixture_table(fixtures), {})

    def seasons(self, as_of=LONG_AFTER, listed=None):
        entries = (
            f"[[{code}]]\nfrom = 1990\nsource = 'Toy'\n{it}\n" for code, it in self.rules.items()
        )
        with TemporaryDirectory() as folder:
            for name, text in {"rules": "".join(entries), "deductions": self.deductions}.items():
                Path(folder, name).mkdir()
                Path(folder, name, "toy.toml").write_text(text, encoding="utf-8")
            rulebook = read_catalogue(Path(folder), [COUNTRY]).countries[0].rulebook
        return league_seasons(self.results(as_of, listed), rulebook)

    def table(self, as_of=LONG_AFTER, league="T1"):
        return self.seasons(as_of)[league, YEAR].table

    def outlooks(self, as_of=LONG_AFTER, listed=None, runs=1000, seed=0):
        results, seasons = self.results(as_of, listed), self.seasons(as_of, listed)
        ratings = rate(results, snapshot_dates(seasons), seasons)
        return outlooks(results, seasons, ratings, runs, seed)

    def outlook(self, as_of=LONG_AFTER, listed=None, runs=1000, seed=0):
        return self.outlooks(as_of, listed, runs, seed).found["T1"]

    def schedule(self, as_of, listed=None):
        return self.seasons(as_of, listed)["T1", YEAR].schedule


def chances(outlook, prize):
    return {club.club: club.chances[prize] for club in outlook.clubs.values()}


@cache
def random_season(rules, seed):
    """A whole season of one league, split included."""
    rng = np.random.default_rng(seed)
    known = Toy({"T1": rules}, typed("A 0-0 B")).seasons(day(1))["T1", YEAR].rules
    text = round_robin("ABCDEFGHIJKL"[: known.clubs], known.meetings, rng)
    order = [row.club for row in Toy({"T1": rules}, typed(text)).table(day(text.count("-"))).rows]
    for group in known.groups:
        text += "," + round_robin(order[: group.clubs], group.meetings, rng)
        order = order[group.clubs :]
    return Toy({"T1": rules}, typed(text))


@dataclass(frozen=True)
class Scripted:
    """Sides whose scores are `goals(home, away)`, for club numbers, in every run."""

    goals: object
    runs: int

    def drifted(self, days, rng):
        return self

    def play(self, home, away, rng, neutral=False, carried=None):
        home, away = (np.broadcast_to(side, (self.runs, side.shape[-1])) for side in (home, away))
        scored = self.goals(home, away)
        return tuple(np.broadcast_to(side, home.shape).astype(np.int8) for side in scored)


def groups(clubs, halved=""):
    top = f"name = 'Top', clubs = {clubs}, meetings = 2{halved}"
    return split(top, f"name = 'Rest', clubs = {clubs}, meetings = 1")


def four(text, deductions=""):
    return Toy({"T1": FOUR}, typed(text), deductions)


HALVED = ", halved = 'up'"
FOUR = "clubs = 4\nrelegated = 1"
# A has 13 points, B 10, C 3 and D 2. B v A and D v C are still to come.
LAST_ROUND = round_robin("ABCD", 1) + ", C 0-1 A, D 1-1 A, C 0-1 B, D 1-1 B"
_PLACES = "clubs = 6\npromoted = 1\npromotion_play_off = 2\n"
_PLACES += "relegation_play_off = 1\nrelegated = 1\n"
_BRACKET = knock_out("joining = [2, 3]")
FORMATS = (
    _PLACES + phases(_BRACKET),
    _PLACES + phases(_BRACKET, meetings=3) + "win = 2\ntie_breaks = ['h2h points', 'goals']",
    _PLACES + phases(_BRACKET) + "cannot_go_up = ['A']",
    _PLACES + phases(groups(3), _BRACKET),
    _PLACES + phases(groups(3, HALVED), _BRACKET),
)
