"""Everything that static/what-if/ needs to play a league out. Clubs go by their number."""

from dataclasses import dataclass

from homeadv.models.outlook import Outlook
from homeadv.models.outlook.simulation import seeded
from homeadv.reports.analysis import Analysis
from homeadv.reports.what_if.figures import Figure, figures_of
from homeadv.reports.what_if.fixtures import Fixture, club_codes, fixtures_of, played_scores
from homeadv.reports.what_if.prizes import Offer, offers
from homeadv.reports.what_if.scores import Scorelines, scorelines_of


@dataclass(frozen=True)
class Remainder:
    tag: str
    """Tells this season, or tournament, from others in an address."""
    codes: list[str]
    played: dict[str, tuple[int, int]]
    """The score of each match that has been played, by the id that it had."""
    fixtures: list[Fixture]
    scorelines: Scorelines
    figures: dict[str, Figure]
    order: list[str]
    """The figures that rank clubs, in turn."""
    mutual_counts: str
    """When head-to-head figures count in an unfinished table, as in `Rules.head_to_head`."""
    groups: list[int]
    """The size of each group, if a split is still ahead."""
    tosses: tuple[int, ...]
    """Places that a toss separates from the next one down, if points are level."""
    prizes: list[Offer]


def remainder(analysis: Analysis, outlook: Outlook) -> Remainder:
    whole = analysis.seasons[outlook.league, outlook.season]
    season, schedule = whole.current, whole.current.schedule
    belief = analysis.belief.with_members(season.league, season.year, season.clubs)
    rng, rules = seeded(season.league, season.year), season.rules
    codes = club_codes([analysis.results.clubs[club].slug for club in season.clubs])
    fixtures = fixtures_of(schedule, outlook, codes)
    figures, order = figures_of(schedule)
    return Remainder(
        tag=f"{season.year}{'b' * (len(whole.tournaments) > 1)}",
        codes=codes,
        played=played_scores(season, codes),
        fixtures=fixtures,
        scorelines=scorelines_of(schedule, fixtures, belief, rng),
        figures=figures,
        order=order,
        mutual_counts=rules.head_to_head,
        groups=[group.clubs for group in rules.groups if schedule.split_ahead],
        tosses=rules.deciders,
        prizes=offers(analysis, outlook, season, belief, rng),
    )
