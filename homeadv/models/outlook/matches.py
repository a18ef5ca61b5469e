"""The matches that are left: their chances, which are coming, and how hard each club's are."""

from datetime import UTC
from itertools import starmap

import numpy as np
import pandas as pd

from homeadv.arrays import Flags, Floats, Integers
from homeadv.models.outlook.dates import WEEK
from homeadv.models.outlook.findings import ByResult, Match, RunIn, Scoreline
from homeadv.models.outlook.prizes import Chances
from homeadv.models.ratings import Belief
from homeadv.seasons.schedule import Schedule

_SCORELINES = 3
_SHORT_LIST = 3 * WEEK


def remaining(schedule: Schedule, fixtures: pd.DataFrame, belief: Belief) -> list[Match]:
    """In the schedule's order."""
    every = np.arange(len(schedule.home))
    chances = match_chances(belief, *_names(schedule, every), schedule.ground_known)
    listed = fixtures.iloc[schedule.fixture[schedule.fixture >= 0]]
    kick_offs = listed["kick_off"].to_numpy("datetime64[s]").tolist()
    details = zip(kick_offs, listed["provisional"], listed["neutral"], strict=True)
    matches = []
    for number in every:
        is_listed = schedule.fixture[number] >= 0
        kick_off, provisional, neutral = next(details) if is_listed else (None, False, False)
        matches.append(
            Match(
                home=schedule.clubs[schedule.home[number]],
                away=schedule.clubs[schedule.away[number]],
                ground_known=bool(schedule.ground_known[number]),
                date=schedule.dates[number].item(),
                kick_off=kick_off and kick_off.replace(tzinfo=UTC),
                provisional=provisional,
                chances=ByResult(*chances[number].tolist()),
                neutral=neutral,
            )
        )
    return matches


def match_chances(belief: Belief, home: list[str], away: list[str], ground_known: Flags) -> Floats:
    """By [match, result]. Without a known host, they favour neither ground."""
    as_listed = belief.forecast(home, away).chances
    either = (as_listed + belief.forecast(away, home).chances[:, ::-1]) / 2
    return np.where(ground_known[:, None], as_listed, either)


def in_order(matches: list[Match]) -> tuple[Match, ...]:
    def when(match: Match) -> tuple[bool, str, str]:
        return match.date is None, str(match.date), str(match.kick_off)

    return tuple(sorted(matches, key=when))


def coming(schedule: Schedule, chances: Chances, weight: dict[str, float]) -> Integers:
    """The next seven days' matches and each club's next, or else stand-ins for them."""
    dated = np.flatnonzero(~np.isnat(schedule.dates))
    if 2 * len(dated) < len(schedule.dates):
        # A stray date that is far off says nothing of which match is next.
        dated = dated[schedule.dates[dated] < np.datetime64(schedule.season.as_of + _SHORT_LIST)]
    if not len(dated):
        return _biggest(schedule, chances, weight)
    dated = dated[np.argsort(schedule.dates[dated], kind="stable")]
    sides = np.stack([schedule.home[dated], schedule.away[dated]], axis=1)
    firsts = np.unique(sides, return_index=True)[1] // 2
    soon = np.flatnonzero(schedule.dates[dated] < np.datetime64(schedule.season.as_of + WEEK))
    return dated[np.union1d(firsts, soon)]


def _biggest(schedule: Schedule, chances: Chances, weight: dict[str, float]) -> Integers:
    """At most one for each club, favouring two that are in doubt over the same prize."""
    size = np.zeros(len(schedule.home))
    for key, chance in chances.items():
        doubt = np.sqrt(chance * (1 - chance))
        size += weight[key] * (doubt[schedule.home] + doubt[schedule.away]) ** 2
    chosen, taken = [], set[int]()
    for match in np.argsort(-size, kind="stable"):
        if taken.isdisjoint(pair := (schedule.home[match], schedule.away[match])):
            chosen.append(match)
            taken.update(pair)
    return np.array(chosen, dtype=np.intp)


def scorelines(schedule: Schedule, numbers: Integers, belief: Belief) -> Floats:
    """Chances by [match, home goals, away goals]."""
    home, away = _names(schedule, numbers)
    as_listed = belief.forecast(home, away).scorelines()
    either = (as_listed + belief.forecast(away, home).scorelines().swapaxes(1, 2)) / 2
    return np.where(schedule.ground_known[numbers, None, None], as_listed, either)


def likeliest(chances: Floats) -> tuple[Scoreline, ...]:
    best = np.unravel_index(np.argsort(-chances, axis=None)[:_SCORELINES], chances.shape)
    return tuple(
        starmap(Scoreline, zip(*(one.tolist() for one in (*best, chances[best])), strict=True))
    )


def run_ins(schedule: Schedule, matches: tuple[Match, ...], belief: Belief) -> dict[str, RunIn]:
    """For the clubs with a match left."""
    names, clubs = np.array(schedule.clubs), len(schedule.clubs)
    every = belief.forecast(names.repeat(clubs).tolist(), np.tile(names, clubs).tolist())
    others = (1 - np.eye(clubs)) / (clubs - 1)
    hosting = (every.home_points.reshape(clubs, clubs) * others).sum(axis=0)
    visiting = (every.away_points.reshape(clubs, clubs) * others).sum(axis=1)
    either, known = (hosting + visiting) / 2, schedule.ground_known
    home, away = schedule.home, schedule.away
    points = np.bincount(home, np.where(known, hosting[away], either[away]), clubs)
    points = points + np.bincount(away, np.where(known, visiting[home], either[home]), clubs)
    left = schedule.known_left - schedule.unpaired
    ease = {schedule.clubs[club]: float(points[club] / left[club]) for club in np.flatnonzero(left)}
    return {
        club: RunIn(
            matches=tuple(match for match in matches if club in (match.home, match.away)),
            ease=own,
            rank=1 + sum(other < own for other in ease.values()),
        )
        for club, own in ease.items()
    }


def _names(schedule: Schedule, numbers: Integers) -> tuple[list[str], list[str]]:
    names = np.array(schedule.clubs)
    return names[schedule.home[numbers]].tolist(), names[schedule.away[numbers]].tolist()
