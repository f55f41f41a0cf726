"""Choose what a release may show of a file's other columns: only values that many authors share."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from corpusforge.model.records import Row
from corpusforge.redaction.combinations import Posts, Traits, shared_traits
from corpusforge.redaction.masks import Masks

MIN_AUTHORS = 5
"""Fewer could be told apart. It is a usual threshold in official statistics."""
_MAX_CATEGORIES = 1000
"""More different values than there are languages or towns in a corpus."""
# Many authors may answer one person, so these name someone even where a value is shared: reply_to, userName
_IDENTIFYING_NAME = re.compile(
    r"(?:^|[^a-z])u?ids?(?:[^a-z]|$)|user|name|author|handle|screen|account|ur[il]|link|mail|phone|addr|text"
    r"|mention|bio|reply|location|geo|coord|^lat|^lon|^[xy]$|count$|original"
    r"|speaker|informant|birth"
)
# An id, a coordinate, a time of day, a handle, a link, a whole text, or a list: 1367402, 59.913, 9:15, @a, ://, [
_IDENTIFYING_VALUE = re.compile(r"\d{7}|\d[.,]\d{3}|\d:\d\d|@|://|.{60}|[\[{]", re.DOTALL)
# These describe the text, which anyone can read: dialect, topic
_TEXT_LABEL = re.compile(
    r"variet|dialect|label|lang|categor|class|topic|genre|sentiment|polarity|emotion|stance|split|^tag$|^type$"
)
# Those, and what describes its author: region
# Without authors, a column of five people's names cannot be told from one of five dialects, except by its own name.
_LABEL_NAME = re.compile(rf"{_TEXT_LABEL.pattern}|region")
# In a small place, these tell who spoke or wrote a document: age, Occupation
_TRAIT_NAME = re.compile(r"\b(?:age|sex|gender|job|born)\b|occupation|profession|education|religio|ethnic|health")
_DOCUMENT_FACTS = frozenset(
    """title subtitle date time year month decade century period era published created recorded
    place town village city district county province region area country site
    variety dialect subdialect language lang script orthography spelling register style medium mode
    genre type kind category class label tag topic subject theme domain keyword split quality
    source origin collection archive publisher publication journal newspaper book edition volume issue
    chapter section part page length duration word token format version editor translator
    licence license right copyright citation reference note comment description summary""".split()
)
"""What is told of a document, not of a person. No list could have every language's word for "name"."""
# Where a new word starts in userName
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


@dataclass
class Categories:
    """The columns to release, each with the values that may be shown."""

    values: dict[str, set[str]] = field(default_factory=dict)
    together: dict[str, set[Traits]] = field(default_factory=dict)
    """For each column about authors, the values that may be shown, each after those of the earlier such columns."""
    mixed: set[str] = field(default_factory=set)
    """Columns with both numbers and words, which other tools can load only as text."""
    held_back: list[str] = field(default_factory=list)
    emptied: Counter[str] = field(default_factory=Counter)
    """For each released column, how many of its cells have a value that is too rare."""

    def of(self, extra: Row) -> Row:
        shown = {name: extra[name] for name, allowed in self.values.items() if str(extra.get(name)) in allowed}
        before: Traits = ()
        for name, allowed in self.together.items():
            if name in shown and (*before, str(shown[name])) not in allowed:
                del shown[name]
            before += (str(shown.get(name, "")),)
        return dict.fromkeys(self.values) | {name: str(v) if name in self.mixed else v for name, v in shown.items()}

    def notice(self) -> str | None:
        parts = [f"Columns held back: {', '.join(self.held_back)}."] if self.held_back else []
        parts += [f"Rare values left empty in {name}: {count:,}." for name, count in self.emptied.items()]
        why = (
            f"A value is released only if {MIN_AUTHORS} different authors share it and the values beside it, and it "
            "names nobody. "
            "To release a column as it is, name it under [tweets] keep."
        )
        return " ".join([*parts, why]) if parts else None


@dataclass
class _Column:
    is_label: bool
    authors: dict[str, set[object]] = field(default_factory=dict)
    """For each value, up to MIN_AUTHORS of them."""
    cells: Counter[str] = field(default_factory=Counter)
    types: set[type] = field(default_factory=set)


def _words_of(name: str) -> str:
    return _CAMEL_CASE.sub(" ", name).lower()


def loaded_type(value: object) -> type:
    """Whole numbers and fractions load together, so they count as one type."""
    return float if type(value) is int else type(value)


def identifies_by_name(column: str) -> bool:
    return _IDENTIFYING_NAME.search(_words_of(column)) is not None


def describes_a_document(column: str) -> bool:
    """Whether the column's name says so, and does not also point to a person, as "year of birth" does."""
    # Each run of letters: pages, or the year of year_2
    words = re.findall(r"[^\W\d_]+", _words_of(column))
    if identifies_by_name(column) or _TRAIT_NAME.search(" ".join(words)):
        return False
    return any(word.removesuffix("s") in _DOCUMENT_FACTS or word in _DOCUMENT_FACTS for word in words)


def find_categories(posts: Callable[[], Posts], masks: Masks) -> Categories:
    """`posts` is called again if several columns describe authors."""
    categories = _chosen(_columns_of(posts(), masks), masks)
    traits = {name: own for name, own in categories.values.items() if not _TEXT_LABEL.search(_words_of(name))}
    if len(traits) > 1:
        for name, shared in shared_traits(posts(), traits, MIN_AUTHORS).items():
            if shared.values:
                categories.together[name] = shared.values
                categories.emptied += {name: shared.emptied}
            else:
                del categories.values[name], categories.emptied[name]
                categories.held_back.append(name)
    return categories


def _columns_of(rows: Posts, masks: Masks) -> dict[str, _Column | None]:
    columns: dict[str, _Column | None] = {}
    for number, (author, extra) in enumerate(rows):
        for name, value in extra.items():
            if value is None or value == "":
                continue
            if name not in columns:
                is_identifying = identifies_by_name(name) or masks.find(name)
                columns[name] = None if is_identifying else _Column(_LABEL_NAME.search(_words_of(name)) is not None)
            if column := columns[name]:
                authors = column.authors.setdefault(str(value), set())
                if len(authors) < MIN_AUTHORS and (author or column.is_label):
                    authors.add(author.lower() if author else number)
                column.cells[str(value)] += 1
                column.types.add(loaded_type(value))
                if len(column.authors) > _MAX_CATEGORIES:
                    columns[name] = None
    return columns


def _chosen(columns: dict[str, _Column | None], masks: Masks) -> Categories:
    categories = Categories()
    for name, column in columns.items():
        shared = {
            value
            for value, authors in (column.authors.items() if column else ())
            if len(authors) == MIN_AUTHORS and not _names_someone(value, masks)
        }
        shown = sum(column.cells[value] for value in shared) if column else 0
        if not column or 2 * shown <= column.cells.total():
            categories.held_back.append(name)
            continue
        categories.values[name] = shared
        categories.emptied += {name: column.cells.total() - shown}
        if len(column.types) > 1:
            categories.mixed.add(name)
    return categories


def _names_someone(value: str, masks: Masks) -> bool:
    is_handle = value.strip() in masks.handles and len(value) > 3  # "en" is a language, whoever has that handle.
    return is_handle or bool(_IDENTIFYING_VALUE.search(value) or masks.find(value))
