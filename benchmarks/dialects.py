"""Score and time the engines of `lid train` on close varieties, beside a linear SVM.

usage: uv run --all-extras python benchmarks/dialects.py [plain] [transformer]

The second job downloads an encoder, and takes about a quarter of an hour on one core.
"""

import random
from dataclasses import replace
from functools import partial
from time import process_time

from harness import DATA, main

import corpusforge
from corpusforge.support.scores import confusion_of, label_scores
from corpusforge.support.tables.texts import read_labelled

FILES = {
    "DSLCC": ("varieties/dialect-id/dslcc-train.tsv", "varieties/dialect-id/dslcc-dev.tsv"),
    "NorDial": ("lid/nordial-train.jsonl", "lid/nordial-dev.jsonl"),
    "ITDI": ("lid/itdi-train.tsv.gz", "lid/itdi-dev.tsv"),
}
BASE = "distilbert/distilbert-base-multilingual-cased"
EPOCHS = {"DSLCC": 1, "NorDial": 4}
"""Half the default encoder's layers and under half its epochs, so that one core can run this."""
HEADING = "| Data | Engine | Macro F1 | Weighted F1 | Training, CPU s | Prediction, CPU s |\n|---|---|--:|--:|--:|--:|"


def examples(name):
    return [(labels[0], text) for labels, text in read_labelled(DATA / name, None)]


def timed(function, *arguments, **options):
    started = process_time()
    return function(*arguments, **options), process_time() - started


def fit_peer(train):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    labels, texts = zip(*examples(train), strict=True)
    characters = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), sublinear_tf=True)
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    return make_pipeline(make_union(characters, words), LinearSVC(random_state=0)).fit(texts, labels)


def labels_by(model, texts):
    return [row["lang"] for row in corpusforge.lid_predict(texts, model=model)]


def report(data, engine, training_time, predict):
    """One row of the table in docs/figures.md. Only texts with a label that was trained count."""
    train, dev = map(examples, FILES[data])
    trained = {label for label, _ in train}
    dev = [(label, text) for label, text in dev if label in trained]
    gold, texts = zip(*random.Random(0).sample(dev, len(dev)), strict=True)
    found, prediction_time = timed(predict, texts)
    scores = label_scores(confusion_of(zip(gold, found, strict=True)))
    figures = f"{scores['macro_f1']:.3f} | {scores['weighted_f1']:.3f} | {training_time:.1f} | {prediction_time:.2f}"
    print(f"| {data} | {engine} | {figures} |", flush=True)


def plain():
    for data, (train, _) in FILES.items():
        peer, seconds = timed(fit_peer, train)
        report(data, "TF-IDF + LinearSVC", seconds, peer.predict)
        for engine in "nb", "auto":
            model, seconds = timed(corpusforge.lid_train, DATA / train, engine=engine)
            report(data, f"`{engine}`", seconds, partial(labels_by, model))


def transformer():
    for data, epochs in EPOCHS.items():
        train = DATA / FILES[data][0]
        tuned, seconds = timed(corpusforge.lid_train, train, engine="transformer", base=BASE, epochs=epochs)
        report(data, "`transformer`", seconds, partial(labels_by, tuned))
        # The same model as `--engine auto,transformer` gives, without fine-tuning again.
        default, more = timed(corpusforge.lid_train, train)
        both = replace(default, engines=["auto", "transformer"], arrays=default.arrays | tuned.arrays)
        report(data, "`auto,transformer`", seconds + more, partial(labels_by, both))


if __name__ == "__main__":
    main({"plain": plain, "transformer": transformer}, HEADING)
