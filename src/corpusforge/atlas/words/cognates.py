"""Group words into cognate sets, align each set, and list the sound correspondences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.aligning import NOTHING, align_together
from corpusforge.atlas.words.judging import judge
from corpusforge.atlas.words.lists import Entry, Integers, WordList
from corpusforge.atlas.words.reading import LabelledPair, Lexicon, read_labelled_pairs, read_lexicon
from corpusforge.atlas.words.sounds import bare_sound
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.tables.texts import extended

CORRESPONDENCE_COLUMNS = ["variety1", "variety2", "sound1", "sound2", "count", "share", "examples"]
_GAP_SIGN, _NO_SOUND = "-", "∅"
"""As alignments and sound laws are usually written."""
_EXAMPLES, _RECURRENT = 3, 2
"""The examples shown for a correspondence, and how often it must occur to be listed."""
_APART = 1e9
"""A distance that no mean with other pairs brings under the cut-off."""

type AlignedSet = list[tuple[Entry, list[str]]]
"""Each word of a cognate set, with its segment or a gap in each column."""


@dataclass
class Cognates:
    rows: list[Row]
    """The table's rows, with `cognate_set` and `alignment`."""
    sets: list[AlignedSet]

    def correspondences(self) -> list[Row]:
        """For each two varieties, the segments that meet more than once, commonest first."""
        met: dict[tuple[str, str, str, str], list[tuple[Entry, Entry]]] = {}
        totals = Counter[tuple[str, str, str]]()
        for members in self.sets:
            for (first, upper), (second, lower) in combinations(members, 2):
                for sound, other in zip(upper, lower, strict=True):
                    if first.variety != second.variety and (sound, other) != (_GAP_SIGN, _GAP_SIGN):
                        met.setdefault((first.variety, second.variety, sound, other), []).append((first, second))
                        totals[first.variety, second.variety, sound] += 1
        rows = []
        for key, pairs in sorted(met.items(), key=lambda item: (item[0][:2], -len(item[1]), item[0])):
            if len(pairs) >= _RECURRENT:
                sounds = [_NO_SOUND if sound == _GAP_SIGN else sound for sound in key[2:]]
                values = [*key[:2], *sounds, len(pairs), round(len(pairs) / totals[key[:3]], 3), _examples(pairs)]
                rows.append(dict(zip(CORRESPONDENCE_COLUMNS, values, strict=True)))
        return rows


def _examples(pairs: list[tuple[Entry, Entry]]) -> str:
    written = dict.fromkeys(f"{''.join(first.segments)} ~ {''.join(second.segments)}" for first, second in pairs)
    return "; ".join(list(written)[:_EXAMPLES])


def find_cognates(
    words: str | Path,
    *,
    labelled: str | Path | None = None,
    threshold: float = 0.5,
    column: str | None = None,
    wide: bool = False,
) -> Cognates:
    """Two groups of words for one concept join if the mean probability of their pairs is at least `threshold`."""
    if not 0 < threshold < 1:
        raise CorpusforgeError(f"The threshold is a probability, so {threshold} is none. Give one between 0 and 1.")
    lexicon = read_lexicon(Path(words), column, wide)
    sets = list(_aligned_sets(lexicon, read_labelled_pairs(Path(labelled), lexicon) if labelled else [], threshold))
    sets.sort(key=lambda members: min(entry.row or 0 for entry, _ in members))
    results: dict[int | None, Row] = {
        entry.row: {"cognate_set": number, "alignment": " ".join(cells)}
        for number, members in enumerate(sets, 1)
        for entry, cells in members
    }
    no_word = {"cognate_set": None, "alignment": None}
    return Cognates([extended(row, results.get(place, no_word)) for place, row in enumerate(lexicon.rows)], sets)


def _aligned_sets(lexicon: Lexicon, pairs: Sequence[LabelledPair], threshold: float) -> Iterator[AlignedSet]:
    unlisted = [entry for pair in pairs for entry in (pair.first, pair.second) if entry.row is None]
    words = WordList(lexicon.entries + unlisted, bare_sound)
    numbers = {id(entry): number for number, entry in enumerate(words.entries)}
    labels = {}
    for pair in pairs:
        first, second = sorted((numbers[id(pair.first)], numbers[id(pair.second)]))
        labels[first, second] = pair.is_cognate
    judgement = judge(words, labels)
    end = 0
    for members in words.by_concept:
        start, end = end, end + len(members) * (len(members) - 1) // 2
        if words.entries[members[0]].row is None:
            continue
        verdicts = np.array([labels.get(pair, np.nan) for pair in combinations(members.tolist(), 2)], float)
        groups = _groups(judgement.probabilities[start:end], verdicts, threshold)
        for group in np.unique(groups):
            yield _aligned(words, members[groups == group], judgement.scores)


def _groups(probabilities: Floats, verdicts: Floats, threshold: float) -> Integers:
    """Average linkage. Words that labels connect join before all others, and those that labels part never do."""
    if not len(probabilities):
        return np.zeros(1, np.int64)
    distances = np.where(verdicts == 0, _APART, 2 - probabilities)  # From 1 to 2, which leaves room below.
    _, component = connected_components(squareform(verdicts == 1))
    distances[squareform(component[:, None] == component, checks=False)] = 0
    return hierarchy.fcluster(hierarchy.linkage(distances, "average"), 2 - threshold, "distance")


def _aligned(words: WordList, members: Integers, scores: Floats) -> AlignedSet:
    places = align_together([words.codes[word, : words.lengths[word]] for word in members], scores)
    entries = [words.entries[word] for word in members]
    return [
        (entry, [_GAP_SIGN if place == NOTHING else entry.segments[place] for place in row])
        for entry, row in zip(entries, places.tolist(), strict=True)
    ]
