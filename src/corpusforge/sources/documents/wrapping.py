"""From lines as a file has them to paragraphs. A line break would end a sentence, so wrapped lines are joined."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import regex

from corpusforge.nlp.text.unspaced import UNSPACED

# The end of a sentence or of a lead-in, with any closing marks: so.” and so:
_ENDS_SENTENCE = regex.compile(r"""[\p{Sentence_Terminal}:…།][\p{Pe}\p{Pf}"'“]*$""")
# The halves of a word that a line's end has cut: exam- and ple
_FIRST_HALF, _SECOND_HALF = regex.compile(r"(?r)[\p{L}\p{M}]+-$"), regex.compile(r"[\p{Ll}\p{Lo}][\p{L}\p{M}]*")
# well-kept
_WITH_HYPHEN = regex.compile(r"(?<![\p{L}\p{M}])[\p{L}\p{M}]++-(?=([\p{L}\p{M}]+))")
# 村, ก
_UNSPACED, _WIDE = (
    regex.compile(rf"{UNSPACED}|[\u3000-\u303f\uff00-\uff65]"),
    regex.compile(r"\p{East_Asian_Width=Wide}"),
)
# A page's number, alone or in a running head: 12
_NUMBER = re.compile(r"\d+")
_NARROWEST, _WIDEST = 50, 140
"""The columns at which prose is wrapped. Verse is narrower, and a longer line is a paragraph."""
_FULL = 0.8
"""Of the usual width. In print, a line of wide letters has that many fewer."""
_RUNNING_ON = 0.3
"""In a wrapped text, at least this share of the lines are full and end inside a sentence."""
_WIDEST_TYPED, _LEAST_LINES, _AT_MARGIN = 100, 10, 0.7
"""To be told from posts, which may all reach their limit of 140, a text must be so narrow, so long and so even."""


def _width(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def paragraphs_of(lines: Sequence[str], *, is_print: bool = False) -> list[str]:
    """A text that is not wrapped keeps its lines. Print may be in narrow columns, and hyphenates words."""
    lines = [line.rstrip() for line in lines]
    widths = sorted(_width(line) for line in lines if line)
    if not widths:
        return []
    usual = widths[len(widths) * 3 // 4]  # Not the widest, which may be a link or a table.
    is_full = [_width(line) >= _FULL * usual for line in lines]
    runs_on = [full and not _ENDS_SENTENCE.search(line[-10:]) for full, line in zip(is_full, lines, strict=True)]
    goes_on = sum(on and bool(following) for on, following in zip(runs_on, lines[1:], strict=False))
    if not (is_print or _NARROWEST <= usual <= _WIDEST) or goes_on < _RUNNING_ON * len(widths):
        return [line for line in lines if line]
    compounds = {(match[0] + match[1]).lower() for line in lines for match in _WITH_HYPHEN.finditer(line)}
    paragraphs = [[lines[0]]]
    for place, (line, following) in enumerate(pairwise(lines)):
        is_indented = following[:1].isspace() and not line[:1].isspace()
        starts_low = following.lstrip()[:1].islower() and not _ENDS_SENTENCE.search(line[-10:])
        if line and following and (runs_on[place] or starts_low or (is_full[place] and not is_indented)):
            paragraphs[-1][-1] = _ready_for(line, following.lstrip(), compounds, is_print)
            paragraphs[-1].append(following.lstrip())
        else:
            paragraphs.append([following])
    return ["".join(parts) for parts in paragraphs if any(parts)]


def _ready_for(line: str, following: str, compounds: set[str], is_print: bool) -> str:
    """A line with the ending that joins it to the next."""
    line = line.lstrip()
    first, second = _FIRST_HALF.search(line), _SECOND_HALF.match(following)
    if first and second:
        is_compound = not is_print or (first[0] + second[0]).lower() in compounds
        return line if is_compound else line[:-1]
    is_joined = first or line[-1] == "\xad" or (_UNSPACED.match(line[-1]) and _UNSPACED.match(following))
    return line if is_joined else line + " "


def without_running_heads(pages: Sequence[Sequence[str]]) -> list[str]:
    """The lines of all pages, less page numbers and what most pages begin or end with."""
    pages = [[line for line in page if line.strip()] for page in pages]

    def shape(line: str) -> str:
        return _NUMBER.sub("0", line).strip(" -–")

    edges = Counter(shape(line) for page in pages for line in {*page[:1], *page[-1:]})
    # Left and right pages often have different heads.
    heads = {"0", *(line for line, count in edges.items() if count >= max(3, len(pages) / 3))}
    return [
        line
        for page in pages
        for place, line in enumerate(page)
        if not (place in (0, len(page) - 1) and shape(line) in heads)
    ]


def is_surely_wrapped(lines: Sequence[str]) -> bool:
    """Posts, one to a line, may run on too. But they do not nearly all reach one margin."""
    lines = [line.rstrip() for line in lines]
    inner = [line for line, following in pairwise(lines) if line and following]
    margin = max(map(_width, lines), default=0)
    at_margin = sum(_width(line) >= _FULL * margin and not _ENDS_SENTENCE.search(line[-10:]) for line in inner)
    is_typed_width = _NARROWEST <= margin <= _WIDEST_TYPED
    return is_typed_width and len(inner) >= _LEAST_LINES and at_margin >= _AT_MARGIN * len(inner)
