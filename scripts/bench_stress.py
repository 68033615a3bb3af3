"""Compares the cases a second of `solverlab stress` with a bare loop and with a shell loop.

Usage: python3 scripts/bench_stress.py [SOLVERLAB]

All run one compiled solution, in turns, and the medians are compared.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 7
CASES = 3000
SHELL_CASES = 20

# Starts the solution and waits for it, and nothing else.
BARE_LOOP = """
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
extern char **environ;
int main(int argc, char **argv) {
    dup2(open("input", O_RDONLY), 0);
    dup2(open("/dev/null", O_WRONLY), 1);
    for (int left = atoi(argv[1]); left > 0; left--) {
        pid_t pid;
        int status;
        lseek(0, 0, SEEK_SET);
        if (posix_spawn(&pid, argv[2], 0, 0, argv + 2, environ) || waitpid(pid, &status, 0) < 0 || status)
            return 1;
    }
}
"""

GENERATOR = """
import random, sys
random.seed(sys.argv[1])
cells = [random.choice("..#") for _ in range(34)] + ["o", "o"]
random.shuffle(cells)
print(6, 6)
for row in range(6):
    print("".join(cells[6 * row : 6 * row + 6]))
"""

SHELL_LOOP = f"""
for seed in $(seq {SHELL_CASES}); do
    "$0" gen.py "$seed" > in && ./solution < in > a && ./solution < in > b && diff a b || exit 1
done
"""


def rate(cases: int, command: list[str], folder: Path) -> float:
    """Cases a second over a whole command, its start included."""
    start = time.perf_counter()
    output = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - start
    passed = re.search(r"passed ([\d,]+) cases", output)
    if passed and int(passed[1].replace(",", "")) != cases:
        sys.exit(f"expected {cases} cases: {output}")
    return cases / seconds


def main() -> None:
    solverlab = str(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/solverlab").resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "loop.c").write_text(BARE_LOOP)
        (folder / "gen.py").write_text(GENERATOR)
        (folder / "input").write_text("2 5\n#o#o#\n#...#\n")
        source = ROOT / "fixtures/solutions/accepted/search.cpp"
        subprocess.run(["g++", "-O2", "-static", source, "-o", "solution"], cwd=folder, check=True)
        subprocess.run(["gcc", "-O2", "loop.c", "-o", "loop"], cwd=folder, check=True)

        stress = [solverlab, "stress", "./solution", "--problem", "coins", "--fresh", "--count", str(CASES)]
        contenders = {
            "bare loop": (CASES, ["./loop", str(CASES), "./solution"]),
            "shell loop": (SHELL_CASES, ["sh", "-c", SHELL_LOOP, sys.executable]),
            "stress -j 1": (CASES, [*stress, "-j", "1"]),
            "stress": (CASES, stress),
        }
        rounds = [{who: rate(*how, folder) for who, how in contenders.items()} for _ in range(ROUNDS)]

    rates = {who: statistics.median(each[who] for each in rounds) for who in contenders}
    for who, speed in rates.items():
        bare, shell = speed / rates["bare loop"], speed / rates["shell loop"]
        print(f"{who:12} {speed:7.0f} cases/s  {bare:5.0%} of the bare loop  {shell:6.1f}x the shell loop")


if __name__ == "__main__":
    main()
