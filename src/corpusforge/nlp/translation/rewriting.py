"""The default engine: rewrite words in order, and spell the words that it never saw as the known ones suggest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from math import exp, log

from anyascii import anyascii
from rapidfuzz.distance import Indel

from corpusforge.model.records import Row
from corpusforge.nlp.translation.decoding import Choice, Weights, best_paths
from corpusforge.nlp.translation.phrases import favouring_the_target, learn_phrases
from corpusforge.nlp.translation.rewriter import Aligned, Rewriter
from corpusforge.nlp.translation.surface import (
    Piece,
    Surface,
    is_spelt,
    is_verbatim,
    key_of,
    pieces_of,
    words_of_ideographs,
)
from corpusforge.nlp.translation.untranslated import are_untranslated
from corpusforge.support.model_files import Arrays

_WORD_WEIGHTS, _LETTER_WEIGHTS = Weights(language=0.6, symbol=1.5), Weights(language=0.7, symbol=1.4)
"""Chosen on held-out pairs of seven pairs of varieties and on invented talk. All do about as well on a wide range."""
_WORD_ORDER, _LETTER_ORDER = 3, 5
"""Of the language models."""
_ALIKE = 0.5
"""The share of letters that two words have in common, from which one counts as a spelling of the other."""
_GUESS, _UNKNOWN_LETTER = -1.0, -3.0
"""Scores: of a word's spelling by its letters, beside one that was seen; and of a letter that stays, unseen."""
_WHOLE_WORD = -1.5
"""The score of leaving an unseen word of several Chinese characters as it is. 了 becomes 咗, but not in 了解."""
_LONGEST_WORD = 50
"""Letters. What is longer is no word, and stays."""
_SEEN_OFTEN = -1.5
"""A word whose best translation has such a score needs no guess."""
_VERBATIM = "0"
"""Stands for any number or address. So the model keeps none, and neither invents nor drops one."""
_REMEMBERED_WORDS = 100_000
"""Most words of a long text come again, and spelling one takes a millisecond."""


@lru_cache(_REMEMBERED_WORDS)
def _latin(word: str) -> str:
    return anyascii(word).lower() if is_spelt(word) else ""


def _likeness(first: str, second: str) -> float:
    """Of two words or two letters, in any two scripts."""
    own, other = _latin(first), _latin(second)
    return Indel.normalized_similarity(own, other, score_cutoff=_ALIKE) if own and other else 0


def _keys(pieces: list[Piece]) -> list[str]:
    return [_VERBATIM if is_verbatim(piece.written) else key_of(piece.written) for piece in pieces]


@dataclass
class RewritingTranslator:
    words: Rewriter
    letters: Rewriter
    surface: Surface
    unchanged: list[float]
    """The share of words that stay as they are: of those in lower case, and of those with a capital."""

    @classmethod
    def train(cls, pairs: Sequence[tuple[str, str]]) -> RewritingTranslator:
        pieces = [(pieces_of(source), pieces_of(target)) for source, target in pairs]
        surface, keys = Surface.learn(pieces), [(_keys(source), _keys(target)) for source, target in pieces]
        del pieces
        translated = [pair for pair, is_left in zip(keys, are_untranslated(keys), strict=True) if not is_left]
        aligned = Aligned.of(translated or keys, _likeness)
        spelt = [(own, other) for own, other in dict.fromkeys(aligned.links()) if _likeness(own, other)]
        spelt = [pair for pair in spelt if max(map(len, pair)) <= _LONGEST_WORD]
        seen = Counter((surface.spellings.get(other, other)[0].isupper(), own == other) for own, other in spelt)
        unchanged = [(seen[name, True] + 1) / (seen[name, True] + seen[name, False] + 2) for name in (False, True)]
        letters = Aligned.of(spelt, _likeness)
        spelling = Rewriter.learn(letters, _LETTER_ORDER, learn_phrases(letters.blocks))
        phrases = learn_phrases(aligned.blocks, without=aligned.symbols.written([_VERBATIM]))
        wording = Rewriter.learn(aligned, _WORD_ORDER, favouring_the_target(phrases, aligned.blocks))
        return cls(wording, spelling, surface, unchanged)

    def _spellings_of(self, word: str) -> list[tuple[str, float]]:
        """With their chances."""
        choices = self.letters.choices(word)
        for letter, starting in zip(word, choices, strict=True):
            if not any(choice.length == 1 for choice in starting):
                starting.append(self.letters.as_choice(letter, _UNKNOWN_LETTER))
        paths, found = best_paths(choices, self.letters.language, _LETTER_WEIGHTS), defaultdict[str, float](float)
        for path in paths:
            spelling = "".join(letter for choice in path.choices() for letter in self.letters.units_of(choice))
            found[spelling or word] += exp(path.score - paths[0].score)
        return [(spelling, odds / sum(found.values())) for spelling, odds in found.items()]

    @cached_property
    def _guesses(self) -> Callable[[str, bool], list[Choice]]:
        return lru_cache(_REMEMBERED_WORDS)(self._guess)

    def _guess(self, word: str, is_name: bool) -> list[Choice]:
        stays = self.unchanged[is_name]
        chances = {word: stays}
        for spelling, chance in self._spellings_of(word) if is_spelt(word) and len(word) <= _LONGEST_WORD else ():
            chances[spelling] = chances.get(spelling, 0) + (1 - stays) * chance + 1e-9
        return [self.words.as_choice(spelling, _GUESS + log(chance)) for spelling, chance in chances.items()]

    def _translation(self, text: str) -> str:
        pieces = pieces_of(text)
        keys = _keys(pieces)
        choices = self.words.choices(keys)
        for place, (piece, key) in enumerate(zip(pieces, keys, strict=True)):
            if key == _VERBATIM:
                choices[place] = [self.words.as_choice(key, 0)._replace(new_word=key_of(piece.written))]
            elif not any(one.length == 1 and one.score > _SEEN_OFTEN for one in choices[place]):
                choices[place] += self._guesses(key, piece.written[0].isupper() and not piece.opens_sentence)
        for place, word in words_of_ideographs(keys):
            if not any(one.length == len(word) for one in choices[place]):
                choices[place].append(Choice(len(word), self.words.symbols.written(word), _WHOLE_WORD, word))
        phrases, place = [], 0
        for choice in best_paths(choices, self.words.language, _WORD_WEIGHTS)[0].choices():
            phrases.append((pieces[place : place + choice.length], self.words.units_of(choice)))
            place += choice.length
        return self.surface.joined(phrases) or text

    def translate(self, texts: Iterable[str]) -> Iterator[str]:
        return map(self._translation, texts)

    def stored(self) -> tuple[Row, Arrays]:
        (words, word_arrays), (letters, letter_arrays) = self.words.stored("words"), self.letters.stored("letters")
        header = {"words": words, "letters": letters, "surface": asdict(self.surface), "unchanged": self.unchanged}
        return header, {**word_arrays, **letter_arrays}

    @classmethod
    def restored(cls, header: Row, arrays: Arrays) -> RewritingTranslator:
        words, letters = (Rewriter.restored(name, header[name], arrays) for name in ("words", "letters"))
        return cls(words, letters, Surface(**header["surface"]), header["unchanged"])
