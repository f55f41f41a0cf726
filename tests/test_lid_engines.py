"""The default engine's specialists, and the transformer."""

import random
import zipfile

import pytest
from helpers import NORTH, SOUTH, invented, rows, run, write, write_lines

import corpusforge
from corpusforge import CorpusforgeError

QUOTES = {"coast": "«{}»", "hills": '"{}"'}


def close_varieties(name, seed, size=100):
    """Two varieties with the same words, which only their quotation marks tell apart, and one distant language."""
    pairs = [("south", text) for text in invented(seed, SOUTH, size)]
    for number, (label, quoted) in enumerate(QUOTES.items()):
        pairs += [(label, quoted.format(text)) for text in invented(10 * seed + number, NORTH, size)]
    return write_lines(f"{name}.jsonl", ({"label": label, "text": text} for label, text in pairs))


def accuracy(model, **options):
    return corpusforge.lid_evaluate(close_varieties("test", 2), model=model, **options)["accuracy"]


def test_a_specialist_tells_apart_what_naive_bayes_confuses():
    train = close_varieties("train", 1)
    model = corpusforge.lid_train(train, "m")
    assert [[model.labels[label] for label in group] for group in model.close_groups] == [["coast", "hills"]]
    assert (accuracy("m"), accuracy("m", adapt=True)) == (1, 1)
    assert accuracy(corpusforge.lid_train(train, engine="nb")) < 0.75


@pytest.mark.parametrize("texts", [["«Kra»"], ["", "«»", "语言"], ["«" + "kra yl " * 5000]])
def test_a_specialist_reads_odd_texts(texts):
    found = list(corpusforge.lid_predict(texts, model=corpusforge.lid_train(close_varieties("train", 1)), words=True))
    assert [row["lang"] for row in found] == ["coast" if "ra" in text else "und" for text in texts]


@pytest.mark.parametrize("labels_of_each", [1, 2])
def test_random_labels_seldom_get_a_specialist(labels_of_each):
    """If a held-out text gave its own label away, they always would."""
    chooser, kept = random.Random(0), 0
    for seed in range(10):
        lines = (f"{','.join(chooser.sample('abc', labels_of_each))}\t{text}\n" for text in invented(seed, NORTH, 300))
        kept += len(corpusforge.lid_train(write("d.tsv", "".join(lines))).close_groups)
    assert kept <= 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "nb,bert"}, "bert is no engine"),
        ({"engine": "nb,"}, "An empty name is no engine"),
        ({"base": "a/b"}, "Add --engine transformer"),
        ({"engine": "transformer", "epochs": -1}, "at least 1"),
    ],
)
def test_wrong_engines_are_named(options, message):
    with pytest.raises(CorpusforgeError, match=message):
        corpusforge.lid_train(close_varieties("train", 1), **options)


@pytest.fixture
def base():
    """A tiny encoder that reads letters, and was made to choose among seven labels."""
    transformers = pytest.importorskip("transformers")
    import torch

    letters = sorted(set(NORTH + SOUTH + "e"))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "«", "»", '"', *letters, *(f"##{one}" for one in letters)]
    transformers.BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained("base")
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 128}
    config = transformers.BertConfig(vocab_size=len(pieces), num_labels=7, initializer_range=0.1, **sizes)
    transformers.BertForSequenceClassification(config).save_pretrained("base")
    return "base"


def test_a_transformer_is_one_plain_file_that_a_recipe_can_use(base, tmp_path):
    run("lid", "train", close_varieties("train", 1), "--engine", "transformer", "--base", base, "-o", "m")
    (tmp_path / base).rename("gone")
    assert accuracy("m") > 0.95
    assert all(name.endswith((".npy", ".json")) for name in zipfile.ZipFile("m").namelist())
    texts = [*invented(5, SOUTH, 5, words=200), *map(QUOTES["coast"].format, invented(5, NORTH, 3))]
    write_lines("tweets.jsonl", ({"id": number, "text": text} for number, text in enumerate(texts, 1)))
    write("corpus.toml", 'source = "tweets.jsonl"\nlang = "oc"\n[lid]\nidentifiers = "m"\ntargets = ["south"]')
    released = rows(corpusforge.build("corpus.toml").path / "tweets-balanced.jsonl")
    assert [row["lang"] for row in released] == ["south"] * 5


def test_a_base_adds_the_transformer_to_the_ensemble(base):
    model = corpusforge.lid_train(close_varieties("train", 1), engine="ensemble", base=base, epochs=1)
    assert model.engines == ["auto", "svm", "fasttext", "transformer"]
    assert accuracy(model) > 0.95
