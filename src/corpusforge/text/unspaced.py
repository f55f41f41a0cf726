"""Words in scripts that are written without spaces, from ICU's dictionaries."""

import regex

# Chinese, Japanese, and the scripts of Southeast Asia, whose line breaks Unicode leaves to a dictionary: 村, の, ก, မ
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}ー々〆]"
UNSPACED_RUN = regex.compile(rf"{UNSPACED}(?:{UNSPACED}|[\p{{M}}\u200c\u200d])*+")
_LONGEST_RUN = 1000
"""ICU's search grows faster than a run does. No real one goes so far without a space or a mark."""


def words_of(run: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    parts = (run[start : start + _LONGEST_RUN] for start in range(0, len(run), _LONGEST_RUN))
    return [word for part in parts for word in WordBreaker(part, "und")]


def with_spaces(text: str) -> str:
    return text if text.isascii() else UNSPACED_RUN.sub(lambda run: " ".join(words_of(run[0])), text)
