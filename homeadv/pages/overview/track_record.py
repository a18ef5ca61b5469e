"""The track record: how our forecasts did, beside the yardsticks."""

from dataclasses import dataclass

from homeadv.catalogue.season_names import two_year_name
from homeadv.models.evaluation.match_record import WITH_ODDS, WITHOUT_ODDS
from homeadv.models.evaluation.scoring import LAST_TUNING_SEASON
from homeadv.pages import addresses, words
from homeadv.pages.charts.drawing import Figure
from homeadv.pages.charts.lines import Line, Marker, line_chart
from homeadv.pages.charts.style import GREY
from homeadv.pages.overview.world import World
from homeadv.pages.page import Page
from homeadv.reports.overview.track_record import Band, TrackRecord, track_record

FEW_MATCHES = 1_000
"""With fewer, luck alone can put any of the forecasters first."""
_EXAMPLE_CHANCE = 0.65
_RIVALS = {"elo": "a simple rating", "elo_odds": "a published rating that also learns from odds"}


@dataclass(frozen=True)
class TrackRecordPage:
    world: World
    record: TrackRecord
    few: bool
    tuned_to: str
    calibration: Figure | None
    has_odds: bool
    groups: dict[str, list[str]]
    """The forecasters that had the same evidence, best first."""
    rival: str
    """The published method that had the same evidence as ours."""
    rivalled: int
    beat_rival: int
    lost_to_rival: list[str]
    priced: int
    lost_to_market: int
    """These five count or name leagues."""
    periods: dict[tuple[int, int], str]
    """The names of the spells in `record.europe`."""


def track_record_page(world: World) -> Page:
    views = world.views
    record = track_record([v.analysis for v in views], [v.published for v in views], world.europe)
    leagues, errors = record.leagues, record.overall.errors
    rival = "elo_odds" if "elo_odds" in errors else "elo"
    groups = {"With the help of odds": WITH_ODDS, "From results alone": WITHOUT_ODDS}
    if "market" not in errors:
        groups = {"Who forecasts matches best?": ("ours", "elo", "base_rates")}
    report = TrackRecordPage(
        world=world,
        record=record,
        few=record.overall.matches < FEW_MATCHES,
        tuned_to=two_year_name(LAST_TUNING_SEASON),
        calibration=_calibration(record.bands) if len(record.bands) > 2 else None,
        has_odds=world.has_odds,
        groups={
            title: sorted(errors.keys() & names, key=errors.__getitem__)
            for title, names in groups.items()
        },
        rival=rival,
        rivalled=sum(rival in one.errors for one in leagues.values()),
        beat_rival=sum(one.beats("ours", rival) for one in leagues.values()),
        lost_to_rival=[
            world.whose_league(code) for code, one in leagues.items() if one.beats(rival, "ours")
        ],
        priced=sum("market" in one.errors for one in leagues.values()),
        lost_to_market=sum(one.beats("market", "ours") for one in leagues.values()),
        periods={
            years: " to ".join(dict.fromkeys(map(two_year_name, years))) for years in record.europe
        },
    )
    return Page(
        address=addresses.TRACK_RECORD,
        template="overview/track_record.html",
        report=report,
        title="Track record: how good are the forecasts?",
        summary=_summary(report),
        dated=world.dated,
    )


def _summary(report: TrackRecordPage) -> str:
    overall, bands = report.record.overall, report.record.bands
    if report.few:
        so_far = words.count(overall.matches, "match is", "matches are")
        return f"{so_far} too few to judge the forecasts by. Here is how they have done so far."
    verdicts = [
        f"{'better' if overall.beats('ours', name) else 'worse'} than {whom}"
        for name, whom in ((report.rival, _RIVALS[report.rival]), ("market", "the bookmakers"))
        if name in overall.errors
    ]
    band = min(bands, key=lambda one: abs(one.said - _EXAMPLE_CHANCE))
    return (
        f"Results that we made about {band.said:.0%} likely happened {band.happened:.0%} of the "
        f"time. Over {words.matches(overall.matches)} we did {', and '.join(verdicts)}."
    )


def _calibration(bands: list[Band]) -> Figure:
    miss = max(abs(round(100 * one.happened) - round(100 * one.said)) for one in bands)
    finding = "At every level, results happened as often as we said"
    if miss:
        finding += f", give or take {words.count(miss, 'point')} in 100"
    markers = [
        Marker(one.said, one.happened, "circle", f"Said {one.said:.0%}, was {one.happened:.0%}")
        for one in bands
    ]
    perfect = Line([0, 1], [0, 1], "Perfect", GREY, dashed=1)
    ours = Line([one.said for one in bands], [one.happened for one in bands])
    description = f"Line chart. {finding}."
    chart = line_chart(
        [perfect, ours], "chances", ".0%", description, markers=markers, frame=([0, 1], [0, 1])
    )
    return Figure(finding, chart, "Across: the chance we gave. Up: how often it happened.")
