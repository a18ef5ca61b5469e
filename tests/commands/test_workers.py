"""A build's memory grows with its workers, so their number must not follow the cores."""

from joblib import Parallel

from homeadv import parallel
from tests.support.builds import build, write_results


def test_sixty_four_cores_analyse_in_three_workers_and_draw_in_two(tmp_path, monkeypatch):
    asked = []

    def in_this_process(workers, **options):
        asked.append(workers)
        return Parallel(1, **options)

    monkeypatch.setattr(parallel, "cpu_count", lambda: 64)
    monkeypatch.setattr(parallel, "Parallel", in_this_process)
    for code in ("SC0", "B1", "N1", "P1"):
        source = write_results(tmp_path / f"in/{code}_2627.csv", [("2026-08-01", "A", "B", 2, 1)])
    build(tmp_path, "--source", source)
    assert asked == [3, 2, 2]
