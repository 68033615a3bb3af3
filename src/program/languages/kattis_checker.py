"""Fits the checker in given.py to Kattis's convention."""

import os
import re
import runpy
import sys
from pathlib import Path
from typing import TextIO

# How the checker gives partial credit: None, Points, Shares or Cms.
SCORING: str = "Unset"

case_input, answer, feedback = sys.argv[1:4]


def redirect(stream: TextIO, file: Path) -> None:
    """By its descriptor, so that every way of writing to it is caught."""
    os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666), stream.fileno())


def run_checker() -> object:
    try:
        runpy.run_path(str(Path(__file__).with_name("given.py")), run_name="__main__")
    except SystemExit as end:
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
            return 1
        return end.code or 0
    return 0


output, share_file, message_file = (Path(feedback, name) for name in ("output", "share", "judgemessage.txt"))
output.write_bytes(sys.stdin.buffer.read())
sys.argv[1:] = [case_input, answer, str(output)] if SCORING == "Cms" else [case_input, str(output), answer]
redirect(sys.stdout, share_file)
redirect(sys.stderr, message_file)
code = run_checker()
sys.stdout.flush()
sys.stderr.flush()
message = message_file.read_text(errors="replace")

points = re.search(r"points +(\S+)", message)
if SCORING == "Cms":
    score = float(share_file.read_text().split()[0]) if code == 0 else sys.exit(1)
elif "partially correct (" in message or code in (1, 2, 4, 8):
    score = 0
elif code == 7 and points:
    score = float(points[1])
else:
    score = 1 if code == 0 else sys.exit(1)

# Beside a plain "ok", 40 points are taken to be out of 100.
if SCORING == "Shares" and score > 1:
    score /= 100
if score != 0 and SCORING != "None":
    Path(feedback, "score.txt").write_text(f"{score:f}")
sys.exit(42 if score != 0 else 43)
