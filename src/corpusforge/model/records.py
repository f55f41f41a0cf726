"""The records that sources give and that stages add. Their fields are the columns of the shards."""

from dataclasses import dataclass, field
from typing import Any, Literal

Row = dict[str, Any]
"""A row of a user's table, or a JSON object."""
SentenceKind = Literal["prose", "list", "reference", "hatnote", "heading", "fragment"]
LINE_KINDS: dict[str, SentenceKind] = {"l": "list", "r": "reference", "n": "hatnote", "h": "heading"}
"""What a line holds, unless it reads like prose."""
Flag = Literal["bot", "mass_message", "template", "boilerplate", "empty"]


@dataclass
class Post:
    """One contribution to a discussion."""

    id: str
    """A hash of the time and the text; repeats are numbered."""
    page_id: int
    page_title: str
    namespace: int
    revision_id: int
    page_contributor: str | None
    """Who last edited the page."""
    page_timestamp: str
    heading: str | None
    """The nearest heading above the post."""
    author: str | None
    """Null when the post is unsigned, unless a history dump tells."""
    timestamp: str | None
    """ISO 8601 in UTC; null when the signature has no date that can be read."""
    depth: int
    """The indentation; 0 opens a thread."""
    reply_to: str | None
    """The id of the post that this one answers."""
    text: str
    url: str
    flag: Flag | None = None
    """Set when no person typed the post on this page."""
    unread_timestamp: str | None = None
    """The signature's date as written, when it could not be read."""
    added_by: str | None = None
    """Who saved the revision that first had its text. Null without a history dump, as is `added_at`."""
    added_at: str | None = None
    author_source: Literal["signature", "history"] | None = None
    """What gave `author`. For an unsigned post, the history gives `timestamp` too."""


@dataclass
class ThreadedPost(Post):
    """A post as its page alone gives it. Its id is not yet numbered, so `parent` stands in for `reply_to`."""

    parent: int | None = None
    """The place, on the page, of the post that this one answers."""
    signed_as: str | None = None
    """The name in the signature, where the account has another one now. It is never shown: people rename to vanish."""
    wording: str | None = None
    """A digest that it shares with the same message to others. Null if it is too short to be boilerplate."""
    repeats_needed: int | None = None
    """So many pages or authors with that wording make it boilerplate."""
    notice: str | None = None
    """A digest of the words that lead into its signature, if any do."""


@dataclass
class Gap:
    """A place where a reader sees something that could not be rendered."""

    offset: int
    template: str


@dataclass
class Article:
    """The prose of one article."""

    id: str
    page_id: int
    title: str
    revision_id: int
    timestamp: str
    text: str
    """Paragraphs and list items, one per line."""
    gaps: list[Gap]
    url: str
    contributor: str | None = None
    """Who last edited the page."""
    omitted: list[str] = field(default_factory=list)
    """Templates that could not be rendered and stood on lines of their own: as a rule, boxes."""


@dataclass
class Section:
    line: int
    """The number of its first line in the text, from 0."""
    heading: str


@dataclass
class LaidOutArticle(Article):
    """An article with what its markup shows of each line."""

    layout: str = ""
    """A letter for each line: p for a paragraph, or one of those in `LINE_KINDS`."""
    sections: list[Section] = field(default_factory=list)

    def plain(self) -> Article:
        return Article(**{name: getattr(self, name) for name in Article.__dataclass_fields__})


@dataclass
class Document:
    """One of the user's own texts."""

    id: str
    title: str
    file: str
    """Its path in the source's folder."""
    text: str
    """Paragraphs, one per line."""
    extra: Row = field(default_factory=dict)
    """Its metadata. In output they stand beside the fields above."""


@dataclass
class Sentence:
    """One sentence of an article or a document."""

    id: str
    document_id: str
    text: str
    dropped: str | None = None
    """Why it is left out of releases, if that shows in the sentence alone."""
    kind: SentenceKind | None = None
    section: str | None = None
    lang: str | None = None
    """Null until the stage for languages has had its say."""


@dataclass
class SentenceLanguage:
    lang: str | None = None
    dropped: str | None = None
    """Set if the corpus wants no sentences in that language."""


@dataclass
class Translation:
    """A sentence of the texts under [parallel] that translates one of the corpus's."""

    sentence: str
    """The corpus's own, before masks."""
    text: str
    id: str | None
    title: str | None
    url: str | None
    revision_id: int | None
    score: float


@dataclass
class Unit:
    """What a source reads as one piece, and reads again only if it changes: a page, a file, a run of tweets."""

    key: str
    """A digest of all that its records rest on. Each of them is stored with it."""
    content: str
    """A digest of its own bytes."""
    id: str
    title: str
    namespace: int | None = None
    templates: str = ""
    """Those that it used, one per line."""
    skipped: str | None = None
    """Why it gave nothing."""
    error: str | None = None
    """What its reader said of it."""


@dataclass
class Repeat:
    """What the rest of the corpus means for a record."""

    dropped: str | None = None
    """For a post, which stays, this is its flag."""
    number: int = 1
    """Above 1 if earlier records have its id."""


def numbered_id(id_: str, number: int) -> str:
    return id_ if number == 1 else f"{id_}-{number}"


@dataclass(kw_only=True)
class Languages:
    """What language identification adds to a post or a tweet."""

    lang: str
    """The main language."""
    share: float
    """The part of the text that is in the corpus's language."""
    tiers: list[str]
    layers: dict[str, list[str]]
    """Each layer's own top five."""
    target_confidence: float | None
    """The chance that the text, or a part of it, is in the corpus's language."""
    lang_source: str = "model"
    """model, gold or correction."""


@dataclass
class Span:
    """A run of words in one language."""

    start: int
    end: int
    lang: str


@dataclass(kw_only=True)
class MarkedLanguages(Languages):
    spans: list[Span]


@dataclass
class Prediction:
    """The language of a text, and what each layer said."""

    lang: str
    confidence: float
    top: list[str]
    """The five likeliest labels."""
    script: str | None
    """Null when too little text is left without links and handles."""
    layers: dict[str, list[str]]
    """Each layer's own top five."""
    spans: list[Span] | None = None
    target_confidence: float | None = None
    """The chance that the text, or a part of it, is in the language that is looked for."""


@dataclass
class Tweet:
    """A tweet, or a post from Mastodon or Bluesky."""

    id: str
    author: str | None
    timestamp: str | None
    text: str
    lat: float | None = None
    lon: float | None = None
    extra: Row = field(default_factory=dict)
    """The file's other columns. In output they stand beside the fields above."""
    dropped: str | None = None
    """Why it is left out: retweet, duplicate, empty, private, deleted, or not a post."""


@dataclass
class Token:
    """A word, with its place in the untouched text. The words of a multiword token share that token's place."""

    form: str
    start: int
    end: int
    upos: str | None = None
    """Null where the tagger leaves it open."""
    confidence: float | None = None
    """Of the tag."""
    lemma: str | None = None
    """Null where the model gives none, as are the next three."""
    feats: str | None = None
    """As in Gender=Fem|Number=Sing; empty for a word without features."""
    head: int | None = None
    """The number of the word that it depends on, from 1 in each sentence; 0 for the root."""
    deprel: str | None = None
    token: str | None = None
    """For a word of a multiword token, that token as it is written: della, for di and for la."""

    def bare(self) -> Token:
        """Without anything that was said of it."""
        return Token(self.form, self.start, self.end, token=self.token)


COLUMNS = ("upos", "lemma", "feats", "head", "deprel")
"""What a model or a person may say of a word."""
SourceRecord = ThreadedPost | Tweet | LaidOutArticle | Document
READ_TABLES: dict[str, type[SourceRecord]] = {
    "posts": ThreadedPost,
    "tweets": Tweet,
    "articles": LaidOutArticle,
    "documents": Document,
}
MESSAGE_TABLES = ("posts", "tweets")
"""Their texts get languages and tiers."""
PROSE_TABLES = ("articles", "documents")
"""Their texts are cut into sentences."""
WITHHELD = ("private", "deleted")
"""The reasons for which a tweet is nobody's to keep: not even the store gets its text."""
