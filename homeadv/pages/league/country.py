"""A country's page: each league's story, its divisions on one scale, and the way to every club."""

from dataclasses import dataclass

from homeadv.pages import addresses, words
from homeadv.pages.charts.dots import DotRow, dot_chart
from homeadv.pages.charts.drawing import Figure
from homeadv.pages.league import headline
from homeadv.pages.league.view import LeagueView
from homeadv.pages.page import Page
from homeadv.pages.view import CountryView
from homeadv.reports.guests import Guest
from homeadv.reports.league.pyramid import Tier, guests, tiers
from homeadv.reports.ratings import ClubRating


@dataclass(frozen=True)
class CountryPage:
    name: str
    in_words: str
    leagues: dict[str, LeagueView]
    leads: dict[str, str]
    european: bool
    clubs: list[ClubRating]
    pyramid: Figure | None
    guests: list[Guest]
    former_clubs: list[str]


def country_page(view: CountryView, leagues: list[LeagueView]) -> Page:
    clubs = list(view.ratings.clubs.values())
    report = CountryPage(
        name=view.country.name,
        in_words=view.country_in_words,
        leagues={league.code: league for league in leagues},
        leads={league.code: " ".join(headline.lead(view, league)) for league in leagues},
        european=view.ratings.european,
        clubs=clubs,
        pyramid=_pyramid(view, tiers(view.ratings)),
        guests=guests(view.ratings),
        former_clubs=[club for club in view.clubs if club not in view.ratings.clubs],
    )
    return Page(
        address=addresses.country(view.country),
        template="league/country.html",
        report=report,
        title=f"{view.country.name}: every club on one scale",
        summary=headline.best_rated(view, clubs, f"in {view.country_in_words}"),
        dated=view.dated,
        card=addresses.card(leagues[0].link.address),
        clubs=view.badges,
    )


def _pyramid(view: CountryView, divisions: list[Tier]) -> Figure | None:
    if len(divisions) < 2:
        return None
    rows = [
        DotRow(
            view.league_name(tier.league),
            tier.average,
            f"{words.number(tier.average)} on average",
            picked=True,
            crowd=[(view.name(club.club), club.rating.value) for club in tier.clubs],
        )
        for tier in divisions
    ]
    overlap = sum(tier.overlap for tier in divisions)
    how_many = words.count(overlap, "club is", "clubs are") if overlap else "No club is"
    return Figure(
        f"{how_many} rated above a club one division up",
        dot_chart(rows, "d"),
        "Each club’s rating in grey, and each division’s average in colour.",
    )
