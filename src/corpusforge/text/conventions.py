"""What each language does with full stops, apostrophes and hyphens: the table in conventions.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Conventions:
    abbreviations: frozenset[str]
    """In lower case, without the last full stop."""
    ordinal_stop: bool = False
    """Whether "5." can mean "fifth"."""


@cache
def conventions(language: str) -> Conventions:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    sections = [section for codes, section in table.items() if codes == "all" or language in codes.split()]
    merged = {key: value for section in sections for key, value in section.items()}
    words = frozenset(word for section in sections for word in section.get("abbreviations", "").split())
    return Conventions(**merged | {"abbreviations": words})
