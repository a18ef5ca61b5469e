"""What the measurements share. Each costly part is made once, when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from benchmarks.speed import release
from benchmarks.speed.archive import Archive
from benchmarks.speed.process import build_in
from homeadv.catalogue.data_files import DATA
from homeadv.catalogue.folder import read_catalogue
from homeadv.commands.support import loading
from homeadv.commands.support.inputs import Inputs
from homeadv.results.matches import Results


@dataclass(frozen=True)
class Bench:
    archive: Archive
    scratch: Path
    other_dates: Sequence[date]

    @cached_property
    def program(self) -> Path:
        """The latest commit, installed as the release is. joblib acts otherwise beside psutil."""
        return release.install("HEAD", self.scratch / "latest")

    @cached_property
    def site(self) -> Path:
        self.archive.run(*build_in(self.scratch), program=self.program)
        return self.scratch / "site"

    @cached_property
    def results(self) -> dict[str, Results]:
        """By country, for those that have any."""
        archive = self.archive
        countries = read_catalogue(archive.catalogue or DATA).countries
        source = loading.prepare(Inputs(archive.as_of, str(archive.source)), countries)
        loaded = (loading.load(source, country, archive.as_of) for country in countries)
        return {results.country.slug: results for results in loaded if len(results.matches)}
