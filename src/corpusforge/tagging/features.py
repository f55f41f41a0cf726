"""What the default tagger sees of a word."""

import re
import unicodedata

from corpusforge.tagging.patterns import kind_of

_REPEATS = re.compile(r"(.)\1{2,}")
_RUNS = re.compile(r"(.)\1+")
_VOWELS = re.compile("[aeiouyæøåjh']+")
_MARKS = re.compile("[\u0300-\u036f]")
_ONCE = r"\1"
_LONGEST = 24


def _shape(form: str) -> str:
    return _RUNS.sub(
        r"\1\1", "".join("A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in form)
    )


def normalised(form: str) -> str:
    word = form.lower().replace("’", "'")
    return word if word.isalpha() and len(word) < 4 else _REPEATS.sub(r"\1\1", word)


def describe(form: str) -> tuple[list[str], list[str]]:
    """Features for the word's own tag, and the fewer that bear on its neighbours' tags."""
    kind = "word" if form.isalpha() else kind_of(form)
    if kind in ("url", "email", "handle"):
        return [f"k{kind}"], [f"k{kind}"]
    form = form if len(form) <= _LONGEST else form[: _LONGEST // 2] + form[-_LONGEST // 2 :]
    word, shape = normalised(form), _shape(form)
    plain = word if word.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", word))
    case = "U" if form.isupper() else "T" if form[0].isupper() else "l"
    shared = [f"w{word}", f"k{kind}", f"h{shape[:6]}", f"s{word[-3:]}", f"s{word[-2:]}", f"s{word[-1:]}"]
    padded = f"<{plain.lstrip('#')}>"
    own = [*dict.fromkeys(shared), "bias", f"l{min(len(word), 8)}", f"wc{form}", f"wp{padded}", f"c{case}{word[-2:]}"]
    # Related varieties differ most in their vowels.
    own += f"v{_VOWELS.sub('', _RUNS.sub(_ONCE, plain))}", f"t{word[-4:]}", f"u{word[-5:]}", f"p{padded[:2]}"
    own += [f"n{padded[start : start + size]}" for size in (3, 4) for start in range(len(padded) - size + 1)]
    return own, list(dict.fromkeys(shared))
