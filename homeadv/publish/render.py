"""Turns pages, cards, feeds and downloads into the bytes of their files."""

import json
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import assert_never

from homeadv.pages import addresses, words
from homeadv.pages.assets import TEMPLATES
from homeadv.pages.cards import Card, draw_card
from homeadv.pages.charts.drawing import Chart
from homeadv.pages.contents import Content, ScriptData
from homeadv.pages.league.feed import Feed
from homeadv.pages.overview.downloads import Download
from homeadv.pages.page import Page
from homeadv.pages.site import Site
from homeadv.publish.scan import PageScan, scan_page
from homeadv.publish.templating import fill, undrawn_charts, with_charts
from homeadv.spreadsheet import to_csv

# What link previews show without cutting it short themselves.
PREVIEW_TITLE_BYTES = 70
DESCRIPTION_LENGTH = 200


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]
    scans: list[PageScan]


@dataclass(frozen=True)
class Draft:
    files: dict[str, bytes]
    texts: dict[str, str]
    """With a mark in place of each of the `charts`."""
    charts: list[Chart]


def render(contents: Iterable[Content], site: Site) -> Rendered:
    return finish(draft(contents, site), site)


def draft(contents: Iterable[Content], site: Site) -> Draft:
    files, texts = {}, {}
    for content in contents:
        path, written = _file(content, site)
        if isinstance(written, str):
            texts[path] = written
        else:
            files[path] = written
    return Draft(files, texts, undrawn_charts())


def finish(made: Draft, site: Site) -> Rendered:
    files, scans = dict(made.files), []
    for path, text in with_charts(made.texts, made.charts):
        files[path] = text.encode()
        if path.endswith(".html"):
            scans.append(scan_page(path, text, site.base_url))
    return Rendered(files, scans)


def static_files() -> dict[str, bytes]:
    paths = sorted(path for path in (TEMPLATES / "static").rglob("*") if path.is_file())
    return {path.relative_to(TEMPLATES).as_posix(): path.read_bytes() for path in paths}


def sitemap(pages: Iterable[str], root: str) -> bytes:
    return fill("sitemap.xml", addresses=sorted(pages), root=root).encode()


def forwarding_page(address: str, target: str, site: Site) -> bytes:
    return fill("forward.html", root=addresses.way_up(address), target=target, site=site).encode()


def _file(content: Content, site: Site) -> tuple[str, str | bytes]:
    match content:
        case Page(address=address):
            return addresses.file(address), _page(content, site)
        case Card(address=address):
            return address, draw_card(content, site.name + " (simulated)" * site.simulated)
        case Feed(address=address):
            root = site.base_url or addresses.way_up(address)
            identity = (site.base_url or "urn:homeadv:") + address
            return address, fill("feed.xml", feed=content, site=site, root=root, identity=identity)
        case Download(address=address):
            return address, to_csv(content.table).encode()
        case ScriptData(address=address, value=value):
            return address, json.dumps(value, separators=(",", ":"), allow_nan=False)
        case _:
            assert_never(content)


def _page(page: Page, site: Site) -> str:
    # The 404 page is served at any depth, so it cannot find its way up.
    root = (
        (site.base_url or "/")
        if page.address == addresses.NOT_FOUND
        else addresses.way_up(page.address)
    )
    dated = (
        f" {'Simulated results' if site.simulated else 'Results'} to {words.short_day(page.dated)}."
    )
    summary = textwrap.shorten(page.summary, DESCRIPTION_LENGTH - len(dated), placeholder="…")
    return fill(
        page.template,
        page=page,
        report=page.report,
        clubs=page.clubs,
        site=site,
        root=root,
        description=summary + dated,
        preview_title=page.title.encode()[:PREVIEW_TITLE_BYTES].decode(errors="ignore"),
    )
