"""The data page: the downloads, the sources, and what was left out or corrected."""

from collections.abc import Sequence
from dataclasses import dataclass

from homeadv.catalogue.rulebook import Deduction
from homeadv.pages import addresses, words
from homeadv.pages.league.view import LeagueView
from homeadv.pages.overview.downloads import Download
from homeadv.pages.overview.world import World
from homeadv.pages.page import Page
from homeadv.pages.view import CountryView
from homeadv.results.matches import Notice


@dataclass(frozen=True)
class Docked:
    season: str
    club: str
    deduction: Deduction


@dataclass(frozen=True)
class Covered:
    league: LeagueView
    matches: int
    deductions: list[Docked]
    """Newest first."""


@dataclass(frozen=True)
class DataPage:
    files: Sequence[Download]
    leagues: list[Covered]
    notices: dict[str, list[Notice]]
    """By kind."""
    left_out: int


def data_page(world: World, files: Sequence[Download]) -> Page:
    leagues = [_covered(world.view_of(code), league) for code, league in world.leagues.items()]
    notices: dict[str, list[Notice]] = {}
    for notice in sorted(world.notices, key=lambda one: one.kind):
        if notice.detail:
            notices.setdefault(notice.kind, []).append(notice)
    used = words.matches(sum(one.matches for one in leagues))
    return Page(
        address=addresses.DATA,
        template="overview/data.html",
        report=DataPage(files, leagues, notices, sum(n.matches_left_out for n in world.notices)),
        title="Data and downloads",
        summary=f"The site rests on {used} in {words.count(len(leagues), 'league')}. Our figures "
        "are free to download, and the match files stay with their source.",
        dated=world.dated,
    )


def _covered(view: CountryView, league: LeagueView) -> Covered:
    results = view.analysis.results
    docked = [
        Docked(season.name, view.name(one.club) if one.club in results.clubs else one.club, one)
        for season in reversed(league.seasons)
        for one in season.deductions
    ]
    return Covered(league, int((results.matches["league"] == league.code).sum()), docked)
