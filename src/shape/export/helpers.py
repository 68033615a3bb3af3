"""What an exported program may need. It gets only the definitions that it names, and their imports."""

import graphlib
import itertools
import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn, TypeVar

T = TypeVar("T")


class Reader:
    """Reads a text line by line. Spacing and empty lines do not matter."""

    def __init__(self, data: bytes, exit_code: int) -> None:
        lines = re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace"))
        filled = [(number, line.split()) for number, line in enumerate(lines, 1) if line.strip()]
        # Both are reversed, so that the next is taken from the end.
        self.lines = filled[::-1]
        self.words: list[str] = []
        self.is_in_line = False
        self.line = 1
        self.exit_code = exit_code

    def reject(self, why: str) -> NoReturn:
        print(f"line {self.line}: {why}", file=sys.stderr)
        sys.exit(self.exit_code)

    def require(self, holds: bool, rule: str) -> None:
        if not holds:
            self.reject(f"{rule} does not hold")

    def next_line(self) -> list[str]:
        """The words of the next line, which is not taken yet."""
        return self.lines[-1][1] if self.lines else []

    def token(self, name: str) -> str:
        if not self.is_in_line and self.lines:
            self.line, words = self.lines.pop()
            self.words, self.is_in_line = words[::-1], True
        if not self.words:
            self.reject(f"{name} is missing")
        return self.words.pop()

    def count_rest(self) -> int:
        """How many words this line still has, and at least 1."""
        return max(1, len(self.words if self.is_in_line else self.next_line()))

    def end_line(self) -> None:
        if self.words:
            self.reject(f"the line should end before {self.words[-1]!r}")
        self.is_in_line = False

    def end(self) -> None:
        self.end_line()
        if self.lines:
            self.line = self.lines[-1][0]
            self.reject("the text should have ended before this line")

    def integer(self, name: str, low: int, high: int) -> int:
        token = self.token(name)
        if not re.fullmatch(r"-?(0|[1-9][0-9]{0,35})", token) or not low <= int(token) <= high:
            self.reject(f"{name} is {token!r}, and should be a whole number from {low} to {high}")
        return int(token)

    def real(self, name: str, low: "Fraction | int", high: "Fraction | int", decimals: int) -> Fraction:
        token = self.token(name)
        form = rf"-?(0|[1-9][0-9]{{0,35}})(\.[0-9]{{1,{decimals}}})?"
        if not re.fullmatch(form, token) or not low <= Fraction(token) <= high:
            self.reject(f"{name} is {token!r}, and should be from {low} to {high}, in {decimals} decimals")
        return Fraction(token)

    def word(self, name: str, shortest: int, longest: int, letters: str) -> str:
        token = self.token(name) if longest > 0 else ""
        if not shortest <= len(token) <= longest or not set(token) <= set(letters):
            self.reject(f"{name} should have from {shortest} to {longest} of the letters {letters!r}")
        return token

    def choice(self, name: str, choices: list[str]) -> str:
        token = self.token(name)
        if token not in choices:
            self.reject(f"{name} is {token!r}, and should be one of {choices}")
        return token


def read_words(path: str, exit_code: int) -> Reader:
    """For an output, in which line ends do not matter either."""
    return Reader(b" ".join(Path(path).read_bytes().split()), exit_code)


def unfinished(what: str) -> None:
    """Until every call of this is replaced, the program vouches for nothing."""
    print(f"{Path(sys.argv[0]).name} is unfinished. See its TODO on: {what}", file=sys.stderr)
    sys.exit(3)


def at(values: Sequence[T], index: int) -> T:
    """The element at an index from 1, or else the last."""
    return values[min(index, len(values)) - 1]


def joined(lists: Iterable[Iterable[T]]) -> list[T]:
    return list(itertools.chain.from_iterable(lists))


def quotient(dividend: int, divisor: int) -> int:
    return (dividend - remainder(dividend, divisor)) // divisor if divisor else 0


def remainder(dividend: int, divisor: int) -> int:
    return dividend % abs(divisor) if divisor else 0


def is_prime(number: int) -> bool:
    """The Miller-Rabin test, which with these bases is exact for 64 bits."""
    bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    if not 2 <= number < 2**64 or any(number % base == 0 for base in bases):
        return number in bases
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd_part = (number - 1) >> twos
    return all(
        pow(base, odd_part, number) == 1
        or any(pow(base, odd_part << shift, number) == number - 1 for shift in range(twos))
        for base in bases
    )


def are_distinct(values: Iterable[object]) -> bool:
    return all(count == 1 for count in Counter(values).values())


def is_permutation(values: list[int], low: int, high: int) -> bool:
    return len(values) == high - low + 1 and sorted(values) == list(range(low, high + 1))


def is_simple(starts: list[int], ends: list[int]) -> bool:
    edges = [frozenset(edge) for edge in zip(starts, ends)]
    return all(len(edge) == 2 for edge in edges) and are_distinct(edges)


def is_connected(starts: list[int], ends: list[int], vertices: int) -> bool:
    parents = {vertex: vertex for vertex in starts + ends}

    def root(vertex: int) -> int:
        while parents[vertex] != vertex:
            parents[vertex] = parents[parents[vertex]]
            vertex = parents[vertex]
        return vertex

    parts = vertices
    for start, end in zip(starts, ends):
        parts -= root(start) != root(end)
        parents[root(start)] = root(end)
    return parts <= 1


def is_tree(starts: list[int], ends: list[int], vertices: int) -> bool:
    return len(starts) == vertices - 1 and is_connected(starts, ends, vertices)


def is_acyclic(starts: list[int], ends: list[int]) -> bool:
    sorter: graphlib.TopologicalSorter[int] = graphlib.TopologicalSorter()
    for start, end in zip(starts, ends):
        sorter.add(end, start)
    try:
        sorter.prepare()
    except graphlib.CycleError:
        return False
    return True


def has_border(rows: list[str], letter: str) -> bool:
    rim = rows[:1] + rows[-1:] + [row[:1] + row[-1:] for row in rows]
    return set("".join(rim)) <= {letter}


def is_balanced(word: str, alphabet: str) -> bool:
    closing = {pair[0]: pair[1] for pair in ("()", "[]", "{}") if set(pair) <= set(alphabet)}
    awaited: list[str] = []
    for letter in word:
        if letter in closing:
            awaited.append(closing[letter])
        elif letter in closing.values() and (not awaited or awaited.pop() != letter):
            return False
    return not awaited
