"""What brackets hold. It is often a name in another language, and no part of the sentence around it."""

import re

# (it. Marlo)
_ASIDE = re.compile(r"\([^()\n]*+\)")
_LONGEST_ASIDE = 200
"""Characters. A bracket that closes later may be another one's."""


def without_asides(sentence: str) -> str:
    """A bracket that opens the sentence stays, since it may hold all of it."""
    return sentence[:1] + _ASIDE.sub("", sentence[1:])


def ends_inside_aside(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] leaves a bracket open that soon closes, as "Marl (it." does in "Marl (it. Marlo)"."""
    opening = text.rfind("(", max(start, end - _LONGEST_ASIDE), end)
    aside = _ASIDE.match(text, opening, opening + len("()") + _LONGEST_ASIDE) if opening >= 0 else None
    return aside is not None and aside.end() > end
