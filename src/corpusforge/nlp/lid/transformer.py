"""A fine-tuned transformer as an engine of `lid train`. This needs the transformer extra."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.lid.batch import Batch, Labels, Scores
from corpusforge.support.fine_tuning import BATCH, DEFAULT_BASE, RATE, fine_tune, from_arrays, load_base, to_arrays
from corpusforge.support.model_files import Arrays
from corpusforge.support.pretrained import DEVICE, load_pretrained, torch
from corpusforge.support.streams import batches

_KIND = "AutoModelForSequenceClassification"
_MAX_PIECES = 128
"""Of a text's start: a tweet or a long sentence. Time grows faster than length."""
_FEWEST_EPOCHS, _MOST_EPOCHS, _TEXTS_TO_SEE = 3, 10, 10_000
"""A small file is read more often, since the new layer needs some hundreds of steps."""


def _pieces(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    return tokenizer(texts, truncation=True, max_length=_MAX_PIECES)["input_ids"] if texts else []


def fit(batch: Batch, labels: Labels, base: str | None, epochs: int | None) -> Arrays:
    sizes = np.bincount(labels)
    tokenizer = load_pretrained("AutoTokenizer", base or DEFAULT_BASE)
    # A base that was itself trained to classify has a last layer of another size.
    model = load_base(_KIND, base or DEFAULT_BASE, num_labels=len(sizes), ignore_mismatched_sizes=True)
    model.config.problem_type = "single_label_classification"
    # These are most of the weights, and a small file has few of the words.
    model.get_input_embeddings().requires_grad_(False)
    pieces = _pieces(tokenizer, batch.texts)

    def inputs_of(rows: list[int]) -> Row:
        inputs = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
        return {**inputs, "labels": torch.tensor(labels[rows])}

    # Small classes are repeated, half way to the largest on a log scale, or they would never be chosen.
    rows = np.repeat(np.arange(len(labels)), np.sqrt(sizes.max() / sizes).round().astype(int)[labels]).tolist()
    epochs = epochs or int(np.clip(_TEXTS_TO_SEE // len(rows), _FEWEST_EPOCHS, _MOST_EPOCHS))
    fine_tune(
        model, rows, inputs_of, length_of=lambda row: len(pieces[row]), epochs=epochs, rate=RATE, short_floats=True
    )
    return to_arrays(tokenizer, model)


def scorer(arrays: Arrays) -> Callable[[Batch], Scores]:
    tokenizer, model = from_arrays(_KIND, arrays)

    def score(batch: Batch) -> Scores:
        pieces = _pieces(tokenizer, batch.texts)
        scores = np.zeros((len(batch), model.config.num_labels), np.float32)
        for rows in batches(sorted(range(len(batch)), key=lambda row: len(pieces[row])), 2 * BATCH):
            inputs = tokenizer.pad({"input_ids": [pieces[row] for row in rows]}, return_tensors="pt")
            with torch.inference_mode():
                scores[rows] = model(**inputs.to(DEVICE)).logits.float().cpu().numpy()
        return scores

    return score
