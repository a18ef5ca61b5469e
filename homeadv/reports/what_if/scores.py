"""Each match's chance of each score, and how a club's matches go well or badly together.

The outlook draws every club's strength and lets it drift. Here that is folded into the chances
themselves, and what a club's matches share of it becomes one figure, its luck for the season.
"""

from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Floats, Integers
from homeadv.models.outlook.runs import Division
from homeadv.models.ratings import Belief
from homeadv.models.ratings.forecast import forecast, margin_sd, stretch
from homeadv.models.ratings.settings import TUNED
from homeadv.models.ratings.strengths import Strengths
from homeadv.reports.what_if.fixtures import Fixture
from homeadv.seasons.schedule import Schedule

HOME_GOALS, AWAY_GOALS = np.divmod(np.arange(100), 10)
"""A score is a number: 21 is 2–1."""
TICKETS = 1000
_RUNS = 2048
_STRETCHES = 4


@dataclass(frozen=True)
class Scorelines:
    scores: list[int]
    """From the heaviest away win to the heaviest home win."""
    tickets: list[list[int]]
    """By fixture and score, its chances in a thousand."""
    luck: list[float]
    """By club, the standard deviation of its luck."""
    sway: list[float]
    """By fixture, how far a unit of luck moves it, in standard deviations of its result."""


def scorelines_of(
    schedule: Schedule, fixtures: list[Fixture], belief: Belief, rng: np.random.Generator
) -> Scorelines:
    clubs, step = len(schedule.clubs), schedule.days / _STRETCHES
    ahead = [belief.draw(schedule.clubs, _RUNS, rng).drifted(step / 2, rng)]
    for _ in range(_STRETCHES - 1):
        ahead.append(ahead[-1].drifted(step, rng))
    strength = np.array([sides.lasting + sides.form for sides in ahead], dtype=float)
    # An unknown opponent is the league's average club.
    strength -= strength.mean(axis=2, keepdims=True)
    strength = np.pad(strength, ((0, 0), (0, 0), (0, 1)))
    home, away = np.array([(one.home, one.away) for one in fixtures]).T
    timing, mean = _timing(fixtures), strength.mean(axis=1)
    gap = (timing * (mean[:, home] - mean[:, away])).sum(axis=0)
    cov = np.array([np.cov(stretch.T) for stretch in strength])
    variance = (timing * (cov[:, home, home] + cov[:, away, away] - 2 * cov[:, home, away])).sum(0)
    variance += (away == clubs) * strength[..., :clubs].var()

    grid = _grid(ahead[0], home, away, gap, variance)
    either = np.flatnonzero(_either_ground(schedule, fixtures))
    turned = _grid(ahead[0], away[either], home[either], -gap[either], variance[either])
    grid[either] = (grid[either] + turned.swapaxes(1, 2)) / 2
    scores = np.argsort(HOME_GOALS - AWAY_GOALS, kind="stable")
    ends = grid[:, HOME_GOALS[scores], AWAY_GOALS[scores]].cumsum(axis=1)
    tickets = np.diff(np.rint(TICKETS * ends / ends[:, -1:]).astype(int), prepend=0)
    used = tickets.any(axis=0)
    luck = strength.mean(axis=0).std(axis=0)[:clubs] * np.sqrt(clubs / (clubs - 1))
    return Scorelines(
        scores=scores[used].tolist(),
        tickets=tickets[:, used].tolist(),
        luck=luck.round(3).tolist(),
        sway=sway_of(_pace(ahead[0], home, away), variance).round(2).tolist(),
    )


def sway_of(pace: Floats, variance: Floats) -> Floats:
    return np.asarray(stretch(pace) / margin_sd(pace, variance, TUNED))


def _timing(fixtures: list[Fixture]) -> Floats:
    """By [stretch, fixture]: dated ones in order, the undated in any that is left, and then those
    after a split."""
    dated = sum(one.day is not None for one in fixtures)
    known = sum(not one.groups for one in fixtures)
    timing = np.eye(_STRETCHES)[
        :, np.minimum(np.arange(len(fixtures)) / known, 0.99).dot(_STRETCHES).astype(int)
    ]
    if dated < known:
        timing[:, dated:known] = timing[:, dated:known].mean(axis=1, keepdims=True)
    return timing


def _either_ground(schedule: Schedule, fixtures: list[Fixture]) -> list[bool]:
    """After a split, an odd meeting is likely to go to the club that has hosted the other less."""
    owed = Division(schedule).hosting_owed
    return [
        not one.ground_known and not (one.groups and owed[one.home, one.away]) for one in fixtures
    ]


def _pace(sides: Strengths, home: Integers, away: Integers) -> Floats:
    pace = np.append(sides.pace, sides.pace.mean()).astype(float)
    return np.asarray(pace[home] + pace[away])


def _grid(
    sides: Strengths, home: Integers, away: Integers, gap: Floats, variance: Floats
) -> Floats:
    hosting, visiting = (np.append(one, one.mean()) for one in (sides.hosting, sides.visiting))
    margin = gap + hosting[home] + visiting[away]
    return forecast(margin, _pace(sides, home, away), variance, sides.draw_width).scorelines()
