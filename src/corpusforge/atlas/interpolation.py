"""Estimate a score between sites, four ways, and compare the ways on held-out sites."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pykrige.ok import OrdinaryKriging
from scipy.spatial.distance import cdist

from corpusforge.atlas.tables import Floats
from corpusforge.model.records import Row

type Rows = NDArray[np.int64]
MIN_SITES = 20
"""Fewer leave too few to fit a variogram and to test on."""
_FEWEST_KNOWN = 8
"""Sites at the start of the learning curve. A variogram cannot be fitted to just a handful."""
_VARIOGRAMS = ("exponential", "spherical", "linear")


@dataclass
class Sample:
    points: Floats
    """In kilometres."""
    scores: Floats
    covariate: Floats
    """The linguistic distance to the best site."""

    def __getitem__(self, rows: Rows) -> Sample:
        return Sample(self.points[rows], self.scores[rows], self.covariate[rows])


type Estimate = tuple[Floats, Floats | None]
"""The values, and their standard errors where the method has any."""


def weighted_by_distance(known: Sample, wanted: Sample, setting: tuple[int, int]) -> Estimate:
    power, neighbours = setting
    apart = cdist(wanted.points, known.points)
    nearest = np.argsort(apart, axis=1, kind="stable")[:, :neighbours]
    weights = np.maximum(np.take_along_axis(apart, nearest, axis=1), 1e-9) ** -power
    return (weights * known.scores[nearest]).sum(axis=1) / weights.sum(axis=1), None


def fit_kriging(points: Floats, scores: Floats, variogram: str) -> Any:
    """The variogram is fitted by least squares. Sites at one spot are averaged, or the equations have no solution."""
    spots, owner = np.unique(points.round(3), axis=0, return_inverse=True)
    means = np.bincount(owner, scores) / np.bincount(owner)
    return OrdinaryKriging(*spots.T, means, variogram, nlags=15, weight=True, exact_values=False)


def kriging(known: Sample, wanted: Sample, variogram: str) -> Estimate:
    if np.ptp(known.scores) < 1e-9:
        return np.full(len(wanted.points), known.scores[0]), np.zeros(len(wanted.points))
    values, variances = fit_kriging(known.points, known.scores, variogram).execute("points", *wanted.points.T)
    return np.asarray(values), np.sqrt(np.asarray(variances).clip(0))


def regression_kriging(known: Sample, wanted: Sample, variogram: str) -> Estimate:
    (slope, intercept), *_ = np.linalg.lstsq(np.vander(known.covariate, 2), known.scores)
    residuals = Sample(known.points, known.scores - slope * known.covariate - intercept, known.covariate)
    values, errors = kriging(residuals, wanted, variogram)
    return values + slope * wanted.covariate + intercept, errors


METHODS: dict[str, tuple[Callable[[Sample, Sample, Any], Estimate], tuple[Any, ...]]] = {
    "nearest neighbour": (weighted_by_distance, ((0, 1),)),
    "inverse distance": (
        weighted_by_distance,
        tuple((power, count) for power in (1, 2, 3) for count in (4, 8, 16, 32)),
    ),
    "ordinary kriging": (kriging, _VARIOGRAMS),
    "regression kriging": (regression_kriging, _VARIOGRAMS),
}


def with_covariate(points: Floats, scores: Floats, distances: Floats | None, among: Rows) -> Sample:
    """The best site is the best among the given ones, so that held-out scores play no part."""
    return Sample(
        points, scores, np.zeros(len(scores)) if distances is None else distances[among[scores[among].argmax()]]
    )


def _rmse(method: str, setting: Any, known: Sample, wanted: Sample) -> float:
    return float(np.sqrt(np.mean((METHODS[method][0](known, wanted, setting)[0] - wanted.scores) ** 2)))


def trial(
    points: Floats, scores: Floats, distances: Floats | None, seed: int, shares: tuple[float, ...]
) -> Iterator[Row]:
    """One 80/10/10 split. The second part chooses settings; the third gives the error for each share of the first."""
    tenth = len(scores) // 10
    test, dev, train = np.split(np.random.default_rng(seed).permutation(len(scores)), [tenth, 2 * tenth])
    sample = with_covariate(points, scores, distances, train)
    for method, (estimate, settings) in METHODS.items():
        if estimate is regression_kriging and distances is None:
            continue
        setting = min(settings, key=lambda one: _rmse(method, one, sample[train], sample[dev]))
        for share in shares:
            part = train[: max(round(share * len(train)), _FEWEST_KNOWN)]
            known = with_covariate(points, scores, distances, part)
            yield {
                "method": method,
                "setting": setting,
                "sites": len(part),
                "rmse": _rmse(method, setting, known[part], known[test]),
            }
