"""Identifiers that vote together. One never votes against a language that it does not know."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from corpusforge.model.languages import has_standard_variety, macrolanguage_of, members_of
from corpusforge.nlp.lid.articles import Articles
from corpusforge.nlp.lid.batch import Batch, Scores, log_softmax
from corpusforge.nlp.lid.identifiers import Column, Identifier
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.nlp.lid.model import Model
from corpusforge.nlp.lid.py3langid_layer import Py3langid

type TrainingTexts = Mapping[str, list[str]]
"""Sentences by language."""
type TopLabelsByLayer = dict[str, list[list[str]]]
"""For each layer, each text's top five."""
_CONTACT_LANGUAGES = "eng fra spa ita deu por nld rus ara zho tur pol swe hin ind fas"
"""Those of schools, states and the internet, from which small languages borrow."""
_TOP = 5
"""As in OcWikiDisc."""
_HELD_OUT, _HELD_OUT_PART = 300, 5
"""So many of a language's sentences, a fifth at most, teach nothing and show how well the rest has taught."""
_SECOND_CHOICE = 0.01
"""Two identifiers that each know one language of a script, Tibetan and Dzongkha, are equally sure. The first wins."""
_IMPOSSIBLE = np.float32(-1e4)
"""A log probability below any that an identifier gives, and still a number to add."""


def top_labels(scores: Scores, labels: Sequence[str]) -> list[list[str]]:
    """Each row's best labels. Ties go to the earlier label, whatever else is in the batch."""
    scores, rows, best = scores.copy(), np.arange(len(scores)), []
    for _ in range(min(_TOP, len(labels))):
        best.append(scores.argmax(axis=1))
        scores[rows, best[-1]] = -np.inf
    return np.array(labels, object)[np.stack(best, axis=1)].tolist()


def _columns(identifier: Identifier, training_texts: Mapping[str, Batch]) -> dict[str, Column]:
    return {label: column for label, texts in training_texts.items() if (column := identifier.teach(texts))}


@dataclass
class IdentifierEnsemble:
    identifiers: Sequence[Identifier]
    """Broad identifiers, or one trained model."""
    wikis: TrainingTexts = field(default_factory=dict)
    """Languages that the identifiers are taught from wikis' articles."""
    _taught: dict[int, dict[str, Column]] = field(default_factory=dict)

    @cached_property
    def _named(self) -> set[str]:
        return {label for identifier in self.identifiers for label in identifier.labels}

    @cached_property
    def labels(self) -> list[str]:
        if self.model:  # Its maker chose its labels, even if one is a macrolanguage's code.
            return self.model.labels
        named = self._named
        # Where its members are told apart, a vote for Serbo-Croatian is one for each of them and no answer of its own.
        divided = {code for code in named if not has_standard_variety(code) and len(members_of(code) & named) > 1}
        return sorted((named - divided).union(self.wikis))

    @cached_property
    def votes(self) -> list[dict[str, str]]:
        """For each identifier: the labels that it has a say on, each with its own label that counts for it."""
        votes = []
        for identifier in self.identifiers:
            own = set(identifier.labels)
            through_macro = {label: macro for label in self._named if (macro := macrolanguage_of(label)) in own}
            every = through_macro | {label: label for label in own}
            votes.append({label: str(every[label]) for label in self.labels if label in every})
        return votes

    @property
    def model(self) -> Model | None:
        return self.identifiers[0] if isinstance(self.identifiers[0], Model) else None

    @cached_property
    def lexicon(self) -> Lexicon | None:
        """The words of the languages that were taught or trained."""
        if self.wikis:
            return Lexicon.count((label, text) for label, texts in self.wikis.items() for text in texts)
        return self.model.lexicon if self.model else None

    @property
    def loanword_languages(self) -> list[int]:
        """The labels that may lend a few words to any text. Others must first win a whole sentence of it."""
        lenders = self.labels if self.model else [*self.wikis, *_CONTACT_LANGUAGES.split()]
        return [place for place, label in enumerate(self.labels) if label in lenders]

    @cached_property
    def articles(self) -> dict[str, Articles]:
        held_out = {label: min(len(texts) // _HELD_OUT_PART, _HELD_OUT) for label, texts in self.wikis.items()}
        return {label: Articles(self.wikis[label][n:], Batch(self.wikis[label][:n])) for label, n in held_out.items()}

    def _taught_to(self, identifier: Identifier) -> dict[str, Column]:
        if id(identifier) not in self._taught:
            batches = {label: articles.training_batch for label, articles in self.articles.items()}
            self._taught[id(identifier)] = _columns(identifier, batches)
        return self._taught[id(identifier)]

    def opinions(
        self, batch: Batch, training_texts: TrainingTexts, top_by_layer: TopLabelsByLayer | None = None
    ) -> Iterator[Scores]:
        """Each identifier's scores for all labels, NaN for those it neither knows nor learns here."""
        places = {label: place for place, label in enumerate(self.labels)}
        for identifier, votes in zip(self.identifiers, self.votes, strict=True):
            taught = self._taught_to(identifier)
            if (own := batch.opinions.get(id(identifier))) is None:
                own = batch.opinions[id(identifier)] = identifier.scores(batch)
            if top_by_layer is not None:
                top_by_layer[identifier.name] = top_labels(own, identifier.labels)
            scores = np.full((len(self.labels), len(batch)), np.nan, np.float32)
            columns = {label: column for column, label in enumerate(identifier.labels)}
            scores[[places[label] for label in votes]] = own.T[[columns[label] for label in votes.values()]]
            new = {
                label: Batch(training_texts[label])
                for label in training_texts
                if label not in votes and label not in taught
            }
            for label, column in (taught | _columns(identifier, new)).items():
                scores[places[label]] = np.fmax(scores[places[label]], column(batch)[:, 0])
            yield scores.T

    @property
    def cheapest(self) -> Identifier | None:
        """The one that is quick enough to read every piece of every text."""
        return next((one for one in self.identifiers if isinstance(one, Py3langid)), None)

    def cheap_scores(self, batch: Batch) -> tuple[list[str], Scores]:
        """The labels that it knows or was taught, and its scores for them."""
        [identifier] = filter(None, [self.cheapest])
        taught = self._taught_to(identifier)
        scores, labels = identifier.scores(batch), list(identifier.labels)
        for label, column in taught.items():
            if label in labels:
                scores[:, labels.index(label)] = np.maximum(scores[:, labels.index(label)], column(batch)[:, 0])
            else:
                scores, labels = np.hstack([scores, column(batch)], dtype=np.float32), [*labels, label]
        return labels, scores

    def cheap_labels(self, texts: Sequence[str]) -> list[str]:
        labels, scores = self.cheap_scores(Batch(texts))
        return [labels[best] for best in scores.argmax(axis=1).tolist()]

    def doubts(self, texts: Sequence[str], expected: Sequence[str]) -> list[int]:
        """The places of the texts to which the cheapest identifier gives other labels. Without it, all."""
        if not self.cheapest or not texts:
            return list(range(len(texts)))
        return [place for place, label in enumerate(self.cheap_labels(texts)) if label != expected[place]]

    @cached_property
    def _unknown_to_first(self) -> list[int]:
        known = {*self.votes[0], *self.wikis}
        return [place for place, label in enumerate(self.labels) if label not in known]

    def scores(self, batch: Batch, top_by_layer: TopLabelsByLayer | None = None) -> Scores:
        """The mean log probability of each label, among the identifiers that know it."""
        total = np.zeros((len(batch), len(self.labels)), np.float32, order="F")
        votes = np.zeros(len(self.labels), np.float32)
        for opinion in self.opinions(batch, {}, top_by_layer):
            known = ~np.isnan(opinion[0])
            total[:, known] += log_softmax(opinion[:, known])
            votes += known
        total /= np.maximum(votes, 1)
        total[:, self._unknown_to_first] -= _SECOND_CHOICE
        total[:, votes == 0] = _IMPOSSIBLE
        return np.ascontiguousarray(total)
