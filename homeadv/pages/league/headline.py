"""The sentences that open a league's page, and that its card, feed and country repeat."""

from homeadv.pages import words
from homeadv.pages.league import race_words, season_words
from homeadv.pages.league.view import LeagueView
from homeadv.pages.view import CountryView
from homeadv.reports.ratings import ClubRating


def lead(view: CountryView, league: LeagueView) -> list[str]:
    if league.story and (said := race_words.story_sentences(league.story, view.badges)):
        return said
    state = season_words.state_sentence(view, league.season)
    return [state, *season_words.fate_sentences(view, league.season.table)]


def best_rated(view: CountryView, clubs: list[ClubRating], where: str) -> str:
    """Of two clubs or more, in order of rating."""
    one, other = (view.name(club.club) for club in clubs[:2])
    return words.by_confidence(
        view.ratings.chance_best([club.club for club in clubs]),
        f"{one} are the best side {where}.",
        f"{one} are probably the best side {where}.",
        f"{one} rate highest {where} and {other} next, but it is too close to call.",
    )
