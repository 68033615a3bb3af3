"""Measures `solverlab suite` on the problems in tests/problems, and on a C++ solution.

Usage: python3 scripts/bench_suites.py [SOLVERLAB]
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLVERLAB = str(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/solverlab").resolve())


def measure(problem: Path, reference: str, out: str) -> None:
    """The suite is made without sight of the wrong solutions, which are then judged on it."""
    checker = ["--checker", "check.py"] if (problem / "check.py").exists() else []
    flags = ["--ref", reference, "--gen", "gen.py", "--validator", "valid.py", "--out", out, *checker]
    start = time.perf_counter()
    output = subprocess.check_output([SOLVERLAB, "suite", *flags], cwd=problem, text=True)
    seconds = time.perf_counter() - start
    ours, plain = (
        re.findall(rf"{row} +\d+ +(\d+ of \d+)", output)[0] for row in ("this suite", "plain generated")
    )
    exposed = []
    for wrong in ("wrong.py", "rare.py"):
        if (problem / wrong).exists():
            judge = [SOLVERLAB, "judge", wrong, "--suite", out, *checker]
            code = subprocess.run(judge, cwd=problem, capture_output=True, check=False).returncode
            exposed.append(f"{wrong} {'exposed' if code == 1 else 'MISSED'}")
    left = output.count("not equivalent")
    name = f"{problem.name}/{reference}"
    print(f"{name:28} {ours:>10} {plain:>10} {left:9} {seconds:7.1f}  {', '.join(exposed)}", flush=True)


def main() -> None:
    print(f"{'reference':28} {'mutants':>10} {'plain':>10} {'left out':>9} {'seconds':>7}")
    for reference in sorted((ROOT / "tests/problems").glob("*/right.*")):
        with tempfile.TemporaryDirectory() as out:
            measure(reference.parent, reference.name, out)


if __name__ == "__main__":
    main()
