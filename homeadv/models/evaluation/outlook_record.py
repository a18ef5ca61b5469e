"""Scores the outlook on past seasons, beside a simulation from Elo ratings that stay fixed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from homeadv.arrays import Floats, Goals, Integers
from homeadv.models.evaluation.elo import elo_chances, first_rating, plain_elo
from homeadv.models.evaluation.scoring import brier, is_tuning
from homeadv.models.outlook.dates import stage_days, tested_seasons
from homeadv.models.outlook.prizes import fates_by_place
from homeadv.models.outlook.runs import Division, Finishes, Sides
from homeadv.models.outlook.simulation import as_it_ended, points_range, seeded, timeline
from homeadv.models.ratings import Ratings
from homeadv.models.ratings.matches import as_arrays
from homeadv.models.statistics.sampling import TICKETS, tickets
from homeadv.results.matches import Results
from homeadv.seasons.season import Season, SeasonKey
from homeadv.seasons.tie_breaks import ones

# Noise adds at most 0.001 to a club's Brier score, for both models alike.
RUNS = 256
LABELS = {"league": "str", "season": "int64", "stage": "float64", "model": "str"}
SUMS = ("clubs", "title", "relegation_clubs", "relegation", "held", "claimed")


@dataclass(frozen=True)
class _EloSides:
    """The same ratings in every run, from the first match to the last."""

    rating: Floats

    def drifted(self, days: float, rng: np.random.Generator) -> "_EloSides":
        return self

    def play(
        self,
        home: Integers,
        away: Integers,
        rng: np.random.Generator,
        neutral: bool = False,
        carried: Integers | None = None,
    ) -> tuple[Goals, Goals]:
        """Results are written 1-0, 0-0 and 0-1."""
        chances = elo_chances(self.rating[home], self.rating[away], neutral)
        held, luck = (chances * TICKETS).astype(np.uint16), tickets(rng, RUNS, home.shape[-1])
        return ones(luck < held[..., 0]), ones(~luck < held[..., 2])


def track_record(
    results: Results, seasons: dict[SeasonKey, Season], ratings: Ratings
) -> pd.DataFrame:
    """Sums over clubs, a row per league, season, stage and model. Countries add up."""
    tested, codes = tested_seasons(seasons), results.country.codes
    elo = plain_elo(as_arrays(results))
    rows = []
    for season in tested:
        league, year, clubs = season.league, season.year, season.clubs
        truth, rng = as_it_ended(clubs, season.table, runs=1), seeded(league, year)
        newcomer = first_rating(codes.index(league))
        for stage, day in stage_days(season).items():
            division = Division(season.before(day).schedule)
            rated = elo.before(day)
            belief = ratings.before[day].with_members(league, year, clubs)
            models: dict[str, list[Sides]] = {
                "ours": timeline(belief.draw(clubs, RUNS, rng), division.schedule.days, rng),
                "elo": [_EloSides(np.array([rated.get(club, newcomer) for club in clubs]))],
            }
            for model, sides in models.items():
                finishes = division.play(sides, 0, RUNS, rng).finish()
                rows.append((league, year, stage, model, *_scores(season, finishes, truth)))
    types = LABELS | dict.fromkeys(SUMS, "float64")
    record = pd.DataFrame(rows, columns=list(types)).astype(types)
    return record.assign(tuning=is_tuning(record["season"]))


def _scores(season: Season, finishes: Finishes, truth: Finishes) -> tuple[float, ...]:
    """One forecast's figures, in the order of SUMS."""
    said, happened = (fates_by_place(season, one.place) for one in (finishes, truth))
    scored = said.keys() & {"title", "relegation"}
    errors = {key: brier(said[key].mean(axis=0), happened[key][0]) for key in scored}
    title, relegation = errors["title"], errors.get("relegation", np.empty(0))
    low, high = points_range(finishes.points)
    held, claimed = (
        ((low <= one.points) & (one.points <= high)).mean(axis=0).sum() for one in (truth, finishes)
    )
    return len(title), title.sum(), len(relegation), relegation.sum(), held, claimed


def summarise(record: pd.DataFrame, by: Sequence[str] = ("tuning", "stage")) -> pd.DataFrame:
    """Mean Brier scores per club, and the shares of points ranges that held and were due to."""
    keys = [*by, "model"]
    sums = record.groupby(keys)[list(SUMS)].sum()
    figures = {
        "seasons": record.drop_duplicates([*keys, "league", "season"]).groupby(keys).size(),
        "title_brier": sums["title"] / sums["clubs"],
        "relegation_brier": sums["relegation"] / sums["relegation_clubs"],
        "range_held": sums["held"] / sums["clubs"],
        "range_claimed": sums["claimed"] / sums["clubs"],
    }
    return pd.DataFrame(figures).reset_index()
