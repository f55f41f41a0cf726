"""Train the default tagger, and let untagged text teach it the words of the corpus's own variety."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from corpusforge.nlp.tagging.counterparts import Counterpart, TaggedText, find_counterparts, rewritten
from corpusforge.nlp.tagging.crf import Crf
from corpusforge.nlp.tagging.features import normalised
from corpusforge.nlp.tagging.fitting import Example
from corpusforge.nlp.tagging.retagging import BATCH
from corpusforge.nlp.tagging.training_sentences import FOLDS, TrainingSentence
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Floats, Sentences, lengths_of, numbered
from corpusforge.support.streams import batches

type Counterparts = Mapping[str, Counterpart]
_MAX_TAGGED, _MAX_SELF_TAUGHT = 300_000, 60_000
"""Tokens of the untagged text: those in which counterparts are sought, and those that join the training data."""
_ELSEWHERE = 0.1
"""Added to a tag's count among a word's other occurrences, so that a word with none keeps its own guess."""
_WELL_ATTESTED, _OTHER_VARIETY = 5, 0.02
"""Text is of another variety if counterparts that occur so often make up this share of the treebank. Within one
variety, the pairs differ in topic only, and learning from them costs accuracy."""


def tag_examples(training_set: Sequence[TrainingSentence]) -> list[Example]:
    return [Example(one.forms, one.tags, one.fold) for one in training_set]


def in_their_words(training_set: Sequence[TrainingSentence], counterparts: Counterparts) -> list[TrainingSentence]:
    """The training sentences as the other variety would write them."""
    changed = []
    for one in training_set:
        if (forms := rewritten(one.forms, counterparts)) != one.forms:
            words = [replace(word, form=form) for word, form in zip(one.words, forms, strict=True)]
            changed.append(one._replace(words=words))
    return changed


def _first(sentences: Sentences, tokens: int) -> Sentences:
    return sentences[: int(np.searchsorted(lengths_of(sentences).cumsum(), tokens)) + 1]


def _tagged(crf: Crf, sentences: Sentences) -> TaggedText:
    return TaggedText(sentences, np.vstack(list(map(crf.probabilities, batches(sentences, BATCH)))))


def _of_another_variety(treebank: TaggedText, text: TaggedText, earlier: Counterparts) -> Counterparts:
    found = find_counterparts(treebank, text, earlier)
    attested = {word for word, one in found.items() if one.evidence >= _WELL_ATTESTED}
    share = np.mean([form.lower() in attested for form in chain.from_iterable(treebank.sentences)])
    return found if share >= _OTHER_VARIETY else {}


def _pooled(crf: Crf, text: TaggedText) -> Floats:
    """An unknown word's tag is also judged by the word's other occurrences."""
    words, tokens = numbered(normalised(list(chain.from_iterable(text.sentences))))
    totals = np.zeros((len(words), len(crf.tags)), np.float32)
    np.add.at(totals, tokens, text.tags)
    is_unknown = np.array([word not in crf.scorer.dictionary.entries for word in words])[tokens, None]
    return text.tags * np.where(is_unknown, totals[tokens] - text.tags + _ELSEWHERE, 1)


def _self_taught(crf: Crf, text: TaggedText) -> list[Example]:
    tags = map(crf.tags.__getitem__, _pooled(crf, text).argmax(axis=1))
    sentences = _first(text.sentences, _MAX_SELF_TAUGHT)
    return [
        Example(forms, list(islice(tags, len(forms))), FOLDS * number // len(sentences))
        for number, forms in enumerate(sentences)
    ]


def _as_tagged_text(training_set: Sequence[TrainingSentence], tags: list[str]) -> TaggedText:
    gold = [tags.index(tag) for one in training_set for tag in one.tags]
    return TaggedText([one.forms for one in training_set], np.eye(len(tags), dtype=np.float32)[gold])


def train_crf(training_set: Sequence[TrainingSentence], unlabelled: Sentences) -> tuple[Crf, Counterparts]:
    examples = tag_examples(training_set)
    if not unlabelled:
        return Crf.train(examples, WordVectors()), {}
    vectors = WordVectors.learn([*(one.forms for one in training_set), *unlabelled])
    crf = Crf.train(examples, vectors)
    treebank, text = _as_tagged_text(training_set, crf.tags), _tagged(crf, _first(unlabelled, _MAX_TAGGED))
    if counterparts := _of_another_variety(treebank, text, {}):
        crf = Crf.train(examples + tag_examples(in_their_words(training_set, counterparts)), vectors)
        text = _tagged(crf, text.sentences)
        counterparts = _of_another_variety(treebank, text, counterparts)
    examples += tag_examples(in_their_words(training_set, counterparts)) + _self_taught(crf, text)
    return Crf.train(examples, vectors), counterparts
