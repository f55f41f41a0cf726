"""Our tokenizer and others' behind one interface, and the grouping of tokens into sentences."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.languages import two_letters
from corpusforge.model.records import Token
from corpusforge.nlp.tagging.tokenizer import Offsets, Tokenizer
from corpusforge.nlp.text.conventions import Conventions, Habits, conventions
from corpusforge.nlp.text.pipelines import load_spacy, load_stanza
from corpusforge.nlp.text.sentences import sentence_spans

type Tokenize = Callable[[str], Offsets]
# What white space separates: so,
_PIECE = re.compile(r"\S+")
_SKIPPED = 40
"""Characters that may lie before NLTK's next token. A match further on is another occurrence."""


def load_tokenizer(
    engine: str, language: str, exceptions: Sequence[str] = (), habits: Habits | None = None
) -> Tokenize:
    kind, _, name = engine.partition(":")
    if kind == "rules":
        return Tokenizer(conventions(language).with_habits(habits), exceptions)
    if exceptions:
        raise CorpusforgeError(
            f'Exceptions work with the "rules" tokenizer only, not with {kind}. Remove one of the two.'
        )
    if kind == "nltk":
        tweets = import_extra("nltk.tokenize", "nltk").TweetTokenizer()
        return lambda text: _covering(text, _starts(text, tweets.tokenize(text)))
    if kind == "spacy":
        spacy = import_extra("spacy", "spacy")
        try:
            pipeline = load_spacy(name) if name else spacy.blank(two_letters(language))
        except ImportError:
            pipeline = spacy.blank("xx")
        return lambda text: _covering(text, (token.idx for token in pipeline.tokenizer(text)))
    if kind == "stanza":
        stanza = load_stanza(name or two_letters(language), "tokenize")
        return lambda text: _covering(text, (token.start_char for token in stanza(text).iter_tokens()))
    raise CorpusforgeError(f"{engine} is no tokenizer. Use rules, nltk, spacy, spacy:NAME, stanza or stanza:NAME.")


def _starts(text: str, forms: Iterable[str]) -> Iterable[int]:
    """NLTK gives no offsets, and rewrites some tokens; those join the token before."""
    end = 0
    for form in forms:
        if (start := text.find(form, end, end + len(form) + _SKIPPED)) >= 0:
            end = start + len(form)
            yield start


def _covering(text: str, starts: Iterable[int]) -> Offsets:
    """Tokens that start at these places and after white space, so that none of the text is lost."""
    edges = sorted({0, *starts, len(text)})
    return [piece.span() for start, end in pairwise(edges) for piece in _PIECE.finditer(text, start, end)]


def sentences_of(text: str, offsets: Offsets, rules: Conventions) -> list[list[Token]]:
    """What has no letters, such as a closing emoji, stays with the sentence before."""
    spans = sentence_spans(text, rules)
    starts = {start for start, end in spans[1:] if any(map(str.isalpha, text[start:end]))}
    sentences: list[list[Token]] = []
    for start, end in offsets:
        if start in starts or not sentences:
            sentences.append([])
        sentences[-1].append(Token(text[start:end], start, end))
    return sentences
