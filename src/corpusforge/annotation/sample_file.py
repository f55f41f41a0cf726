"""A sample as a text file, in which tokens and sentence breaks can be corrected."""

import re
from collections.abc import Iterable
from pathlib import Path

from corpusforge.annotation.rounds import Item
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Token
from corpusforge.nlp.tagging.conllu import written_tokens
from corpusforge.nlp.text.characters import is_invisible
from corpusforge.nlp.text.offsets import next_span
from corpusforge.support.files import write_text
from corpusforge.support.tables.lines import read_lines

_HELP = """\
## A sentence on each line, and a space between tokens. Add or remove spaces and line breaks, and nothing else.
## To leave a text out, delete it together with its "# id" line.
"""
# # id = t9f86d081884c7d65
_ID = re.compile(r"# id = (.+)")


def write_sample(path: Path, items: Iterable[Item]) -> None:
    texts = [
        f"\n# id = {item.text_id}\n"
        + "".join(" ".join(form for form, _ in written_tokens(sentence)) + "\n" for sentence in item.sentences)
        for item in items
    ]
    write_text(path, _HELP + "".join(texts))


def read_sample(path: Path) -> dict[str, list[tuple[int, str]]]:
    """Each text's lines, with their numbers."""
    texts: dict[str, list[tuple[int, str]]] = {}
    lines = None
    for number, line in read_lines(path):
        if header := _ID.fullmatch(line.strip()):
            if header[1] in texts:
                raise CorpusforgeError(f"{path}, line {number}: text {header[1]} is there twice. Delete one.")
            lines = texts[header[1]] = []
        elif lines is not None and line.strip():
            lines.append((number, line))
    if not texts:
        raise CorpusforgeError(f"{path} has no texts. Make it with `corpusforge annotate sample`.")
    return texts


def aligned(path: Path, item: Item, lines: list[tuple[int, str]]) -> list[list[Token]]:
    """The file's tokens, placed in the item's text."""
    sentences, end, number = [], 0, 0
    for number, line in lines:
        tokens = []
        for form in line.split():
            if not (span := next_span(form, item.text, end)):
                raise CorpusforgeError(
                    f'{path}, line {number}: "{form}" stands where the text has "{item.text[end:].lstrip()[:20]}". '
                    "Change only spaces and line breaks; a token cannot span a space of the original."
                )
            start, end = span
            tokens.append(Token(item.text[start:end], start, end))
        sentences.append(tokens)
    if not is_invisible(item.text[end:]):
        raise CorpusforgeError(
            f'{path}, after line {number}: "{item.text[end:].strip()[:30]}" is missing. Put it back.'
        )
    return sentences
