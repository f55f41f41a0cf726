"""A full account of how far annotators agree."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from corpusforge.annotation.coefficients import MISSING, Coefficients, Integers
from corpusforge.annotation.column_agreement import MEASURED, Labels, column_labels, with_few_labels
from corpusforge.annotation.layers import checked_sentences
from corpusforge.annotation.rounds import Round
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row

OVERALL = ("observed_agreement", "mean_pairwise_cohen_kappa", "fleiss_kappa", "krippendorff_alpha")
MAX_LABELS, MAX_ANNOTATORS = 1000, 200
"""More than any tag set or team. The tables grow with the square of each."""
_CONFUSED, _EXAMPLES = 10, 3
"""Pairs of labels, and examples of each: what a meeting of annotators can get through."""
_CONTEXT_WORDS, EXAMPLE_CHARACTERS = 3, 80
"""An example fits on a line: a word with so many on each side, or so much of a text."""


@dataclass(slots=True)
class Rated:
    """One item, with each annotator's label."""

    labels: dict[str, str]
    text: str
    """What is resampled: tokens of one text are not independent."""
    example: str
    fields: Row = field(default_factory=dict)
    columns: dict[str, Labels] | None = None
    """For a word: the labels for its lemma, features and attachment."""


def in_context(forms: list[str], place: int) -> str:
    before, after = forms[max(place - _CONTEXT_WORDS, 0) : place], forms[place + 1 : place + 1 + _CONTEXT_WORDS]
    return " ".join([*before, f"[{forms[place]}]", *after])


def rated_in(round_: Round, names: dict[str, str] | None = None) -> list[Rated]:
    """`names` renames the annotators."""
    rated = []
    for item in round_.items:
        valid = {(names or {}).get(name, name): submission for name, submission in round_.valid(item).items()}
        submissions = {name: submission.labels for name, submission in valid.items()}
        layers = {name: checked_sentences(item, one) for name, one in valid.items() if one.columns}
        sentences = (dict(zip(layers, versions, strict=True)) for versions in zip(*layers.values(), strict=True))
        columns = (word for sentence in sentences for word in column_labels(sentence))
        forms = [token.form for token in item.tokens]
        fields = item.fields | ({"pretags": "hidden" if item.blind else "shown"} if round_.task == "pos" else {})
        for place, labels in enumerate(zip(*submissions.values(), strict=True)):
            example = in_context(forms, place) if round_.task == "pos" else item.text[:EXAMPLE_CHARACTERS]
            rated.append(
                Rated(dict(zip(submissions, labels, strict=True)), item.id, example, fields, next(columns, None))
            )
    return rated


def measure(rated: list[Rated], by: list[str], resamples: int = 1000) -> Row:
    """`by` names fields by whose values the figures are also given."""
    annotators = sorted({name for item in rated for name in item.labels})
    names = sorted({label for item in rated for label in item.labels.values()})
    if len(annotators) < 2:
        raise CorpusforgeError(f"Agreement needs two annotators, and there are labels by {len(annotators)}.")
    if len(names) > MAX_LABELS or len(annotators) > MAX_ANNOTATORS:
        raise CorpusforgeError(
            f"{len(names):,} labels by {len(annotators):,} annotators are more than the limits of {MAX_LABELS:,} and "
            f"{MAX_ANNOTATORS}. Is a column of texts or ids taken for labels?"
        )
    labels = _numbered([item.labels for item in rated], annotators)
    ids: dict[str, int] = {}
    texts = np.array([ids.setdefault(item.text, len(ids)) for item in rated])
    result: Row = (
        {"annotators": annotators} | _figures(labels, texts, annotators, resamples) | _confusions(labels, names, rated)
    )
    result["columns"] = {}
    for name in MEASURED if any(item.columns for item in rated) else ():
        said = with_few_labels([(item.columns or {}).get(name, {}) for item in rated])
        if any(len(labels) > 1 for labels in said):
            result["columns"][name] = _figures(_numbered(said, annotators), texts, annotators, resamples)
    result["by"] = {}
    for name in by:
        values = np.array([str(item.fields.get(name) or "(none)") for item in rated])
        groups = {str(value): values == value for value in np.unique(values)}
        result["by"][name] = {
            value: _figures(labels[rows], texts[rows], annotators, resamples) for value, rows in groups.items()
        }
    return result


def _numbered(items: list[Labels], annotators: list[str]) -> Integers:
    """A row for each item and a column for each annotator, with each label's place in the order of all labels."""
    names = sorted({label for labels in items for label in labels.values()})
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return np.array([[numbers.get(labels.get(who), MISSING) for labels in items] for who in annotators]).T


def _figures(labels: Integers, texts: Integers, annotators: list[str], resamples: int) -> Row:
    coefficients = Coefficients(labels, texts)
    values = coefficients.values()
    intervals = coefficients.intervals(resamples) if resamples else {}
    pairs = {f"{annotators[a]}|{annotators[b]}": number for number, (a, b) in enumerate(coefficients.pairs)}
    shared = int(((labels != MISSING).sum(axis=1) > 1).sum())

    def reason(items: float | None) -> str:
        return (
            "every label is the same one, so agreement by chance is already perfect"
            if items
            else "no item was labelled by both"
        )

    return {
        "items": shared,
        **{name: values[name] for name in OVERALL},
        "cohen_kappa": {pair: values["kappa", n] for pair, n in pairs.items()},
        "pairs": {
            pair: {"items": int(values["items", n] or 0), "observed_agreement": values["observed", n]}
            for pair, n in pairs.items()
        },
        "intervals": {name: intervals.get(name) for name in OVERALL}
        | {pair: intervals.get(("kappa", n)) for pair, n in pairs.items()},
        "undefined": {name: reason(shared) for name in OVERALL if values[name] is None}
        | {pair: reason(values["items", n]) for pair, n in pairs.items() if values["kappa", n] is None},
    }


def _confusions(labels: Integers, names: list[str], rated: list[Rated]) -> Row:
    """Over all pairs of annotators, the first of a pair in rows."""
    table = np.zeros((len(names), len(names)), np.int64)
    for first in range(labels.shape[1]):
        for other in labels.T[first + 1 :]:
            both = (labels[:, first] != MISSING) & (other != MISSING)
            np.add.at(table, (labels[both, first], other[both]), 1)
    either = table + table.T
    mixups = Counter({(a, b): int(either[a, b]) for a, b in zip(*np.nonzero(np.triu(either, 1)), strict=True)})
    confused = []
    for (a, b), count in mixups.most_common(_CONFUSED):
        rows = np.flatnonzero((labels == a).any(axis=1) & (labels == b).any(axis=1))[:_EXAMPLES]
        confused.append(
            {"labels": [names[a], names[b]], "count": count, "examples": [rated[row].example for row in rows]}
        )
    per_label = {}
    for number in np.flatnonzero(either.sum(axis=1)):
        same, share = either[number, number] / either[number].sum(), either[number].sum() / either.sum()
        kappa = float((same - share) / (1 - share)) if share < 1 else None  # Fleiss' kappa for one category.
        per_label[names[number]] = {"used": int((labels == number).sum()), "agreement": float(same), "kappa": kappa}
    confusion = {
        names[a]: {names[b]: int(table[a, b]) for b in np.flatnonzero(table[a])}
        for a in np.flatnonzero(table.sum(axis=1))
    }
    return {"labels": per_label, "confused": confused, "confusion": confusion}


def round_agreement(round_: Round, by: list[str], names: dict[str, str] | None = None, resamples: int = 1000) -> Row:
    """Shared pre-tags inflate agreement, so items with and without them are also given apart."""
    rated = rated_in(round_, names)
    usual = [name for name in ("pretags", "variety") if any(name in item.fields for item in rated)]
    return measure(rated, list(dict.fromkeys(usual + by)), resamples)
