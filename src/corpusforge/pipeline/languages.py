"""Give each post or tweet its languages and tiers."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from corpusforge import __version__
from corpusforge.errors import CorpusforgeError
from corpusforge.languages import UNDECIDED
from corpusforge.lid.adapt import MIN_BATCH, MIN_TEXTS
from corpusforge.lid.identifiers import Identifier, default_identifiers, load_identifier
from corpusforge.lid.layers import in_batches, predict
from corpusforge.lid.lessons import choose_lesson
from corpusforge.lid.lexicon import Lexicon
from corpusforge.lid.stack import Stack
from corpusforge.lid.tiers import nested_tiers, paper_tiers, share_of, voters
from corpusforge.recipe import Lid
from corpusforge.records import Row
from corpusforge.store import Store
from corpusforge.teaching import lessons_from

_COLUMNS = ("lang", "share", "tiers", "layers", "spans")
_RESTORE = f"""UPDATE posts SET {", ".join(f"{name} = old.{name}" for name in _COLUMNS)} FROM judged_posts old
               WHERE posts.lang IS NULL AND posts.hash = old.hash AND posts.flag IS old.flag"""
_USABLE = {"posts": "flag IS NULL", "tweets": "dropped IS NULL"}


def identify(store: Store, table: str, language: str | None, options: Lid, *, refit: bool) -> None:
    """What was fitted is kept until the settings change or `refit` is set, so an unchanged text keeps its tier."""
    names = options.identifiers or default_identifiers()
    if options.tiers == "paper" and len(options.identifiers) != 2:
        raise CorpusforgeError('The paper\'s tiers need two identifiers. Set identifiers = ["heliport", "nllb"].')
    if not store.value(f"SELECT 1 FROM {table} LIMIT 1"):
        return

    def identifiers() -> list[Identifier]:
        return [load_identifier(name) for name in names]

    with store.db:
        settings_changed = store.changed("fitting", [language, names, options.teach, options.wikis, options.adapt])
        if refitted := settings_changed or refit:
            store.set("fitted", _fit(store, table, language, identifiers(), options))
        if store.changed("tiers", [__version__, options.tiers]) or refitted:
            store.db.execute(f"UPDATE {table} SET lang = NULL")
        else:
            store.db.execute(_RESTORE)
        store.db.execute("DELETE FROM judged_posts")

    @cache
    def fitted() -> tuple[Stack, Lexicon | bool]:
        models = store.get("fitted")
        return Stack(identifiers(), models["lessons"]), Lexicon(models["absorbed"]) if models["absorbed"] else False

    def judge(rows: list[Row]) -> Iterator[tuple[Any, ...]]:
        stack, adaptation = fitted()
        target = language or UNDECIDED
        layers = voters(stack, target)
        batches = in_batches((row["text"] for row in rows), adapting=False)
        found = (
            one
            for texts in batches
            for one in predict(stack, texts, adaptation=adaptation, words=True, independent=True)
        )
        for row, prediction in zip(rows, found, strict=True):
            if row.get("flag") or not language:
                tiers = []
            elif options.tiers == "paper":
                tiers = paper_tiers(target, prediction, *(identifier.name for identifier in stack.identifiers))
            else:
                tiers = nested_tiers(target, prediction, layers)
            yield prediction.lang, share_of(target, prediction), tiers, prediction.layers, prediction.spans

    store.fill(table, _COLUMNS, "Identifying languages", judge)


def _fit(store: Store, table: str, language: str | None, identifiers: list[Identifier], options: Lid) -> Row:
    lessons = lessons_from(options.wikis, identifiers)
    if options.teach and (own := store.get("source").get("language")):
        sentences = store.column("SELECT text FROM sentences WHERE dropped IS NULL ORDER BY page_id, place")
        if lesson := choose_lesson(own, sentences, identifiers):
            lessons[own] = lesson
    stack = Stack(identifiers, lessons)
    absorbed = {}
    if options.adapt:
        usable = store.column(f"SELECT text FROM {table} WHERE {_USABLE[table]} ORDER BY id")
        texts = next(in_batches(usable, adapting=True), [])
        if len(texts) >= MIN_BATCH:
            labels = [prediction.lang for prediction in predict(stack, texts, adaptation=True)]
            words = Lexicon.count(pair for pair in zip(labels, texts, strict=True) if pair[0] != UNDECIDED).words
            absorbed = {label: counts for label, counts in words.items() if labels.count(label) >= MIN_TEXTS}
    store.set(
        "identifiers",
        {
            "ran": [one.name for one in identifiers],
            "taught": sorted(lessons),
            "voters": voters(stack, language or UNDECIDED),
        },
    )
    return {"lessons": lessons, "absorbed": absorbed}
