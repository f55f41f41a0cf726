"""Make each shard's rows as a release has them: masked, without what is excluded, and encoded for each format."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pyarrow as pa

from corpusforge.model.records import MESSAGE_TABLES
from corpusforge.model.released import RELEASED_TABLES, ReleasedRecord
from corpusforge.nlp.tagging.tokenizer import Tokenizer
from corpusforge.nlp.text.conventions import conventions
from corpusforge.redaction.corpus import Redaction
from corpusforge.redaction.redactor import Redactor, Run
from corpusforge.releases.formats import formats_for
from corpusforge.releases.formats.format import Format
from corpusforge.releases.layout import Layout
from corpusforge.stages.reuse import keys_in, merged
from corpusforge.stages.stage import Build, Job, Stage
from corpusforge.store.columns import Table, table_of, texts
from corpusforge.store.shards import Shard
from corpusforge.support.digests import digest

_BESIDE = [f"{what}-{kind}" for what in ("languages", "repeats") for kind in (*MESSAGE_TABLES, "sentences")]


@dataclass
class Note:
    """What redacting one unit's rows of a table has shown."""

    key: str
    kind: str
    excluded: int
    met: list[str]
    """The exclusions, and the ids of the corrections, that applied."""


@dataclass
class Redact(Stage):
    name, label, reads = "redact", "Masking", (*RELEASED_TABLES, *_BESIDE)
    redaction: Redaction
    layouts: dict[str, Layout]
    formats: list[Format]
    tokenizer: Tokenizer
    """For the release's figures."""
    fingerprint: str

    @classmethod
    def fit(cls, build: Build) -> Self:
        corpus, recipe = build.corpus, build.recipe
        rules, other = corpus.rules, corpus.redaction.other_columns
        labels, categories = rules.human_labels, other.categories
        layouts, formats = {kind: Layout.of(corpus, kind) for kind in corpus.tables}, formats_for(recipe.release)
        exceptions, habits = recipe.tokenizer.exceptions, corpus.habits
        tokenizer = Tokenizer(conventions(corpus.language).with_habits(habits), exceptions)
        settings = [
            [rules.secret, rules.people, rules.entries, labels.gold, labels.corrections, labels.target],
            [recipe.tweets.model_dump(), recipe.sentences, recipe.splits, recipe.lid.authors],
            [corpus.language, exceptions, habits],
            [{name: sorted(values) for name, values in categories.values.items()}, sorted(categories.mixed)],
            {name: sorted(values) for name, values in categories.together.items()},
            [other.of_documents, other.mixed_of_documents],
            [[layout.columns for layout in layouts.values()], [one.suffix for one in formats]],
        ]
        own_rules = replace(rules, matched=set(), human_labels=replace(labels, used=set()))
        redaction = replace(corpus.redaction, rules=own_rules)
        return cls(redaction, layouts, formats, tokenizer, digest(settings))

    def settings(self, shard: Shard) -> object:
        source = self.redaction.sources[shard.source]
        return [self.fingerprint, source.name, source.url, source.tables]

    def apply(self, job: Job) -> dict[str, Table]:
        known, tables = keys_in(job.earlier.get("notes")), {}
        all_keys: list[str] = []
        notes: list[Note] = []
        for kind, redactor in self.redaction.redactors(job.shard.source, job.tables).items():
            runs, name = redactor.runs(), f"released-{kind}"
            keys = [run.key for run in runs]
            new = self._released(redactor, [run for run in runs if run.key not in known], notes)
            tables[name] = merged(keys, job.earlier.get(name), new)
            all_keys += keys
        return tables | {"notes": merged(all_keys, job.earlier.get("notes"), table_of(Note, notes))}

    def _released(self, redactor: Redactor[Any], runs: list[Run], notes: list[Note]) -> Table:
        layout, rules = self.layouts[redactor.table], self.redaction.rules
        matched, used = rules.matched, rules.human_labels.used
        records: list[ReleasedRecord] = []
        keys = []
        for run, unit in zip(runs, redactor(runs), strict=True):
            count = len(records)
            for one in unit:
                if one.shown:
                    one.shown.id = one.own.id if layout.has_own_ids else one.shown.id
                    records.append(one.shown)
            keys += [run.key] * (len(records) - count)
            met = sorted([*map(str, matched), *used]) if matched or used else []
            notes.append(Note(run.key, redactor.table, len(unit) - (len(records) - count), met))
            matched.clear()
            used.clear()
        return self.encoded(layout, records, keys)

    def encoded(self, layout: Layout, records: Sequence[ReleasedRecord], keys: list[str]) -> Table:
        """With each row's bytes in each format, and its number of tokens."""
        rows = layout.values(records)
        encoded = {one.suffix: lines for one in self.formats if (lines := one.encode(layout.columns, rows)) is not None}
        table = table_of(
            RELEASED_TABLES[layout.table],
            records,
            key=texts(keys),
            size=pa.array(list(map(len, encoded["jsonl"])), pa.int64()),
            **{suffix: pa.array(lines, pa.binary()) for suffix, lines in encoded.items()},
        )
        sizes = [self.tokenizer.count(record.text) for record in records]
        return table.append_column("words", [pa.array(sizes, pa.int64())])
