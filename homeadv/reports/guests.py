"""Where clubs would finish in leagues that are not their own."""

import math
from collections import defaultdict
from typing import NamedTuple

from homeadv.reports.analysis import Analysis
from homeadv.reports.club.race import Places
from homeadv.reports.ratings import CountryRatings


class Guest(NamedTuple):
    """A club as it is today, in place of that league's weakest."""

    club: str
    league: str
    places: Places
    p_safe: float | None = None
    """Of avoiding automatic relegation. None abroad, and where nobody goes down."""


def one_division_up(analysis: Analysis) -> dict[tuple[str, str], Guest]:
    """By their own league and club."""
    return {
        (row["league"], row["club"]): Guest(
            row["club"],
            row["above"],
            Places(row["best"], row["finish"], row["worst"]),
            None if math.isnan(row["p_safe"]) else row["p_safe"],
        )
        for row in analysis.step_up.to_dict("records")
    }


def guests_abroad(ratings: CountryRatings) -> dict[str, list[Guest]]:
    """By club, strongest league first."""
    found: dict[str, list[Guest]] = defaultdict(list)
    if europe := ratings.europe:
        slug, finishes = ratings.analysis.results.country.slug, europe.finishes
        ours = finishes[finishes["country"].isin([slug])]
        ours = ours[ours["host_country"] != slug]
        ours = europe.leagues[["league"]].merge(ours, on="league")
        columns = ["club", "league", "best", "position", "worst"]
        for club, league, *places in ours[columns].itertuples(index=False):
            found[club].append(Guest(club, league, Places(*places)))
    return found
