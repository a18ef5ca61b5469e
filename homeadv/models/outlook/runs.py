"""Plays what is left of a division's season many times over, through any split."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Protocol

import numpy as np

from homeadv.arrays import Flags, Goals, Integers
from homeadv.catalogue.rules import Rules
from homeadv.models.outlook.ledger import Ledger, Matches, add_up, draw_lots, places
from homeadv.models.statistics.sampling import TICKETS, tickets
from homeadv.seasons.schedule import Schedule, pair_counts
from homeadv.seasons.tie_breaks import H2H, at_the_split, counted, ones, per_game

# With this many matches a club or fewer, even the rarest ties are worth resolving in full.
CLOSING_MATCHES = 2
# Unknown opponents are drawn in this many ways, which the runs take in turn.
_DRAWS = 128


class Sides(Protocol):
    """Numbered clubs as they are in each run."""

    def drifted(self, days: float, rng: np.random.Generator) -> "Sides": ...

    def play(
        self,
        home: Integers,
        away: Integers,
        rng: np.random.Generator,
        neutral: bool = False,
        carried: Integers | None = None,
    ) -> tuple[Goals, Goals]:
        """Goals by [run, match], for clubs by [match] or by [run, match].

        `carried` is the home side's lead from a first leg, by [run, match].
        """


@dataclass(frozen=True)
class Finishes:
    """How a season ended, by [run, club]."""

    place: Integers
    """From 0."""
    points: Integers
    earned: Integers
    """The points won in the matches that were left, before any halving."""
    earned_by_split: Integers
    """The part of those that was won before a split that is still ahead."""


class Division:
    """What is the same in every run."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule, self.rules, self.clubs = schedule, schedule.rules, len(schedule.clubs)
        self.closing = schedule.known_left.max() <= CLOSING_MATCHES
        tie_breaks = self.rules.tie_breaks if self.closing else _likely_to_count(self.rules)
        self.criteria = ("group", "per game", "points", *tie_breaks)
        home, away, *goals = schedule.played.columns
        home_goals, away_goals = (side.astype(np.int8)[:, None] for side in goals)
        played = Matches(home, away, home_goals, away_goals, np.zeros((len(home), 1), dtype=bool))
        self.so_far = self.add_up(played)
        if (split := schedule.split) is not None:
            self.so_far |= at_the_split(self.rules, split.place.T, split.points.T)
        self.so_far["points"] = schedule.points.astype(np.int16)[:, None]

    def add_up(self, matches: Matches) -> Ledger:
        return add_up(matches, self.criteria, self.clubs, self.rules.win)

    def play(
        self, timeline: Sequence[Sides], first: int, runs: int, rng: np.random.Generator
    ) -> "Runs":
        """Its clubs are numbered from `first` among the sides, which drift along the `timeline`.

        Matches are shared evenly along it: dated ones in order, and then the others at random.
        """
        schedule = self.schedule
        dealt = np.lexsort((rng.random(len(schedule.home)), schedule.dates))
        home_goals, away_goals = np.empty((2, len(dealt), runs), dtype=np.int8)
        switched = np.zeros(home_goals.shape, dtype=bool)
        for sides, stretch in zip(timeline, np.array_split(dealt, len(timeline)), strict=True):
            home, away = first + schedule.home[stretch], first + schedule.away[stretch]
            home_goals[stretch], away_goals[stretch] = (s.T for s in sides.play(home, away, rng))
            if (unsure := ~schedule.ground_known[stretch]).any():
                rows = stretch[unsure]
                switched[rows] = _tosses(rng, runs, len(rows))
                hosts, guests = sides.play(away[unsure], home[unsure], rng)
                home_goals[rows] += ones(switched[rows]) * (guests.T - home_goals[rows])
                away_goals[rows] += ones(switched[rows]) * (hosts.T - away_goals[rows])
        matches = Matches(schedule.home, schedule.away, home_goals, away_goals, switched)
        added = self.add_up(matches)
        if schedule.unpaired.sum() > 1:
            for name, gains in self._unpaired(
                timeline[len(timeline) // 2], first, runs, rng
            ).items():
                added[name] += gains
        return Runs(
            division=self,
            matches=matches,
            ledger={name: figures + added.get(name, 0) for name, figures in self.so_far.items()},
            rematches=self._rematches(timeline[-1], first, runs, rng),
            lots=draw_lots(self.clubs, runs, rng),
        )

    def _unpaired(self, sides: Sides, first: int, runs: int, rng: np.random.Generator) -> Ledger:
        """What clubs gain from opponents who have to be drawn. None is counted head to head."""
        draws = self.schedule.draw_unpaired(_DRAWS, rng)
        home, away = (side[np.arange(runs) % _DRAWS] for side in draws)
        home_goals, away_goals = sides.play(first + home, first + away, rng)
        matches = Matches(home, away, home_goals, away_goals, np.zeros((1, 1), dtype=bool))
        cells = (np.stack([home, away]) * runs + np.arange(runs)[:, None]).ravel()
        return {
            name: np.bincount(
                cells, np.ravel(matches.gains(name, self.rules.win)), self.clubs * runs
            )
            .reshape(self.clubs, runs)
            .astype(np.int16)
            for name in counted(self.criteria)
            if not name.startswith(H2H)
        }

    def _rematches(
        self, sides: Sides, first: int, runs: int, rng: np.random.Generator
    ) -> dict[int, Ledger]:
        """For each number of meetings after the split, what [club, opponent, run] would gain.

        Every pair plays, so that a run whose groups are changed keeps the rest of its luck.
        """
        if not self.schedule.split_ahead:
            return {}
        numbers = {group.meetings for group in self.rules.groups} - {0}
        legs, clubs = (max(numbers, default=0) + 1) // 2, self.clubs
        home, away = np.tile(np.divmod(np.arange(clubs**2), clubs), legs)
        goals = (side.T for side in sides.play(first + home, first + away, rng))
        matches = Matches(home, away, next(goals), next(goals), np.zeros((1, 1), dtype=bool))
        hosts = ones(self._odd_hosts(runs, rng)) if any(n % 2 for n in numbers) else 0
        rematches: dict[int, Ledger] = {meetings: {} for meetings in numbers}
        for name in counted(self.criteria):
            at_home, on_the_road = (
                gains.reshape(legs, clubs, clubs, runs)
                for gains in matches.gains(name, self.rules.win)
            )
            for meetings, gained in rematches.items():
                held = [*[1] * (meetings // 2), *[hosts] * (meetings % 2)]
                each = (
                    at_home[leg] * share + (on_the_road[leg] * share).swapaxes(0, 1)
                    for leg, share in enumerate(held)
                )
                gained[name] = reduce(np.add, each)
        return rematches

    def _odd_hosts(self, runs: int, rng: np.random.Generator) -> Flags:
        """By [club, opponent, run]. It is the one that has hosted the other less, or is drawn."""
        toss = _tosses(rng, runs, self.clubs**2).reshape(self.clubs, self.clubs, runs)
        upper = np.triu(np.ones((self.clubs, self.clubs), dtype=bool))[:, :, None]
        drawn = (upper & toss) | (~upper & ~toss.swapaxes(0, 1))
        owed = self.hosting_owed[:, :, None]
        return np.asarray((owed > 0) | ((owed == 0) & drawn))

    @cached_property
    def hosting_owed(self) -> Integers:
        """By [club, opponent]: how many more of their meetings the opponent is known to host."""
        schedule, known = self.schedule, self.schedule.ground_known
        hosted = pair_counts(self.clubs, schedule.played.home, schedule.played.away)
        hosted += pair_counts(self.clubs, schedule.home[known], schedule.away[known])
        return hosted.T - hosted

    @cached_property
    def games(self) -> Integers:
        """By [club, 1], before any split that is still ahead."""
        played = np.append(self.schedule.played.home, self.schedule.played.away)
        return (np.bincount(played, minlength=self.clubs) + self.schedule.known_left)[:, None]


@dataclass(frozen=True)
class Runs:
    """A batch of them, with all the luck that is needed to rank them again."""

    division: Division
    matches: Matches
    ledger: Ledger
    """After the matches whose clubs are known."""
    rematches: dict[int, Ledger]
    lots: Goals

    def finish(self) -> Finishes:
        division, rules, ledger = self.division, self.division.rules, self.ledger
        if rules.points_per_game and np.ptp(division.games):
            ledger = ledger | {"per game": per_game(ledger["points"], division.games)}
        criteria = [
            name for name in division.criteria if name != "points" or "per game" not in ledger
        ]
        place = places(rules, ledger, criteria, self.lots)
        earned = by_split = ledger["points"] - division.so_far["points"]
        if division.schedule.split_ahead:
            ledger = ledger | at_the_split(rules, place, ledger["points"])
            carried = ledger["points"]
            ledger = self._with_rematches(ledger)
            place = places(rules, ledger, criteria, self.lots)
            earned = np.asarray(by_split + ledger["points"] - carried)
        return Finishes(place.T, ledger["points"].T, earned.T, by_split.T)

    def _with_rematches(self, ledger: Ledger) -> Ledger:
        group, ledger = ledger["group"], dict(ledger)
        others = ~np.eye(len(group), dtype=bool)[:, :, None]
        together = (group[:, None] == group) & others
        for meetings, gained in self.rematches.items():
            playing = np.zeros(group.shape, dtype=bool)
            for number, one in enumerate(self.division.rules.groups):
                if one.meetings == meetings:
                    playing |= group == -number
            meet = ones(
                together if len(self.rematches) == 1 and playing.all() else together & playing
            )
            for name, gains in gained.items():
                won = meet * gains
                total = won if name.startswith(H2H) else won.sum(axis=1, dtype=np.int8)
                ledger[name] = ledger[name] + total
        return ledger


def _likely_to_count(rules: Rules) -> tuple[str, ...]:
    """Clubs are hardly ever level on goals for and against as well as on points."""
    for end in range(len(rules.tie_breaks)):
        if {"goal difference", "goals"} <= set(rules.tie_breaks[:end]):
            return rules.tie_breaks[:end]
    return rules.tie_breaks


def _tosses(rng: np.random.Generator, runs: int, items: int) -> Flags:
    return tickets(rng, runs, items).T < TICKETS // 2
