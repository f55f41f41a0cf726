"""Lemmas, features and attachments as labels, so that agreement on them is measured as that on tags is."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from corpusforge.model.records import Token
from corpusforge.nlp.tagging.edits import Edit

MEASURED = ("lemmas", "features", "attachment", "labelled attachment")
_COMMON = 500
"""Labels. What rarer ones add to the agreement by chance is too little to show."""
type Labels = dict[str, str]
"""By annotator."""


def _labels_of(word: Token, number: int) -> Iterator[tuple[str, str]]:
    """By chance, people agree that a lemma is its word or that a head is the next word; not on a string or a number."""
    if word.lemma is not None:
        yield "lemmas", str(Edit.between(word.form, word.lemma))
    if word.feats is not None:
        yield "features", word.feats
    if word.head is not None:
        yield "attachment", (head := str(word.head and word.head - number))
        yield "labelled attachment", f"{head} {word.deprel}"


def column_labels(versions: Mapping[str, Sequence[Token]]) -> list[dict[str, Labels]]:
    """For each word of a sentence, by what is measured. `versions` has each annotator's checked columns."""
    found: list[dict[str, Labels]] = [{} for _ in next(iter(versions.values()), ())]
    for annotator, words in versions.items():
        for number, (word, labels) in enumerate(zip(words, found, strict=True), 1):
            for name, label in _labels_of(word, number):
                labels.setdefault(name, {})[annotator] = label
    return found


def with_few_labels(items: Sequence[Labels]) -> list[Labels]:
    """Rare labels are numbered within their word, which keeps all agreements and disagreements as they are."""
    common = dict(Counter(label for labels in items for label in labels.values()).most_common(_COMMON))
    return [
        {who: label if label in common else f"rare {[*labels.values()].index(label)}" for who, label in labels.items()}
        for labels in items
    ]
