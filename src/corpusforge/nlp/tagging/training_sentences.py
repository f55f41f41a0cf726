"""Treebanks' sentences as a model learns from them: masked, and with only the columns that can be trusted."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpusforge.model.records import Token
from corpusforge.nlp.tagging.conllu import checked_words, has_features, written_tokens
from corpusforge.nlp.tagging.treebanks import Treebank

FOLDS = 5
"""Each is a run of a source's sentences, so that it has topics and names of its own, as new text will."""
_MAX_REPEATS = 4
"""The corpus's own gold is repeated until it weighs as much as the treebanks, but no more often than this."""
_NAMELESS_LEMMAS = (None, "@USER", "URL")
"""Some treebanks give them to all handles and links. Any other lemma of a masked word is masked too."""
type Anonymous = Callable[[Sequence[str]], list[str]]
"""Masks a sentence's tokens: a model holds its training words, and is made to be shared."""


class TrainingSentence(NamedTuple):
    words: list[Token]
    """All have a tag. Their `feats` are None only if the source does not give any."""
    fold: int
    has_multiwords: bool
    """Whether its source cuts tokens into words, so that a token left whole means something."""

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def tags(self) -> list[str]:
        return [str(word.upos) for word in self.words]


def _mask(words: list[Token], anonymous: Anonymous) -> None:
    for word, form in zip(words, anonymous([word.form for word in words]), strict=True):
        if form != word.form:
            word.lemma = word.lemma if word.lemma in _NAMELESS_LEMMAS else form
            word.form, word.token = form, word.token and form


def _from_one(treebank: Treebank, anonymous: Anonymous) -> list[TrainingSentence]:
    with_features = has_features(treebank.sentences)
    checked = (checked_words(sentence, with_features) for sentence in treebank.sentences)
    sentences = [words for words in checked if words and all(word.upos for word in words)]
    has_multiwords = any(word.token for words in sentences for word in words)
    for words in sentences:
        _mask(words, anonymous)
    return [
        TrainingSentence(words, FOLDS * number // len(sentences), has_multiwords)
        for number, words in enumerate(sentences)
    ]


def training_set_of(treebanks: Sequence[Treebank], anonymous: Anonymous) -> list[TrainingSentence]:
    """Sentences with an untagged word are left out."""
    others, own = (
        [sentence for one in treebanks if one.is_own_variety == is_own for sentence in _from_one(one, anonymous)]
        for is_own in (False, True)
    )
    return others + own * min(max(len(others) // max(len(own), 1), 1), _MAX_REPEATS)


def as_written(training_set: Sequence[TrainingSentence]) -> list[TrainingSentence]:
    """For a model that leaves della whole: the sentences with such tokens, each with its first word's tag."""
    return [
        one._replace(words=[replace(words[0], form=form, token=None) for form, words in written_tokens(one.words)])
        for one in training_set
        if any(word.token for word in one.words)
    ]
