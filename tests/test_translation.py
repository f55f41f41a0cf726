"""Translating between close varieties, and normalising spelling."""

import json
from pathlib import Path

import pytest
from bitexts import IN_CYRILLIC, NEIGHBOUR, OWN, meanings, said
from helpers import rows, run, write
from sacrebleu import corpus_bleu, corpus_chrf

import corpusforge
from corpusforge import CorpusforgeError


def pairs(count, seed=0, words=NEIGHBOUR):
    return [{"source": said(one, OWN), "target": said(one, words)} for one in meanings(count, seed)]


def translated(*texts):
    return [row["translation"] for row in corpusforge.translate_predict(texts, model="m")]


def test_the_commands_learn_translate_and_score_beside_copying():
    for name, some in ("train.csv", pairs(600)), ("test.csv", pairs(40, seed=1)):
        write(name, "Own;Other\n" + "".join(f"{row['source']};{row['target']}\n" for row in some))
    run("translate", "train", "train.csv", "--from", "own", "--to", "other", "-o", "m")
    sources, targets = zip(*(row.values() for row in pairs(40, seed=1)), strict=True)
    run("translate", "predict", write("texts.txt", "\n".join(sources)), "--model", "m", "-o", "out.jsonl")
    found = rows(Path("out.jsonl"))
    assert [row["text"] for row in found] == list(sources)
    scores = json.loads(run("translate", "evaluate", "test.csv", "--model", "m", "--json").stdout)
    for own, texts in (scores, [row["translation"] for row in found]), (scores["copy"], sources):
        assert own["chrf"] == pytest.approx(corpus_chrf(texts, [targets]).score, abs=0.01)
        assert own["bleu"] == pytest.approx(corpus_bleu(texts, [targets]).score, abs=0.01)
    assert scores["chrf"] > 95 > 50 > scores["copy"]["chrf"]


@pytest.mark.parametrize("words", [NEIGHBOUR, IN_CYRILLIC], ids=["one script", "two scripts"])
def test_a_list_of_words_teaches_the_spelling_of_unseen_ones(words):
    regular = [(own, other) for n, (own, other) in enumerate(zip(OWN, words, strict=True)) if n % 3]
    corpusforge.translate_train([{"source": own, "target": other} for own, other in regular[50:]], "m")
    found = translated(*(own for own, _ in regular[:50]))
    assert sum(one == other for one, (_, other) in zip(found, regular, strict=False)) >= 48


def test_capitals_numbers_addresses_and_unknown_scripts_stay():
    corpusforge.translate_train(pairs(300), "m")
    kept = "1848 https://kra.example.org/a?b=1 ana@example.org @kra #vzo ᚠᚢ 😀"
    text, wanted = (f"{own[1].title()} {own[2].upper()} {kept} {own[0]}." for own in (OWN, NEIGHBOUR))
    assert translated(text, "", " ", "…") == [wanted, "", " ", "…"]


def test_pairs_left_untranslated_teach_nothing():
    left = [{"source": row["source"], "target": row["source"]} for row in pairs(400, seed=2)]
    corpusforge.translate_train(pairs(300) + left, "m")
    assert corpusforge.translate_evaluate(pairs(30, seed=1), model="m")["chrf"] > 90


def test_a_chinese_character_changes_alone_but_not_inside_an_unseen_word():
    forms = {"{}買了{}。": "{}買咗{}。", "{}有{}了。": "{}有{}喇。", "{}除了{}的解。": "{}除了{}嘅解。"}
    forms |= {"{}要{}了！": "{}要{}啦！", "{}有{}了？": "{}有{}未？", "{}洗了{}。": "{}洗晒{}。"}
    some = [
        {"source": own.format(who, what), "target": other.format(who, what)}
        for own, other in forms.items()
        for who in "我你"
        for what in "車書衫"
    ]
    corpusforge.translate_train(some * 2, "m")
    assert translated("你買了花。", "我了解車。") == ["你買咗花。", "我了解車。"]
    assert corpusforge.translate_evaluate(some, model="m")["tokenizer"] == "zh"


def test_bad_input_is_named():
    for some, options, message in (
        (write("t.csv", "one,two\na,b\n"), {}, "source"),
        (pairs(3), {"target": "Source"}, "Both columns"),
        ([{"source": "a", "target": ""}], {}, "no row with both"),
        ([{"source": "a " * 6000, "target": "b"}], {}, "over 10,000 characters"),
        (pairs(3), {"engine": "rnn"}, "rnn is no engine"),
        (pairs(3), {"epochs": 2}, "for --engine transformer"),
    ):
        with pytest.raises(CorpusforgeError, match=message):
            corpusforge.translate_train(some, "m", **options)
    assert not Path("m").exists()


def test_a_transformer_learns_and_its_file_needs_no_base():
    transformers = pytest.importorskip("transformers")
    transformers.set_seed(0)
    transformers.ByT5Tokenizer().save_pretrained("base")
    sizes = {"d_model": 128, "d_ff": 128, "d_kv": 32, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=384, dropout_rate=0, decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained("base")
    some = [{"source": "aa", "target": "ж"}, {"source": "bb", "target": "k"}] * 16
    corpusforge.translate_train(some, "m", engine="transformer", base="base", epochs=80)
    Path("base").rename("gone")
    assert translated("bb", "", "aa") == ["k", "", "ж"]
