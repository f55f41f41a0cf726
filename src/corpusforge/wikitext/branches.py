"""The parser functions that choose a branch, and expand only that one."""

import re
from collections.abc import Callable

from corpusforge.wikitext.expr import evaluate
from corpusforge.wikitext.frame import Code, Frame
from corpusforge.wikitext.magic import ERROR
from corpusforge.wikitext.marks import GAP, GAP_START

type Parts = list[tuple[str, int]]
type Compiler = Callable[[str], Code]
# What PHP compares as a number: 007, -1.5, 1e3
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_LEFT_OUT = [("", -1)] * 3
"""A call may stop after its first argument. The others are then empty."""


def _comparable(text: str) -> str | float:
    """MediaWiki compares numbers by value: 01 equals 1."""
    return float(text) if _NUMBER.fullmatch(text) else text


def _undecided(condition: str) -> str:
    """A choice that depends on a gap is itself one."""
    return match[0] if (match := GAP.search(condition)) else ""


def _two_way(tests: int, decide: Callable[..., bool | None]) -> Callable[[Parts, Compiler], Code]:
    def build(parts: Parts, compile_text: Compiler) -> Code:
        codes = [compile_text(text) for text, _ in (parts + _LEFT_OUT)[: tests + 2]]
        conditions, yes, no = codes[:tests], codes[tests], codes[tests + 1]

        def run(frame: Frame) -> str:
            values = [condition(frame).strip() for condition in conditions]
            if GAP_START in values[0] or GAP_START in values[-1]:
                return _undecided(values[0] + values[-1])
            decision = decide(*values)
            return ERROR if decision is None else (yes if decision else no)(frame).strip()

        return run

    return build


def _is_true(expression: str) -> bool | None:
    value = evaluate(expression or "0")
    return None if value is None else bool(value)


def _if_error(parts: Parts, compile_text: Compiler) -> Code:
    test, *branches = (compile_text(text) for text, _ in parts[:3])

    def run(frame: Frame) -> str:
        value = test(frame).strip()
        if 'class="error"' in value:
            return branches[0](frame).strip() if branches else ""
        return branches[1](frame).strip() if len(branches) > 1 else value

    return run


def switch(parts: Parts, compile_text: Compiler, default_names: set[str]) -> Code:
    """Fixed cases go into a dictionary: data templates have thousands."""
    subject = compile_text(parts[0][0])
    fixed: dict[str | float, tuple[int, Code]] = {}
    computed: list[tuple[int, Code, Code]] = []
    default = compile_text("")
    labels: list[str] = []
    for place, (text, equals) in enumerate(parts[1:]):
        labels.append((text if equals < 0 else text[:equals]).strip())
        if equals < 0:
            continue
        result = compile_text(text[equals + 1 :])
        for label in labels:
            if label in default_names:
                default = result
            elif "{{" in label:
                computed.append((place, compile_text(label), result))
            else:
                fixed.setdefault(_comparable(label), (place, result))
        labels = []
    if labels:
        default = compile_text(labels[-1])

    def run(frame: Frame) -> str:
        value = subject(frame).strip()
        if GAP_START in value:
            return _undecided(value)
        key = _comparable(value)
        limit, chosen = fixed.get(key, (len(parts), default))
        for place, label, result in computed:
            if place < limit and _comparable(label(frame).strip()) == key:
                return result(frame).strip()
        return chosen(frame).strip()

    return run


BRANCHES: dict[str, Callable[[Parts, Compiler], Code]] = {
    "if": _two_way(1, bool),
    "ifeq": _two_way(2, lambda left, right: _comparable(left) == _comparable(right)),
    "ifexpr": _two_way(1, _is_true),
    "iferror": _if_error,
}


def if_exists(parts: Parts, compile_text: Compiler, exists: Callable[[str, set[str]], bool]) -> Code:
    asked, yes, no = (compile_text(text) for text, _ in (parts + _LEFT_OUT)[:3])

    def run(frame: Frame) -> str:
        title = asked(frame).strip()
        return _undecided(title) or (yes if exists(title, frame.run.sources) else no)(frame).strip()

    return run
