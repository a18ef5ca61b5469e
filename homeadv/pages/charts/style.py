"""The size, colours and layers that charts share."""

from typing import Literal

SIDE = 1000
"""The plot is drawn as a square, which the page stretches to fit."""

ACCENT, GREY, INK = "var(--accent)", "var(--grey)", "var(--ink)"
MUTED, PAPER = "var(--muted)", "var(--paper)"
DASHES = ([1, 0], [7, 4], [2, 4], [10, 4, 2, 4])

Layer = Literal[
    "grid", "bands", "intervals", "guides", "bars", "lines", "hollow", "dots",
    "left", "names", "right", "below", "above",
]  # fmt: skip
