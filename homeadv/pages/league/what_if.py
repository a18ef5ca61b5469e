"""The page on which a reader picks results. static/what-if.js does the rest."""

from dataclasses import dataclass

import msgspec
from markupsafe import Markup

from homeadv.pages import addresses
from homeadv.pages.league.page import PrizeColumn, prize_columns
from homeadv.pages.league.race_words import wording
from homeadv.pages.league.tables import TitledTable, being_played
from homeadv.pages.league.view import LeagueView
from homeadv.pages.page import Page
from homeadv.pages.prize_words import PrizeWords
from homeadv.pages.view import CountryView
from homeadv.reports.league.story import LeagueStory, main_races
from homeadv.reports.what_if.season import remainder


@dataclass(frozen=True)
class WhatIfPage:
    league: LeagueView
    tables: list[TitledTable]
    prizes: dict[str, PrizeWords]
    columns: list[PrizeColumn]
    races: list[str]
    """The prizes that can be watched while picking."""
    data: Markup | None
    """None if there is nothing to pick."""


def what_if_page(view: CountryView, league: LeagueView) -> Page:
    story = league.story if league.what_if else None
    columns = prize_columns(story, league.season) if story else []
    return Page(
        address=addresses.what_if(view.country, league.code),
        template="league/what_if.html",
        report=WhatIfPage(
            league=league,
            tables=being_played(league.name, league.season),
            prizes=wording(story) if story else {},
            columns=columns,
            races=[race.key for race in main_races(story.outlook)] if story else [],
            data=_data(view, story, columns) if story else None,
        ),
        title=f"What if? {league.title} {league.season.name}",
        summary=f"Pick any results in {league.in_words}, and see the table and chances follow.",
        dated=league.dated,
        card=addresses.card(league.link.address),
        feed=league.feed,
        clubs=view.badges,
    )


def _data(view: CountryView, story: LeagueStory, columns: list[PrizeColumn]) -> Markup:
    outlook, prizes = story.outlook, wording(story)
    season = view.analysis.seasons[outlook.league, outlook.season].current
    watched = [race.key for race in main_races(outlook)]
    leading = [contest.race.key for contest in story.open_contests] + watched
    # Before a ball is kicked, the clubs stand in their expected order.
    order = list(outlook.clubs) if season.last_played else [one.club for one in story.by_finish]
    data = {
        "season": remainder(view.analysis, outlook),
        "clubs": [
            {
                "slug": view.analysis.results.clubs[key].slug,
                "name": view.badges[key].name,
                "short": view.badges[key].short,
                "kit": view.badges[key].kit,
                "place": order.index(key),
                "race": live if (live := outlook.clubs[key].live) in watched else None,
            }
            for key in season.clubs
        ],
        "races": {
            race.key: {"kind": race.kind, "feared": race.feared, **prizes[race.key]._asdict()}
            for race in (outlook.races[column.key] for column in columns)
        },
        "leading": leading[0],
        "groups": [group.name for group in season.rules.groups],
    }
    # No name may end the script element that holds it.
    return Markup(msgspec.json.encode(data).decode().replace("<", "\\u003c"))
