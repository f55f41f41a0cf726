import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, SOUTH, invented, invented_wiki, rows, run, signed, write, write_dump

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.model.languages import identifier_language, language
from corpusforge.nlp.lid.batch import Batch
from corpusforge.nlp.lid.layers import in_batches
from corpusforge.nlp.lid.loading import load_identifier

OCCITAN = "Los enfants son anats a la ribièra amb lor grand per pescar de trochas."
ENGLISH = "The weather was terrible and nobody wanted to leave the house."


def labelled(name, seed, sizes=(300, 20)):
    lines = [
        f"{label}\t{text}\n"
        for label, size in zip((NORTH, SOUTH), sizes, strict=True)
        for text in invented(seed, label, size)
    ]
    return write(name, "".join(lines).replace(NORTH, "north").replace(SOUTH, "south"))


def langs(texts, **options):
    return [row["lang"] for row in corpusforge.lid_predict(texts, **options)]


def fasttext_model(path):
    import fasttext

    lines = [
        f"__label__{code} {text}\n"
        for code, one in (("oci_Latn", SOUTH), ("als_Latn", NORTH))
        for text in invented(0, one, 300)
    ]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    fasttext.train_supervised(
        str(write("ft.txt", "".join(lines[::2] + lines[1::2]))), epoch=20, thread=1, verbose=0
    ).save_model(str(path))
    return str(path)


def test_codes():
    assert list(map(language, ["oc", "OCI", "als", "roa_tara", "zh-yue", "no", "pt-BR"])) == [
        "oci",
        "oci",
        "gsw",
        "roa-tara",
        "yue",
        "nor",
        "por",
    ]
    assert list(map(identifier_language, ["cmn", "zh", "__label__als_Latn", "__label__ekk_Latn"])) == [
        "zho",
        "zho",
        "sqi",
        "est",
    ]


def test_one_row_for_each_row_with_each_layers_say():
    write("a.csv", f"text,lang\n{OCCITAN},mine\n@someone https://example.org/the/house 12 😀,x\n")
    first, second = rows(run("lid", "predict", "a.csv"))
    assert (first["lang"], first["lang_original"], first["script"], first["top"][0]) == ("oci", "mine", "Latin", "oci")
    assert [len(top) for top in first["layers"].values()] == [5] * len(first["layers"])
    assert (second["lang"], second["top"]) == ("und", [])


def test_the_batched_py3langid_agrees_with_py3langid():
    import py3langid

    texts, ours = [OCCITAN, ENGLISH, "Привет, как дела у тебя?", "今日はいい天気ですね"], load_identifier("py3langid")
    for text, scores in zip(texts, ours.scores(Batch(texts)), strict=True):
        assert [ours.labels[at] for at in scores.argsort()[:-4:-1]] == [
            identifier_language(code) for code, _ in py3langid.rank(f" {text} ")[:3]
        ]


def test_an_identifier_does_not_vote_against_what_it_does_not_know():
    assert langs([ENGLISH], identifiers=["py3langid", fasttext_model("two.bin")]) == ["eng"]
    [row] = corpusforge.lid_predict(["Ou lo Ligùria a l'é unna región italiann-a, e a sò capitâle a l'é Zêna."])
    assert row["lang"] == row["layers"]["py3langid"][0] == "lij"


def test_a_model_from_the_hub_is_loaded_from_its_cache(monkeypatch, tmp_path):
    repository = tmp_path / "hub/models--cis-lmu--glotlid"
    fasttext_model(repository / "snapshots" / ("0" * 40) / "model.bin")
    write(repository / "refs/main", "0" * 40)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    write("a.txt", invented(5, SOUTH, 1)[0])
    assert rows(run("lid", "predict", "a.txt", "--identifier", "glotlid"))[0]["lang"] == "oci"
    assert "Could not download" in run("lid", "predict", "a.txt", "--identifier", "nllb", status=1).stderr


def test_the_papers_tiers_need_not_nest():
    write_dump("wiki.xml", [(1, "A", f"{invented(5, SOUTH, 1)[0]} {signed('Quill')}")])
    write(
        "r.toml",
        f'source = "wiki.xml"\n[lid]\ntiers = "paper"\nidentifiers = ["py3langid", "{fasttext_model("second.bin")}"]',
    )
    assert rows(corpusforge.build("r.toml").path / "posts-unfiltered.jsonl")[0]["tiers"] == ["precision", "recall"]


def test_a_wiki_teaches_its_language_even_for_a_few_texts():
    write_dump("wiki.xml", invented_wiki(80), "lld")
    assert langs([*invented(9, NORTH, 3), OCCITAN, ENGLISH], wikis=["wiki.xml"]) == ["lld"] * 3 + ["oci", "eng"]


def test_adaptation_does_not_swallow_a_lone_language():
    texts = [
        *invented(1, "the and was of house water people that", 200, 12),
        *[OCCITAN] * 60,
        "Ich habe heute leider keine Zeit für dich.",
    ]
    assert langs(texts, adapt=True)[-2:] == ["oci", "deu"]


def test_a_taught_word_costs_its_rarity_and_a_new_one_that_of_its_ngrams():
    """The training text has ten words, and eleven n-grams: _a_ nine times, _kra and kra_."""
    pytest.importorskip("heliport")
    column = load_identifier("heliport").teach(Batch(["a " * 9 + "kra"]))
    costs = column(Batch(["a", "kra", "kras", "xyz"]))[:, 0] / -1.5 - 0.3
    assert costs == pytest.approx([np.log10(10 / 9), 1, 1.3 + (np.log10(11) + 7 + 7) / 3, 7], abs=1e-5)


def test_spans_follow_a_change_of_language():
    text = f"@x {OCCITAN} {ENGLISH}"
    [row] = corpusforge.lid_predict([text], words=True)
    assert [(span["lang"], text[span["start"] : span["end"]]) for span in row["spans"]] == [
        ("oci", OCCITAN[:-1]),
        ("eng", ENGLISH[:-1]),
    ]


@pytest.mark.parametrize("engine", ["auto", "nb", "svm", "fasttext", "ensemble", "nb, svm"])
def test_engines_learn_skewed_labels_and_are_plain_data(engine):
    corpusforge.lid_train(labelled("train.tsv", 0), "m", engine=engine)
    assert corpusforge.lid_evaluate(labelled("test.tsv", 1, (40, 40)), model="m", adapt=True)["macro_f1"] == 1
    assert langs(["Привет, как дела?", ""], model="m") == ["und", "und"]
    assert all(name.endswith((".npy", ".json")) for name in zipfile.ZipFile("m").namelist())


def test_evaluation_warns_of_seen_lines_and_takes_several_labels():
    run("lid", "train", labelled("train.tsv", 0), "-o", "m")
    north, south = invented(0, NORTH, 1)[0], invented(7, SOUTH, 2)
    write("test.tsv", f"north\t{north}\nnorth,south\t{south[0]}\nnorth\t{south[1]}\n")
    done = run("lid", "evaluate", "test.tsv", "--model", "m", "--json", "--picture", "c.svg")
    scores = json.loads(done.stdout)
    assert "1 of the 3 texts are in the training data" in done.stderr
    assert scores["confusion"] == {"north": {"north": 2, "south": 1}, "south": {"south": 1}}
    assert (scores["accuracy"], [label["support"] for label in scores["labels"].values()]) == (2 / 3, [3, 1])
    assert (scores["labels"]["south"]["precision"], scores["top_k"]["2"]) == (0.5, 1)
    assert ">south<" in Path("c.svg").read_text()
    assert "weighted F1" in run("lid", "evaluate", "test.tsv", "--model", "m").stdout
    assert set(json.loads(run("lid", "explain", "m", "--json").stdout)["south"]["words"][0]) <= set(SOUTH)


def test_wrong_inputs():
    with pytest.raises(CorpusforgeError, match="two different labels"):
        corpusforge.lid_train(write("a.tsv", "a\tsome text\n"))
    with pytest.raises(CorpusforgeError, match="no fastText model"):
        langs(["text"], model="a.tsv")
    assert langs([]) == []


def test_batches_keep_order_and_leave_no_small_last_one():
    texts = [f"{number:0960}" for number in range(3100)]
    assert list(map(len, in_batches(texts, adapting=True))) == [3100]
    assert [text for batch in in_batches(texts, adapting=False) for text in batch] == texts


@pytest.mark.parametrize("header", ["tweet\tlabel", "Sentence\tDialect", '"text"\t"lang"'])
def test_a_tsv_may_have_its_texts_first(header):
    lines = "Eg veit ikkje\tnn\nKva er det\tnn\nJeg vet ikke\tnb\nHva er det\tnb\n"
    assert corpusforge.lid_train(write("d.tsv", f"{header}\n{lines}")).labels == ["nb", "nn"]
    with pytest.raises(CorpusforgeError, match="seems to hold texts"):
        corpusforge.lid_train(write("d.tsv", lines))


def test_short_rankings_styled_letters_and_ties():
    texts = [
        "Järven rannalla on vanha sauna.",
        "𝐰𝐞 𝐰𝐚𝐥𝐤𝐞𝐝 𝐭𝐨 𝐭𝐡𝐞 𝐨𝐥𝐝 𝐦𝐢𝐥𝐥",
        "ｗｅ ｗａｌｋｅｄ ｔｏ ｔｈｅ ｍｉｌｌ",
        "ང་ཚོ་ཁྲོམ་ལ་འགྲོ་གི་ཡིན།",
    ]
    found = [(row["lang"], row["layers"]["heliport"][0]) for row in corpusforge.lid_predict(texts)]
    assert found == [(code, code) for code in ("fin", "eng", "eng", "bod")]


def test_a_trained_model_keeps_a_label_that_is_a_macrolanguage():
    syllables = {"nor": NORTH, "nno": SOUTH, "nob": "gif bed cog hux fid dex"}
    lines = (f"{label}\t{text}\n" for label, one in syllables.items() for text in invented(0, one, 40))
    model = corpusforge.lid_train(write("d.tsv", "".join(lines)))
    assert langs([invented(1, one, 1)[0] for one in syllables.values()], model=model) == list(syllables)
