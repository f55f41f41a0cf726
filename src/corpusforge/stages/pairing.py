"""Make each shard's rows of the table pairs: its released sentences that have a translation."""

from dataclasses import dataclass
from typing import Self

from corpusforge.model.records import Row, Translation
from corpusforge.redaction.pairs import shown_pairs
from corpusforge.releases.layout import Layout
from corpusforge.releases.rights import rights_of_sources, rights_of_translations
from corpusforge.stages.redacting import Note, Redact
from corpusforge.stages.stage import Build, Job, Stage
from corpusforge.store.columns import Table, records_of, table_of
from corpusforge.store.shards import Shard


@dataclass
class RedactPairs(Stage):
    name, label, reads = "pairs", "Masking pairs", ("translations",)
    redact: Redact
    layout: Layout
    rights: dict[str, Row]
    """By source."""
    other_rights: Row

    @classmethod
    def fit(cls, build: Build) -> Self | None:
        corpus = build.corpus
        if not (other_rights := rights_of_translations(corpus)):
            return None
        rights = {one["name"]: one for one in rights_of_sources(corpus)}
        return cls(Redact.fit(build), Layout.of(corpus, "pairs"), rights, other_rights)

    def settings(self, shard: Shard) -> object:
        return [self.redact.settings(shard), self.rights[shard.source], self.other_rights]

    def inputs(self, shard: Shard) -> object:
        return (own := super().inputs(shard)) and [own, self.redact.inputs(shard)]

    def apply(self, job: Job) -> dict[str, Table]:
        redaction, source = self.redact.redaction, job.shard.source
        redactor, rules = redaction.redactors(source, job.tables)["sentences"], redaction.rules
        sentences = (one for unit in redactor(redactor.runs()) for one in unit)
        translations = records_of(Translation, job.tables["translations"])
        pairs = list(shown_pairs(sentences, translations, rules, self.rights[source], self.other_rights))
        note = Note("", "pairs", len(translations) - len(pairs), sorted(map(str, rules.matched)))
        rules.matched.clear()
        return {
            "released-pairs": self.redact.encoded(self.layout, pairs, [""] * len(pairs)),
            "notes-pairs": table_of(Note, [note]),
        }
