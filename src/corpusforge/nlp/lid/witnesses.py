"""The identifiers' votes for and against a language, each counted as far as it has earned on held-out articles."""

from dataclasses import dataclass

import numpy as np

from corpusforge.nlp.lid.batch import Batch, Scores
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble


@dataclass
class Witnesses:
    ensemble: IdentifierEnsemble
    labels: list[str]
    """Those of the language."""
    neutral: list[str]
    """Those of the corpus's other languages, which are no rivals."""

    def margins(self, batch: Batch) -> Scores:
        """For each identifier and text, how far the language is ahead of its best rival. 0 where it has no say."""
        own = np.isin(self.ensemble.labels, self.labels)
        rivals = ~own & ~np.isin(self.ensemble.labels, self.neutral)
        margins = [
            np.fmax.reduce(opinion[:, own], axis=1) - np.fmax.reduce(opinion[:, rivals], axis=1, initial=np.nan)
            for opinion in self.ensemble.opinions(batch, {})
        ]
        # Beyond a few units, a wider margin says more about a text's length than about its language.
        return np.nan_to_num(np.sign(margins) * np.log1p(np.abs(margins)))

    def trust(self, held_out: Batch | None) -> list[list[float]]:
        """The weights of each identifier's objections, and of its approvals.

        Objections count as often as it approves of held-out articles. Approvals count less if it also approves of
        them when they are written backwards: it then knows no rival, and sees only the script.
        """
        has_say = np.array([bool(votes.keys() & self.labels) for votes in self.ensemble.votes])
        if not held_out:
            return [(has_say / max(has_say.sum(), 1)).tolist()] * 2
        margins, backwards = self.margins(held_out), self.margins(Batch([text[::-1] for text in held_out.texts]))
        right, fooled = (margins > 0).mean(axis=1), (backwards > 0).mean(axis=1)
        count = max(int(margins.any(axis=1).sum()), 1)
        return [(right / count).tolist(), ((right - fooled).clip(min=0) / count).tolist()]

    def votes(self, batch: Batch, trust: list[list[float]]) -> tuple[Scores, Scores]:
        """Each text's objection, from 0 down, and its approval, from 0 up."""
        margins = self.margins(batch)
        return np.array(trust[0]) @ margins.clip(max=0), np.array(trust[1]) @ margins.clip(min=0)
