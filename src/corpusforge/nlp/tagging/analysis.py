"""What a full model adds to the tags: multiword tokens, features, lemmas and trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from corpusforge.model.records import Row, Token
from corpusforge.nlp.tagging.lemmas import Lemmatiser, Word
from corpusforge.nlp.tagging.morphology import Morphology
from corpusforge.nlp.tagging.multiwords import Splitter
from corpusforge.nlp.tagging.parser import Parser
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Sentences
from corpusforge.support.model_files import Arrays

_OF_MORPHOLOGY, _OF_PARSER = "morphology-", "parser-"
"""Before the names of their arrays, which lie beside the tagger's."""


@dataclass
class Analysis:
    """A part is None if the treebanks have nothing to teach it."""

    splitter: Splitter | None = None
    morphology: Morphology | None = None
    lemmatiser: Lemmatiser | None = None
    parser: Parser | None = None

    def add_lemmas_and_trees(self, sentences: Sequence[list[Token]], shown: Sentences) -> None:
        """The words have their tags and features. `shown` are their forms, masked as in training."""
        words, forms = list(chain.from_iterable(sentences)), list(chain.from_iterable(shown))
        if self.lemmatiser:
            for word, form in zip(words, forms, strict=True):
                word.lemma = self.lemmatiser.lemma_of(Word(form, word.upos or "", word.feats or ""))
        if self.parser:
            for sentence in sentences:
                self.parser(sentence)
        for word, form in zip(words, forms, strict=True):
            if word.lemma == form:  # Only now is a mask's lemma the handle itself, which the parser would not know.
                word.lemma = word.form

    def saved(self) -> tuple[Row, Arrays]:
        header, arrays = {}, {}
        for name, part in ("splitter", self.splitter), ("lemmatiser", self.lemmatiser):
            if part:
                header[name] = {"entries": part.entries, "weights": part.weights}
        if self.morphology:
            header["morphology"], own = self.morphology.saved()
            arrays = {_OF_MORPHOLOGY + name: array for name, array in own.items()}
        for number, model in enumerate(self.parser.models if self.parser else ()):
            arrays[f"{_OF_PARSER}{number}"] = np.frombuffer(model, np.uint8)
        return header, arrays

    @classmethod
    def loaded(cls, header: Row, arrays: Arrays, vectors: WordVectors) -> Analysis:
        own = {name.removeprefix(_OF_MORPHOLOGY): arrays[name] for name in arrays if name.startswith(_OF_MORPHOLOGY)}
        parsers = [arrays[name].tobytes() for name in sorted(arrays) if name.startswith(_OF_PARSER)]
        return cls(
            Splitter(**header["splitter"]) if "splitter" in header else None,
            Morphology.loaded(header["morphology"], own, vectors) if own else None,
            Lemmatiser(**header["lemmatiser"]) if "lemmatiser" in header else None,
            Parser(parsers) if parsers else None,
        )
