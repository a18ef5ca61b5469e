"""What all of a league's pages know about it: its names, its date and its addresses."""

from dataclasses import dataclass
from datetime import date

from homeadv.pages import addresses
from homeadv.pages.page import Link
from homeadv.pages.view import CountryView
from homeadv.reports.league.results import Played, latest_results
from homeadv.reports.league.story import LeagueStory, league_story
from homeadv.seasons.season import Season


@dataclass(frozen=True)
class LeagueView:
    code: str
    name: str
    in_words: str
    """As it stands in a sentence."""
    title: str
    """With its country."""
    country: Link
    link: Link
    grounds: str
    embed: str
    feed: str
    what_if: str | None
    dated: date
    """The day of its own latest result."""
    overdue: str | None
    """The warning, if its results are late."""
    seasons: list[Season]
    """Oldest first."""
    latest_results: list[Played]
    story: LeagueStory | None
    """None without an outlook, and once there is nothing left to play."""

    @property
    def season(self) -> Season:
        return self.seasons[-1]


def season_link(view: CountryView, season: Season) -> Link:
    return Link(season.name, addresses.season(view.country, season.league, season.name))


def league_view(view: CountryView, code: str) -> LeagueView:
    analysis, country = view.analysis, view.country
    by_year = (analysis.seasons[code, year] for year in view.seasons_of(code))
    seasons = [one for season in by_year for one in (season.prelude, season) if one]
    outlook, results = analysis.outlooks.get(code), latest_results(analysis, code)
    live = None if seasons[-1].current.over else outlook
    return LeagueView(
        code=code,
        name=view.league_name(code),
        in_words=view.the_league(code),
        title=view.league_title(code),
        country=Link(country.name, addresses.country(country)),
        link=Link(view.league_name(code), addresses.league(country, code)),
        grounds=addresses.grounds(country, code),
        embed=addresses.embed(country, code),
        feed=addresses.feed(country, code),
        what_if=addresses.what_if(country, code) if live and not live.finished else None,
        dated=results[-1].date if results else view.dated,
        overdue=view.stale_notice(code),
        seasons=seasons,
        latest_results=results,
        story=league_story(live, analysis.results.as_of) if live else None,
    )
