"""Expand templates. Each is compiled once, to closures, and only as far as pages use it."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

from corpusforge.wikitext import magic
from corpusforge.wikitext.boxes import drop_elements, drop_tables
from corpusforge.wikitext.braces import MAX_NESTING, spans, split_arguments
from corpusforge.wikitext.branches import BRANCHES, Parts, if_exists, switch
from corpusforge.wikitext.frame import MAX_CALL_COST, MAX_DEPTH, STEP_COST, Code, Frame, OverLimitError, Run, constant
from corpusforge.wikitext.lua.engine import Engine
from corpusforge.wikitext.marks import GAP_START, gap
from corpusforge.wikitext.names import Entry, NameResolver
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.site import MODULE, TEMPLATE
from corpusforge.wikitext.stand_ins import stand_in

_REMEMBERED_CALLS = 20_000
"""Calls whose result is kept: all that repeat on a middling wiki, in a few megabytes."""
# Coordinates that show only beside the page's title: Coord|44.1|2.5|display=title
_IN_TITLE = re.compile(r"^[^{]*\|\s*display\s*=\s*title\s*(?:\||$)")


@dataclass(slots=True)
class Expansion:
    text: str
    cost: int
    sources: Set[str]


def _unknown(name: str) -> Code:
    return lambda frame: gap(frame.origin or name)


def _stripped(code: Code) -> Code:
    return lambda frame: code(frame).strip()


def _depending_on(sources: Set[str], code: Code) -> Code:
    def run(frame: Frame) -> str:
        frame.run.sources.update(sources)
        return code(frame)

    return run


class Expander:
    def __init__(self, names: NameResolver) -> None:
        self.names = names
        self.site = names.site
        self._compiled = lru_cache(maxsize=2000)(self._compile)
        self._results: dict[str, Expansion] = {}

    def expand(self, call: str, page: Page) -> Expansion:
        """What a call typed on a page shows, without boxes."""
        if call in self._results:
            return self._results[call]
        head = call.partition("|")[0]
        if "{" not in head and (entry := self.names.resolve(head)).kind == "box":
            return Expansion("", 0, entry.sources)
        if "display" in call and _IN_TITLE.search(call):
            return Expansion("", 0, frozenset())
        run = Run(page)
        try:
            text = self._call(call)(Frame(run, {}, None, None))
        except OverLimitError:
            text = gap(self.name_of(call))
        if "<" in text:
            text = drop_elements(text, boxes=True).replace(gap("error"), gap(self.name_of(call)))
        if "|}" in text and text.count("{|") == text.count("|}"):
            text = drop_tables(text)
        expansion = Expansion(text, run.cost, run.sources)
        if not run.used_page and len(call) + len(text) < 500:
            if len(self._results) >= _REMEMBERED_CALLS:
                self._results.clear()
            self._results[call] = expansion
        return expansion

    def name_of(self, call: str) -> str:
        # The Convert of Convert|3|km
        return self.names.resolve(re.split(r"[{|]", call, maxsplit=1)[0]).name

    def _lazy(self, text: str) -> Code:
        """Most branches and arguments are never used, so they are compiled on first use."""
        if "{{" not in text:
            return constant(text)
        code: Code | None = None

        def run(frame: Frame) -> str:
            nonlocal code
            code = code or self._compile(text)
            return code(frame)

        return run

    def _compile(self, text: str) -> Code:
        steps: list[tuple[Code, str]] = []
        found = spans(text)
        starts = [span.start for span in found] + [len(text)]
        for span, following in zip(found, starts[1:], strict=True):
            if span.nesting > MAX_NESTING:
                raise OverLimitError
            compile_span = self._parameter if span.braces == 3 else self._call
            steps.append((compile_span(span.inner(text)), text[span.end : following]))
        lead, cost = text[: starts[0]], STEP_COST * len(steps)

        def run(frame: Frame) -> str:
            state = frame.run
            state.depth += 1
            if state.depth > MAX_DEPTH:
                raise OverLimitError
            result = lead
            for code, after in steps:
                result += code(frame) + after
                if state.cost + len(result) > MAX_CALL_COST:
                    raise OverLimitError
            state.cost += cost + len(result)
            state.depth -= 1
            return result

        return run

    def _parameter(self, inner: str) -> Code:
        parts = split_arguments(inner)
        name = parts[0][0].strip()
        computed = self._lazy(name) if "{{" in name else None
        default = self._lazy(parts[1][0]) if len(parts) > 1 else _unknown("{{{" + inner[:40] + "}}}")

        def run(frame: Frame) -> str:
            value = frame.argument(computed(frame).strip() if computed else name)
            return default(frame) if value is None else value

        return run

    def _call(self, inner: str) -> Code:
        (head, _), *parts = split_arguments(inner)
        if "{{" not in head or self.names.resolve(head.partition("{{")[0]).kind == "function":
            return self._target(head, parts)
        name = self._lazy(head)
        target = lru_cache(maxsize=64)(lambda found: self._target(found, parts))

        def run(frame: Frame) -> str:
            found = name(frame)
            return gap(frame.origin or "?") if GAP_START in found or "{{" in found else target(found)(frame)

        return run

    def _target(self, head: str, parts: Parts) -> Code:
        entry = self.names.resolve(head.partition("{{")[0])
        if entry.kind == "box":
            return _depending_on(entry.sources, constant(""))
        if entry.kind == "variable":
            return self._variable(entry.name)
        if entry.kind == "function":
            return self._function(entry.name, [(head[entry.skip :], -1), *parts])
        return _depending_on(entry.sources, self._template(entry, parts))

    def _variable(self, name: str) -> Code:
        value = magic.VARIABLES.get(name, lambda site, page: None)

        def run(frame: Frame) -> str:
            frame.run.used_page = True
            result = value(self.site, frame.run.page)
            return gap(frame.origin or name.upper()) if result is None else result

        return run

    def _function(self, name: str, parts: Parts) -> Code:
        if name == "switch":
            return switch(parts, self._lazy, self.names.default_names)
        if name == "ifexist":
            return if_exists(parts, self._lazy, self.names.exists)
        if name == "invoke" and len(parts) > 1:
            return self._invocation(parts)
        if name in BRANCHES:
            return BRANCHES[name](parts, self._lazy)
        is_time = name in ("time", "timel")
        function: Callable[..., str | None] | None = magic.time if is_time else magic.FUNCTIONS.get(name)
        if function is None:
            return _unknown("#" + name)
        arguments = [self._lazy(text) for text, _ in parts]

        def run(frame: Frame) -> str:
            values = [argument(frame).strip() for argument in arguments]
            if GAP_START in values[0]:
                return values[0]
            frame.run.used_page |= is_time
            result = function(self.site, frame.run.page, *values) if is_time else function(self.site, *values)
            return gap(frame.origin or "#" + name) if result is None else result

        return run

    @cached_property
    def _lua(self) -> Engine:
        return Engine(self.names, lambda text, frame: self._compiled(text)(frame) if "{{" in text else text)

    def _invocation(self, parts: Parts) -> Code:
        (module, _), (function, _), *rest = parts
        names, arguments = [self._lazy(module), self._lazy(function)], self._arguments(rest)
        prefix = self.site.name_of_namespace(MODULE)

        def run(caller: Frame) -> str:
            module, function = (name(caller).strip() for name in names)
            title, origin = f"{prefix}:{self.site.canonical(module.replace('_', ' '))}", caller.origin or "#invoke"
            frame = Frame(caller.run, arguments(caller), caller, origin, title)
            text = self._lua.invoke(title, function, frame, caller)
            return gap(origin) if text is None else text

        return run

    def _arguments(self, parts: Parts) -> Callable[[Frame], dict[str, Code]]:
        arguments: dict[str, Code] = {}
        computed: list[tuple[Code, Code]] = []
        position = 0
        for text, equals in parts:
            if equals < 0:
                position += 1
                arguments[str(position)] = self._lazy(text)
                continue
            key, value = text[:equals].strip(), _stripped(self._lazy(text[equals + 1 :]))
            if "{{" in key:
                computed.append((self._lazy(key), value))
            else:
                arguments[key] = value
        if not computed:
            return lambda caller: arguments
        return lambda caller: arguments | {key(caller).strip(): value for key, value in computed}

    def _template(self, entry: Entry, parts: Parts) -> Code:
        name, body, arguments = entry.name, entry.body, self._arguments(parts)
        title, substitute = f"{self.site.name_of_namespace(TEMPLATE)}:{entry.target or name}", stand_in(name)

        def run(caller: Frame) -> str:
            frame = Frame(caller.run, arguments(caller), caller, caller.origin or name, title)
            text = gap(caller.origin or name) if body is None else self._compiled(body)(frame)
            if GAP_START in text and substitute is not None:
                return self._compiled(substitute)(frame)
            return "\n" + text if text.startswith("{|") else text

        return run
