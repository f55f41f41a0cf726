"""A release's texts, with the tags of its CoNLL-U files."""

import logging
import pickle
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import orjson

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.languages import UNDECIDED
from corpusforge.model.records import PROSE_TABLES, Row
from corpusforge.nlp.tagging.conllu import FORM, PLACES, ConlluSentence, read_conllu
from corpusforge.nlp.text.offsets import next_span
from corpusforge.query.index.reading import TAGS
from corpusforge.query.index.texts import Splitter, Text, Words, fields_of
from corpusforge.store.sorted_values import SortedValues
from corpusforge.support.digests import digest
from corpusforge.support.progress import track

_Tagged = list[list[tuple[str, list[list[str]]]]]
"""For each sentence of a text, each token as it is written, with its words' rows."""
log = logging.getLogger(__name__)


def whole_tables(summary: Row) -> dict[str, list[str]]:
    """For each kind of record, the JSON Lines files that have all its rows."""
    return {
        table["kind"]: [f"{part}.jsonl" for part in table.get("parts", [name])]  # The last of a kind's tables stays.
        for name, table in summary["tables"].items()
    }


def release_texts(release: Path, summary: Row, scratch: Path) -> Iterator[Text]:
    exceptions = summary["recipe"].get("tokenizer", {}).get("exceptions", [])
    split = Splitter(summary["language"] or UNDECIDED, summary.get("habits"), exceptions)
    sizes = {one["kind"]: one["messages"] for one in summary["tables"].values()}
    # Zenodo has no empty files.
    files = {table: names for table, names in whole_tables(summary).items() if sizes[table]}
    tags = SortedValues(scratch / "tags.db")
    tagged_files = [*sorted(release.glob("*-pretagged*.conllu")), *sorted(release.glob("gold-*.conllu"))]
    tags.add(entry for path in tagged_files for entry in track(_tagged_texts(path), f"Reading {path.name}"))
    documents = {
        row["id"]: {name: value for name, value in row.items() if name != "text"}
        for row in _rows(release, files.get("documents", []), sizes.get("documents", 0))
    }
    for table in (table for table in files if table not in (*PROSE_TABLES, "pairs")):
        for row in track(_rows(release, files[table], sizes[table]), f"Indexing {table}", sizes[table]):
            if "text" not in row:
                log.warning("This release has its %s as ids, with no texts to study. See `corpusforge rejoin`.", table)
                break
            # The first format has no such column.
            document_id = row.setdefault("document_id", str(row["page_id"])) if table == "sentences" else None
            fields = fields_of(table, row, documents.get(document_id, {}))
            found = tags.get(_key(row["text"]))
            yield Text(fields, (found and _aligned(pickle.loads(found), row["text"])) or split(table, row["text"]))


def _rows(release: Path, names: list[str], size: int) -> Iterator[Row]:
    count = 0
    for path in (release / Path(name).name for name in names):
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    raise CorpusforgeError(f"{path}, line {number}: broken JSON. Fetch the file again.") from error
                count += 1
    if count < size:
        raise CorpusforgeError(f"{release / names[0]} has {count:,} of its {size:,} rows. Fetch the file again.")


def _key(text: str) -> str:
    """The same for a text and for its tokens, joined."""
    return digest(unicodedata.normalize("NFC", "".join(text.split())))


def _tagged_texts(path: Path) -> Iterator[tuple[str, bytes]]:
    for sentences in _by_text(read_conllu(path)):
        tagged: _Tagged = [list(sentence.surface()) for sentence in sentences]
        yield _key("".join(form for tokens in tagged for form, _ in tokens)), pickle.dumps(tagged)


def _by_text(sentences: Iterator[ConlluSentence]) -> Iterator[list[ConlluSentence]]:
    text: list[ConlluSentence] = []
    for sentence in sentences:
        if text and "newdoc id" in sentence.meta:
            yield text
            text = []
        text.append(sentence)
    if text:
        yield text


def _aligned(tagged: _Tagged, text: str) -> list[Words] | None:
    """CoNLL-U has no offsets, so each token is sought where the last one ended. None if one is not there."""
    sentences, end = [], 0
    for tokens in tagged:
        words = Words([], [], {name: [] for name in TAGS})
        for written, rows in tokens:
            if not (span := next_span(written, text, end)):
                return None
            end = span[1]
            for row in rows:
                words.forms.append(row[FORM])
                words.offsets.append(span)
                for name in TAGS:
                    words.tags[name].append("" if (value := row[PLACES[name]]) == "_" else value)
        sentences.append(words)
    return sentences
