"""How each result of a coming match moves every club's chances.

Each run is ranked again with that match's two other results, and with all its other luck as it
was. So a run that the match cannot change adds no noise, and a club that it cannot touch gets no
swing. A match is given more runs until its widest swing is known well enough.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from homeadv.arrays import Flags, Floats, Integers
from homeadv.models.outlook.rerank import rerank
from homeadv.models.outlook.runs import Division, Finishes, Runs
from homeadv.models.outlook.simulation import BATCH, timeline
from homeadv.models.outlook.worth import Worth
from homeadv.models.ratings import Belief
from homeadv.models.ratings.forecast import OUTCOME
from homeadv.models.ratings.strengths import equally_likely, goals_of
from homeadv.models.statistics.sampling import TICKETS, tickets
from homeadv.seasons.season import Season
from homeadv.seasons.tie_breaks import ones

# Two seeds then differ by a point about once in a thousand of the widest swings.
STANDARD_ERROR = 0.002
_FEWEST_BATCHES = 2
_SCORES = 256
_Bits = NDArray[np.uint64]


@dataclass(frozen=True)
class Swings:
    shares: Floats
    """By [match, result, prize, club], in the runs that each match was given."""
    finishes: list[Finishes]
    """Of all those runs, with no result changed."""


def swings(
    division: Division,
    belief: Belief,
    worths: Iterable[Worth],
    coming: Integers,
    scorelines: Floats,
    rng: np.random.Generator,
    standard_error: float = STANDARD_ERROR,
) -> Swings:
    """`coming` numbers matches of the schedule, and `scorelines` holds their chances."""
    schedule, lines = division.schedule, _Lines(division.schedule.season, list(worths))
    given = scorelines[:, None] * (np.arange(3)[:, None, None] == OUTCOME)
    scores = equally_likely(given / given.sum(axis=(2, 3), keepdims=True), _SCORES)
    above = np.zeros((len(coming), 3, len(lines.steps), division.clubs))
    runs_given, wanting = np.zeros(len(coming)), np.arange(len(coming))
    finishes: list[Finishes] = []
    while len(wanting):
        sides = timeline(belief.draw(schedule.clubs, BATCH, rng), schedule.days, rng)
        runs = division.play(sides, 0, BATCH, rng)
        finishes.append(runs.finish())
        above[wanting] += _above_lines(runs, lines, coming[wanting], scores[wanting], rng)
        runs_given[wanting] += BATCH
        if len(finishes) >= _FEWEST_BATCHES:
            variance = lines.variance(above[wanting] / runs_given[wanting, None, None, None])
            wanting = wanting[variance > standard_error**2 * runs_given[wanting]]
    return Swings(lines.chances(above / runs_given[:, None, None, None]), finishes)


def _above_lines(
    runs: Runs,
    lines: "_Lines",
    matches: Integers,
    scores: NDArray[np.uint8],
    rng: np.random.Generator,
) -> Integers:
    """By [match, result, line, club], the runs in which it finished above that line."""
    ranked = rerank(runs)
    as_played = lines.cleared(ranked.place)
    luck = tickets(rng, BATCH, len(matches)).T // (TICKETS // _SCORES)
    counts = []
    for match, by_result, ticket in zip(matches, scores, luck, strict=True):
        home_goals, away_goals = runs.matches.home_goals[match], runs.matches.away_goals[match]
        result = 1 - ones(home_goals > away_goals) + ones(home_goals < away_goals)
        had = _packed(result == np.arange(3)[:, None])[:, None, None]
        cleared = had & as_played
        # Two passes reach both of the other results in every run.
        for step in (1, 2):
            other = np.roll(by_result, -step, axis=0).take(result * np.int16(_SCORES) + ticket)
            place = ranked.with_score(match, *goals_of(other))
            cleared |= np.roll(had, step, axis=0) & lines.cleared(place)
        counts.append(np.bitwise_count(cleared).sum(axis=-1))
    return np.array(counts)


class _Lines:
    """The places at which some prize's worth changes. Chances need only be counted there."""

    def __init__(self, season: Season, worths: list[Worth]) -> None:
        self._season, self._counting = season, {}
        found: dict[tuple[bool, bool, int], Floats] = {}
        for number, worth in enumerate(worths):
            prize, steps = worth.counted_as, -np.diff(worth.by_place)
            way = (prize.within_group, prize.going_up and bool(season.barred.any()))
            self._counting[way] = prize
            for place in np.flatnonzero(steps.any(axis=0)).tolist():
                empty = np.zeros((len(worths), len(steps)))
                found.setdefault((*way, place), empty)[number] = steps[:, place]
        self._lines = sorted(found)
        self.steps = np.array([found[line] for line in self._lines])
        """By [line, prize, club], what finishing above the line adds."""
        self._least = np.array([worth.by_place[:, -1] for worth in worths])

    def cleared(self, place: Integers) -> _Bits:
        """By [line, club], a bit for each run, from places by [club, run]."""
        counted = {
            way: self._season.counted_place(prize, place.T).T
            for way, prize in self._counting.items()
        }
        return np.stack([_packed(counted[line[:2]] <= line[2]) for line in self._lines])

    def chances(self, above: Floats) -> Floats:
        """From shares by [..., line, club] to chances by [..., prize, club]."""
        return np.asarray(self._least + np.einsum("...lc,lpc->...pc", above, self.steps))

    def variance(self, above: Floats) -> Floats:
        """By match, that of one run's part in the least certain swing between two results."""
        gaps = above - np.roll(above, 1, axis=1)
        crossing = np.einsum("mrlc,lpc->mrpc", np.abs(gaps), np.abs(self.steps))
        swing = np.einsum("mrlc,lpc->mrpc", gaps, self.steps)
        return np.asarray((crossing - swing**2).max(axis=(1, 2, 3)).clip(max=0.25))


def _packed(flags: Flags) -> _Bits:
    return np.ascontiguousarray(np.packbits(flags, axis=-1)).view(np.uint64)
