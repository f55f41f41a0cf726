"""From what is known of texts and their groups to the chance that each is in the language.

Three small logistic regressions follow one another. Is the group that is most like the language in it? Is each other
group in the same language as that one? And is a text, given its group? All signs are measured against held-out
articles or the corpus's own texts, so one set of weights serves every wiki. scripts/calibrate_tiers.py fits it.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

type Floats = NDArray[np.floating]
type Signs = dict[str, Floats]
"""By name, a value for each text or for each group."""
type Weights = dict[str, dict[str, float]]
"""For each regression, by the sign's name."""
_SUREST_GROUP = 0.998
"""Groups are seldom quite pure."""
_ENOUGH_WORDS = 30
"""With so many different words, a group's signs count half."""
_LONG_TEXT = 40
"""Words after which a text's signs get no surer."""
_VOTE_IN_LIKENESS = 0.15
"""Votes range over several units, and shares from 0 to 1."""


@cache
def weights_for(has_articles: bool) -> Weights:
    tables: dict[str, Weights] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return tables["with articles" if has_articles else "without articles"]


def chances_from(signs: Signs, weights: dict[str, float]) -> Floats:
    return expit(sum(weight * signs[name] for name, weight in weights.items()))


def sureness(lengths: Floats) -> Floats:
    return np.sqrt(np.minimum(lengths, _LONG_TEXT))


@dataclass
class GroupEvidence:
    means: Signs
    """Of the members' objection, approval, ngram_fit and word_fit."""
    weights: Floats
    """The sum of the members' sureness."""
    vocabularies: Floats
    overlaps: Floats
    usual_overlaps: Floats

    def signs(self) -> Signs:
        """For the first two regressions."""
        means, reliability = self.means, self.vocabularies / (self.vocabularies + _ENOUGH_WORDS)
        votes = means["objection"] + means["approval"]
        likest = np.argmax(2 * self.overlaps + means["word_fit"] + _VOTE_IN_LIKENESS * votes * reliability)
        ones = np.ones(len(votes))
        signs = {"always": ones, "is_likest": np.arange(len(votes)) == likest}
        for name, values in (means | {"overlap": np.minimum(self.overlaps / self.usual_overlaps, 1)}).items():
            signs[name] = values * reliability
            signs[f"likest_{name}"] = values[likest] * ones
            signs[f"{name}_below_likest"] = np.minimum(values - values[likest], 0) * reliability
        return signs

    def chances(self, weights: Weights) -> Floats:
        signs = self.signs()
        return chances_from(signs, weights["likest group"]) * chances_from(signs, weights["same language"])

    def text_signs(self, texts: Signs, belonging: Floats, chances: Floats) -> Signs:
        """For the last regression. `belonging` has each text's chance of each group, and `chances` each group's."""
        by_group = logit(np.clip(belonging @ chances, 1 - _SUREST_GROUP, _SUREST_GROUP))
        in_language, ones = chances * self.weights, np.ones(len(by_group))
        signs = texts | {
            "always": ones,
            "group": by_group,
            "group_if_in_favour": np.maximum(by_group, 0),
            "share_of_corpus": logit((in_language.sum() + 1) / (self.weights.sum() + 2)) * ones,
            "length": np.log1p(texts["words"]),
        }
        for name, means in self.means.items():
            usual = in_language @ means / (in_language.sum() + 1)
            signs[f"{name}_beside_usual"] = (texts[name] - usual) * (sureness(texts["words"]) if "fit" in name else 1)
            # A word or two cannot win the wide margins that a paragraph does.
            signs[f"{name}_for_its_length"] = texts[name] / np.sqrt(np.maximum(texts["words"], 1))
        return signs
