"""Choose the sentences of a wiki that teach its language."""

import heapq
from collections.abc import Iterable, Sequence

from corpusforge.nlp.lid.batch import Batch
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.lid.identifiers import Identifier
from corpusforge.nlp.lid.layers import in_batches
from corpusforge.support.digests import digest

MIN_SENTENCES, MAX_SENTENCES = 30, 15_000
"""Fewer teach nothing that can be checked, and more add no word that the identifiers would keep."""
_SHORTEST = 16
"""Characters. A shorter sentence is as a rule a caption or a name."""


def _is_prose(sentence: str) -> bool:
    """Lists of names, titles and figures teach nothing."""
    initials = "".join([word[0] for word in sentence.split()])
    names_and_figures = sum(map(str.isupper, initials)) + sum(map(str.isdigit, initials))
    return len(sentence) >= _SHORTEST and 2 * names_and_figures <= len(initials)


def choose_training_text(language: str, sentences: Iterable[str], identifiers: Sequence[Identifier]) -> list[str]:
    """A sample of deduplicated sentences, less quotations and untranslated text; empty if too little is left."""
    sample = heapq.nsmallest(MAX_SENTENCES, filter(_is_prose, sentences), key=digest)
    if len(sample) < MIN_SENTENCES:
        return []
    ensemble = IdentifierEnsemble(identifiers, {language: sample})
    foreign = {place for place in ensemble.loanword_languages if ensemble.labels[place] != language}
    doubtful = [sample[place] for place in ensemble.doubts(sample, [language] * len(sample))]
    labels = [
        label
        for batch in in_batches(doubtful, adapting=False)
        for label in ensemble.scores(Batch(batch)).argmax(axis=1)
    ]
    left_out = {text for text, label in zip(doubtful, labels, strict=True) if label in foreign}
    training_text = [text for text in sample if text not in left_out]
    return training_text if len(training_text) >= MIN_SENTENCES else []
