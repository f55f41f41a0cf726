"""The one cleaner for articles and posts: from wikitext to the lines that a reader sees."""

import re
from collections.abc import Callable

from corpusforge.model.options import WikiOptions
from corpusforge.wikitext.boxes import drop_elements
from corpusforge.wikitext.braces import MAX_NESTING, Span, replace_spans
from corpusforge.wikitext.frame import MAX_PAGE_COST
from corpusforge.wikitext.inline import Inline, decode_entities
from corpusforge.wikitext.marks import (
    BOILERPLATE,
    GAP_START,
    HEADING,
    ITEM,
    LINE_BREAK,
    MASS_MESSAGE,
    NO_TEMPLATE,
    NOTHING,
    UNDATED,
    gap,
)
from corpusforge.wikitext.names import Lookup, NameResolver
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.site import Site
from corpusforge.wikitext.tags import strip_tags
from corpusforge.wikitext.templates import Expander

type Rewrite = Callable[[str, Callable[[], str]], str]
"""Given a call and a function that expands it, the wikitext to put in its place."""
# A line of gaps and nothing else: GAP GAP
ONLY_GAPS = re.compile(r"(?:\x01[0-9a-f]*\x02[\s\x03]*)+")
_TRAILING = f" \t{NOTHING}{MASS_MESSAGE}{BOILERPLATE}{NO_TEMPLATE}"
_BULLETS = "*#:; "
_BLOCK_STARTS = _BULLETS + "=-" + GAP_START
_SPACES = "\xa0\t\n\r\x0c\x85\u2028\u2029"
# A hatnote, indented or all in italics: :''See also'' or ''This is a stub.'' [[Category:Stubs]]
_NOTICE = re.compile(r"\s*(?::+\s*(?:<[^<>]*>\s*)*''|''[^'].*''\.?\s*(?:\[\[[^\]]*\]\]\s*)*$)")


def heading_of(line: str) -> str | None:
    line = line.rstrip(_TRAILING)
    return line.strip("=") if len(line) > 2 and line[0] == line[-1] == "=" else None


def single_spaced(text: str) -> str:
    while "  " in text:
        text = text.replace("  ", " ")
    return text


class Cleaner:
    def __init__(self, site: Site, lookup: Lookup, options: WikiOptions) -> None:
        self.site = site
        self.options = options
        self.names = NameResolver(site, lookup, options.templates)
        self.sources: set[str] = set()
        """The templates consulted since the caller last cleared this."""
        self._expander = Expander(self.names)
        self._inline = {talk: Inline(site, talk=talk) for talk in (False, True)}

    def expand(self, page: Page, rewrite: Rewrite = lambda call, expand: expand()) -> str:
        """The page's wikitext without comments, extension tags and templates."""
        text = strip_tags(page.text)
        spent = 0

        def expand_span(span: Span) -> str:
            nonlocal spent
            call = span.inner(text)
            if span.braces == 3:  # A page has no arguments: its parameters show their defaults.
                call = "#if:1|" + text[span.start : span.end]
            if span.nesting > MAX_NESTING or spent > MAX_PAGE_COST:
                return gap(self._expander.name_of(call[:100]))
            expansion = self._expander.expand(call, page)
            shown = expansion.text
            spent += expansion.cost + len(shown)
            self.sources.update(expansion.sources)
            if text[span.start - 1 : span.start] in ("\n", ""):
                return "" if text[span.end : span.end + 1] in ("\n", "") and _NOTICE.match(shown) else shown
            return "\n" + shown if shown.startswith(("*", "#", ":", ";")) else shown

        return replace_spans(text, lambda span: rewrite(span.inner(text), lambda: expand_span(span)))

    def lines(self, wikitext: str, *, talk: bool = False) -> list[str]:
        """The lines of expanded wikitext. An article's have the marks of their structure.

        On talk pages people mean their line breaks, and code is dropped.
        """
        if "<" in wikitext:
            wikitext = drop_elements(wikitext, code=talk)
        lists, item = talk or self.options.lists, "" if talk else ITEM
        pieces = []
        for line in self._inline[talk](wikitext).split("\n"):
            first = line[:1]
            if first not in _BLOCK_STARTS and not talk:
                pieces.append(line)
            elif not first:
                pieces.append(LINE_BREAK)
            elif first in "*#:;":
                text = line.lstrip(_BULLETS).replace(LINE_BREAK, LINE_BREAK + item)
                pieces.append(f"{LINE_BREAK}{item}{text}{LINE_BREAK}" if lists else LINE_BREAK)
            elif first == "=" and (heading := heading_of(line)) is not None:
                pieces.append(LINE_BREAK if talk else f"{LINE_BREAK}{HEADING}{heading}{LINE_BREAK}")
            elif line.startswith("----"):
                pieces.append(LINE_BREAK + line.lstrip("-"))
            else:  # Preformatted lines stand alone, and so do those with nothing but gaps.
                pieces.append(
                    f"{LINE_BREAK}{line}{LINE_BREAK}" if talk or first == " " or ONLY_GAPS.fullmatch(line) else line
                )
        text = decode_entities(" ".join(pieces))
        for mark in NOTHING, MASS_MESSAGE, BOILERPLATE, UNDATED, "\xad", "\u200e", "\u200f", "\ufeff":
            text = text.replace(mark, "")
        for space in _SPACES:
            text = text.replace(space, " ")
        return list(filter(None, map(str.strip, single_spaced(text).split(LINE_BREAK))))
