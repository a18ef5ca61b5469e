"""The chances of each final position: one club's as bars, a division's as a heat map."""

from collections.abc import Sequence

from homeadv.pages import words
from homeadv.pages.charts.bars import MOST_BARS, Bar, bar_chart
from homeadv.pages.charts.drawing import Chart, room_for, shortened
from homeadv.pages.charts.style import ACCENT, INK, MUTED

_VISIBLE = 0.005


def spread_chart(chances: Sequence[float], likely: tuple[int, int], colour: str = ACCENT) -> Chart:
    """The positions within `likely` are in full colour. Many are taken two or three at a time."""
    possible = [place for place, chance in enumerate(chances, 1) if chance >= _VISIBLE]
    first, last = min(possible), max(possible)
    together = (last - first) // MOST_BARS + 1
    bars = []
    for best in range(first, last + 1, together):
        worst = min(best + together - 1, len(chances))
        chance = sum(chances[best - 1 : worst])
        label = words.ordinal(best) if best == worst else f"{best}–{worst}"
        within = best <= likely[1] and worst >= likely[0]
        bars.append(Bar(label, chance, words.chance(chance, chances[best - 1] == 1), within))
    description = ", ".join(f"{bar.label} {bar.figure}" for bar in bars)
    return bar_chart(bars, f"Bar chart of final positions: {description}.", colour)


def heat_map(clubs: Sequence[str], chances: Sequence[Sequence[float]]) -> Chart:
    labels, size = [shortened(club, 16) for club in clubs], len(clubs)
    description = f"Heat map of final positions, from {clubs[0]} down to {clubs[-1]}."
    chart = Chart(description, left=room_for(labels), right=0.3, rows=0.7 * size)
    for place in range(1, size + 1) if size <= 12 else [1, *range(5, size - 1, 5), size]:
        chart.add("below", (place - 0.5) / size, 0, text=str(place), colour=MUTED)
    for row, club in enumerate(clubs):
        y = 1 - (row + 0.5) / size
        chart.add("left", 0, y, text=labels[row], colour=INK)
        for place, chance in enumerate(chances[row], 1):
            if chance >= _VISIBLE:
                chart.add(
                    "bars",
                    (place - 0.95) / size,
                    y - 0.45 / size,
                    x2=(place - 0.05) / size,
                    y2=y + 0.45 / size,
                    colour=ACCENT,
                    # The square root keeps small chances visible.
                    opacity=round(float(chance) ** 0.5, 2),
                    tip=f"{club}, {words.ordinal(place)}: {words.chance(chance, True)}",
                )
    return chart
