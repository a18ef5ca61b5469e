"""The matches left: the format says who meets, and fixture lists say where and when."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from homeadv.arrays import Days, Flags, Integers
from homeadv.catalogue.rules import Rules
from homeadv.seasons.ordering import Scores, Standings
from homeadv.seasons.table import Table

if TYPE_CHECKING:
    from homeadv.seasons.season import Season

# The matches left take their share of a typical season, however late the file is.
SEASON_DAYS = 280
NO_DATE = np.datetime64("NaT", "D")


@dataclass(frozen=True)
class Listed:
    """A season's listed fixtures, soonest first and those with no date last."""

    home: Integers
    away: Integers
    dates: Days
    fixture: Integers
    """The row of `Results.fixtures`, counted from 0, or -1."""
    hosted: Flags
    """False on neutral ground."""

    def take(self, chosen: Flags) -> "Listed":
        return Listed(*(column[chosen] for column in vars(self).values()))

    def with_returns(self, first_half: Scores, played: Scores) -> "Listed":
        """Adds the return of each of the first tournament's matches that has not been played."""
        done = set(zip(played.away.tolist(), played.home.tolist(), strict=True))
        done |= set(zip(self.away.tolist(), self.home.tolist(), strict=True))
        pairs = zip(first_half.home.tolist(), first_half.away.tolist(), strict=True)
        due = first_half.take(np.array([pair not in done for pair in pairs], dtype=bool))
        added = (due.away, due.home, *(np.full(len(due.home), it) for it in (NO_DATE, -1, True)))
        return Listed(*map(np.append, vars(self).values(), added))


@dataclass(frozen=True)
class Schedule:
    """Where a season stands and what it has still to play. Clubs go by their number in `clubs`."""

    season: "Season"
    rules: Rules
    played: Scores
    points: Integers
    split: Standings | None
    home: Integers
    away: Integers
    """The matches left whose clubs are known: before the split, or in the groups after it."""
    ground_known: Flags
    """Where it is not, or is neutral, the order of the two clubs means nothing."""
    dates: Days
    fixture: Integers
    """By match, as in `Listed`."""
    unpaired: Integers
    """By club, the matches left against opponents unknown, as with the other conference."""
    days: float
    final: Table | None = None
    """The real table, once nothing is left to decide it."""

    @property
    def clubs(self) -> tuple[str, ...]:
        return self.season.clubs

    @property
    def split_ahead(self) -> bool:
        return bool(self.rules.groups) and self.split is None and len(self.home) > 0

    @property
    def undrawn_matches(self) -> int:
        """Those whose clubs are not known yet."""
        after_split = self.rules.matches - self.rules.regular_matches if self.split_ahead else 0
        return after_split + int(self.unpaired.sum()) // 2

    @property
    def known_left(self) -> Integers:
        """By club, not counting matches after a split that is still ahead."""
        paired = np.bincount(np.append(self.home, self.away), minlength=len(self.clubs))
        return paired + self.unpaired

    @property
    def most_points(self) -> Integers:
        """By club, if it wins all of those."""
        return self.points + self.rules.win * self.known_left

    def draw_unpaired(self, runs: int, rng: np.random.Generator) -> tuple[Integers, Integers]:
        """Home and away clubs by [run, match], for the `unpaired` matches."""
        clubs, conference = np.arange(len(self.clubs)), self.season.conference
        by_conference = clubs if conference is None else np.argsort(conference, kind="stable")
        places = by_conference.repeat(self.unpaired[by_conference])
        matches = len(places) // 2
        # Two conferences owe each other equally many, so each fills one half of the places.
        one = np.tile(places[:matches], (runs, 1))
        other = rng.permuted(np.tile(places[matches : 2 * matches], (runs, 1)), axis=1)
        swap = rng.random((runs, matches)) < 0.5
        return np.where(swap, other, one), np.where(swap, one, other)


def pair_counts(clubs: int, home: Integers, away: Integers) -> Integers:
    """How often each club is at home to each other."""
    return np.bincount(home * clubs + away, minlength=clubs * clubs).reshape(clubs, clubs)


def remaining_schedule(season: "Season") -> Schedule:
    rules, playing = season.rules, ~season.withdrawn & (not season.finished)
    left = season.pairs_left * (playing[:, None] & playing)
    unpaired = np.zeros(len(left), dtype=np.int64)
    if season.conference is not None or rules.has_extra_games(len(left)):
        owed = rules.games(len(left)) - (season.met + season.pairs_left).sum(axis=1)
        unpaired = np.maximum(owed, 0) * playing
    matches = sorted(_take_listed(season, left, unpaired) + _by_format(season, left), key=_pair)
    home, away, known, at = np.array(matches, dtype=np.intp).reshape(-1, 4).T
    to_play = len(home) or unpaired.sum() > 1
    share = season.unplayed / rules.matches / (2 if season.tournament else 1) if to_play else 0
    return Schedule(
        season=season,
        rules=rules,
        played=season.scores,
        points=season.standings.points[0],
        split=season.split,
        home=home,
        away=away,
        ground_known=known.astype(bool),
        dates=np.append(season.listed.dates, NO_DATE)[at],
        fixture=np.append(season.listed.fixture, -1)[at],
        unpaired=unpaired,
        days=SEASON_DAYS * share,
        final=None if to_play else _final_table(season),
    )


# Home, away, whether the ground is known, and the place in `Listed` or -1.
_Match = tuple[int, int, bool, int]


def _pair(match: _Match) -> tuple[int, ...]:
    """An order that owes nothing to the lists, which come and go with the clock."""
    return *sorted(match[:2]), match[0]


def _take_listed(season: "Season", left: Integers, unpaired: Integers) -> list[_Match]:
    """Takes from `left` and `unpaired`. A fixture with no place in the format is left out."""
    taken: list[_Match] = []
    listed, conference = season.listed, season.conference
    for at, pair in enumerate(zip(listed.home.tolist(), listed.away.tolist(), strict=True)):
        home, away = pair
        if left[home, away]:
            left[home, away] = left[away, home] = left[home, away] - 1
        elif unpaired[[home, away]].all() and (
            conference is None or conference[home] != conference[away]
        ):
            unpaired[[home, away]] -= 1
        else:
            continue
        taken.append((home, away, bool(listed.hosted[at]), at))
    return taken


def _by_format(season: "Season", left: Integers) -> list[_Match]:
    """A pair shares each phase's meetings evenly. Nothing says who hosts an odd one."""
    clubs, rules = len(left), season.rules
    unlisted = season.pairs_left == left
    phase, due = season.scores, np.full_like(left, rules.meetings)
    if season.split is not None:
        phase = season.scores.take(season.after_split)
        due = season.met + season.pairs_left - rules.meetings
    hosted = pair_counts(clubs, phase.home, phase.away)
    listed = pair_counts(clubs, season.listed.home, season.listed.away)
    owed = np.clip(due // 2 - hosted - np.where(unlisted, 0, listed), 0, left)
    unknown = np.triu(np.maximum(left - owed - owed.T, 0))
    return [
        (home, away, known, -1)
        for counts, known in ((owed, True), (unknown, False))
        for home, away in np.argwhere(counts).tolist()
        for _ in range(counts[home, away])
    ]


def _final_table(season: "Season") -> Table | None:
    """None while a play-off between clubs that are level on points has no result on record."""
    table, rules = season.table, season.rules
    points = [row.points for row in table.rows]
    level = any(points[place - 1] == points[place] for place in rules.deciders)
    level |= 1 in season.dead_heats
    return None if level and not (rules.decider and season.rulings_apply) else table
