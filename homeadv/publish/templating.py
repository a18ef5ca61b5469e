"""The Jinja environment: what every template can use."""

import re
from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from homeadv.pages import addresses, words
from homeadv.pages.assets import TEMPLATES
from homeadv.pages.charts.drawing import Chart, draw
from homeadv.pages.page import Column
from homeadv.pages.prize_words import prize_words

ROOT = Markup("<root>")
"""Stands for the way up to the site's root until a page is whole, so that a macro need not know
which page it is on. No name can be taken for it, since names are escaped."""

_CHART = re.compile(r"<chart (\d+)>")
_undrawn: list[Chart] = []

FORMATS = (
    words.number,
    words.signed,
    words.span,
    words.signed_span,
    words.chance,
    words.a_chance,
    words.per_cent,
    words.ordinal,
    words.spelt,
    words.places,
    words.hardest,
    words.count,
    words.matches,
    words.day,
    words.short_day,
    words.day_and_month,
    words.weekday,
    words.listed,
    words.possessive,
    words.first_capital,
)


def fill(template: str, root: str, **values: object) -> str:
    return environment().get_template(template).render(values, root=root).replace(ROOT, root)


def undrawn_charts() -> list[Chart]:
    """Those of everything filled since the last call. They cost far less when drawn together."""
    charts, _undrawn[:] = _undrawn.copy(), []
    return charts


def with_charts(texts: dict[str, str], charts: list[Chart]) -> Iterator[tuple[str, str]]:
    """One at a time, since a country's pages take much memory as text."""
    drawn = draw(charts)
    for path, text in texts.items():
        yield path, _CHART.sub(lambda mark: drawn[int(mark[1])], text)


def _draw_later(chart: Chart) -> Markup:
    _undrawn.append(chart)
    return Markup(f"<chart {len(_undrawn) - 1}>")


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Folding constants takes longer than it ever saves.
        optimized=False,
    )
    made.globals.update(remembered=cache)
    made.globals.update(addresses=addresses, column=Column, prize_words=prize_words, zip=zip)
    made.filters.update({wording.__name__: wording for wording in FORMATS})
    made.filters.update(url=_url, draw=_draw_later)
    return made


@cache
def _url(address: str) -> Markup:
    return ROOT + address
