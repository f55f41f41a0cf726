"""Score an identifier against gold labels."""

import logging
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from corpusforge.api.corpus import opened
from corpusforge.api.lid import is_corpus, lid_predict, load_model, training_masks
from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.languages import find_language, label_of
from corpusforge.model.records import MESSAGE_TABLES, Languages, Row
from corpusforge.nlp.lid.identifiers import Identifier
from corpusforge.nlp.lid.layer_scores import layer_scores
from corpusforge.nlp.lid.model import Model
from corpusforge.support.scores import confusion_of, label_scores
from corpusforge.support.tables.texts import read_labelled

log = logging.getLogger(__name__)


def lid_evaluate(
    labelled: Path | str,
    *,
    model: Path | str | Identifier | None = None,
    identifiers: Sequence[str] = (),
    wikis: Sequence[str | Path] = (),
    adapt: bool | None = None,
    label: str | None = None,
) -> Row:
    """Scores against gold labels. Of several gold labels, any one counts as right.

    `labelled` may be a built corpus with gold labels or corrections. Its model's own answers are then scored.
    """
    if is_corpus(labelled):
        if model is not None or identifiers or wikis or adapt:
            raise CorpusforgeError("A corpus is scored with its own identifier. Leave out the other options.")
        return _evaluate_corpus(labelled)
    examples = read_labelled(Path(labelled), label)
    if not examples:
        raise CorpusforgeError(f"{labelled} has no texts to score.")
    by_corpus = isinstance(model, str | Path) and is_corpus(model)
    model = model if model is None or by_corpus else load_model(model)
    texts = [text for _, text in examples]
    found = list(lid_predict(texts, model=model, identifiers=identifiers, wikis=wikis, adapt=adapt))
    said = {name for row in found for name in row["top"]}
    own_labels = model.labels if isinstance(model, Model) else said
    golds = [[name if name in own_labels else _as_label(name) for name in names] for names, _ in examples]
    scores = _scores(golds, found)
    scores["seen_in_training"] = model.has_seen(map(training_masks(), texts)) if isinstance(model, Model) else 0
    if scores["seen_in_training"]:
        log.warning(
            "%d of the %d texts are in the training data: the scores are too high.",
            scores["seen_in_training"],
            len(texts),
        )
    if by_corpus:
        with opened(str(model), None, lock=False) as redacted:
            scores["filters"] = _filters(golds, found, set(redacted.rules.human_labels.target))
    return scores


def _as_label(name: str) -> str:
    return label_of(find_language(name) or name)


def _evaluate_corpus(corpus: str | Path) -> Row:
    with opened(corpus, None, lock=False) as redacted:
        people, golds, found = redacted.rules.human_labels, [], []
        for one in chain.from_iterable(map(redacted.rows, MESSAGE_TABLES)):
            if (
                one.shown
                and (model := one.model_languages)
                and (labels := people.of(one.shown.id, one.own.id, one.own.text)[1])
            ):
                golds.append(labels)
                found.append(vars(model) | {"top": [model.lang, *_ranked(model)]})
        if not golds:
            raise CorpusforgeError(
                f'{corpus} has no gold labels. Finish a round with task = "languages", or name [lid] corrections.'
            )
        return _scores(golds, found) | {"filters": _filters(golds, found, set(people.target))}


def _ranked(model: Languages) -> list[str]:
    """The store keeps each layer's ranking. The last layer's is the one that counted."""
    return [label for label in next(reversed(model.layers.values()), []) if label != model.lang]


def _filters(golds: list[list[str]], found: list[Row], target: set[str]) -> list[Row]:
    return layer_scores(found, [not target.isdisjoint(gold) for gold in golds], target)


def _scores(golds: list[list[str]], found: list[Row]) -> Row:
    pairs = list(zip(golds, found, strict=True))
    # A text counts under each of its gold labels, so that a label's support is the same whatever is predicted.
    outcomes = ((name, name if row["lang"] in gold else row["lang"]) for gold, row in pairs for name in set(gold))
    scores = label_scores(confusion_of(outcomes))
    scores["accuracy"] = sum(row["lang"] in gold for gold, row in pairs) / len(pairs)
    scores["top_k"] = {
        str(k): sum(not set(gold).isdisjoint(row["top"][:k]) for gold, row in pairs) / len(pairs) for k in (1, 2, 3, 5)
    }
    return scores
