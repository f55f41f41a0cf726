"""What each page shows. A view gives None until it is asked something."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from werkzeug.exceptions import NotFound

from corpusforge.explorer.form import PAGE_ROWS, Form
from corpusforge.explorer.site import Site
from corpusforge.model.records import Row
from corpusforge.query.concordance import Concordance
from corpusforge.query.counts.collocations import collocations_of
from corpusforge.query.counts.distribution import distribution_of
from corpusforge.query.counts.frequencies import FrequencyList
from corpusforge.query.counts.keywords import keywords_of
from corpusforge.query.counts.tables import Table
from corpusforge.query.counts.variants import variants_of
from corpusforge.query.passages import page_with
from corpusforge.query.scope import Scope


@dataclass
class Result:
    shown: Sequence[Any]
    """The rows of this page."""
    total: int
    all_rows: Callable[[], Iterator[Row]]
    """For the CSV file."""
    more: Any = None
    """What only its own template knows of."""


type View = Callable[[Site, Form], Result | None]


def _of_table(table: Table | FrequencyList, form: Form) -> Result:
    return Result(list(islice(table.rows(form.offset), PAGE_ROWS)), len(table), table.rows)


def _of_list(rows: list[Row], form: Form) -> Result:
    return Result(rows[form.offset : form.offset + PAGE_ROWS], len(rows), partial(iter, rows), rows)


def overview(site: Site, form: Form) -> Result:
    rows = [
        {"field": field, "value": row["item"]} | {name: row[name] for name in ("tokens", "texts", "authors")}
        for field, sizes in site.sizes.items()
        for row in sizes
    ]
    return _of_list(rows, form)


def search(site: Site, form: Form) -> Result | None:
    if not form["q"]:
        return None
    scope, sample = form.scope(site.index), form.number("sample", 0) or None
    found = Concordance(scope, form.query(site.index), form["sort"] or None, sample, form.number("seed", 0))
    lines, total = found.page(form.offset, PAGE_ROWS)
    return Result(lines, total, lambda: (line.row() for line in found), found.total if sample else total)


def text(site: Site, form: Form) -> Result:
    if not (page := page_with(site.index, form["id"])):
        raise NotFound("The corpus has no such text. It may have been excluded or edited.")
    hit = form.number("start", 0), form.number("end", 0)
    return Result(page, len(page), lambda: ({"id": one.fields["id"], "text": one.fields["text"]} for one in page), hit)


def frequencies(site: Site, form: Form) -> Result:
    return _of_table(FrequencyList(form.scope(site.index), form.counted, form.number("ngram", 1)), form)


def variants(site: Site, form: Form) -> Result | None:
    if not form["q"]:
        return None
    distance = form.number("distance", 0) if form["distance"] else None
    return _of_list(variants_of(form.scope(site.index), form["q"], distance), form)


def keywords(site: Site, form: Form) -> Result | None:
    if not form.filters and not form.all("against"):
        return None
    scope = form.scope(site.index)
    against = Scope.of(site.index, form.all("against")) if form.all("against") else scope.rest
    return _of_table(keywords_of(scope, against, form.counted, form["sort"] or "log_likelihood"), form)


def collocations(site: Site, form: Form) -> Result | None:
    if not form["q"]:
        return None
    scope, query, sort = form.scope(site.index), form.query(site.index), form["sort"] or "log_dice"
    return _of_table(collocations_of(scope, query, form.counted, *form.window, sort), form)


def distribution(site: Site, form: Form) -> Result | None:
    if not form["q"]:
        return None
    by = form["by"] or site.usual_grouping
    return _of_list(distribution_of(form.scope(site.index), form.query(site.index), by), form)


def dropped(site: Site, form: Form) -> Result | None:
    if not site.dropped or not (form["reason"] or form["id"] or form["q"]):
        return None
    find, words = site.dropped, site.index.folded(form["q"], "both")

    def rows() -> Iterator[Row]:
        for row in find(reason=form["reason"] or None):
            if form["id"] in ("", row["id"]) and (not words or words in site.index.folded(row["text"], "both")):
                yield row

    shown, total = [], 0
    for total, row in enumerate(rows(), 1):
        if form.offset < total <= form.offset + PAGE_ROWS:
            shown.append(row)
    return Result(shown, total, rows)


VIEWS: dict[str, View] = {
    view.__name__: view
    for view in (overview, search, text, frequencies, variants, keywords, collocations, distribution, dropped)
}
