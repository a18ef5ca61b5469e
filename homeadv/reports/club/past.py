"""A club's seasons, its old names, and what the site said about it at the time."""

import datetime
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from slugify import slugify

from homeadv.models.evaluation.published import CLUB_AND_DAY, Published
from homeadv.models.statistics.comparison import chance_first_is_best
from homeadv.models.statistics.interval import Estimate
from homeadv.reports.ratings import CountryRatings
from homeadv.results.matches import Club
from homeadv.seasons.table import Row, Table

FULL_SEASON = 15
"""Matches. With fewer, a season's mean rating is mostly the season before's."""
_RECORDED = ("title", "promotion", "relegation")


@dataclass(frozen=True)
class Finish:
    """A club's part in one season, finished or not."""

    name: str
    tier: int
    table: Table
    row: Row
    rating: Estimate | None
    """Its average. None in a short season, and in the first of the data, while ratings settle."""
    titles: tuple[str, ...]
    """The tournaments that it won, by name; "" is the season as a whole."""
    overall: bool
    """The table adds up conferences or tournaments that had tables of their own."""

    @property
    def official(self) -> bool:
        return not self.table.table_of_results


class BestSide(NamedTuple):
    best: Finish
    sure: float
    """That `best` really was the strongest."""


class OldName(NamedTuple):
    name: str
    last_season: int


class Said(NamedTuple):
    published: datetime.date
    rating: float | None
    """None if it was on another scale than today's."""
    chances: dict[str, float]


def finishes(ratings: CountryRatings) -> dict[str, list[Finish]]:
    """By club, oldest first."""
    found, results = defaultdict(list), ratings.analysis.results
    seasons = sorted(ratings.analysis.seasons.values(), key=lambda season: season.year)
    for season in seasons:
        name, tier = results.season_name(season.year), results.country.codes.index(season.league)
        contests = [one.table for one in season.contests]
        overall = bool(season.tournaments or season.conference_names)
        for row in season.table.rows:
            rated = row.played >= FULL_SEASON and season.year > seasons[0].year
            rating = (
                ratings.by_season.get((season.league, season.year, row.club)) if rated else None
            )
            titles = tuple(table.name for table in contests if table.champion == row.club)
            found[row.club].append(Finish(name, tier, season.table, row, rating, titles, overall))
    return found


def best_finishes(seasons: Sequence[Finish]) -> list[Finish]:
    """Every season that equals the highest place in the highest division. One alone is no best."""
    over = [one for one in seasons if one.titles or (one.table.finished and one.official)]
    if len(over) < 2:
        return []

    def height(one: Finish) -> tuple[int, int]:
        return one.tier, 0 if one.titles else one.row.position

    highest = min(map(height, over))
    return [one for one in over if height(one) == highest]


def best_side(seasons: Sequence[Finish]) -> BestSide | None:
    rated = sorted(((one.rating, one) for one in seasons if one.rating), key=lambda x: -x[0].value)
    if len(rated) < 2:
        return None
    sure = chance_first_is_best([one.value for one, _ in rated], [one.sd for one, _ in rated])
    return BestSide(rated[0][1], sure)


def old_names(sides: pd.DataFrame, clubs: Mapping[str, Club]) -> dict[str, list[OldName]]:
    """Names that the source has stopped using, but for those that only shorten today's."""
    last = sides.groupby(["club", "spelling"], as_index=False)["season"].max()
    dropped = last[last["season"] < last.groupby("club")["season"].transform("max")]
    found = defaultdict(list)
    for club, spelling, season in dropped.itertuples(index=False):
        today = slugify(f"{clubs[club].name} {club}")
        if any(len(word) > 3 and word not in today for word in slugify(spelling).split("-")):
            found[club].append(OldName(spelling, season))
    return found


def unlike_names(names: Sequence[str], club: Club) -> list[str]:
    """Those that a reader would not take for this club's, as Steaua is FCSB's."""
    own = [word[:4] for word in slugify(club.name).split("-") if len(word) > 2]
    return [name for name in names if not any(word in slugify(name) for word in own)]


def what_we_said(
    published: Published, clubs: Mapping[str, Club], scale: str
) -> dict[str, list[Said]]:
    """By club, newest first."""
    said, found = published.respelt(clubs).thinned(), defaultdict(list)
    for row in said.ratings.merge(said.chances, "left", on=CLUB_AND_DAY).to_dict("records")[::-1]:
        chances = {key: row[f"p_{key}"] for key in _RECORDED if not math.isnan(row[f"p_{key}"])}
        rating = row["rating"] if row.get("scale") == scale else None
        if chances or rating is not None:
            found[row["club"]].append(Said(row["published"].date(), rating, chances))
    return found
