"""Counts how often `solverlab bench` tells contestants apart, when the truth is known.

Usage: python3 scripts/bench_intervals.py [--runs N] [--only idle|busy] [--solverlab NEAR_TWINS]

It needs gcc and hyperfine. Each run of either tool is given 2 s. hyperfine calls two programs different
if its own "x ± y times faster" leaves out 1, or, more strictly read, if their means differ by over 1.96
standard errors.
"""

import argparse
import csv
import io
import json
import math
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

SPIN = """
#include <stdio.h>
int main(void) {
    unsigned long long state = 1;
    for (long step = 0; step < STEPS; step++) state = (state ^ state >> 29) * 0x9e3779b97f4a7c15;
    printf("%d\\n", state == 0);
}
"""


def build(folder: Path, name: str, steps: int) -> None:
    command = ["gcc", "-O2", "-static", f"-DSTEPS={steps}L", "-x", "c", "-", "-o", name]
    subprocess.run(command, input=SPIN, text=True, cwd=folder, check=True)


def cpu_seconds(program: Path) -> float:
    """The least of several runs."""
    times = []
    for _ in range(9):
        child = subprocess.Popen([program], stdout=subprocess.DEVNULL)
        _, _, usage = os.wait4(child.pid, 0)
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def prepare(folder: Path) -> None:
    """Makes `original` of 10 ms as linked, `twin` as a copy of it, and `slower` of 10.5 ms."""
    build(folder, "empty", 0)
    build(folder, "long", 50_000_000)
    startup = cpu_seconds(folder / "empty")
    step = (cpu_seconds(folder / "long") - startup) / 50_000_000
    build(folder, "original", round((0.0100 - startup) / step))
    build(folder, "slower", round((0.0105 - startup) / step))
    shutil.copy(folder / "original", folder / "twin")
    (folder / "1.in").write_text("0\n")
    (folder / "1.ans").write_text("0\n")


@contextmanager
def load(is_busy: bool) -> Iterator[None]:
    """If busy, keeps one and a half processes a core spinning, with others starting all the while."""
    loops = ["while :; do :; done", "while :; do ls -R /usr/include; done"]
    count = math.ceil(1.5 * (os.cpu_count() or 1)) if is_busy else 0
    quiet = subprocess.DEVNULL
    burners = [subprocess.Popen(["sh", "-c", loops[at % 2]], stdout=quiet) for at in range(count)]
    try:
        time.sleep(0.2)
        yield
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def verdict(solverlab: Path, folder: Path, arguments: list[str], seed: int) -> str:
    command = [str(solverlab), "bench", *arguments, "--time", "2", "--seed", str(seed), "--csv", "-"]
    table = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return list(csv.DictReader(io.StringIO(table)))[1]["verdict"]


def hyperfine(folder: Path, other: str) -> tuple[float, float, float]:
    """The ratio, the deviation that hyperfine prints with it, and the ratio's standard error."""
    command = ["hyperfine", "-N", "--warmup", "3", "--runs", "95", "--export-json", "out.json"]
    subprocess.run([*command, "./original", other], cwd=folder, capture_output=True, check=True)
    first, second = json.loads((folder / "out.json").read_text())["results"]
    ratio = second["mean"] / first["mean"]
    deviation = ratio * math.hypot(first["stddev"] / first["mean"], second["stddev"] / second["mean"])
    return ratio, deviation, deviation / math.sqrt(95)


def measure(solverlab: Path, folder: Path, runs: int, hyperfine_runs: int) -> None:
    def counts(arguments: list[str], wanted: set[str]) -> str:
        found = sum(verdict(solverlab, folder, arguments, seed) in wanted for seed in range(runs))
        return f"bench {found} of {runs}"

    for title, other, wanted in [
        ("identical programs called different", "./twin", {"faster", "slower"}),
        ("a 5% slowdown of a 10 ms program found", "./slower", {"slower"}),
    ]:
        ours = counts(["./original", other, "--suite", "1.in"], wanted)
        results = [hyperfine(folder, other) for _ in range(hyperfine_runs)]
        gaps = [(abs(ratio - 1) if len(wanted) > 1 else ratio - 1, *rest) for ratio, *rest in results]
        printed = sum(gap > deviation for gap, deviation, _ in gaps)
        strict = sum(gap > 1.96 * error for gap, _, error in gaps)
        ratios = sorted(ratio for ratio, _, _ in results)
        print(
            f"  {title}: {ours}; hyperfine {printed} of {hyperfine_runs} as printed and {strict} by"
            f" standard error, with ratios from {ratios[0]:.2f} to {ratios[-1]:.2f}",
            flush=True,
        )
    for title, other, wanted in [
        ("identical solvers called different", "twin", {"faster", "slower"}),
        ("a 2% slowdown of a solver found", "slower", {"slower"}),
    ]:
        print(f"  {title}: {counts(['original', other], wanted)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--hyperfine-runs", type=int, default=20)
    parser.add_argument("--only", choices=["idle", "busy"])
    parser.add_argument("--solverlab", type=Path, help="the near_twins example, if it is built already")
    options = parser.parse_args()
    if not options.solverlab:
        subprocess.run(["cargo", "build", "--release", "--example", "near_twins"], cwd=ROOT, check=True)
    solverlab = (options.solverlab or ROOT / "target/release/examples/near_twins").resolve()
    with tempfile.TemporaryDirectory() as scratch:
        prepare(Path(scratch))
        for machine in [options.only] if options.only else ["idle", "busy"]:
            print(f"On a{'n' * (machine == 'idle')} {machine} machine:", flush=True)
            with load(machine == "busy"):
                measure(solverlab, Path(scratch), options.runs, options.hyperfine_runs)


if __name__ == "__main__":
    main()
