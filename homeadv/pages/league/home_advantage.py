"""A league's home-advantage page, and the verdicts that its own page repeats."""

from dataclasses import dataclass

from homeadv.pages import addresses, words
from homeadv.pages.advantage import advantage_over_time, stands_out
from homeadv.pages.charts.dots import DotRow, dot_chart
from homeadv.pages.charts.drawing import Figure
from homeadv.pages.league.view import LeagueView
from homeadv.pages.page import Page
from homeadv.pages.view import CountryView
from homeadv.reports.league import grounds as facts
from homeadv.reports.league.grounds import ClassicMethod, ClosedDoors, Ground, Grounds

_RAW_SHOWN_FROM = 10
"""Home games. A shorter record would set the chart’s scale with its noise."""


@dataclass(frozen=True)
class HomeVerdicts:
    grounds: Grounds
    worth: str
    hardest: str | None
    boosts: Figure | None
    """These two need two clubs."""


@dataclass(frozen=True)
class HomeAdvantagePage:
    league: LeagueView
    home: HomeVerdicts
    seasons: Figure | None
    closed_doors: str | None
    classic: ClassicMethod | None
    season_names: dict[int, str]


def home_verdicts(view: CountryView, league: LeagueView) -> HomeVerdicts:
    grounds = facts.league_grounds(view.ratings, league.code)
    level, compared = grounds.level, len(grounds.by_boost) > 1
    worth = (
        f"Home is worth {words.number(level.value, 2)} points a game in {league.in_words} "
        f"({words.span(level.low, level.high, 2)})."
    )
    if not compared:
        return HomeVerdicts(grounds, worth, None, None)
    return HomeVerdicts(grounds, worth, hardest_verdict(view, grounds), signature(view, grounds))


def home_advantage_page(view: CountryView, league: LeagueView, home: HomeVerdicts) -> Page:
    analysis = view.analysis
    closed = facts.closed_doors(analysis, league.code)
    seasons = advantage_over_time(
        facts.advantage_by_season(analysis, league.code), view.season_name
    )
    report = HomeAdvantagePage(
        league=league,
        home=home,
        seasons=seasons,
        closed_doors=closed_door_verdict(closed) if closed else None,
        classic=facts.classic_method(analysis, league.code),
        season_names={season.year: season.name for season in league.seasons},
    )
    return Page(
        address=league.grounds,
        template="league/home_advantage.html",
        report=report,
        title=f"Home advantage: {league.title}",
        summary=" ".join(filter(None, [home.worth, home.hardest])),
        dated=league.dated,
        card=addresses.card(league.link.address),
        feed=league.feed,
        clubs=view.badges,
    )


def hardest_verdict(view: CountryView, grounds: Grounds) -> str:
    first, second = grounds.by_difficulty[:2]
    one, other = view.name(first.club), view.name(second.club)
    takes = f"a typical visitor takes {first.visitor_points.value:.2f} points"
    against = f"{second.visitor_points.value:.2f} at {other}"
    return words.by_confidence(
        grounds.chance_hardest,
        f"{one} are the hardest to visit: {takes} there, against {against}.",
        f"{one} are probably the hardest to visit: {takes} there, against {against}.",
        f"The hardest to visit is too close to call: {takes} at {one} and {against}.",
    )


def boost_verdict(view: CountryView, grounds: Grounds) -> str:
    """It has no full stop, as it titles a chart."""
    above = [one for one in grounds.by_boost if gains_more(one)]
    if not above:
        return "No club can be said to gain more from home than the league’s average"
    clear = [one for one in above if one.boost.chance_above_average >= words.SURE]
    names = words.listed([view.name(one.club) for one in (clear or above)[:3]])
    return f"{names} {'clearly' if clear else 'probably'} gain more from home than the average club"


def closed_door_verdict(effect: ClosedDoors) -> str:
    change = effect.change
    moved = "fell" if change.value < 0 else "rose"
    verdict = words.by_confidence(
        effect.chance_real,
        f"Home advantage clearly {moved} in empty grounds.",
        f"Home advantage probably {moved} in empty grounds.",
        "Whether home advantage changed in empty grounds is too close to call.",
    )
    return (
        f"{verdict} In {words.matches(effect.matches)} behind closed doors, home was worth "
        f"{words.signed(effect.without_crowds)} points a game, against "
        f"{words.signed(effect.with_crowds)} in the seasons around them: a change of "
        f"{words.signed(change.value)} ({words.signed_span(change.low, change.high)})."
    )


def gains_more(ground: Ground) -> bool:
    return ground.boost.excess.value > 0 and stands_out(ground.boost)


def signature(view: CountryView, grounds: Grounds) -> Figure:
    rows = [
        DotRow(
            view.label(one.club),
            pooled.value,
            f"{words.signed(pooled.value)} ({words.signed_span(pooled.low, pooled.high)})",
            (pooled.low, pooled.high),
            one.boost.raw if one.boost.home_games >= _RAW_SHOWN_FROM else None,
            picked=gains_more(one),
            colour=view.badges[one.club].kit.ink,
        )
        for one in grounds.by_boost
        for pooled in [one.boost.pooled]
    ]
    return Figure(
        boost_verdict(view, grounds),
        dot_chart(rows, "+.1f", ("League average", grounds.level.value)),
        "Home boost: the extra points a game that a club takes at home over away. The hollow dot "
        "is its raw record. The solid dot and bar are the boost with luck removed, and its range. "
        "A range includes the doubt about the league’s average, which all its clubs share.",
    )
