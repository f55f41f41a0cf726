"""Hide what would lead from a released tweet to its author."""

import re
from collections.abc import Iterable

from corpusforge.privacy import Pseudonyms
from corpusforge.records import Row

# Mastodon's handles name a server, and Bluesky's are domains. A bare full stop may be the end of a sentence.
_MENTION = re.compile(
    r"(?<![A-Za-z0-9_])[@＠]((?:[\w-]+\.)+(?:social|com|net|org|app|io|dev)\b|\w+(?:(?:[.-]\w+)*@[\w-]+(?:\.[\w-]+)+)?)"
)
_PERSONAL_LINK = re.compile(
    r"(?:https?://)?(?<![\w.])(?:(?:\w+\.)?(?:t\.co|twitter\.com|x\.com|bsky\.app)/|[\w.-]{1,80}/(?:@|users/))[\w/@.:%?=&-]*[\w/]"
)
LINK_MASK = "https://example.invalid/hidden"
_IDENTIFYING_NAME = re.compile(
    r"(?:^|[^a-z])u?ids?(?:[^a-z]|$)|user|name|author|handle|screen|account|ur[il]|link|mail|phone|addr|text|mention|bio"
    r"|reply|location|geo|coord|^lat|^lon|^[xy]$|count$|original"
)
_IDENTIFYING_VALUE = re.compile(r"\d{7}|\d[.,]\d{3}|@|://|.{60}|[\[{]", re.DOTALL)
_MAX_CATEGORIES = 1000


def author_pseudonym(pseudonyms: Pseudonyms, handle: str) -> str:
    return pseudonyms("u", handle)


def mask_tweet(pseudonyms: Pseudonyms, text: str) -> str:
    """Every pseudonym is equally long, so offsets into the result do not depend on the secret."""
    if "/" in text:
        text = _PERSONAL_LINK.sub(LINK_MASK, text)
    if "@" in text or "＠" in text:
        text = _MENTION.sub(lambda mention: "@" + author_pseudonym(pseudonyms, mention[1]), text)
    return pseudonyms.mask(text)


def harmless_columns(rows: Iterable[tuple[str | None, Row]]) -> list[str]:
    """Of (author, other columns), the columns that hold categories, and so cannot point to one tweet or person."""
    values: dict[str, set[str] | None] = {}
    for author, extra in rows:
        for name, value in extra.items():
            seen = values.setdefault(name, set())
            if seen is None or (text := str(value)) in seen:
                continue
            seen.add(text)
            if text == author or len(seen) > _MAX_CATEGORIES or _IDENTIFYING_VALUE.search(text):
                values[name] = None
    spaced = {name: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in values}
    return [name for name, seen in values.items() if seen is not None and not _IDENTIFYING_NAME.search(spaced[name])]
