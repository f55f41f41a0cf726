"""Bounded samples and lists from all shards, for the stages to fit on. No sample depends on the shards' edges."""

from collections.abc import Iterator

from corpusforge.model.languages import UNDECIDED
from corpusforge.model.records import WITHHELD, Document, LaidOutArticle
from corpusforge.store.columns import records_of
from corpusforge.store.querying import rows, scan, scan_kept
from corpusforge.store.shards import Shards, ShardTables


def _column(shards: Shards, query: str) -> Iterator[str]:
    return (value for (value,) in rows(shards, query))


def first_prose(shards: Shards) -> Iterator[LaidOutArticle | Document]:
    """In the corpus's order."""
    for shard in shards.members:
        tables = ShardTables(shards.folder, shard.files)
        if "articles" in tables:
            yield from records_of(LaidOutArticle, tables["articles"])
        if "documents" in tables:
            yield from records_of(Document, tables["documents"])


def some_sentences(shards: Shards, count: int) -> list[str]:
    if not shards.files("sentences"):
        return []
    return list(_column(shards, f"SELECT text FROM {scan_kept(shards, 'sentences')} ORDER BY md5(text) LIMIT {count}"))


def wanted_sentences(shards: Shards) -> Iterator[tuple[int, str, str, int | None]]:
    """Those that a release has, but for exclusions: each one's shard, text, title and page id, in order."""
    heads = [
        f"SELECT shard, id, title, {page_id} AS page_id FROM {scan(shards, table)}"
        for table, page_id in (("articles", "page_id"), ("documents", "NULL::BIGINT"))
        if shards.files(table)
    ]
    query = f"""
        WITH wanted AS (
            SELECT own.* FROM {scan(shards, "sentences")} own
            POSITIONAL JOIN {scan(shards, "repeats-sentences")} repeats
            POSITIONAL JOIN {scan(shards, "languages-sentences")} languages
            WHERE coalesce(own.dropped, repeats.dropped, languages.dropped) IS NULL)
        SELECT wanted.shard, text, title, page_id FROM wanted JOIN ({" UNION ALL ".join(heads)}) heads
        ON heads.shard = wanted.shard AND heads.id = document_id ORDER BY position"""
    return rows(shards, query)


def _messages(shards: Shards) -> str:
    """A subquery for the posts that people typed, and the tweets that are kept."""
    parts = ["SELECT '' AS id, '' AS text WHERE false"]
    if shards.files("posts"):
        posts = f"{scan(shards, 'posts')} POSITIONAL JOIN {scan(shards, 'repeats-posts')}"
        parts.append(f"SELECT id, text FROM {posts} WHERE flag IS NULL AND dropped IS NULL")
    if shards.files("tweets"):
        parts.append(f"SELECT id, text FROM {scan_kept(shards, 'tweets')}")
    return f"({' UNION ALL '.join(parts)})"


def count_messages(shards: Shards) -> int:
    [(count,)] = rows(shards, f"SELECT count(*) FROM {_messages(shards)}")
    return int(count)


def some_messages(shards: Shards, count: int, characters: int) -> list[str]:
    """Their starts."""
    query = f"SELECT left(text, {characters}) FROM {_messages(shards)} ORDER BY md5(id), text LIMIT {count}"
    return list(_column(shards, query))


def editors(shards: Shards) -> Iterator[str]:
    """The names that sign posts or last edited pages, as far as they look like 192.0.2.7."""
    columns = [("posts", "author"), ("posts", "page_contributor"), ("posts", "added_by"), ("articles", "contributor")]
    parts = [f"SELECT {column} AS name FROM {scan(shards, table)}" for table, column in columns if shards.files(table)]
    if parts:
        yield from _column(shards, f"SELECT DISTINCT name FROM ({' UNION ALL '.join(parts)}) WHERE name LIKE '%.%.%.%'")


def sentences_opening_with_digits(shards: Shards) -> Iterator[tuple[str, str]]:
    """Of documents, even dropped ones. Each comes with the sentence before it."""
    documents = shards.of_sources({shard.source for shard in shards.members if "documents" in shard.files})
    if documents.files("sentences"):
        sentences = scan(documents, "sentences")
        # Seven digits close together, before any letter: "(22) 555 12 is mine."
        opening = r"^\PL{0,5}\p{Nd}(\PL{0,3}\p{Nd}){6}"
        query = f"""SELECT own.text, previous.text FROM {sentences} own JOIN {sentences} previous
                    ON previous.position = own.position - 1 WHERE regexp_matches(own.text, '{opening}')"""
        yield from rows(shards, query)


def authors_and_mentions(shards: Shards) -> Iterator[tuple[str | None, str | None]]:
    """Of all tweets, even dropped ones. The mentions are JSON."""
    if shards.files("tweets"):
        yield from rows(shards, f"SELECT DISTINCT author, extra -> 'mentions' FROM {scan(shards, 'tweets')}")


def other_columns(shards: Shards, table: str) -> Iterator[tuple[str, str | None, str]]:
    """Each kept tweet's id, author and other columns as JSON; or each document's, with no author."""
    if shards.files(table):
        is_tweets = table == "tweets"
        records = scan_kept(shards, table) if is_tweets else scan(shards, table)
        yield from rows(shards, f"SELECT id, {'author' if is_tweets else 'NULL'}, extra FROM {records}")


def commonest_language(shards: Shards) -> str | None:
    """Of the tweets."""
    if not shards.files("tweets"):
        return None
    query = f"""SELECT lang FROM {scan(shards, "tweets")} POSITIONAL JOIN {scan(shards, "languages-tweets")}
                WHERE dropped IS NULL AND lang != '{UNDECIDED}' GROUP BY lang ORDER BY count(*) DESC, lang LIMIT 1"""
    return next(_column(shards, query), None)


def withheld_tweets(shards: Shards) -> Iterator[str]:
    """The ids of those that are private or deleted."""
    if shards.files("tweets"):
        yield from _column(shards, f"SELECT id FROM {scan(shards, 'tweets')} WHERE dropped IN {WITHHELD}")


def share_still_there(before: Shards, after: Shards, table: str) -> float:
    """How many of the different texts that a table had, it still has."""
    if not after.files(table):
        return 0
    query = f"""SELECT avg((text IN (SELECT hash(text) FROM {scan(after, table)}))::INT)
                FROM (SELECT DISTINCT hash(text) AS text FROM {scan(before, table)})"""
    [(share,)] = rows(after, query)
    return float(share)
