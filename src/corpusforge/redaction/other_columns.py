"""The columns that users' own files bring along, as a release may show them."""

from dataclasses import dataclass, field

import orjson

from corpusforge.model.records import Row
from corpusforge.redaction.columns import Categories, describes_a_document, find_categories, loaded_type
from corpusforge.redaction.combinations import Posts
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
    mixed_of_documents: list[str] = field(default_factory=list)
    """Columns with both numbers and words, which other tools can load only as text."""

    @classmethod
    def of(cls, shards: Shards, rules: Rules, keep: dict[str, list[str]]) -> OtherColumns:
        """`keep` has, for each source, the columns of documents that the recipe asks for."""
        kept = rules.recipe.tweets.keep
        found = cls(_categories(shards, rules) if kept is None else Categories(), kept)
        first_spellings: dict[str, str] = {}
        types: dict[str, set[type]] = {}
        for source, wanted in keep.items():
            for spelling, own_types in _types_by_column(shards.of_sources([source])).items():
                name = first_spellings.setdefault(spelling.casefold(), spelling)  # Year and year are one column.
                is_harmless = describes_a_document(name) and not rules.masks["document"].find(name)
                if name == "author" or name.casefold() in map(str.casefold, wanted) or is_harmless:
                    found.of_documents.setdefault(source, []).append(name)
                    types.setdefault(name, set()).update(own_types)
                elif name not in found.held_back_of_documents:
                    found.held_back_of_documents.append(name)
        found.mixed_of_documents = [name for name in types if len(types[name]) > 1]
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
        cells, shown = {name.casefold(): value for name, value in extra.items()}, dict.fromkeys(self.names("documents"))
        for name in self.of_documents.get(source, []):
            value = _masked(cells.get(name.casefold()), masks)
            is_made_text = name in self.mixed_of_documents and not isinstance(value, str | None)
            shown[name] = orjson.dumps(value).decode() if is_made_text else value
        return shown

    def notices(self) -> list[str]:
        notices = [self.categories.notice()]
        if held_back := self.held_back_of_documents:
            notices.append(
                f"Columns of documents that may identify people are held back: {', '.join(held_back)}. "
                "To release one, name it under keep in its [[sources]]."
            )
        return list(filter(None, notices))


def _types_by_column(shards: Shards) -> dict[str, set[type]]:
    """Of the documents."""
    types: dict[str, set[type]] = {}
    for _, _, extra in samples.other_columns(shards, "documents"):
        for name, value in orjson.loads(extra).items():
            types.setdefault(name, set()).add(loaded_type(value))
    return types


def _categories(shards: Shards, rules: Rules) -> Categories:
    excluded = rules.exclusions["social"]

    def released() -> Posts:
        for id_, author, extra in samples.other_columns(shards, "tweets"):
            if not excluded or not (
                excluded.has_author(author) or excluded.has_id(id_, keyed_tweet_id(rules.pseudonyms, id_))
            ):
                yield author, orjson.loads(extra)

    return find_categories(released, rules.masks["social"])


def _masked(value: object, masks: Masks) -> object:
    if isinstance(value, dict):
        return {masks(name): _masked(item, masks) for name, item in value.items()}
    if isinstance(value, list):
        return [_masked(item, masks) for item in value]
    if isinstance(value, str):
        return masks.author(value) if value in masks.handles else masks(value)
    return value
