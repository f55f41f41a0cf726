"""All the judges of a corpus's languages, fitted to a sample of its texts."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from corpusforge.digests import digest
from corpusforge.lid.articles import Articles
from corpusforge.lid.batch import Batch
from corpusforge.lid.evidence import Floats
from corpusforge.lid.groups import Groups
from corpusforge.lid.judge import Judge
from corpusforge.lid.stack import Stack
from corpusforge.lid.witnesses import Witnesses

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 2000, 1000
"""Enough for a language with a few posts in a thousand to form a group, and quick to group."""


def sample_of(texts: Iterable[str]) -> list[str]:
    """The starts of some different texts, chosen whatever their order."""
    starts = heapq.nsmallest(4 * _SAMPLE_TEXTS, (text[:_SAMPLE_CHARACTERS] for text in texts), key=digest)
    return list(dict.fromkeys(starts))[:_SAMPLE_TEXTS]


@dataclass
class Panel:
    stack: Stack
    labels: list[str]
    """The target."""
    groups: Groups
    judges: list[Judge]

    @classmethod
    def fit(cls, stack: Stack, labels: list[str], sample: list[str]) -> "Panel | None":
        """None if no text has words. The same inputs give the same panel."""
        scripts = Batch(sample).scripts
        members = Batch([text for text, script in zip(sample, scripts, strict=True) if script])
        if not members:
            return None
        first_labels = stack.scores(members).argmax(axis=1)
        groups = Groups.among(members, first_labels)
        taught = {label: stack.articles[label] for label in labels if label in stack.articles}
        parts: list[tuple[list[str], Articles | None]] = [([label], articles) for label, articles in taught.items()]
        if others := [label for label in labels if label not in taught]:
            parts.append((others, None))
        judges = [
            Judge(Witnesses(stack, own, labels), articles, groups, members, first_labels) for own, articles in parts
        ]
        return cls(stack, labels, groups, judges)

    def chances(self, batch: Batch) -> Floats:
        """Each text's chance of being in the target."""
        belonging = self.groups.chances(batch)
        return np.max([judge.chances(batch, belonging) for judge in self.judges], axis=0)

    @property
    def confusions(self) -> dict[str, float]:
        return {label: share for judge in self.judges for label, share in judge.confusions.items()}
