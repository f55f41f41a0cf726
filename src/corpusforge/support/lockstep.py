"""Walk through many sequences at once: step n takes the nth item of each that is long enough."""

import numpy as np
from numpy.typing import NDArray


def lockstep(lengths: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For sequences that lie end to end: where each starts, longest first, and how many take part in each step.

    Those of a step are always the first so many, so a step can work on a slice.
    """
    order = np.argsort(-lengths, kind="stable")
    starts = (lengths.cumsum() - lengths)[order]
    return starts, np.searchsorted(-lengths[order], -np.arange(lengths.max(initial=0)))
