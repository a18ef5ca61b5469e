"""Ranks a batch of runs again with one score changed, and all its other luck as it was."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from homeadv.arrays import Goals, Integers
from homeadv.models.outlook.ledger import Matches
from homeadv.models.outlook.runs import Runs
from homeadv.seasons.tie_breaks import H2H, counted, ones

# One changed score moves no figure by more than this.
_SLACK = 32


class Rerank(Protocol):
    place: Integers
    """By [club, run], with no score changed."""

    def with_score(self, match: int, home_goals: Goals, away_goals: Goals) -> Integers:
        """The places by [club, run], given that match's goals by run."""


def rerank(runs: Runs) -> Rerank:
    division = runs.division
    head_to_head = any(name.startswith(H2H) for name in division.criteria)
    special = division.schedule.split_ahead or division.rules.deciders
    return _InFull(runs) if special or (division.closing and head_to_head) else _PairByPair(runs)


def _changes(runs: Runs, match: int, home_goals: Goals, away_goals: Goals) -> dict[str, Goals]:
    """By criterion, what the new score adds for [the home and the away club, run]."""
    was, win = runs.matches, runs.division.rules.win
    both = Matches(
        was.home[[match, match]],
        was.away[[match, match]],
        np.stack([home_goals, was.home_goals[match]]),
        np.stack([away_goals, was.away_goals[match]]),
        was.switched[match],
    )
    gains = {name: np.stack(both.gains(name, win)) for name in counted(runs.division.criteria)}
    return {name: gained[:, 0] - gained[:, 1] for name, gained in gains.items()}


class _InFull:
    def __init__(self, runs: Runs) -> None:
        self._runs = replace(runs, ledger={name: it.copy() for name, it in runs.ledger.items()})
        self.place: Integers = runs.finish().place.T

    def with_score(self, match: int, home_goals: Goals, away_goals: Goals) -> Integers:
        runs = self._runs
        pair = [runs.matches.home[match], runs.matches.away[match]]
        changes = _changes(runs, match, home_goals, away_goals)
        rows = {name: (pair, pair[::-1]) if name.startswith(H2H) else pair for name in changes}
        for name, change in changes.items():
            runs.ledger[name][rows[name]] += change
        place = runs.finish().place.T
        for name, change in changes.items():
            runs.ledger[name][rows[name]] -= change
        return place


class _PairByPair:
    """Compares only the match's two clubs with the rest, which is several times as fast.

    Head-to-head records are read between two clubs at a time, though three may be level.
    """

    def __init__(self, runs: Runs) -> None:
        self._runs, self._weights = runs, {}
        names = [name for name in runs.division.criteria if name in runs.ledger]
        self._mutual = [name for name in names if name.startswith(H2H)]
        # One number sorts as all the other criteria do. Head to head adds to it for each pair.
        weight, self._edge_weight = len(runs.lots), 0
        for name in reversed(names):
            if name not in self._mutual:
                self._weights[name] = weight
                weight *= int(np.ptp(runs.ledger[name])) + 2 * _SLACK
            elif name == self._mutual[0]:
                self._edge_weight, weight = weight, 2 * weight
        self._type: type[np.int32 | np.int64] = np.int32 if weight < 2**30 else np.int64
        self._key: Integers = runs.lots.astype(self._type)
        for name, weight in self._weights.items():
            figures = runs.ledger[name]
            self._key += (figures - figures.min()) * self._type(weight)
        self._above = [self._beaten(self._key, club) for club in range(len(self._key))]
        self.place: Integers = np.sum(self._above, axis=0, dtype=np.int8)

    def with_score(self, match: int, home_goals: Goals, away_goals: Goals) -> Integers:
        home, away = self._runs.matches.home[match], self._runs.matches.away[match]
        changes, key = _changes(self._runs, match, home_goals, away_goals), self._key.copy()
        for name in changes.keys() & self._weights.keys():
            key[[home, away]] += changes[name] * self._type(self._weights[name])
        by_home, by_away = self._beaten(key, home), self._beaten(key, away)
        if self._mutual:
            leads = [
                self._runs.ledger[name][home, away]
                - self._runs.ledger[name][away, home]
                + (changes[name][0] - changes[name][1])
                for name in self._mutual
            ]
            by_home[away] = key[home] + self._edge(leads) > key[away]
            by_away[home] = 1 - by_home[away]
        moved = (by_home - self._above[home]) + (by_away - self._above[away])
        place: Integers = self.place + moved
        for club, beaten in ((home, by_home), (away, by_away)):
            place[club] = len(key) - 1 - beaten.sum(axis=0, dtype=np.int8)
        return place

    def _beaten(self, key: Integers, club: int) -> Goals:
        """By [other club, run]: 1 where this one finishes above it."""
        if not self._mutual:
            return ones(key[club] > key)
        mutual = (self._runs.ledger[name] for name in self._mutual)
        return ones(key[club] + self._edge([it[club] - it[:, club] for it in mutual]) > key)

    def _edge(self, leads: list[Integers]) -> Integers:
        """The first of the head-to-head leads that is not zero decides."""
        sign = np.zeros(leads[0].shape, dtype=np.int8)
        for lead in leads:
            sign += ones(sign == 0) * (ones(lead > 0) - ones(lead < 0))
        return sign * self._type(self._edge_weight)
