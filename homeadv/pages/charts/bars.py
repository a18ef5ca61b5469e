"""Bars, each labelled with its own figure."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from homeadv.pages import words
from homeadv.pages.badges import Badge
from homeadv.pages.charts.drawing import Chart, room_for
from homeadv.pages.charts.style import ACCENT, INK, MUTED

MOST_BARS = 10
"""So many fit a phone with their figures."""


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    strength: float = 1
    """Of its colour, from 0 to 1."""


def bar_chart(bars: Sequence[Bar], description: str, colour: str = ACCENT) -> Chart:
    chart = Chart(description, rows=4.5)
    tallest = max(bar.value for bar in bars) or 1
    # A few bars keep to the middle, and to a bar's width.
    slots = max(len(bars), 5)
    chart.add("grid", 0, 0, x2=1, y2=0)
    for place, bar in enumerate(bars):
        x, y = 0.5 + (place + 0.5 - len(bars) / 2) / slots, float(bar.value / tallest)
        left, right = x - 0.45 / slots, x + 0.45 / slots
        opacity = round(0.3 + 0.7 * float(bar.strength), 2)
        chart.add("bars", left, 0, x2=right, y2=y, colour=colour, opacity=opacity, tip="")
        chart.add("above", x, y, text=bar.figure, colour=INK)
        chart.add("below", x, 0, text=bar.label, colour=MUTED)
    return chart


def club_bars(chances: Mapping[str, float], clubs: Mapping[str, Badge], description: str) -> Chart:
    """A bar across for each club, in its own colour."""
    names = [clubs[club].short for club in chances]
    chart = Chart(description, room_for(names) + 0.5, 2.8, rows=1.7 * len(chances))
    step, longest = 1 / len(chances), max(chances.values())
    for place, (name, (club, chance)) in enumerate(zip(names, chances.items(), strict=True)):
        y, x, colour = 1 - (place + 0.5) * step, chance / longest, clubs[club].kit.ink
        chart.add("names", 0, y, text=name, colour=INK)
        low, high = y - 0.36 * step, y + 0.36 * step
        chart.add("bars", 0, low, x2=x, y2=high, colour=colour, opacity=1, tip="")
        chart.add("right", x, y, text=words.chance(chance), colour=INK)
    return chart
