"""Train a tagger with any engine."""

import random
from collections.abc import Sequence
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.adaptation import train_crf
from corpusforge.nlp.tagging.analysis_training import train_analysis
from corpusforge.nlp.tagging.parser import udpipe
from corpusforge.nlp.tagging.training_sentences import Anonymous, TrainingSentence, as_written, training_set_of
from corpusforge.nlp.tagging.treebanks import Treebank
from corpusforge.nlp.tagging.word_types import Sentences
from corpusforge.support.model_files import Arrays, check_model_name, save_model

MAX_UNLABELLED = 50_000
"""Texts. More would cost more time than they gain accuracy."""


def _crf(training_set: Sequence[TrainingSentence], unlabelled: Sentences, full: bool) -> tuple[Row, Arrays]:
    crf, counterparts = train_crf(training_set, unlabelled)
    header, arrays = crf.saved()
    if not full:
        return {"crf": header}, arrays
    more_header, more_arrays = train_analysis(training_set, crf.scorer.vectors, counterparts).saved()
    return {"crf": header, "analysis": more_header}, {**arrays, **more_arrays}


def _perceptron(sentences: Sentences, labels: Sentences) -> Row:
    tagger = import_extra("nltk.tag.perceptron", "nltk").PerceptronTagger(load=False)
    state = random.getstate()
    random.seed(0)  # NLTK shuffles with the global generator.
    tagger.train([list(zip(forms, tags, strict=True)) for forms, tags in zip(sentences, labels, strict=True)])
    random.setstate(state)
    return {"nltk": tagger.encode_json_obj()}


def _check_settings(engine: str, unlabelled: Sentences, full: bool) -> None:
    if engine not in ("crf", "nltk", "transformer"):
        raise CorpusforgeError(
            f"{engine} cannot be trained here. Use crf, nltk or transformer; others are given as --model."
        )
    if unlabelled and engine != "crf":
        raise CorpusforgeError("Only the crf engine learns from unlabelled text. Leave out one of the two.")
    if full and engine != "crf":
        raise CorpusforgeError("Only the crf engine makes a full model. Leave out --full or --engine.")
    if full:
        udpipe()  # Say that it is missing now, not after minutes of training.


def train_tagger(
    path: Path,
    sources: Sequence[Treebank],
    *,
    language: str,
    anonymous: Anonymous,
    engine: str = "crf",
    full: bool = False,
    unlabelled: Sentences = (),
    base: str | None = None,
    epochs: int = 5,
) -> Row:
    _check_settings(engine, unlabelled, full)
    training_set = training_set_of(sources, anonymous)
    if not training_set:
        raise CorpusforgeError(
            "The training data has no sentence whose words all have a UPOS tag. Give tagged CoNLL-U."
        )
    check_model_name(path)
    training_set += [] if full else as_written(training_set)
    sentences, labels = [one.forms for one in training_set], [one.tags for one in training_set]
    words = sorted({form for sentence in sentences for form in sentence})
    about = {"language": language, "sources": [source.about for source in sources], "words": words}
    if engine == "crf":
        header, arrays = _crf(training_set, list(map(anonymous, unlabelled)), full)
        save_model(path, "tag", about | {"engine": engine} | header, arrays)
    elif engine == "nltk":
        save_model(path, "tag", about | {"engine": engine} | _perceptron(sentences, labels), {})
    else:
        from corpusforge.nlp.tagging.transformer import train_transformer

        train_transformer(path, sentences, labels, base, epochs, about)
    return about
