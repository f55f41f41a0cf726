"""Rewrite a sequence in order, phrase by phrase, under a language model. It serves for words and for letters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from corpusforge.model.records import Row
from corpusforge.nlp.translation.blocks import Pair, blocks_of
from corpusforge.nlp.translation.decoding import Choice
from corpusforge.nlp.translation.language_model import LanguageModel
from corpusforge.nlp.translation.phrases import LONGEST, Phrases
from corpusforge.nlp.translation.symbols import BREAK, Symbols, from_numbers, to_numbers
from corpusforge.support.model_files import Arrays

type Units = Sequence[str]
"""The words of a sentence, or the letters of a word."""
_LEAST_VARIANT = -2.0
"""A score. Weaker links are synonyms or slips, more often than spellings."""


@dataclass
class Aligned:
    symbols: Symbols
    blocks: list[list[Pair]]

    @classmethod
    def of(cls, pairs: Sequence[tuple[Units, Units]], likeness: Callable[[str, str], float]) -> Aligned:
        symbols = Symbols(unit for pair in pairs for side in pair for unit in side)
        written = [(symbols.written(source), symbols.written(target)) for source, target in pairs]
        return cls(symbols, list(blocks_of(written, lambda *both: likeness(*map(symbols.name_of.__getitem__, both)))))

    def links(self) -> Iterator[Pair]:
        """The units that stand one for one."""
        names = self.symbols.name_of
        return (
            (names[own], names[other]) for pair in self.blocks for own, other in pair if len(own) == len(other) == 1
        )


@dataclass
class Rewriter:
    symbols: Symbols
    phrases: Phrases
    language: LanguageModel

    @classmethod
    def learn(cls, aligned: Aligned, order: int, phrases: Phrases) -> Rewriter:
        targets = ["".join([target for _, target in blocks]) for blocks in aligned.blocks]
        return cls(aligned.symbols, phrases, LanguageModel.learn(targets, order))

    @cached_property
    def _variants(self) -> dict[int, str]:
        """A unit that only the targets had is read as the one that it stands for there: 說 as 説."""
        single = (
            (score, target, source)
            for source, known in self.phrases.items()
            for target, score in known
            if len(source) == len(target) == 1 and target not in self.phrases and score > _LEAST_VARIANT
        )
        return {ord(target): source for _, target, source in sorted(single)}

    def choices(self, units: Units) -> list[list[Choice]]:
        """For each place, the known phrases that start there."""
        written = self.symbols.written(units).translate(self._variants)
        return [
            [
                Choice(length, *known)
                for length in range(1, min(LONGEST, len(written) - start) + 1)
                for known in self.phrases.get(written[start : start + length], ())
            ]
            for start in range(len(written))
        ]

    def as_choice(self, unit: str, score: float) -> Choice:
        return Choice(1, self.symbols.written([unit]), score, unit)

    def units_of(self, choice: Choice) -> list[str]:
        return [choice.new_word] if choice.new_word else [self.symbols.name_of[symbol] for symbol in choice.symbols]

    def stored(self, name: str) -> tuple[Row, Arrays]:
        entries = [(source, *one) for source, own in self.phrases.items() for one in own]
        header = {"names": self.symbols.names, "order": self.language.order, "scores": [one[2] for one in entries]}
        phrases = to_numbers(BREAK.join(side for one in entries for side in one[:2]))
        return header, {f"{name}-phrases": phrases, **self.language.to_arrays(f"{name}-")}

    @classmethod
    def restored(cls, name: str, header: Row, arrays: Arrays) -> Rewriter:
        sides = from_numbers(arrays[f"{name}-phrases"]).split(BREAK)
        phrases: Phrases = {}
        for source, target, score in zip(sides[::2], sides[1::2], header["scores"], strict=False):
            phrases.setdefault(source, []).append((target, score))
        return cls(Symbols(header["names"]), phrases, LanguageModel.from_arrays(header["order"], arrays, f"{name}-"))
