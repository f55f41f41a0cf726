"""Find where a token stands in its text, for the files that give no offsets."""

import unicodedata

from corpusforge.nlp.text.characters import is_invisible


def next_span(form: str, text: str, start: int) -> tuple[int, int] | None:
    """The form's start and end, if it is the next thing to be seen from `start` on."""
    while start < len(text) and is_invisible(text[start]) and not text.startswith(form, start):
        start += 1
    if text.startswith(form, start):
        return start, start + len(form)
    # CoNLL-U and some editors have é as one character, where the text may have two.
    wanted = _decomposed(form)
    ends = range(start + 1, min(start + len(wanted), len(text)) + 1)
    return next(((start, end) for end in ends if _decomposed(text[start:end]) == wanted), None)


def _decomposed(text: str) -> str:
    """With a plain space for any other, as in CoNLL-U."""
    return unicodedata.normalize("NFD", " ".join(text.split()))
