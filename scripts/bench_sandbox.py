"""Compares confined runs with --no-sandbox: the cases a second of `stress`, and the times that `bench` measures.

Usage: python3 scripts/bench_sandbox.py [SOLVERLAB]
"""

import csv
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench_warm import ROOT, SOLVERLAB, rate

ROUNDS = 5
JOBS = 2

# The seconds for one measurement. A JVM needs longer to give a steady figure.
SOURCES = {"search.cpp": 1, "search.py": 2, "Search.java": 4}


def measured_time(source: Path, seconds: int, flags: list[str]) -> float:
    command = [str(SOLVERLAB), "bench", str(source), "--size", "5x5", "--count", "2", "--time", str(seconds)]
    with tempfile.TemporaryDirectory() as folder:
        table = subprocess.check_output(
            [*command, "--csv", "-", *flags], cwd=folder, text=True, stderr=subprocess.DEVNULL
        )
    return float(next(csv.DictReader(table.splitlines()))["ns_per_case"])


def ratio(measure: Callable[[list[str]], float], flags: list[str]) -> float:
    """The two take turns, since the machine's speed drifts."""
    return statistics.median(measure(flags) / measure([*flags, "--no-sandbox"]) for _ in range(ROUNDS))


def main() -> None:
    for name, seconds in SOURCES.items():
        source = ROOT / "fixtures/solutions/accepted" / name
        warm, fresh = (
            ratio(partial(rate, source, seconds=seconds, jobs=JOBS), flags) for flags in ([], ["--fresh"])
        )
        timed = ratio(partial(measured_time, source, seconds), [])
        print(f"{name:12} stress {warm:.2f}, with --fresh {fresh:.2f}; time in bench {timed:.2f}", flush=True)


if __name__ == "__main__":
    main()
