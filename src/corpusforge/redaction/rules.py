"""All that decides what others may see of a text. It is plain data, so that workers can apply it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import starmap
from typing import get_args

import orjson

from corpusforge.model.recipe import Recipe
from corpusforge.model.sources import Genre
from corpusforge.redaction.addresses import may_be_number
from corpusforge.redaction.exclusions import Exclusion, Exclusions, name_key
from corpusforge.redaction.human_labels import HumanLabels
from corpusforge.redaction.masks import Masks
from corpusforge.redaction.mentions import Handles, handles_of
from corpusforge.redaction.phones import announced_at_start, country_of
from corpusforge.redaction.pseudonyms import Pseudonyms, keyed
from corpusforge.store import samples
from corpusforge.store.shards import Shards
from corpusforge.support.ip_addresses import is_ip_address
from corpusforge.support.pickling import fields_only


@dataclass(frozen=True)
class People:
    """What the whole corpus shows of the people whom its texts may name."""

    handles: list[str]
    editors: list[str]
    """The addresses that have edited a wiki, and that an article could have as numbers."""
    country: str | None
    """Whose phone numbers they may write without a country code."""
    announced: list[str]
    """The phone numbers that open a sentence of a document, after one that ends in "Tel." or the like."""

    @classmethod
    def of(cls, shards: Shards, language: str | None) -> People:
        found = samples.authors_and_mentions(shards)
        handles = Handles(name for author, named in found for name in handles_of(author, named and orjson.loads(named)))
        editors = [name for name in samples.editors(shards) if may_be_number(name) and is_ip_address(name)]
        country = country_of(language or samples.commonest_language(shards))
        announced = set(starmap(announced_at_start, samples.sentences_opening_with_digits(shards)))
        return cls(list(handles), sorted(editors), country, sorted(filter(None, announced)))


@dataclass
class Rules:
    secret: str
    recipe: Recipe
    people: People
    entries: list[Exclusion]
    human_labels: HumanLabels
    matched: set[Exclusion] = field(default_factory=set)
    """The entries that have met a text."""

    __getstate__ = fields_only

    @cached_property
    def pseudonyms(self) -> Pseudonyms:
        return keyed(self.secret)

    @cached_property
    def masks(self) -> dict[Genre, Masks]:
        handles, editors = Handles(self.people.handles), frozenset(self.people.editors)
        masks = {
            genre: Masks(genre, self.pseudonyms, self.people.country, handles, editors) for genre in get_args(Genre)
        }
        # Only for documents: `rejoin` has to give tweets the same masks from a release alone.
        return masks | {"document": replace(masks["document"], announced=frozenset(self.people.announced))}

    @cached_property
    def exclusions(self) -> dict[Genre, Exclusions]:
        """An excluded author may be given by the pseudonym that they have in a genre. Editors are masked as in talk."""
        masks = self.masks | {"article": self.masks["discussion"]}
        return {genre: Exclusions(self.entries, masks[genre], self.matched) for genre in self.masks}

    @cached_property
    def _author_labels(self) -> dict[str, str]:
        return {name_key(author): label for author, label in self.recipe.lid.authors.items()}

    def author_label(self, *names: str | None) -> str | None:
        """By any of an author's names."""
        if not self._author_labels:
            return None
        return next(filter(None, (self._author_labels.get(name_key(name or "")) for name in names)), None)
