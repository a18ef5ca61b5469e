"""Replays a finished season from its season ranking, to show how much of it was luck."""

from dataclasses import dataclass

import msgspec
import numpy as np
import pandas as pd
from scipy.special import logit

from homeadv.arrays import Goals, Integers, Singles
from homeadv.catalogue.phases import Split
from homeadv.models.outlook.prizes import fates_by_place, off_the_ends
from homeadv.models.outlook.runs import Division
from homeadv.models.outlook.simulation import seeded
from homeadv.models.ranking import SeasonRanking
from homeadv.models.ranking.chances import SCALE
from homeadv.models.ratings.strengths import of_clubs
from homeadv.models.statistics.sampling import SHARES, from_quantiles, normals
from homeadv.seasons.schedule import Schedule
from homeadv.seasons.season import Season
from homeadv.seasons.tie_breaks import ones

RUNS = 1_000
_LUCK = (SCALE * logit(SHARES)).astype(np.float32)

Replay = dict[str, dict[str, float]]
"""By club in the order of the table, then by prize: its chance."""


@dataclass(frozen=True)
class SteadySides:
    """The ranking's model, in which skill is constant and results are written 1-0, 0-0 and 0-1."""

    skill: Singles
    """By [run, club]."""
    home_bias: float
    draw_drag: float

    def drifted(self, days: float, rng: np.random.Generator) -> "SteadySides":
        return self

    def play(
        self,
        home: Integers,
        away: Integers,
        rng: np.random.Generator,
        neutral: bool = False,
        carried: Integers | None = None,
    ) -> tuple[Goals, Goals]:
        lead = from_quantiles(_LUCK, rng, len(self.skill), home.shape[-1])
        lead += of_clubs(self.skill, home)
        lead -= of_clubs(self.skill, away)
        bias = 0.0 if neutral else self.home_bias
        return ones(lead > self.draw_drag - bias), ones(lead < -self.draw_drag - bias)


def replay(season: Season, ranking: SeasonRanking) -> Replay | None:
    """For a season that is over, and was won on its official table.

    The matches that were played are played again, and any split is drawn afresh. Deductions stand.
    The ranking knows nothing of goals, so clubs level on points draw lots.
    """
    if not (season.finished and season.won_on_table and ranking.sound):
        return None
    rng, ranked = seeded(season.league, season.year), ranking.clubs
    rows = ranked.index.get_indexer(pd.Index(season.clubs))
    skills, sds = ranked["skill"].to_numpy(), ranked["sd"].to_numpy()
    # A club whose every result was awarded has no ranking, and is given the row that is added here.
    mean = np.append(skills, skills.min())[rows].astype(np.float32)
    sd = np.append(sds, 0)[rows].astype(np.float32)
    skill = mean + sd * normals(rng, RUNS, len(mean))
    sides = SteadySides(skill, float(ranking.home_bias), float(ranking.draw_drag))
    place = Division(_from_the_start(season)).play([sides], 0, RUNS, rng).finish().place
    chances = {}
    for key, fate in fates_by_place(season, place).items():
        shares = np.count_nonzero(fate, axis=0) / RUNS
        chances[key] = off_the_ends(shares, np.ones(len(mean), dtype=bool), shares.sum()).tolist()
    order = season.standings.order[0].tolist()
    return {season.clubs[at]: {key: chance[at] for key, chance in chances.items()} for at in order}


def _from_the_start(season: Season) -> Schedule:
    later = season.after_split
    regular = season.scores.take(~later)
    phases = tuple(one for one in season.rules.phases if later.any() or not isinstance(one, Split))
    return Schedule(
        season=season,
        rules=msgspec.structs.replace(season.rules, tie_breaks=(), phases=phases),
        played=season.scores.take(np.zeros_like(later)),
        points=-season.deducted(),
        split=None,
        home=regular.home,
        away=regular.away,
        ground_known=np.ones(len(regular.home), dtype=bool),
        dates=season.dates[~later],
        fixture=np.full(len(regular.home), -1),
        unpaired=np.zeros(len(season.clubs), dtype=np.int64),
        days=0,
    )
