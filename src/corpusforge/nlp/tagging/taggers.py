"""Taggers behind one interface."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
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

type Guesses = tuple[list[str], list[float]]
"""A tag and a confidence for each token of some sentences."""
type Guess = Callable[[Sentences], Guesses]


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


def _likeliest(tags: Sequence[str], probabilities: Floats) -> Guesses:
    best = probabilities.argmax(axis=1)
    confidences = probabilities[range(len(best)), best].astype(float).round(3)
    return [tags[place] for place in best.tolist()], confidences.tolist()


def _perceptron(saved: Row) -> Guess:
    perceptron = import_extra("nltk.tag.perceptron", "nltk").PerceptronTagger.decode_json_obj(saved)

    def guess(sentences: Sentences) -> Guesses:
        found = [word for forms in sentences for word in perceptron.tag(list(forms), return_conf=True)]
        return [tag for _, tag, _ in found], [round(float(confidence), 3) for _, _, confidence in found]

    return guess


def _as_shown(sentences: Sequence[list[Token]], rules: Rules) -> tuple[Sentences, dict[str, str]]:
    """The forms with handles and links masked as in training; and by form, the tags that overrule the model's."""
    forms = [[word.form for word in sentence] for sentence in sentences]
    masks, ruled = rules.for_forms(set(chain.from_iterable(forms)))
    return [list(map(masks.get, sentence, sentence, strict=True)) for sentence in forms], ruled


def _put_tags(words: Iterable[Token], guesses: Guesses, ruled: dict[str, str]) -> None:
    for word, tag, confidence in zip(words, *guesses, strict=True):
        word.upos, word.confidence = (ruled[word.form], 1.0) if word.form in ruled else (tag, confidence)


def _trained_tagger(guess: Guess, about: Row) -> Tagger:
    rules = Rules(about.get("words", ()))

    def annotate(sentences: Sequence[list[Token]]) -> None:
        shown, ruled = _as_shown(sentences, rules)
        _put_tags(chain.from_iterable(sentences), guess(shown), ruled)

    return Tagger(annotate, about)


def full_tagger(crf: Crf, analysis: Analysis, about: Row) -> Tagger:
    rules, morphology = Rules(about.get("words", ())), analysis.morphology

    def annotate(sentences: Sequence[list[Token]]) -> None:
        words = list(chain.from_iterable(sentences))
        shown, ruled = _as_shown(sentences, rules)
        probabilities = crf.probabilities(shown)
        if morphology and words:
            scores = morphology.scores(shown)
            _put_tags(words, _likeliest(crf.tags, morphology.with_own_opinion(scores, crf.tags, probabilities)), ruled)
            for word, feats in zip(words, morphology.features(scores, [str(one.upos) for one in words]), strict=True):
                word.feats = feats
        else:
            _put_tags(words, _likeliest(crf.tags, probabilities), ruled)
        analysis.add_lemmas_and_trees(sentences, shown)

    return Tagger(annotate, about, analysis.splitter or list)


def _saved_tagger(path: Path) -> Tagger:
    header, arrays = load_model(path, "tag")
    if header["engine"] == "nltk":
        return _trained_tagger(_perceptron(header["nltk"]), header)
    crf = Crf.loaded(header["crf"], arrays)
    if "analysis" not in header:
        return _trained_tagger(lambda sentences: _likeliest(crf.tags, crf.probabilities(sentences)), header)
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
        return _trained_tagger(lambda sentences: _likeliest(tags, predict(sentences)), about)
    if not Path(name).exists():
        raise CorpusforgeError(
            f"{name} is no tagger. Give a model from `corpusforge tag train`, spacy:NAME or stanza:NAME."
        )
    return _saved_tagger(Path(name))
