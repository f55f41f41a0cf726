"""A corpus as others may see it: masked, and without what is excluded. Nothing leaves the store by another way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from corpusforge.model.languages import UNDECIDED
from corpusforge.model.recipe import Recipe, SourceEntry, name_of_file
from corpusforge.model.records import MESSAGE_TABLES, Document, Row
from corpusforge.model.sources import Genre, Policy, SourceInfo
from corpusforge.redaction.human_labels import GoldLabel, load_human_labels
from corpusforge.redaction.other_columns import OtherColumns
from corpusforge.redaction.posts import PostRedactor
from corpusforge.redaction.prose import ArticleRedactor, DocumentRedactor, SentenceRedactor
from corpusforge.redaction.redactor import Redacted, Redactor
from corpusforge.redaction.rules import People, Rules
from corpusforge.redaction.stored_exclusions import add_exclusions, load_exclusions
from corpusforge.redaction.tweets import TweetRedactor
from corpusforge.sources.kinds import KINDS
from corpusforge.store import samples
from corpusforge.store.database import Store
from corpusforge.store.shards import Shard, ShardTables
from corpusforge.support.running import Runner

_REDACTORS: dict[str, type[Redactor[Any]]] = {
    one.table: one for one in (PostRedactor, TweetRedactor, SentenceRedactor, ArticleRedactor, DocumentRedactor)
}


def policy_of(source: SourceInfo) -> Policy:
    return KINDS[source.kind].policy


@dataclass(frozen=True)
class Redaction:
    """All that a worker needs to redact any shard."""

    rules: Rules
    other_columns: OtherColumns
    sources: dict[str, SourceInfo]

    def redactors(self, source_name: str, shard: ShardTables) -> dict[str, Redactor[Any]]:
        """For each released table that the shard has rows of."""
        source = self.sources[source_name]
        return {
            table: _REDACTORS[table](self.rules, self.other_columns, source, policy_of(source), shard)
            for table in source.tables
            if table in shard
        }


class RedactedCorpus:
    def __init__(self, store: Store, recipe: Recipe, gold: Sequence[GoldLabel], runner: Runner | None = None) -> None:
        add_exclusions(store, recipe.exclude)
        self.store, self.recipe, self._gold, self._runner = store, recipe, gold, runner or Runner()
        self.sources = {source.name: source for source in store.sources()}
        self.shards = store.shards()
        self.exclusion_entries = load_exclusions(store)
        self.account: Row = store.get("identifiers") or {}
        """What the build noted of its identifiers."""
        self.languages = recipe.languages(store.sources())
        self.language = next(iter(self.languages), UNDECIDED)

    @property
    def entries(self) -> dict[str, SourceEntry]:
        """What the recipe says of each source."""
        return dict(zip(self.sources, self.recipe.source_entries, strict=True))

    @cached_property
    def rules(self) -> Rules:
        self.shards.check()
        people = self._runner.run(partial(People.of, self.shards, next(iter(self.languages), None)))
        labels = load_human_labels(self.recipe, self.languages, self.account, self._gold)
        return Rules(self.store.get("secret"), self.recipe, people, self.exclusion_entries, labels)

    @cached_property
    def redaction(self) -> Redaction:
        keep = {name: entry.keep for name, entry in self.entries.items()}
        return Redaction(
            self.rules, self._runner.run(partial(OtherColumns.of, self.shards, self.rules, keep)), self.sources
        )

    @property
    def habits(self) -> Row:
        """What the tokenizer has learnt from the corpus, less any word that is excluded."""
        excluded = self.rules.exclusions["article"]

        def shown(words: list[str]) -> list[str]:
            return [word for word in words if not (excluded.has_passage(word) or excluded.has_author(word))]

        habits = self.store.get("habits") or {}
        return {name: shown(habit) if isinstance(habit, list) else habit for name, habit in habits.items()}

    def genre_of(self, source: str, table: str) -> Genre:
        return policy_of(self.sources[source]).genres[table]

    def names_someone(self, file_name: str) -> bool:
        masks = self.rules.masks["social" if "tweets" in self.tables else "discussion"]
        is_excluded = self.rules.exclusions[masks.genre].has_passage(file_name) or file_name in self.excluded_files
        return masks.handles.are_in(file_name) or bool(masks.find(file_name)) or is_excluded

    @property
    def name(self) -> str:
        """The corpus's name, unless it is only that of a file which may be an account's."""
        name, first = self.recipe.name, next(iter(self.sources.values()))
        is_from_file = not self.store.get("recipe file") and name == name_of_file(Path(self.recipe.paths[0]))
        is_personal = any(policy_of(source).is_personal for source in self.sources.values())
        return first.kind if is_personal and (is_from_file or self.names_someone(name)) else name

    @property
    def tables(self) -> list[str]:
        """Those that its releases have; the first is the one that people annotate."""
        return list(dict.fromkeys(table for source in self.sources.values() for table in source.tables))

    @property
    def translations(self) -> Row | None:
        """What the build noted of the texts under [parallel], if its releases have pairs."""
        return self.store.get("translations") if self.recipe.parallel.path else None

    @property
    def pretagged_tables(self) -> list[str]:
        options = self.recipe.tagger
        usual = ["tweets"]
        if options.model or options.train:
            usual += [source.tables[0] for source in self.sources.values()]
        return [table for table in self.tables if table in (usual if options.texts is None else options.texts)]

    def has_ids_only(self, table: str) -> bool:
        return table == "tweets" and self.recipe.tweets.release == "ids"

    def _excluded(self, table: str) -> Iterator[Redacted]:
        return (one for one in (self.rows(table) if self.exclusion_entries else ()) if not one.shown)

    @cached_property
    def _excluded_documents(self) -> list[Document]:
        return [replace(one.own, text="") for one in self._excluded("documents") if isinstance(one.own, Document)]

    @cached_property
    def excluded_files(self) -> set[str]:
        """The names of the files that have an excluded document."""
        return {document.file for document in self._excluded_documents}

    @cached_property
    def withheld_ids(self) -> set[str]:
        """The sources' ids for the posts, tweets and documents that are excluded, private or deleted."""
        excluded = (one.own.id for table in MESSAGE_TABLES for one in self._excluded(table))
        return {*samples.withheld_tweets(self.shards), *excluded, *(one.id for one in self._excluded_documents)}

    def rows(self, table: str) -> Iterator[Redacted]:
        """Under the exclusions of this moment, in the sources' order."""
        return (one for shard in self.shards.members for one in self.rows_in(shard, table))

    def rows_in(self, shard: Shard, table: str) -> Iterator[Redacted]:
        tables = ShardTables(self.shards.folder, shard.files)
        if redactor := self.redaction.redactors(shard.source, tables).get(table):
            for unit in redactor(redactor.runs()):
                yield from unit
