"""What the templates need to set a text out for reading, and to say why it is where it is."""

import unicodedata
from itertools import pairwise
from typing import NamedTuple

from corpusforge.explorer.form import PAGE_ROWS, address
from corpusforge.explorer.site import LABELS
from corpusforge.model.records import Row
from corpusforge.nlp.lid.tiers import LEAST_CONFIDENCE, LEAST_SHARE, TIERS
from corpusforge.query.passages import Passage, sections

_TELLING_CHARACTERS = 200
"""Enough to outweigh a name or a link in another script."""
_MOST_YEARS = 400
"""Over a longer span, a chart leaves out the years that have no texts."""
REASONS = {
    "other namespace": "A page that is neither an article nor a discussion.",
    "redirect": "A page that only leads to another.",
    "no posts": "A talk page on which nobody wrote.",
    "no prose": "An article with only boxes, tables or pictures.",
    "not wikitext": "A page of code or data.",
    "other prefix": "A page of another test wiki in the Incubator.",
    "not proofread": "A scanned page whose text nobody has checked.",
    "too large": "Past the limit of size.",
    "repeated": "The source has it more than once, and the first counts.",
    "unknown format": "A kind of file that is not read.",
    "could not be read": "A damaged or locked file.",
    "no text": "A file without text, such as a scan.",
    "list": "An item of a list.",
    "reference": "An entry of a bibliography.",
    "hatnote": "A note that points to another page.",
    "heading": "A heading.",
    "fragment": "It does not read like a sentence.",
    "too short": "Too few words for a sentence.",
    "gap": "A template in it could not be rendered.",
    "duplicate": "The same as an earlier one.",
    "near duplicate": "At least 90% like an earlier one.",
    "bot-made": "One of many that differ only in names and numbers.",
    "other language": "The identifiers clearly prefer another language.",
    "retweet": "Someone else's words, passed on.",
    "empty": "It has no text.",
    "private": "It was not public, so its text is not kept.",
    "deleted": "Its author deleted it, so its text is not kept.",
    "not a post": "A notice or an event in the platform's stream.",
    "excluded": "Left out on request, and shown nowhere.",
}


def direction(text: str) -> str:
    """That of most of its letters. A browser would go by the first, which may be a handle's."""
    kinds = list(map(unicodedata.bidirectional, text[:_TELLING_CHARACTERS]))
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


class Stretch(NamedTuple):
    text: str
    is_hit: bool


def language_runs(passage: Passage, hit: tuple[int, int]) -> list[tuple[str | None, list[Stretch]]]:
    """The text in runs of one language, each cut where the hit starts and ends. None is between the runs."""
    text, by_start = passage.fields["text"], {start: lang for start, end, lang in passage.languages if start < end}
    edges = sorted({0, len(text), *(edge for start, end, _ in passage.languages for edge in (start, end))})
    runs = []
    for start, end in pairwise(edges):
        cuts = sorted({start, end, *(edge for edge in hit if start < edge < end)})
        stretches = [Stretch(text[first:last], hit[0] <= first < hit[1]) for first, last in pairwise(cuts)]
        runs.append((by_start.get(start), stretches))
    return runs


def tier_verdicts(fields: Row, has_paper_tiers: bool) -> list[tuple[str, bool, str]]:
    """For each tier: its name, whether the text is in it, and why."""

    def why(tier: str) -> str:
        confidence, share = fields.get("target_confidence"), fields.get("share", 0)
        if flag := fields.get("flag"):
            return f"no person typed it on this page ({flag.replace('_', ' ')})"
        if has_paper_tiers or confidence is None:
            return "by where the identifiers rank the corpus's language"
        if confidence < LEAST_CONFIDENCE[tier]:
            return f"its chance of {confidence:.0%} is under {LEAST_CONFIDENCE[tier]:.0%}"
        if tier not in fields["tiers"]:
            return f"its share of {share:.0%} is under {LEAST_SHARE[tier]:.0%}"
        enough = (
            f"its share reaches {LEAST_SHARE[tier]:.0%}" if share >= LEAST_SHARE[tier] else "that is its main language"
        )
        return f"its chance reaches {LEAST_CONFIDENCE[tier]:.0%}" + (f", and {enough}" if LEAST_SHARE[tier] else "")

    return [(tier, tier in fields["tiers"], why(tier)) for tier in TIERS]


def by_year(rows: list[Row]) -> list[tuple[int, Row | None]]:
    """Each year from the first to the last, with its row if it has texts."""
    found = {int(row["item"]): row for row in rows if (row["item"] or "").isdecimal()}
    is_short = found and max(found) - min(found) <= _MOST_YEARS
    return [(year, found.get(year)) for year in (range(min(found), max(found) + 1) if is_short else sorted(found))]


HELPERS = {one.__name__: one for one in (address, by_year, direction, language_runs, sections, tier_verdicts)} | {
    "LABELS": LABELS,
    "PAGE_ROWS": PAGE_ROWS,
    "REASONS": REASONS,
}
