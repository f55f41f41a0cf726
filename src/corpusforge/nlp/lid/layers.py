"""The layers of language identification in their order, each recording its say."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from corpusforge.model.languages import UNDECIDED
from corpusforge.model.records import Prediction, Span
from corpusforge.nlp.lid.adapt import BROAD, TRAINED, adapt, apply_adapted
from corpusforge.nlp.lid.batch import Batch, log_softmax
from corpusforge.nlp.lid.ensemble import IdentifierEnsemble, TopLabelsByLayer, top_labels
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.nlp.lid.panel import Panel
from corpusforge.nlp.lid.spans import find_spans
from corpusforge.nlp.lid.verdicts import settle_labels, settle_spans

MAX_CHARACTERS = 20_000
"""A text's language is judged by its start."""
_BATCH_CHARACTERS, _ADAPTIVE_BATCH_CHARACTERS = 500_000, 3_000_000
"""The first keeps a batch's arrays small. Adaptation gains from all that fits in about half a gigabyte."""
_SMALLEST_LAST = 0.3
"""As a share of a batch. A smaller rest joins the batch before it."""
_ROW_CHARACTERS = 40
"""A text's scores take as much memory as so many more characters."""


def in_batches(texts: Iterable[str], *, adapting: bool) -> Iterator[list[str]]:
    """Batches that fit in memory. Adaptation gets large ones, and never a small last one."""
    size = _ADAPTIVE_BATCH_CHARACTERS if adapting else _BATCH_CHARACTERS
    batch: list[str] = []
    weight = cut = 0
    for text in texts:
        batch.append(text)
        weight += len(text) + _ROW_CHARACTERS
        if weight >= size and not cut:
            cut = len(batch)
        if weight >= (1 + _SMALLEST_LAST) * size:
            yield batch[:cut]
            batch, cut = batch[cut:], 0
            weight = sum(len(text) + _ROW_CHARACTERS for text in batch)
    if batch:
        yield batch


def predict(
    ensemble: IdentifierEnsemble,
    texts: Sequence[str],
    target: Panel | Sequence[str] = (),
    *,
    adaptation: bool | Lexicon = False,
    words: bool = False,
    independent: bool = False,
    uniform: Mapping[int, str] | None = None,
) -> list[Prediction]:
    """`target` is the panel that judges the wanted language, or those of a trained model's labels that are wanted.

    `adaptation` is whether to adapt to these texts, or what an earlier adaptation absorbed.
    With `independent`, no text's spans depend on the other texts.
    `uniform` has the starts of the texts that are known to be in one language, by their places.
    """
    uniform, labels, model = uniform or {}, ensemble.labels, ensemble.model
    top_by_layer: TopLabelsByLayer = {}
    batch = Batch([uniform.get(place) or text[:MAX_CHARACTERS] for place, text in enumerate(texts)])
    scores = ensemble.scores(batch, top_by_layer)
    if ensemble.wikis:
        top_by_layer["wiki"] = top_labels(scores, labels)
    decidable = [script is not None and (not model or script in model.lexicon.scripts) for script in batch.scripts]
    if isinstance(adaptation, Lexicon):
        scores = apply_adapted(batch, labels, scores, adaptation)
    elif adaptation and model:
        learnable = model.recognises(batch, scores) & decidable
        scores = adapt(batch, labels, scores, learnable, ensemble.lexicon, TRAINED, model.close_groups)
    elif adaptation:
        scores = adapt(batch, labels, scores, np.array(decidable), ensemble.lexicon, BROAD)
    tops = top_labels(scores, labels)
    if adaptation:
        top_by_layer["adapted"] = tops
    chances = np.exp(log_softmax(scores))
    confidences = chances.max(axis=1).astype(float).round(3).tolist()
    predictions = [
        Prediction(top[0], confidence, top, script, dict(zip(top_by_layer, layers, strict=True)))
        if decide
        else Prediction(UNDECIDED, 0.0, [], script, {})
        for decide, top, confidence, script, layers in zip(
            decidable, tops, confidences, batch.scripts, zip(*top_by_layer.values(), strict=True), strict=True
        )
    ]
    main = scores.argmax(axis=1)
    if isinstance(target, Panel):
        main = settle_labels(target, target.chances(batch).astype(float), scores, predictions)
    elif target:
        wanted = chances[:, np.isin(labels, target)].sum(axis=1) * decidable
        for prediction, chance in zip(predictions, wanted.astype(float).round(3).tolist(), strict=True):
            prediction.target_confidence = chance
    if words:
        for place, prediction in enumerate(predictions):
            is_one_span = decidable[place] and place in uniform
            prediction.spans = [Span(0, len(texts[place]), labels[main[place]])] if is_one_span else []
        mixed, done = [place for place in range(len(texts)) if decidable[place] and place not in uniform], 0
        for part in in_batches((texts[place] for place in mixed), adapting=False):
            places = mixed[done : done + len(part)]
            for place, spans in zip(
                places, find_spans(part, main[places], ensemble, learn=not independent), strict=True
            ):
                predictions[place].spans = spans
            done += len(part)
        if isinstance(target, Panel):
            settle_spans(target, texts, predictions)
    return predictions
