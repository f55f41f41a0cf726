"""One tokenizer for social text in any language. Scripts without spaces are cut by dictionary.

White space always separates tokens, so each piece between spaces is cut once and remembered.
"""

import re
from collections.abc import Iterable

import regex

from corpusforge.nlp.tagging.patterns import APOSTROPHES, TOKEN
from corpusforge.nlp.text.conventions import ORDINAL_DIGITS, Conventions
from corpusforge.nlp.text.unspaced import may_be_unspaced, words_of

type Offsets = list[tuple[int, int]]
# Any but the straight one: ’
_APOSTROPHE = re.compile(f"[{APOSTROPHES[1:]}]")
# As in 'so, but not in don't or in Uzbek's o‘g‘il
_OPENING_QUOTE = re.compile(r"['‘‚](?<!\w.)(?=\w)")
# The ending in the Finnish EU:n or 5:ssä
_COLON_ENDING = re.compile(r"(?<=[^a-zäö]):[a-zäö]{1,9}\b")
_REMEMBERED = 200_000
"""Pieces between spaces whose tokens are kept: the vocabulary of some million words."""
_CONSONANTS = frozenset("bcdlmnstvz")
_NEVER_IN_WORDS = frozenset(';:!?)"”»')
_MAX_WORD = 100
"""Longer words are left whole, and longer pieces are not remembered."""


def _key(text: str) -> str:
    """The text as the tables have it, at the same length."""
    key = text.lower()
    return _APOSTROPHE.sub("'", key if len(key) == len(text) else text)


def _is_picture(match: re.Match[str] | regex.Match[str]) -> bool:
    return match.lastgroup == "emoji" and not "\U0001f1e6" <= match[0][0] <= "\U0001f1ff"


class Tokenizer:
    def __init__(self, rules: Conventions, exceptions: Iterable[str] = ()) -> None:
        """`exceptions` are words that stay whole, or that split at each +."""
        self._rules = rules
        dotted = [f"{word}." for word in sorted(self._rules.abbreviations) if "." in word and not rules.split_stops]
        clipped = [word for word in sorted(rules.apostrophe_words) if word[0] == "'"]
        listed = [*clipped, *sorted(self._rules.exceptions), *dotted, *map(_key, exceptions)]
        self._exceptions = {
            "".join(parts): list(map(len, parts))
            for word in listed
            # At each + between letters: ska+kke, but not c++
            if (parts := re.split(r"(?<=[^+])\+(?=[^+])", word))
        }
        longest_first = sorted(self._exceptions, key=len, reverse=True)
        with_marks = [
            re.escape(word) + ("" if word[-1] == "/" else r"(?![\w-])")
            for word in longest_first
            if word and not word.isalpha()
        ]
        with_marks += [f"{re.escape(word)}(?![\\w'])" for word in sorted(self._rules.enclitics) if word[0] == "'"]
        # The exceptions that have marks, such as a.k.a. With none, it never matches.
        self._listed = re.compile("|".join(with_marks) or "(?!)")
        self._enclitics = tuple(sorted(self._rules.enclitics, key=len, reverse=True))
        # The end of a word that keeps a following apostrophe, such as the po of po'
        self._final_apostrophe = re.compile(f"(?:{self._rules.final_apostrophe or '(?!)'})$")
        self._known: tuple[dict[str, list[int]], ...] = {}, {}
        """Pieces already cut: in texts without an opening quote, and in texts with one."""

    def _sizes(self, text: str, pieces: list[str]) -> list[list[int]]:
        """The lengths of the tokens of each of the text's pieces."""
        quoted = ("'" in text or "‘" in text or "‚" in text) and _OPENING_QUOTE.search(text) is not None
        known = self._known[quoted]
        if len(known) > _REMEMBERED:
            known.clear()
        sizes = [known.get(piece) or self._remember(piece, quoted) for piece in pieces]
        if pieces and pieces[-1][-1] == "." and pieces[-1][-(last := sizes[-1][-1]) : -1].isdigit():
            sizes[-1] = [*sizes[-1][:-1], last - 1, 1]  # No ordinal at the very end.
        return sizes

    def _remember(self, piece: str, quoted: bool) -> list[int]:
        sizes = self._cut(piece, quoted)
        if len(piece) <= _MAX_WORD:
            self._known[quoted][piece] = sizes
        return sizes

    def __call__(self, text: str) -> Offsets:
        """Where each token starts and ends."""
        pieces, find, end = text.split(), text.find, 0
        tokens: Offsets = []
        for piece, sizes in zip(pieces, self._sizes(text, pieces), strict=True):
            end = find(piece, end)
            for size in sizes:
                tokens.append((end, end := end + size))
        return tokens

    def count(self, text: str) -> int:
        return sum(map(len, self._sizes(text, text.split())))

    def _cut(self, piece: str, quoted: bool) -> list[int]:
        """The lengths of a piece's tokens."""
        if (piece.isalpha() or piece.isdecimal()) and not may_be_unspaced(piece):
            return self._exceptions.get(piece.lower()) or [len(piece)]
        if (piece[-1] == "," and piece[-2:-1].isalnum()) or self._is_word_and_mark(piece):
            return [*self._cut(piece[:-1], quoted), 1]
        key, start, in_run = _key(piece), 0, False
        sizes: list[int] = []
        while start < len(piece):
            match = self._listed.match(key, start) or TOKEN.match(piece, start)
            assert match, "the last kind of token takes any character"
            end = match.end()
            kind = match.lastgroup
            if kind in ("word", "number") and end < len(piece):
                ending = _COLON_ENDING.match(piece, end) if self._rules.colon_endings else None
                end += (
                    len(ending[0])
                    if ending
                    else self._keeps_next(key[start:end], key[end : end + 2], piece[start], quoted)
                )
            if kind == "unspaced":
                sizes += map(len, words_of(match[0]))
            elif self._rules.open_compounds and kind == "word" and piece[:start] == "-" and piece[start].islower():
                sizes[0] += end - start
            elif kind in ("word", None):
                sizes += self._split_word(key[start:end])
            elif self._rules.emoji_runs and in_run and _is_picture(match):
                sizes[-1] += end - start
            else:
                sizes.append(end - start)
            in_run = kind == "emoji" and _is_picture(match)
            start = end
        return sizes

    def _is_word_and_mark(self, piece: str) -> bool:
        return piece[-1] in _NEVER_IN_WORDS and piece[:-1].isalpha() and piece.lower() not in self._exceptions

    def _keeps_next(self, word: str, following: str, first: str, quoted: bool) -> bool:
        """Whether the full stop, apostrophe or hyphen after a word belongs to it."""
        rules = self._rules
        if following[:1] == "." and following != ".." and not rules.split_stops:
            is_ordinal = rules.ordinal_stop and word.isdigit() and len(word) <= ORDINAL_DIGITS and following == "."
            is_initial = len(word) == 1 and first.isupper() and word != "i"
            return is_ordinal or is_initial or word.rpartition("'")[2] in rules.abbreviations
        if following[:1] == "'" and following != "''":
            is_elided = word in rules.elided or ("*" in rules.elided and not quoted and word.isalpha())
            is_no_quote = not quoted or f"{word}'" in rules.apostrophe_words
            return is_elided or (is_no_quote and self._final_apostrophe.search(word) is not None)
        return rules.open_compounds and following in ("-", "-,") and not word.isdigit()

    def _split_word(self, word: str) -> list[int]:
        if word in self._exceptions:
            return self._exceptions[word]
        rules = self._rules
        if word[0].isdigit() and (unit := word.lstrip("0123456789.,:")) in rules.units:
            return [len(word) - len(unit), len(unit)]
        if len(word) > _MAX_WORD or ("'" not in word and "-" not in word):
            return [len(word)]
        if word.endswith(self._enclitics):
            ending = next(filter(word.endswith, self._enclitics))
            if (stem := word.removesuffix(ending)) and not (
                stem in rules.elided or ("*" in rules.elided and stem in _CONSONANTS)
            ):
                return [*self._split_word(stem), len(ending)]
        head, apostrophe, rest = word.partition("'")
        if rest and (head in rules.elided or ("*" in rules.elided and head.isalpha())):
            return [len(head + apostrophe), *self._split_word(rest)]
        head, hyphen, rest = word.partition("-")
        if rest and rules.split_hyphens and head not in rules.prefixes:
            return [*self._split_word(head), len(hyphen), *self._split_word(rest)]
        return [len(word)]
