"""The paragraphs that a reader sees of HTML and of Markdown."""

import encodings
import re
from collections.abc import Mapping
from typing import NamedTuple

_NOT_TEXT = frozenset("head script style noscript template nav footer select button textarea iframe svg rt rp".split())
_BLOCKS = frozenset(
    "address article aside blockquote br caption dd details div dt figcaption h1 h2 h3 h4 h5 h6 header hr li main p "
    "pre section summary td th".split()
)
# In an element's style: display: none
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# The settings that open a Markdown file: "---", "title: The mill", "---"
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n(?:---|\.\.\.)$", re.DOTALL | re.MULTILINE)


class _Element(NamedTuple):
    tag: str = ""
    links_within_page: bool = False
    is_hidden: bool = False
    keeps_lines: bool = False


class _Paragraphs:
    """lxml calls these methods as it reads. A tree would be slower, and has a limit on its depth."""

    def __init__(self) -> None:
        self._paragraphs: list[list[str]] = [[]]
        self._open = [_Element()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent, links_within_page = self._open[-1], attributes.get("href", "").startswith("#")
        # A note's mark would cling to the word before it, and hide a sentence's end.
        is_note_mark = (
            (links_within_page and parent.tag == "sup")
            or (parent.links_within_page and tag == "sup")
            or attributes.get("role") == "doc-noteref"
        )
        is_hidden = parent.is_hidden or is_note_mark or _hides(tag, attributes)
        self._open.append(_Element(tag, links_within_page, is_hidden, parent.keeps_lines or tag == "pre"))
        self._break_at(self._open[-1])

    def end(self, tag: str) -> None:
        self._break_at(self._open.pop())

    def _break_at(self, element: _Element) -> None:
        if element.tag in _BLOCKS and not element.is_hidden:
            self._paragraphs.append([])

    def data(self, text: str) -> None:
        if not (element := self._open[-1]).is_hidden:
            first, *others = text.split("\n") if element.keeps_lines else [text]
            self._paragraphs[-1].append(first)
            self._paragraphs += [[line] for line in others]

    def close(self) -> list[str]:
        return list(map("".join, self._paragraphs))


def _hides(tag: str, attributes: Mapping[str, str]) -> bool:
    return tag in _NOT_TEXT or "hidden" in attributes or bool(_NOT_DISPLAYED.search(attributes.get("style", "")))


def paragraphs_in_html(html: bytes) -> list[str]:
    """In the encoding that it declares, even if a byte does not fit that."""
    from bs4.dammit import EncodingDetector

    detector = EncodingDetector(html, is_html=True)
    encoding = next(filter(_is_encoding, detector.encodings))
    return _paragraphs_in(detector.markup.decode(encoding, errors="replace"))


def _is_encoding(name: str) -> bool:
    return encodings.search_function(name) is not None


def _paragraphs_in(html: str) -> list[str]:
    from lxml.etree import HTMLParser

    parser = HTMLParser(target=_Paragraphs(), huge_tree=True)
    parser.feed(html)
    return list(parser.close())


def paragraphs_in_markdown(markdown: str) -> list[str]:
    from markdown_it import MarkdownIt

    return _paragraphs_in(MarkdownIt().enable("table").render(_FRONT_MATTER.sub("", markdown)))
