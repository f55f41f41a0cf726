"""From a file to its texts. A library reads each format."""

import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.conllu import ConlluSentence, read_conllu
from corpusforge.sources.documents.markup import paragraphs_in_html, paragraphs_in_markdown
from corpusforge.sources.documents.pdf import lines_by_page
from corpusforge.sources.documents.wrapping import is_surely_wrapped, paragraphs_of, without_running_heads
from corpusforge.support.tables.lines import read_lines, suffix_of
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import TEXT_NAMES, as_text

MAX_BYTES = 200_000_000
"""Of text or markup in one file, which is read whole: some forty Bibles."""
_FIRST_LINES = 500
"""Enough to get past the title and contents of a book."""
_SHOWN_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom"
    " or w:rPr/w:vanish[not(@w:val = '0' or @w:val = 'false' or @w:val = 'off')])]"
)
"""In a paragraph of Word: not deleted, not moved away and not hidden."""
_SHOWN_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
"""Word saves each text box twice, the second time for older programs."""
_SOCIAL_COLUMNS = frozenset(
    "screen_name user_screen_name author_id user_id author.username tweet_id status_id id_str is_retweet retweet_count "
    "visibility".split()
)
# A post's id or address on Twitter, Mastodon or Bluesky: 1367402940123456789, …/statuses/1367, at://did:plc:z72i
_SOCIAL_ID = re.compile(r"'?\d{17,19}$|at://|https?://.*/(?:status(?:es)?|post)/\w")


@dataclass
class Text:
    paragraphs: list[str]
    name: str = ""
    """What tells it from the file's other texts: an id that the file gives it, or its number."""
    fields: Row = field(default_factory=dict)


def _plain(path: Path) -> Iterator[Text]:
    yield Text(paragraphs_of([line for _, line in read_lines(path)]))


def _word(path: Path) -> Iterator[Text]:
    """As it reads with all changes accepted. Footnotes, comments and headers are left out."""
    import docx

    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist() if member.filename.endswith(".xml")) > MAX_BYTES:
            raise CorpusforgeError(f"it unpacks to over {MAX_BYTES:,} bytes")
    paragraphs = docx.Document(str(path)).element.body.xpath(_SHOWN_PARAGRAPHS)
    # A text box lies inside a paragraph, and has paragraphs of its own.
    texts = (
        "".join(run.text for run in one.xpath(_SHOWN_RUNS) if next(run.iterancestors(one.tag)) is one)
        for one in paragraphs
    )
    yield Text([line for text in texts for line in text.split("\n")])


def _html(path: Path) -> Iterator[Text]:
    yield Text(paragraphs_in_html(path.read_bytes()))


def _markdown(path: Path) -> Iterator[Text]:
    yield Text(paragraphs_in_markdown("\n".join(line for _, line in read_lines(path))))


def _pdf(path: Path) -> Iterator[Text]:
    if not (lines := without_running_heads(lines_by_page(path))):
        raise CorpusforgeError("it has no text layer; run OCR on it first")
    yield Text(paragraphs_of(lines, is_print=True))


def _conllu(path: Path) -> Iterator[Text]:
    """A text for each `newdoc`. Without `newpar`, each sentence is a paragraph, which keeps it apart."""
    number, sentences = 0, []
    for sentence in read_conllu(path):
        number += any(key.startswith("newdoc") for key in sentence.meta)
        sentences.append((number, sentence))
    for number, members in groupby(sentences, lambda pair: pair[0]):
        own = [sentence for _, sentence in members]
        yield Text(_conllu_paragraphs(own), own[0].meta.get("newdoc id") or (str(number) if number else ""))


def _conllu_paragraphs(sentences: list[ConlluSentence]) -> list[str]:
    starts = [any(key.startswith("newpar") for key in sentence.meta) for sentence in sentences]
    if not any(starts):
        return [sentence.text for sentence in sentences]
    paragraphs: list[list[str]] = [[]]
    for sentence, is_start in zip(sentences, starts, strict=True):
        if is_start:
            paragraphs.append([])
        paragraphs[-1].append(sentence.text)
    return list(map(" ".join, paragraphs))


def _table(path: Path) -> Iterator[Text]:
    """A text for each row."""
    columns = {"text": TEXT_NAMES, "id": (), "title": (), "author": ()}
    for number, (_, row) in enumerate(read_table(path, columns, ["text"]), 1):
        if _is_social_post(row):  # Here they would keep their ids and private posts.
            raise CorpusforgeError("it seems to hold social posts; give it a [[sources]] of its own")
        text, name = as_text(row.pop("text")), as_text(row.pop("id", None)).strip()
        yield Text(text.splitlines(), name or str(number), row)


def _is_social_post(row: Row) -> bool:
    names = {name.lower(): value for name, value in row.items()}
    has_account = any(isinstance(names.get(name), dict) for name in ("author", "user", "account"))
    has_id = any(_SOCIAL_ID.match(as_text(names.get(name))) for name in ("id", "uri", "url", "link"))
    return has_account or has_id or not _SOCIAL_COLUMNS.isdisjoint(names)


_READERS: dict[str, Callable[[Path], Iterator[Text]]] = {
    **dict.fromkeys([".txt", ".text"], _plain),
    ".md": _markdown,
    ".docx": _word,
    **dict.fromkeys([".html", ".htm", ".xhtml"], _html),
    ".pdf": _pdf,
    **dict.fromkeys([".conllu", ".conll"], _conllu),
    **dict.fromkeys([".csv", ".tsv", ".xlsx", ".jsonl", ".parquet"], _table),
}


def is_document(path: Path) -> bool:
    return suffix_of(path) in _READERS


def is_wrapped_prose(path: Path) -> bool:
    if _READERS.get(suffix_of(path)) is not _plain or not path.is_file():
        return False
    return is_surely_wrapped([line for _, line in islice(read_lines(path), _FIRST_LINES)])


def is_mostly_text(path: Path) -> bool:
    """The others may be large for their pictures."""
    return suffix_of(path) not in (".pdf", ".docx")


def read_texts(path: Path) -> list[Text]:
    if is_mostly_text(path) and path.stat().st_size > MAX_BYTES:
        raise CorpusforgeError(f"it has over {MAX_BYTES:,} bytes; split it")
    return list(_READERS[suffix_of(path)](path))
