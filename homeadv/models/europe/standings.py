"""Clubs and leagues on the European scale, with intervals."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from homeadv.arrays import Floats, Integers
from homeadv.models.europe.conversion import Conversion
from homeadv.models.europe.terms import Terms
from homeadv.models.ratings.guest_season import ChancesByGap, guest_positions, likely_range
from homeadv.models.ratings.scale import AVERAGE, POINTS_PER_GOAL
from homeadv.models.statistics.interval import INTERVAL
from homeadv.models.statistics.kalman import Normal


@dataclass(frozen=True)
class Parts:
    """What the European strength of some clubs or leagues is made of, a row each."""

    national: Floats
    weights: Floats
    own_variance: Floats

    def average(self, shares: Floats) -> "Parts":
        return Parts(shares @ self.national, shares @ self.weights, shares**2 @ self.own_variance)

    def leads_over(self, others: "Parts", estimate: Normal) -> tuple[Floats, Floats]:
        """By [row, other], the mean and sd in rating points, without the other's own variance."""
        others_weights = np.atleast_2d(others.weights)
        used = np.flatnonzero(self.weights.any(axis=0) | others_weights.any(axis=0))
        ours, theirs, known = self.weights[:, used], others_weights[:, used], _only(used, estimate)
        lead = (self.national + ours @ known.mean)[:, None] - others.national - theirs @ known.mean
        shared = ours @ (known.covariance @ theirs.T)
        variance = known.variance_of(ours)[:, None] - 2 * shared + known.variance_of(theirs)
        sd = np.sqrt(variance.clip(0) + self.own_variance[:, None])
        return POINTS_PER_GOAL * lead, POINTS_PER_GOAL * sd


@dataclass(frozen=True)
class Standings:
    """Matches show only differences, so everything is measured from the average top division."""

    terms: Terms
    clubs: pd.DataFrame
    lineups: pd.DataFrame
    """Both as in `NationalScale`, for every linked country."""

    def of_clubs(self, estimate: Normal) -> pd.DataFrame:
        rated = self._rated(self._parts(self.clubs), estimate)
        return self.clubs[["country", "club", "league"]].join(rated)

    def of_leagues(self, clubs: pd.DataFrame, estimate: Normal) -> pd.DataFrame:
        """The average of each league's clubs."""
        leagues, shares = _league_shares(clubs)
        average = self._parts(clubs.assign(sd=0.0)).average(shares)
        own_variance = average.own_variance + _gap_variance(clubs, leagues, shares)
        return leagues.join(self._rated(replace(average, own_variance=own_variance), estimate))

    def conversion(self, country: str, by_season: dict[int, Normal]) -> Conversion:
        marks = pd.DataFrame({"country": country, "strength": [0.0, 1.0]})
        average, a_goal_better = self.terms.rating_weights(marks)
        weights = np.array([average - self._origin.weights, a_goal_better - average])
        shift, used = np.array([self._origin.national, 0.0]), np.flatnonzero(weights.any(axis=0))
        weights, known = weights[:, used], [_only(used, then) for then in by_season.values()]
        return Conversion(
            np.array([f"{season}-07-01" for season in by_season], dtype="datetime64[D]"),
            np.array([weights @ then.mean - shift for then in known]),
            np.array([weights @ then.covariance @ weights.T for then in known]),
        )

    def finishes(
        self, hosts: Collection[str], estimate: Normal, chances_by_gap: ChancesByGap
    ) -> pd.DataFrame:
        """Where each club would finish in each of these leagues, but for its own."""
        leagues, shares = _league_shares(self.lineups)
        chosen = leagues["league"].isin(hosts).to_numpy()
        leagues, shares, members = leagues[chosen], shares[chosen], self._parts(self.lineups)
        averages = members.average(shares)
        all_rivals = members.leads_over(averages, estimate)
        all_guests = self._parts(self.clubs).leads_over(averages, estimate)
        tables: list[pd.DataFrame] = []
        for at, (country, league) in enumerate(leagues[["country", "league"]].to_numpy()):
            rivals, rival_sds = (figure[shares[at] > 0, at] for figure in all_rivals)
            leads, sds = (figure[:, at] for figure in all_guests)
            places = guest_positions(leads, sds, rivals, rival_sds, chances_by_gap)
            best, middle, worst = likely_range(places).T
            table = self.clubs[["country", "club"]].assign(host_country=country, league=league)
            table = table.assign(size=len(rivals), position=middle, best=best, worst=worst)
            tables.append(table[self.clubs["league"] != league])
        return pd.concat(tables, ignore_index=True)

    def _parts(self, clubs: pd.DataFrame) -> Parts:
        national = clubs["strength"].to_numpy()
        return Parts(national, self.terms.rating_weights(clubs), clubs["sd"].to_numpy() ** 2)

    @cached_property
    def _origin(self) -> Parts:
        highest = self.lineups.groupby("country")["tier"].transform("min")
        top = self.lineups[self.lineups["tier"] == highest]
        return self._parts(top).average(_league_shares(top)[1].mean(axis=0))

    def _rated(self, parts: Parts, estimate: Normal) -> pd.DataFrame:
        lead, sd = (figure[:, 0] for figure in parts.leads_over(self._origin, estimate))
        rating, reach = AVERAGE + lead, INTERVAL * sd
        return pd.DataFrame(
            {"rating": rating, "sd": sd, "low": rating - reach, "high": rating + reach}
        )


def _only(used: Integers, estimate: Normal) -> Normal:
    """Most unknowns are clubs' own terms, which have no weight in a rating."""
    return Normal(estimate.mean[used], estimate.covariance[np.ix_(used, used)])


def _league_shares(clubs: pd.DataFrame) -> tuple[pd.DataFrame, Floats]:
    """The leagues, and by [league, club] each club's share in the league's average."""
    leagues = clubs[["country", "league", "tier"]].drop_duplicates(ignore_index=True)
    member = leagues["league"].to_numpy()[:, None] == clubs["league"].to_numpy()
    return leagues, member / member.sum(axis=1, keepdims=True)


def _gap_variance(clubs: pd.DataFrame, leagues: pd.DataFrame, shares: Floats) -> Floats:
    """The variance of each league's gap to its own country's top division.

    National errors are measured from the top division's average, so there they cancel. Whatever
    more a lower division has is taken as shared by all its clubs.
    """
    national = pd.Series(shares @ clubs["sd"].to_numpy() ** 2)
    in_top = national.groupby(leagues["country"]).transform("first")
    return np.asarray((national - in_top).clip(lower=0))
