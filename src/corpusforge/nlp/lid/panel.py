"""All the judges of a corpus's languages, fitted to a sample of its texts."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.lid.batch import Batch, readable
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble
from corpusforge.nlp.lid.evidence import Floats
from corpusforge.nlp.lid.groups import Groups
from corpusforge.nlp.lid.judge import Judge
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.nlp.lid.screening import START_CHARACTERS
from corpusforge.nlp.lid.witnesses import Witnesses
from corpusforge.support.digests import digest

SAMPLE_TEXTS = 2000
"""Enough for a language with a few posts in a thousand to form a group, and quick to group."""
SAMPLED_FROM = 4 * SAMPLE_TEXTS
"""Many may be copies of one another."""


def sample_of(texts: Iterable[str]) -> Batch:
    """The starts of some different texts that have words, chosen whatever their order."""
    starts = heapq.nsmallest(SAMPLED_FROM, (readable(text)[:START_CHARACTERS] for text in texts), key=digest)
    sample = list(dict.fromkeys(starts))[:SAMPLE_TEXTS]
    return Batch([text for text, script in zip(sample, Batch(sample).scripts, strict=True) if script])


def _judges(ensemble: IdentifierEnsemble, labels: list[str]) -> list[Judge]:
    taught = ensemble.articles
    judges = [Judge(Witnesses(ensemble, [label], labels), taught[label]) for label in labels if label in taught]
    if others := [label for label in labels if label not in taught]:
        judges.append(Judge(Witnesses(ensemble, others, labels), None))
    return judges


@dataclass
class Panel:
    ensemble: IdentifierEnsemble
    labels: list[str]
    """The target."""
    groups: Groups
    judges: list[Judge]

    @classmethod
    def fit(cls, ensemble: IdentifierEnsemble, labels: list[str], members: Batch) -> Panel | None:
        """None without any text. The same inputs give the same panel."""
        if not members:
            return None
        first_labels = ensemble.scores(members).argmax(axis=1)
        groups, judges = Groups.among(members, first_labels), _judges(ensemble, labels)
        for judge in judges:
            judge.fit(groups, members, first_labels)
        return cls(ensemble, labels, groups, judges)

    def saved(self) -> Row:
        """As plain data, with word counts and no texts."""
        judges = [judge.saved() for judge in self.judges]
        return {"words": self.groups.lexicon.words, "members": self.groups.members, "judges": judges}

    @classmethod
    def restored(cls, ensemble: IdentifierEnsemble, labels: list[str], saved: Row) -> Panel:
        judges = _judges(ensemble, labels)
        for judge, own in zip(judges, saved["judges"], strict=True):
            judge.restore(own)
        return cls(ensemble, labels, Groups(Lexicon(saved["words"]), saved["members"]), judges)

    def chances(self, batch: Batch) -> Floats:
        """Each text's chance of being in the target."""
        belonging = self.groups.chances(batch)
        return np.stack([judge.chances(batch, belonging) for judge in self.judges]).max(axis=0)

    @property
    def confusions(self) -> dict[str, float]:
        return {label: share for judge in self.judges for label, share in judge.confusions.items()}
