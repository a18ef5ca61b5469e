"""What each club has to play for.

Late in a season, a club within reach of a prize beats one with nothing to play for more often than
their strengths suggest. Its motivation is that edge, in goals. Champions and doomed clubs ease off
further still, and so does a side that takes a lead into a second leg.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from homeadv.arrays import Flags, Floats, Integers
from homeadv.models.ratings.matches import Matches
from homeadv.models.ratings.settings import Settings
from homeadv.seasons.prizes import Kind, Prize
from homeadv.seasons.progress import Progress, progress
from homeadv.seasons.season import Season, SeasonKey

_POINTS_A_GAME = 1.35
# More points than any club wins, so that the parts of a split league are out of each other's reach.
_BETWEEN_GROUPS = 1000
# Where a top division's continental places are not on record, these shares of it stand in for them.
_CONTINENTAL_SHARES = (0.15, 0.3)


@dataclass(frozen=True)
class Race:
    """A season, or one of its two tournaments, with a known format."""

    season: Season
    tier: int
    clubs: Integers
    """The season's clubs, as positions in `Matches.clubs`; -1 for one that has never played."""
    rows: Integers
    """Its matches."""
    table: Progress

    @property
    def prizes(self) -> tuple[Prize, ...]:
        season = self.season
        if self.tier or season.rules.lines or not season.won_on_table:
            return season.prizes
        places = (round(len(season.clubs) * share) for share in _CONTINENTAL_SHARES)
        return (*season.prizes, *(Prize("", Kind.EUROPE, "", 1, last) for last in places))

    @cached_property
    def lateness(self) -> Floats:
        """By [match days gone, club]: from 0 at the start to nearly 1 before its last match."""
        share = 1 / np.maximum(self.table.left, 1)
        return np.asarray((share - share[0]) * (self.table.left > 0))


@dataclass(frozen=True)
class Motivation:
    home_edge: Floats
    """By match: the home club's motivation less the away club's."""
    lateness: Floats
    """By match: its sides' average, or 0 outside a race."""
    by_race: list[tuple[Race, Floats]]
    """Oldest first within a league, each with motivation by [match days gone, club]."""

    def before(self, day: int, clubs: Integers, tiers: Integers, seasons: Integers) -> Floats:
        """By [motivation or lateness, club], each in its given tier and season."""
        found: dict[tuple[int, int, int], tuple[float, ...]] = {}
        wanted = list(zip(tiers.tolist(), seasons.tolist(), clubs.tolist(), strict=True))
        divisions = {one[:2] for one in wanted}
        for race, motivation in self.by_race:
            key = race.tier, race.season.year
            if key in divisions and (gone := race.table.days.astype(int).searchsorted(day)):
                today = zip(race.clubs.tolist(), motivation[gone], race.lateness[gone], strict=True)
                found |= {(*key, club): (edge, late) for club, edge, late in today}
        return np.array([found.get(one, (0.0, 0.0)) for one in wanted]).reshape(-1, 2).T


def find_races(matches: Matches, seasons: Mapping[SeasonKey, Season]) -> list[Race]:
    places, races = {club: place for place, club in enumerate(matches.clubs)}, []
    for (league, year), whole in seasons.items():
        tier = matches.codes.index(league)
        rows = np.flatnonzero(matches.in_table & (matches.tier == tier) & (matches.season == year))
        for season in whole.contests:
            own, rows = np.split(rows, [len(season.dates)])
            if season.prizes and len(own):
                clubs = np.array([places.get(club, -1) for club in season.clubs])
                races.append(Race(season, tier, clubs, own, progress(season)))
    return races


def find_motivation(races: list[Race], first_leg_leads: Integers, settings: Settings) -> Motivation:
    home_edge, by_race = -settings.first_leg_ease * first_leg_leads.astype(float), []
    lateness = np.zeros_like(home_edge)
    for race in races:
        motivation, scores = _motivation(race, settings), race.season.scores
        gone = race.table.days.searchsorted(race.season.dates)
        home_edge[race.rows] = motivation[gone, scores.home] - motivation[gone, scores.away]
        lateness[race.rows] = race.lateness[gone, [scores.home, scores.away]].mean(axis=0)
        by_race.append((race, motivation))
    return Motivation(home_edge, lateness, by_race)


def _motivation(race: Race, settings: Settings) -> Floats:
    """Each club's greatest interest in any prize, less its division's average."""
    season, table = race.season, race.table
    # Rounded, so that clubs level on points and games compare as level.
    heading_for = (table.points + _POINTS_A_GAME * table.left).round(6)
    heading_for -= _BETWEEN_GROUPS * table.group
    motivation, doomed = np.zeros((2, *heading_for.shape))
    for prize in race.prizes:
        to_play = np.maximum(table.left - _matches_after(prize, season), 1)
        reach = settings.reach_points * to_play**settings.reach_power
        urgency = np.exp((1 - to_play) / settings.urgency_matches) / to_play**settings.urgency_power
        for rivals in _rivals(season, prize):
            if 0 < prize.line < len(rivals):
                # Holding a prize keeps a club keen for longer than chasing one does.
                distance = _cushion(heading_for[:, rivals], prize.line) / reach[:, rivals]
                distance -= settings.leader_reach * (not prize.feared)
                in_reach = np.exp(-(abs(distance) ** settings.reach_sharpness) / 2)
                interest = _worth(prize, settings) * in_reach * urgency[:, rivals]
                motivation[:, rivals] = np.maximum(motivation[:, rivals], interest)
                if prize.kind is Kind.RELEGATION:
                    doomed[:, rivals] = (distance < 0) * (1 - in_reach)
    motivation -= settings.doomed_ease_off * doomed
    if any(prize.kind is Kind.TITLE for prize in season.prizes):
        motivation[_sure_of_first(table, season.rules.win)] = -settings.champions_ease_off
    motivation *= table.left > 0
    return np.asarray(motivation - motivation.mean(axis=1, keepdims=True))


def _matches_after(prize: Prize, season: Season) -> int:
    """How many a club has still to play once the prize is settled."""
    rules = season.rules
    after_split = 2 * (rules.matches - rules.regular_matches) // rules.clubs
    return after_split if prize.kind is Kind.SPLIT else 0


def _sure_of_first(table: Progress, win: int) -> Flags:
    points = table.points - _BETWEEN_GROUPS * table.group
    can_reach = points[:, :, None] <= (points + win * table.left)[:, None]
    return np.asarray(can_reach.sum(axis=2) == 1)


def _rivals(season: Season, prize: Prize) -> list[Integers]:
    """Each set of clubs among which the prize's places are counted."""
    together = season.rivals(prize)
    return [np.flatnonzero(together[first]) for first in np.unique(together.argmax(axis=1))]


def _cushion(points: Floats, above: int) -> Floats:
    """Each club's lead over the nearest club on the other side of a line with so many above it."""
    table = -np.sort(-points, axis=1)
    last_above, first_below = table[:, [above - 1]], table[:, [above]]
    return np.asarray(points - np.where(points >= last_above, first_below, last_above))


def _worth(prize: Prize, settings: Settings) -> float:
    return {
        Kind.TITLE: settings.title_motivation,
        Kind.PROMOTION: settings.promotion_motivation,
        Kind.RELEGATION: settings.relegation_motivation,
        Kind.EUROPE: settings.europe_motivation,
        Kind.SPLIT: settings.europe_motivation,
    }.get(prize.kind, settings.play_off_motivation)
