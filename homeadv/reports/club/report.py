"""Everything known about each club of a country."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from homeadv.models.evaluation.published import Published
from homeadv.models.evaluation.scoring import CHANCES
from homeadv.models.outlook import ByResult, Match, Outlook
from homeadv.reports.analysis import Analysis
from homeadv.reports.boosts import Boost, club_boosts
from homeadv.reports.club import matches, past
from homeadv.reports.club.race import Prospects
from homeadv.reports.form import ClubSeason, Run
from homeadv.reports.guests import Guest, guests_abroad, one_division_up
from homeadv.reports.ratings import ClubRating, CountryRatings, RatingHistory
from homeadv.seasons.table import Row, Table


@dataclass(frozen=True)
class Standing:
    """A club's place in the table that its fans watch: its conference's or tournament's, if any."""

    table: Table
    row: Row
    champion: bool
    everyone_known: bool
    """The table has all of the season's clubs."""


@dataclass(frozen=True)
class ClubReport:
    key: str
    league: str
    season: int
    """Both are those of its latest match or listed fixture."""
    dated: datetime.date
    rating: ClubRating | None
    """None once the club has left the data."""
    history: RatingHistory
    standing: Standing | None
    """None if it has no table yet in `season`."""
    prospects: Prospects | None
    next_match: Match | None
    form: ClubSeason | None
    """In the latest season in which it has played, which is the last of `played_in`."""
    runs: Sequence[Run]
    awarded: int
    """How many of that season's matches were."""
    latest: Sequence[matches.ClubMatch]
    boost: Boost
    finishes: Sequence[past.Finish]
    upsets: Sequence[matches.ClubMatch]
    bogey: matches.Bogey | None
    old_names: Sequence[past.OldName]
    uefa_names: Sequence[str]
    """What UEFA results call it, where that is nothing like its name."""
    said: Sequence[past.Said]
    one_up: Guest | None
    abroad: Sequence[Guest]
    """Strongest league first."""

    @property
    def played_in(self) -> list[past.Finish]:
        return [one for one in self.finishes if one.row.played]


def club_reports(
    ratings: CountryRatings, published: Published, clubs: Iterable[str]
) -> Iterator[ClubReport]:
    analysis = ratings.analysis
    results, membership = analysis.results, analysis.membership
    sides = matches.club_matches(results.matches, analysis.ratings.forecasts)
    latest, bogeys = matches.latest(sides), matches.bogeys(sides)
    # The ratings spend the first season finding their level.
    upsets = matches.biggest_upsets(sides[sides["season"] > sides["season"].min()])
    awarded = sides[sides["awarded"] & sides["in_table"]].value_counts(["club", "season"]).to_dict()
    finishes, old_names = past.finishes(ratings), past.old_names(sides, results.clubs)
    said = past.what_we_said(published, results.clubs, "europe" if ratings.european else "national")
    boosts, listed = club_boosts(analysis), _first_listed(analysis)
    one_up, abroad = one_division_up(analysis), guests_abroad(ratings)
    in_europe = links.clubs if ratings.european and (links := results.country.uefa) else {}
    for key in clubs:
        where, rating = membership.clubs[key], ratings.clubs.get(key)
        last = next((one.table for one in finishes[key][::-1] if one.row.played), None)
        prospects = _prospects(analysis, key) if rating else None
        division = membership.divisions.get(where.league)
        days = [division.last_played] if rating and division and not rating.awaiting else []
        yield ClubReport(
            key=key,
            league=where.league,
            season=where.season,
            dated=max(days + [one.date for one in latest[key]], default=results.as_of),
            rating=rating,
            history=ratings.history(key),
            standing=_standing(analysis, key),
            prospects=prospects,
            next_match=(prospects and prospects.own.next_match) or listed.get(key),
            form=analysis.form.club_season(key, last) if last else None,
            runs=analysis.form.runs(key) if rating and last else (),
            awarded=awarded.get((key, last.season), 0) if last else 0,
            latest=latest[key],
            boost=boosts[key],
            finishes=finishes[key],
            upsets=upsets[key],
            bogey=bogeys.get(key),
            old_names=old_names[key],
            uefa_names=past.unlike_names(in_europe.get(key, ()), results.clubs[key]),
            said=said[key],
            one_up=one_up.get((where.league, key)) if rating and not rating.awaiting else None,
            abroad=abroad[key],
        )


def _standing(analysis: Analysis, club: str) -> Standing | None:
    where = analysis.membership.clubs[club]
    if not (season := analysis.seasons.get((where.league, where.season))):
        return None
    for contest in reversed(season.contests):
        conferences = contest.group_tables if contest.conference is not None else ()
        for table in (*conferences[::-1], contest.table):
            if row := next((row for row in table.rows if row.club == club), None):
                return Standing(table, row, contest.table.champion == club, season.membership_known)
    return None


def _prospects(analysis: Analysis, club: str) -> Prospects | None:
    where = analysis.membership.clubs[club]
    outlook = analysis.outlooks.get(where.league)
    if isinstance(outlook, Outlook) and outlook.season == where.season and club in outlook.clubs:
        return Prospects(outlook, outlook.clubs[club])
    return None


def _first_listed(analysis: Analysis) -> dict[str, Match]:
    """For clubs whose league has no outlook."""
    dated = analysis.fixtures.dropna(subset="date").sort_values("date", kind="stable")
    found: dict[str, Match] = {}
    columns = ["date", "provisional", "neutral", "home", "away", *CHANCES]
    for day, provisional, neutral, home, away, *chances in dated[columns].itertuples(index=False):
        when = day.date(), None, provisional
        match = Match(home, away, not neutral, *when, ByResult(*chances), neutral)
        found = {home: match, away: match} | found
    return found
