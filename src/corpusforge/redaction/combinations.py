"""Many authors share a town, and many a job, but perhaps only one has both."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpusforge.model.records import Row

type Posts = Iterable[tuple[str | None, Row]]
"""Each one's author and other columns."""
type Traits = tuple[str, ...]
"""The values of some columns, with "" for one that is not shown."""


class Shared(NamedTuple):
    values: set[Traits]
    """Each value that may be shown, after those that are shown of the earlier columns. Empty if it is held back."""
    emptied: int


def shared_traits(posts: Posts, allowed: dict[str, set[str]], least_authors: int) -> dict[str, Shared]:
    """For each column. An earlier one keeps its values, and a later one loses those that would single someone out."""
    authors, cells = defaultdict[Traits, set[object]](set), Counter[Traits]()
    for number, (author, extra) in enumerate(posts):
        traits = tuple(value if (value := str(extra.get(name))) in own else "" for name, own in allowed.items())
        cells[traits] += 1
        if len(authors[traits]) < least_authors:
            authors[traits].add(author.lower() if author else number)
    found: dict[str, Shared] = {}
    shown: dict[Traits, Traits] = dict.fromkeys(cells, ())
    for place, name in enumerate(allowed):
        wanted = {traits: (*before, traits[place]) for traits, before in shown.items() if traits[place]}
        sharing = defaultdict[Traits, set[object]](set)
        for traits, values in wanted.items():
            sharing[values] |= authors[traits]
        kept = {traits: values for traits, values in wanted.items() if len(sharing[values]) >= least_authors}
        total, kept_total = (sum(map(cells.__getitem__, some)) for some in (wanted, kept))
        found[name] = Shared(set(kept.values()) if 2 * kept_total > total else set(), total - kept_total)
        if found[name].values:
            shown = {traits: kept.get(traits, (*before, "")) for traits, before in shown.items()}
    return found
