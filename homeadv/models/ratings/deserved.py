"""The points that each side's performance deserved. Ratings and odds play no part."""

import numpy as np

from homeadv.arrays import Floats
from homeadv.models.ratings.fit import league_draw_width
from homeadv.models.ratings.forecast import USUAL_PACE, Forecast, forecast, stretch
from homeadv.models.ratings.play import Play
from homeadv.models.ratings.running import league_average
from homeadv.models.ratings.settings import TUNED


def deserved_points(play: Play) -> tuple[Floats, Floats]:
    """By match, for the home and the away side. NaN without shots."""
    matches, evidence = play.matches, play.evidence
    margin = evidence.performance + play.finishing.league.beforehand * matches.hosted
    pace = league_average(matches, evidence.goals, matches.played, USUAL_PACE).beforehand

    def given(draw_width: Floats | float) -> Forecast:
        # The performance is known, so its share of a result's luck is taken out of the variance.
        return forecast(margin / stretch(pace), pace, -TUNED.performance_variance, draw_width)

    # A match without shots says nothing about how often such performances are drawn.
    p_draw = np.where(evidence.has_shots, given(TUNED.draw_width).p_draw, matches.margin == 0)
    deserved = given(league_draw_width(matches, p_draw, TUNED).beforehand)
    home, away = np.where(evidence.has_shots, [deserved.home_points, deserved.away_points], np.nan)
    return home, away
