"""The structure in a matrix of distances: dimensions, clusters, how stable those are, and the words that mark them."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from corpusforge.atlas.distances import Word, mean_distances
from corpusforge.atlas.tables import Floats
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.progress import track

type Groups = NDArray[np.int64]
LINKAGES = ("ward", "average", "weighted", "complete", "single")
_MARKERS = 8
"""Words for each cluster: enough to recognise it by."""


def correlation(first: Floats, second: Floats) -> float | None:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else None


def scaling(matrix: Floats) -> tuple[Floats, float | None]:
    """Classical multidimensional scaling to three dimensions, and how well they keep the distances."""
    squares = matrix**2
    values, vectors = np.linalg.eigh(-0.5 * (squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()))
    dimensions = np.pad(vectors[:, ::-1] * np.sqrt(values[::-1].clip(0)), [(0, 0), (0, 1)])[:, :3]
    # The signs are arbitrary; fix them for stable colours.
    dimensions *= np.where((dimensions**3).sum(axis=0) < 0, -1, 1)
    return dimensions, correlation(pdist(dimensions), squareform(matrix, checks=False))


def cluster(matrix: Floats, method: str, count: int) -> tuple[Floats, Groups]:
    """The tree, and each site's cluster, from 0."""
    if method not in LINKAGES:
        raise CorpusforgeError(f"{method} is no clustering method. Use {', '.join(LINKAGES)}.")
    tree = hierarchy.linkage(squareform(matrix, checks=False), method)
    return tree, hierarchy.fcluster(tree, count, "maxclust") - 1


def cophenetic_correlation(tree: Floats, matrix: Floats) -> float | None:
    return correlation(hierarchy.cophenet(tree), squareform(matrix, checks=False))


def _shaken(matrix: Floats, words: Sequence[Word], rounds: int) -> Iterator[Floats]:
    """The matrix from resampled words; without words, with noise of up to half a standard deviation."""
    random, flat = np.random.default_rng(0), squareform(matrix, checks=False)
    for _ in track(range(rounds), "Testing the clusters", rounds):
        if words:
            resampled = mean_distances([words[at] for at in random.integers(len(words), size=len(words))])
            yield np.where(np.isnan(resampled), matrix, resampled)
        else:
            yield squareform(flat + random.uniform(0, flat.std() / 2, len(flat)))


def stability(matrix: Floats, words: Sequence[Word], groups: Groups, method: str, rounds: int) -> list[float]:
    """For each cluster, its mean Jaccard overlap with its best match in each round. Under 0.6, distrust it."""
    count = int(groups.max()) + 1
    total = np.zeros(count)
    for shaken in _shaken(matrix, words, rounds):
        common = np.zeros((count, count))
        np.add.at(common, (groups, cluster(shaken, method, count)[1]), 1)
        total += (common / (common.sum(axis=1)[:, None] + common.sum(axis=0) - common)).max(axis=1)
    return list((total / rounds).round(3).tolist())


def markers(words: Sequence[Word], groups: Groups) -> list[Row]:
    """Each cluster's words that differ least within it and most from the rest, with their commonest forms."""
    rows = []
    standardised = [word.standardised() for word in words]
    for group in range(groups.max() + 1):
        scored: list[Row] = []
        for word, distances in zip(words, standardised, strict=True):
            inside, outside = (
                np.bincount(word.at_site[(word.at_site >= 0) & side], minlength=len(word.answers))
                for side in (groups == group, groups != group)
            )
            if 2 * inside.sum() >= (groups == group).sum() and outside.any():
                gap = inside @ distances @ (outside / outside.sum() - inside / inside.sum()) / inside.sum()
                forms = {"form": word.answers[inside.argmax()], "elsewhere": word.answers[outside.argmax()]}
                scored.append({"cluster": group + 1, "word": word.name, **forms, "score": round(float(gap), 3)})
        rows += sorted(scored, key=lambda row: -row["score"])[:_MARKERS]
    return rows
