"""Take capitals and spaces off a text, and put those of the other variety on."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from corpusforge.nlp.text.characters import LETTER
from corpusforge.nlp.text.unspaced import UNSPACED_RUN, may_be_unspaced, words_of

# What no translation changes: https://example.org/a, ana@example.org, @ana, #friûl
_VERBATIM = r"(?:https?://|www\.)[!-~]+|[@#]\w+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# The spaces before a piece, and the piece: an address, a word, a number or one mark
_PIECE = re.compile(rf"(\s*)({_VERBATIM}|{LETTER}+|\d+|\S)")
# Chinese characters and kana, which are rewritten one by one: 村, の
IDEOGRAPHIC = re.compile("[\u3040-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
# Several of them: 了解
_IDEOGRAPHS = re.compile(IDEOGRAPHIC.pattern + "{2,}")
_SENTENCE_ENDS = frozenset(".!?…")


class Piece(NamedTuple):
    space: str
    written: str
    opens_sentence: bool


def _parts(piece: str) -> list[str]:
    """A run of letters in a script without spaces, cut up."""
    parts, end = [], 0
    for run in UNSPACED_RUN.finditer(piece):
        parts += [piece[end : run.start()], *(run[0] if IDEOGRAPHIC.match(run[0]) else words_of(run[0]))]
        end = run.end()
    return list(filter(None, [*parts, piece[end:]]))


def pieces_of(text: str) -> list[Piece]:
    pieces, is_open = [], True
    for space, piece in _PIECE.findall(unicodedata.normalize("NFC", text).rstrip()):
        for place, part in enumerate(_parts(piece) if piece[0].isalpha() and may_be_unspaced(piece) else [piece]):
            pieces.append(Piece("" if place else space, part, is_open))
        is_open = piece in _SENTENCE_ENDS or (is_open and not piece[0].isalnum())
    return pieces


def words_of_ideographs(keys: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Where each word of several such characters starts, by ICU's dictionary."""
    for run in _IDEOGRAPHS.finditer("".join([key if IDEOGRAPHIC.fullmatch(key) else " " for key in keys])):
        words = words_of(run[0])
        starts = accumulate(map(len, words), initial=run.start())
        yield from ((start, word) for start, word in zip(starts, words, strict=False) if len(word) > 1)


def key_of(written: str) -> str:
    """In lower case. Turkish İ would otherwise become two characters."""
    return written.replace("İ", "i").lower()


def is_verbatim(written: str) -> bool:
    """A number or an address."""
    return written[0].isdigit() or (len(written) > 1 and (written[0] in "@#" or "@" in written or "." in written))


def is_spelt(written: str) -> bool:
    return written[0].isalpha() and not is_verbatim(written) and not IDEOGRAPHIC.match(written)


def _kind(written: str) -> str:
    """What spaces depend on."""
    if len(written) == 1 and not written.isalnum():
        return written
    return "0" if written[0].isdigit() else "村" if may_be_unspaced(written) else "a"


@dataclass
class Surface:
    """How the target variety writes."""

    spellings: dict[str, str]
    """Of the words that were seen where no capital was called for."""
    spaced: dict[str, bool]
    """For two kinds of piece, whether a space usually stands between them."""

    @classmethod
    def learn(cls, pairs: Iterable[tuple[list[Piece], list[Piece]]]) -> Surface:
        spellings, spaces = Counter[str](), defaultdict[str, int](int)
        for source, target in pairs:
            starts_small = source[0].written.islower()
            spellings.update(piece.written for piece in target if starts_small or not piece.opens_sentence)
            for before, piece in pairwise(target):
                spaces[_kind(before.written) + _kind(piece.written)] += 1 if piece.space else -1
        usual = {key_of(written): written for written, _ in reversed(spellings.most_common()) if is_spelt(written)}
        return cls(usual, {kinds: votes > 0 for kinds, votes in spaces.items()})

    def _spelt(self, word: str, source: Piece, is_first: bool, is_shouted: bool) -> str:
        """`is_first` in its phrase."""
        own, usual = source.written, self.spellings.get(word)
        if word == key_of(own) and not (own.islower() and usual):
            return own
        if is_shouted:
            return word.upper()
        written = usual or word
        wants_capital = is_first and own[0].isupper() and (source.opens_sentence or not usual)
        return written[0].title() + written[1:] if wants_capital else written

    def joined(self, phrases: Iterable[tuple[Sequence[Piece], Sequence[str]]]) -> str:
        """Each phrase is the source's pieces, and the words that they become."""
        text, last, last_source = "", "", ""
        for pieces, words in phrases:
            first = pieces[0]
            own = {key_of(piece.written): piece for piece in pieces[1:]}
            is_shouted = all(len(piece.written) > 1 and piece.written.isupper() for piece in pieces)
            for place, word in enumerate(words):
                source = (own.get(word) if place or not first.opens_sentence else None) or first
                written = self._spelt(word, source, not place, is_shouted)
                kinds = last + _kind(written)
                if not last or (not place and (kinds == last_source + _kind(first.written) or "\n" in first.space)):
                    text += first.space
                elif self.spaced.get(kinds, "村" not in kinds and kinds[1].isalnum()):
                    text += " "
                text, last = text + written, kinds[-1]
            last_source = _kind(pieces[-1].written)
        return text
