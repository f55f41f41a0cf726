"""Weigh all that is known of a pair: how much likelier it looks so if it is a translation than if it is none.

Every sign is measured against the two sides' own sure pairs, so one set of weights serves all languages.
scripts/calibrate_alignment.py fits it.
"""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats
from corpusforge.nlp.parallel.neighbours import MARGIN_NEIGHBOURS, Pairs, highest, usual_among_nearest

type Signs = dict[str, Floats]
WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
_SUMS = "found found_alike found_in_runs words_found alike_missing known_missing".split()
_LITTLE_LIKENESS = 0.1
"""Keeps the margin of two sentences with nothing in common from being a ratio of zeros."""
_WEAKEST = -6.0
"""The strength of a rival that was not even found."""
_STRONG_SHARE = 0.1
"""The pairs that might be believed by mistake are among so many of the strongest rivals."""


@cache
def weights() -> dict[str, dict[str, float]]:
    """For each step of weighing, each sign's weight."""
    return tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))


def weighed(signs: Signs, step: str) -> Floats:
    return np.asarray(sum(weight * signs[name] for name, weight in weights()[step].items()))


def derived_signs(pairs: Pairs, signs: Signs) -> Signs:
    """From the signs of the words."""
    likeness, root = signs["found"] / signs["words"], np.sqrt(signs["words"])
    margin = (likeness + _LITTLE_LIKENESS) / (usual_among_nearest(pairs, likeness) + _LITTLE_LIKENESS)
    # The words of one sentence are not independent witnesses, so sums also count at the root of their number.
    damped = {f"{name}_damped": signs[name] / root for name in _SUMS}
    return damped | {"always": np.ones_like(root), "margin": np.log(margin), "log_words": np.log(root)}


def rival_signs(pairs: Pairs, strengths: Floats) -> Signs:
    """How strong pairs are by luck here. Texts with stock phrases have many strong pairs that are no translations."""
    both_ways = []
    for sentences in pairs:
        best = highest(sentences, strengths, MARGIN_NEIGHBOURS, _WEAKEST)
        first, second = best[sentences, 0], best[sentences, 1]
        both_ways.append(
            {
                "rival": np.where(strengths >= first, second, first),
                "second": second,
                "third_and_fourth": best[:, 2:].mean(1)[sentences],
                "strong_second": np.quantile(best[:, 1], 1 - _STRONG_SHARE),
                "usual_second": np.median(best[:, 1]),
            }
        )
    forwards, backwards = both_ways
    return {name: np.broadcast_to((forwards[name] + backwards[name]) / 2, strengths.shape) for name in forwards}
