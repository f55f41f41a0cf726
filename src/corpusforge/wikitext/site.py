"""One wiki: its name, address, language and namespaces."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from corpusforge.model.languages import wiki_language
from corpusforge.wikitext.facts import Facts, facts_for

MEDIA, SPECIAL, ARTICLE, USER, USER_TALK, PROJECT, FILE, MESSAGE = -2, -1, 0, 2, 3, 4, 6, 8
"""MediaWiki's numbers for namespaces, the same in every wiki."""
TEMPLATE, HELP, CATEGORY, MODULE = 10, 12, 14, 828
"""Likewise."""
TITLES = -3
"""No wiki has this namespace. To know which pages exist, we keep an empty one here under each `source_key`."""
_SUBJECTS = {USER: "User", PROJECT: "Project", FILE: "File", MESSAGE: "MediaWiki", TEMPLATE: "Template"}
_SUBJECTS |= {HELP: "Help", CATEGORY: "Category", MODULE: "Module"}
CANONICAL_NAMES = {MEDIA: "Media", SPECIAL: "Special", ARTICLE: "", ARTICLE + 1: "Talk", **_SUBJECTS}
"""These work in every wiki."""
CANONICAL_NAMES |= {number + 1: f"{name} talk" for number, name in _SUBJECTS.items()}


@dataclass(frozen=True)
class Site:
    name: str
    """The database name, such as ocwiki."""
    code: str
    """The wiki's language code, such as oc or roa-tara."""
    language_tag: str
    title: str
    base_url: str
    """What a page's title is appended to."""
    namespaces: dict[int, str]
    capitalises: bool = True

    @cached_property
    def facts(self) -> Facts:
        return facts_for(self.language_tag.lower(), self.code)

    @cached_property
    def language(self) -> str:
        """As ISO 639-3. Wikis such as Meta have no language in their names."""
        return wiki_language(self.code) or wiki_language(self.language_tag) or self.code

    @cached_property
    def _namespace_numbers(self) -> dict[str, int]:
        local = {name.lower(): number for number, name in self.namespaces.items() if name}
        canonical = {name.lower(): number for number, name in CANONICAL_NAMES.items() if name}
        return canonical | self.facts.namespaces | local

    def name_of_namespace(self, number: int) -> str:
        return self.namespaces.get(number) or CANONICAL_NAMES.get(number, "")

    def split_title(self, title: str) -> tuple[int, str]:
        """The namespace of a title or link target, and the name within it."""
        title = " ".join(title.replace("_", " ").split())
        prefix, colon, name = title.partition(":")
        number = self._namespace_numbers.get(prefix.rstrip().lower()) if colon else None
        return (ARTICLE, title) if number is None else (number, name.lstrip())

    def canonical(self, name: str) -> str:
        return name[:1].upper() + name[1:] if self.capitalises else name

    def url(self, title: str) -> str:
        return page_url(self.base_url, title)


def page_url(base_url: str, title: str) -> str:
    return base_url + quote(title.replace(" ", "_"), safe=":/(),")


def is_talk(namespace: int) -> bool:
    return namespace > 0 and namespace % 2 == 1


def may_hold_posts(namespace: int) -> bool:
    return is_talk(namespace) or namespace in (PROJECT, HELP)
