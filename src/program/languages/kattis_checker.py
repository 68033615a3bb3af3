"""Fits the checker in given.py to Kattis's convention."""

import io
import os
import re
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout

# How the checker gives partial credit: None, Points, Shares or Cms.
SCORING: str = "Unset"

case_input, answer, feedback = sys.argv[1:4]


def leave(name: str, content: bytes) -> str:
    path = os.path.join(feedback, name)
    with open(path, "wb") as file:
        file.write(content)
    return path


def run_checker() -> object:
    try:
        runpy.run_path(os.path.join(os.path.dirname(__file__), "given.py"), run_name="__main__")
    except SystemExit as end:
        # An exit with a message has the code 1.
        return 1 if isinstance(end.code, str) else end.code or 0
    return 0


output = leave("output", sys.stdin.buffer.read())
sys.argv[1:] = [case_input, answer, output] if SCORING == "Cms" else [case_input, output, answer]
printed, said = io.StringIO(), io.StringIO()
with redirect_stdout(printed), redirect_stderr(said):
    code = run_checker()
message = said.getvalue()
leave("judgemessage.txt", message.encode(errors="replace"))

points = re.search(r"points +(\S+)", message)
if SCORING == "Cms":
    score = float(printed.getvalue().split()[0]) if code == 0 else sys.exit(1)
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
    leave("score.txt", f"{score:f}".encode())
sys.exit(42 if score != 0 else 43)
