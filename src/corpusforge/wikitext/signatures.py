"""Find the signatures on a line of a talk page: who signed, when, and where the signature starts."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from corpusforge.wikitext.inline import LINK, decode_entities
from corpusforge.wikitext.marks import UNDATED
from corpusforge.wikitext.site import SPECIAL, USER, USER_TALK, Site
from corpusforge.wikitext.timestamps import Stamp, Timestamps
from corpusforge.wikitext.typed_names import REACH, typed_author, user_name

_REACH = 1500
"""How far before its date a signature may start. Its markup is limited to 255 bytes, but was not always."""
_SLACK_AT_END, _SLACK_WITHIN, _SLACK_WITHOUT_ZONE = 60, 20, 4
"""Visible characters that may part a user's link from its date. The surer the signature, the more."""
_SLACK_BETWEEN_LINKS = 14
"""The same between the links of one signature, to the user's page, talk page and edits."""
_SHORTEST_DATE, _LONGEST_TAIL = 8, 120
"""Characters after a line's last link: a date has more than the first, and only text more than the second."""
_LOOK_AFTER_DATE, _LOOK_BEFORE_NAME, _LOOK_AFTER_QUOTE = 400, 300, 200
"""Characters of markup in which to find what a reader sees next to a signature. A bound keeps long lines quick."""
_SHORT_WORD = 3
"""Letters. Such a word may lead from a name to its date, as "on" does."""
# <b>, '', &nbsp;, [https://a.example b], gaps, marks and spaces
_INVISIBLE = re.compile(r"<[^<>]*>|''+|&#?\w+;|\[(?:https?:)?//[^\[\]]*\]|\x01[0-9a-f]*\x02|[\s\x03\x0e-\x10]+")
# a or ж, but not 7 or _
_LETTER = re.compile(r"[^\W\d_]")
# The :en: of :en:User:Quill
_INTERWIKI = re.compile(r"(?::?(?:[a-z]{1,3}(?:-[a-z]+)*|meta|commons|simple|wikt|wikipedia):|:)", re.IGNORECASE)
# A quick look for dashes or a year: --, 2007
_MAYBE_TYPED = re.compile(r"--|~|20\d\d")
# What a link can follow as a signature, and not as a mention: the end of "So it is.", or a smiley
_END_OF_TEXT = re.compile(r"[.!?…。؟।)]$")
# <small>— Preceding unsigned comment added by
_NOTE_OF_UNSIGNED = re.compile(r"<(?:small|span)[^<>]*>(?:<[^<>]*>|''|&nbsp;|\s)*+[(—–][^<>]{5,160}$")
# What stands just before a name: <span style="x">, &mdash;, [[File:Pen.png|20px]]
_DECORATION = re.compile(r"(?:<[a-zA-Z][^<>]*>|&(?:nbsp|[mn]dash|#32|#x20|#160|#8212);|\[\[[^\[\]]*\dpx[^\[\]]*\]\])$")
# A dash before a link: --<b>[[
_UNDATED = re.compile(r"(?:--|—|–) ?(?:<[^<>]*>|''+)*\[\[")
# ” or </blockquote>, after a signature that someone quotes
_CLOSING_QUOTE = re.compile(r"""\s?(?:["”“»«]|</(?:q|blockquote)>)""")


class Signature(NamedTuple):
    start: int
    end: int
    author: str | None
    timestamp: str | None
    unread: str | None = None


def visible(wikitext: str) -> str:
    """Roughly the characters that a reader sees, without spaces."""
    return _INVISIBLE.sub("", wikitext)


class Signatures:
    def __init__(self, site: Site, timestamps: Timestamps) -> None:
        self.site = site
        self.timestamps = timestamps
        self._user = lru_cache(maxsize=8192)(self._user_of)

    def find(self, line: str) -> list[Signature]:
        found: list[Signature] = []
        stamps = list(self.timestamps.find(line)) if "(" in line else []
        floor = 0
        for stamp in stamps:
            signature = self._signature(line, floor, stamp)
            floor = stamp.end
            if signature and not _is_quoted(line, stamp, stamp is not stamps[-1]):
                found.append(signature)
        if not found and (signature := ("]]" in line and self._without_zone(line)) or self._typed(line)):
            found.append(signature)
        return found

    def _signature(self, line: str, floor: int, stamp: Stamp) -> Signature | None:
        floor = max(floor, stamp.start - _REACH)
        ends_line = not _LETTER.search(visible(line[stamp.end : stamp.end + _LOOK_AFTER_DATE]))
        author, start = self._linked_author(line, floor, stamp.start, _SLACK_AT_END if ends_line else _SLACK_WITHIN)
        if not author and ends_line:
            author, start = typed_author(line, floor, stamp.start, is_dated=True)
        if not author and not (ends_line and stamp.utc):
            return None  # A date in the text.
        unread = None if stamp.utc else line[stamp.start : stamp.end]
        return Signature(_with_lead_in(line, floor, start), stamp.end, author, stamp.utc, unread)

    def _without_zone(self, line: str) -> Signature | None:
        """A line that ends in a user's link after a dash or a stop or before a bare date, or in an "unsigned" note."""
        marked = line.find(UNDATED)
        end = marked if marked >= 0 else len(line)
        floor = max(end - _REACH, 0)
        tail = line.rfind("]]", floor, end) + 2
        if end - tail > _LONGEST_TAIL or tail < 2:
            return None
        date = self.timestamps.day_start(line[tail:end]) if end - tail > _SHORTEST_DATE else None
        date_start = end if date is None else tail + date
        if len(_LETTER.findall(visible(line[tail:date_start]))) > (0 if date is None else _SHORT_WORD):
            return None
        author, start = self._linked_author(line, floor, date_start, _SLACK_WITHOUT_ZONE)
        lead_in = _with_lead_in(line, floor, start)
        announced = marked >= 0 or date is not None or _UNDATED.search(line, lead_in, start + 2)
        follows_text = _END_OF_TEXT.search(line[:lead_in][-3:]) and not line.startswith(("*", "#"))
        if not author or not (announced or follows_text or _NOTE_OF_UNSIGNED.search(line, lead_in, start)):
            return None
        return Signature(lead_in, end, author, None, line[date_start:end].strip() or None)

    def _typed(self, line: str) -> Signature | None:
        """A line that ends in a name that no link leads to: after dashes, or before a date without a zone."""
        floor = max(len(line) - 2 * REACH, 0)
        if not _MAYBE_TYPED.search(line, floor):
            return None
        date = self.timestamps.day_start(line[floor:])
        end = len(line) if date is None else floor + date
        author, start = typed_author(line, 0, end, is_dated=date is not None)
        if not author:
            return None
        return Signature(_with_lead_in(line, 0, start), len(line), author, None, line[end:].strip() or None)

    def _linked_author(self, line: str, floor: int, end: int, slack: int) -> tuple[str | None, int]:
        """The user linked nearest before the date, and where the run of links to that user starts."""
        author, start, edge, nearest_is_page = None, end, end, False
        for link in reversed(list(LINK.finditer(line, floor, end))):
            between = visible(line[link.end() : edge])
            slack -= len(between)
            if slack < 0:
                break
            user, is_page = self._user(link[1])
            if user and author is None:
                author, start, nearest_is_page, slack = user, link.start(), is_page, _SLACK_BETWEEN_LINKS
            elif user and (user == author or (is_page and not nearest_is_page and between in ("(", "", "|"))):
                start, nearest_is_page, slack = link.start(), nearest_is_page or is_page, _SLACK_BETWEEN_LINKS
            elif user:
                break
            edge = link.start()
        return author, start

    def _user_of(self, target: str) -> tuple[str | None, bool]:
        """The user whom a link leads to, and whether it leads to their user page."""
        target = unquote(decode_entities(target)).partition("#")[0].strip(" \u200e\u200f")
        namespace, name = self.site.split_title(target)
        while namespace not in (USER, USER_TALK, SPECIAL) and (prefix := _INTERWIKI.match(target)):
            target = target[prefix.end() :]
            namespace, name = self.site.split_title(target)
        if namespace == SPECIAL:
            page, _, name = name.partition("/")
            if page.lower() == "mylanguage" and "/" not in name:
                return self._user_of(name)
            if page.lower() not in self.site.facts.contributions:
                return None, False
        elif namespace not in (USER, USER_TALK):
            return None, False
        if not name or "/" in name:
            return None, False
        return user_name(name), namespace == USER


def _with_lead_in(line: str, floor: int, start: int) -> int:
    """Move a signature's start back over its dashes and opening tags, and over "unsigned comment by"."""
    text = line[floor:start]
    if "<" in text and (note := _NOTE_OF_UNSIGNED.search(text)) and "[[" in note[0]:
        text = text[: note.start()]
    while True:
        text = text.rstrip(" \t\xa0-—–―~•·|\x03\u200e\u200f")
        decoration = text.endswith((">", ";", "]")) and _DECORATION.search(text, max(len(text) - _LOOK_BEFORE_NAME, 0))
        if not decoration:
            return floor + len(text.removesuffix(" /").removesuffix(" ("))
        text = text[: decoration.start()]


def _is_quoted(line: str, stamp: Stamp, more_follow: bool) -> bool:
    if not _CLOSING_QUOTE.match(line, stamp.end):
        return False
    return more_follow or len(visible(line[stamp.end : stamp.end + _LOOK_AFTER_QUOTE])) > _SHORT_WORD
