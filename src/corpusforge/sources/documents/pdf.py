"""The lines of a PDF, which holds only shapes and their places on the page."""

import logging
from collections.abc import Sequence
from pathlib import Path

import regex

# A letter that is written from right to left: ب, ב
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
# A letter that is written from left to right: a, я
_LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")
# What keeps its direction inside a right-to-left line: "New York", "3.14", "۱۹۵۵"
_EMBEDDED = regex.compile(
    r"[\p{Bidi_Class=L}\d]+(?:(?:[.,:/@'-]+|(?<=\pL) +(?=\p{Bidi_Class=L}))[\p{Bidi_Class=L}\d]+)*"
)
_STOPS = (".", "!", "؟", "۔")
_MIRRORED = str.maketrans("()[]{}«»", ")(][}{»«")


def lines_by_page(path: Path) -> list[list[str]]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.ERROR)  # It remarks on every flaw that it mends.
    pages = PdfReader(path).pages
    drawn = [page.extract_text().splitlines() for page in pages]
    if not _are_backwards([line.strip() for lines in drawn for line in lines]):
        return drawn
    # The layout gives each line as it is seen, but it also puts the lines of two columns side by side.
    laid_out = (page.extract_text(extraction_mode="layout") if "/Contents" in page else "" for page in pages)
    return [list(map(_in_reading_order, text.splitlines())) for text in laid_out]


def _is_right_to_left(line: str) -> bool:
    return len(_RIGHT_TO_LEFT.findall(line)) > len(_LEFT_TO_RIGHT.findall(line))


def _are_backwards(lines: Sequence[str]) -> bool:
    """Some programs draw Arabic or Hebrew words from the left. Then a paragraph's last stop comes first."""
    opening = sum(_is_right_to_left(line) for line in lines if line.startswith(_STOPS))
    return opening > 0 and opening > sum(_is_right_to_left(line) for line in lines if line.endswith(_STOPS))


def _in_reading_order(seen: str) -> str:
    """From a line's characters as they stand from left to right."""
    line = " ".join(seen.split())
    if not _is_right_to_left(line):
        return line
    return _EMBEDDED.sub(lambda run: run[0][::-1], line)[::-1].translate(_MIRRORED)
