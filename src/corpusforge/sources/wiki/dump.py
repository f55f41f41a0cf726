"""Cut a dump into runs of whole pages, and parse them."""

import codecs
import glob
import html
import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lxml import etree

from corpusforge.model.errors import CorpusforgeError
from corpusforge.sources.wiki.compression import unpacked
from corpusforge.sources.wiki.history import with_history_read
from corpusforge.store.history import HistoryStore
from corpusforge.support.files import natural_order, note_input, one_or_several
from corpusforge.support.progress import bar
from corpusforge.wikitext.names import source_key
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.site import MESSAGE, MODULE, TEMPLATE, TITLES, Site

RUN_BYTES = 1 << 20
"""Enough to be worth sending to a worker, and little to hold."""
MAX_REVISION_BYTES = 64 << 20
"""MediaWiki itself allows 2 MB."""
_HEAD_BYTES = 1 << 19
"""Many times the longest <siteinfo>, and enough for a history dump to show a page with two revisions."""
# What Wikimedia keeps beside a dump's parts: …-multistream-index1.txt.bz2, …-articles.xml.bz2-rss.xml
_BESIDE_DUMPS = re.compile(r"index\d*\.txt|rss\.xml$")
PAGE_END = b"</page>"
# <ns>10</ns>
_USED_BY_PAGES = re.compile(rb"<ns>(?:%d|%d|%d)</ns>" % (TEMPLATE, MESSAGE, MODULE))
# <title>Talk:Mill</title> <ns>1</ns>
_TITLE = re.compile(rb"<title>([^<]*)</title>\s*+<ns>(-?\d{1,9})</ns>")
# </revision> <revision>
_SECOND_REVISION = re.compile(rb"</revision>\s*+<revision>")
_AGAIN = "Download the dump again and compare its checksum."
# The language and the project in zh_min_nanwikisource
DATABASE_NAME = re.compile(r"([a-z_]+?)(wiki(?:voyage|books|news|quote|source|versity)?|wiktionary)(?![a-z])")


@dataclass(frozen=True)
class PageRun:
    """A run of whole <page> elements, in UTF-8."""

    path: Path
    xml: bytes

    def pages(self) -> Iterator[Page]:
        parser = etree.XMLParser(huge_tree=True, resolve_entities=False, collect_ids=False, remove_blank_text=True)
        try:
            root = etree.fromstring(b"<run>%b</run>" % self.xml, parser)
        except etree.XMLSyntaxError as error:
            before = b"\n".join(self.xml.split(b"\n")[: error.lineno])
            cause = error.msg.split(", line")[0]
            raise CorpusforgeError(f"{self.path}: broken XML {_place(before)}: {cause}. {_AGAIN}") from error
        etree.strip_elements(root, "parentid", "minor", "comment", "origin", "format", "sha1")
        for element in root.iterchildren("page"):
            try:
                yield _page(element)
            except (KeyError, TypeError, ValueError) as error:
                raise CorpusforgeError(
                    f'{self.path}: page "{element.findtext("title")}" has no valid id, namespace or revision. '
                    "Use a dump of export schema 0.10 or 0.11."
                ) from error

    def templates(self) -> Iterator[tuple[int, str, str]]:
        """The namespace, name and text of its templates, modules and interface messages, after all pages' titles."""
        xml = self.xml
        for escaped, number in _TITLE.findall(xml):
            title, namespace = html.unescape(escaped.decode(errors="replace")), int(number)
            yield TITLES, source_key(namespace, title.partition(":")[2] if namespace else title), ""
        starts = (match.start() for match in _USED_BY_PAGES.finditer(xml))
        pages = (xml[xml.rfind(b"<page>", 0, start) : xml.find(PAGE_END, start) + len(PAGE_END)] for start in starts)
        for page in PageRun(self.path, b"".join(pages)).pages():
            if page.model in (("Scribunto", "json") if page.namespace == MODULE else ("wikitext",)):
                yield page.namespace, page.title.partition(":")[2], page.text


class Dump:
    """One wiki's dump, in one file or several parts."""

    def __init__(self, source: str | Path | Sequence[str | Path]) -> None:
        names = one_or_several(source)
        self.parts = sorted({part for name in names for part in _files(Path(name))}, key=natural_order)
        sites, self.has_history = [], False
        for part in self.parts:
            start = _start(part)
            sites.append(_site(part, start.partition(b"<page>")[0]))
            self.has_history |= "meta-history" in part.name or _SECOND_REVISION.search(start) is not None
        self.site = sites[0]
        for part, site in zip(self.parts, sites, strict=True):
            if site.name != self.site.name:
                raise CorpusforgeError(f"{part} is of {site.name}, not {self.site.name}. Give one wiki at a time.")

    def runs(self, label: str, threads: int = 1, history: HistoryStore | None = None) -> Iterator[PageRun]:
        with bar(label, sum(part.stat().st_size for part in self.parts)) as advance:
            for part in self.parts:
                yield from runs_of(part, threads, advance, history)


def is_dump(path: Path) -> bool:
    try:
        return b"<mediawiki" in _start(path).partition(b"<page>")[0]
    except CorpusforgeError:  # Packed and damaged, so most likely a dump.
        return True


def _files(name: Path) -> list[Path]:
    if name.is_file():
        return [name]
    found = name.glob("*.xml*") if name.is_dir() else map(Path, glob.glob(str(name)))  # noqa: PTH207
    if parts := [path for path in found if path.is_file() and not _BESIDE_DUMPS.search(path.name)]:
        return parts
    raise CorpusforgeError(f"{name}: no dump is there. Name a file, a folder of parts, or a pattern with *.")


def _blocks(path: Path, threads: int, advance: Callable[[float], None], size: int) -> Generator[bytes]:
    done = 0
    try:
        with unpacked(note_input(path), threads) as (stream, position):
            block = stream.read(size)
            wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16")()
            while block:
                yield decoder.decode(block).encode() if wide else block
                advance(position() - done)
                done = position()
                block = stream.read(size)
    except CorpusforgeError, PermissionError:
        raise
    except Exception as error:  # Each decompressor has its own kinds, with no common base.
        raise CorpusforgeError(
            f"{path}: cut off or corrupt after byte {done:,} of {path.stat().st_size:,} ({error}). {_AGAIN}"
        ) from error


def runs_of(
    path: Path, threads: int, advance: Callable[[float], None], history: HistoryStore | None = None
) -> Iterator[PageRun]:
    """On the way, it fills `history` from the older revisions."""
    blocks = _blocks(path, threads, advance, RUN_BYTES)
    rest = last = b""
    for block in with_history_read(blocks, history) if history else blocks:
        rest += block
        if (end := rest.rfind(PAGE_END)) >= 0:
            start = 0 if last else max(rest.find(b"<page>"), 0)
            last, rest = rest[start : end + len(PAGE_END)], rest[end + len(PAGE_END) :]
            yield PageRun(path, last)
            continue
        rest = without_older_revisions(rest)  # One page's history may run to gigabytes.
        if len(rest) > MAX_REVISION_BYTES:
            raise CorpusforgeError(f"{path}: a revision of over 64 MB {_place(last + rest)}. {_AGAIN}")
    if b"<page>" in rest or not rest.rstrip().endswith(b"</mediawiki>"):
        raise CorpusforgeError(f"{path}: the dump is cut off {_place(last + rest)}. {_AGAIN}")


def without_older_revisions(page: bytes) -> bytes:
    first, last = page.find(b"<revision>"), page.rfind(b"<revision>")
    return page if first == last else page[:first] + page[last:]


def _place(xml: bytes) -> str:
    # <title>Mill</title>
    titles = re.findall(rb"<title>([^<]*)</title>", xml)
    return f'in or just after page "{titles[-1].decode(errors="replace")}"' if titles else "before its first page"


def _page(element: Any) -> Page:
    fields = {child.tag: child for child in element}  # Of several revisions, the last one stays.
    revision = {child.tag: child for child in fields["revision"]}
    editor = {child.tag: child.text for child in revision.get("contributor", ())}
    return Page(
        id=int(fields["id"].text),
        namespace=int(fields["ns"].text),
        title=fields["title"].text or "",
        revision_id=int(revision["id"].text),
        timestamp=revision["timestamp"].text,
        contributor=editor.get("username") or editor.get("ip"),
        model=revision["model"].text if "model" in revision else "wikitext",
        is_redirect="redirect" in fields,
        text=("text" in revision and revision["text"].text) or "",
    )


def _start(path: Path) -> bytes:
    with closing(_blocks(path, 1, lambda amount: None, _HEAD_BYTES)) as blocks:
        return next(blocks, b"")


def _site(path: Path, head: bytes) -> Site:
    """What the dump's head says; without <siteinfo>, what its language tag and file name do."""
    if b"<mediawiki" not in head:
        raise CorpusforgeError(
            f"{path}: not a MediaWiki XML dump. Use a file like ocwiki-…-pages-meta-current.xml.bz2."
        )
    head = head[head.index(b"<mediawiki") :]
    root = etree.fromstring(head, etree.XMLParser(recover=True, resolve_entities=False))
    tag = root.get("{http://www.w3.org/XML/1998/namespace}lang")
    declared = root.findtext(".//{*}dbname")
    database = DATABASE_NAME.match(declared or path.name)
    code = database[1].replace("_", "-") if database else (tag or "en").lower()
    base = root.findtext(".//{*}base") or ""
    server, article_path, _ = base.partition("/wiki/")
    return Site(
        name=declared or (database[0] if database else f"{code}wiki"),
        code=code,
        language_tag=tag or code,
        title=root.findtext(".//{*}sitename") or "Wikipedia",
        base_url=server + article_path if article_path else f"https://{code}.wikipedia.org/wiki/",
        namespaces={int(space.get("key")): space.text or "" for space in root.iterfind(".//{*}namespace[@key]")},
        capitalises=root.findtext(".//{*}case") != "case-sensitive",
    )
