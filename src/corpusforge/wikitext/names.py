"""What the name in a call stands for: a magic word, a function, a template, or a mere box."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from corpusforge.wikitext.boxes import drop_elements, drop_tables
from corpusforge.wikitext.braces import Span, replace_spans, split_arguments
from corpusforge.wikitext.inline import decode_entities
from corpusforge.wikitext.marks import NOTHING
from corpusforge.wikitext.site import ARTICLE, CATEGORY, MODULE, TEMPLATE, TITLES, Site
from corpusforge.wikitext.tags import strip_tags

type Lookup = Callable[[int, str], str | None]
_MAX_HOPS = 6
"""Redirects, or boxes inside boxes. Real ones end sooner, and loops never do."""
_MAX_OUTLINE_NESTING = 16
"""Deeper conditions are taken to show something."""
# #REDIRECT [[Mill]], with the keyword in any language
_REDIRECT = re.compile(r"\s*(#[^\s:\[]+)\s*:?\s*\[\[:?([^\]|#]+)")
# Modules that give no prose: Infobox, Hatnote
_BOX_MODULE = re.compile(r"box|sidebar|hatnote|banner|authority control|unknown param|bandeau|sister|protection", re.I)
_SILENT_FUNCTIONS = {"coordinates", "related", "isin", "shortdesc", "pagebanner", "noexternallanglinks"}
# [[Category:Mills]], with its prefix
_LINK = re.compile(r"\[\[([^\[\]:]+:)[^\[\]]*\]\]")
_BUILT_IN = {"!": "|", "=": "="}
_CONDITIONS = {"if": 1, "ifexpr": 1, "ifexist": 1, "ifeq": 2, "switch": 1}
"""How many arguments come before the branches."""


def source_key(namespace: int, name: str) -> str:
    """A page in one string, as among another's sources or the dump's titles. No title has a #."""
    return name if namespace == TEMPLATE else f"{namespace}#{name}"


def page_of_source(key: str) -> tuple[int, str]:
    namespace, _, name = key.partition("#")
    return (int(namespace), name) if name and namespace.removeprefix("-").isdecimal() else (TEMPLATE, key)


class Entry(NamedTuple):
    kind: Literal["variable", "function", "template", "box"]
    name: str
    body: str | None = None
    sources: frozenset[str] = frozenset()
    """The template pages that were consulted, whether or not they exist."""
    skip: int = 0
    """Where a function's first argument starts."""
    target: str = ""
    """A template's name after redirects."""


class NameResolver:
    def __init__(self, site: Site, lookup: Lookup, renderings: Mapping[str, str]) -> None:
        self.site = site
        self.lookup = lookup
        server = {"SERVER": site.base_url.removesuffix("/wiki/")}
        self._renderings = (
            _BUILT_IN | server | {self._name(name): strip_tags(body) for name, body in renderings.items()}
        )
        self._words = {name.lower().lstrip("#"): word for name, word in site.facts.magic.items()}
        self.default_names = {name for name, word in site.facts.magic.items() if word == "default"}
        self.resolve = lru_cache(maxsize=8192)(self._resolve)
        self.has_module = lru_cache(maxsize=4096)(lambda name: lookup(MODULE, name) is not None)
        self._template = lru_cache(maxsize=4096)(self._load)

    def exists(self, title: str, sources: set[str]) -> bool:
        """Whether the dump has the page. The question joins `sources`, since a later dump may answer otherwise."""
        namespace, name = self.site.split_title(decode_entities(title).partition("#")[0].removeprefix(":"))
        listed = source_key(namespace, self.site.canonical(name))
        sources.add(source_key(TITLES, listed))
        return self.lookup(TITLES, listed) is not None

    def is_redirect(self, text: str) -> re.Match[str] | None:
        match = _REDIRECT.match(text)
        return match if match and self._words.get(match[1].lower()[1:]) == "redirect" else None

    def _name(self, title: str) -> str:
        namespace, name = self.site.split_title(title)
        return self.site.canonical(name) if namespace in (ARTICLE, TEMPLATE) else title.strip()

    def _resolve(self, head: str, hops: int = _MAX_HOPS) -> Entry:
        skip = 0
        prefix, colon, rest = head.partition(":")
        if colon and self._words.get(prefix.strip().lower()) in ("subst", "safesubst"):
            skip, head = len(prefix) + 1, rest
            prefix, colon, rest = head.partition(":")
        key = prefix.strip().lower()
        if colon and (key.startswith("#") or key in self._words or key in _SILENT_FUNCTIONS):
            name = self._words.get(key.lstrip("#"), key.lstrip("#"))
            if name in _SILENT_FUNCTIONS or (name == "invoke" and _BOX_MODULE.search(rest)):
                return Entry("box", name)
            return Entry("function", name, skip=skip + len(prefix) + 1)
        if head.strip() in self.site.facts.magic and head.strip().upper() == head.strip() and not colon:
            word = self.site.facts.magic[head.strip()]
            if word.endswith(("name", "space", "number", "language")) or word.startswith(("curr", "loc", "numberof")):
                return Entry("variable", word)
        return self._template(self._name(head), hops)

    def _load(self, name: str, hops: int) -> Entry:
        sources: set[str] = set()
        target = name
        for _ in range(_MAX_HOPS):
            if target in self._renderings:
                return Entry("template", name, self._renderings[target], frozenset(sources))
            sources.add(target)
            if (text := self.lookup(TEMPLATE, target)) is None:
                break
            if not (redirect := self.is_redirect(text)):
                body = strip_tags(text, transcluded=True)
                is_box = hops and body.strip() and self._is_box(self._outline(body, hops - 1, sources))
                if is_box:
                    return Entry("box", name, None, frozenset(sources))
                return Entry("template", name, body, frozenset(sources), target=target)
            target = self._name(redirect[2])
        return Entry("template", name, None, frozenset(sources))

    def _is_box(self, outline: str) -> bool:
        if outline.count("{|") != outline.count("|}"):
            return False  # It opens or closes a table for another template.
        rest = drop_elements(drop_tables(outline), boxes=True).replace("<hr>", "").replace(NOTHING, "")
        return not _LINK.sub(lambda link: "" if self.site.split_title(link[1])[0] == CATEGORY else "x", rest).strip()

    def _outline(self, text: str, hops: int, sources: set[str]) -> str:
        """The text with every branch of its conditions written out, and "x" for all else that is computed."""

        def outlined(span: Span) -> str:
            if span.braces == 3 or span.nesting > _MAX_OUTLINE_NESTING:
                return "x"
            (head, _), *parts = split_arguments(span.inner(text))
            entry = self._resolve(head.partition("{{")[0], hops)
            sources.update(entry.sources)
            if entry.kind == "function" and entry.name in _CONDITIONS:
                branches = parts[_CONDITIONS[entry.name] - 1 :]
                has_labels = entry.name == "switch"
                shown = (branch[equals + 1 :] if has_labels else branch for branch, equals in branches)
                return "\n".join(self._outline(branch, hops, sources) for branch in shown)
            return "" if entry.kind == "box" and "{{" not in head else _BUILT_IN.get(entry.name, "x")

        return replace_spans(text, outlined)
