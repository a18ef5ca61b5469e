"""Turns charts into inline SVG that fits any width.

Lines and bars stretch with the page, while dots and text keep their size. Colour and type are left
to the stylesheet, so one drawing serves a phone and a desktop in both themes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec
import vl_convert

from homeadv.pages.charts.style import SIDE, Layer

CHARTS_PER_CALL = 20
"""More are no quicker, and the engine keeps the memory that they took."""
_LETTER = 0.52
"""A letter's usual width, in ems."""

Mark = dict[str, object]


@dataclass
class Chart:
    description: str
    """The text alternative."""
    left: float = 0
    right: float = 0
    """Room for labels beside the plot, in ems."""
    rows: float | None = None
    """The height in lines of a table. Without it, the height follows the width."""
    marks: dict[Layer, list[Mark]] = field(default_factory=lambda: defaultdict(list))
    paths: dict[Layer, list[list[Mark]]] = field(default_factory=lambda: defaultdict(list))
    """Lines and bands, each as its points."""

    def add(self, layer: Layer, x: float, y: float, **more: object) -> None:
        self.marks[layer].append({"x": x, "y": y, **more})

    def dot(self, x: float, y: float, colour: str, tip: str = "", **more: object) -> None:
        self.add("dots", x, y, colour=colour, tip=tip, **{"size": 110, "shape": "circle", **more})


class Figure(NamedTuple):
    """A chart with its words."""

    finding: str
    chart: Chart
    note: str = ""


def draw(charts: Sequence[Chart]) -> list[str]:
    """The inside of each one's `<svg>`."""
    starts = range(0, len(charts), CHARTS_PER_CALL)
    return [svg for at in starts for svg in _draw_together(charts[at : at + CHARTS_PER_CALL])]


def room_for(labels: Sequence[str]) -> float:
    return round(_LETTER * max(map(len, labels), default=0) + 0.8, 1)


def shortened(label: str, limit: int) -> str:
    return label if len(label) <= limit else label[: limit - 1].rstrip() + "…"


def _draw_together(charts: Sequence[Chart]) -> Iterator[str]:
    data: dict[str, list[Mark]] = defaultdict(list)
    for chart in charts:
        for layer, marks in chart.marks.items():
            data[layer] += marks
        for layer, paths in chart.paths.items():
            for points in paths:
                path = len(data[layer])
                data[layer] += [{**point, "path": path} for point in points]
    vega = _compiled()
    sources = [{**source, "values": data[source["name"]]} for source in vega["data"]]
    spec = msgspec.json.encode({**vega, "data": sources}).decode()
    drawn = _elements(vl_convert.vega_to_svg(spec, allowed_base_urls=[]))
    for chart in charts:
        # Vega keeps the order of its data, with an element for each mark or path.
        counts = {layer: len(its) for layer, its in (chart.marks | chart.paths).items()}
        stretched: list[str] = []
        pinned: list[str] = []
        for (layer, is_pinned), elements in drawn.items():
            if own := "".join(islice(elements, counts.get(layer, 0))):
                (pinned if is_pinned else stretched).append(f'<g class="{layer}">{own}</g>')
        plot = f'<svg viewBox="0 0 {SIDE} {SIDE}" preserveAspectRatio="none" class="plot">'
        yield f"{plot}{''.join(stretched)}</svg>{''.join(pinned)}"


@cache
def _compiled() -> dict[str, Any]:
    # Imported late, because Altair is large and only the processes that draw need it.
    from homeadv.pages.charts.design import design

    return vl_convert.vegalite_to_vega(design().to_dict(validate=False))


_LAYER = re.compile(r'<g class="mark-(\w+) role-mark (\w+)_marks"[^>/]*>(.*?)</g>', re.DOTALL)
_ELEMENT = re.compile(r'<(\w+)(?: aria-label="([^"]*)")?([^>]*?)(?:/>|>([^<]*)</\1>)')
_PLACE = re.compile(r' transform="translate\(([^,]+),([^)]+)\)"')
_NOISE = re.compile(r' (?:role|aria-\w+|font-\w+)="[^"]*"| opacity="1"| stroke-dasharray="1,0"')


def _elements(svg: str) -> dict[tuple[Any, bool], Iterator[str]]:
    """By layer, and whether that layer's marks are pinned to a point and keep their size."""
    found: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for kind, layer, inside in _LAYER.findall(svg):
        pinned = kind in ("text", "symbol")
        found[layer, pinned] += [_tidy(pinned, *parts) for parts in _ELEMENT.findall(inside)]
    return {key: iter(elements) for key, elements in found.items()}


def _tidy(pinned: bool, tag: str, tip: str, attributes: str, text: str) -> str:
    attributes, inside = _NOISE.sub("", attributes), f"<title>{tip}</title>" if tip else text
    if not pinned:
        return f"<{tag}{attributes}>{inside}</{tag}>"
    before, x, y, after = _PLACE.split(attributes)
    place = f' x="{100 * float(x) / SIDE:g}%" y="{100 * float(y) / SIDE:g}%"'
    if tag == "text":
        return f"<text{place}{before}{after}>{inside}</text>"
    return f"<svg{place}><{tag}{before}{after}>{inside}</{tag}></svg>"
