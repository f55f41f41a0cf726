"""The columns that users' own files bring along, as a release may show them."""

from dataclasses import dataclass, field

import orjson

from corpusforge.model.records import Row
from corpusforge.redaction.columns import Categories, find_categories, identifies_by_name
from corpusforge.redaction.masks import Masks
from corpusforge.redaction.pseudonyms import keyed_tweet_id
from corpusforge.redaction.rules import Rules
from corpusforge.store import samples
from corpusforge.store.shards import Shards


@dataclass
class OtherColumns:
    categories: Categories
    """Of tweets, unless the recipe names the columns to keep."""
    kept_of_tweets: list[str] | None
    of_documents: dict[str, list[str]] = field(default_factory=dict)
    """By source. They describe texts, not people, so their values need not be shared."""
    held_back_of_documents: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, shards: Shards, rules: Rules, keep: dict[str, list[str]]) -> OtherColumns:
        """`keep` has, for each source, the columns of documents that the recipe asks for."""
        kept = rules.recipe.tweets.keep
        found = cls(_categories(shards, rules) if kept is None else Categories(), kept)
        for source, wanted in keep.items():
            extras = samples.other_columns(shards.of_sources([source]), "documents")
            for name in dict.fromkeys(name for _, _, extra in extras for name in orjson.loads(extra)):
                is_identifying = identifies_by_name(name) or rules.masks["document"].find(name)
                if name == "author" or name.casefold() in map(str.casefold, wanted) or not is_identifying:
                    found.of_documents.setdefault(source, []).append(name)
                else:
                    found.held_back_of_documents.append(name)
        return found

    def names(self, table: str) -> list[str]:
        if table == "tweets":
            return list(self.categories.values if self.kept_of_tweets is None else self.kept_of_tweets)
        if table == "documents":
            return list(dict.fromkeys(name for names in self.of_documents.values() for name in names))
        return []

    def of_tweet(self, extra: Row, masks: Masks) -> Row:
        if self.kept_of_tweets is None:
            return self.categories.of(extra)
        return {name: _masked(extra.get(name), masks) for name in self.kept_of_tweets}

    def of_document(self, extra: Row, source: str, masks: Masks) -> Row:
        shown = {name: _masked(extra.get(name), masks) for name in self.of_documents.get(source, [])}
        return dict.fromkeys(self.names("documents")) | shown

    def notices(self) -> list[str]:
        notices = [self.categories.notice()]
        if held_back := self.held_back_of_documents:
            notices.append(
                f"Columns of documents that may identify people are held back: {', '.join(held_back)}. "
                "To release one, name it under keep in its [[sources]]."
            )
        return list(filter(None, notices))


def _categories(shards: Shards, rules: Rules) -> Categories:
    excluded = rules.exclusions["social"]
    released = (
        (author, orjson.loads(extra))
        for id_, author, extra in samples.other_columns(shards, "tweets")
        if not (
            excluded and (excluded.has_author(author) or excluded.has_id(id_, keyed_tweet_id(rules.pseudonyms, id_)))
        )
    )
    return find_categories(released, rules.masks["social"])


def _masked(value: object, masks: Masks) -> object:
    if isinstance(value, dict):
        return {masks(name): _masked(item, masks) for name, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, masks) for item in value]
    if isinstance(value, str):
        return masks.author(value) if value in masks.handles else masks(value)
    return value
