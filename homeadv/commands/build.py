"""`homeadv build`: load, analyse, render, check, and swap into place."""

import shutil
from dataclasses import replace
from pathlib import Path

from homeadv.commands.support import loading, reporting
from homeadv.commands.support.drawing import require_address_space, write_pages
from homeadv.commands.support.inputs import Inputs
from homeadv.commands.support.modelling import model_countries
from homeadv.console import say
from homeadv.errors import HomeadvError
from homeadv.pages import addresses
from homeadv.pages.overview.world import World
from homeadv.pages.site import Site, describe_site
from homeadv.publish.check import check_site
from homeadv.publish.forwards import site_addresses
from homeadv.publish.last_site import write_mark
from homeadv.publish.old_addresses import keep_old_addresses
from homeadv.publish.record.folder import read_record
from homeadv.publish.staging import staging
from homeadv.publish.summary import write_failure
from homeadv.results.season_lists.merge import uses_season_lists


def build_site(
    inputs: Inputs,
    out: Path,
    config: Path | None,
    base_url: str | None,
    title: str | None,
    record_folder: Path | None,
    last_site: str | None,
) -> None:
    try:
        require_address_space()
        inputs = inputs.configured(config, title)
        site = describe_site(inputs.settings.title, base_url, inputs.demo)
        _build(inputs, out, site, record_folder, last_site or str(out))
    except HomeadvError as error:
        write_failure(str(error))
        raise


def _build(
    inputs: Inputs, out: Path, site: Site, record_folder: Path | None, last_site: str
) -> None:
    countries = loading.countries(inputs)
    given = (inputs.source, inputs.europe_source, inputs.fixtures_source)
    sources = (Path(source) for source in given if source)
    apart = [inputs.cache_folder, *filter(None, [record_folder]), *filter(Path.is_dir, sources)]
    with staging(out, keep_apart=apart) as folder:
        record = read_record(record_folder, inputs.as_of)
        modelled = model_countries(inputs, countries, record)
        while True:
            world, troubles = modelled.gather()
            site = _described(site, inputs, world)
            scans, failures = write_pages(folder, world, site)
            if not failures:
                break
            # The other pages link to the ones that failed, so they are all made again.
            modelled = modelled.without(failures)
            shutil.rmtree(folder)
        kept = keep_old_addresses(folder, site, record, troubles, _merged(world), last_site)
        clubs = [club for view in world.views for club in view.analysis.results.clubs.values()]
        names = {site.name, *(name for club in clubs for name in (club.key, club.name))}
        check_site(folder, scans, base_url=site.base_url, kept=kept, names=names)
        write_mark(folder, inputs.as_of)
        published = site_addresses(folder)
    if record_folder:
        record.add(reporting.publication(world, troubles, inputs.as_of, published))
    reporting.report(world, troubles, record.latest.matches_played)
    say(f"Built {len(scans):,} pages in {out}.")
    if not site.base_url and not inputs.demo:
        say("Link previews and the sitemap need the site's public address: give --base-url.")


def _described(site: Site, inputs: Inputs, world: World) -> Site:
    return replace(
        site,
        built=inputs.as_of,
        credit=inputs.settings.credit,
        own_results=not any(view.analysis.results.from_football_data for view in world.views),
        has_europe=world.europe is not None,
        has_fixture_lists=any(uses_season_lists(view.analysis.results) for view in world.views),
    )


def _merged(world: World) -> dict[str, str]:
    """From the addresses of clubs' other spellings to their own."""
    return {
        addresses.club(view.country, replace(club, slug=former)): addresses.club(view.country, club)
        for view in world.views
        for club in view.analysis.results.clubs.values()
        for former in club.former_slugs
    }
