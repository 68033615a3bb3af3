"""Compares the C++ bot's turns a second with a bare pipe round trip.

Usage: python3 scripts/bench_bots.py [SOLVERLAB]
"""

import csv
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5
TRIPS = 50_000
GAMES = 5_000

# Two processes that pass a short message back and forth, and do nothing else.
PING_PONG = """
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv) {
    int there[2], back[2];
    char bytes[8] = "turn 12";
    if (pipe(there) || pipe(back)) return 1;
    int is_child = fork() == 0;
    for (int left = atoi(argv[1]); left > 0; left--) {
        if (is_child && (read(there[0], bytes, 8) < 1 || write(back[1], bytes, 3) < 1)) return 1;
        if (!is_child && (write(there[1], bytes, 8) < 1 || read(back[0], bytes, 8) < 1)) return 1;
    }
}
"""


def timed(command: list[str], folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, output


def main() -> None:
    solverlab = str(Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/solverlab").resolve())
    bot = str(ROOT / "fixtures/bots/greedy.cpp")
    sim = [solverlab, "bingo", "sim", bot, "random", "-j", "1", "--csv", "-", "--games"]
    trips: list[float] = []
    turns: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pipe.c").write_text(PING_PONG)
        timed(["gcc", "-O2", "pipe.c", "-o", "pipe"], folder)
        timed([*sim, "1"], folder)  # Builds the bot.
        for _ in range(ROUNDS):
            trips.append(TRIPS / timed(["./pipe", str(TRIPS)], folder)[0])
            seconds, table = timed([*sim, str(GAMES)], folder)
            row = next(csv.DictReader(table.splitlines()))
            turns.append(GAMES * float(row["mean_calls"]) / 2 / seconds)

    bare, played = statistics.median(trips), statistics.median(turns)
    print(f"bare pipe  {bare:8.0f} round trips/s")
    print(f"greedy.cpp {played:8.0f} turns/s  {played / bare:.0%} of the bare pipe")


if __name__ == "__main__":
    main()
