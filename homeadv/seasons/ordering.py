"""Turns a season's real scorelines into an order of clubs.

Clubs are numbered from 0. Every array that comes out is (1, clubs), as one run of a simulation
would be. Head-to-head criteria read one mini-league among all the clubs that are level when the
first of them is reached; it is not drawn up again for those that it leaves level.
"""

from dataclasses import dataclass, replace

import numpy as np

from homeadv.arrays import Flags, Integers
from homeadv.catalogue.rules import Rules
from homeadv.seasons.tie_breaks import H2H, at_the_split, counted, gain, per_game


@dataclass(frozen=True)
class Scores:
    """Each array is by match."""

    home: Integers
    away: Integers
    home_goals: Integers
    away_goals: Integers

    def take(self, chosen: Flags) -> "Scores":
        return Scores(*(column[chosen] for column in self.columns))

    @property
    def columns(self) -> tuple[Integers, Integers, Integers, Integers]:
        return self.home, self.away, self.home_goals, self.away_goals


@dataclass(frozen=True)
class Tally:
    played: Integers
    won: Integers
    drawn: Integers
    goals_for: Integers
    goals_against: Integers


@dataclass(frozen=True)
class Standings:
    order: Integers
    """order[0, 0] is the club in first place."""
    place: Integers
    """place[0, club], from 0."""
    points: Integers
    tally: Tally

    def in_order(self, order: Integers) -> "Standings":
        """The same, with the clubs put in another order."""
        return replace(self, order=order[None], place=np.argsort(order)[None])


def rank(
    rules: Rules,
    clubs: int,
    scores: Scores,
    deducted: Integers | int = 0,
    *,
    split: Standings | None = None,
    finished: bool = True,
    lots: Integers | None = None,
) -> Standings:
    """Orders the clubs on all of the season's `scores` and `deducted` points.

    `split` is the standings at which the league split, once it has. A complete tie goes to the
    club with the higher of the `lots`, or else to the one with the lower number.
    """
    sides = _Sides(scores, clubs, rules.win)
    tally = sides.tally()
    points: Integers = sides.total("points") - deducted
    figures: dict[str, Integers] = {"fewer matches": -tally.played}
    keys = []
    if split is not None:
        figures |= at_the_split(rules, split.place, split.points)
        points = points - split.points + figures["points"]
        keys.append(figures["group"])
    keys.append(per_game(points, tally.played) if rules.points_per_game and finished else points)
    mini_leagues = None
    for name in rules.tie_breaks:
        if name.startswith(H2H):
            if mini_leagues is None:
                mini_leagues = _mini_leagues(rules, sides, np.concatenate(keys), finished)
            keys.append(sides.total(name, mini_leagues))
        elif counted([name]):
            keys.append(sides.total(name))
        elif name in figures:
            keys.append(figures[name])
    if lots is not None:
        keys.append(lots[None])
    order = np.lexsort(-np.concatenate(keys[::-1]))[None]
    return Standings(order, np.argsort(order), points, tally)


def group_of_place(rules: Rules) -> Integers:
    """The index in `rules.groups` of each place."""
    return np.repeat(np.arange(len(rules.groups)), [group.clubs for group in rules.groups])


def carried_points(rules: Rules, split: Standings) -> Integers:
    """The points with which each club starts after the split."""
    return at_the_split(rules, split.place, split.points)["points"]


class _Sides:
    """Every match twice: as the home club saw it, and then as the away club did."""

    def __init__(self, scores: Scores, clubs: int, win: int) -> None:
        home, away, home_goals, away_goals = scores.columns
        self.club, self.opponent = np.append(home, away), np.append(away, home)
        self._scored = np.append(home_goals, away_goals)
        self._conceded = np.append(away_goals, home_goals)
        self._away = np.arange(len(self.club)) >= len(home)
        self._clubs, self._win = clubs, win

    def total(self, name: str, among: Flags | bool = True) -> Integers:
        return self.by_club(among * gain(name, self._win, self._scored, self._conceded, self._away))

    def tally(self) -> Tally:
        ours, theirs = self._scored, self._conceded
        columns = (np.ones_like(ours), ours > theirs, ours == theirs, ours, theirs)
        return Tally(*map(self.by_club, columns))

    def by_club(self, values: Integers | Flags) -> Integers:
        return np.bincount(self.club, values, self._clubs).astype(np.int64)[None]


def _mini_leagues(rules: Rules, sides: _Sides, keys: Integers, finished: bool) -> Flags:
    """Which of the `sides` count head to head, for clubs that are level on all these keys."""
    level = (keys[:, :, None] == keys[:, None]).all(axis=0)
    among: Flags = level[sides.club, sides.opponent]
    if finished or rules.head_to_head == "always":
        return among
    met_all = sides.by_club(among) >= (level.sum(axis=1) - 1) * rules.meetings
    ready = (met_all | ~level).all(axis=1) & (rules.head_to_head != "at the end")
    return np.asarray(among & ready[sides.club])
