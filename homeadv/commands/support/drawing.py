"""Renders the site in parts, so that a fault in one country's pages costs only those."""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from homeadv.commands.support.modelling import failure
from homeadv.errors import HomeadvError
from homeadv.files import write_files
from homeadv.models.europe import Europe
from homeadv.pages import addresses
from homeadv.pages.contents import club_contents, overview_contents
from homeadv.pages.league.contents import league_contents
from homeadv.pages.overview.world import World
from homeadv.pages.site import Site
from homeadv.pages.view import CountryView
from homeadv.parallel import dismiss_workers, on_one_thread, run_jobs, workers_for
from homeadv.publish import render
from homeadv.publish.forwards import site_addresses
from homeadv.publish.scan import PageScan
from homeadv.results.matches import Notice

_MOST_WORKERS = 2
"""With its charts' engine each takes 500 MB."""
_FEW_MATCHES = 20_000
"""Workers that have modelled no more are still small, and starting new ones takes seconds."""
_ADDRESS_SPACE_GB = 80


def require_address_space() -> None:
    """The charts' JavaScript engine reserves far more than it uses, and aborts if it cannot."""
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_AS)[0]
        if limit != resource.RLIM_INFINITY and limit < _ADDRESS_SPACE_GB * 10**9:
            raise HomeadvError(
                f"Drawing charts reserves up to {_ADDRESS_SPACE_GB} GB of address space, though "
                f"it uses little of it, and the limit here is {limit / 10**9:.0f} GB. "
                "Build without `ulimit -v`, or limit the memory that is really used."
            )


def write_pages(folder: Path, world: World, site: Site) -> tuple[list[PageScan], dict[str, Notice]]:
    """Returns the pages' scans, and by its slug, why any country's could not be made."""
    scans: list[PageScan] = []
    failures = {}
    # Only this process writes, so a worker that outlives a killed build can do no harm.
    for part in _parts(world, site, scratch=folder.parent):
        if isinstance(part, render.Rendered):
            write_files(folder, part.files)
            scans += part.scans
        else:
            failures[world.view_of(part.league).country.slug] = part
    write_files(folder, render.static_files())
    if site.base_url:
        sitemap = render.sitemap(site_addresses(folder), site.base_url)
        write_files(folder, {addresses.SITEMAP: sitemap})
    return scans, failures


def _parts(world: World, site: Site, scratch: Path) -> Iterator[render.Rendered | Notice]:
    """Workers take the countries from files. The overview needs them all, so it is drafted here."""
    workers = workers_for(len(world.views), _MOST_WORKERS)
    matches = sum(len(view.analysis.results.matches) for view in world.views)
    if workers > 1 and matches > _FEW_MATCHES:
        dismiss_workers()
    with TemporaryDirectory(dir=scratch) as handed_over:
        # Europe grows with the number of countries, so it is handed over once and not with each.
        europe = _saved(Path(handed_over, "europe"), world.europe)
        files = [
            _saved(Path(handed_over, str(number)), replace(view, europe=None))
            for number, view in enumerate(world.views)
        ]
        countries = run_jobs(partial(_render, site, europe), files, "Drawing pages", workers)
        overview = on_one_thread(partial(render.draft, site=site), overview_contents(world))
        yield render.Rendered(overview.files, [])
        overview = replace(overview, files={})
        yield from countries
    # A worker has the charts' engine running already, which spares this process one.
    yield from run_jobs(partial(render.finish, site=site), [overview], "Finishing", workers)


def _saved(file: Path, value: object) -> Path:
    file.write_bytes(pickle.dumps(value))
    return file


@lru_cache(maxsize=1)
def _europe(file: Path) -> Europe | None:
    europe: Europe | None = pickle.loads(file.read_bytes())
    return europe


def _render(site: Site, europe: Path, file: Path) -> render.Rendered | Notice:
    view: CountryView = replace(pickle.loads(file.read_bytes()), europe=_europe(europe))
    try:
        return render.render(chain(club_contents(view), league_contents(view)), site)
    except Exception as error:
        return failure(view.leagues[0].code, f"A page about {view.country.name}", error)
