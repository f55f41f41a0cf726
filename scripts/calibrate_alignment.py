"""Fit the weights with which `align` weighs a pair, and write them to evidence.toml.

    python scripts/calibrate_alignment.py FOLDER [--encoder LaBSE] [--passes N]

FOLDER has the .mo files of Debian's freeciv-data and of the wesnoth-1.16 campaigns that calibration_bitexts.py names.
Each pass mines with the weights as they are, prints F1, and fits. With --encoder it fits that encoder's steps alone.
"""

import argparse
from dataclasses import dataclass
from functools import cache
from zlib import crc32

import numpy as np
from calibration_bitexts import bitexts
from scipy.optimize import minimize

from corpusforge.nlp.parallel import evidence
from corpusforge.nlp.parallel.arrays import ranks_within
from corpusforge.nlp.parallel.copies import distinct_places
from corpusforge.nlp.parallel.matching import odds_before
from corpusforge.nlp.parallel.meanings import Meanings
from corpusforge.nlp.parallel.mining import sides_of
from corpusforge.nlp.parallel.rounds import Miner, Round, strength_signs

_RIVALS = 6
"""For each sentence. Weaker ones change no weight."""
_FIRST_ROUND_WEIGHT = 0.3
"""The first two rounds have to find teachers, but the last gives the result."""
_MOST_ENCODED = 600
"""Sentences a side. An encoder is slow, and has few weights."""
_MOST_NOISE = 3
"""Times the length of a vector. Small languages are seldom among those that an encoder was trained on."""


@dataclass
class Sample:
    found: Round
    is_true: np.ndarray
    sizes: tuple[int, int]
    weight: float


def samples_of(bitext, encode):
    places = distinct_places(*bitext.texts)
    miner = Miner(sides_of(bitext.texts, bitext.articles, places))
    rounds = list(miner.rounds())
    if encode:
        last = rounds[-1]
        rounds = list(miner.rounds(Meanings(miner.sides, encode, last.pairs, last.chances, last.believed)))

    def are_true(pairs):
        return np.array([(places[0][a], places[1][b]) in bitext.true_pairs for a, b in zip(*pairs, strict=True)], bool)

    are_right = are_true(rounds[-1].believed)
    right, believed, true = are_right.sum(), len(are_right), len(bitext.true_pairs)
    f1 = 2 * right / max(believed + true, 1)
    print(f"{bitext.name:34} {right:4} right of {believed:4}; {true:4} true; F1 {f1:.3f} in {len(rounds)} rounds")
    sizes = len(places[0]), len(places[1])
    kept = (rounds[0], _FIRST_ROUND_WEIGHT), (rounds[1], _FIRST_ROUND_WEIGHT), (rounds[-1], 1)
    return f1, [Sample(found, are_true(found.pairs), sizes, weight) for found, weight in kept]


def choices(sample, names, first_group):
    """Each sentence of each side chooses among its candidates and having no translation."""
    signs = strength_signs(sample.found.pairs, sample.found.signs)
    signs["wording"] = evidence.weighed(signs, "alone")
    prior = np.log(odds_before(sample.is_true.sum(), sample.sizes))
    if "rival" not in names:  # Until rivals count, the more sentences there are, the less likely is any one.
        prior -= np.log(np.prod(sample.sizes)) / 2
    for way, sentences in enumerate(sample.found.pairs):
        kept = sample.is_true | (ranks_within(sentences, signs["strength"]) < _RIVALS)
        groups, ones = first_group + way * sample.sizes[0] + sentences[kept], np.ones(kept.sum())
        table = np.array([signs[name][kept] for name in names], float).T
        yield table, sample.is_true[kept], groups, prior * ones, sample.weight * ones


def fitted(samples, names):
    """A conditional logit, with a little ridge."""
    starts = np.cumsum([0, *(sum(sample.sizes) for sample in samples)])
    parts = [part for sample, start in zip(samples, starts, strict=False) for part in choices(sample, names, start)]
    table, is_true, groups, priors, weights = map(np.concatenate, zip(*parts, strict=True))
    group_weights = np.zeros(starts[-1])
    group_weights[groups] = weights
    ridge = np.diag(table.var(0) + 0.01)
    whitening = np.linalg.inv(np.linalg.cholesky(table.T @ table / len(table) + ridge / 100)).T

    def loss(whitened):
        values = whitening @ whitened
        scores = table @ values + priors
        odds = np.exp(np.minimum(scores, 500))
        totals = 1 + np.bincount(groups, odds, starts[-1])
        slope = table.T @ (weights * (odds / totals[groups] - is_true)) + 2 * ridge @ values
        return group_weights @ np.log(totals) - (
            weights * is_true
        ) @ scores + values @ ridge @ values, slope @ whitening

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    print(f"Loss {best.fun:.0f}")
    return dict(zip(names, (whitening @ best.x).tolist(), strict=True))


def save(weights):
    lines = ["# Written by scripts/calibrate_alignment.py, which fits a weight for each sign that is named here."]
    for step, own in weights.items():
        lines += ["", f"[{step}]", *(f"{name} = {weight}" for name, weight in own.items())]
    evidence.WEIGHTS_FILE.write_text("\n".join(lines) + "\n", "utf-8")


def remembering(name):
    from corpusforge.nlp.parallel.encoder import Encoder

    encoder = Encoder(name)
    remembered = cache(lambda texts: encoder(list(texts)))
    return lambda texts: remembered(tuple(texts))


def blurred(encode):
    """As if it only half knew the languages: each vector is partly noise, some more than others."""

    def vectors_of(texts):
        vectors, rng = encode(texts), np.random.default_rng(crc32(texts[0].encode()))
        noise = rng.normal(size=vectors.shape) * rng.uniform(0, _MOST_NOISE, (len(texts), 1))
        vectors = vectors + noise / np.sqrt(vectors.shape[1])
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    return vectors_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--encoder")
    parser.add_argument("--passes", type=int, default=3)
    options = parser.parse_args()
    encode = options.encoder and remembering(options.encoder)
    files = [one for one in bitexts(options.folder) if not encode or len(one.texts[0]) <= _MOST_ENCODED]
    jobs = [(one, encoder) for encoder in ([encode, blurred(encode)] if encode else [None]) for one in files]
    weights = evidence.weights()
    for _ in range(options.passes):
        results = [samples_of(*job) for job in jobs]
        scores = [f1 for (f1, _), (one, _) in zip(results, jobs, strict=True) if one.true_pairs]
        print(f"Mean F1 {np.mean(scores):.3f}")
        samples = [sample for _, own in results for sample in own]
        for step in ("with_encoder", "among_rivals_with_encoder") if encode else ("alone", "among_rivals"):
            # New weights find other pairs, which call for the old weights again. Going half the way lets them settle.
            best = fitted(samples, list(weights[step]))
            weights[step] = {name: round((weight + best[name]) / 2, 3) for name, weight in weights[step].items()}
        save(weights)


if __name__ == "__main__":
    main()
