"""Read tweets from any of the files that researchers have."""

import re
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path

from corpusforge.digests import digest
from corpusforge.errors import CorpusforgeError
from corpusforge.records import Row, Tweet
from corpusforge.social.platforms import decode_entities, posts_in
from corpusforge.tables.read import Columns, Numbered, read_json, read_lines, read_table, renaming, suffix_of
from corpusforge.tables.texts import TEXT_NAMES, as_text, is_plain
from corpusforge.tables.values import day_comes_first, is_ambiguous_date, is_missing, position, timestamp

COLUMNS: Columns = {
    "id": ("id_str", "tweet_id", "status_id", "id"),
    "author": (
        "author",
        "author.username",
        "screen_name",
        "user_screen_name",
        "username",
        "user",
        "handle",
        "author_id",
        "user_id",
    ),
    "timestamp": ("timestamp", "created_at", "datetime", "date", "time"),
    "text": ("full_text", *TEXT_NAMES),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "lng", "long", "longitude"),
    "is_retweet": ("is_retweet",),
}
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".js")
_ZEROED = re.compile(r"\d{15}0{3,}")
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+?\d+|\d{16,}[.,]0+")


def is_tweets_file(path: Path) -> bool:
    return suffix_of(path) in (*JSON_SUFFIXES, ".csv", ".tsv", ".txt", ".xlsx", ".parquet")


def read_tweets(paths: Sequence[Path], names: Mapping[str, str]) -> Iterator[Tweet]:
    """Every record, in order; those to leave out say why. `names` has the columns that have unusual names."""
    if unknown := names.keys() - COLUMNS.keys():
        raise CorpusforgeError(f"{unknown.pop()} is no field of a tweet. Use {', '.join(COLUMNS)}.")
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:  # On disk, so that memory stays flat.
        seen.execute("CREATE TABLE seen (key INTEGER PRIMARY KEY)")

        def is_new(key: str) -> bool:
            return bool(seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", (int(digest(key), 16) >> 1,)).rowcount)

        for path in paths:
            for tweet in _tweets(path, names):
                # Two people may well say the same thing, so a repeated text counts only within an author.
                said = f"text {tweet.author} {' '.join(tweet.text.split())}"
                if not tweet.dropped and not (is_new(f"id {tweet.id}") and is_new(said)):
                    tweet.dropped = "duplicate"
                yield tweet


def _rows(path: Path, names: Mapping[str, str]) -> Iterator[Numbered]:
    columns = {**COLUMNS, **{field: (name,) for field, name in names.items()}}
    if is_plain(path):
        yield from ((number, {"text": line}) for number, line in read_lines(path) if line.strip())
    elif suffix_of(path) not in JSON_SUFFIXES:
        yield from read_table(path, columns, ["text", *names])
    else:
        rename = lru_cache(maxsize=100)(lambda keys: renaming(keys, columns))
        for number, value in read_json(path):
            try:
                for post in posts_in(value):
                    new_names = rename(tuple(post))
                    row = {new_names[name]: item for name, item in post.items()}
                    if missing := {"text", *names} - row.keys():
                        raise KeyError(missing.pop())
                    yield number, row
            except (AttributeError, KeyError, TypeError, IndexError) as error:
                raise CorpusforgeError(
                    f"{path}, record {number}: not a post in a known format ({error}). "
                    "If the text has an unusual name, give it with --column text=NAME."
                ) from error


def _tweets(path: Path, names: Mapping[str, str]) -> Iterator[Tweet]:
    @cache
    def day_first() -> bool | None:
        orders = {day_comes_first(row.get("timestamp")) for _, row in _rows(path, names)} - {None}
        return orders.pop() if len(orders) == 1 else None

    zeroed = 0
    for number, row in _rows(path, names):
        try:
            # One id may end so by chance; three in a row do not.
            zeroed = zeroed + 1 if _ZEROED.fullmatch(str(row.get("id"))) else 0
            if zeroed == 3 or _ROUNDED.fullmatch(str(row.get("id")).strip()):
                raise ValueError(
                    f"a spreadsheet has rounded the id {row['id']}, and its last digits are lost. "
                    "Start again from the original file, and import the id column as text"
                )
            when = row.pop("timestamp", None)
            yield _tweet(row, timestamp(when, day_first() if is_ambiguous_date(when) else None))
        except ValueError as error:
            raise CorpusforgeError(f"{path}, line {number}: {error}.") from error


def _tweet(row: Row, when: str | None) -> Tweet:
    text = as_text(row.pop("text"))
    text = text if row.pop("is_decoded", False) else decode_entities(text)
    author = as_text(row.pop("author", None)).strip().removeprefix("@") or None
    given = row.pop("id", None)
    tweet_id = digest([author, when, text]) if is_missing(given) else str(given).strip().lstrip("'")
    is_retweet = str(row.pop("is_retweet", "")).lower() in ("true", "1", "yes") or text.startswith("RT @")
    dropped = "retweet" if is_retweet else None if text.strip() else "empty"
    return Tweet(tweet_id, author, when, text, *position(row.pop("lat", None), row.pop("lon", None)), row, dropped)
