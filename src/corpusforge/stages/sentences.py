"""Cut articles and documents into sentences, each with what the search for duplicates needs."""

from dataclasses import asdict, dataclass
from functools import cached_property, partial
from typing import Any, Self

from corpusforge.model.languages import UNDECIDED
from corpusforge.model.options import SentenceOptions
from corpusforge.model.records import PROSE_TABLES, READ_TABLES, Row, Sentence
from corpusforge.nlp.text.article_sentences import SentenceMaker
from corpusforge.nlp.text.conventions import Habits, conventions
from corpusforge.nlp.text.duplicates import duplicate_keys
from corpusforge.nlp.text.learning import learn_prose
from corpusforge.nlp.text.sentence_kinds import Style
from corpusforge.stages.reuse import keys_in, merged
from corpusforge.stages.stage import Build, Job, Stage
from corpusforge.store.columns import Table, records_of, table_of, texts, values_of
from corpusforge.store.samples import first_prose
from corpusforge.store.shards import Shard, Shards
from corpusforge.support.digests import digest


def _learn(shards: Shards, language: str) -> Row:
    return learn_prose(first_prose(shards), language)


@dataclass
class CutSentences(Stage):
    name, label, reads = "sentences", "Cutting sentences", PROSE_TABLES
    language: str
    habits: Habits | None
    style: Style
    options: SentenceOptions

    @classmethod
    def fit(cls, build: Build) -> Self:
        """What was learnt is kept, so that the sentences of unchanged pages stay as they are."""
        language = next(iter(build.recipe.languages(build.source_infos)), UNDECIDED)
        learnt = {name: None if build.refit else build.store.get(name) for name in ("habits", "style")}
        if not all(learnt.values()) and build.shards.files(*cls.reads):
            learnt = build.runner.run(partial(_learn, build.shards, language))
        build.state |= learnt
        return cls(language, learnt["habits"], Style(**learnt["style"] or {}), build.recipe.sentences)

    def settings(self, shard: Shard) -> object:
        return self._fingerprint

    @cached_property
    def _fingerprint(self) -> str:
        return digest([self.language, self.habits, asdict(self.style), self.options])

    @cached_property
    def _split(self) -> SentenceMaker:
        return SentenceMaker(conventions(self.language).with_habits(self.habits), self.options, self.style)

    def apply(self, job: Job) -> dict[str, Table]:
        earlier = job.earlier.get("sentences")
        known, all_keys = keys_in(earlier), []
        sentences: list[Sentence] = []
        titles, keys = [], []
        for name in filter(job.tables.__contains__, self.reads):
            unit_keys = values_of(job.tables[name]["key"])
            all_keys += unit_keys
            documents: list[Any] = records_of(
                READ_TABLES[name], job.tables[name], [key not in known for key in unit_keys]
            )
            for document, key in zip(documents, (key for key in unit_keys if key not in known), strict=True):
                found = self._split(document)
                sentences += found
                titles += [document.title] * len(found)
                keys += [key] * len(found)
        more = duplicate_keys(["" if one.dropped else one.text for one in sentences], titles) if sentences else {}
        return {"sentences": merged(all_keys, earlier, table_of(Sentence, sentences, key=texts(keys), **more))}
