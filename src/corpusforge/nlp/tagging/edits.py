"""How one spelling is made of another, in terms that hold for other words too: gatti gives gatto by -i +o."""

from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple

CASES: dict[str, Callable[[str], str]] = {"lower": str.lower, "same": str, "title": str.capitalize, "upper": str.upper}


class Edit(NamedTuple):
    """The word gets a letter case. Then its start and end are replaced, and its stem stays."""

    case: str
    old_start: str
    new_start: str
    old_end: str
    new_end: str

    @classmethod
    def between(cls, form: str, result: str) -> Edit:
        cases = ["lower"] if result == result.lower() else CASES
        edits = (cls._in_case(case, CASES[case](form), result) for case in cases)
        return min(edits, key=lambda edit: len(edit.old_start + edit.old_end))

    @classmethod
    def _in_case(cls, case: str, form: str, result: str) -> Edit:
        if form == result:
            return cls(case, "", "", "", "")
        old, new, size = SequenceMatcher(None, form, result, autojunk=False).find_longest_match()
        return cls(case, form[:old], result[:new], form[old + size :], result[new + size :])

    def stem(self, form: str) -> str:
        """Empty if the edit does not fit the word."""
        word = CASES[self.case](form)
        fits = word.startswith(self.old_start) and word.endswith(self.old_end)
        return word[len(self.old_start) : len(word) - len(self.old_end)] if fits else ""

    def __str__(self) -> str:
        return f"{self.case} {self.old_start}>{self.new_start} {self.old_end}>{self.new_end}"
