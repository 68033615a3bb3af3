"""Compares the cases a second of `stress` with warm starts and with --fresh, on one worker.

Usage: python3 scripts/bench_warm.py [SOLVERLAB]
"""

import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLVERLAB = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/solverlab").resolve()
ROUNDS = 3


def rate(source: Path, flags: list[str], seconds: int = 4, jobs: int = 1) -> float:
    """On small boards, where starting is nearly all the work."""
    command = [str(SOLVERLAB), "stress", str(source), "-j", str(jobs), "--size", "5x5"]
    command += ["--time", str(seconds), *flags]
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.DEVNULL)
    found = re.search(r"passed ([\d,]+) cases in ([\d.]+) s", output)
    if not found:
        sys.exit(output)
    return int(found[1].replace(",", "")) / float(found[2])


def main() -> None:
    for source in sorted((ROOT / "fixtures/solutions/accepted").iterdir()):
        rounds = [(rate(source, []), rate(source, ["--fresh"])) for _ in range(ROUNDS)]
        warm, fresh = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        print(f"{source.name:12} {warm:6.0f} warm {fresh:6.0f} fresh {warm / fresh:6.1f}x")


if __name__ == "__main__":
    main()
