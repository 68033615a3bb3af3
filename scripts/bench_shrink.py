"""Measures shrinking and shapes on the problems in tests/problems.

Usage: python3 scripts/bench_shrink.py [SOLVERLAB]
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLVERLAB = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/solverlab").resolve()
FAILED, UNDECIDED = 1, 3

SUM = """
#include <cstdio>
int main() {
    int n;
    TYPE sum = 0;
    scanf("%d", &n);
    for (int x; n-- && scanf("%d", &x); ) sum += x;
    printf("%lld\\n", (long long)sum);
}
"""


def size(path: Path) -> int:
    """Characters other than white space."""
    return len("".join(path.read_text().split()))


def find(problem: Path, program: str, flags: list[str | Path], out: Path) -> tuple[Path | None, float]:
    """The counterexample that `stress` saves, if any, and the seconds that it takes."""
    checker = ["--checker", "check.py"] if (problem / "check.py").exists() else []
    command = [SOLVERLAB, "stress", program, "--ref", "right.py", *checker, *flags, "--out", out]
    start = time.perf_counter()
    code = subprocess.run(
        [str(word) for word in command], cwd=problem, capture_output=True, check=False
    ).returncode
    return out / "counterexample.in" if code in (FAILED, UNDECIDED) else None, time.perf_counter() - start


def is_valid(problem: Path, found: Path) -> bool:
    command = [sys.executable, "valid.py"]
    return (
        subprocess.run(
            command, cwd=problem, input=found.read_bytes(), capture_output=True, check=False
        ).returncode
        == 0
    )


def ordinary_faults(problems: list[Path], scratch: Path) -> None:
    print("wrong.py, with the generator and no validator\n")
    print(f"{'problem':16} {'size':>5} {'least':>5} {'ratio':>5}  valid  seconds")
    ratios = []
    for problem in problems:
        found, seconds = find(problem, "wrong.py", ["--gen", "gen.py"], scratch / problem.name)
        if found is None:
            sys.exit(f"{problem.name}: no counterexample")
        ours, least = size(found), size(problem / "smallest.in")
        ratios.append(ours / least)
        valid = "yes" if is_valid(problem, found) else "NO"
        print(f"{problem.name:16} {ours:5} {least:5} {ratios[-1]:5.2f}  {valid:5}  {seconds:7.1f}")
    print(f"median {statistics.median(ratios):.2f}, worst {max(ratios):.2f}")


def rare_faults(problems: list[Path], scratch: Path) -> None:
    print("\nrare.py, with five examples and the validator\n")
    for problem in problems:
        if not (problem / "rare.py").exists():
            continue
        examples = scratch / f"{problem.name}-examples"
        examples.mkdir()
        for seed in range(1, 6):
            text = subprocess.check_output([sys.executable, problem / "gen.py", str(seed)])
            (examples / f"{seed}.in").write_bytes(text)
        found, seconds = find(problem, "rare.py", ["--shape", examples, "--validator", "valid.py"], scratch)
        result = f"found, size {size(found)}" if found else "NOT FOUND"
        print(f"{problem.name:16} {result:20} {seconds:7.1f} s")


def large_input(scratch: Path) -> None:
    rng = random.Random(1)
    values = " ".join(str(rng.randint(1, 10**9)) for _ in range(100_000))
    (scratch / "large.in").write_text(f"100000\n{values}\n")
    (scratch / "narrow.cpp").write_text(SUM.replace("TYPE", "unsigned"))
    (scratch / "wide.cpp").write_text(SUM.replace("TYPE", "long long"))
    shrink = [str(SOLVERLAB), "shrink", "narrow.cpp", "large.in", "--ref", "wide.cpp"]
    ran = subprocess.run(
        ["time", "-f", "%e %M", *shrink], cwd=scratch, capture_output=True, text=True, check=False
    )
    seconds, kilobytes = ran.stderr.split()[-2:]
    left = len((scratch / "counterexample.in").read_text().split()) - 1
    print(f"\n100,000 values, C++: {left} left after {seconds} s, in {int(kilobytes) // 1024} MB")


def main() -> None:
    problems = sorted(path for path in (ROOT / "tests/problems").iterdir() if path.is_dir())
    with tempfile.TemporaryDirectory() as name:
        ordinary_faults(problems, Path(name))
        rare_faults(problems, Path(name))
        large_input(Path(name))


if __name__ == "__main__":
    main()
