"""The scale that fans see. The model itself works in goals of margin."""

import numpy as np

from homeadv.arrays import Floats
from homeadv.models.ratings.forecast import expected_goals, stretch

AVERAGE = 1500.0
"""The rating of the top division's average club."""
POINTS_PER_GOAL = 200.0
"""A club rated this much higher wins by one goal on neutral ground, at the usual pace."""


def rating_columns(strength: Floats, variance: Floats, pace: Floats) -> dict[str, Floats]:
    """Attack and defence are goals for and against an average top club, on neutral ground."""
    attack, defence = expected_goals(strength * stretch(pace), pace)
    return {
        "rating": AVERAGE + POINTS_PER_GOAL * strength,
        "sd": POINTS_PER_GOAL * np.sqrt(variance.clip(0)),
        "attack": attack,
        "defence": defence,
    }
