"""A league's Atom feed: an entry for each of its latest weeks, the newest with the live story."""

from dataclasses import dataclass
from datetime import date

from homeadv.pages import words
from homeadv.pages.league import headline, race_words
from homeadv.pages.league.view import LeagueView
from homeadv.pages.view import CountryView
from homeadv.reports.league.results import Week, biggest_upset, latest_weeks
from homeadv.reports.league.story import by_importance, race_after

WEEKS = 8


@dataclass(frozen=True)
class FeedEntry:
    key: str
    """Never changes, so that a reader is not shown the entry twice."""
    updated: date
    title: str
    summary: str


@dataclass(frozen=True)
class Feed:
    address: str
    page: str
    title: str
    entries: list[FeedEntry]
    """Newest first."""


def league_feed(view: CountryView, league: LeagueView) -> Feed:
    weeks, lead = latest_weeks(view.analysis, league.code, WEEKS), headline.lead(view, league)
    story, entries = [*lead, *_next_big_match(view, league)], []
    if not league.season.last_played:
        title = f"{league.name} {league.season.name}: before a ball is kicked"
        today = view.analysis.results.as_of
        entries.append(FeedEntry(f"preview-{league.season.year}", today, title, " ".join(story)))
    for week in weeks:
        said = [*(_race_then(view, league, week) if entries else story), *_results(view, week)]
        news = f"results to {words.day(week.latest)}" if entries else lead[0].removesuffix(".")
        title = f"{league.name}: {news}"
        entries.append(FeedEntry(week.monday.isoformat(), week.latest, title, " ".join(said)))
    return Feed(league.feed, league.link.address, league.title, entries)


def _results(view: CountryView, week: Week) -> list[str]:
    upset = biggest_upset(week.matches)
    scores = ", ".join(race_words.scoreline(match, view.badges) for match in week.matches)
    said = [race_words.upset_sentence(upset, view.badges)] if upset else []
    return [*said, f"Results in the week to {words.day_and_month(week.monday)}: {scores}."]


def _race_then(view: CountryView, league: LeagueView, week: Week) -> list[str]:
    if not league.story or not (then := race_after(league.story, week.latest, week.monday)):
        return []
    key, chances = then
    outcome = race_words.wording(league.story)[key].outcome
    return [f"Chances of {outcome} after this week: {race_words.runners_up(chances, view.badges)}."]


def _next_big_match(view: CountryView, league: LeagueView) -> list[str]:
    if not league.story:
        return []
    for fixture in by_importance(league.story.fixtures):
        match, move = fixture.match, fixture.move
        if move and match.date:
            after = match.seen_by(move.club, move.after)
            outcome = race_words.wording(league.story)[move.prize].outcome
            return [
                f"Look out for {view.name(match.home)} v {view.name(match.away)} on "
                f"{words.day_and_month(match.date)}: {words.possessive(view.name(move.club))} "
                f"chance of {outcome} is {words.chance(after.win, True)} if they win and "
                f"{words.chance(after.loss, True)} if they lose."
            ]
    return []
