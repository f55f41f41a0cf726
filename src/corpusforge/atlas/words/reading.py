"""Tables with a word in each row, and tables of pairs that are known to be cognates or not."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import regex

from corpusforge.atlas.tables import VARIETY_NAMES, answers_in, plain_key, read_words
from corpusforge.atlas.words.lists import Entry
from corpusforge.atlas.words.sounds import segments_of
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.tables.read import Numbered, read_table
from corpusforge.support.tables.texts import as_text
from corpusforge.support.tables.values import usual_spellings

MAX_SEGMENTS, MAX_WORDS = 100, 200_000
"""Far more than a word and a comparative list have."""
_COLUMNS = {
    "variety": VARIETY_NAMES,
    "concept": ("concept", "parameter_id", "meaning", "gloss"),
    "segments": ("segments", "tokens"),
    "ipa": ("ipa", "transcription"),
    "form": ("form", "word"),
}
"""With the names that LingPy and CLDF use."""
_SPELLINGS = ("segments", "ipa", "form")
"""The columns that can hold a word, best first."""
_PAIR_COLUMNS = dict.fromkeys(("variety1", "form1", "variety2", "form2", "cognate"), ())
_VERDICTS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
# A remark after a word: " (old, rare)" in "pisko (old, rare)", but not the optional sound of "pisk(o)"
_REMARK = regex.compile(r" \([^()]*\)")
log = logging.getLogger(__name__)


@dataclass
class Lexicon:
    rows: list[Row]
    entries: list[Entry]
    """One for each row that has a word."""
    spellings: Sequence[str]
    """The columns that the words were taken from."""


@dataclass
class LabelledPair:
    first: Entry
    second: Entry
    is_cognate: bool


def read_lexicon(path: Path, column: str | None = None, wide: bool = False) -> Lexicon:
    """`column` holds the words. `wide` is the layout of `atlas distances`, with a column for each concept."""
    if column and wide:
        raise CorpusforgeError("A wide table has words in all its columns. Leave out --column or --wide.")
    spellings = [plain_key(column)] if column else _SPELLINGS
    table = _wide_rows(path) if wide else _long_rows(path, spellings)
    numbered = list(islice(table, MAX_WORDS + 1))
    if len(numbered) > MAX_WORDS:
        raise CorpusforgeError(f"{path} has over {MAX_WORDS:,} words. Take fewer varieties or concepts.")
    entries, several = [], 0
    for place, (line, row) in enumerate(numbered):
        where = f'{path}, "{row["concept"]}" of "{row["variety"]}"' if wide else f"{path}, line {line}"
        variety, concept = _text(row["variety"]), _text(row["concept"])
        words = _words(row, spellings)
        several += len(words) > 1
        if segments := _first(words, where):
            if not variety or not concept:
                raise CorpusforgeError(f"{where}: the word has no variety or no concept. Fill it in.")
            entries.append(Entry(concept, variety, segments, place))
    varieties = usual_spellings(entry.variety for entry in entries)
    concepts = usual_spellings(entry.concept for entry in entries)
    for entry in entries:
        entry.variety, entry.concept = varieties[entry.variety], concepts[entry.concept]
    if len({(entry.concept, entry.variety) for entry in entries}) == len(set(concepts.values())):
        raise CorpusforgeError(f"{path}: no concept has words of two varieties. Name each concept alike in all.")
    if several:
        log.warning("%s: of several forms in a cell, the first counts (%d cells). Give each a row.", path, several)
    return Lexicon([row for _, row in numbered], entries, spellings)


def _long_rows(path: Path, spellings: Sequence[str]) -> Iterable[Numbered]:
    def is_header(names: list[str]) -> bool:
        return "variety" in names and "concept" in names and any(name in names for name in spellings)

    columns = _COLUMNS | {name: () for name in spellings if name not in _COLUMNS}
    wanted = f"the columns variety, concept, and {' or '.join(spellings)} (with a column for each concept, add --wide)"
    return read_table(path, columns, is_header, wanted)


def _wide_rows(path: Path) -> list[Numbered]:
    table = read_words(path)
    return [
        (number, {"variety": site, "concept": concept, "form": form})
        for number, (site, cells) in enumerate(zip(table.sites, table.cells, strict=True), 1)
        for concept, cell in zip(table.words, cells, strict=True)
        for form in _forms(cell)
    ]


def _text(cell: object) -> str:
    return " ".join(map(as_text, cell) if isinstance(cell, list) else as_text(cell).split())


def _forms(cell: object) -> list[str]:
    text = _REMARK.sub("", _text(cell)).replace(",", ";")
    return sorted(answers_in(text), key=text.find)


def _words(row: Row, spellings: Sequence[str]) -> list[list[str]]:
    """The segments of each form, in the first of those columns that has one."""
    for name in spellings:
        text = _text(row.get(name))
        if name == "segments" and " " in text:
            # EDICTOR writes t/d for a t that is to count as d.
            counted = " ".join(one.strip("/").rpartition("/")[2] for one in text.split())
            return [segments_of(counted, is_segmented=True)]
        if forms := _forms(text):
            return [segments_of(form, is_segmented=False) for form in forms]
    return []


def _first(words: list[list[str]], where: str) -> list[str]:
    found = words[0] if words else []
    if len(found) > MAX_SEGMENTS:
        raise CorpusforgeError(f"{where}: the word has over {MAX_SEGMENTS} segments. Is a quote left open before it?")
    return found


def read_labelled_pairs(path: Path, lexicon: Lexicon) -> list[LabelledPair]:
    """Where the lexicon has both words under one concept, the pair is of those entries. Others get new entries."""
    varieties = {plain_key(entry.variety): entry.variety for entry in lexicon.entries}
    known: dict[tuple[str, str], list[Entry]] = {}
    for entry in lexicon.entries:
        assert entry.row is not None
        for spelling in {
            plain_key(_text(lexicon.rows[entry.row].get(name))) for name in (*lexicon.spellings, *_SPELLINGS)
        }:
            known.setdefault((entry.variety, spelling), []).append(entry)
    best = next(name for name in lexicon.spellings if any(row.get(name) for row in lexicon.rows))
    pairs: list[LabelledPair] = []
    for line, row in read_table(path, _PAIR_COLUMNS, list(_PAIR_COLUMNS)):
        where = f"{path}, line {line}"
        is_cognate = _VERDICTS.get(_text(row["cognate"]).lower())
        if is_cognate is None:
            raise CorpusforgeError(f'{where}: "{row["cognate"]}" is no verdict. Under cognate, write yes or no.')
        new, listed = [], []
        for side in "12":
            name, form = _text(row[f"variety{side}"]), _text(row[f"form{side}"])
            if plain_key(name) not in varieties:
                raise CorpusforgeError(f'{where}: the words have no variety "{name}". Spell it as they do.')
            if not (segments := _first(_words({best: form}, [best]), where)):
                raise CorpusforgeError(f"{where}: form{side} is empty. Fill it in, or remove the line.")
            # No concept of the lexicon has a line break in it.
            new.append(Entry(f"\npair {len(pairs)}", varieties[plain_key(name)], segments))
            listed.append(known.get((varieties[plain_key(name)], plain_key(form)), []))
        found = [(a, b) for a in listed[0] for b in listed[1] if a.concept == b.concept and a is not b]
        pairs += [LabelledPair(first, second, is_cognate) for first, second in found or [(new[0], new[1])]]
    if not pairs:
        raise CorpusforgeError(f"{path} has no pairs. Add some, or leave out --labelled.")
    return pairs
