"""Plays out divisions side by side, as their clubs' strengths drift."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil

import numpy as np

from homeadv.arrays import Integers
from homeadv.models.outlook.runs import Division, Finishes, Sides
from homeadv.models.statistics.interval import TAILS
from homeadv.seasons.schedule import Schedule
from homeadv.seasons.table import Table

# Runs are played this many at a time: memory is set by this, and not by their number.
BATCH = 4_096
# Strengths hold still for at most this long: about half the time in which form fades.
STRETCH_DAYS = 45


def seeded(league: str, season: int, *purpose: int) -> np.random.Generator:
    """Random numbers that owe nothing to the clock, or to what else is being built."""
    return np.random.default_rng([season, *purpose, *league.encode()])


def first_numbers(schedules: Sequence[Schedule]) -> list[int]:
    """Where each division begins when all their clubs are numbered in one run, top down."""
    return [0, *accumulate(len(schedule.clubs) for schedule in schedules[:-1])]


def timeline(sides: Sides, days: float, rng: np.random.Generator) -> list[Sides]:
    """The sides in the middle of each stretch of the days ahead."""
    stretches = _stretches(days)
    ahead = [sides.drifted(days / stretches / 2, rng)]
    for _ in range(stretches - 1):
        ahead.append(ahead[-1].drifted(days / stretches, rng))
    return ahead


def simulate(
    divisions: Sequence[Division], sides: Sides, runs: int, rng: np.random.Generator
) -> tuple[list[Finishes], Sides]:
    """Also returns the clubs as the last matches left them."""
    schedules = [division.schedule for division in divisions]
    ahead = timeline(sides, max(schedule.days for schedule in schedules), rng)
    finishes = [
        as_it_ended(schedule.clubs, schedule.final, runs)
        if schedule.final
        else division.play(ahead[: _stretches(schedule.days)], first, runs, rng).finish()
        for division, schedule, first in zip(
            divisions, schedules, first_numbers(schedules), strict=True
        )
    ]
    return finishes, ahead[-1]


def as_it_ended(clubs: tuple[str, ...], table: Table, runs: int) -> Finishes:
    rows = sorted(table.rows, key=lambda row: clubs.index(row.club))
    place = np.array([row.position - 1 for row in rows], dtype=np.int8).repeat(runs)
    points = np.array([row.points for row in rows], dtype=np.int16).repeat(runs)
    return Finishes(*(one.reshape(-1, runs).T for one in (place, points, 0 * points, 0 * points)))


def joined(batches: Sequence[Finishes]) -> Finishes:
    columns = zip(*(vars(batch).values() for batch in batches), strict=True)
    return Finishes(*(np.concatenate([part.T for part in parts], axis=1).T for parts in columns))


def points_range(points: Integers) -> Integers:
    """The low and the high end by club. Totals are whole, so it holds a little over 90%."""
    # NumPy sorts 32-bit numbers with vector instructions, ten times as fast as 16-bit ones.
    in_order = np.sort(points.T.astype(np.int32, order="C"), axis=1)
    return in_order[:, [ceil(tail * len(points)) - 1 for tail in TAILS]].T


def _stretches(days: float) -> int:
    return max(ceil(days / STRETCH_DAYS), 1)
