"""The model's constants, in goals of margin."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """Chosen by benchmarks/tune_europe.py, on seasons to 2020/21."""

    match_sd: float = 1.63
    country_sd: float = 0.61
    """How far countries differ before any match is seen."""
    country_drift: float = 0.04
    """From one season to the next."""
    club_sd: float = 0.19
    """How much better or worse a club is abroad than its national rating says."""
    club_memory: float = 0.1
    """The share of that which lasts another season."""
    lead_sd: float = 0.3
    """How far countries differ in what a goal's lead over their average club is worth abroad."""
    spread: float = 1.56
    draw_width: float = 0.52
    """These two turn an expected margin into chances."""


TUNED = Settings()

# Starting beliefs (mean, sd), set wide enough for the matches to overrule them.
HOME_ADVANTAGE = (0.35, 0.1)
CLOSED_DOORS = (-0.15, 0.1)
FIRST_LEG_LEAD = (0.0, 0.1)
COMMON_LEAD = (0.0, 0.15)
