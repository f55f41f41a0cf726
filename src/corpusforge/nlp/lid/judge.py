"""The calibrated chance that a text is in one of a corpus's languages."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.lid.articles import Articles
from corpusforge.nlp.lid.batch import Batch, Labels
from corpusforge.nlp.lid.evidence import Floats, GroupEvidence, Signs, chances_from, sureness, weights_for
from corpusforge.nlp.lid.groups import Groups
from corpusforge.nlp.lid.witnesses import Witnesses

_CONFUSED_SHARE = 0.15
"""A rival that the identifiers give so much of the language's own text to is one that they cannot tell from it."""


@dataclass
class Judge:
    """For one taught language, or for all those of the corpus that were not taught. Call `fit` or `restore` first."""

    witnesses: Witnesses
    articles: Articles | None
    trust: list[list[float]] = field(init=False)
    evidence: GroupEvidence = field(init=False)
    confusions: dict[str, float] = field(init=False)
    """The rivals that the identifiers cannot tell from the language, each with the share of it that it gets."""

    def fit(self, groups: Groups, members: Batch, first_labels: Labels) -> None:
        """`members` are the texts that the groups were made from, and `first_labels` the identifiers' answers."""
        own = groups.own(members)
        self.trust = self.witnesses.trust(self.articles.held_out if self.articles else None)
        self.evidence = self._evidence_of(groups, members, own)
        in_language = (own >= 0) * (self.group_chances[own] > 0.5) * sureness(members.spaced.mass)
        shares = np.bincount(first_labels, in_language) / np.maximum(in_language.sum(), 1)
        labels, allies = self.witnesses.ensemble.labels, {*self.witnesses.labels, *self.witnesses.neutral}
        found = {labels[place]: float(shares[place]) for place in np.flatnonzero(shares >= _CONFUSED_SHARE)}
        self.confusions = {label: share for label, share in found.items() if label not in allies}

    def saved(self) -> Row:
        arrays = {name: value.tolist() for name, value in vars(self.evidence).items() if name != "means"}
        means = {name: value.tolist() for name, value in self.evidence.means.items()}
        return {"trust": self.trust, "confusions": self.confusions, "means": means, "groups": arrays}

    def restore(self, saved: Row) -> None:
        means, arrays = ({name: np.array(value) for name, value in saved[key].items()} for key in ("means", "groups"))
        self.trust, self.confusions, self.evidence = saved["trust"], saved["confusions"], GroupEvidence(means, **arrays)

    def signs_of(self, batch: Batch) -> Signs:
        objection, approval = self.witnesses.votes(batch, self.trust)
        ngram_fit, word_fit = self.articles.fits(batch) if self.articles else np.zeros((2, len(batch)))
        signs = {"objection": objection, "approval": approval, "ngram_fit": ngram_fit, "word_fit": word_fit}
        return signs | {"words": batch.spaced.mass}

    def _evidence_of(self, groups: Groups, members: Batch, own: Labels) -> GroupEvidence:
        signs = self.signs_of(members)
        shares = (own == np.arange(len(groups.sizes))[:, None]) * sureness(signs.pop("words"))
        totals, words, articles = shares.sum(axis=1), list(groups.lexicon.words.values()), self.articles
        return GroupEvidence(
            means={name: shares @ values / np.maximum(totals, 1e-9) for name, values in signs.items()},
            weights=totals,
            vocabularies=np.array(list(map(len, words)), float),
            overlaps=np.array([articles.overlap(counts) if articles else 0 for counts in words]),
            usual_overlaps=np.array([articles.usual_overlap(sum(one.values())) if articles else 1 for one in words]),
        )

    @cached_property
    def group_chances(self) -> Floats:
        return self.evidence.chances(weights_for(self.articles is not None))

    def chances(self, batch: Batch, belonging: Floats) -> Floats:
        """`belonging` has each text's chance of each group."""
        signs = self.evidence.text_signs(self.signs_of(batch), belonging, self.group_chances)
        return chances_from(signs, weights_for(self.articles is not None)["text"])
