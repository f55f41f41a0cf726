"""How often a listener who knows one variety finds the meaning of another variety's words."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform

from corpusforge.atlas.structure import Groups, cluster
from corpusforge.atlas.tables import Distances, Floats
from corpusforge.atlas.words.listeners import Listener, Training, train_aligning_listener, train_editing_listener
from corpusforge.atlas.words.lists import Integers, WordList
from corpusforge.atlas.words.reading import read_lexicon
from corpusforge.atlas.words.sounds import heard_sound
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.progress import track

ENGINES = ("alignment", "edits", "lstm")
MAX_WORDS, MAX_OWN_WORDS = 40_000, 5_000
"""Every word is compared with every other, and those of two varieties all at once."""
_TOP = 10
"""As in the paper's recall at 10."""
_BY_CHANCE = 0.01
"""A share that guessing reaches in a short list. Differences below it are noise."""
_ROUNDING = 1e-9
"""Scores that differ by less are a tie."""


@dataclass
class Intelligibility:
    varieties: list[str]
    rows: list[Row]
    """For each listener and speaker: `words` heard, the shares `r1` and `r10` whose meaning is the listener's first
    guess or among its first ten, and the mean reciprocal rank `mrr`."""

    def matrix(self) -> Floats:
        """`r1`, with a row for each listener and a column for each speaker."""
        return np.array([row["r1"] for row in self.rows]).reshape(len(self.varieties), -1)

    def distances(self) -> Distances:
        """The share of words that are missed, as the mean of both directions."""
        missed = 1 - (self.matrix() + self.matrix().T) / 2
        np.fill_diagonal(missed, 0)
        return Distances(self.varieties, missed)

    def branches(self, count: int) -> tuple[Floats, Groups]:
        """Ward's tree, and each variety's branch among `count`.

        Varieties that have changed little understand each other whether or not they are sisters. So, as in neighbour
        joining, each one's mean distance to the others is taken out first.
        """
        # Each change spoils a share of what is left, so the logarithm adds up along a tree.
        apart = -np.log(np.maximum(1 - self.distances().matrix, _BY_CHANCE))
        own = apart.sum(axis=1) / max(len(apart) - 2, 1)
        rest = squareform(apart - own - own[:, None], checks=False)
        nearest = squareform(apart, checks=False).min()
        return cluster(squareform(rest - rest.min() + nearest), "ward", count)


def measure_intelligibility(
    words: str | Path,
    *,
    engine: str = "alignment",
    vectors: str | Path | None = None,
    column: str | None = None,
    wide: bool = False,
) -> Intelligibility:
    """`vectors` gives the lstm engine the concepts' meanings, in fastText's text format."""
    if engine not in ENGINES:
        raise CorpusforgeError(f"{engine} is no engine. Use one of {', '.join(ENGINES)}.")
    if vectors and engine != "lstm":
        raise CorpusforgeError("Only the lstm engine uses vectors. Add --engine lstm, or leave them out.")
    listed = WordList(read_lexicon(Path(words), column, wide).entries, heard_sound)
    _check(listed, words)
    train: Training = train_editing_listener if engine == "edits" else train_aligning_listener
    if engine == "lstm":
        from corpusforge.atlas.words.recurrent import meanings_of, train_recurrent_listener

        train = partial(train_recurrent_listener, meanings_of(listed.concepts, Path(vectors) if vectors else None))
    varieties, rows = dict(zip(listed.varieties, listed.by_variety, strict=True)), []
    for name, own in track(varieties.items(), "Listening", len(varieties)):
        listener = train(listed, own)
        for speaker, spoken in varieties.items():
            rows.append({"listener": name, "speaker": speaker} | _tested(listener, listed, own, spoken))
    return Intelligibility(listed.varieties, rows)


def _check(words: WordList, path: str | Path) -> None:
    if len(words.entries) > MAX_WORDS or max(map(len, words.by_variety)) > MAX_OWN_WORDS:
        raise CorpusforgeError(
            f"{path} has {len(words.entries):,} words. The limit is {MAX_WORDS:,}, and {MAX_OWN_WORDS:,} for one "
            "variety. Take fewer varieties or concepts."
        )
    concepts = [set(words.concept_of[members].tolist()) for members in words.by_variety]
    for name, own in zip(words.varieties, concepts, strict=True):
        for other, theirs in zip(words.varieties, concepts, strict=True):
            if own.isdisjoint(theirs):
                raise CorpusforgeError(f'{path}: "{name}" and "{other}" share no concept. Remove one, or add words.')


def _tested(listener: Listener, words: WordList, own: Integers, spoken: Integers) -> Row:
    """Only words for concepts that the listener has are heard. A tie counts as a guess among the tied would."""
    concepts, starts = np.unique(words.concept_of[own], return_index=True)
    heard = spoken[np.isin(words.concept_of[spoken], concepts)]
    strengths = np.maximum.reduceat(listener(heard), starts, axis=1)  # Of synonyms, the stronger.
    right = strengths[np.arange(len(heard)), np.searchsorted(concepts, words.concept_of[heard])][:, None]
    better = (strengths > right + _ROUNDING).sum(axis=1)
    tied = (strengths >= right - _ROUNDING).sum(axis=1) - better
    ranks = np.arange(1, len(concepts) + 1)
    worth = {"r1": ranks == 1, "r10": ranks <= _TOP, "mrr": 1 / ranks}
    figures: Row = {"words": len(heard)}
    for name, at_rank in worth.items():
        so_far = np.concatenate([[0], at_rank.cumsum()])
        figures[name] = round(float(np.mean((so_far[better + tied] - so_far[better]) / tied)), 4)
    return figures
