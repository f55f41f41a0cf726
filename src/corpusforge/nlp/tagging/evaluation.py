"""Score a tagger on gold sentences."""

from collections.abc import Callable, Sequence
from pathlib import Path

from corpusforge.model.records import Row, Token
from corpusforge.nlp.tagging.conllu import ConlluSentence, checked_words, has_features
from corpusforge.nlp.tagging.retagging import reanalysed
from corpusforge.nlp.tagging.taggers import load_tagger
from corpusforge.support.scores import confusion_of, label_scores

_MEASURES: dict[str, tuple[str, Callable[[Token], object]]] = {
    "lemmas": ("lemma", lambda word: word.lemma),
    "features": ("feats", lambda word: set((word.feats or "").split("|"))),
    "uas": ("head", lambda word: word.head),
    "las": ("head", lambda word: (word.head, str(word.deprel).partition(":")[0])),  # As UD's scorer: obl:agent is obl.
}
"""The column that each rests on, and what must be equal."""


def _share(hits: Sequence[bool]) -> float | None:
    return sum(hits) / len(hits) if hits else None


def _other_columns(pairs: Sequence[tuple[Token, Token]]) -> Row:
    """None for a column that the model or the gold lacks."""
    return {
        name: _share(
            [
                value(gold) == value(found)
                for gold, found in pairs
                if getattr(gold, column) is not None and getattr(found, column) is not None
            ]
        )
        for name, (column, value) in _MEASURES.items()
    }


def score_tagger(model: str | Path, files: Sequence[Sequence[ConlluSentence]], groups: Sequence[str]) -> Row:
    """Each sentence has a group that it counts under. A file without features is not scored on them."""
    tagger, blocks = load_tagger(model), [block for file in files for block in file]
    featured = [has_any for file in files for has_any in [has_features(file)] * len(file)]
    words = [
        (group, gold, found)
        for group, with_features, (block, sentence) in zip(groups, featured, reanalysed(blocks, tagger), strict=True)
        for gold, found in zip(checked_words(block, with_features), sentence, strict=True)
        if gold.upos
    ]
    hits: dict[str, list[bool]] = {}
    for group, gold, found in words:
        hits.setdefault(group, []).append(gold.upos == found.upos)
    known = set(tagger.about.get("words", ()))
    unseen = [gold.upos == found.upos for _, gold, found in words if known and gold.form not in known]
    return label_scores(confusion_of((str(gold.upos), found.upos or "_") for _, gold, found in words)) | {
        "words": len(words),
        "unseen_words": len(unseen) if known else None,
        "unseen_accuracy": _share(unseen),
        "by": {group: _share(right) for group, right in hits.items()},
        **_other_columns([(gold, found) for _, gold, found in words]),
    }
