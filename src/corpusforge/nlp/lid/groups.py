"""Groups of texts that are alike. A language that no layer knows shows as a group that is unlike the articles."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from corpusforge.nlp.lid.adapt import leave_one_out
from corpusforge.nlp.lid.batch import Batch, Labels, Scores, by_label, log_softmax
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.support.digests import digest

_MAX_GROUPS, _TEXTS_PER_GROUP, _SMALLEST = 16, 15, 4
"""More groups than languages do no harm, since each is judged alone. Too small a group has nothing to judge."""
_DIRECTIONS = 10
"""Room for as many languages. More directions mostly tell topics apart."""
_ROUNDS = 4
"""Little moves after these."""
_BACKGROUND, _SHARPNESS = 0.1, 2.5
"""How much of all texts smooths a group's counts, and the scale of the evidence: best on the calibration wikis."""
_TELLING_WORDS = 15
"""So many fit into the start that a member is cut to, and seldom open two different texts."""


@dataclass
class Groups:
    lexicon: Lexicon
    """The groups' words. Their labels are their numbers."""
    members: dict[str, int]
    """The group of each text that they were made from, by its digest, so that no text vouches for itself."""

    @classmethod
    def among(cls, batch: Batch, first_labels: Labels) -> Groups:
        """`first_labels` are the identifiers' opinions."""
        keys, batch = _keys(batch), batch.spaced
        labels = _first_groups(batch, first_labels)
        for _ in range(_ROUNDS):
            labels = _without_small_groups(labels)
            counts = by_label(labels, int(labels.max()) + 1, batch.features).toarray().T
            sizes = np.bincount(labels[labels >= 0])
            labels = _log_chances(batch, labels, counts, counts.sum(axis=0), sizes).argmax(axis=1)
        found = zip(_without_small_groups(labels).tolist(), keys, batch.texts, strict=True)
        members = {key: (label, text) for label, key, text in found if label >= 0}
        lexicon = Lexicon.count((f"{label:04}", text) for label, text in members.values())
        numbers = {int(label): number for number, label in enumerate(lexicon.labels)}
        return cls(lexicon, {key: numbers[label] for key, (label, _) in members.items()})

    @cached_property
    def sizes(self) -> Labels:
        return np.bincount(list(self.members.values()))

    def own(self, batch: Batch) -> Labels:
        """Each text's group if it is a member, and otherwise -1."""
        return np.array([self.members.get(key, -1) for key in _keys(batch)], np.intp)

    def chances(self, batch: Batch) -> Scores:
        """How likely each text is to belong with each group."""
        counts, totals = self.lexicon.counts(batch.spaced), self.lexicon.totals
        return np.exp(_log_chances(batch.spaced, self.own(batch), counts, totals, self.sizes))


def _keys(batch: Batch) -> list[str]:
    """Texts that begin with the same words are one member, or each would vouch for the other."""
    return [digest(" ".join(words[:_TELLING_WORDS])) for words in batch.words]


def _log_chances(batch: Batch, own: Labels, counts: Scores, totals: Scores, sizes: Labels) -> Scores:
    floor = (_BACKGROUND * counts.sum(axis=1) / totals.sum() + 1e-7).astype(np.float32)
    likelihoods = leave_one_out(batch.features, own, counts, np.maximum(totals, 1), floor)
    return log_softmax(_SHARPNESS * likelihoods / batch.mass[:, None] ** 0.25 + np.log(sizes, dtype=np.float32))


def _first_groups(batch: Batch, first_labels: Labels) -> Labels:
    """k-means along the directions in which the texts differ most, cut again where the identifiers differ."""
    count = min(len(batch) // _TEXTS_PER_GROUP, _MAX_GROUPS)
    if count < 2 or batch.features.shape[1] <= _DIRECTIONS:
        return np.unique(first_labels, return_inverse=True)[1]
    from scipy.cluster.vq import kmeans2
    from scipy.sparse.linalg import svds

    rows: csr_array = batch.features.sqrt()
    rows.data /= np.repeat(np.sqrt(batch.mass), np.diff(rows.indptr))
    left, strengths, _ = svds(rows, _DIRECTIONS, rng=0)
    points = left * strengths
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-9
    starts = points[np.random.default_rng(0).choice(len(points), count, replace=False)]
    with warnings.catch_warnings(action="ignore"):  # Of a group that ends up empty.
        nearest = kmeans2(points, starts, minit="matrix")[1]
    return np.unique(nearest * (first_labels.max() + 1) + first_labels, return_inverse=True)[1]


def _without_small_groups(labels: Labels) -> Labels:
    """Numbered anew, with -1 for the texts of the groups that go. The largest always stays."""
    sizes = np.bincount(labels)
    kept = sizes >= np.minimum(_SMALLEST, sizes.max())
    return np.where(kept[labels], kept.cumsum()[labels] - 1, -1)
