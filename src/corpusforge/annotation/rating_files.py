"""Annotators' labels from plain files: long tables, a column for each annotator, or a CoNLL-U file each."""

import json
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from corpusforge.annotation.agreement import EXAMPLE_CHARACTERS, MAX_LABELS, Rated, in_context
from corpusforge.annotation.column_agreement import column_labels
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.tagging.conllu import checked_words, has_features, is_conllu, read_conllu
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import as_text, labels_in
from corpusforge.support.tables.values import usual_spellings

_COLUMNS = {
    "item": ("item", "item_id", "id", "token_id", "unit", "subject"),
    "annotator": ("annotator", "annotator_id", "rater", "coder", "judge"),
    "label": ("label", "tag", "upos", "category", "rating", "annotation"),
    "text_id": ("text_id", "sent_id", "sentence_id", "doc_id", "tweet_id"),
    "text": ("text", "token", "form", "word", "sentence"),
}
_NOT_ANNOTATORS = {
    "variety",
    "note",
    "notes",
    "remarks",
    "comment",
    "comments",
    "author",
    "date",
    "timestamp",
    "",
    "unnamed: 0",
}
# A number as a spreadsheet may save it: 3.0 or 3,00
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_NO_LABEL = {"", "NA", "N/A", "#N/A", "NaN", "[]"}
log = logging.getLogger(__name__)


def read_ratings(paths: Sequence[Path], by: list[str]) -> list[Rated]:
    if any(map(is_conllu, paths)):
        if not all(map(is_conllu, paths)):
            raise CorpusforgeError("CoNLL-U files and tables cannot be mixed. Give one kind.")
        rated = list(_from_conllu(paths))
    else:
        rated = _from_tables(paths, by)
    for name in by:
        if not any(name in item.fields for item in rated):
            raise CorpusforgeError(f"{paths[0]} has no field {name} to group by. Check its name.")
    return rated


def _owners(paths: Sequence[Path]) -> list[str]:
    """Annotators are named after their files, or by the whole paths where the names are the same."""
    if len(set(paths)) < len(paths):
        raise CorpusforgeError("A file is given twice. Give each annotator's file once.")
    stems = [path.stem for path in paths]
    return stems if len(set(stems)) == len(stems) else list(map(str, paths))


def _from_conllu(paths: Sequence[Path]) -> Iterator[Rated]:
    names, document = _owners(paths), None
    with_features = [has_features(read_conllu(path)) for path in paths]
    for number, blocks in enumerate(zip_longest(*map(read_conllu, paths)), 1):
        first = next(filter(None, blocks))
        forms, meta = first.forms, first.meta
        for path, block in zip(paths, blocks, strict=True):
            if block is None:
                raise CorpusforgeError(f"{path} ends before sentence {first.name}. All files need the same sentences.")
            if block.forms != forms:
                ours, theirs = next(pair for pair in zip_longest(forms, block.forms) if pair[0] != pair[1])
                raise CorpusforgeError(
                    f'{path}, line {block.line}: sentence {first.name} has "{theirs or ""}" where another file has '
                    f'"{ours or ""}". All files need the same tokens.'
                )
        document = meta.get("newdoc id", document)
        columns = column_labels(dict(zip(names, map(checked_words, blocks, with_features, strict=True), strict=True)))
        for place, tags in enumerate(zip(*(block.tags for block in blocks), strict=True)):
            labels = {name: tag for name, tag in zip(names, tags, strict=True) if tag != "_"}
            yield Rated(labels, document or str(number), in_context(forms, place), meta, columns[place] or None)


def _is_header(fields: list[str]) -> bool:
    if "label" in fields or "annotator" in fields:
        return "label" in fields and not {"item", "text"}.isdisjoint(fields)
    return not {"item", "text"}.isdisjoint(fields) and sum(map(bool, fields)) > 2


def _plain(cell: object) -> str:
    text = unicodedata.normalize("NFKC", as_text(cell)).strip()
    return whole[1] if text[-1:] == "0" and (whole := _WHOLE_NUMBER.fullmatch(text)) else text


@lru_cache(maxsize=MAX_LABELS)
def _label(cell: str) -> str:
    """Several labels are a set: their order means nothing."""
    label = _plain(cell)
    parts = sorted(set(labels_in(label)), key=str.casefold)
    is_several = len(parts) > 1 and not all(map(str.isdigit, parts))  # 1,5 is one number.
    return "+".join(parts) if is_several or label.startswith('["') else label


def _from_tables(paths: Sequence[Path], by: list[str]) -> list[Rated]:
    items: dict[tuple[str, str], Rated] = {}
    missing: Counter[str] = Counter()
    columns = _COLUMNS | {name: (name,) for name in by}
    for path, owner in zip(paths, _owners(paths), strict=True):
        for line, row in read_table(
            path, columns, _is_header, "a header such as item, annotator, label; or item, A, B"
        ):
            is_wide = "label" not in row
            name = _plain(row.get("item", line if is_wide else row.get("text")))
            text_id, who = _plain(row.get("text_id")), _plain(row.get("annotator", owner))
            if not name or not who:
                raise CorpusforgeError(f"{path}, line {line}: the item or the annotator is empty. Fill it in.")
            fields = {field: _plain(row[field]) for field in by if field in row}
            example = as_text(row.get("text", name))[:EXAMPLE_CHARACTERS]
            item = items.setdefault((text_id, name), Rated({}, text_id or name, example, fields))
            labels: Row = {who: row.get("label")}
            if is_wide:
                labels = {
                    key: cell for key, cell in row.items() if key not in columns and key.lower() not in _NOT_ANNOTATORS
                }
            for annotator, cell in labels.items():
                label = _label(
                    json.dumps(list(map(as_text, cell))) if cell and isinstance(cell, list) else as_text(cell)
                )
                if label in _NO_LABEL:
                    missing[label] += 1
                elif item.labels.setdefault(annotator, label) != label:
                    raise CorpusforgeError(
                        f"{path}, line {line}: {annotator} has a second, different label for item {name}. Keep one."
                    )
    if marked := [f"{label} ({count:,})" for label, count in missing.items() if label]:
        log.warning("These cells count as missing, not as labels: %s. To keep one, rename it.", ", ".join(marked))
    people = usual_spellings(who for item in items.values() for who in item.labels)
    names = usual_spellings(label for item in items.values() for label in item.labels.values())
    for item in items.values():
        item.labels = {people[who]: names[label] for who, label in item.labels.items()}
    return list(items.values())
