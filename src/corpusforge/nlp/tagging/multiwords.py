"""Cut multiword tokens into their words as a treebank does: della into di and la, and darti into dar and ti."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from corpusforge.model.records import Token
from corpusforge.nlp.tagging.conllu import written_tokens
from corpusforge.nlp.tagging.cuts import WHOLE, Cuts, Entry, Words, key_of
from corpusforge.nlp.tagging.ranking import Choice, FeatureWeights, best_of, learn_weights
from corpusforge.nlp.tagging.training_sentences import TrainingSentence


def _written(sentence: TrainingSentence) -> Iterator[tuple[str, Words, Words]]:
    for form, words in written_tokens(sentence.words):
        yield form, tuple(key_of(word.form) for word in words), tuple(str(word.upos) for word in words)


def _entries(training_set: Iterable[TrainingSentence]) -> list[Entry]:
    counts = Counter((key_of(form), words, tags) for one in training_set for form, words, tags in _written(one))
    return [(*token, count) for token, count in counts.items()]


def _as_written(form: str, words: Words) -> list[str]:
    if "’" in form:
        words = tuple(word.replace("'", "’") for word in words)
    if form.isupper() and len(form) > 1:
        return [word.upper() for word in words]
    if form.lower() == "".join(words) and len(form) == len(form.lower()):
        letters = iter(form)
        return ["".join(next(letters) for _ in word) for word in words]
    return [words[0].capitalize() if form[0].isupper() else words[0], *words[1:]]


class Splitter:
    def __init__(self, entries: list[Entry], weights: FeatureWeights) -> None:
        self.entries, self.weights = entries, weights

    @cached_property
    def _cuts(self) -> Cuts:
        """Worked out for the first text: CoNLL-U comes with its words cut."""
        return Cuts(self.entries)

    def __call__(self, sentence: list[Token]) -> list[Token]:
        forms, words = [token.form for token in sentence], list[Token]()
        for place, token in enumerate(sentence):
            candidates = self._cuts.candidates(forms, place)
            if candidates and (cut := best_of(candidates, self.weights)):
                words += (Token(one, token.start, token.end, token=token.form) for one in _as_written(token.form, cut))
            else:
                words.append(token)
        return words

    @classmethod
    def train(cls, training_set: Sequence[TrainingSentence]) -> Splitter:
        choices = []
        for fold in sorted({one.fold for one in training_set}):
            cuts = Cuts(_entries(one for one in training_set if one.fold != fold))
            for tokens in (list(_written(one)) for one in training_set if one.fold == fold):
                forms = [form for form, _, _ in tokens]
                for place, (_, words, _) in enumerate(tokens):
                    right = words if len(words) > 1 else WHOLE
                    if right in (candidates := cuts.candidates(forms, place)):
                        choices.append(Choice(list(candidates.values()), list(candidates).index(right)))
        return cls(_entries(training_set), learn_weights(choices))
