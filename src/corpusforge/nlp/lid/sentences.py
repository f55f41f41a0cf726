"""The language of a sentence in prose that is taken to be in the corpus's language, until it clearly is not."""

from collections.abc import Sequence

import numpy as np

from corpusforge.model.languages import UNDECIDED
from corpusforge.nlp.lid.batch import Batch
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.lid.layers import in_batches
from corpusforge.nlp.lid.screening import START_CHARACTERS
from corpusforge.nlp.text.asides import without_asides

_CLEAR_LEAD = 3.0
"""In log probability. With a smaller lead, the other language is as a rule that of a name or a title."""
_FIRST_LOOK = 120
"""Characters. A sentence that begins with so much of the language is in it."""


def languages_of(ensemble: IdentifierEnsemble, sentences: Sequence[str], expected: Sequence[str]) -> list[str]:
    """`expected` are labels, and may be none. No answer depends on the other sentences."""
    labels: list[str] = []
    bare = map(without_asides, sentences)
    for starts in in_batches((text[:START_CHARACTERS] for text in bare), adapting=False):
        found = [UNDECIDED] * len(starts)
        if expected and ensemble.cheapest:
            found = ensemble.cheap_labels([text[:_FIRST_LOOK] for text in starts])
        if doubtful := [place for place, label in enumerate(found) if label not in expected]:
            judged = _judged(ensemble, Batch([starts[place] for place in doubtful]), expected)
            for place, label in zip(doubtful, judged, strict=True):
                found[place] = label
        labels += found
    return labels


def _judged(ensemble: IdentifierEnsemble, batch: Batch, expected: Sequence[str]) -> list[str]:
    scores = ensemble.scores(batch)
    scores[:, np.isin(ensemble.labels, expected)] += _CLEAR_LEAD
    best = scores.argmax(axis=1).tolist()
    return [ensemble.labels[label] if script else UNDECIDED for label, script in zip(best, batch.scripts, strict=True)]
