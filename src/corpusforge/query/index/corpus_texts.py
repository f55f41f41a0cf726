"""A corpus's texts as a release made now would have them."""

import pickle
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from corpusforge.annotation.layers import tagged_sentences
from corpusforge.annotation.shareable import gold_tags
from corpusforge.model.records import PROSE_TABLES, Row
from corpusforge.model.released import Labelled, ReleasedRecord
from corpusforge.query.index.texts import Splitter, Text, Words, fields_of
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.redaction.hidden import moved
from corpusforge.redaction.redactor import own_columns
from corpusforge.store.columns import key_of, values_of
from corpusforge.store.shards import Shard, ShardTables
from corpusforge.store.sorted_values import SortedValues
from corpusforge.store.tokens import StoredTokens
from corpusforge.support.progress import track
from corpusforge.support.tables.texts import extended


class CorpusTexts:
    def __init__(self, corpus: RedactedCorpus) -> None:
        self._corpus = corpus
        self._split = Splitter(corpus.language, corpus.habits, corpus.recipe.tokenizer.exceptions)

    @cached_property
    def _gold(self) -> dict[str, list[Words]]:
        settled = gold_tags(self._corpus)
        return {one.item.text: list(map(Words.of, tagged_sentences(one.item, one.submission))) for one in settled}

    def read(self, scratch: Path) -> Iterator[Text]:
        for table in (table for table in self._corpus.tables if table not in PROSE_TABLES):
            shards = [shard for shard in self._corpus.shards.members if table in shard.files]
            shown = track(shards, f"Indexing {table}", len(shards))
            texts = (text for shard in shown for text in self._texts_in(shard, table))
            # In their file's order, the neighbours of one known tweet would give away the others.
            if table == "tweets":
                by_id = SortedValues(scratch / "tweets.db")
                by_id.add((f"{text.fields['id']} {number}", pickle.dumps(text)) for number, text in enumerate(texts))
                texts = (pickle.loads(text) for text in track(by_id, "Sorting tweets"))
            yield from texts

    def _texts_in(self, shard: Shard, table: str) -> Iterator[Text]:
        corpus, tables = self._corpus, ShardTables(self._corpus.shards.folder, shard.files)
        stored, spans = StoredTokens(tables, table), _spans_by_key(tables, table)
        masks, columns = corpus.rules.masks[corpus.genre_of(shard.source, table)], own_columns(table, corpus.rules)
        documents = {
            one.shown.id: _row(one.shown, ["file"])
            for one in (corpus.rows_in(shard, "documents") if table == "sentences" else ())
            if one.shown
        }
        for one in corpus.rows_in(shard, table):
            if not (shown := one.shown):
                continue
            row = _row(shown, columns)
            fields = fields_of(table, row, documents.get(row["document_id"], {}) if table == "sentences" else {})
            pretags = list(map(Words.of, stored.of(shown.text)))
            sentences = self._gold.get(shown.text) or pretags or self._split(table, shown.text)
            text = Text(fields, sentences)
            if isinstance(shown, Labelled) and shown.lang_source == "model":
                runs = spans.get(key_of(one.own.text), [])
                edges = moved((run[edge] for run in runs for edge in ("start", "end")), masks.find(one.own.text))
                text.languages = list(zip(edges[::2], edges[1::2], (run["lang"] for run in runs), strict=True))
            yield text


def _row(record: ReleasedRecord, columns: list[str]) -> Row:
    fields = vars(record)
    return extended(fields.get("extra", {}), {name: fields[name] for name in columns})


def _spans_by_key(tables: ShardTables, table: str) -> dict[str, list[Row]]:
    """Their offsets are those of the unmasked text."""
    if table == "sentences" or (rows := tables.get(f"languages-{table}")) is None:
        return {}
    return dict(zip(values_of(rows["key"]), values_of(rows["spans"]), strict=True))
