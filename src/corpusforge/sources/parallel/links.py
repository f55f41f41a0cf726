"""Files that say which articles of two wikis are on one subject."""

import gzip
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.files import note_input
from corpusforge.support.tables.lines import suffix_of
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text

# A row of MediaWiki's table langlinks: (12,'it','L\'Aquila')
_SQL_ROW = re.compile(r"\((\d+),\s*'([a-z-]+)',\s*'((?:[^'\\]++|\\.)*+)'\)")
# The \' of L\'Aquila
_ESCAPED = re.compile(r"\\(.)")


def is_sql(path: Path) -> bool:
    return suffix_of(path) == ".sql"


def links_in_table(path: Path) -> list[tuple[str, str]]:
    rows = read_table(path, {"source": ["source_title"], "target": ["target_title"]}, ["source", "target"])
    return [(as_text(row["source"]), as_text(row["target"])) for _, row in rows]


def links_in_sql(path: Path, titles: Mapping[int, str], other_code: str | None) -> list[tuple[str, str]]:
    """From Wikimedia's NAME-langlinks.sql.gz, which knows its own wiki's pages by their ids."""
    if not titles or not other_code:
        raise CorpusforgeError(
            f"{path} pairs the pages of the first wiki with the titles of the second, so both must be wikis. For other "
            "texts, give a table of titles with the columns source and target."
        )
    return [
        (titles[int(page)], _ESCAPED.sub(r"\1", title))
        for line in _lines(path)
        for page, code, title in _SQL_ROW.findall(line)
        if code == other_code and int(page) in titles
    ]


def _lines(path: Path) -> Iterator[str]:
    """MediaWiki cuts a long title off in the middle of a character."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(note_input(path), "rt", encoding="utf-8", errors="replace") as file:
            yield from file
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise CorpusforgeError(f"{path} is cut off, corrupt or no gzip file. Fetch it again.") from error
