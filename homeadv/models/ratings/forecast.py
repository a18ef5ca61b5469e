"""From an expected margin to chances, goals and scorelines."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import factorial

from homeadv.arrays import Floats
from homeadv.models.evaluation.scoring import CHANCES
from homeadv.models.ratings.settings import TUNED, Settings
from homeadv.models.statistics.points import expected_points
from homeadv.models.statistics.probit import ordered_probit

USUAL_PACE = 2.55
PACE_RANGE = (1.5, 4.2)
# Keeps a draw possible in a league that has never had one.
_NARROWEST_DRAW = 0.1
GOALS = np.arange(13)
_MARGINS = GOALS[:, None] - GOALS
# For each scoreline, 0 if it is a home win, 1 if a draw and 2 if an away win.
OUTCOME = 1 - np.sign(_MARGINS)


@dataclass(frozen=True)
class Forecast:
    """One entry per match."""

    p_home: Floats
    p_draw: Floats
    p_away: Floats
    home_goals: Floats
    away_goals: Floats

    @property
    def chances(self) -> Floats:
        return np.stack([self.p_home, self.p_draw, self.p_away], axis=-1)

    @property
    def columns(self) -> dict[str, Floats]:
        """The chances, under the names that they have in every table."""
        return dict(zip(CHANCES, (self.p_home, self.p_draw, self.p_away), strict=True))

    @property
    def home_points(self) -> Floats:
        return expected_points(self.p_home, self.p_draw)

    @property
    def away_points(self) -> Floats:
        return expected_points(self.p_away, self.p_draw)

    def scorelines(self) -> Floats:
        """Chances by [match, home goals, away goals].

        Poisson goals, with wins, draws and losses each rescaled to sum to their chance.
        """
        grid = _poisson(self.home_goals)[..., :, None] * _poisson(self.away_goals)[..., None, :]
        shares = np.stack([grid[..., kind == OUTCOME].sum(axis=-1) for kind in range(3)], axis=-1)
        return np.asarray(grid * (self.chances / shares)[..., OUTCOME])


def forecast(
    margin: ArrayLike,
    pace: ArrayLike,
    variance: ArrayLike,
    draw_width: ArrayLike,
    settings: Settings = TUNED,
) -> Forecast:
    """`pace` is the goals between level sides. `margin` is what it would be at the usual pace."""
    margin, pace = np.asarray(margin), np.clip(np.asarray(pace), *PACE_RANGE)
    margin = margin * stretch(pace, settings)
    width = np.maximum(draw_width, _NARROWEST_DRAW)
    chances = ordered_probit(margin, margin_sd(pace, variance, settings), width)
    return Forecast(*chances, *expected_goals(margin, pace))


def stretch(pace: Floats, settings: Settings = TUNED) -> Floats:
    """With more goals, the same gap in strength makes a wider margin."""
    return np.asarray((pace.clip(*PACE_RANGE) / USUAL_PACE) ** settings.pace_power)


def margin_sd(pace: Floats, variance: ArrayLike, settings: Settings) -> Floats:
    """With more goals, margins vary more and draws are rarer."""
    return np.asarray(np.sqrt(settings.goal_variance * pace.clip(*PACE_RANGE) + variance))


def expected_goals(margin: Floats, pace: Floats) -> tuple[Floats, Floats]:
    """A mismatch multiplies one side's goals by as much as it divides the other's."""
    total = np.hypot(margin, pace)
    return (total + margin) / 2, (total - margin) / 2


def _poisson(mean: Floats) -> Floats:
    return np.asarray(np.exp(-mean[..., None]) * mean[..., None] ** GOALS / factorial(GOALS))
