"""The engines of `lid train`. Each fits plain arrays, and turns them into a scorer."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.nlp.lid import bayes
from corpusforge.nlp.lid.batch import Batch, Labels, Scores
from corpusforge.nlp.lid.fasttext_layer import FastText
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.support.model_files import Arrays

type Scorer = Callable[[Batch], Scores]


class Training(NamedTuple):
    texts: list[str]
    labels: Labels
    lexicon: Lexicon
    base: str | None
    epochs: int | None
    """The last two are the transformer's."""


class Engine(NamedTuple):
    fit: Callable[[Training], Arrays]
    scorer: Callable[[Arrays, Lexicon], Scorer]


def _fit_auto(training: Training) -> Arrays:
    return bayes.fit_with_specialists(training.texts, training.labels, training.lexicon)


def _fit_bayes(training: Training) -> Arrays:
    return bayes.fit(training.texts, training.labels, training.lexicon)


def _unit_rows(batch: Batch, rarity: Scores) -> csr_array:
    rows = batch.features.sqrt()
    rows.data *= rarity[rows.indices]
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)) + np.float32(1e-9), np.diff(rows.indptr))
    return rows


def _fit_svm(training: Training) -> Arrays:
    texts, labels = training.texts, training.labels
    batch = Batch(texts)
    rarity = (1 + np.log(len(texts) / np.bincount(batch.features.indices))).astype(np.float32)
    svm = import_extra("sklearn.svm", "svm").LinearSVC(class_weight="balanced", random_state=0)
    svm.fit(_unit_rows(batch, rarity), labels)
    weights = np.vstack([svm.coef_.T, svm.intercept_]).astype(np.float32)
    weights = np.hstack([-weights, weights]) if weights.shape[1] == 1 else weights
    return {"buckets": batch.ngrams[0], "rarity": rarity, "weights": weights}


def _svm_scorer(arrays: Arrays, lexicon: Lexicon) -> Scorer:
    def score(batch: Batch) -> Scores:
        places = np.searchsorted(arrays["buckets"], batch.ngrams[0]).clip(max=len(arrays["buckets"]) - 1)
        rarity = arrays["rarity"][places] * (arrays["buckets"][places] == batch.ngrams[0])
        margins = _unit_rows(batch, rarity) @ arrays["weights"][places] + arrays["weights"][-1]
        return 4 * margins  # From margins to about log probabilities.

    return score


def _fit_fasttext(training: Training) -> Arrays:
    texts, labels = training.texts, training.labels
    fasttext = import_extra("fasttext", "fasttext")
    sizes = np.bincount(labels)
    # It has no class weights, so small classes are repeated.
    rows = np.random.default_rng(0).permutation(
        np.repeat(np.arange(len(texts)), (sizes.max() // sizes).clip(max=10)[labels])
    )
    cleaned = Batch(texts).texts
    with TemporaryDirectory() as folder:
        examples, saved = Path(folder, "examples.txt"), Path(folder, "model.bin")
        lines = (f"__label__{labels[row]:06} {' '.join(cleaned[row].replace('__', ' ').split())}\n" for row in rows)
        examples.write_text("".join(lines), "utf-8")
        epochs = int(np.clip(500_000 // len(rows), 10, 50))
        settings = {"minn": 2, "maxn": 5, "dim": 32, "lr": 0.5, "bucket": 200_000, "thread": 1, "verbose": 0}
        fasttext.train_supervised(str(examples), epoch=epochs, **settings).save_model(str(saved))
        return {"fasttext": np.fromfile(saved, np.uint8)}


def _fasttext_scorer(arrays: Arrays, lexicon: Lexicon) -> Scorer:
    with TemporaryDirectory() as folder:
        arrays["fasttext"].tofile(Path(folder, "model.bin"))
        return FastText("fasttext", Path(folder, "model.bin")).scores


def _fit_transformer(training: Training) -> Arrays:
    from corpusforge.nlp.lid import transformer

    return transformer.fit(Batch(training.texts), training.labels, training.base, training.epochs)


def _transformer_scorer(arrays: Arrays, lexicon: Lexicon) -> Scorer:
    from corpusforge.nlp.lid import transformer

    return transformer.scorer(arrays)


ENGINES = {
    "auto": Engine(_fit_auto, bayes.scorer_with_specialists),
    "nb": Engine(_fit_bayes, bayes.scorer),
    "svm": Engine(_fit_svm, _svm_scorer),
    "fasttext": Engine(_fit_fasttext, _fasttext_scorer),
    "transformer": Engine(_fit_transformer, _transformer_scorer),
}


def engines_named(names: str, *, tunes: bool) -> list[str]:
    """From one name, or several with commas between. `tunes` is whether a transformer's setting is given."""
    ensemble = ["auto", "svm", "fasttext", "transformer"] if tunes else ["auto", "svm", "fasttext"]
    engines: list[str] = []
    for name in map(str.strip, names.split(",")):
        if name != "ensemble" and name not in ENGINES:
            raise CorpusforgeError(f"{name or 'An empty name'} is no engine. Use {', '.join(ENGINES)} or ensemble.")
        engines += ensemble if name == "ensemble" else [name]
    if tunes and "transformer" not in engines:
        raise CorpusforgeError("--base and --epochs are for a transformer. Add --engine transformer.")
    return list(dict.fromkeys(engines))
