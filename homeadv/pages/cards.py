"""The 1200 × 630 picture that forums and chat apps show for a link.

A card is drawn in one channel and coloured by a palette, which keeps it small and quick to encode.
The palette holds ramps, each from a background to the colour drawn on it, so that edges are smooth.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import starmap
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from homeadv.pages import words
from homeadv.pages.badges import Badge
from homeadv.pages.colours import Kit, kit
from homeadv.pages.lettering import Type, fitted, wrapped, write

SITE_KIT = kit(("#0d2a30", "#54d6c8"))
MOST_BARS = 6

_SIZE = (1200, 630)
_LEFT, _RIGHT = 60, 1140
_PANEL = (610, 205, _RIGHT, 545)
_PANEL_LEFT, _PANEL_RIGHT = 636, 1114
_PAPER, _INK = "#fcfbf8", "#141d21"
_SHADES = 16
_FILL, _PANEL_PAPER, _LINE_PAPER = 0, _SHADES, 2 * _SHADES
_ON_FILL, _ON_PAPER, _LINE = (ramp + _SHADES - 1 for ramp in (_FILL, _PANEL_PAPER, _LINE_PAPER))
_SOFT, _FAINT, _TRIM = _ON_PAPER - 4, _PANEL_PAPER + 1, 3 * _SHADES


class CardBar(NamedTuple):
    club: Badge
    share: float
    """Of the longest bar that there is room for."""
    figure: str


class CardLine(NamedTuple):
    stretches: Sequence[Sequence[tuple[float, float]]]
    """Points from 0 to 1 across and up. The line breaks between one stretch and the next."""
    first: str
    last: str
    """These two label its ends."""


@dataclass(frozen=True)
class Card:
    address: str
    kicker: str
    heading: str
    dated: date
    figure: str = ""
    """The one large thing, such as "42%"."""
    caption: str = ""
    kit: Kit = SITE_KIT
    chart_title: str = ""
    bars: Sequence[CardBar] = ()
    line: CardLine | None = None


def draw_card(card: Card, site_name: str) -> bytes:
    image = Image.new("L", _SIZE, _FILL)
    image.paste(_TRIM, (0, 614, *_SIZE))
    whole = _RIGHT - _LEFT
    write(image, (_LEFT, 76), *fitted(card.kicker, Type(34), whole), _ON_FILL)
    write(image, (_LEFT, 166), *fitted(card.heading, Type(88, True), whole, 56), _ON_FILL)
    _story(image, card, 520 if card.bars or card.line else whole)
    if card.bars or card.line:
        image.paste(_PANEL_PAPER, _PANEL)
        title = fitted(card.chart_title, Type(28, True), _PANEL_RIGHT - _PANEL_LEFT)
        write(image, (_PANEL_LEFT, 250), *title, _SOFT)
    if card.line:
        _line(image, card.line)
    elif card.bars:
        _bars(image, card.bars[:MOST_BARS])
    write(image, (_LEFT, 592), *fitted(site_name, Type(30, True), 640), _ON_FILL)
    dated = f"Results to {words.day(card.dated)}"
    write(image, (_RIGHT, 592), dated, Type(30), _ON_FILL, to_the_left=True)
    image.putpalette(_palette(card))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def _story(image: Image.Image, card: Card, room: int) -> None:
    top, lines, caption = 250, 6, Type(44, True)
    if card.figure:
        write(image, (_LEFT, 370), *fitted(card.figure, Type(200, True), room, 72), _ON_FILL)
        top, lines, caption = 436, 3, Type(38)
    for place, line in enumerate(wrapped(card.caption, caption, room, lines)):
        write(image, (_LEFT, top + place * (caption.size + 8)), line, caption, _ON_FILL)


def _bars(image: Image.Image, bars: Sequence[CardBar]) -> None:
    step, start, longest = min(66, 270 // len(bars)), _PANEL_LEFT + 215, 175
    for place, bar in enumerate(bars):
        base = 278 + step * place + step // 2
        write(image, (_PANEL_LEFT, base), *fitted(bar.club.short, Type(32), 205, 28), _ON_PAPER)
        image.paste(_FAINT, (start, base - 22, start + longest, base + 2))
        length = max(2, round(longest * min(1, bar.share)))
        image.paste(_TRIM + 1 + place, (start, base - 22, start + length, base + 2))
        write(image, (_PANEL_RIGHT, base), bar.figure, Type(32, True), _ON_PAPER, to_the_left=True)


def _line(image: Image.Image, line: CardLine) -> None:
    # Pillow's lines are jagged, so they are drawn at twice the size and then reduced.
    width, height, thickness = 2 * (_PANEL_RIGHT - _PANEL_LEFT), 440, 10
    plot = Image.new("L", (width, height), _LINE_PAPER)
    pen = ImageDraw.Draw(plot)
    for stretch in line.stretches:
        points = [(8 + x * (width - 16), (1 - y) * (height - 16) + 8) for x, y in stretch]
        pen.line(points, _LINE, thickness)
        pen.circle(points[-1], 0.8 * thickness, _LINE)
    image.paste(plot.reduce(2), (_PANEL_LEFT, 272))
    write(image, (_PANEL_LEFT, 526), line.first, Type(28), _SOFT)
    write(image, (_PANEL_RIGHT, 526), line.last, Type(28), _SOFT, to_the_left=True)


def _palette(card: Card) -> bytes:
    ramps = ((card.kit.fill, card.kit.on_fill), (_PAPER, _INK), (_PAPER, card.kit.on_light))
    solid = [card.kit.trim, *(bar.club.kit.on_light for bar in card.bars[:MOST_BARS])]
    return b"".join([*starmap(_ramp, ramps), *map(_rgb, solid)])


@cache
def _ramp(ground: str, ink: str) -> bytes:
    shades = np.linspace(list(_rgb(ground)), list(_rgb(ink)), _SHADES)
    return bytes(shades.round().astype(np.uint8).tobytes())


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
