"""Runs independent jobs on several cores."""

import gc
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from joblib.externals.loky import get_reusable_executor
from threadpoolctl import threadpool_limits

from homeadv.console import progress

Job = TypeVar("Job")
Done = TypeVar("Done")

MOST_WORKERS = 3
"""Each has its own copy of the libraries, and a whole build must fit in 2 GB."""

# Where psutil is installed, joblib replaces a worker that has grown by 300 MB. No job is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs")


def workers_for(jobs: int, most: int = MOST_WORKERS) -> int:
    """With one, the work is done in this process."""
    return max(1, min(cpu_count(), most, jobs))


def run_jobs(
    work: Callable[[Job], Done], jobs: Sequence[Job], description: str, workers: int = 0
) -> Iterable[Done]:
    """Starts `work(job)` for each job. Its results come in order, and show progress."""
    _collect_less()
    pool = Parallel(workers or workers_for(len(jobs)), return_as="generator", max_nbytes=None)
    done = pool(delayed(on_one_thread)(work, job) for job in jobs)
    return progress(done, description, len(jobs))


def dismiss_workers() -> None:
    """The next jobs get new processes. One that has grown never gives its memory back."""
    get_reusable_executor(reuse=True).shutdown()


def on_one_thread(work: Callable[[Job], Done], job: Job) -> Done:
    _collect_less()
    # Threaded linear algebra sums in another order, so bytes would depend on the core count.
    with threadpool_limits(1):
        return work(job)


@cache
def _collect_less() -> None:
    """Jobs make millions of objects, and each full collection would walk the libraries' too."""
    gc.freeze()
    gc.set_threshold(20_000)
