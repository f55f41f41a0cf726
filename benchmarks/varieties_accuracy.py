"""Cognates, intelligibility and answers on the public data. accuracy.py runs these."""

import csv
import random
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import harmonic_mean, mean

import numpy as np
from harness import DATA
from scipy.optimize import linear_sum_assignment
from scipy.stats import spearmanr

from corpusforge.support.tables.write import write_table

VARIETIES = DATA / "varieties"
FAMILIES = ("slavic", "romance", "indic")
READERS = VARIETIES / "intelligibility/russian-readers.tsv"
READ_BY_RUSSIANS = {"uk": "Ukrainian", "be": "Belarusian", "bg": "Bulgarian", "pl": "Polish", "cs": "Czech"}
BRANCHES = [
    {"Russian", "Belarusian", "Ukrainian", "Rusyn"},
    {"Czech", "Slovak", "Polish", "Kashubian", "Sorbian"},
    {"Bulgarian", "Macedonian", "Serbo-Croat", "Slovene"},
]
LEAST_F1 = {"ind_s": 62.6, "usa": 65.4}
"""Half a point under what the same model scores in the baseline's own code."""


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


def family(name):
    return table(VARIETIES / f"cognates/iecor-{name}.tsv")


def saved(rows, *columns):
    """A file with no other columns than those, the variety and the concept."""
    write_table(Path("words.jsonl"), ({name: row[name] for name in ("variety", "concept", *columns)} for row in rows))
    return "words.jsonl"


def found_sets(words, **options):
    from corpusforge.atlas.words.cognates import find_cognates

    return [row["cognate_set"] for row in find_cognates(words, **options).rows]


def cognates():
    for name, least in {"slavic": 0.96, "romance": 0.92, "indic": 0.89}.items():
        rows = family(name)
        yield f"Cognates, B-cubed F, {name}", b_cubed(rows, found_sets(saved(rows, "segments"))), least


def spelled(name):
    """In each variety's own script where the list gives it, and in its Latin form elsewhere."""
    return [row | {"form": row["native_script"] or row["form"]} for row in family(name)]


def spelled_cognates():
    for name in FAMILIES:
        rows = spelled(name)
        yield f"Cognates from spelling, {name}", b_cubed(rows, found_sets(saved(rows, "form"))), None


def taught_cognates():
    """A thousand labelled pairs from every second concept. The other concepts are scored."""
    for name in FAMILIES:
        rows = family(name)
        taught = sorted({row["concept"] for row in rows})[::2]
        groups = ([row for row in rows if row["concept"] == concept] for concept in taught)
        pairs = random.Random(0).sample([pair for group in groups for pair in combinations(group, 2)], 1000)
        labels = [
            {"variety1": a["variety"], "form1": a["segments"], "variety2": b["variety"], "form2": b["segments"]}
            | {"cognate": a["cognate_set"] == b["cognate_set"]}
            for a, b in pairs
        ]
        write_table(Path("pairs.jsonl"), labels)
        for labelled in None, "pairs.jsonl":
            found = zip(rows, found_sets(saved(rows, "segments"), labelled=labelled), strict=True)
            scored = [(row, one) for row, one in found if row["concept"] not in taught]
            what = f"Cognates of the other concepts, {name}, {'with' if labelled else 'without'} labels"
            yield what, b_cubed(*zip(*scored, strict=True)), None


def in_right_branch(found):
    """The share of the varieties, when each cluster is matched with one branch."""
    overlaps = np.zeros((len(BRANCHES), len(BRANCHES)))
    for name, group in zip(found.varieties, found.branches(len(BRANCHES))[1], strict=True):
        overlaps[[name.partition(":")[0] in branch for branch in BRANCHES], group] += 1
    return overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / len(found.varieties)


def like_readers(found):
    """Spearman's correlation, over five languages, of the Russian listener's `r1` with Russian readers' scores."""
    rows = table(READERS)
    human = [mean(float(row["score"]) for row in rows if row["language"] == code) for code in READ_BY_RUSSIANS]
    heard = {row["speaker"]: row["r1"] for row in found.rows if row["listener"] == "Russian"}
    return round(spearmanr([heard[name] for name in READ_BY_RUSSIANS.values()], human).statistic, 4)


def expressions():
    """What the readers were shown, as a word list. Its concepts are the Russian expressions."""
    rows = table(READERS)
    words = [(READ_BY_RUSSIANS[row["language"]], row["russian"], row["expression"]) for row in rows]
    words += [("Russian", russian, russian) for russian in {row["russian"] for row in rows}]
    # A comma would part two forms.
    return saved([{"variety": a, "concept": b, "form": form.replace(",", "")} for a, b, form in words], "form")


def intelligibility(engine="alignment", floors=(1, 0.6, 0.7, 0.9)):
    from corpusforge.atlas.words.intelligibility import measure_intelligibility

    listed = measure_intelligibility(saved(family("slavic"), "segments"), engine=engine)
    yield f"Slavic varieties in their branch, {engine}", in_right_branch(listed), floors[0]
    yield "Spearman with Russian readers, from the lists' transcriptions", like_readers(listed), floors[1]
    written = measure_intelligibility(saved(spelled("slavic"), "form"), engine=engine)
    yield "the same, from the lists' spelling", like_readers(written), floors[2]
    shown = measure_intelligibility(expressions(), engine=engine)
    yield "the same, from the expressions that they read", like_readers(shown), floors[3]


def editing_listeners():
    return intelligibility("edits", (1, 0.8, 0.6, 1))


def recurrent_listeners():
    return intelligibility("lstm", [None] * 4)


def accents():
    from corpusforge.atlas.qa.questions import answer_questions
    from corpusforge.atlas.qa.scores import score_answers

    write_table(Path("answers.jsonl"), answer_questions(VARIETIES / "dialqa/sdqa-english-dev.jsonl"))
    for row in score_answers("answers.jsonl"):
        for measure in "f1", "exact", "gap":
            interval = f"{row[f'{measure}_low']} to {row[f'{measure}_high']}"
            least = LEAST_F1.get(row["variety"]) if measure == "f1" else None
            yield f"SD-QA, {row['variety']}, {measure} ({interval})", row[measure], least
