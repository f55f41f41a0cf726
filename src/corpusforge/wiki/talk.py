"""Cut a discussion page into posts, and thread them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b

from corpusforge.records import Flag, Post
from corpusforge.wiki.dump import Page
from corpusforge.wiki.marks import BOILERPLATE, GAP, GAP_START, MASS_MESSAGE, OUTDENT
from corpusforge.wiki.prose import Cleaner, heading_of
from corpusforge.wiki.signatures import Signature, Signatures, visible
from corpusforge.wiki.site import USER_TALK, is_talk
from corpusforge.wiki.talk_markup import TalkMarkup
from corpusforge.wiki.timestamps import Timestamps

_WORD = re.compile(r"[^\W_]")
_BOT = re.compile(r"(?:Bot|BOT|[ _-]bot|^[Bb]ot)(?![a-z])|(?<!Tal)(?<!Ab)(?<![CJS]a)(?<!Cha)bot\d*$|[Бб]от$")
_DELIVERY = re.compile(r"MediaWiki message delivery|Global message delivery|EdwardsBot")
_CODE_LINE = re.compile(r" .*(?:[;{}]\s*$|[=(]\S*[)=]|^\s*[$#@<.])")
_STRAY_PUNCTUATION = " \t)]}.,|"


@dataclass(slots=True)
class _Draft:
    lines: list[str]
    depth: int
    signature: Signature | None = None


def _indent(line: str) -> int:
    return 0 if OUTDENT in line[:40] else len(line) - len(line.lstrip(":*#;"))


class Talk:
    def __init__(self, cleaner: Cleaner) -> None:
        self.cleaner = cleaner
        timestamps = Timestamps(cleaner.site, cleaner.catalogue.lookup, cleaner.options.months)
        self._signatures = Signatures(cleaner.site, timestamps)
        self._markup = TalkMarkup(cleaner, timestamps)
        self._zone = timestamps.zone

    def posts(self, page: Page) -> list[tuple[Post, int | None]]:
        """Each post with the index of its parent. Repeated ids are still to be numbered."""
        if not is_talk(page.namespace) and not self._zone.search(page.text):
            return []
        url = self.cleaner.site.url(page.title)
        posts: list[tuple[Post, int | None]] = []
        for title, lines in _sections(self._markup(page)):
            drafts = self._drafts(lines)
            is_dated = any(draft.signature and (draft.signature.timestamp or draft.signature.unread) for draft in drafts)
            if not is_talk(page.namespace) and not is_dated:
                continue  # On a project page, this is the page's own text.
            heading = (self._text([title]).replace("\n", " ") or None) if title else None
            delivered = _delivered(lines, drafts)
            ancestors: list[tuple[int, int]] = []
            for index, draft in enumerate(drafts):
                _, _, author, timestamp, unread = draft.signature or Signature(0, 0, None, None)
                text = self._text(draft.lines)
                flag = "mass_message" if index < delivered else self._flag(draft, text)
                if not draft.signature and not (_WORD.search(text) or (flag and page.namespace == USER_TALK)):
                    continue
                while ancestors and ancestors[-1][0] >= draft.depth:
                    ancestors.pop()
                post = Post(
                    id=blake2b(f"{timestamp or ''}\n{text}".encode(), digest_size=8).hexdigest(),
                    page_id=page.id,
                    page_title=page.title,
                    namespace=page.namespace,
                    revision_id=page.revision_id,
                    page_contributor=page.contributor,
                    page_timestamp=page.timestamp,
                    heading=heading,
                    author=author,
                    timestamp=timestamp,
                    depth=draft.depth,
                    reply_to=None,
                    text=text,
                    url=url,
                    flag=flag,
                    unread_timestamp=unread,
                )
                posts.append((post, ancestors[-1][1] if ancestors else None))
                ancestors.append((draft.depth, len(posts) - 1))
        return posts

    def _drafts(self, lines: list[str]) -> list[_Draft]:
        drafts: list[_Draft] = []
        pending: list[str] = []
        for line in lines:
            signatures = self._signatures.find(line)
            if not signatures:
                if pending or _WORD.search(visible(line)) or BOILERPLATE in line:
                    pending.append(line)
                continue
            depth = _indent(line)
            first, position = signatures[0], 0
            if pending:
                cut = _end_of_unsigned(pending, line[: first.start])
                drafts += _unsigned(pending[:cut])
                pending = pending[cut:]
            for signature in signatures:
                text = line[position : signature.start].lstrip(_STRAY_PUNCTUATION if position else "")
                if position and (signature.author in (first.author, None) or not _WORD.search(visible(text))):
                    drafts[-1].lines[-1] += " " + text  # An addendum, or a second signature.
                else:
                    drafts.append(_Draft([*pending, text], min(depth, _indent(pending[0])) if pending else depth))
                    drafts[-1].signature = first = signature
                    pending = []
                position = signature.end
            if _WORD.search(visible(line[position:])):
                drafts[-1].lines[-1] += " " + line[position:].lstrip(_STRAY_PUNCTUATION)
        if pending and drafts and _is_postscript(pending, drafts[-1]):
            drafts[-1].lines += pending
            return drafts
        return drafts + _unsigned(pending)

    def _text(self, lines: list[str]) -> str:
        wikitext = "\n".join(line for line in lines if not (line[:1] == " " and _CODE_LINE.match(line[:300])))
        if GAP_START in wikitext:
            wikitext = GAP.sub("", wikitext)
        return "\n".join(self.cleaner.lines(wikitext, talk=True))

    def _flag(self, draft: _Draft, text: str) -> Flag | None:
        author = draft.signature.author if draft.signature else None
        if author and _DELIVERY.fullmatch(author):
            return "mass_message"
        if author and (_BOT.search(author) or author in self.cleaner.options.bots):
            return "bot"
        if not _WORD.search(text) and any(BOILERPLATE in line for line in draft.lines):
            return "template"
        return None


def _sections(wikitext: str) -> Iterator[tuple[str | None, list[str]]]:
    title, lines = None, list[str]()
    for line in wikitext.split("\n"):
        if line[:1] == "=" and (heading := heading_of(line.rstrip(BOILERPLATE))) is not None:
            yield title, lines
            title, lines = heading, []
        elif line:
            lines.append(line)
    yield title, lines


def _end_of_unsigned(pending: list[str], signed: str) -> int:
    """How many of the unsigned lines before a signed one are someone else's.

    People sign where they began, or at the end of a list of their own. A signed line at another depth
    than the first starts a new post, together with the lines that lead up to it at its depth.
    """
    depth, opening = _indent(signed), _indent(pending[0])
    if depth == opening or not _WORD.search(visible(signed)):
        return 0
    if depth > opening and (signed[depth - 1] != ":" or pending[-1].rstrip().endswith(":")):
        return 0
    return next((place for place, line in enumerate(pending) if _indent(line) == depth and depth < opening),
                len(pending) - next((n for n, line in enumerate(pending[::-1]) if _indent(line) < depth), 0))


def _unsigned(lines: list[str]) -> list[_Draft]:
    """Unsigned text changes hands where a colon indents it anew."""
    drafts: list[_Draft] = []
    for line in lines:
        depth = _indent(line)
        if not drafts or (depth > drafts[-1].depth and line[depth - 1] == ":") or depth < drafts[-1].depth:
            drafts.append(_Draft([], depth))
        drafts[-1].lines.append(line)
    return drafts


def _is_postscript(lines: list[str], signed: _Draft) -> bool:
    return _indent(lines[0]) == signed.depth and re.match(r"\W*P\.? ?S\b", lines[0], re.IGNORECASE) is not None


def _delivered(lines: list[str], drafts: list[_Draft]) -> int:
    """How many of a section's posts are part of a mass message: all up to the note that its sender leaves."""
    for place, line in enumerate(lines):
        if MASS_MESSAGE in line or "Global message delivery" in line:
            later = {text.lstrip(":*# ")[:20] for text in lines[place + 1 :]}
            return sum(draft.lines[0].lstrip(":*# ")[:20] not in later for draft in drafts)
    return 0
