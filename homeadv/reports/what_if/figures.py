"""Points and tie-breaks as look-up tables, made by the code that ranks the outlook's seasons."""

from dataclasses import dataclass

import numpy as np

from homeadv.arrays import Goals, Integers
from homeadv.models.outlook.ledger import Matches, add_up
from homeadv.models.outlook.runs import Division
from homeadv.reports.what_if.scores import AWAY_GOALS, HOME_GOALS
from homeadv.seasons.schedule import Schedule
from homeadv.seasons.tie_breaks import H2H, at_the_split, counted

_SHOWN = ("points", "goal difference")


@dataclass(frozen=True)
class Figure:
    now: list[int]
    """By club or, if it is mutual, by club and opponent in one list."""
    gains: list[list[int]] | None = None
    """What each score adds, for the home club and for the away club."""
    mutual: bool = False
    """Only matches among clubs that are level count."""
    at_split: list[list[int]] | None = None
    """What a split adds, by a club's place then and by its points, from the `fewest`."""
    fewest: int = 0


def figures_of(schedule: Schedule) -> tuple[dict[str, Figure], list[str]]:
    """Those that the table shows or is ranked by, and the order of the latter."""
    rules, clubs = schedule.rules, len(schedule.clubs)
    order = ["group", "points", *rules.tie_breaks]
    home, away, *goals = schedule.played.columns
    played = Matches(home, away, *_column(*goals), np.zeros((1, 1), dtype=bool))
    every = Matches(home, away, *_column(HOME_GOALS, AWAY_GOALS), np.zeros((1, 1), dtype=bool))
    now = add_up(played, [*order, *_SHOWN], clubs, rules.win) | Division(schedule).so_far
    gains = {name: np.array(every.gains(name, rules.win))[..., 0] for name in counted(now)}
    now["played"] = np.bincount(np.append(home, away), minlength=clubs)
    gains["played"] = np.ones_like(gains["points"])
    now["fewer matches"], gains["fewer matches"] = -now["played"], -gains["played"]

    split, fewest = {}, int(schedule.points.min())
    if schedule.split_ahead:
        place, points = np.mgrid[:clubs, fewest : schedule.most_points.max() + 1]
        split = at_the_split(rules, place, points)
        split["points"] -= points
    figures = {
        name: Figure(
            now=now.get(name, np.zeros(clubs, dtype=int)).ravel().tolist(),
            gains=gains[name].tolist() if name in gains else None,
            mutual=name.startswith(H2H),
            at_split=split[name].tolist() if name in split else None,
            fewest=fewest,
        )
        for name in (*order, *_SHOWN, "played")
        if name in now or name in split
    }
    return figures, [name for name in order if name in figures]


def _column(home_goals: Integers, away_goals: Integers) -> tuple[Goals, Goals]:
    return home_goals.astype(np.int8)[:, None], away_goals.astype(np.int8)[:, None]
