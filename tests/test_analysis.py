"""Multiword tokens, lemmas, features and trees."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import conllu, everything_in, run, toy_treebank, validate, write
from hypothesis import given
from hypothesis import strategies as st
from treebank import NOUNS, VERBS, columns, full_treebank

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.model.records import Token
from corpusforge.nlp.tagging.spellings import HashTable, Spellings, hashes_of, prefixed
from corpusforge.nlp.tagging.trees import is_tree, tree_of
from corpusforge.releases.standoff import with_text, without_text

WORDS = st.lists(st.text("abéßİ😀\0", max_size=6), min_size=1, max_size=5)
RECIPE = 'name = "c"\nsource = "tweets.csv"\nlang = "it"\n[lid]\nidentifiers = "py3langid"\n[tagger]\n'
ITALIAN = "Il gatto di @mario_rossi guarda il cane del mio vicino e deve salutarlo ogni giorno."


def words(text, model):
    return next(corpusforge.tag_predict([text], model))["tokens"]


def predicted(text, model):
    run("tag", "predict", write("in.txt", text), "--model", model, "-o", "out.conllu")
    return Path("out.conllu").read_text()


def test_all_columns_are_filled_also_for_new_words(full_model):
    assert columns(
        predicted("Il lupo ferma il gatto DEL gallo.\nI lupi devono fermarlo.", full_model), 0, 1, 2, 3, 5, 6, 7
    )[5:] == [
        "6-7 DEL _ _ _ _ _",
        "6 DI di ADP _ 8 case",
        "7 IL il DET Number=Sing 8 det",
        "8 gallo gallo NOUN Number=Sing 5 nmod",
        "9 . . PUNCT _ 3 punct",
        "1 I il DET Number=Plur 2 det",
        "2 lupi lupo NOUN Number=Plur 4 nsubj",
        "3 devono dovere AUX Number=Plur|VerbForm=Fin 4 aux",
        "4-5 fermarlo _ _ _ _ _",
        "4 fermar fermare VERB VerbForm=Inf 0 root",
        "5 lo lo PRON _ 4 obj",
        "6 . . PUNCT _ 4 punct",
    ]
    found = words("il gatto del gallo", full_model)[2:4]
    assert [(word["form"], word["token"], word["start"], word["end"]) for word in found] == [
        ("di", "del", 9, 12),
        ("il", "del", 9, 12),
    ]


def test_a_dialect_spelling_gets_the_standard_lemma_and_a_short_new_word_its_own(full_model):
    found = words("i serpènti devuno salutarlo . il gitto guarda il gato", full_model)
    lemmas = {word["form"]: word["lemma"] for word in found}
    assert [lemmas[form] for form in ("serpènti", "devuno", "gitto", "gato")] == [
        "serpento",
        "dovere",
        "gitto",
        "gatto",
    ]


def test_untagged_text_teaches_another_varietys_words():
    def in_dialect(text):
        return text.replace("il ", "el ").replace("devono", "deben").replace("deve ", "debe ").replace("ano ", "en ")

    standard = [line[9:] for line in full_treebank("full.conllu").read_text().split("\n") if line.startswith("# text")]
    corpusforge.tag_train(["full.conllu"], "m", full=True, unlabelled=list(map(in_dialect, standard)))
    found = words("i cani deben cercarlo . i galli troven el gatto .", "m")
    analysed = {word["form"]: (word["upos"], word["lemma"], word["feats"]) for word in found}
    assert analysed["deben"] == ("AUX", "dovere", "Number=Plur|VerbForm=Fin")
    assert analysed["troven"] == ("VERB", "trovare", "Number=Plur|VerbForm=Fin")


def test_any_text_gives_valid_conllu(full_model):
    texts = [
        "del",
        "DELdel del,del 😀 _ # @a https://example.org/a",
        "שלום del 你好世界",
        "do\u0301g İ " * 300,
        "",
        "…",
    ]
    write("a.jsonl", "\n".join(json.dumps({"text": text}) for text in texts))
    run("tag", "predict", "a.jsonl", "--model", full_model, "-o", "out.conllu")
    validate(Path("out.conllu"), 2, has_trees=True)


def test_a_conllu_file_keeps_its_words_and_is_scored_in_each_column(full_model):
    treebank = full_treebank("full.conllu").read_text()
    blank = "\n".join(
        "\t".join([*row[:2], "_", "X", "own", "A=B", "_", "_", "_", "K=V"]) if row[0].isdigit() else "\t".join(row)
        for row in (line.split("\t") for line in treebank.split("\n"))
    )
    run("tag", "predict", write("blank.conllu", blank), "--model", full_model, "-o", "out.conllu")
    out = Path("out.conllu").read_text()
    assert columns(out, 0, 1, 2, 3, 5, 6, 7) == columns(treebank, 0, 1, 2, 3, 5, 6, 7)
    assert columns(out, 4, 9) == columns(blank, 4, 9)
    gold = write("gold.conllu", treebank.split("\n\n")[0].replace("\tdovere\t", "\tx\t").replace("\tobj\t", "\tiobj\t"))
    [scores] = corpusforge.tag_evaluate([gold], [full_model]).values()
    assert [scores[name] for name in ("lemmas", "features", "uas", "las")] == [5 / 6, 1, 1, 5 / 6]
    assert "relations (LAS)" in run("tag", "evaluate", gold, "--model", full_model).stdout


def test_only_checked_columns_are_learnt_from():
    unchecked = full_treebank("a.conllu").read_text().replace("# text", "# checked = UPOS LEMMA\n# text")
    shown = run("tag", "train", write("a.conllu", unchecked), "--full", "-o", "m").stderr
    assert "has no features and no trees" in shown
    [word] = words("gatti", "m")
    assert (word["lemma"], word["feats"], word["head"]) == ("gatto", None, None)


def test_a_full_model_is_plain_data_and_names_nobody():
    private = conllu("@kari_n/PROPN mails/VERB kari@example.org/SYM").replace("@kari_n\t_", "@kari_n\t@kari_n")
    corpusforge.tag_train([full_treebank("a.conllu"), write("b.conllu", private * 3)], "m", full=True)
    with zipfile.ZipFile("m") as archive:
        assert b"kari" not in archive.read("model.json")
        arrays = [np.load(archive.open(name), allow_pickle=False) for name in archive.namelist()[1:]]
    assert {array.dtype.kind for array in arrays} == {"f", "u"}
    assert words("@ola guarda", "m")[0]["lemma"] == "@ola"


def test_settings_that_cannot_work_are_refused_at_once():
    with pytest.raises(CorpusforgeError, match="Only the crf engine makes a full model"):
        corpusforge.tag_train([toy_treebank("toy.conllu")], "m", engine="nltk", full=True)
    with pytest.raises(CorpusforgeError, match="full is for train"):
        corpusforge.build(write("corpus.toml", RECIPE + 'model = "m"\nfull = true'))


def test_a_release_is_valid_and_has_only_the_corpus_language():
    full_treebank("full.conllu")
    write("tweets.csv", f"id,text\n1,{ITALIAN}\n2,The weather is lovely and we are all going to the beach today.\n")
    released = corpusforge.build(write("corpus.toml", RECIPE + 'train = "full.conllu"\nfull = true'))
    pretags = released.path / "tweets-pretagged.conllu"
    validate(pretags, 2, has_trees=True)
    assert {"salutarlo _", "salutar salutare"} <= set(columns(pretags.read_text(), 1, 2))
    assert "weather" not in pretags.read_text()
    assert "mario" not in everything_in(released.path)
    write("corpus.toml", RECIPE + 'train = "full.conllu"\ntier = "unfiltered"')
    assert "weather" in (corpusforge.build("corpus.toml").path / pretags.name).read_text()


def test_a_corpus_with_no_text_in_its_language_still_builds(full_model):
    write("tweets.csv", "id,text\n2,The weather is lovely and we are all going to the beach today.\n")
    released = corpusforge.build(write("corpus.toml", RECIPE + f'model = "{full_model}"'))
    assert (released.path / "tweets-pretagged.conllu").read_text() == ""


def test_a_release_of_ids_has_no_lemma_and_rejoins_with_all(full_model):
    write("tweets.csv", f"id,text\n1,{ITALIAN}\n")
    released = corpusforge.build(write("corpus.toml", RECIPE + f'model = "{full_model}"\n[tweets]\nrelease = "ids"'))
    standoff = (released.path / "tweets-pretagged.standoff.jsonl").read_text()
    assert [stem for stem in (*NOUNS, *VERBS, "vicin") if stem in standoff] == []
    corpusforge.rejoin(released.path, ["tweets.csv"], "joined")
    validate(Path("joined/tweets-pretagged.conllu"), 2, has_trees=True)
    joined = columns(Path("joined/tweets-pretagged.conllu").read_text(), 1, 2)
    assert {"del _", "di di", "guarda guardare", "salutar salutare"} <= set(joined)


@given(st.text("aAbİßǆ'", min_size=1), st.text("abİ", min_size=1), st.text("aBß", min_size=1))
def test_a_word_comes_back_from_its_standoff(token, form, lemma):
    word = Token(form, 1, 1 + len(token), "X", None, lemma, "", 0, "root", token)
    assert with_text(json.loads(json.dumps(without_text(word))), f" {token} ") == word


@given(WORDS, st.integers(1, 4))
def test_parts_of_words_hash_as_those_strings_do(words, size):
    spellings = Spellings(words)
    parts = {
        "first": (spellings.first(size), [word[:size] for word in words]),
        "last": (spellings.last(size), [word[-size:] for word in words]),
        "ngrams": (spellings.ngrams(size)[1], [w[n : n + size] for w in words for n in range(len(w) - size + 1)]),
        "deletions": (spellings.deletions()[1], [w[:n] + w[n + 1 :] for w in words for n in range(len(w))]),
        "prefixed": (prefixed(["W "], spellings.whole())[0], [f"W {word}" for word in words]),
    }
    assert [name for name, (found, strings) in parts.items() if list(found) != list(hashes_of(strings))] == []
    assert len(set(spellings.whole())) == len(set(words))


@given(WORDS, WORDS)
def test_the_hash_table_finds_what_it_holds(held, sought):
    keys = np.unique(hashes_of(held))
    expected = [list(keys).index(one) if one in keys else -1 for one in hashes_of(sought)]
    assert HashTable(keys).places(hashes_of(sought)).tolist() == expected


@pytest.mark.parametrize(
    ("heads", "mended"),
    [([2, 0], [2, 0]), ([0, 0, 2], [0, 1, 2]), ([2, 1], None), ([0, 3, 2], None), ([0, 5], None), ([0, None], None)],
)
def test_trees_are_told_from_what_is_none(heads, mended):
    sentence = [Token("a", 0, 1, head=head, deprel="dep" if head else "root") for head in heads]
    tree = tree_of(sentence)
    assert (tree and [head for head, _ in tree], is_tree(sentence)) == (mended, heads == mended)


def test_a_gold_file_without_features_is_not_scored_on_them(full_model):
    full = full_model.with_suffix(".conllu")
    lines = [line.split("\t") for line in full.read_text("utf-8").split("\n")]
    bare = write("bare.conllu", "\n".join("\t".join([*row[:5], "_", *row[6:]] if row[5:] else row) for row in lines))
    [alone], [both] = (corpusforge.tag_evaluate(gold, full_model).values() for gold in ([full], [full, bare]))
    assert both["features"] == alone["features"] > 0.9
