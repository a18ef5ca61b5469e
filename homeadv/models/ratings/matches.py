"""A country's matches as the arrays that every part of the ratings works on."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from homeadv.arrays import Flags, Floats, Integers
from homeadv.results.matches import Results

COUNTED = ("goals", "half_time", "shots", "on_target", "corners", "reds", "xg")
_DAYS = 1 << 24


class Timeline:
    """Finds the matches of each league, club or pair by date. An entry is a place in `owners`."""

    def __init__(self, owners: Integers, days: Integers) -> None:
        stamps = owners * _DAYS + days
        self.order = np.argsort(stamps, axis=None, kind="stable")
        """The entries by owner, and then by date."""
        in_order = stamps.ravel()[self.order]
        self.continues: Flags = np.diff(in_order) < _DAYS // 2
        """In that order, whether the next entry has the same owner."""
        # The first belongs to nobody, so that every search finds something before it.
        self._stamps, self._entries = np.append(-_DAYS, in_order), np.append(-1, self.order)
        self.mornings, self.nights = np.empty((2, *owners.shape), np.int64)
        """For each entry, its owner's latest before that day, and by the end of it."""
        self.mornings.flat[self.order] = self._latest_before(in_order)
        self.nights.flat[self.order] = self._latest_before(in_order + 1)

    def latest_before(self, owners: ArrayLike, days: ArrayLike) -> Integers:
        """The entry, or -1 if there is none."""
        return self._latest_before(np.asarray(owners) * _DAYS + np.asarray(days))

    def _latest_before(self, stamps: Integers) -> Integers:
        latest = np.searchsorted(self._stamps, stamps) - 1
        return np.where(stamps - self._stamps[latest] < _DAYS // 2, self._entries[latest], -1)


@dataclass(frozen=True)
class Matches:
    codes: tuple[str, ...]
    clubs: tuple[str, ...]
    """In order of first appearance."""
    sides: Integers
    """By [match, home or away]: positions in `clubs`."""
    day: Integers
    tier: Integers
    """Positions in `codes`."""
    season: Integers
    margin: Integers
    played: Flags
    """False for awarded results, which teach nothing."""
    in_table: Flags
    hosted: Flags
    """False on neutral ground."""
    closed_doors: Flags
    counts: dict[str, Floats]
    """Each of COUNTED by [home or away, match], NaN where the file has none."""

    @cached_property
    def by_league(self) -> Timeline:
        return Timeline(self.tier, self.day)

    @cached_property
    def by_club(self) -> Timeline:
        return Timeline(self.sides, self.day[:, None])

    @cached_property
    def by_pair(self) -> Timeline:
        return Timeline(self.pair_of(*self.sides.T), self.day)

    @cached_property
    def rounds_gone(self) -> Floats:
        """By match: how many its sides have already played that season, on average."""
        order, entry = self.by_club.order, np.arange(self.sides.size)
        same = self.by_club.continues & (np.diff(self.season[order // 2]) == 0)
        gone = np.empty(self.sides.shape)
        gone.flat[order] = entry - np.maximum.accumulate(entry * np.append(True, ~same))
        return np.asarray(gone.mean(axis=1))

    def pair_of(self, clubs: Integers, others: Integers) -> Integers:
        """A number for any two clubs, whichever is at home."""
        return np.asarray(np.minimum(clubs, others) * len(self.clubs) + np.maximum(clubs, others))


def as_arrays(results: Results) -> Matches:
    table, codes = results.matches, results.country.codes
    sides, clubs = pd.factorize(table[["home", "away"]].to_numpy().ravel())
    return Matches(
        codes=codes,
        clubs=tuple(clubs),
        sides=sides.reshape(-1, 2).astype(np.int64),
        day=table["date"].to_numpy().astype("datetime64[D]").astype(np.int64),
        tier=pd.Index(codes).get_indexer(pd.Index(table["league"])).astype(np.int64),
        season=table["season"].to_numpy(),
        margin=(table["home_goals"] - table["away_goals"]).to_numpy(),
        played=~table["awarded"].to_numpy(),
        in_table=table["in_table"].to_numpy(),
        hosted=~table["neutral"].to_numpy(),
        closed_doors=table["closed_doors"].to_numpy(),
        counts={
            name: np.array([table[f"home_{name}"], table[f"away_{name}"]], float)
            for name in COUNTED
        },
    )


def day_number(day: date) -> int:
    return (day - date(1970, 1, 1)).days


def runs_of(values: Integers) -> list[slice]:
    """Each stretch of equal values."""
    edges = [0, *(np.flatnonzero(np.diff(values)) + 1).tolist(), len(values)]
    return [slice(start, stop) for start, stop in pairwise(edges) if stop > start]
