"""Words without their text, for a release of ids. `rejoin` takes the text from the reader's own copy."""

from typing import Any

from corpusforge.model.records import Row, Token
from corpusforge.nlp.tagging.edits import CASES, Edit

type Change = tuple[str, int, str, int, str]
"""A letter case; how many letters go from the start, and what replaces them; the same for the end."""


def _change(old: str, new: str) -> Change:
    edit = Edit.between(old, new)
    return edit.case, len(edit.old_start), edit.new_start, len(edit.old_end), edit.new_end


def _changed(old: str, change: Change) -> str:
    case, from_start, new_start, from_end, new_end = change
    word = CASES[case](old)
    return new_start + word[from_start : len(word) - from_end] + new_end


def without_text(word: Token) -> list[object]:
    """Its start, end and tag, and then any other columns."""
    more: Row = {name: value for name in ("feats", "head", "deprel") if (value := getattr(word, name)) is not None}
    if word.token:
        more["word"] = _change(word.token, word.form)
    if word.lemma:
        more["lemma"] = _change(word.form, word.lemma)
    return [word.start, word.end, word.upos, *([more] if more else [])]


def with_text(row: list[Any], text: str) -> Token:
    start, end, upos, *rest = row
    more = rest[0] if rest else {}
    word = Token(text[start:end], start, end, upos)
    word.feats, word.head, word.deprel = more.get("feats"), more.get("head"), more.get("deprel")
    if "word" in more:
        word.token, word.form = word.form, _changed(word.form, more["word"])
    if "lemma" in more:
        word.lemma = _changed(word.form, more["lemma"])
    return word
