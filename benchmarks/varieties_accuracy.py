"""Cognates, intelligibility and answers on the public data. accuracy.py runs these."""

import csv
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean

import numpy as np
from harness import DATA

from corpusforge.support.tables.write import write_table

VARIETIES = DATA / "varieties"
SLAVIC = VARIETIES / "cognates/iecor-slavic.tsv"
READ_BY_RUSSIANS = {"uk": "Ukrainian", "be": "Belarusian", "bg": "Bulgarian", "pl": "Polish", "cs": "Czech"}
BRANCHES = [
    {"Russian", "Belarusian", "Ukrainian", "Rusyn"},
    {"Czech", "Slovak", "Polish", "Kashubian", "Sorbian"},
    {"Bulgarian", "Macedonian", "Serbo-Croat", "Slovene"},
]


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def b_cubed(rows, found):
    """The F-score over all words, of the sets that were found against those of the rows, within each concept."""
    gold = [(row["concept"], row["cognate_set"]) for row in rows]
    pairs = [(right, (right[0], one)) for right, one in zip(gold, found, strict=True)]
    shared, right_sizes, found_sizes = Counter(pairs), Counter(gold), Counter(one for _, one in pairs)
    precision = mean(shared[pair] / found_sizes[pair[1]] for pair in pairs)
    return harmonic_mean([precision, mean(shared[pair] / right_sizes[pair[0]] for pair in pairs)])


def found_sets(rows, **options):
    """The command sees no column but these three."""
    from corpusforge.atlas.words.cognates import find_cognates

    write_table(Path("words.jsonl"), ({name: row[name] for name in ("variety", "concept", "segments")} for row in rows))
    return [row["cognate_set"] for row in find_cognates("words.jsonl", **options).rows]


def cognates():
    for family, least in {"slavic": 0.93, "romance": 0.86, "indic": 0.87}.items():
        rows = table(VARIETIES / f"cognates/iecor-{family}.tsv")
        yield f"Cognates, B-cubed F, {family}", b_cubed(rows, found_sets(rows)), least


def russian_readers():
    """The readers' mean score for each language."""
    rows = table(VARIETIES / "intelligibility/russian-readers.tsv")
    return {
        name: mean(float(row["score"]) for row in rows if row["language"] == code)
        for code, name in READ_BY_RUSSIANS.items()
    }


def slavic_listeners(**options):
    """The share of varieties in their right branch, and the likeness of the Russian listener to Russian readers."""
    from scipy.optimize import linear_sum_assignment
    from scipy.stats import spearmanr

    from corpusforge.atlas.words.intelligibility import measure_intelligibility

    found, human = measure_intelligibility(SLAVIC, **options), russian_readers()
    placed = list(zip(found.varieties, found.branches(len(BRANCHES))[1], strict=True))
    overlaps = np.zeros((len(BRANCHES), len(BRANCHES)))
    for name, group in placed:
        overlaps[[name.partition(":")[0] in branch for branch in BRANCHES], group] += 1
    right = overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / len(placed)
    heard = {row["speaker"]: row for row in found.rows if row["listener"] == "Russian"}
    return right, {
        measure: round(spearmanr([heard[name][measure] for name in human], list(human.values()))[0], 4)
        for measure in ("r1", "r10", "mrr")
    }
