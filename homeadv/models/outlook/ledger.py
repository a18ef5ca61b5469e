"""Adds up and ranks thousands of simulated tables at once.

It counts what `seasons.ordering` counts for a real table, and a test holds their orders together.
Runs are the last axis of every array here, and figures are small integers, which is what makes it
some ten times as fast.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Flags, Goals, Integers
from homeadv.catalogue.rules import Rules
from homeadv.seasons.tie_breaks import H2H, counted, gain, ones


@dataclass(frozen=True)
class Matches:
    home: Integers
    away: Integers
    """By match."""
    home_goals: Goals
    away_goals: Goals
    switched: Flags
    """By [match, run], like the goals: the club called `away` was drawn as the host."""

    def gains(self, name: str, win: int) -> tuple[Goals, Goals]:
        """What each match adds to a criterion, for the `home` and the `away` club."""
        ours, theirs, away = self.home_goals, self.away_goals, self.switched
        return gain(name, win, ours, theirs, away), gain(name, win, theirs, ours, ~away)


Ledger = dict[str, Integers]
"""By criterion: totals by [club, run], or by [club, opponent, run] for one that is head to head."""


def add_up(matches: Matches, criteria: Iterable[str], clubs: int, win: int) -> Ledger:
    sides = np.append(matches.home, matches.away).astype(np.intp)
    opponents = np.append(matches.away, matches.home)
    runs = matches.home_goals.shape[1]
    nothing = np.zeros((1, runs), dtype=np.int8)
    own, mutual = _slots(sides, clubs), None
    ledger = {}
    for name in counted(criteria):
        gains = np.concatenate([*matches.gains(name, win), nothing])
        if name.startswith(H2H):
            mutual = _slots(sides * clubs + opponents, clubs**2) if mutual is None else mutual
            ledger[name] = gains[mutual].sum(axis=1, dtype=np.int16).reshape(clubs, clubs, runs)
        else:
            ledger[name] = gains[own].sum(axis=1, dtype=np.int16)
    return ledger


def _slots(owner: Integers, owners: int) -> Integers:
    """By owner, the rows that are its own, filled up with the row after the last."""
    rows, counts = np.argsort(owner, kind="stable"), np.bincount(owner, minlength=owners)
    slots = np.full((owners, counts.max()), len(owner))
    slots[np.arange(counts.max()) < counts[:, None]] = rows
    return slots


def draw_lots(clubs: int, runs: int, rng: np.random.Generator) -> Goals:
    """An order of the clubs in each run. Each is also used backwards, so no toss is biased."""
    orders = rng.permuted(np.tile(np.arange(clubs, dtype=np.int8), (61, 1)), axis=1).T
    both_ways = np.concatenate([orders, clubs - 1 - orders], axis=1)
    return np.tile(both_ways, -(-runs // both_ways.shape[1]))[:, :runs]


def places(rules: Rules, ledger: Ledger, criteria: Iterable[str], lots: Goals) -> Goals:
    """By [club, run], from 0. Criteria that the ledger lacks leave clubs level."""
    key: Integers = np.zeros(lots.shape, dtype=np.int32)
    span, level = 1, None
    for name in filter(ledger.__contains__, criteria):
        figures = ledger[name]
        if name.startswith(H2H):
            level = ones(key[:, None] == key) if level is None else level
            figures = (level * figures).sum(axis=1, dtype=np.int16)
        key, span = _refined(key, span, figures)
    place = _above(_refined(key, span, lots)[0])
    for line in rules.deciders:
        place = _after_decider(place, line, ledger["points"], lots)
    return place


def _refined(key: Integers, span: int, figures: Integers) -> tuple[Integers, int]:
    """A key that sorts as `key` does, and then by `figures`, and how many values it can take."""
    lowest = int(figures.min())
    values = int(figures.max()) - lowest + 1
    if span * values >= 2**31:
        key, span = len(key) - 1 - _above(key).astype(np.int32), len(key)
    key = key * values
    key += figures - lowest
    return key, span * values


def _above(key: Integers) -> Goals:
    """How many clubs have a higher key."""
    return np.asarray(ones(key[:, None] > key).sum(axis=0, dtype=np.int8))


def _after_decider(place: Goals, line: int, points: Integers, lots: Goals) -> Goals:
    """Two clubs level on points over a whole season are taken to be evenly matched."""
    side = ones(place == line - 1) - ones(place == line)
    level = (side * points).sum(axis=0, dtype=np.int16) == 0
    upset = level & ((side * lots).sum(axis=0, dtype=np.int8) < 0)
    return place + side * ones(upset)
