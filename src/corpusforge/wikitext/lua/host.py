"""What the Lua library may ask. Each public method is one question."""

import re
import unicodedata
from calendar import timegm
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

import orjson

from corpusforge.model.records import Row
from corpusforge.wikitext import magic
from corpusforge.wikitext.frame import Expand, Frame, Run, constant
from corpusforge.wikitext.inline import decode_entities
from corpusforge.wikitext.marks import GAP_START
from corpusforge.wikitext.names import NameResolver, source_key
from corpusforge.wikitext.site import ARTICLE, CANONICAL_NAMES, MESSAGE, MODULE, TEMPLATE, Site
from corpusforge.wikitext.tags import strip_tags

# What no title may have: [, |, or an escape such as %20
_NOT_IN_TITLES = re.compile(r"[<>\[\]{}|\x00-\x1f]|%[0-9A-Fa-f]{2}")
# A name that Lua has as a number: 12, but not 012
_NUMBERED = re.compile(r"0|-?[1-9][0-9]{0,8}")
_ENGLISH_MESSAGES = {"And": " and", "Comma-separator": ", ", "Ellipsis": "...", "Word-separator": " "}
"""What mw.text needs. Another language's are known only where its wiki has changed them."""


class UnknownError(Exception):
    """The dump does not tell, so the call becomes a gap."""


def _whole(text: str) -> str:
    """A module could drop a gap or cut it up, and its result would look complete."""
    if GAP_START in text:
        raise UnknownError
    return text


def _known(text: str | None) -> str:
    if text is None or text == magic.ERROR:
        raise UnknownError
    return text


def _for_lua_table(value: Any) -> Any:
    """JSON's keys that are numbers become numbers."""
    if isinstance(value, dict):
        return {int(key) if _NUMBERED.fullmatch(key) else key: _for_lua_table(item) for key, item in value.items()}
    return list(map(_for_lua_table, value)) if isinstance(value, list) else value


class Host:
    def __init__(self, names: NameResolver, expand: Expand) -> None:
        self._names, self._site, self._expand = names, names.site, expand
        self.frames: list[Frame] = []
        """Of the calls that are under way."""
        self._before_data: list[tuple[set[str], bool]] = []
        self._sources_of_data: dict[str, set[str]] = {}

    @contextmanager
    def invoking(self, frame: Frame, parent: Frame) -> Iterator[int]:
        """Gives the frame's number. Its parent has the next."""
        number, loading = len(self.frames), len(self._before_data)
        self.frames += frame, parent
        try:
            yield number
        finally:
            while len(self._before_data) > loading:  # The call was given up in the middle of some data.
                self.end_data(None)
            del self.frames[number:]

    @property
    def _run(self) -> Run:
        return self.frames[0].run

    # Frames

    def argument(self, frame: int, name: str) -> str | None:
        value = self.frames[frame].argument(name)
        return value and _whole(value)

    def argument_names(self, frame: int) -> list[str | int]:
        return [int(name) if _NUMBERED.fullmatch(name) else name for name in self.frames[frame].arguments]

    def title_of_frame(self, frame: int) -> str:
        return self.frames[frame].title or self.page_title()

    def child_frame(self, frame: int, title: str, *names_and_values: str) -> int:
        self.frames.append(self._child(frame, title, names_and_values))
        return len(self.frames) - 1

    def preprocess(self, frame: int, text: str) -> str:
        return _whole(self._expand(strip_tags(text, transcluded=True), self.frames[frame]))

    def template(self, frame: int, title: str, *names_and_values: str) -> str:
        if _NOT_IN_TITLES.search(title):
            raise UnknownError
        return self._called(frame, f"{title}|", names_and_values)

    def parser_function(self, frame: int, name: str, *names_and_values: str) -> str:
        name, colon, first = name.partition(":")
        if _NOT_IN_TITLES.search(name + first) or self._names.resolve(f"{name}:").kind == "template":
            raise UnknownError
        return self._called(frame, f"{name}:{first}|" if colon else f"{name}:", names_and_values)

    def _called(self, frame: int, opening: str, names_and_values: tuple[str, ...]) -> str:
        """The values go in as parameters, so that they are not expanded again."""
        names, values = names_and_values[::2], names_and_values[1::2]
        parts, given = [], list[str]()
        for place, (name, value) in enumerate(zip(names, values, strict=True), 1):
            part = "{{{value N}}}" if name == str(place) else "{{{name N}}}={{{value N}}}"
            parts.append(part.replace("N", str(place)))
            given += f"name {place}", name, f"value {place}", value
        call = (opening + "|".join(parts)).removesuffix("|")
        return _whole(self._expand("{{" + call + "}}", self._child(frame, "", tuple(given))))

    def _child(self, frame: int, title: str, names_and_values: tuple[str, ...]) -> Frame:
        caller = self.frames[frame]
        arguments = dict(zip(names_and_values[::2], map(constant, names_and_values[1::2]), strict=True))
        return Frame(caller.run, arguments, caller, caller.origin, title)

    # Modules and their data

    def module_key(self, title: str) -> str | None:
        """None if there is no such module."""
        namespace, name = self._site.split_title(title)
        if namespace != MODULE:
            return None
        name = self._site.canonical(name)
        self._run.sources.add(source_key(MODULE, name))
        return name if self._names.has_module(name) else None

    def source(self, name: str) -> str | None:
        return self._names.lookup(MODULE, name)

    def json(self, text: str) -> Any:
        return _for_lua_table(orjson.loads(text))

    def json_data(self, title: str) -> Any:
        return self.json(_known(self.source(_known(self.module_key(title)))))

    def begin_data(self) -> None:
        """What data rests on is noted apart, for the later pages that use it."""
        self._before_data.append((self._run.sources, self._run.used_page))
        self._run.sources, self._run.used_page = set(), False

    def end_data(self, title: str | None) -> None:
        run, (sources, used_page) = self._run, self._before_data.pop()
        if title and not run.used_page:
            self._sources_of_data[title] = run.sources
        run.sources, run.used_page = sources | run.sources, used_page or run.used_page

    def reuse_data(self, title: str) -> bool:
        """Not if it rests on the page that it was loaded for."""
        self._run.sources |= self._sources_of_data.get(title, set())
        return title in self._sources_of_data

    # The wiki and its pages

    def site(self) -> Row:
        return {"siteName": self._site.title, "server": self._site.base_url.removesuffix("/wiki/"), "scriptPath": "/w"}

    def namespaces(self) -> list[Row]:
        names = CANONICAL_NAMES | self._site.namespaces
        return [
            {"id": number, "name": name, "canonicalName": CANONICAL_NAMES.get(number, name), "aliases": []}
            for number, name in names.items()
        ]

    def namespace_number(self, name: str) -> int | None:
        return self._site.split_title(f"{name}:")[0] or (None if name.strip() else ARTICLE)

    def page_title(self) -> str:
        self._run.used_page = True
        return self._run.page.title

    def title(self, text: str, usual_namespace: int) -> tuple[int, str, str, str] | None:
        """Its namespace's number and name, its own name, and its fragment."""
        text, _, fragment = decode_entities(text).strip().partition("#")
        namespace, name = self._site.split_title(text.removeprefix(":"))
        namespace = namespace or (ARTICLE if text.startswith(":") else usual_namespace)
        if _NOT_IN_TITLES.search(name) or not (name or fragment):
            return None
        return namespace, self._site.name_of_namespace(namespace), self._site.canonical(name), fragment

    def exists(self, title: str) -> bool:
        return self._names.exists(title, self._run.sources)

    def content(self, namespace: int, name: str) -> str | None:
        if namespace in (TEMPLATE, MODULE):
            self._run.sources.add(source_key(namespace, name))
            return self._names.lookup(namespace, name)
        if (namespace, name) != self._site.split_title(self.page_title()):
            raise UnknownError
        return self._run.page.text

    def message(self, name: str) -> str:
        name = name[:1].upper() + name[1:]
        self._run.sources.add(source_key(MESSAGE, name))
        usual = _ENGLISH_MESSAGES.get(name) if self._site.language == "eng" else None
        return decode_entities(_known(self._names.lookup(MESSAGE, name) or usual))

    # Numbers and dates

    def now(self) -> float:
        self._run.used_page = True
        return datetime.fromisoformat(self._run.page.timestamp).timestamp()

    def seconds(self, *fields: float | str) -> int:
        year, month, day, *clock = (int(float(field)) for field in fields)
        years, month = divmod(month - 1, 12)
        return timegm((year + years, month + 1, day, *clock))

    def language(self) -> str:
        return self._site.language_tag

    def _in_language(self, code: str) -> Site:
        return self._site if code == self.language() else replace(self._site, code=code, language_tag=code)

    def number(self, code: str, text: str, option: str) -> str:
        return _known(magic.FUNCTIONS["formatnum"](self._in_language(code), text, option))

    def date(self, code: str, pattern: str, time: str) -> str:
        self._run.used_page |= not time
        return _known(magic.time(self._in_language(code), self._run.page, pattern, time))

    def plural(self, code: str, number: str, *forms: str) -> str:
        return _known(magic.FUNCTIONS["plural"](self._in_language(code), number, *forms))

    def expression(self, text: str) -> str | None:
        result = magic.FUNCTIONS["expr"](self._site, text)
        return None if result == magic.ERROR else result

    # Characters

    def category(self, point: int) -> str:
        return unicodedata.category(chr(point))

    def characters(self, *points: int) -> str:
        return "".join(map(chr, points))

    def lower(self, text: str) -> str:
        return text.lower()

    def upper(self, text: str) -> str:
        return text.upper()

    def normalised(self, form: Any, text: str) -> str:
        return unicodedata.normalize(form, text)

    def decoded(self, entity: str) -> str:
        return decode_entities(entity)
