"""The matches that can be picked, each with an id that still means it next week.

An id is the host's code, the visitor's, an "s" if it comes after the split, and which of their
matches at that ground it is, if not the first.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations, count
from zlib import crc32

import numpy as np

from homeadv.arrays import Flags
from homeadv.models.outlook import Outlook
from homeadv.models.outlook.runs import Division
from homeadv.seasons.schedule import Schedule
from homeadv.seasons.season import Season

NOBODY = "--"
"""The code of an opponent who is not known, and whose number is one more than the last club's."""
_CODES = 36**2


@dataclass(frozen=True)
class Fixture:
    home: int
    away: int
    ground_known: bool
    day: date | None = None
    provisional: bool = False
    neutral: bool = False
    chances: tuple[float, ...] = ()
    """Of each result, where other pages show them too."""
    groups: tuple[int, ...] = ()
    """After a split, it is played only if both clubs are in one of these groups."""
    id: str = ""


def club_codes(slugs: Sequence[str]) -> list[str]:
    """Two signs each, made from the club's address so that no other club's fate changes them."""
    numbers: list[int] = []
    for slug in slugs:
        tries = (number % _CODES for number in count(crc32(slug.encode())))
        numbers.append(next(number for number in tries if number not in numbers))
    return [np.base_repr(number, 36).lower().zfill(2) for number in numbers]


def fixtures_of(schedule: Schedule, outlook: Outlook, codes: list[str]) -> list[Fixture]:
    """Dated ones first and in order, then those between the clubs with most in doubt."""
    season = schedule.season
    doubt = [
        sum(chance * (1 - chance) for chance in outlook.clubs[club].chances.values())
        for club in season.clubs
    ]
    known = [
        Fixture(
            season.clubs.index(match.home),
            season.clubs.index(match.away),
            match.ground_known,
            day=match.date,
            provisional=match.provisional,
            neutral=match.neutral,
            chances=tuple(round(chance, 4) for chance in match.chances),
        )
        for match in outlook.matches
    ]
    known.sort(key=lambda one: (0, 0) if one.day else (1, -doubt[one.home] - doubt[one.away]))
    split = season.split is not None
    hosted = _hosted(season, season.after_split == split)
    named = _named(known, hosted, codes, split)
    named += [
        Fixture(club, len(codes), False, id=f"{code}{NOBODY}{number}")
        for club, code in enumerate(codes)
        for number in range(schedule.unpaired[club])
    ]
    for fixtures in _after_split(schedule):
        named += _named(fixtures, Counter(), codes, split=True)
    return named


def played_scores(season: Season, codes: list[str]) -> dict[str, tuple[int, int]]:
    hosted: Counter[tuple[int, int, bool]] = Counter()
    scores = {}
    columns = (column.tolist() for column in (*season.scores.columns, season.after_split))
    for home, away, home_goals, away_goals, split in zip(*columns, strict=True):
        hosted[home, away, split] += 1
        scores[_id(codes[home], codes[away], split, hosted[home, away, split])] = (
            home_goals,
            away_goals,
        )
    return scores


def _id(host: str, visitor: str, split: bool, number: int) -> str:
    return f"{host}{visitor}{'s' * split}{number if number > 1 else ''}"


def _hosted(season: Season, chosen: Flags) -> Counter[tuple[int, int]]:
    scores = season.scores.take(chosen)
    return Counter(zip(scores.home.tolist(), scores.away.tolist(), strict=True))


def _named(
    fixtures: list[Fixture], hosted: Counter[tuple[int, int]], codes: list[str], split: bool
) -> list[Fixture]:
    numbers = {}
    for at in sorted(range(len(fixtures)), key=lambda at: not fixtures[at].ground_known):
        hosted[pair := (fixtures[at].home, fixtures[at].away)] += 1
        numbers[at] = hosted[pair]
    return [
        replace(one, id=_id(codes[one.home], codes[one.away], split, numbers[at]))
        for at, one in enumerate(fixtures)
    ]


def _after_split(schedule: Schedule) -> Iterator[list[Fixture]]:
    """Every match that a split could bring, for each number of meetings that a group has."""
    if not schedule.split_ahead:
        return
    meetings, owed = (
        [group.meetings for group in schedule.rules.groups],
        Division(schedule).hosting_owed,
    )
    pairs = list(combinations(range(len(schedule.clubs)), 2))
    for number in sorted(set(meetings) - {0}):
        groups = tuple(at for at, its in enumerate(meetings) if its == number)
        even = (pairs + [pair[::-1] for pair in pairs]) * (number // 2)
        odd = [pair if owed[pair] >= 0 else pair[::-1] for pair in pairs] * (number % 2)
        yield [
            Fixture(*pair, known, groups=groups)
            for its, known in ((even, True), (odd, False))
            for pair in its
        ]
