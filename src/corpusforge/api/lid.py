"""Language identification over texts and files."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from corpusforge.errors import CorpusforgeError
from corpusforge.files import protecting_inputs
from corpusforge.languages import find_language, label_of
from corpusforge.lid.adapt import MIN_BATCH
from corpusforge.lid.identifiers import Identifier
from corpusforge.lid.layer_scores import layer_scores
from corpusforge.lid.layers import in_batches, predict
from corpusforge.lid.loading import load_identifiers
from corpusforge.lid.model import Model
from corpusforge.lid.panel import Panel, sample_of
from corpusforge.lid.stack import Stack
from corpusforge.model_files import check_model_name
from corpusforge.progress import track
from corpusforge.records import Row
from corpusforge.redaction.masks import Masks
from corpusforge.scores import confusion_of, label_scores
from corpusforge.tables.texts import Texts, extended, read_labelled, rows_of
from corpusforge.teaching import lessons_from

_ANONYMOUS = Masks("social")
"""A model holds its training text's words, and is made to be shared."""
log = logging.getLogger(__name__)


def lid_predict(
    texts: Texts,
    *,
    model: Path | str | Identifier | None = None,
    identifiers: Sequence[str] = (),
    wikis: Sequence[str | Path] = (),
    adapt: bool | None = None,
    words: bool = False,
) -> Iterator[Row]:
    """One row for each text, in order. `adapt` is on by default only with wikis or a corpus.

    `model` may be a built corpus, which judges the texts as it judged its own.
    """
    if model is not None and (identifiers or wikis):
        raise CorpusforgeError("A model of your own works alone. Leave out --wiki and --identifier, or the model.")
    rows, ahead = tee(rows_of(texts))
    plain = (row["text"] for row in track(ahead, "Identifying"))
    if isinstance(model, str | Path) and _is_corpus(model):
        found = _by_corpus(model, plain, adapt=adapt is not False)
    else:
        loaded = load_identifiers(identifiers) if model is None else [_load(model)]
        stack = Stack(loaded, lessons_from(wikis, loaded))
        found = _by_stack(stack, plain, adapt=bool(wikis) if adapt is None else adapt, words=words)
    for fields, row in zip(found, rows, strict=True):
        spans = fields.pop("spans")
        if fields["target_confidence"] is None:
            del fields["target_confidence"]
        yield extended(row, fields | {"spans": list(map(vars, spans))} if words else fields)


def _is_corpus(name: str | Path) -> bool:
    path = Path(name)
    return path.is_dir() or path.suffix.lower() == ".toml" or path.name == "corpus.db"


def _by_stack(stack: Stack, texts: Iterable[str], *, adapt: bool, words: bool) -> Iterator[Row]:
    for batch in in_batches(texts, adapting=adapt):
        if adapt and len(batch) < MIN_BATCH:
            log.warning("Fewer than %d texts are too few to adapt to, so each is judged alone.", MIN_BATCH)
        panel = Panel.fit(stack, sorted(stack.wikis), sample_of(batch)) if stack.wikis else None
        yield from map(vars, predict(stack, batch, panel or (), adaptation=adapt, words=words))


def _by_corpus(corpus: str | Path, texts: Iterable[str], *, adapt: bool) -> Iterator[Row]:
    from corpusforge.api.corpus import opened
    from corpusforge.pipeline.identifier import CorpusIdentifier

    texts, ahead = tee(texts)
    first = next(in_batches(ahead, adapting=True), []) if adapt else []
    del ahead  # Or it would hold on to every text.
    with opened(corpus, None, lock=False) as public:
        identifier = CorpusIdentifier(public.store, public.recipe, first)
        for prediction in identifier.predictions(texts):
            share, tiers = identifier.share_and_tiers(prediction)
            yield vars(prediction) | {"share": share, "tiers": tiers}


def _load(model: Path | str | Identifier) -> Identifier:
    """One of ours, or anything that --identifier takes."""
    return load_identifiers([str(model)])[0] if isinstance(model, str | Path) else model


@protecting_inputs()
def lid_train(
    labelled: Path | str, output: Path | str | None = None, *, engine: str = "nb", label: str | None = None
) -> Model:
    """Train on a labelled file. A text with several labels teaches each of them."""
    examples = [(name, _ANONYMOUS(text)) for names, text in read_labelled(Path(labelled), label) for name in names]
    if output:
        check_model_name(Path(output))
    model = Model.train(examples, engine)
    if output:
        model.save(Path(output))
    return model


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
    if _is_corpus(labelled):
        if model is not None or identifiers or wikis or adapt:
            raise CorpusforgeError("A corpus is scored with its own identifier. Leave out the other options.")
        return _evaluate_corpus(labelled)
    examples = read_labelled(Path(labelled), label)
    if not examples:
        raise CorpusforgeError(f"{labelled} has no texts to score.")
    by_corpus = isinstance(model, str | Path) and _is_corpus(model)
    model = model if model is None or by_corpus else _load(model)
    texts = [text for _, text in examples]
    found = list(lid_predict(texts, model=model, identifiers=identifiers, wikis=wikis, adapt=adapt))
    said = {name for row in found for name in row["top"]}
    own_labels = model.labels if isinstance(model, Model) else said
    golds = [[name if name in own_labels else _as_label(name) for name in names] for names, _ in examples]
    scores = _scores(golds, found)
    scores["seen_in_training"] = model.has_seen(map(_ANONYMOUS, texts)) if isinstance(model, Model) else 0
    if scores["seen_in_training"]:
        log.warning(
            "%d of the %d texts are in the training data: the scores are too high.",
            scores["seen_in_training"],
            len(texts),
        )
    if by_corpus:
        from corpusforge.api.corpus import opened

        with opened(str(model), None, lock=False) as public:
            scores["filters"] = _filters(golds, found, public.human_labels.target)
    return scores


def _as_label(name: str) -> str:
    return label_of(find_language(name) or name)


def _evaluate_corpus(corpus: str | Path) -> Row:
    from corpusforge.api.corpus import opened

    with opened(corpus, None, lock=False) as public:
        people, kind = public.human_labels, public.kinds[0]
        pairs = [(people.of(row, own)[1], own) for row, own in public.rows(kind) if row.get("lang_source") != "model"]
        if kind == "sentences" or not pairs:
            raise CorpusforgeError(
                f'{corpus} has no gold labels. Finish a round with task = "languages", or name [lid] corrections.'
            )
        golds = [labels for labels, _ in pairs]
        found = [own | {"top": [own["lang"], *_ranked(own)]} for _, own in pairs]
        return _scores(golds, found) | {"filters": _filters(golds, found, people.target)}


def _ranked(own: Row) -> list[str]:
    """The store keeps each layer's ranking. The last layer's is the one that counted."""
    return [label for label in next(reversed(own["layers"].values()), []) if label != own["lang"]]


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
