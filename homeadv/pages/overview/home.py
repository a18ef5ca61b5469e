"""The front page and its card, and the page for an address that leads nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from homeadv.models.statistics.interval import Estimate
from homeadv.pages import addresses, words
from homeadv.pages.cards import MOST_BARS, Card, CardBar
from homeadv.pages.charts.drawing import Figure
from homeadv.pages.league import race_words
from homeadv.pages.league.home_advantage import gains_more, signature
from homeadv.pages.league.tables import TitledTable, being_played
from homeadv.pages.league.view import LeagueView, season_link
from homeadv.pages.matches import Billed, coming_week, with_stakes
from homeadv.pages.overview.europe import RankingRow, rating_bars, top_of
from homeadv.pages.overview.story import Story, main_story
from homeadv.pages.overview.world import World
from homeadv.pages.page import Link, Page
from homeadv.pages.prize_words import PrizeWords
from homeadv.reports.league.grounds import league_grounds
from homeadv.reports.league.results import biggest_upset
from homeadv.reports.league.story import Chance, Contest
from homeadv.reports.overview import week
from homeadv.reports.ratings import european_ranking

_MATCHES, _RANKED, _SWINGS, _RACES, _GROUNDS, _REPLAYS, _TABLES = 4, 10, 6, 5, 6, 6, 3


@dataclass(frozen=True)
class Swing:
    league: LeagueView
    chance: Chance
    prize: PrizeWords


@dataclass(frozen=True)
class Fortresses:
    league: LeagueView
    level: Estimate
    figure: Figure | None
    """None where no ground stands out."""


@dataclass(frozen=True)
class FrontPage:
    world: World
    story: Story | None
    tables: list[tuple[LeagueView, TitledTable]]
    matches: list[Billed]
    best: list[RankingRow]
    scale: str | None
    """The country whose best they are, or None if they are Europe's."""
    ranked: int
    days: tuple[date, date]
    swings: list[Swing]
    upset: str | None
    title_races: dict[str, Contest]
    fortresses: Fortresses
    replays: list[tuple[Link, week.Replayed]]


def front_pages(world: World) -> Iterator[Page | Card]:
    report = front_page(world)
    story, clubs = report.story, sum(len(view.ratings.clubs) for view in world.views)
    about = (
        f"Chances, ratings and home advantage for {words.count(clubs, 'club')} in "
        f"{words.count(len(world.leagues), 'league')}."
    )
    told = ""
    if story:
        told = f"{story.league.title if world.views[1:] else story.league.name}: {story.headline}. "
    yield Page(
        address=addresses.FRONT,
        template="overview/front.html",
        report=report,
        title="Football chances, ratings and home advantage",
        summary=told + about,
        dated=world.dated,
    )
    yield _card(world, report, about)


def not_found_page(world: World) -> Page:
    return Page(
        address=addresses.NOT_FOUND,
        template="overview/not_found.html",
        report=world,
        title="Page not found",
        summary="There is no page at this address. Search for a club, or pick a league.",
        dated=world.dated,
    )


def front_page(world: World) -> FrontPage:
    story, first = main_story(world), world.views[0]
    in_europe = european_ranking(view.ratings for view in world.views)
    ranked = in_europe or list(first.ratings.clubs.values())
    return FrontPage(
        world=world,
        story=story,
        tables=_tables(world),
        matches=_matches(world)[:_MATCHES],
        best=top_of(world, ranked[:_RANKED]),
        scale=None if in_europe else first.country_in_words,
        ranked=len(ranked),
        days=week.the_week(world.today),
        swings=_swings(world)[:_SWINGS],
        upset=_upset(world),
        title_races=_title_races(world),
        fortresses=_fortresses(world),
        replays=_replays(world, story),
    )


def _matches(world: World) -> list[Billed]:
    """Each league's biggest comes before any league's second."""
    matches = with_stakes(coming_week(world))
    biggest = {one.league.code: one for one in reversed(matches)}
    return sorted(matches, key=lambda one: one is not biggest[one.league.code])


def _swings(world: World) -> list[Swing]:
    swings = [
        Swing(league, chance, race_words.wording(story)[chance.race.key])
        for league in world.leagues.values()
        if (story := league.story) and story.outlook.played_this_week
        for chance in story.swings
    ]
    return sorted(swings, key=lambda swing: -abs(swing.chance.points_moved))


def _upset(world: World) -> str | None:
    first, _ = week.the_week(world.today)
    played = (one for league in world.leagues.values() for one in league.latest_results)
    upset = biggest_upset([one for one in played if one.date >= first])
    return race_words.upset_sentence(upset, world.view_of(upset.league).badges) if upset else None


def _title_races(world: World) -> dict[str, Contest]:
    titles = {
        code: title
        for code, league in world.leagues.items()
        if league.story and not league.overdue and (title := league.story.contests.get("title"))
    }
    closest = dict(islice(week.closest_first(titles).items(), _RACES))
    # One alone is no comparison, and is usually the main story.
    return closest if len(closest) > 1 else {}


def _tables(world: World) -> list[tuple[LeagueView, TitledTable]]:
    """On the site of a league or two, the tables are what people come for."""
    if len(world.views) > 1 or len(world.leagues) > _TABLES:
        return []
    leagues = (league for league in world.leagues.values() if league.season.last_played)
    return [(one, table) for one in leagues for table in being_played(one.name, one.season)]


def _fortresses(world: World) -> Fortresses:
    """The ends of a league in which some ground stands out, taking such leagues week by week."""
    leagues = world.by_prominence
    grounds = {
        one.code: league_grounds(world.view_of(one.code).ratings, one.code) for one in leagues
    }
    turns = [one for one in leagues if any(map(gains_more, grounds[one.code].by_boost))]
    league = turns[world.today.isocalendar().week % len(turns)] if turns else leagues[0]
    view, its = world.view_of(league.code), grounds[league.code]
    if not turns:
        return Fortresses(league, its.level, None)
    shown = its.by_boost[: _GROUNDS - 2] + its.by_boost[_GROUNDS - 2 :][-2:]
    chart = signature(view, replace(its, by_boost=shown)).chart
    return Fortresses(league, its.level, signature(view, its)._replace(chart=chart))


def _replays(world: World, story: Story | None) -> list[tuple[Link, week.Replayed]]:
    leagues = [(world.view_of(one.code).analysis, one.code) for one in world.by_prominence]
    told = [link.address for link in story.links] if story else []
    linked = (
        (season_link(world.view_of(one.season.league), one.season), one)
        for one in week.unlikeliest_champions(leagues, world.today)
    )
    return list(islice((pair for pair in linked if pair[0].address not in told), _REPLAYS))


def _card(world: World, report: FrontPage, about: str) -> Card:
    address = addresses.card(addresses.FRONT)
    if not (story := report.story):
        bars = rating_bars(report.best[:MOST_BARS])
        heading = "How good is your club?"
        return Card(address, "", heading, world.dated, "", about, chart_title="Rating", bars=bars)
    clubs = world.view_of(story.league.code).badges
    return Card(
        address,
        f"{story.league.country.text} · {story.kicker}",
        story.league.name,
        story.league.dated,
        caption=story.headline,
        chart_title=story.measure,
        bars=[CardBar(clubs[club], one, words.chance(one)) for club, one in story.chances.items()],
    )
