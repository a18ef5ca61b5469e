"""What arithmetic has settled.

A club is sure to finish above another if it would do so after losing every match while the other
won every one. That can be late, as rivals who meet cannot both win, but it is never early.
"""

from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Flags, Integers
from homeadv.seasons.ordering import group_of_place
from homeadv.seasons.prizes import Prize
from homeadv.seasons.schedule import Schedule
from homeadv.seasons.tie_breaks import carried_in_group

ROUTES = {"up": ("promotion", "play-offs"), "down": ("relegation", "relegation-play-off")}
"""The automatic places and the play-off places that can lead each way."""
AUTOMATIC_PLACES = {play_off: automatic for automatic, play_off in ROUTES.values()}
"""By the play-off places that lie next to them."""


@dataclass(frozen=True)
class Reach:
    above: Flags
    """above[a, b]: a is sure to finish above b."""
    best: Integers
    worst: Integers
    """By club: no place outside these is possible. Places count from 0."""

    @classmethod
    def given(cls, above: Flags) -> "Reach":
        return cls(above, above.sum(axis=0), len(above) - 1 - above.sum(axis=1))


def reach_now(schedule: Schedule) -> Reach:
    return reach(schedule, schedule.points, schedule.most_points)


def reach(schedule: Schedule, fewest: Integers, most: Integers) -> Reach:
    """The places in reach of clubs with this spread of points after the known matches."""
    if schedule.final:
        place = np.argsort([schedule.clubs.index(row.club) for row in schedule.final.rows])
        return Reach.given(place[:, None] < place)
    on_points = fewest[:, None] > most
    if not schedule.rules.groups:
        return Reach.given(on_points)
    if schedule.split is None:
        return _reach_through_split(schedule, fewest, most)
    group = group_of_place(schedule.rules)[schedule.split.place[0]]
    return Reach.given(np.where(group[:, None] == group, on_points, group[:, None] < group))


def _reach_through_split(schedule: Schedule, fewest: Integers, most: Integers) -> Reach:
    rules, group_at = schedule.rules, group_of_place(schedule.rules)
    at_split = Reach.given(fewest[:, None] > most)
    highest, lowest = group_at[at_split.best], group_at[at_split.worst]
    above = at_split.above | (lowest[:, None] <= highest)
    for number, group in enumerate(rules.groups):
        may_join = (highest <= number) & (number <= lowest)
        on_offer = rules.win * group.meetings * (group.clubs - 1)
        clear = carried_in_group(group, fewest)[:, None] > carried_in_group(group, most) + on_offer
        above &= clear | ~(may_join[:, None] & may_join)
    final = Reach.given(above)
    best = np.maximum(final.best, np.searchsorted(group_at, highest))
    worst = np.minimum(final.worst, np.searchsorted(group_at, lowest, side="right") - 1)
    return Reach(above, best, worst)


def unsettled_prizes(schedule: Schedule, within: Reach) -> dict[str, Flags]:
    """For each prize's key and each of ROUTES, by club: whether it could still go either way."""
    season = schedule.season
    nobody = np.zeros(len(season.clubs), dtype=bool)
    bounds = {prize.key: _sure_and_possible(schedule, within, prize) for prize in season.prizes}
    sure = {key: both[0] for key, both in bounds.items()}
    possible = {key: both[1] for key, both in bounds.items()}
    if season.prizes and season.rules.knock_out("title"):
        sure["title"] = np.array([club == season.finals.champion for club in season.clubs])
        out = np.array([club in season.finals.out for club in season.clubs])
        possible["title"] = possible["play-offs"] & ~out & ~sure["title"].any()
        return {key: possible[key] & ~sure[key] for key in sure} | dict.fromkeys(ROUTES, nobody)
    for way, (automatic, play_off) in ROUTES.items():
        sure[way] = sure.get(automatic, nobody)
        possible[way] = possible.get(automatic, nobody) | possible.get(play_off, nobody)
    return {key: possible[key] & ~sure[key] for key in sure}


def _sure_and_possible(schedule: Schedule, within: Reach, prize: Prize) -> tuple[Flags, Flags]:
    rivals, best, worst = schedule.season.rivals(prize), within.best, within.worst
    entered = rivals.diagonal()
    if not rivals.all():
        above = within.above & rivals
        best, worst = above.sum(axis=0), rivals.sum(axis=1) - 1 - above.sum(axis=1)
    sure = prize.covers(best) & prize.covers(worst)
    return sure & entered, (best < prize.last) & (worst >= prize.first - 1) & entered
