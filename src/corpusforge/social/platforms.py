"""The JSON of Twitter's APIs and archive, of Mastodon and of Bluesky."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.html

from corpusforge.records import Row

_ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'"}
_ENTITY = re.compile("|".join(_ENTITIES))
_OWN_FIELDS = re.compile(
    r"id(_str)?|.*_ids?(_str)?|(full_)?text|created_at|in_reply_to.*|truncated|source|retweeted|favorited|geo|place"
    r"|coordinates|contributors|is_quote_status|possibly_sensitive.*|filter_level|timestamp_ms|reply_settings|author"
)


def decode_entities(text: str) -> str:
    """Twitter escapes these few, once. A general decoder would also change the "&copy=1" in a link."""
    return _ENTITY.sub(lambda entity: _ENTITIES[entity[0]], text) if "&" in text else text


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def posts_in(value: Row) -> Iterator[Row]:
    """The posts of one JSON value, each flat, with our names for what the platform has."""
    if isinstance(value.get("data"), list | dict):
        users = {user["id"]: user for user in _at(value, "includes", "users") or []}
        for tweet in value["data"] if isinstance(value["data"], list) else [value["data"]]:
            yield _twitter({"author": users.get(tweet.get("author_id"))} | tweet)
    elif wrapped := next((key for key in ("statuses", "feed", "posts") if isinstance(value.get(key), list)), None):
        for item in value[wrapped]:
            yield from posts_in(item)
    elif isinstance(value.get("tweet"), dict):
        yield _twitter(value["tweet"])
    elif isinstance(value.get("account"), dict) and "content" in value:
        yield _mastodon(value)
    elif _at(value, "post", "record") or _at(value, "record", "createdAt") or _at(value, "commit", "record"):
        yield _bluesky(value)
    elif _is_twitters(value):
        yield _twitter(value)
    elif not value.keys() <= {"delete", "limit", "meta", "errors", "__twarc"}:  # A stream's notices; an empty page.
        yield value


def _is_twitters(value: Row) -> bool:
    nested = any(
        isinstance(value.get(key), dict | list) for key in ("user", "author", "entities", "referenced_tweets", "geo")
    )
    return (nested or "id_str" in value or "edit_history_tweet_ids" in value) and (
        "text" in value or "full_text" in value
    )


def _twitter(tweet: Row) -> Row:
    longest = _at(tweet, "note_tweet", "text") or _at(tweet, "extended_tweet", "full_text") or tweet.get("full_text")
    point = _at(tweet, "coordinates", "coordinates") or _at(tweet, "geo", "coordinates", "coordinates") or (None, None)
    author = _at(tweet, "user", "screen_name") or _at(tweet, "author", "username")
    kinds = [reference.get("type") for reference in tweet.get("referenced_tweets") or []]
    others = {
        key: item for key, item in tweet.items() if not isinstance(item, dict | list) and not _OWN_FIELDS.fullmatch(key)
    }
    return others | {
        "id": tweet.get("id_str") or tweet.get("id"),
        "author": author or tweet.get("author_id") or _at(tweet, "user", "id_str"),
        "timestamp": tweet.get("created_at"),
        "text": longest or tweet["text"],
        "lon": point[0],
        "lat": point[1],
        "is_retweet": bool(tweet.get("retweeted_status")) or "retweeted" in kinds,
    }


def _mastodon(status: Row) -> Row:
    page = lxml.html.fragment_fromstring(status["content"] or "", create_parent="div")
    for element in page.iter("p", "br"):
        element.tail = "\n" + (element.tail or "")
    return {
        "id": status["id"],
        "author": status["account"].get("acct"),
        "timestamp": status.get("created_at"),
        "text": page.text_content().strip(),
        "lang": status.get("language"),
        "is_retweet": bool(status.get("reblog")),
        "is_decoded": True,
    }


def _bluesky(item: Row) -> Row:
    post = item.get("post") or item.get("commit") or item
    record = post["record"]
    return {
        "id": post.get("uri") or f"at://{item['did']}/{post['collection']}/{post['rkey']}",
        "author": _at(post, "author", "handle") or item.get("did"),
        "timestamp": record.get("createdAt"),
        "text": record.get("text", ""),
        "lang": (record.get("langs") or [None])[0],
        "is_retweet": "Repost" in (_at(item, "reason", "$type") or ""),
        "is_decoded": True,
    }
