"""A post's text, with a placeholder wherever something had to be taken out of it."""

import re
from typing import NamedTuple

from corpusforge.model.placeholders import REMOVED_CODE, REMOVED_LINK, REMOVED_TEMPLATE
from corpusforge.wikitext.marks import GAP, GAP_START, NO_CODE, NO_LINK, NO_TEMPLATE, gap_name
from corpusforge.wikitext.prose import Cleaner, single_spaced

# An indented line that is code: " print(x);" or " $ ls"
_CODE_LINE = re.compile(r" .*(?:[;{}]\s*$|[=(]\S*[)=]|^\s*[$#@<.])")
_PLACEHOLDERS = {NO_LINK: REMOVED_LINK, NO_TEMPLATE: REMOVED_TEMPLATE, NO_CODE: REMOVED_CODE}
# One of those marks, or the same one several times: \x0e \x0e
_MARKS = re.compile(rf"([{''.join(_PLACEHOLDERS)}])(?: ?\1)*")


class PostText(NamedTuple):
    shown: str
    typed: str
    """Without the placeholders."""


def _placeholder(mark: re.Match[str]) -> str:
    """It never runs into a word."""
    before, after = mark.string[mark.start() - 1 : mark.start()], mark.string[mark.end() : mark.end() + 1]
    left = " " if before.isalnum() else ""
    right = " " if after.isalnum() or after in _PLACEHOLDERS else ""
    return left + _PLACEHOLDERS[mark[1]] + right


def text_of(lines: list[str], cleaner: Cleaner) -> PostText:
    wikitext = "\n".join(line for line in lines if not (line[:1] == " " and _CODE_LINE.match(line[:300])))
    if GAP_START in wikitext:
        wikitext = GAP.sub(lambda gap: NO_CODE if gap_name(gap).startswith("<") else NO_TEMPLATE, wikitext)
    cleaned = cleaner.lines(wikitext, talk=True)
    text = "\n".join(cleaned)
    if not any(map(text.__contains__, _PLACEHOLDERS)):
        return PostText(text, text)
    typed = (single_spaced(_MARKS.sub("", line)).strip(" ") for line in cleaned)
    # A template on a line of its own is a box or a notice, and leaves no hole.
    shown = (_MARKS.sub(_placeholder, line) for line in cleaned if line.strip(f" {NO_TEMPLATE}"))
    return PostText("\n".join(shown), "\n".join(filter(None, typed)))
