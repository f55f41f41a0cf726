"""Questions in several varieties, from SQuAD's JSON or from a table, and a model's answers to them."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from corpusforge.atlas.tables import VARIETY_NAMES
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.progress import track
from corpusforge.support.tables.lines import read_json, suffix_of
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text, extended

DEFAULT_MODEL = "distilbert/distilbert-base-cased-distilled-squad"
MAX_PASSAGE = 100_000
"""Characters: a long article. A model takes about a second for each 5,000."""
_COLUMNS = {
    "variety": VARIETY_NAMES,
    "question": ("hypothesis", "transcript", "question"),  # What was heard comes before what was meant.
    "context": ("context", "passage", "paragraph"),
    "answers": ("answers", "answer"),
}
log = logging.getLogger(__name__)


def answer_questions(*files: str | Path, model: str = DEFAULT_MODEL) -> Iterator[Row]:
    """A row for each question in each variety, with its `prediction`. One that several put alike is answered once."""
    questions = [row for file in files for row in read_questions(Path(file))]
    from corpusforge.atlas.qa.reader import Reader  # It takes seconds, so a fault in the files is told first.

    if model == DEFAULT_MODEL:
        log.info("Answering with %s, which knows only English. For another language, give --model.", model)
    answer = cache(Reader(model).answer)
    for row in track(questions, "Answering", len(questions)):
        yield extended(row, {"prediction": answer(row["question"], row["context"])})


def read_questions(path: Path) -> list[Row]:
    """Rows with `variety`, `question` and `context`. A file that names no variety is one, named as the file is."""
    rows = []
    for where, row in _squad_rows(path) or _table_rows(path):
        context = as_text(row.pop("context"))
        if not context.strip() or len(context) > MAX_PASSAGE:
            raise CorpusforgeError(f"{where}: the context must have from 1 to {MAX_PASSAGE:,} characters.")
        if "answers" in row:
            row["answers"] = answers_of(row["answers"])
        if "questions" in row:
            versions = _parsed(row.pop("questions"))
        else:
            versions = {row.pop("variety", path.name.removesuffix(".gz").rpartition(".")[0]): row.pop("question")}
        if not isinstance(versions, dict) or not all(as_text(variety).strip() for variety in versions):
            raise CorpusforgeError(
                f"{where}: a question has no variety. Fill in `variety`, or the keys of `questions`."
            )
        for variety, question in versions.items():
            asked = {"variety": as_text(variety).strip(), "question": as_text(question).strip(), "context": context}
            rows.append(extended(row, asked))
    if not rows:
        raise CorpusforgeError(f"{path} has no questions. Check that it is the right file.")
    return rows


def _table_rows(path: Path) -> list[tuple[str, Row]]:
    def is_header(names: list[str]) -> bool:
        return "context" in names and ("question" in names or "questions" in names)

    table = read_table(path, _COLUMNS, is_header, "context, and question or questions")
    return [(f"{path}, line {line}", row) for line, row in table]


def _squad_rows(path: Path) -> list[tuple[str, Row]]:
    """No rows, if the file is not in SQuAD's form: articles under `data`, with paragraphs, with questions."""
    if suffix_of(path) != ".json":
        return []
    documents = [value for _, value in read_json(path) if isinstance(value, dict)]
    rows: list[tuple[str, Row]] = []
    try:
        for article in (article for document in documents for article in document.get("data", [])):
            for paragraph in article["paragraphs"]:
                for one in paragraph["qas"]:
                    row = {"id": one.get("id"), "title": article.get("title"), "context": paragraph["context"]}
                    row |= {name: one[name] for name in ("variety", "answers") if name in one}
                    rows.append((f"{path}, question {len(rows) + 1}", row | {"question": one["question"]}))
    except (KeyError, TypeError, AttributeError) as error:
        raise CorpusforgeError(f"{path} is not in SQuAD's form after question {len(rows)}: {error!r}.") from error
    return rows


def _parsed(cell: Any) -> Any:
    """In a spreadsheet, lists and objects are JSON text."""
    if isinstance(cell, str) and cell.strip().startswith(('["', "[{", "[]", "{")):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(cell)
    return cell


def answers_of(cell: Any) -> list[str]:
    """The texts of one answer, of a list, of SQuAD's list of objects, or of the Hub's object of lists."""
    cell = _parsed(cell)
    if isinstance(cell, dict):
        return answers_of(cell.get("text"))
    if isinstance(cell, list):
        return [text for one in cell for text in answers_of(one)]
    return [text] if (text := as_text(cell).strip()) else []
