"""Taggers behind one interface."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.records import Row, Token
from corpusforge.nlp.tagging.crf import Crf
from corpusforge.nlp.tagging.outside_taggers import Annotate, spacy_tagger, stanza_tagger
from corpusforge.nlp.tagging.rules import Rules, certain_tag
from corpusforge.nlp.tagging.word_types import Floats, Sentences
from corpusforge.support.model_files import load_model

if TYPE_CHECKING:
    from corpusforge.nlp.tagging.analysis import Analysis

Guess = Callable[[Sentences], tuple[list[str], list[float]]]
"""A tag and a confidence for each token of the sentences."""


@dataclass(frozen=True)
class Tagger:
    annotate: Annotate
    """It keeps the words that it is given."""
    about: Row = field(default_factory=dict)
    """What is known of its training: the `words` that it saw, and its `sources`."""
    words_of: Callable[[list[Token]], list[Token]] = list
    """A sentence's tokens, with the multiword ones cut if the tagger knows how."""


def _tag_what_is_certain(sentences: Sequence[list[Token]]) -> None:
    for word in chain.from_iterable(sentences):
        word.upos = certain_tag(word.form)
        word.confidence = 1.0 if word.upos else None


def _likeliest(tags: Sequence[str], probabilities: Callable[[Sentences], Floats]) -> Guess:
    def guess(sentences: Sentences) -> tuple[list[str], list[float]]:
        rows = probabilities(sentences)
        best = rows.argmax(axis=1)
        return [tags[place] for place in best.tolist()], rows[range(len(rows)), best].astype(float).round(3).tolist()

    return guess


def _perceptron(saved: Row) -> Guess:
    perceptron = import_extra("nltk.tag.perceptron", "nltk").PerceptronTagger.decode_json_obj(saved)

    def guess(sentences: Sentences) -> tuple[list[str], list[float]]:
        found = [word for forms in sentences for word in perceptron.tag(list(forms), return_conf=True)]
        return [tag for _, tag, _ in found], [round(float(confidence), 3) for _, _, confidence in found]

    return guess


def _trained_tagger(guess: Guess, about: Row, analysis: Analysis | None = None) -> Tagger:
    rules = Rules(about.get("words", ()))

    def annotate(sentences: Sequence[list[Token]]) -> None:
        forms = [[word.form for word in sentence] for sentence in sentences]
        masks, ruled = rules.for_forms(set(chain.from_iterable(forms)))
        shown = [list(map(masks.get, sentence, sentence, strict=True)) for sentence in forms]
        for word, tag, confidence in zip(chain.from_iterable(sentences), *guess(shown), strict=True):
            word.upos, word.confidence = (ruled[word.form], 1.0) if word.form in ruled else (tag, confidence)
        if analysis:
            analysis.fill(sentences, shown)

    return Tagger(annotate, about, analysis.splitter if analysis and analysis.splitter else list)


def full_tagger(crf: Crf, analysis: Analysis, about: Row) -> Tagger:
    probabilities = partial(analysis.morphology.tag_probabilities, crf) if analysis.morphology else crf.probabilities
    return _trained_tagger(_likeliest(crf.tags, probabilities), about, analysis)


def _saved_tagger(path: Path) -> Tagger:
    header, arrays = load_model(path, "tag")
    if header["engine"] == "nltk":
        return _trained_tagger(_perceptron(header["nltk"]), header)
    crf = Crf.loaded(header["crf"], arrays)
    if "analysis" not in header:
        return _trained_tagger(_likeliest(crf.tags, crf.probabilities), header)
    from corpusforge.nlp.tagging.analysis import Analysis

    return full_tagger(crf, Analysis.loaded(header["analysis"], arrays, crf.scorer.vectors), header)


def load_tagger(name: str | Path | None) -> Tagger:
    if name is None:
        return Tagger(_tag_what_is_certain)
    engine, _, rest = str(name).partition(":")
    if rest and engine in ("spacy", "stanza"):
        return Tagger((spacy_tagger if engine == "spacy" else stanza_tagger)(rest))
    if Path(name, "config.json").exists():
        from corpusforge.nlp.tagging.transformer import load_transformer

        predict, tags, about = load_transformer(Path(name))
        return _trained_tagger(_likeliest(tags, predict), about)
    if not Path(name).exists():
        raise CorpusforgeError(
            f"{name} is no tagger. Give a model from `corpusforge tag train`, spacy:NAME or stanza:NAME."
        )
    return _saved_tagger(Path(name))
