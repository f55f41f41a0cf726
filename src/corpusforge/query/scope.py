"""The rows that a query is about: all of a corpus, or those that meet some conditions."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import MESSAGE_TABLES
from corpusforge.nlp.text.folding import Folding
from corpusforge.query.index.lexicon import Flags
from corpusforge.query.index.reading import Index, Part
from corpusforge.query.time_limit import seconds_left

# A field, a comparison and a value: year>=2010
CONDITION = re.compile(r"\s*([^!<>=]+?)\s*(!=|<=|>=|=|<|>)\s*(.*?)\s*", re.DOTALL)
# A year, a month or a day: 2010, 2010-05, 2010-05-31
_DATE = re.compile(r"\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?")
# 9 is less than 10, and 1.0 is 1. A whole number must be the same to the digit, since it may be an id.
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "!=": operator.eq,  # The rows that pass are turned round, so that a list has no equal item.
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_TIERS = ("precision", "balanced", "recall", "unfiltered")
_OWN_FIELDS = ("table", "source", "author", "last_editor", "date", "year", "tiers")
"""These are no slips, even in a corpus where no row has them."""


def field_named(index: Index, name: str) -> str:
    """In any letter case."""
    fields = [*index.fields, *_OWN_FIELDS]
    by_lower_name = {"tier": "tiers"} | {field.lower(): field for field in fields}
    if name not in fields and name.lower() not in by_lower_name:
        raise CorpusforgeError(f"No text has a field {name}. Use {', '.join(index.fields)}.")
    return name if name in fields else by_lower_name[name.lower()]


def _key(field: str, value: str) -> str:
    if field in ("author", "last_editor"):  # As a wiki's links and a tweet's mentions write them.
        value = value.removeprefix("@").replace("_", " ")
    return unicodedata.normalize("NFC", value).casefold()


class _Condition(NamedTuple):
    field: str
    comparison: str
    value: str

    @classmethod
    def read(cls, index: Index, text: str) -> _Condition:
        if not (parts := CONDITION.fullmatch(text)):
            raise CorpusforgeError(f"{text} is no condition. Write FIELD=VALUE, as in table=posts.")
        field, comparison, value = field_named(index, parts[1]), parts[2], parts[3]
        if field == "date" and value and not _DATE.fullmatch(value):
            raise CorpusforgeError(f"{value} is no date. Write it as 2010, 2010-05 or 2010-05-31.")
        if field == "tiers" and value.lower() not in ("", *_TIERS):
            raise CorpusforgeError(f"{value} is no tier. Use {', '.join(_TIERS[:-1])} or {_TIERS[-1]}.")
        return cls(field, comparison, _key(field, value))

    def rows_in(self, part: Part) -> Flags:
        found = np.zeros(len(part), bool)
        if (self.field, self.value) == ("tiers", "unfiltered"):
            for table in MESSAGE_TABLES:
                found[part.rows_by_value("table").get(table, [])] = True
        elif not self.value:  # The rows that lack the field.
            found[[row for value, rows in part.rows_by_value(self.field).items() if value for row in rows]] = True
            found = ~found
        else:
            by_value = part.rows_by_value(self.field).items()
            found[[row for value, rows in by_value if self._holds(_key(self.field, value)) for row in rows]] = True
        return ~found if self.comparison == "!=" else found

    def _holds(self, value: str) -> bool:
        compare, wanted = _COMPARISONS[self.comparison], self.value
        if self.field == "date":  # 2010 stands for each of its days.
            shared = min(len(value), len(wanted))
            return compare(value[:shared], wanted[:shared])
        if _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(value) and (compare is not operator.eq or "." in value):
            return compare(float(value), float(wanted))
        return compare(value, wanted)


@dataclass(frozen=True)
class Scope:
    index: Index
    conditions: tuple[tuple[_Condition, ...], ...] = ()
    """Of each group, one must hold."""
    is_inverted: bool = False

    @classmethod
    def of(cls, index: Index, where: Sequence[str] = (), since: str | None = None, until: str | None = None) -> Scope:
        """All must hold, but of several with = for one field, any will do."""
        dates = [f"date{comparison}{date}" for comparison, date in ((">=", since), ("<=", until)) if date]
        groups: dict[object, list[_Condition]] = defaultdict(list)
        for one in (_Condition.read(index, text) for text in (*where, *dates)):
            groups[one.field if one.comparison == "=" else one].append(one)
        return cls(index, tuple(map(tuple, groups.values())))

    def narrowed(self, *alternatives: str) -> Scope:
        group = tuple(_Condition.read(self.index, text) for text in alternatives)
        return replace(self, conditions=(*self.conditions, group))

    @property
    def rest(self) -> Scope:
        return replace(self, is_inverted=not self.is_inverted)

    def __str__(self) -> str:
        return ", ".join(" or ".join(map("".join, group)) for group in self.conditions)

    @cached_property
    def _rows(self) -> list[Flags]:
        found = []
        for part in (Part(self.index, number) for number in range(len(self.index.parts))):
            rows = np.ones(len(part), bool)
            for group in self.conditions:
                rows &= np.any([one.rows_in(part) for one in group], axis=0)
            found.append(rows != self.is_inverted)
        return found

    @property
    def is_empty(self) -> bool:
        return not any(rows.any() for rows in self._rows)

    def parts(self) -> Iterator[tuple[Part, Flags]]:
        """Those that have any of its rows, each with whether each row is one."""
        for number, rows in enumerate(self._rows):
            seconds_left()
            if rows.any():
                yield Part(self.index, number), rows

    def counts(self, attribute: str, folding: Folding) -> np.ndarray:
        """How many words have each spelling."""
        lexicon = self.index.lexicon(attribute, folding)
        as_written, counts = np.zeros(len(lexicon.numbers), np.int64), np.zeros(len(lexicon), np.int64)
        for part, rows in self.parts():
            np.add.at(as_written, part[attribute] if rows.all() else part[attribute][part.per_word(rows)], 1)
        np.add.at(counts, lexicon.numbers[1:], as_written[1:])
        return counts
