"""Hide what leads from a text to a person. A mask errs toward privacy for people, and toward the text otherwise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from corpusforge.model.sources import Genre
from corpusforge.redaction.addresses import find_addresses, may_be_number
from corpusforge.redaction.emails import find_emails
from corpusforge.redaction.hidden import Hidden, hide, without_overlaps
from corpusforge.redaction.links import find_coordinates, find_links
from corpusforge.redaction.mentions import Handles, find_mentions
from corpusforge.redaction.phones import find_phones
from corpusforge.redaction.pseudonyms import Pseudonyms, blank

# Most sentences have nothing that any finder looks for: an @, a link, a phone number's or an address's digits, " at ".
_MAYBE_PRIVATE = re.compile(
    r"""[@＠%/?:.\dtT] (?: (?<=[@＠%/]) | (?<=[?:.]) [^\s] | (?<=\d) (?:\D{0,3}\d){6}
                       | (?<=[ \[({][aA][tT]) [ \])}] )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Masks:
    genre: Genre
    """A wiki's registered names stay, as its licence asks. Articles are full of numbers, and seldom name a person's."""
    pseudonyms: Pseudonyms = blank
    country: str | None = None
    """Whose phone numbers the texts may give without a country code."""
    handles: Handles = field(default_factory=Handles)
    editors: frozenset[str] = frozenset()
    """The addresses that edited the wiki. These are hidden even where they could be an article's numbers."""
    announced: frozenset[str] = frozenset()
    """The phone numbers that the end of a sentence or of a line has cut off from their "Tel."."""

    def __call__(self, text: str) -> str:
        return hide(text, self.find(text))

    def find(self, text: str) -> list[Hidden]:
        return without_overlaps(self._stretches(text)) if _MAYBE_PRIVATE.search(text) else []

    def author(self, handle: str) -> str:
        return self.pseudonyms("u", handle) if self.genre == "social" else self(handle)

    def _stretches(self, text: str) -> Iterator[Hidden]:
        yield from find_emails(text)
        yield from find_links(text, self.handles)
        for start, end, address in find_addresses(text):
            if self.genre in ("social", "discussion") or not may_be_number(address) or address in self.editors:
                yield Hidden(start, end, self.pseudonyms("ip-", address))
        yield from find_phones(text, self.country, self.announced, national=self.genre != "article")
        if self.genre == "social":
            yield from find_coordinates(text)
        if self.genre in ("social", "document"):
            for start, end in find_mentions(text, self.handles):
                yield Hidden(start, end, "@" + self.pseudonyms("u", text[start + 1 : end]))


def anonymous_tokens(forms: Sequence[str]) -> list[str]:
    """For a model that is to be shared. A token under a mask becomes that mask."""
    result, start = list(forms), 0
    stretches = Masks("social").find(" ".join(forms))
    for place, form in enumerate(forms if stretches else ()):
        masks = [one.mask for one in stretches if one.start < start + len(form) and start < one.end]
        result[place] = masks[0] if masks else form
        start += len(form) + 1
    return result
