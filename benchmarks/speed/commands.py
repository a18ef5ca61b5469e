"""Whole commands, on the results that were given."""

import hashlib
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

from benchmarks.speed import release
from benchmarks.speed.bench import Bench
from benchmarks.speed.process import HOMEADV, Cost, build_in, measure
from benchmarks.speed.report import Row, duration, faster, gigabytes, within

MOST_MEMORY, LARGEST_SITE = 2e9, 300e6
ROUNDS = 3


def build(bench: Bench) -> Iterator[Row]:
    # The release cannot read the invented countries' rules.
    real = not bench.archive.catalogue
    program = release.install(release.COMMIT, bench.scratch / "release") if real else None
    for day in (bench.archive.as_of, *bench.other_dates):
        archive, folder = replace(bench.archive, as_of=day), bench.scratch / str(day)
        without_lists = replace(archive, fixtures_source=None)
        ours, theirs, sites = [], [], []
        # In turn, because a shared machine's speed changes from minute to minute.
        for _ in range(ROUNDS):
            ours.append(archive.run(*build_in(folder), program=bench.program))
            size = sum(file.stat().st_size for file in _files(folder / "site"))
            sites.append(_digests(folder / "site"))
            if program:
                theirs.append(without_lists.run(*build_in(folder / "release"), program=program))
            shutil.rmtree(folder)
        work, seconds = f"Cold build of everything, as of {day}", _median_seconds(ours)
        if theirs:
            yield faster(work, seconds, _median_seconds(theirs), f"release {release.VERSION}", 1.5)
            ratios = (old.seconds / new.seconds for old, new in zip(theirs, ours, strict=True))
            yield Row("Its ratio in each round", ", ".join(f"{one:.2f}" for one in ratios))
        else:
            yield Row(work, duration(seconds))
        peak = max(cost.peak_bytes for cost in ours)
        yield Row("Its peak memory", gigabytes(peak), "2 GB", peak <= MOST_MEMORY)
        yield Row("Its site", f"{size / 1e6:.0f} MB", "300 MB", size <= LARGEST_SITE)
        changed = {path for site in sites for path, _ in site ^ sites[0]}
        share = f"{len(changed):,} of {len(sites[0]):,}"
        yield Row("Files that differ between rounds", share, "none", not changed)


def _median_seconds(costs: list[Cost]) -> float:
    return median(cost.seconds for cost in costs)


def quick(bench: Bench) -> Iterator[Row]:
    yield within("`--help`", median(measure(HOMEADV, "--help").seconds for _ in range(5)), 0.3)
    largest = max(bench.archive.source.rglob("E[0-3].csv"), key=lambda path: path.stat().st_size)
    for command in ("pool", "rank"):
        seconds = median(measure(HOMEADV, command, largest).seconds for _ in range(3))
        yield within(f"`{command}` on the largest English file", seconds, 1.5)
    scotland = bench.archive.run(*build_in(bench.scratch / "scotland"), "--country", "scotland")
    yield within("Scotland alone, cold", scotland.seconds, 10)
    demo = measure(HOMEADV, *build_in(bench.scratch / "demo"), "--demo")
    yield within("The demo, cold", demo.seconds, 10)


def _files(site: Path) -> Iterator[Path]:
    return filter(Path.is_file, site.rglob("*"))


def _digests(site: Path) -> set[tuple[Path, bytes]]:
    return {(path, hashlib.sha256(path.read_bytes()).digest()) for path in _files(site)}
