"""Each club's matches beside what was expected of them: the latest, the upsets and bogey teams."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr

from homeadv.models.statistics.points import WIN, expected_points, points_won

LATEST_SHOWN = 5
UPSETS_SHOWN = 3
UNDERDOG = 0.3
"""A win is an upset if its chance was below this."""
FREQUENT_MEETINGS = 8


@dataclass(frozen=True)
class ClubMatch:
    date: datetime.date
    opponent: str
    at_home: bool
    neutral: bool
    scored: int
    conceded: int
    awarded: bool
    in_table: bool
    p_win: float
    """From what was known before the match."""

    @property
    def letter(self) -> str:
        return "W" if self.scored > self.conceded else "D" if self.scored == self.conceded else "L"


@dataclass(frozen=True)
class Bogey:
    """The opponent against whom a club has fallen furthest short, of all that it has often met."""

    opponent: str
    played: int
    points: int
    expected: float
    beyond_luck: float
    """One minus the chance that luck alone would leave it so short against any of them."""


def club_matches(matches: pd.DataFrame, forecasts: pd.DataFrame) -> pd.DataFrame:
    """Two rows for each match, oldest first, with what was expected beforehand."""
    played = matches.join(forecasts)
    both = pd.concat([_side(played, "home", "away"), _side(played, "away", "home")])
    return both.sort_index(kind="stable").reset_index(drop=True)


def latest(sides: pd.DataFrame) -> dict[str, list[ClubMatch]]:
    """Newest first."""
    return _by_club(sides.groupby("club").tail(LATEST_SHOWN).iloc[::-1])


def biggest_upsets(sides: pd.DataFrame) -> dict[str, list[ClubMatch]]:
    """Least likely first."""
    won = (sides["scored"] > sides["conceded"]) & ~sides["awarded"]
    upsets = sides[won & (sides["p_win"] < UNDERDOG)].sort_values("p_win", kind="stable")
    return _by_club(upsets.groupby("club").head(UPSETS_SHOWN))


def bogeys(sides: pd.DataFrame) -> dict[str, Bogey]:
    sides = sides[~sides["awarded"]]
    expected = expected_points(sides["p_win"], sides["p_draw"])
    totals = (
        sides[["club", "opponent"]]
        .assign(
            played=1,
            points=points_won(sides["scored"] - sides["conceded"]),
            expected=expected,
            variance=WIN**2 * sides["p_win"] + sides["p_draw"] - expected**2,
        )
        .groupby(["club", "opponent"], as_index=False)
        .sum()
    )
    met = totals[totals["played"] >= FREQUENT_MEETINGS]
    met = met.assign(shortfall=(met["expected"] - met["points"]) / np.sqrt(met["variance"]))
    # Among many opponents, one usually looks like a bogey team.
    met["beyond_luck"] = ndtr(met["shortfall"]) ** met.groupby("club")["played"].transform("size")
    worst = met.sort_values("shortfall", kind="stable").drop_duplicates("club", keep="last")
    rows = worst[["club", *Bogey.__annotations__]].itertuples(index=False)
    return {club: Bogey(*figures) for club, *figures in rows}


def _side(matches: pd.DataFrame, us: str, them: str) -> pd.DataFrame:
    return matches[["season", "date", "awarded", "in_table", "neutral", "p_draw"]].assign(
        club=matches[us],
        spelling=matches[f"source_{us}"],
        opponent=matches[them],
        at_home=(us == "home") & ~matches["neutral"],
        scored=matches[f"{us}_goals"],
        conceded=matches[f"{them}_goals"],
        p_win=matches[f"p_{us}"],
    )


def _by_club(sides: pd.DataFrame) -> dict[str, list[ClubMatch]]:
    found = defaultdict(list)
    dated = sides.assign(date=sides["date"].dt.date)
    for club, *figures in dated[["club", *ClubMatch.__annotations__]].itertuples(index=False):
        found[club].append(ClubMatch(*figures))
    return found
