"""Runs a script with its output thrown away, and prints the lines that it reached and those that it did not."""

import atexit
import os
import sys
import threading
from types import CodeType, FrameType
from typing import Any

SOURCE = """@SOURCE@"""
NAME = "<solution>"
counts: "dict[int, int]" = {}


def lines_of(code: CodeType) -> "set[int]":
    # Since Python 3.14 annotations are a function of their own, which runs only if they are asked for.
    if code.co_name == "__annotate__":
        return set()
    lines = {line for _, _, line in code.co_lines() if line}
    return lines.union(*(lines_of(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def count(frame: FrameType, event: str, _: Any) -> Any:
    if frame.f_code.co_filename != NAME:
        return None
    counts[frame.f_lineno] = counts.get(frame.f_lineno, 0) + 1
    return count


def main() -> None:
    program = compile(SOURCE, NAME, "exec")
    report = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    lines = lines_of(program)
    parts = (f"{line} {counts.get(line, 0)} {line} {line}\n" for line in lines)
    atexit.register(lambda: os.write(report, "".join(parts).encode()))
    threading.settrace(count)
    sys.settrace(count)
    exec(program, {"__name__": "__main__", "__file__": __file__})  # noqa: S102


main()
