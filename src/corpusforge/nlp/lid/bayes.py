"""Naive Bayes over words and their n-grams, alone or with a specialist for each group of labels that it confuses."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from corpusforge.nlp.lid.adapt import leave_one_out
from corpusforge.nlp.lid.batch import Batch, Labels, Scores, log_softmax
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.nlp.lid.specialist import Specialist
from corpusforge.support.model_files import Arrays

_CALIBRATION_TEXTS, _SPECIALIST_TEXTS = 400, 1000
"""Of each label: plenty for a regression with one weight for each pair of labels, and for a specialist's."""
_SMOOTHING, _PRIOR_WEIGHT = 0.3, 0.2
"""The count added to every n-gram, and how far a label's size speaks for it."""
_STEPS, _MOMENTUM = 400, 0.9
"""Of the gradient descent that calibrates naive Bayes."""
_FEWEST_TEXTS = 50
"""For each label of a group, on average. With 30, specialists gained nothing in cross-validation."""
_CONFUSED = 0.02
"""Two labels that lose fewer of their texts to each other have little to gain, and are left to naive Bayes."""
_BEYOND_CHANCE = 1.3
"""In standard deviations: a specialist that is no better is kept once or twice in ten."""
_WORTH_ASKING = np.log(0.01)
"""A specialist does not read a text that is less likely than this to be in its group."""


def _likelihoods(batch: Batch, own: Labels, lexicon: Lexicon) -> Scores:
    counts, totals = lexicon.counts(batch), lexicon.totals
    floor = np.full(len(counts), _SMOOTHING / totals.mean(), np.float32)
    scores = leave_one_out(batch.features, own, counts, totals, floor) / np.sqrt(batch.mass)[:, None]
    return np.column_stack([scores - scores.mean(axis=1, keepdims=True), np.ones(len(batch), np.float32)])


def _sample(labels: Labels, most: int) -> Labels:
    """The numbers of up to so many texts of each label, evenly spread."""
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    return np.concatenate([rows[:: -(-len(rows) // most)] for rows in members])


def _calibrated(texts: list[str], labels: Labels, lexicon: Lexicon) -> tuple[Scores, Scores]:
    """Naive Bayes favours large classes. A small regression on held-out scores, all classes alike, corrects that.

    Returns its weights, and the share of each label's held-out texts that then goes to each label.
    """
    size, sample = len(lexicon.labels), _sample(labels, _CALIBRATION_TEXTS)
    gold = labels[sample]
    scores = _likelihoods(Batch([texts[row] for row in sample]), gold, lexicon)
    weights = (1 / np.bincount(gold)[gold] / size)[:, None]
    start = np.eye(size + 1, size, dtype=np.float32)
    mixing, momentum = start.copy(), np.zeros_like(start)
    step = 1 / ((weights * scores**2).sum(axis=0)[:, None] + 1 / len(sample)) / size
    for _ in range(_STEPS):
        errors = np.exp(log_softmax(scores @ mixing)) - np.eye(size)[gold]
        momentum = _MOMENTUM * momentum + step * (scores.T @ (weights * errors) + (mixing - start) / len(sample))
        mixing -= momentum
    confusion = np.zeros((size, size), np.float32)
    np.add.at(confusion, (gold, (scores @ mixing).argmax(axis=1)), size * weights[:, 0])
    mixing[-1] += _prior(labels)
    return mixing, confusion


def _prior(labels: Labels) -> Scores:
    """Without any, a rare class is seen everywhere."""
    return (_PRIOR_WEIGHT * np.log(np.bincount(labels))).astype(np.float32)


def fit(texts: list[str], labels: Labels, lexicon: Lexicon) -> Arrays:
    return {"mixing": _calibrated(texts, labels, lexicon)[0]}


def scorer(arrays: Arrays, lexicon: Lexicon) -> Callable[[Batch], Scores]:
    return lambda batch: _likelihoods(batch, np.full(len(batch), -1), lexicon) @ arrays["mixing"]


def fit_with_specialists(texts: list[str], labels: Labels, lexicon: Lexicon) -> Arrays:
    from scipy.sparse.csgraph import connected_components  # Slow to load, and only training needs it.

    mixing, confusion = _calibrated(texts, labels, lexicon)
    _, group_of = connected_components((confusion + confusion.T) / 2 >= _CONFUSED)
    arrays = {"mixing": mixing}
    for number in np.flatnonzero(np.bincount(group_of) > 1):
        members = np.flatnonzero(group_of == number)
        rows = np.flatnonzero(np.isin(labels, members))
        batch, own = Batch([texts[row] for row in rows]), np.searchsorted(members, labels[rows])
        # A text with two labels cannot be left out: its twin would speak for the other label.
        times = Counter(batch.texts)
        single = np.flatnonzero([times[text] == 1 for text in batch.texts])
        if len(single) < _FEWEST_TEXTS * len(members):
            continue
        held_out = single[_sample(own[single], _SPECIALIST_TEXTS)]
        first = (_likelihoods(batch.part(held_out), members[own[held_out]], lexicon) @ mixing)[:, members]
        specialist, second = Specialist.fit(batch, own, held_out, first, _prior(own))
        if _is_clearly_better(second, first, own[held_out]):
            arrays |= {f"group-{number}": members, **specialist.to_arrays(f"group-{number}")}
    return arrays


def _is_clearly_better(scores: Scores, others: Scores, gold: Labels) -> bool:
    """McNemar's test: the scores mend more of the others' mistakes than chance would."""
    changes = (scores.argmax(axis=1) == gold).astype(int) - (others.argmax(axis=1) == gold)
    return changes.sum() > _BEYOND_CHANCE * np.sqrt(np.abs(changes).sum())


def groups_in(arrays: Arrays) -> dict[str, Labels]:
    """The labels of each group that has a specialist, by the name under which that is saved."""
    return {name: members for name, members in arrays.items() if name.startswith("group-") and "/" not in name}


def scorer_with_specialists(arrays: Arrays, lexicon: Lexicon) -> Callable[[Batch], Scores]:
    bayes, groups = scorer(arrays, lexicon), groups_in(arrays)
    specialists = {name: Specialist.from_arrays(arrays, name, len(members)) for name, members in groups.items()}

    def score(batch: Batch) -> Scores:
        """Naive Bayes says how likely a group is, and its specialist shares that out among the labels."""
        scores = log_softmax(bayes(batch))
        for name, members in groups.items():
            group = np.logaddexp.reduce(scores[:, members], axis=1)
            if len(rows := np.flatnonzero(group >= _WORTH_ASKING)):
                cells = np.ix_(rows, members)
                shares = log_softmax(specialists[name].scores(batch.part(rows), scores[cells]))
                scores[cells] = group[rows, None] + shares
        return scores

    return score
