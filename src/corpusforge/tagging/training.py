"""Train a tagger with any engine."""

from collections.abc import Sequence
from pathlib import Path

from corpusforge.errors import CorpusforgeError
from corpusforge.records import Row
from corpusforge.tagging.conllu import Block
from corpusforge.tagging.taggers import Sentences, train_crf, train_perceptron
from corpusforge.tagging.treebanks import examples_of

MAX_UNLABELLED = 50_000


def train_tagger(
    path: Path,
    sources: Sequence[tuple[list[Block], Row]],
    *,
    language: str,
    engine: str = "crf",
    unlabelled: Sentences = (),
    base: str | None = None,
    epochs: int = 5,
) -> Row:
    if engine not in ("crf", "nltk", "transformer"):
        raise CorpusforgeError(
            f"{engine} cannot be trained here. Use crf, nltk or transformer; others are given as --model."
        )
    if unlabelled and engine != "crf":
        raise CorpusforgeError("Only the crf engine learns from unlabelled text. Leave out one of the two.")
    sentences, labels = examples_of([block for blocks, _ in sources for block in blocks])
    words = sorted({form for sentence in sentences for form in sentence})
    about = {"language": language, "sources": [source for _, source in sources], "words": words}
    if engine == "crf":
        train_crf(path, sentences, labels, unlabelled, about)
    elif engine == "nltk":
        train_perceptron(path, sentences, labels, about)
    else:
        from corpusforge.tagging.transformer import train_transformer

        train_transformer(path, sentences, labels, base, epochs, about)
    return about
