"""Find translations of the corpus's sentences in the texts that [parallel] names."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Parallel
from corpusforge.model.records import PROSE_TABLES, Translation
from corpusforge.stages.stage import Build, Job, Stage
from corpusforge.store.columns import Table, table_of
from corpusforge.store.samples import wanted_sentences
from corpusforge.store.shards import Shard, Shards
from corpusforge.support.digests import checksum, digest
from corpusforge.support.running import Runner

_OWN_TABLES = ("sentences", "repeats-sentences", "languages-sentences", *PROSE_TABLES)


def _translations(shards: Shards, files: list[Path], options: Parallel) -> dict[str, list[Translation]]:
    """By the key of the shard that has their sentences."""
    from corpusforge.sources.parallel.aligning import align_collections, open_collection
    from corpusforge.sources.parallel.collections import Listed, Quoted

    own, shard_keys = [], dict[str, str]()
    for shard, text, title, page_id in wanted_sentences(shards):
        own.append(Quoted(text, title=title, page_id=page_id))
        shard_keys.setdefault(text, shards.members[shard].key)
    if not own:
        return {}
    found, links = defaultdict(list), Path(options.links) if options.links else None
    for pair in align_collections(Listed("The corpus", own), open_collection(files, Runner()), links, options.encoder):
        sentence, other = pair.source.text, pair.target
        found[shard_keys[sentence]].append(
            Translation(sentence, other.text, other.id, other.title, other.url, other.revision_id, pair.score)
        )
    return dict(found)


@dataclass
class AlignSentences(Stage):
    name, label, reads, uses_network = "align", "Noting translations", ("sentences",), True
    files: list[Path]
    fingerprint: str
    """Each pair rests on all the sentences of both sides."""
    found: dict[str, list[Translation]] = field(default_factory=dict)

    @classmethod
    def fit(cls, build: Build) -> Self | None:
        if not (options := build.recipe.parallel).path:
            return None
        if not any("sentences" in source.tables for source in build.source_infos):
            raise CorpusforgeError(
                "[parallel] pairs the sentences of articles and documents, and this corpus has none."
            )
        from corpusforge.sources.parallel.translations import Translations

        other = Translations.of(build.recipe)
        build.state["translations"] = other.about
        links = options.links and checksum(Path(options.links))
        return cls(other.files, digest([other.about, links, options.encoder, build.shards.files(*_OWN_TABLES)]))

    def settings(self, shard: Shard) -> object:
        return self.fingerprint

    def prepare(self, build: Build) -> Runner:
        self.found = build.runner.run(partial(_translations, build.shards, self.files, build.recipe.parallel))
        return Runner()

    def apply(self, job: Job) -> dict[str, Table]:
        return {"translations": table_of(Translation, self.found.get(job.shard.key, []))}
