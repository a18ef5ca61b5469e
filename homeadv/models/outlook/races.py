"""Each prize across a league: who is in the running, how open it is, and what total is enough."""

from math import ceil

import numpy as np

from homeadv.arrays import Floats
from homeadv.models.outlook.findings import Enough, Race
from homeadv.models.outlook.prizes import Chances, settled_by_split, weights
from homeadv.models.outlook.season_end import Ending
from homeadv.seasons.prizes import Prize
from homeadv.seasons.settled import ROUTES

CONTENDING = 0.05


def races(ending: Ending, chances: Chances) -> dict[str, Race]:
    weight, found = weights(ending.prizes), {}
    for prize in ending.prizes:
        chance = chances[prize.key]
        places = round(chance.sum())
        likeliest = np.argsort(-chance, kind="stable")
        contending = np.minimum(chance, 1 - chance) >= CONTENDING
        found[prize.key] = Race(
            key=prize.key,
            kind=prize.kind,
            name=prize.name,
            feared=prize.feared,
            places=places,
            contenders=tuple(ending.schedule.clubs[at] for at in likeliest if contending[at]),
            openness=weight[prize.key] * _closeness(chance[likeliest], places),
            enough=_enough(ending, prize) if ((chance > 0) & (chance < 1)).any() else None,
        )
    return found


def _closeness(descending: Floats, places: int) -> float:
    """Twice the chance of the first club outside the places, or that the last inside misses out."""
    padded = [1.0, *descending.tolist(), 0.0]
    return float(2 * min(1 - padded[places], padded[places + 1]))


def _enough(ending: Ending, prize: Prize) -> Enough | None:
    """In each run, a point more than the best club that missed out was enough."""
    schedule, finishes = ending.schedule, ending.finishes
    by_play_off = prize.by_knock_out or prize.key in ROUTES
    if by_play_off or prize.within_group or settled_by_split(schedule.rules, prize):
        return None
    missed_out = schedule.season.counted_place(prize, finishes.place) == prize.line
    totals = np.sort(finishes.points.T[missed_out.T]) + 1
    if not len(totals):
        return None
    return Enough(*(int(totals[ceil(share * len(totals)) - 1]) for share in (0.5, 0.9)))
