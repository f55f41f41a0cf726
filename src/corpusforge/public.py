"""The store's texts as others may see them: masked, and without what the recipe excludes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import cached_property, lru_cache

from corpusforge.annotation.rounds import Round
from corpusforge.languages import UNDECIDED
from corpusforge.privacy import Pseudonyms
from corpusforge.recipe import Recipe
from corpusforge.records import Article, Post, Row
from corpusforge.social.masks import author_pseudonym, harmless_columns, mask_tweet
from corpusforge.store import Store
from corpusforge.tables.texts import extended
from corpusforge.text.splits import split_of

_LANGUAGE = ["lang", "share", "tiers", "layers"]
_TWEET = ["id", "author", "timestamp", "text", "lat", "lon"]


def name_key(name: str) -> str:
    return name.strip().removeprefix("@").replace("_", " ").casefold()


class Public:
    def __init__(self, store: Store, recipe: Recipe) -> None:
        self.store = store
        self.recipe = recipe
        self.is_social = store.get("source")["kind"] == "tweets"
        self.pseudonyms = Pseudonyms(store.get("secret"))
        self.excluded: Counter[str] = Counter()
        self._mask = lru_cache(maxsize=10_000)(self.pseudonyms.mask)
        self._authors = set(map(name_key, recipe.exclude.authors))
        self._ids = set(recipe.exclude.ids)
        self._labels = {name_key(author): label for author, label in recipe.lid.authors.items()}

    @property
    def kinds(self) -> list[str]:
        """The tables that this corpus has; the first is the one that people annotate."""
        content = self.recipe.wiki.content
        return (
            ["tweets"]
            if self.is_social
            else ["posts"] * ("posts" in content) + ["sentences", "articles"] * ("articles" in content)
        )

    @property
    def pretagged_kinds(self) -> list[str]:
        options = self.recipe.tagger
        default = self.kinds[:1] if self.is_social or options.model or options.train else []
        return [kind for kind in self.kinds if kind in (default if options.texts is None else options.texts)]

    @property
    def ids_only(self) -> bool:
        return self.is_social and self.recipe.tweets.release == "ids"

    @property
    def language(self) -> str:
        return self.recipe.lang or str(self.store.get("source").get("language", UNDECIDED))

    def shareable(self, round_: Round) -> Round:
        """The round without its excluded items."""
        items = [
            item
            for item in round_.items
            if not self.is_excluded((item.text_id, *item.source_ids), item.author, item.text)
        ]
        return replace(round_, items=items)

    def text(self, text: str) -> str:
        return mask_tweet(self.pseudonyms, text) if self.is_social else self.pseudonyms.mask(text)

    def author(self, name: str | None) -> str | None:
        return name and (author_pseudonym(self.pseudonyms, name) if self.is_social else self._mask(name))

    def is_excluded(self, ids: tuple[str, ...], author: str | None, *texts: str) -> bool:
        """By a source's or a release's names for them."""
        if not self._ids.isdisjoint(ids) or (self._authors and self._is_excluded_author(author)):
            return True
        return any(part in text for part in self.recipe.exclude.texts for text in texts)

    def _is_excluded_author(self, name: str | None) -> bool:
        return name is not None and not self._authors.isdisjoint({name_key(name), name_key(self.author(name) or "")})

    def _editor(self, name: str | None) -> str | None:
        return None if self._authors and self._is_excluded_author(name) else self.author(name)

    def _author_label(self, name: str | None) -> Row:
        if not self._labels:
            return {}
        known = (self._labels.get(name_key(key or "")) for key in (name, self.author(name)))
        return {"author_label": next(filter(None, known), None)}

    def columns(self, kind: str) -> list[str]:
        label = list(self._author_label(None))
        return {
            "posts": [field.name for field in fields(Post)] + _LANGUAGE + label,
            "articles": [field.name for field in fields(Article)],
            "sentences": ["id", "page_id", "title", "revision_id", "author", "text", "url", "split"],
            "tweets": list(extended(dict.fromkeys(self._extra), dict.fromkeys(_TWEET + _LANGUAGE + label))),
        }[kind]

    def rows(self, kind: str, wanted: Callable[[str], object] | None = None) -> Iterator[tuple[Row, Row]]:
        """Each public row, with the store's own; if `wanted` is given, those whose text it accepts."""
        query, convert = {
            "posts": ("SELECT * FROM posts ORDER BY page_id, place", self._post),
            "articles": ("SELECT * FROM articles ORDER BY page_id", self._article),
            "sentences": (
                "SELECT s.id, page_id, title, revision_id, contributor AS author, s.text, url, tagged, a.id AS article "
                "FROM sentences s JOIN articles a USING (page_id) WHERE dropped IS NULL ORDER BY page_id, place",
                self._sentence,
            ),
            # In a file's order, the neighbours of one known tweet would give away the others.
            "tweets": ("SELECT * FROM tweets WHERE dropped IS NULL ORDER BY public_id(id)", self._tweet),
        }[kind]
        self.store.db.create_function("public_id", 1, self.tweet_id)
        self.excluded[kind] = 0
        can_exclude = any(self.recipe.exclude.model_dump().values())
        has_authors, columns = kind in ("posts", "tweets"), self.columns(kind)
        for own in self.store.rows(query):
            if wanted and not wanted(own["text"]):
                continue
            row = convert({**own, "text": self.text(own["text"])})
            ids = own["id"], row["id"], own.get("article", "")
            if can_exclude and self.is_excluded(ids, own["author"] if has_authors else None, own["text"], row["text"]):
                self.excluded[kind] += 1
            else:
                yield {name: row[name] for name in columns}, own

    def _post(self, row: Row) -> Row:
        row |= self._author_label(row["author"])
        for name in ("page_title", "heading", "author", "url", "unread_timestamp"):
            row[name] = row[name] and self._mask(row[name])
        return row | {"page_contributor": self._editor(row["page_contributor"])}

    def _article(self, row: Row) -> Row:
        if row["gaps"]:  # Masks change lengths.
            text = self.store.value("SELECT text FROM articles WHERE page_id = ?", row["page_id"])
            if text != row["text"]:
                row["gaps"] = [gap | {"offset": len(self.text(text[: gap["offset"]]))} for gap in row["gaps"]]
        row["gaps"] = [gap | {"template": self._mask(gap["template"])} for gap in row["gaps"]]
        row["omitted"] = list(map(self._mask, row["omitted"]))
        return row | {
            "title": self._mask(row["title"]),
            "url": self._mask(row["url"]),
            "contributor": self._editor(row["contributor"]),
        }

    def _sentence(self, row: Row) -> Row:
        row["split"] = self._split(row["page_id"] if self.recipe.splits.by == "page" else row["author"])
        row["title"], row["url"], row["author"] = (
            self._mask(row["title"]),
            self._mask(row["url"]),
            self._editor(row["author"]),
        )
        return row

    @cached_property
    def _split(self) -> Callable[[object], str]:
        return lru_cache(maxsize=1000)(lambda group: split_of(group, self.recipe.splits))

    def tweet_id(self, own_id: str) -> str:
        return self.pseudonyms("t", own_id, size=8)

    @cached_property
    def _extra(self) -> list[str]:
        if self.recipe.tweets.keep is not None:
            return self.recipe.tweets.keep
        return harmless_columns(
            self.store.db.execute("SELECT author, extra FROM tweets WHERE dropped IS NULL ORDER BY rowid")
        )

    def _tweet(self, row: Row) -> Row:
        grid = self.recipe.tweets.grid
        extra = {name: row["extra"].get(name) for name in self._extra}
        extra = {name: self.text(value) if isinstance(value, str) else value for name, value in extra.items()}
        public = {name: row[name] for name in _TWEET + _LANGUAGE} | self._author_label(row["author"])
        public |= {"id": self.tweet_id(row["id"]), "author": self.author(row["author"])}
        public |= {name: round(round(row[name] / grid) * grid, 4) for name in ("lat", "lon") if row[name] is not None}
        return extended(extra, public)
