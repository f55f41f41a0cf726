"""Choose the sentences of a wiki that teach its language."""

import heapq
from collections.abc import Iterable, Sequence

from corpusforge.digests import digest
from corpusforge.lid.batch import Batch
from corpusforge.lid.identifiers import Identifier
from corpusforge.lid.stack import Stack
from corpusforge.streams import batches

MIN_SENTENCES, _MAX_SENTENCES = 30, 15_000


def _is_prose(sentence: str) -> bool:
    """Lists of names, titles and figures teach nothing."""
    words = sentence.split()
    return len(sentence) > 15 and 2 * sum(word[0].isupper() or word[0].isdigit() for word in words) <= len(words)


def choose_lesson(language: str, sentences: Iterable[str], identifiers: Sequence[Identifier]) -> list[str]:
    """A sample of deduplicated sentences, less quotations and untranslated text; empty if too little is left."""
    sample = heapq.nsmallest(_MAX_SENTENCES, filter(_is_prose, sentences), key=digest)
    if len(sample) < MIN_SENTENCES:
        return []
    stack = Stack(identifiers, {language: sample})
    foreign = {guest for guest in stack.guests if stack.labels[guest] != language}
    lesson = [
        text
        for chunk in batches(sample, 5000)
        for text, label in zip(chunk, stack.scores(Batch(chunk)).argmax(axis=1), strict=True)
        if label not in foreign
    ]
    return lesson if len(lesson) >= MIN_SENTENCES else []
