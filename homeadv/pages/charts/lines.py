"""Lines over seasons, dates or chances, each labelled at its end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import isotonic_regression

from homeadv.pages import words
from homeadv.pages.badges import Badge
from homeadv.pages.charts.axes import Axis, padded
from homeadv.pages.charts.drawing import Chart, room_for, shortened
from homeadv.pages.charts.style import ACCENT, DASHES, GREY, INK, MUTED
from homeadv.pages.colours import lent_colours, tell_apart

Across = Literal["seasons", "dates", "chances"]

LABEL_LENGTH = 14
LABEL_HEIGHT = 0.085
"""As a share of the plot's height on a phone."""
# A longer gap than this is time out of the data, and the line breaks there.
_LONGEST_STEP = {"seasons": 1.5, "dates": 366.0, "chances": 1.0}
_LEAST_SPAN = {"seasons": 2.0, "dates": 7.0, "chances": 0.0}


@dataclass(frozen=True)
class Line:
    x: ArrayLike
    y: ArrayLike
    label: str = ""
    colour: str = ACCENT
    band: tuple[ArrayLike, ArrayLike] | None = None
    dashed: int = 0
    """0 is solid, and each number above it a different dash."""
    width: float = 2
    figure: str = ""
    """Follows the label, and is never cut short."""


@dataclass(frozen=True)
class Marker:
    x: float | np.datetime64
    y: float
    shape: Literal["circle", "triangle-up", "triangle-down"]
    tip: str


class Runner(NamedTuple):
    club: Badge
    chances: Sequence[float]


def race_chart(
    dates: Sequence[date], runners: Sequence[Runner], description: str, picked: Badge | None = None
) -> Chart:
    """Chances through a season. The picked club, or else the first, keeps a solid line on top."""
    runners = sorted(runners, key=lambda runner: runner.club != picked)
    days = np.array(dates, "datetime64[D]")
    kits = lent_colours([runner.club.kit for runner in runners])
    lines = [
        Line(
            days,
            chances,
            club.short,
            kit.ink,
            dashed=style,
            width=3.5 if club == picked else 1.75 if picked else 2.5,
            figure=words.chance(chances[-1], can_be_settled=True),
        )
        for (club, chances), kit, style in zip(runners, kits, tell_apart(kits), strict=True)
    ]
    highest = max(max(runner.chances) for runner in runners)
    top = next(top for top in (0.2, 0.4, 0.6, 0.8, 1.0) if highest <= top or top == 1)
    return line_chart(lines[::-1], "dates", ".0%", description, frame=(days, [0, top]))


def line_chart(
    lines: Sequence[Line],
    across: Across,
    number_format: str,
    description: str,
    *,
    markers: Sequence[Marker] = (),
    shaded: Sequence[tuple[str, float, float]] = (),
    frame: tuple[ArrayLike, ArrayLike] | None = None,
    guide: tuple[str, float] | None = None,
) -> Chart:
    """`frame` fixes the ends of both axes. `guide` is a named level to judge the lines by."""
    tables = [
        np.column_stack([_numbers(part) for part in (line.x, line.y, *(line.band or ()))])
        for line in lines
    ]
    widths = _numbers(frame[0]) if frame else np.concatenate([table[:, 0] for table in tables])
    wide = padded([widths.min(), widths.max()], _LEAST_SPAN[across], share=0)
    heights = [end(table[:, 1:]) for table in tables for end in (np.min, np.max)]
    up = padded(_numbers(frame[1]), share=0) if frame else padded(heights)
    chart = Chart(description)
    _axes(chart, wide, up, across, number_format)
    ends = []
    for line, table in zip(lines, tables, strict=True):
        x, y = _add_line(chart, line, table, wide, up, _LONGEST_STEP[across])
        if line.label:
            chart.dot(x, y, line.colour, size=50)
            label = f"{shortened(line.label, LABEL_LENGTH)} {line.figure}".strip()
            ends.append((y, label, MUTED if line.colour == GREY else line.colour))
    if guide and 0 <= (level := up.at(guide[1])) <= 1:
        chart.add("guides", 0, level, x2=1, y2=level)
        ends.append((level, guide[0], MUTED))
    _label_ends(chart, ends)
    for marker in markers:
        x, y = wide.at(_numbers(marker.x).item()), up.at(marker.y)
        chart.dot(x, y, INK, marker.tip, shape=marker.shape, size=80)
    for label, first, last in shaded:
        start, end = max(0, wide.at(first)), min(1, wide.at(last))
        chart.add("bars", start, 0, x2=end, y2=1, colour=GREY, opacity=0.3, tip="")
        chart.add("above", (start + end) / 2, 1, text=label, colour=MUTED)
    return chart


def _numbers(values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values)
    return (array.astype("datetime64[D]") if array.dtype.kind in "MO" else array).astype(float)


def _axes(chart: Chart, wide: Axis, up: Axis, across: Across, number_format: str) -> None:
    levels = up.ticks(number_format)
    for y, label in levels:
        chart.add("grid", 0, y, x2=1, y2=y)
        chart.add("left", 0, y, text=label, colour=MUTED)
    chart.left = room_for([label for _, label in levels])
    formats = {"seasons": "d", "chances": ".0%"}
    for x, label in wide.date_ticks() if across == "dates" else wide.ticks(formats[across]):
        chart.add("below", x, 0, text=label, colour=MUTED)


def _add_line(
    chart: Chart, line: Line, table: NDArray[np.float64], wide: Axis, up: Axis, longest_step: float
) -> tuple[float, float]:
    """Returns where it ends."""
    low, high = (np.array([across, *[upward] * 3]) for across, upward in zip(wide, up, strict=True))
    columns = table.shape[1]
    placed = ((table - low[:columns]) / (high - low)[:columns]).round(3)
    breaks = np.flatnonzero(np.diff(table[:, 0]) > longest_step) + 1
    path = {"colour": line.colour, "width": line.width, "dashes": int(line.dashed) % len(DASHES)}
    for stretch in np.split(placed, breaks):
        points = stretch.tolist()
        chart.paths["lines"].append([{"x": x, "y": y, **path} for x, y, *_ in points])
        if len(points) == 1:
            chart.dot(points[0][0], points[0][1], line.colour, size=30)
        if line.band:
            band = [{"x": x, "y": y, "y2": y2, "colour": line.colour} for x, _, y, y2 in points]
            chart.paths["bands"].append(band)
    return float(placed[-1, 0]), float(placed[-1, 1])


def _label_ends(chart: Chart, ends: list[tuple[float, str, str]]) -> None:
    """Moves labels as little as keeps them apart and inside the plot."""
    chart.right = room_for([label for _, label, _ in ends]) + 0.3
    if not ends:
        return
    ends.sort()
    gaps = min(LABEL_HEIGHT, 1 / len(ends)) * np.arange(len(ends))
    packed = isotonic_regression(np.array([y for y, _, _ in ends]) - gaps).x
    for y, (_, label, colour) in zip(packed.clip(0, 1 - gaps[-1]) + gaps, ends, strict=True):
        chart.add("right", 1, round(float(y), 3), text=label, colour=colour)
