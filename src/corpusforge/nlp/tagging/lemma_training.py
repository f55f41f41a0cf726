"""Teach the lemmatiser to choose, on words that its lexicon has not seen and on respelt ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from corpusforge.nlp.tagging.lemmas import Entry, Lemmatiser, Lexicon, Word, has_room_to_vary
from corpusforge.nlp.tagging.ranking import Choice, learn_weights
from corpusforge.nlp.tagging.respelling import in_a_dialect
from corpusforge.nlp.tagging.training_sentences import TrainingSentence

_MAX_CHOICES = 8000
"""In a fold. More would cost time, and teach little more."""
_RESPELT_WEIGHT = 0.15
"""A respelt word against a new one. More would take new words for known ones, and less the other way round."""


def _entries(training_set: Sequence[TrainingSentence]) -> list[Entry]:
    counts = Counter(
        (word.form, str(word.upos), word.feats or "", word.lemma)
        for one in training_set
        for word in one.words
        if word.lemma
    )
    return [(*word, count) for word, count in counts.items()]


def _choices(lexicon: Lexicon, held_out: list[Entry], random: Random) -> Iterator[Choice]:
    for form, upos, feats, lemma, count in random.sample(held_out, min(len(held_out), _MAX_CHOICES)):
        word, weight = Word(form, upos, feats), 1.0
        if lexicon.known(word) and form.isalpha() and upos != "PROPN":
            word, weight = (
                word._replace(form=in_a_dialect(form, has_room_to_vary(word), random)),
                _RESPELT_WEIGHT * count**0.5,
            )
        if not lexicon.known(word) and lemma in (candidates := lexicon.candidates(word)):
            yield Choice(list(candidates.values()), list(candidates).index(lemma), weight)


def train_lemmatiser(training_set: Sequence[TrainingSentence], variants: Sequence[TrainingSentence]) -> Lemmatiser:
    """`variants` are the training sentences in another variety's words. They only add to the lexicon."""
    random, choices = Random(0), list[Choice]()
    for fold in sorted({one.fold for one in training_set}):
        lexicon = Lexicon(_entries([one for one in training_set if one.fold != fold]))
        choices += _choices(lexicon, _entries([one for one in training_set if one.fold == fold]), random)
    entries = _entries(training_set)
    known = {(form, upos) for form, upos, *_ in entries}
    return Lemmatiser(entries + [one for one in _entries(variants) if one[:2] not in known], learn_weights(choices))
