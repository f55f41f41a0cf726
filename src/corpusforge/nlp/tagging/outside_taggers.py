"""spaCy's and Stanza's pipelines on our tokens. They pass on whichever columns they have."""

from collections.abc import Callable, Sequence

from corpusforge.model.errors import import_extra
from corpusforge.model.records import Token
from corpusforge.nlp.text.pipelines import load_spacy, load_stanza

type Annotate = Callable[[Sequence[list[Token]]], None]
"""Fills in the words of some sentences."""


def spacy_tagger(name: str) -> Annotate:
    pipeline, make = load_spacy(name), import_extra("spacy.tokens", "spacy").Doc

    def annotate(sentences: Sequence[list[Token]]) -> None:
        documents = (
            # Or its parser would cut our sentence into several, each with a root.
            make(pipeline.vocab, words=[word.form for word in words], sent_starts=[not n for n in range(len(words))])
            for words in sentences
        )
        for words, document in zip(sentences, pipeline.pipe(documents), strict=True):
            has_feats, has_tree = document.has_annotation("MORPH"), document.has_annotation("DEP")
            for word, found in zip(words, document, strict=True):
                word.upos, word.lemma = found.pos_ or None, found.lemma_ or None
                word.feats = str(found.morph) if has_feats else None
                if has_tree:
                    word.head, word.deprel = (0, "root") if found.head == found else (found.head.i + 1, found.dep_)

    return annotate


def stanza_tagger(name: str) -> Annotate:
    pipeline = load_stanza(name, "pos", "lemma", "depparse")

    def annotate(sentences: Sequence[list[Token]]) -> None:
        analysed = pipeline([[word.form for word in words] for words in sentences]).sentences if sentences else []
        for words, sentence in zip(sentences, analysed, strict=True):
            for word, found in zip(words, sentence.words, strict=True):
                word.upos, word.lemma, word.feats = found.upos, found.lemma, found.feats or ""
                word.head, word.deprel = found.head, found.deprel

    return annotate
