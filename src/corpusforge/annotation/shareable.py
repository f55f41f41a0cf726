"""Annotation rounds as others may see them."""

import re
from dataclasses import replace
from itertools import groupby

from corpusforge.annotation.gold import Gold, gold_of
from corpusforge.annotation.rounds import Item, Round, Submission, load_rounds
from corpusforge.model.placeholders import EMAIL_MASK
from corpusforge.model.recipe import Recipe
from corpusforge.model.records import Token
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.redaction.hidden import LATIN, Hidden, hide, moved, without_overlaps
from corpusforge.redaction.human_labels import GoldLabel
from corpusforge.redaction.pseudonyms import keyed_post_id, keyed_tweet_id
from corpusforge.store.database import Store
from corpusforge.support.running import Runner

# The masks that a frozen text already has: @u3f09a1c2d4, ip-3f09a1c2d4, hidden@example.invalid
_MASK = re.compile(r"@u[0-9a-f]{10}|ip-[0-9a-f]{10}|hidden@example\.invalid")
# An address whose host alone was masked, as format 1 did after a letter with an accent: josé@u3f09a1c2d4
_HALF_MASKED_EMAIL = re.compile(rf"[{LATIN}.+-]{{0,64}}[À-ɏ]@u[0-9a-f]{{10}}(?:\.[a-z]{{2,9}})*")


def redacted_corpus(store: Store, recipe: Recipe, runner: Runner | None = None) -> RedactedCorpus:
    """With the labels that its rounds have settled."""
    gold = [
        GoldLabel(round_.task, one.item.source_ids[0], one.item.own_text, " ".join(one.submission.labels))
        for round_ in load_rounds(store).values()
        if round_.task != "pos"
        for one in gold_of(round_, recipe.annotation.gold)
    ]
    return RedactedCorpus(store, recipe, gold, runner)


def gold_tags(corpus: RedactedCorpus) -> list[Gold]:
    """Of all rounds, in the same order for a release of texts and one of ids."""
    rounds = [round_ for round_ in shareable_rounds(corpus) if round_.task == "pos"]
    settled = [gold for round_ in rounds for gold in gold_of(round_, corpus.recipe.annotation.gold)]
    return sorted(settled, key=lambda gold: gold.item.id)


def open_rounds(corpus: RedactedCorpus) -> dict[str, Round]:
    """The rounds without their excluded items, and otherwise as their annotators see them."""
    return {
        name: replace(round_, items=[item for item in round_.items if not is_excluded(corpus, item)])
        for name, round_ in load_rounds(corpus.store).items()
    }


def is_excluded(corpus: RedactedCorpus, item: Item) -> bool:
    """Its source may have changed or gone since, so the frozen item is checked too."""
    excluded, is_sentence = corpus.rules.exclusions[item.genre], item.kind == "sentences"
    keyed_id = (keyed_tweet_id if item.kind == "tweets" else keyed_post_id)(corpus.rules.pseudonyms, item.source_ids[0])
    reasons = [
        not corpus.withheld_ids.isdisjoint(item.source_ids),
        excluded.has_id(item.text_id, keyed_id, *item.source_ids),
        item.genre != "article" and excluded.has_author(item.author),  # An article's last editor is not its author.
        excluded.has_passage(item.text, item.own_text, item.fields.get("title"), item.fields.get("page_title")),
        is_sentence and excluded.has_part_of_passage(item.own_text or item.text),
    ]
    return any(reasons)


def shareable_rounds(corpus: RedactedCorpus) -> list[Round]:
    """The same under today's masks. A round may have begun before a handle was known, or with an older version."""
    rounds = list(open_rounds(corpus).values())
    for round_ in rounds:
        round_.items = [_remasked(corpus, round_, item) for item in round_.items]
        if any(item.kind == "tweets" for item in round_.items):  # The sample's order follows from their own ids.
            round_.items.sort(key=lambda item: item.source_ids[0] if corpus.has_ids_only(item.kind) else item.text_id)
    return rounds


def _remasked(corpus: RedactedCorpus, round_: Round, item: Item) -> Item:
    """The item as it may be released. The round's submissions on it are changed to fit."""
    masks, stretches = corpus.rules.masks[item.genre], list[Hidden]()
    if item.own_text is None or masks(item.own_text) != item.text:
        found = [one for one in masks.find(item.text) if not _MASK.fullmatch(item.text, one.start, one.end)]
        found += [Hidden(*match.span(), EMAIL_MASK) for match in _HALF_MASKED_EMAIL.finditer(item.text)]
        stretches = without_overlaps(found)
    result = replace(item, text=hide(item.text, stretches), fields=_shown_fields(corpus, item))
    is_masked = result.text != item.own_text if item.own_text else stretches or _MASK.search(item.text)
    if is_masked and item.kind == "posts":
        result.text_id = keyed_post_id(corpus.rules.pseudonyms, item.source_ids[0])
    if stretches:
        spans = [[token.start, token.end] for token in item.tokens]
        result.sentences = _moved_sentences(item, result.text, _moved_spans(spans, stretches))
        for role in ("annotator", "adjudicator") if round_.task == "pos" else ():
            for submission in round_.submissions.get((item.id, role), {}).values():
                _fit(submission, spans, stretches)
    return result


def _moved_sentences(item: Item, text: str, places: list[tuple[int, int] | None]) -> list[list[Token]]:
    """They keep only their tags. A lemma could give away what is masked now, and a tree could hang on it."""
    sentences, left = [], iter(places)
    for sentence in item.sentences:
        words = []
        for word, span in zip(sentence, left, strict=False):
            if span:
                written = text[span[0] : span[1]]
                form, token = (word.form, written) if written == word.token else (written, None)
                words.append(Token(form, *span, word.upos, word.confidence, token=token))
        sentences.append(words)
    return list(filter(None, sentences))


def _shown_fields(corpus: RedactedCorpus, item: Item) -> dict[str, object]:
    """The few fields that gold files give."""
    shown = {name: item.fields.get(name) for name in ("author_label", "page_id", "revision_id")}
    if item.kind == "tweets":
        columns = corpus.redaction.other_columns.of_tweet(item.fields, corpus.rules.masks["social"])
        shown["variety"] = columns.get("variety")
    return {name: value for name, value in shown.items() if value is not None}


def _moved_spans(spans: list[list[int]], stretches: list[Hidden]) -> list[tuple[int, int] | None]:
    """Of the words under a new mask, the first becomes the mask and the others go."""
    places: list[tuple[int, int] | None] = []
    tokens = [(span, len(list(words))) for span, words in groupby(spans)]
    edges = iter(moved((edge for span, _ in tokens for edge in span), stretches))
    for ((old_start, old_end), words), start, end in zip(tokens, edges, edges, strict=True):
        place = (start, end) if start < end else None
        is_masked = any(one.start < old_end and old_start < one.end for one in stretches)
        places += [place, *[None if is_masked else place] * (words - 1)]
    return places


def _fit(submission: Submission, spans: list[list[int]], stretches: list[Hidden]) -> None:
    if submission.labels:
        places = _moved_spans(submission.offsets or spans, stretches)
        submission.labels = [label for label, span in zip(submission.labels, places, strict=True) if span]
        submission.columns = {}
        submission.offsets = submission.offsets and [list(span) for span in places if span]
