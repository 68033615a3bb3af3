"""Runs the commands that the README and the walk-throughs show, and checks the output that they show.

Usage: python3 scripts/check_docs.py [--show] PAGE...

Each page's `console` blocks run in order, in a copy of `fixtures` and the statements, with `solverlab` from the PATH.
Every line under a command must be in its output, in order. Numbers and units of time may differ, as they are
measured, and a line that is just `…` stands for any others.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REFUSED = 2


def commands(page: Path) -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that are shown under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *shown = step.splitlines()
            yield command, [line for line in shown if line.strip() not in ("", "…")]


def without_figures(line: str) -> str:
    return " ".join(re.sub(r"\d[\d,.]*( ?[nµm]?s\b)?", "0", line).split())


def first_missing(shown: list[str], output: str) -> str | None:
    printed = map(without_figures, output.splitlines())
    return next((line for line in shown if without_figures(line) not in printed), None)


def check(page: Path, shows_output: bool) -> bool:
    holds = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copytree(ROOT / "fixtures", folder / "fixtures", ignore=shutil.ignore_patterns("target"))
        shutil.copytree(ROOT / "tests/statements", folder / "tests/statements")
        manifest = folder / "fixtures/library/Cargo.toml"
        manifest.write_text(manifest.read_text().replace("../..", str(ROOT)))
        for command, shown in commands(page):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            ran = subprocess.run(
                ["bash", "-c", f"{command} 2>&1"], cwd=folder, stdout=subprocess.PIPE, text=True, check=False
            )
            missing = first_missing(shown, ran.stdout)
            has_failed = missing is not None or ran.returncode == REFUSED
            print(f"{page.name}: {command}", flush=True)
            if has_failed or shows_output:
                print(ran.stdout)
            if has_failed:
                print(f"FAILED, with exit code {ran.returncode}; not printed: {missing}")
                holds = False
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print every command's output")
    parser.add_argument("pages", nargs="+", type=Path)
    options = parser.parse_args()
    results = [check(page, options.show) for page in options.pages]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
