"""Tokenise and pre-tag the store's texts, as they will be released: masked."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

from corpusforge import __version__
from corpusforge.annotation.gold import gold_of, tagged_sentences
from corpusforge.digests import checksum, digest
from corpusforge.public.corpus import Public
from corpusforge.public.rounds import shareable_rounds
from corpusforge.records import Row
from corpusforge.tagging.apply import Pretagger
from corpusforge.tagging.conllu import Block, block_of
from corpusforge.tagging.taggers import load_tagger
from corpusforge.tagging.tokenizers import load_tokenizer
from corpusforge.tagging.training import MAX_UNLABELLED, train_tagger
from corpusforge.tagging.treebanks import read_source
from corpusforge.text.conventions import conventions

_NEVER_RELEASED = ("retweet", "gap", "too short")
"""A duplicate is tagged: it takes the first one's place when that goes."""


def _gold_blocks(public: Public) -> list[Block]:
    rounds = [round_ for round_ in shareable_rounds(public) if round_.task == "pos"]
    settled = [gold for round_ in rounds for gold in gold_of(round_, public.recipe.annotation.gold)]
    settled.sort(key=lambda gold: gold.item.id)  # The same for a release of texts and one of ids.
    return [block_of(sentence, {}) for gold in settled for sentence in tagged_sentences(gold.item, gold.verdict)]


def tagger_inputs(public: Public) -> str:
    """Changes whenever the pre-tags would."""
    options = public.recipe.tagger
    files = [checksum(Path(name)) for name in (*options.train, options.model or "") if Path(name).is_file()]
    gold = list(map(str, _gold_blocks(public))) if options.gold and not options.model else []
    unseen = list(map(str, public.exclusion_entries)) if options.unlabelled else []
    settings = [options.model_dump(), public.recipe.tokenizer.model_dump(), public.language]
    return digest([__version__, settings, public.store.get("habits"), files, gold, unseen])


def pretagger_for(public: Public) -> Pretagger:
    """The recipe's tagger. One that has to be trained is kept beside the store until its inputs change."""
    recipe, store, options = public.recipe, public.store, public.recipe.tagger
    habits = store.get("habits")
    tokenize = load_tokenizer(recipe.tokenizer.engine, public.language, recipe.tokenizer.exceptions, habits)
    rules = conventions(public.language).with_habits(habits)
    gold = _gold_blocks(public) if options.gold and not options.model else []
    model: str | Path | None = options.model
    if not model and (options.train or gold):
        model = store.folder / f"tagger-{tagger_inputs(public)}.model"
        if not model.exists():
            for outdated in store.folder.glob(f"tagger-{'[0-9a-f]' * 16}.model"):
                outdated.unlink()
            sources = [
                *map(read_source, options.train),
                *([(gold, {"name": "this corpus's gold", "licence": None})] if gold else []),
            ]
            split = Pretagger(rules, tokenize, load_tagger(None)[0]).split
            rows = islice(public.rows(public.kinds[0]), MAX_UNLABELLED) if options.unlabelled else ()
            unlabelled = [[token.form for token in sentence] for row, _ in rows for sentence in split(row["text"])]
            train_tagger(model, sources, language=public.language, unlabelled=unlabelled)
    tagger, about = load_tagger(model)
    with store.db:
        store.set("tagger", {"model": options.model and Path(options.model).name, "sources": about.get("sources", [])})
    return Pretagger(rules, tokenize, tagger)


def pretag(public: Public) -> None:
    store, load = public.store, cache(lambda: pretagger_for(public))

    def tag(kind: str, rows: list[Row]) -> Iterator[list[object]]:
        masks = public.masks(kind)
        texts = ["" if row.get("dropped") in _NEVER_RELEASED else masks(row["text"]) for row in rows]
        return (
            [[[(token.start, token.end, token.upos, token.confidence) for token in sentence] for sentence in sentences]]
            for sentences in load()(texts)
        )

    for kind in public.pretagged_kinds:
        with store.db:
            if store.changed(f"tags of {kind}", [tagger_inputs(public), public.masks(kind).fingerprint]):
                store.db.execute(f"UPDATE {kind} SET tagged = NULL")
        store.fill(kind, ["tagged"], f"Tagging {kind}", partial(tag, kind))
