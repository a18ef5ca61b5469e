"""Puts the linked countries on one scale.

Assumes that a match's goal margin is normal about the gap in European strength plus home
advantage, and that the leading clubs, who play in Europe, speak for the rest of their country.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from homeadv.arrays import Floats
from homeadv.models.europe.conversion import Conversion
from homeadv.models.europe.learning import chances_of, learn, with_hindsight
from homeadv.models.europe.national import NationalScale, rated_matches, side_of
from homeadv.models.europe.settings import TUNED
from homeadv.models.europe.standings import Standings
from homeadv.models.europe.terms import HOME, Terms
from homeadv.models.evaluation.scoring import CHANCES, is_tuning, outcomes, ranked_probability
from homeadv.models.ratings import POINTS_PER_GOAL
from homeadv.models.statistics.kalman import Normal
from homeadv.results.europe import EUROPE, CupResults
from homeadv.results.matches import Notice

MOST_HOSTS = 40
"""Clubs are placed in this many of the strongest leagues, which is more than the catalogue has."""


@dataclass(frozen=True)
class Chances:
    home_advantage: float
    """In goals."""
    variance: float
    """Of the expected margin in a typical recent match."""

    def __call__(self, gaps: ArrayLike, neutral: bool = False) -> Floats:
        """Home win, draw and away win, by the home club's lead in European rating."""
        margin = np.asarray(gaps) / POINTS_PER_GOAL + (0 if neutral else self.home_advantage)
        return chances_of(margin, self.variance, TUNED)


@dataclass(frozen=True)
class Europe:
    """Ratings come as rating, sd, low and high, in national ratings' points, with 90% intervals."""

    countries: tuple[str, ...]
    conversions: dict[str, Conversion]
    """For each of them."""
    last_match: date
    last_matches: dict[str, date]
    """Each country's latest linked match."""
    clubs: pd.DataFrame
    """Best first: country, club, league, its rating, rank, and its linked matches."""
    leagues: pd.DataFrame
    """Best first: country, league, tier, its average, rank, and its country's linked matches."""
    seasons: pd.DataFrame
    """country, league, season and each top division's average, with hindsight."""
    finishes: pd.DataFrame
    """country, club, host_country, league, size, and the position with its best and worst."""
    forecasts: pd.DataFrame
    """league, season, date, home, away and the chances, in the source's spellings."""
    results: pd.DataFrame
    """CUP_COLUMNS: the matches between linked clubs."""
    scores: pd.DataFrame
    """tuning, first_season, last_season, matches, and the mean scores ours and base_rates."""
    notices: tuple[Notice, ...]
    chances: Chances

    @property
    def matches(self) -> int:
        return len(self.forecasts)


def rate_europe(cups: CupResults, scales: Sequence[NationalScale]) -> Europe | None:
    """None unless matches link at least two of these countries."""
    scales = [scale for scale in scales if len(scale.lineups)]
    if cups.matches.empty or len(scales) < 2:
        return None
    matches = rated_matches(cups.matches, scales)
    abroad = matches[matches["rated"] & (matches["home_country"] != matches["away_country"])]
    linked = sorted({*abroad["home_country"], *abroad["away_country"]})
    if not linked:
        return None
    # Threaded linear algebra would make the last digits depend on the number of cores.
    with threadpool_limits(1):
        return _rate(
            matches,
            [scale for scale in scales if scale.country in linked],
            _broken_links(cups.matches, scales),
            cups.matches[(cups.matches["home"] != "") & (cups.matches["away"] != "")],
        )


def _rate(
    evidence: pd.DataFrame,
    scales: list[NationalScale],
    notices: tuple[Notice, ...],
    results: pd.DataFrame,
) -> Europe:
    """Every match teaches. Only those between rated clubs of these countries are forecast."""
    countries = tuple(scale.country for scale in scales)
    linked = evidence["rated"] & evidence["home_country"].isin(countries)
    matches = evidence[linked].reset_index(drop=True)
    clubs = pd.concat([scale.clubs for scale in scales], ignore_index=True)
    lineups = pd.concat([scale.lineups for scale in scales], ignore_index=True)
    terms = Terms.of(evidence, TUNED)
    learnt = learn(evidence, terms, int(lineups["season"].max()))
    now = learnt.by_season[max(learnt.by_season)]
    smoothed = with_hindsight(learnt.by_season, terms)
    standings = Standings(terms, clubs, lineups)
    variance = learnt.variance[linked]
    chances = chances_of(learnt.margin[linked], variance, TUNED)
    recent = matches["season"] == matches["season"].max()
    by_gap = Chances(float(now.mean[HOME]), float(variance[recent].mean()))
    names = matches[["league", "season", "date", "source_home", "source_away"]]
    by_club, by_country = _matches_played(matches)
    leagues = _ranked(standings.of_leagues(lineups, now), by_country, ["country"])
    return Europe(
        countries=countries,
        conversions={country: standings.conversion(country, smoothed) for country in countries},
        last_matches=_last_matches(matches),
        last_match=matches["date"].max().date(),
        clubs=_ranked(standings.of_clubs(now), by_club, ["country", "club"]),
        leagues=leagues,
        seasons=_top_leagues_by_season(standings, scales, smoothed, matches),
        finishes=standings.finishes(leagues["league"][:MOST_HOSTS], now, by_gap),
        forecasts=names.rename(columns={"source_home": "home", "source_away": "away"}).join(
            pd.DataFrame(chances, columns=CHANCES)
        ),
        results=results,
        scores=_scores(matches, chances),
        notices=notices,
        chances=by_gap,
    )


def _last_matches(matches: pd.DataFrame) -> dict[str, date]:
    countries = matches[["home_country", "away_country"]].to_numpy().ravel()
    return dict(zip(countries, matches["date"].dt.date.repeat(2), strict=True))


Tally = Counter[tuple[str, ...]]


def _matches_played(matches: pd.DataFrame) -> tuple[Tally, Tally]:
    by_club: Tally = Counter()
    by_country: Tally = Counter()
    columns = ["home_country", "home", "away_country", "away"]
    for home_country, home, away_country, away in matches[columns].to_numpy():
        by_club.update([(home_country, home), (away_country, away)])
        by_country.update({(home_country,), (away_country,)})
    return by_club, by_country


def _ranked(table: pd.DataFrame, played: Tally, key: list[str]) -> pd.DataFrame:
    table = table.sort_values("rating", ascending=False, kind="stable", ignore_index=True)
    return table.assign(
        rank=table.index + 1, matches=[played[tuple(row)] for row in table[key].to_numpy()]
    )


def _top_leagues_by_season(
    standings: Standings,
    scales: list[NationalScale],
    smoothed: dict[int, Normal],
    matches: pd.DataFrame,
) -> pd.DataFrame:
    top = pd.concat([*(scale.past for scale in scales), standings.lineups], ignore_index=True)
    top = top[top["tier"] == 0]
    first_linked = pd.concat(
        side_of(matches, side).assign(season=matches["season"]) for side in ("home", "away")
    )
    top = top[top["season"] >= top["country"].map(first_linked.groupby("country")["season"].min())]
    tables = [
        standings.of_leagues(top[top["season"] == season], estimate).assign(season=season)
        for season, estimate in smoothed.items()
        if (top["season"] == season).any()
    ]
    return pd.concat(tables, ignore_index=True).drop(columns="tier")


def _scores(matches: pd.DataFrame, chances: Floats) -> pd.DataFrame:
    happened = outcomes(matches["home_goals"], matches["away_goals"])
    # Base rates are the shares on earlier dates, starting from one result of each kind.
    earlier = matches["date"].searchsorted(matches["date"])
    counts = (np.cumsum(happened, axis=0) - happened)[earlier] + 1
    scored = matches[["season"]].assign(
        tuning=is_tuning(matches["season"]),
        ours=ranked_probability(chances, happened),
        base_rates=ranked_probability(counts / counts.sum(axis=1, keepdims=True), happened),
    )
    return scored.groupby("tuning", sort=False, as_index=False).agg(
        first_season=("season", "min"),
        last_season=("season", "max"),
        matches=("season", "size"),
        ours=("ours", "mean"),
        base_rates=("base_rates", "mean"),
    )


def _broken_links(matches: pd.DataFrame, scales: list[NationalScale]) -> tuple[Notice, ...]:
    """A link breaks when a club's canonical spelling changes."""
    known = {scale.country: {"", *scale.history["club"].unique()} for scale in scales}
    broken = {
        (name, club)
        for side in ("home", "away")
        for name, country, club in matches[[f"source_{side}", f"{side}_country", side]].to_numpy()
        if country in known and club not in known[country]
    }
    return tuple(
        Notice(EUROPE, "Club not linked", f"{name} is linked to {club}, which has no results.")
        for name, club in sorted(broken)
    )
