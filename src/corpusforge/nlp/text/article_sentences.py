"""Cut an article or a document into the sentences of a training corpus."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import Any
from zlib import crc32

from corpusforge.model.options import SentenceOptions
from corpusforge.model.records import Document, LaidOutArticle, Sentence, numbered_id
from corpusforge.nlp.text.asides import ends_inside_aside
from corpusforge.nlp.text.conventions import Conventions
from corpusforge.nlp.text.pipelines import load_spacy
from corpusforge.nlp.text.sentence_kinds import Placed, Style, kinds_in_document
from corpusforge.nlp.text.sentences import sentence_spans

# A digit of any script: 7, ७
_DIGIT = re.compile(r"\d")
# A character of a script that has no spaces, Tibetan included: ก, ཀ, 村
_UNSPACED = re.compile("[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")
_PLAIN = str.maketrans("‘’‚‛`“”„«»‐‑–—−", "'''''\"\"\"\"\"-----")


def normalised(text: str, options: SentenceOptions) -> str:
    if options.normalise_characters:
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return _DIGIT.sub("0", text) if options.normalise_digits else text


@dataclass
class _Cut:
    """A text's sentences, as a list for each thing that is known of them."""

    placed: list[Placed] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    sections: list[str | None] = field(default_factory=list)


def _cut(document: LaidOutArticle | Document, rules: Conventions) -> _Cut:
    text, layout, headings = document.text, "", {}
    if isinstance(document, LaidOutArticle):
        layout, headings = document.layout, {one.line: one.heading or None for one in document.sections}
    cut, line, section, letter, start = _Cut(), -1, None, "p", None
    for own_start, end in sentence_spans(text, rules):
        start = own_start if start is None else start
        ends_line = text[end : end + 1] in "\n"
        if not ends_line and ends_inside_aside(text, start, end):  # Then the stop is an abbreviation's.
            continue
        if opens_line := start == 0 or text[start - 1] == "\n":
            line += 1
            section, letter = headings.get(line, section), layout[line : line + 1] or "p"
        cut.placed.append((text[start:end], letter, opens_line and ends_line))
        cut.ends.append(end)
        cut.sections.append(section)
        start = None
    return cut


def style_of(articles: Iterable[LaidOutArticle], rules: Conventions) -> Style:
    return Style.of([one for article in articles for one in _cut(article, rules).placed])


@dataclass(frozen=True)
class SentenceMaker:
    rules: Conventions
    options: SentenceOptions
    style: Style = field(default_factory=Style)
    """That of the wiki's articles."""

    @cached_property
    def _recogniser(self) -> Any:
        return load_spacy(self.options.mask_entities or "")

    def __call__(self, document: LaidOutArticle | Document) -> list[Sentence]:
        """An id rests on the sentence's own text, so it outlasts edits elsewhere on the page."""
        cut = _cut(document, self.rules)
        texts = [text for text, _, _ in cut.placed]
        if self.options.mask_entities:
            texts = list(self._without_entities(texts))
        if self.options.normalise_characters or self.options.normalise_digits:
            texts = [normalised(text, self.options) for text in texts]
        if isinstance(document, Document):
            kinds, gaps = kinds_in_document(document.text, cut.placed), []
        else:
            kinds = list(starmap(self.style.kind_of, cut.placed))
            gaps = [] if self.options.keep_gaps else [gap.offset for gap in reversed(document.gaps)]
        sentences, seen = [], dict[str, int]()
        for text, end, kind, section in zip(texts, cut.ends, kinds, cut.sections, strict=True):
            dropped: str | None = None if kind == "prose" or kind in self.options.keep else kind
            dropped = "too short" if self._is_too_short(text) else dropped
            while gaps and gaps[-1] <= end:
                gaps.pop()
                dropped = "gap"
            id_ = f"{document.id}-s{crc32(text.encode()):08x}"
            number = seen[id_] = seen.get(id_, 0) + 1
            sentences.append(Sentence(numbered_id(id_, number), document.id, text, dropped, kind, section))
        return sentences

    def _is_too_short(self, text: str) -> bool:
        missing = self.options.min_words - (text.count(" ") + 1)
        return missing > 0 and (text.isascii() or len(_UNSPACED.findall(text)) // 2 < missing)

    def _without_entities(self, texts: list[str]) -> Iterator[str]:
        for document in self._recogniser.pipe(texts):
            text = document.text
            for entity in reversed(document.ents):
                text = f"{text[: entity.start_char]}$NE${text[entity.end_char :]}"
            yield text
