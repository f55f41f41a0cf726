"""Split text into sentences, for articles and for social text."""

import re

from corpusforge.text.conventions import Conventions

_END = re.compile(r"""[.!?…؟।॥۔።։။។](?<![.!?…]{2})[.!?…]*+["'”“’»)\]]*+(?: »)? ++|[。！？]++[」』”）]*+ *+|\n\s*+""")
_OPENERS = "\"'“„‘«([¿¡-–— "


def sentence_spans(text: str, rules: Conventions) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line break always ends one."""
    spans, start = [], 0
    for end in _END.finditer(text):
        if end[0][0] in ".!?…" and _continues(text, start, end, rules):
            continue
        spans.append((start, end.start() + len(end[0].rstrip())))
        start = end.end()
    spans.append((start, len(text.rstrip())))
    return [(first, last) for first, last in spans if first < last]


def _continues(text: str, start: int, end: re.Match[str], rules: Conventions) -> bool:
    following = text[end.end() : end.end() + 4].lstrip(_OPENERS)[:1]
    if following.islower() or following in ",;:)":
        return True
    if not end[0].startswith(". "):
        return False
    word = text[max(start, end.start() - 20) : end.start()].rpartition(" ")[2].lstrip(_OPENERS)
    if word.isdigit():
        return len(word) < 3 and (rules.ordinal_stop or end.start() - start < 3)
    is_initial = len(word) == 1 and (word.isupper() or following.isdigit())
    is_dotted = "." in word and all(0 < len(part) < 3 and part.isalpha() for part in word.split("."))
    return is_initial or is_dotted or word.lower() in rules.abbreviations
