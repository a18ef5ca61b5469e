"""Everything that is published about a country's leagues. A new kind of page is added here."""

from collections.abc import Iterator

from homeadv.pages.cards import Card
from homeadv.pages.league.country import country_page
from homeadv.pages.league.feed import Feed, league_feed
from homeadv.pages.league.home_advantage import home_advantage_page, home_verdicts
from homeadv.pages.league.page import league_pages
from homeadv.pages.league.season import season_pages
from homeadv.pages.league.view import league_view
from homeadv.pages.league.what_if import what_if_page
from homeadv.pages.page import Page
from homeadv.pages.view import CountryView
from homeadv.reports.league.results import awarded_matches


def league_contents(view: CountryView) -> Iterator[Page | Card | Feed]:
    leagues = [league_view(view, league.code) for league in view.leagues]
    awarded = awarded_matches(view.analysis)
    yield country_page(view, leagues)
    for league in leagues:
        home = home_verdicts(view, league)
        yield from league_pages(view, league, home)
        yield home_advantage_page(view, league, home)
        yield what_if_page(view, league)
        yield league_feed(view, league)
        yield from season_pages(view, league, awarded)
