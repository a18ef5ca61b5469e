"""A row per club or league: a dot with its interval, and a hollow dot to set it against."""

from collections.abc import Sequence
from typing import NamedTuple

from homeadv.pages.charts.axes import padded
from homeadv.pages.charts.drawing import Chart, room_for, shortened
from homeadv.pages.charts.style import ACCENT, GREY, INK, MUTED


class DotRow(NamedTuple):
    label: str
    value: float
    tip: str
    interval: tuple[float, float] | None = None
    hollow: float | None = None
    picked: bool = False
    crowd: Sequence[tuple[str, float]] = ()
    """Named grey dots along the row, such as a division's clubs."""
    colour: str | None = None
    """Such as a club's `kit.ink`."""


def dot_chart(
    rows: Sequence[DotRow], number_format: str, reference: tuple[str, float] | None = None
) -> Chart:
    labels = [shortened(row.label, 20) for row in rows]
    extent = [reference[1]] if reference else []
    for row in rows:
        extent += [row.value, *(row.interval or ()), *(value for _, value in row.crowd)]
        extent += [] if row.hollow is None else [row.hollow]
    across = padded(extent)
    ends = dict.fromkeys(f"{row.label}: {row.tip}" for row in (rows[0], rows[-1]))
    description = f"Dot chart, from {' down to '.join(ends)}."
    chart = Chart(description, left=room_for(labels), right=0.8, rows=len(rows))
    for x, label in across.ticks(number_format):
        chart.add("grid", x, 0, x2=x, y2=1)
        chart.add("below", x, 0, text=label, colour=MUTED)
    if reference:
        x = across.at(reference[1])
        chart.add("guides", x, 0, x2=x, y2=1)
        chart.add("above", min(0.8, x), 1, text=reference[0], colour=MUTED)
    for place, (row, label) in enumerate(zip(rows, labels, strict=True)):
        y = 1 - (place + 0.5) / len(rows)
        colour = row.colour or (ACCENT if row.picked else MUTED)
        chart.add("names" if row.picked else "left", 0, y, text=label, colour=INK)
        if row.interval:
            low, high = map(across.at, row.interval)
            chart.add("intervals", low, y, x2=high, y2=y, colour=colour)
        if row.hollow is not None:
            chart.add("hollow", across.at(row.hollow), y, colour=colour)
        for name, value in row.crowd:
            chart.dot(across.at(value), y, GREY, name, size=40)
        chart.dot(across.at(row.value), y, colour, f"{row.label}: {row.tip}")
    return chart
