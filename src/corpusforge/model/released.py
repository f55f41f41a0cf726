"""The rows of a release. The JSON Schemas, Parquet types and Croissant metadata all follow from these."""

from dataclasses import dataclass, field

from corpusforge.model.records import Article, Document, Languages, Post, Row, SentenceKind


@dataclass(kw_only=True)
class Sourced:
    source: str
    """The name of the source that it came from."""


@dataclass(kw_only=True)
class Labelled(Languages):
    author_label: str | None = None
    """From [lid] authors. The column is there only if the recipe has some."""


@dataclass(kw_only=True)
class ReleasedPost(Sourced, Labelled, Post):
    """One contribution to a discussion, masked."""


@dataclass
class _MaskedTweet:
    id: str
    """A pseudonym; in a release of ids, the platform's own."""
    author: str | None
    """A pseudonym."""
    timestamp: str | None
    """Cut to the hour."""
    text: str
    lat: float | None
    lon: float | None
    extra: Row = field(default_factory=dict)
    """Those of the file's other columns that may be shown. They stand beside the other fields."""


@dataclass(kw_only=True)
class ReleasedTweet(Sourced, Labelled, _MaskedTweet):
    """A tweet, or a post from Mastodon or Bluesky, masked. A release of ids has no author, time, text or place."""


@dataclass(kw_only=True)
class ReleasedArticle(Sourced, Article):
    """The prose of one article, masked."""


@dataclass(kw_only=True)
class ReleasedDocument(Sourced, Document):
    """One of the user's own texts, masked."""


@dataclass
class ReleasedSentence:
    """One sentence of an article or a document, masked."""

    id: str
    """Its document's id and a hash of its text; repeats are numbered."""
    page_id: int | None
    """Null for a document, as are `revision_id` and `url`."""
    title: str
    revision_id: int | None
    author: str | None
    """From a document's metadata. For an article, this only names its last editor, who need not have written it."""
    text: str
    url: str | None
    split: str
    """train, dev or test."""
    document_id: str
    """The id of its article or document."""
    source: str
    """The name of the source that it came from."""
    kind: SentenceKind | None
    """Null, as are `section` and `lang`, until a corpus of an earlier version is built again."""
    section: str | None
    """The nearest heading above it, in an article."""
    lang: str | None


@dataclass
class ReleasedPair:
    """A sentence and its translation, as a model judges it. Both are masked, and each has its own credit."""

    id: str
    """The sentence's, as are the fields up to `credit`."""
    text: str
    translation: str
    score: float
    """The chance that they translate each other."""
    split: str
    source: str
    lang: str | None
    title: str
    url: str | None
    revision_id: int | None
    licence: str | None
    credit: str | None
    translation_source: str
    translation_lang: str | None
    translation_title: str | None
    translation_url: str | None
    translation_revision_id: int | None
    translation_licence: str | None
    translation_credit: str | None


ReleasedRecord = ReleasedPost | ReleasedTweet | ReleasedArticle | ReleasedDocument | ReleasedSentence | ReleasedPair
RELEASED_TABLES: dict[str, type[ReleasedRecord]] = {
    "posts": ReleasedPost,
    "tweets": ReleasedTweet,
    "sentences": ReleasedSentence,
    "articles": ReleasedArticle,
    "documents": ReleasedDocument,
    "pairs": ReleasedPair,
}
