"""Token F1 and exact match for each variety, with intervals, and each one's gap to the best."""

import logging
import string
import unicodedata
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import regex
from scipy.sparse import csr_array

from corpusforge.atlas.qa.questions import answers_of
from corpusforge.atlas.tables import VARIETY_NAMES, Floats
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text
from corpusforge.support.tables.values import usual_spellings

_COLUMNS = {
    "variety": VARIETY_NAMES,
    "prediction": ("prediction", "hypothesis", "output"),
    "answers": ("answers", "answer", "references", "reference", "gold"),
    "id": ("id", "question_id"),
}
# SQuAD's own marks, and those of other scripts: $ and 。
_PUNCTUATION = regex.compile(rf"[\p{{P}}{regex.escape(string.punctuation)}]")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# One character of a script without spaces, or a run of others: 北, 京 and 1949 in 北京1949
_TOKEN = regex.compile(rf"[{_UNSPACED}]\p{{M}}*|[^\s{_UNSPACED}]+")
_ARTICLES = {"a", "an", "the"}
"""SQuAD leaves them out, and so does TyDi QA in every language."""
_RESAMPLES, _INTERVAL = 2000, (2.5, 97.5)
"""Enough for the percentiles of a 95% interval to be steady to a tenth or two."""
log = logging.getLogger(__name__)


@dataclass
class _Answered:
    variety: str
    question: str
    f1: float
    is_exact: bool


def tokens_of(answer: str) -> list[str]:
    text = _PUNCTUATION.sub("", unicodedata.normalize("NFC", answer).lower())
    return [token for token in _TOKEN.findall(text) if token not in _ARTICLES]


def token_f1(found: list[str], wanted: list[str]) -> float:
    if not found and not wanted:
        return 1.0
    return 2 * (Counter(found) & Counter(wanted)).total() / (len(found) + len(wanted))


def score_answers(path: str | Path) -> list[Row]:
    """A row for each variety, in percent. Intervals come from resampling the questions, the same ones for all."""
    answered = _read_answers(Path(path))
    usual = usual_spellings(one.variety for one in answered)
    varieties = {name: place for place, name in enumerate(dict.fromkeys(usual[one.variety] for one in answered))}
    questions = {name: place for place, name in enumerate(sorted({one.question for one in answered}))}
    cells = [varieties[usual[one.variety]] for one in answered], [questions[one.question] for one in answered]
    # Sparse, since varieties need not share their questions.
    tables = [
        csr_array((values, cells)) for values in np.array([(1, 100 * one.f1, 100 * one.is_exact) for one in answered]).T
    ]
    random, size = np.random.default_rng(0), len(questions)
    resamples = (np.bincount(random.integers(size, size=size), minlength=size) for _ in range(_RESAMPLES))
    drawn = np.array([[table @ times_drawn for table in tables] for times_drawn in resamples])
    counts, f1, exact = (table.sum(axis=1) for table in tables)
    f1, exact = f1 / counts, exact / counts
    drawn_counts = np.where(drawn[:, 0], drawn[:, 0], np.nan)  # A resample may miss all of a small variety.
    drawn_f1, drawn_exact = drawn[:, 1] / drawn_counts, drawn[:, 2] / drawn_counts
    best = f1.argmax()
    return [
        {"variety": name, "questions": int(counts[place])}
        | _with_interval("f1", f1[place], drawn_f1[:, place])
        | _with_interval("exact", exact[place], drawn_exact[:, place])
        | _with_interval("gap", f1[best] - f1[place], drawn_f1[:, best] - drawn_f1[:, place])
        for name, place in varieties.items()
    ]


def _with_interval(name: str, value: float, resampled: Floats) -> Row:
    low, high = np.nanpercentile(resampled, _INTERVAL)
    return {name: round(float(value), 2), f"{name}_low": round(float(low), 2), f"{name}_high": round(float(high), 2)}


def _further_answers(row: Row) -> list[object]:
    """A row that has `reference` beside its answers comes from `atlas transcribe`: its references are the question."""
    kinds = "answer" if "reference" in map(str.lower, row) else "answer|reference"
    # answer2, or Reference 3
    return [cell for name, cell in row.items() if regex.fullmatch(rf"(?i)({kinds})[ _]?\d+", name)]


def _read_answers(path: Path) -> list[_Answered]:
    answered, unanswerable = [], 0
    for line, row in read_table(path, _COLUMNS, ["variety", "prediction", "answers"]):
        if not (variety := as_text(row["variety"]).strip()):
            raise CorpusforgeError(f"{path}, line {line}: the variety is empty. Fill it in.")
        answers = answers_of([row["answers"], *_further_answers(row)])
        if not answers:
            unanswerable += 1
            continue
        found, wanted = tokens_of(as_text(row["prediction"])), list(map(tokens_of, answers))
        # Without an id, a question is known in each variety by its passage and answers.
        question = as_text(row.get("id")).strip() or repr((row.get("context"), answers))
        answered.append(_Answered(variety, question, max(token_f1(found, one) for one in wanted), found in wanted))
    if not answered:
        raise CorpusforgeError(f"{path} has no question with a right answer. Give those under `answers`.")
    if unanswerable:
        log.warning("%s: questions with no right answer are left out: %s.", path, f"{unanswerable:,}")
    return answered
