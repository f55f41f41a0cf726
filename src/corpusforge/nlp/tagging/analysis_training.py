"""Train the parts of a full model, each on the sentences that have its column."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from corpusforge.model.records import Token
from corpusforge.nlp.tagging.adaptation import Counterparts, in_their_words, tag_examples
from corpusforge.nlp.tagging.analysis import Analysis
from corpusforge.nlp.tagging.crf import Crf
from corpusforge.nlp.tagging.fitting import Example
from corpusforge.nlp.tagging.lemma_training import train_lemmatiser
from corpusforge.nlp.tagging.morphology import Morphology, label_of
from corpusforge.nlp.tagging.multiwords import Splitter
from corpusforge.nlp.tagging.parser import Parser, train_parsers
from corpusforge.nlp.tagging.taggers import full_tagger
from corpusforge.nlp.tagging.training_sentences import TrainingSentence
from corpusforge.nlp.tagging.trees import tree_of
from corpusforge.nlp.tagging.vectors import WordVectors

log = logging.getLogger(__name__)


def _words_analysis(
    training_set: Sequence[TrainingSentence], vectors: WordVectors, counterparts: Counterparts
) -> Analysis:
    """Features and lemmas."""
    analysis = Analysis()
    if with_feats := [one for one in training_set if one.words[0].feats is not None]:
        examples = [
            Example(one.forms, [label_of(word.upos, word.feats) for word in one.words], one.fold)
            for one in (*with_feats, *in_their_words(with_feats, counterparts))
        ]
        analysis.morphology = Morphology.train(
            examples, vectors, len(with_feats) == len(training_set) and not counterparts
        )
    if any(word.lemma for one in training_set for word in one.words):
        # A false pair seldom gives a wrong tag, and always a wrong lemma.
        sure = {word: found for word, found in counterparts.items() if found.is_sure}
        analysis.lemmatiser = train_lemmatiser(training_set, in_their_words(training_set, sure))
    return analysis


def _as_guessed(
    training_set: Sequence[TrainingSentence], with_trees: Sequence[TrainingSentence], vectors: WordVectors
) -> list[list[Token]]:
    """The trees with the tags, features and lemmas of models that have not seen them, mistakes and all."""
    guessed: list[list[Token]] = []
    for fold in sorted({one.fold for one in with_trees}):
        others = [one for one in training_set if one.fold != fold] or training_set
        crf, known = Crf.train(tag_examples(others), vectors), {word.form for one in others for word in one.words}
        analysis = _words_analysis(others, vectors, {})
        sentences = [list(map(replace, one.words)) for one in with_trees if one.fold == fold]
        full_tagger(crf, analysis, {"words": known}).annotate(sentences)
        guessed += sentences
    return guessed


def train_analysis(
    training_set: Sequence[TrainingSentence], vectors: WordVectors, counterparts: Counterparts
) -> Analysis:
    analysis = _words_analysis(training_set, vectors, counterparts)
    if with_multiwords := [one for one in training_set if one.has_multiwords]:
        analysis.splitter = Splitter.train(with_multiwords)
    if with_trees := [one for one in training_set if tree_of(one.words)]:
        analysis.parser = Parser(train_parsers(_as_guessed(training_set, with_trees, vectors)))
    parts = {"lemmas": analysis.lemmatiser, "features": analysis.morphology, "trees": analysis.parser}
    if missing := [name for name, part in parts.items() if not part]:
        log.warning("The training data has no %s, so the model gives none.", " and no ".join(missing))
    return analysis
