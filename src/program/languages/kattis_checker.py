"""Fits given.py, a checker in testlib's convention, to Kattis's."""

import os
import runpy
import sys

case_input, answer, feedback = sys.argv[1:4]
output = os.path.join(feedback, "output")
with open(output, "wb") as file:
    file.write(sys.stdin.buffer.read())
sys.argv[1:] = [case_input, output, answer]
with open(os.path.join(feedback, "judgemessage.txt"), "w") as sys.stderr:
    try:
        runpy.run_path(os.path.join(os.path.dirname(__file__), "given.py"), run_name="__main__")
        code: object = 0
    except SystemExit as end:
        # An exit with a message has the code 1.
        code = 1 if isinstance(end.code, str) else end.code or 0
sys.stderr = sys.__stderr__
sys.exit(42 if code == 0 else 43 if code in (1, 2, 4, 8) else 1)
