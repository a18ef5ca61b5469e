"""The Altair layers that every chart is made of, from the back to the front.

A chart gives each layer its data, with `x` and `y` running from 0 to 1 across the plot. Sharing one
design lets Vega draw many charts in a call, at a fraction of the cost of drawing them apart.
"""

from typing import Any, Literal

import altair as alt

from homeadv.pages.charts.style import DASHES, MUTED, PAPER, SIDE, Layer


def design() -> alt.LayerChart:
    unit = alt.Scale(domain=[0, 1], round=True, nice=False)
    x, y = alt.X("x:Q", scale=unit, axis=None), alt.Y("y:Q", scale=unit, axis=None)
    box: dict[str, Any] = {"x": x, "y": y, "x2": "x2", "y2": "y2"}
    colour, opacity = alt.Color("colour:N", scale=None), alt.Opacity("opacity:Q", scale=None)
    styles = alt.Scale(domain=list(range(len(DASHES))), range=list(DASHES))
    stroke = (
        alt.StrokeWidth("width:Q", scale=None),
        alt.StrokeDash("dashes:N", scale=styles, legend=None),
    )
    symbol = (alt.Size("size:Q", scale=None), alt.Shape("shape:N", scale=None))
    layers = [
        _layer("grid").mark_rule(color="var(--rule)").encode(**box),
        _layer("bands").mark_area(opacity=0.16).encode(x, y, colour, y2="y2", detail="path:O"),
        _layer("intervals").mark_rule(strokeWidth=6, opacity=0.35).encode(colour, **box),
        _layer("guides").mark_rule(color=MUTED, strokeDash=[3, 3]).encode(**box),
        _layer("bars").mark_rect(aria=True).encode(colour, opacity, description="tip:N", **box),
        _layer("lines")
        .mark_line(strokeJoin="round")
        .encode(x, y, colour, *stroke, detail="path:O"),
        _layer("hollow").mark_point(size=80, fill=PAPER, opacity=1).encode(x, y, stroke=_outline()),
        _layer("dots")
        .mark_point(filled=True, opacity=1, aria=True)
        .encode(x, y, colour, *symbol, description="tip:N"),
        *(
            # Text of size 0 is not measured, which is slow and depends on the machine's fonts.
            # The stylesheet gives it its size, and moves it clear of its point.
            _layer(name).mark_text(align=align, fontSize=0).encode(x, y, colour, text="text:N")
            for name, align in _TEXT
        ),
    ]
    chart: alt.LayerChart = (
        alt.LayerChart(layer=layers, width=SIDE, height=SIDE, padding=0, autosize="none")
        .configure(aria=False)
        .configure_mark(invalid="show", order=False, aria=False)
    )
    return chart


_TEXT: tuple[tuple[Layer, Literal["left", "center", "right"]], ...] = (
    ("left", "right"),
    ("names", "right"),
    ("right", "left"),
    ("below", "center"),
    ("above", "center"),
)


def _layer(name: Layer) -> alt.Chart:
    # The data is already numbers, which Vega would otherwise copy and parse again.
    return alt.Chart(alt.NamedData(name, format={"parse": None}), name=name)


def _outline() -> alt.Stroke:
    return alt.Stroke("colour:N", scale=None)
