"""What each language does with full stops, apostrophes and hyphens: the table in conventions.toml, and habits."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

type Habits = Mapping[str, Any]
"""What a wiki has taught, under the names of the fields below."""
ORDINAL_DIGITS = 3
"""A longer number before a full stop is a year."""


@dataclass(frozen=True)
class Conventions:
    """Word lists are in lower case, with straight apostrophes."""

    abbreviations: frozenset[str] = frozenset()
    """Words that keep a full stop, listed without it."""
    elided: frozenset[str] = frozenset()
    """Words that end in an apostrophe and come off the next one, listed without it; * stands for any."""
    enclitics: frozenset[str] = frozenset()
    """Endings that are tokens, with their apostrophe or hyphen."""
    exceptions: frozenset[str] = frozenset()
    """Words that no rule may split, or that split at each +."""
    prefixes: frozenset[str] = frozenset()
    """Where hyphens split words, the first parts that stay attached."""
    units: frozenset[str] = frozenset()
    """Words that come off a number, as in 9pm."""
    apostrophe_words: frozenset[str] = frozenset()
    """Words that start or end with an apostrophe, listed with it. They keep it even within a quotation."""
    starters: frozenset[str] = frozenset()
    """Words whose capital shows that a sentence begins, even after an abbreviation."""
    split_hyphens: bool = False
    split_stops: bool = False
    """Whether the full stop of an abbreviation or ordinal is a token."""
    colon_endings: bool = False
    """Whether a colon joins an ending to an abbreviation or number, as in "EU:n"."""
    emoji_runs: bool = False
    """Whether emoji in a row are one token. Flags never are."""
    final_apostrophe: str = ""
    """A pattern for the ends of words to which a following apostrophe belongs, unless it closes a quotation."""
    ordinal_stop: bool = False
    """Whether "5." can mean "fifth"."""
    open_compounds: bool = False
    """Whether a hyphen at a word's end or start belongs to it, as in "skatte- og avgiftspolitikk"."""

    def with_habits(self, habits: Habits | None) -> Conventions:
        """Habits only add to the table."""
        own = vars(self)
        return replace(
            self,
            **{key: own[key] | (set(new) if isinstance(new, list) else new) for key, new in (habits or {}).items()},
        )


@cache
def conventions(language: str) -> Conventions:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    merged = dict(vars(Conventions()))
    for codes, section in table.items():
        for key, value in section.items() if codes == "all" or language in codes.split() else ():
            merged[key] = merged[key] | set(value.split()) if isinstance(merged[key], frozenset) else value
    return Conventions(**merged)
