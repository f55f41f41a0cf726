"""The different spellings in a corpus, numbered in alphabetical order."""

from functools import cached_property
from itertools import chain
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from corpusforge.nlp.text.folding import Folding, folded
from corpusforge.query.time_limit import seconds_left

type Numbers = NDArray[np.int32]
type Flags = NDArray[np.bool_]
# The parts of a regular expression that could match a line break: [^a], \W, \P{L}, \x0a, and . after (?s).
# Other escapes are taken too, so that the bracket of \[ opens nothing.
_MAY_CROSS_LINES = regex.compile(
    r"(\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*+\]|\\[pPN]\{[^}]*\}|\\[pP]\w|\\x..|\\u....|\\U.{8}|\\0\d{0,2}|\\[WDsXRn]|\.|\n)"
    r"|\\.",
    regex.DOTALL,
)
# \1, \g<name>, (?P=name), (?(1)a|b)
_REFERS_TO_GROUP = regex.compile(r"\\[1-9g]|\(\?(P=|\()")
_LONGEST_RUN = 1000
"""The library keeps notes on every line of a run."""
_ANCHORS = {r"\A": "^", r"\Z": "$", r"\z": "$"}


def write_lexicon(stem: Path, values: list[str], folding: Folding, has_dotless_i: bool) -> None:
    """`values` are in the order of the numbers that the index's columns have. The first is empty."""
    spellings = [value if (one := folded(value, folding, has_dotless_i)) == value else one for value in values]
    different, numbers = np.unique(np.array(spellings, object), return_inverse=True)
    numbers.astype(np.int32).tofile(stem.with_suffix(".numbers"))
    stem.with_suffix(".txt").write_bytes(("\n" + "\n".join(different) + "\n").encode())


def _within_a_line(pattern: str) -> str:
    def guarded(part: regex.Match[str]) -> str:
        crosses = part[1] and regex.match(part[1], "\n", regex.DOTALL if "(?" in pattern else 0)
        return rf"(?:(?!\n){part[0]})" if crosses else _ANCHORS.get(part[0], part[0])

    return _MAY_CROSS_LINES.sub(guarded, pattern)


class Lexicon:
    """Of one attribute, under one folding. Number 0 is the empty spelling: an unknown tag, or a sentence's end."""

    def __init__(self, stem: Path) -> None:
        self.numbers: Numbers = np.fromfile(stem.with_suffix(".numbers"), np.int32)
        """For each number in the index's columns, that of its spelling here."""
        self._lines = stem.with_suffix(".txt").read_bytes().decode()
        self._breaks = np.flatnonzero(np.frombuffer(self._lines.encode("utf-32-le"), np.uint32) == ord("\n"))

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def spellings(self, numbers: NDArray[np.integer]) -> list[str]:
        starts, ends = (self._breaks[numbers] + 1).tolist(), self._breaks[numbers + 1].tolist()
        return [self._lines[start:end] for start, end in zip(starts, ends, strict=True)]

    def all_spellings(self) -> list[str]:
        return self._lines[1:-1].split("\n")

    def matching(self, pattern: str, flags: int = 0) -> Flags:
        """For each spelling, whether a regular expression matches all of it.

        One search through the lines is many times as fast as a call for each. It takes a run of them in one step,
        unless what a group caught in one line could be referred to in the next.
        """
        line = rf"\n(?:{_within_a_line(pattern)})(?=\n)"
        search = line if _REFERS_TO_GROUP.search(pattern) else f"(?>{line}){{1,{_LONGEST_RUN}}}+"
        runs = regex.compile(search, flags | regex.MULTILINE).finditer(self._lines, timeout=seconds_left())
        edges = self._breaks.searchsorted(np.fromiter(chain.from_iterable(map(regex.Match.span, runs)), np.intp))
        sizes = np.diff(edges, prepend=0, append=len(self))
        return np.repeat(np.arange(len(sizes)) % 2 == 1, sizes)

    @cached_property
    def are_words(self) -> Flags:
        """Whether each has a letter or a digit."""
        return ~self.matching(r"[^\p{L}\p{N}]*+")
