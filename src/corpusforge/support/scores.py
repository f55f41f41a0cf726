"""Precision, recall and F1 from pairs of gold and predicted labels."""

from collections import Counter
from collections.abc import Iterable

from corpusforge.model.records import Row

type Confusion = dict[str, dict[str, int]]
"""Counts by the row's label, then the column's."""


def confusion_of(pairs: Iterable[tuple[str, str]]) -> Confusion:
    confusion: Confusion = {}
    for (row, column), count in sorted(Counter(pairs).items()):
        confusion.setdefault(row, {})[column] = count
    return confusion


def precision_and_recall(right: int, found: int, wanted: int) -> Row:
    """With their F1. A share of nothing is 0."""
    return {
        "precision": right / max(found, 1),
        "recall": right / max(wanted, 1),
        "f1": 2 * right / max(found + wanted, 1),
    }


def label_scores(confusion: Confusion) -> Row:
    """Means are over the gold labels."""
    labels = {}
    for label, row in confusion.items():
        hits, gold = row.get(label, 0), sum(row.values())
        found = sum(other.get(label, 0) for other in confusion.values())
        labels[label] = precision_and_recall(hits, found, gold) | {"support": gold}
    total = sum(scores["support"] for scores in labels.values())
    return {
        "accuracy": sum(row.get(label, 0) for label, row in confusion.items()) / total,
        "macro_f1": sum(scores["f1"] for scores in labels.values()) / len(labels),
        "weighted_f1": sum(scores["f1"] * scores["support"] for scores in labels.values()) / total,
        "labels": labels,
        "confusion": confusion,
    }
