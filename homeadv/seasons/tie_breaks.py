"""What each criterion counts. Real tables and simulated ones are both ranked on these figures."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from homeadv.arrays import Flags, Goals, Integers
from homeadv.catalogue.phases import Group
from homeadv.catalogue.rules import Rules

H2H = "h2h "
"""Begins the name of a criterion that counts only the matches between level clubs."""
# Distinct averages over at most 100 matches differ by more than one part in this.
_PER_GAME_SCALE = 10_000

_Whole = TypeVar("_Whole", bound=np.integer)
_COUNTS: dict[str, Callable[[NDArray[Any], NDArray[Any], Flags], NDArray[Any]]] = {
    "goal difference": lambda scored, conceded, away: scored - conceded,
    "goals": lambda scored, conceded, away: scored,
    "wins": lambda scored, conceded, away: ones(scored > conceded),
    "away goals": lambda scored, conceded, away: scored * ones(away),
    "away wins": lambda scored, conceded, away: ones((scored > conceded) & away),
}


def ones(flags: Flags) -> Goals:
    return flags.view(np.int8)


def counted(criteria: Iterable[str]) -> list[str]:
    """Those that matches add to."""
    return [name for name in criteria if name.removeprefix(H2H) in ("points", *_COUNTS)]


def gain(
    name: str, win: int, scored: NDArray[_Whole], conceded: NDArray[_Whole], away: Flags
) -> NDArray[_Whole]:
    """What each match adds to one side's figure for a counted criterion."""
    if (name := name.removeprefix(H2H)) == "points":
        points: NDArray[Any] = win * ones(scored > conceded) + ones(scored == conceded)
        return points
    return _COUNTS[name](scored, conceded, away)


def per_game(points: Integers, games: Integers) -> Integers:
    """Whole numbers that sort as the averages do."""
    return np.asarray(_PER_GAME_SCALE * points.astype(np.int32) // games.clip(1))


def carried_in_group(group: Group, points: Integers) -> Integers:
    return (points + int(group.halved == "up")) // 2 if group.halved else points


def at_the_split(rules: Rules, place: Integers, points: Integers) -> dict[str, Integers]:
    """The figures that a split fixes, from the places and points at which it came."""
    group, carried = np.zeros(place.shape, dtype=np.int8), np.zeros_like(points)
    rounding, first = np.zeros_like(points), 0
    for number, one in enumerate(rules.groups):
        member = ones((first <= place) & (place < first + one.clubs))
        kept = carried_in_group(one, points)
        group -= number * member
        carried += member * kept
        if one.halved:
            rounding += member * (points - 2 * kept)
        first += one.clubs
    return {"group": group, "points": carried, "rounding": rounding, "place at the split": -place}
