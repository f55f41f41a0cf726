"""CQL, the query language of CWB and Sketch Engine: [upos="DET"] []{0,2} [lemma="volūda" %cd]"""

import re
from collections.abc import Callable
from math import inf
from typing import NoReturn

import numpy as np
import regex

from corpusforge.model.errors import CorpusforgeError
from corpusforge.nlp.text.folding import folding_for
from corpusforge.query.index.reading import ATTRIBUTES, Index
from corpusforge.query.language.patterns import Choice, One, Pattern, Repetition, SentenceEdge, Series, Test
from corpusforge.query.language.values import exactly, spelling_test

# How such a query starts: [ or " or <s>, perhaps after round brackets; or a label, to be refused: a:[form="x"]
START = re.compile(r'[\s(]*(?:\[|"|<s>|\w+:\[)')
# A value in either kind of quotes, in which a backslash keeps a quote: "l'aghe", '"', "\""
_VALUE = r""""((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'"""
_SYNONYMS = {"word": "form", "lc": "form", "lemma_lc": "lemma", "pos": "upos", "tag": "upos"}
"""The names that other tools' corpora have."""
_REPETITIONS = {"?": (0, 1), "*": (0, inf), "+": (1, inf)}


class QueryError(CorpusforgeError):
    def __init__(self, query: str, place: int, problem: str) -> None:
        self.query, self.place, self.problem = " ".join(query.splitlines()), place, problem
        super().__init__(f"At character {place + 1} of the query, {problem}.\n  {self.query}\n  {' ' * place}^")


def parse_cql(index: Index, query: str, fold: bool) -> Pattern:
    try:
        return _Parser(index, query, fold).whole()
    except RecursionError as error:
        raise QueryError(query, 0, "brackets are nested too deep") from error


def quoted(text: str) -> str:
    """A value that stands for just this text."""
    return '"' + exactly(text).replace('"', '\\"') + '"'


class _Parser:
    """Each method reads one kind of phrase, and leaves `_place` after it."""

    def __init__(self, index: Index, query: str, fold: bool) -> None:
        self._index, self._query, self._fold, self._place = index, query, fold, 0

    def _skip_spaces(self) -> int:
        self._place = len(self._query) - len(self._query[self._place :].lstrip())
        return self._place

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self._query, self._skip_spaces()):
            self._place = found.end()
        return found

    def _expect(self, pattern: str, wanted: str) -> re.Match[str]:
        return self._take(pattern) or self._fail(f"{wanted} is expected")

    def _fail(self, problem: str, place: int | None = None) -> NoReturn:
        raise QueryError(self._query, self._skip_spaces() if place is None else place, problem)

    def _separated[Item](self, separator: str, read: Callable[[], Item]) -> list[Item]:
        items = [read()]
        while self._take(separator):
            items.append(read())
        return items

    def whole(self) -> Pattern:
        pattern = self._choice()
        self._take(r"within\s+(s\b|<s\s*/>)")  # Matches always are.
        self._expect(r";?\s*\Z", "a word in [ ] or the end")
        if pattern.may_be_empty:
            self._fail("every word is optional, so it would match everywhere", 0)
        return pattern

    def _choice(self) -> Pattern:
        options = self._separated(r"\|", lambda: Series(self._separated(r"""(?=[\[("'<]|\w+:)""", self._repetition)))
        return Choice(options) if options[1:] else options[0]

    def _repetition(self) -> Pattern:
        item = self._item()
        if sign := self._take(r"[?*+]"):
            return Repetition(item, *_REPETITIONS[sign[0]])
        if not self._take(r"\{"):
            return item
        # 2} or 0,2} or 2,} or ,2}
        bounds = self._expect(r"(?=[\s,]*\d)(\d{0,3})\s*(?:(,)\s*(\d{0,3})\s*)?\}", "a repetition such as {2} or {0,2}")
        least = int(bounds[1] or 0)
        most = (int(bounds[3]) if bounds[3] else inf) if bounds[2] else least
        if most < least:
            self._fail("the smaller number must come first", bounds.start())
        return Repetition(item, least, most)

    def _item(self) -> Pattern:
        if edge := self._take("</?s>"):
            return SentenceEdge(edge[0] == "<s>")
        if self._take(r"\("):
            pattern = self._choice()
            self._expect(r"\)", "a )")
            return pattern
        if self._take("(?=[\"'])"):
            return One(self._value("form", False))
        if label := self._take(r"\w+:"):
            self._fail("labels are not supported", label.start())
        self._expect(r"\[", "a word in [ ]")
        if self._take(r"\]"):
            return One(lambda part: part["form"] > 0)
        test = self._any()
        self._expect(r"\]", "&, | or ]")
        return One(test)

    def _any(self) -> Test:
        tests = self._separated(r"\|", self._all)
        return lambda part: np.logical_or.reduce([test(part) for test in tests])

    def _all(self) -> Test:
        tests = self._separated("&", self._comparison)
        return lambda part: np.logical_and.reduce([test(part) for test in tests])

    def _comparison(self) -> Test:
        if self._take("!"):
            return _negated(self._comparison())
        if self._take(r"\("):
            test = self._any()
            self._expect(r"\)", "&, | or )")
            return test
        name = self._expect(r"\w+", "an attribute such as form or upos")
        if (attribute := _SYNONYMS.get(name[0], name[0])) not in ATTRIBUTES:
            self._fail(f"{name[0]} is no attribute. Use {', '.join(ATTRIBUTES)}", name.start())
        sign = self._expect(r"!?==|!?=|(not\s+)?contains\b", "= or !=")[0]
        test = self._value(attribute, name[0].endswith("lc"), is_literal=sign.endswith("=="))
        return _negated(test) if sign.startswith(("!", "not")) else test

    def _value(self, attribute: str, ignore_case: bool, is_literal: bool = False) -> Test:
        is_open = self._take("(?=[\"'])")
        value = self._take(_VALUE) or self._fail(
            "this quote is never closed" if is_open else 'a value in "straight quotes" is expected'
        )
        flags = self._expect(r"[cdl]+\b", "c, d or l")[0] if self._take("%") else ""
        pattern = value[1] or value[2] or ""
        if is_literal or "l" in flags:
            pattern = exactly(re.sub(r"""\\(["'\\])""", r"\1", pattern))
        folding = folding_for(self._fold or ignore_case or "c" in flags, self._fold or "d" in flags)
        try:
            return spelling_test(self._index, attribute, pattern, folding)
        except regex.error as error:
            facts = vars(error)
            self._fail(f"the regular expression is broken: {facts['msg']}", value.start() + 1 + (facts["pos"] or 0))


def _negated(test: Test) -> Test:
    return lambda part: ~test(part)
