"""Tell running prose from entries, references and fragments: by the layout, by the stop, and in doubt by the words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import regex

from corpusforge.model.records import LINE_KINDS, SentenceKind
from corpusforge.nlp.text.sentence_shapes import Shapes, learn_weights
from corpusforge.nlp.text.sentences import is_lower

# The end of a sentence in any script, as people type it, and what may close after it: .” or ։ or ፡፡ or " |"
_STOP = regex.compile(
    r"""(?: [\p{Sentence_Terminal}…⋯～།-༒] | \p{Armenian}.? : | [፡:]{2} | \P{ASCII}\ ? \| | \p{Greek}[;\u037e]
          | [\p{Thai}\p{Lao}] | [ཀག]\p{M}? )   # These scripts have no stop, or none after these letters.
        [\p{Pe}\p{Pf}\p{Pi}"'\ ]*+ $""",
    regex.VERBOSE,
)
_END_CHARACTERS = 4
"""Room for a stop and what closes after it."""
_LONG_LINE, _LEAST_STOPS = 80, 0.4
"""Characters. Where fewer of such paragraphs end in a stop, its absence means nothing."""
_LONGEST_HEADING = 40
"""Characters. In a document, a longer line without a stop is as a rule a sentence."""
_SHORTEST_DOUBTFUL = 30
"""Characters. Fewer words cannot outweigh a missing stop or capital."""
_MOST_LOWER_CASE = 0.2
"""Where more sentences start so, that is the custom."""
_IN_PARAGRAPH, _IN_LIST = -3.0, 0.0
"""How much a text must read like a sentence, in log odds. Where nothing was learnt, every text has 0."""
_WITHOUT_STOP, _LOWER_CASE, _GOES_ON = 3.5, 4.0, 8.0
"""So much more is asked of one that has no stop, that starts in lower case, and that ends in a comma."""


type Placed = tuple[str, str, bool]
"""A sentence, the letter of its line's layout, and whether it is that whole line."""


@lru_cache(maxsize=10_000)
def _is_stop(end: str) -> bool:
    return _STOP.search(end) is not None


def has_stop(text: str) -> bool:
    return text[-1] == "." or _is_stop(text[-_END_CHARACTERS:])


def uses_stops(lines: Iterable[str]) -> bool:
    """Verse and transcripts may not, nor the writers of some wikis."""
    ends = list(map(has_stop, lines))
    return sum(ends) >= _LEAST_STOPS * len(ends)


def kinds_in_document(whole: str, sentences: Iterable[Placed]) -> list[SentenceKind]:
    """A document has no markup and was chosen by its user, so only what looks like a heading is no prose."""
    longest_heading = _LONGEST_HEADING if uses_stops(whole.split("\n")) else 0
    return [
        "fragment" if is_alone and len(text) < longest_heading and not has_stop(text) else "prose"
        for text, _, is_alone in sentences
    ]


@dataclass(frozen=True)
class Style:
    """What a wiki has shown of its sentences."""

    has_stops: bool = True
    has_capitals: bool = False
    """Whether they start with one."""
    weights: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, examples: list[Placed]) -> Style:
        has_stops = uses_stops(text for text, line, _ in examples if line == "p" and len(text) > _LONG_LINE)
        sentences, entries = [], []
        for text, line, is_alone in examples:
            is_ended = has_stop(text) or (line == "p" and not has_stops)
            if is_ended and line == "p" and (not is_alone or len(text) > _LONG_LINE):
                sentences.append(text)
            elif not is_ended and is_alone:
                entries.append(text)
        weights = learn_weights(sentences, entries)
        in_lower_case = sum(is_lower(text[0]) for text in sentences)
        return cls(has_stops, bool(weights) and in_lower_case < _MOST_LOWER_CASE * len(sentences), weights)

    @cached_property
    def _shapes(self) -> Shapes:
        return Shapes(self.weights)

    def kind_of(self, text: str, line: str, is_alone: bool) -> SentenceKind:
        if line not in "pl":
            return LINE_KINDS[line]
        least = _IN_LIST if line == "l" else _IN_PARAGRAPH
        if self.has_capitals and is_lower(text[0]):
            least += _LOWER_CASE
        if self.has_stops and not has_stop(text):
            least += _GOES_ON if text[-1] == "," else _WITHOUT_STOP
        if least == _IN_PARAGRAPH and (not is_alone or len(text) > _LONG_LINE):
            return "prose"  # Like those that were learnt from.
        is_prose = (least <= 0 or len(text) >= _SHORTEST_DOUBTFUL) and self._shapes.score(text) > least
        return "prose" if is_prose else LINE_KINDS.get(line, "fragment")
