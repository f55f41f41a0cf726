"""Rounds through CoNLL-U files, which need no server."""

import re
from pathlib import Path

import pytest
from helpers import NORTH, everything_in, invented, run, toy_treebank, validate, write
from treebank import columns

import corpusforge
from corpusforge import CorpusforgeError

TEXTS = ["Il gatto guarda il pesco del gallo. Grazie!", "I cani devono cercarlo. Grazie!"]
RECIPE = """name = "c"\nsource = "tweets.csv"\n[lid]\nidentifiers = "py3langid"\n[tagger]\n{}
[annotation]\nannotators = ["first", "second"]\n"""


def build(texts, tagger, more="blind = 0\n"):
    write("tweets.csv", "id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(texts)))
    corpusforge.build(write("corpus.toml", RECIPE.format(tagger) + more))


@pytest.fixture
def corpus(full_model):
    build(TEXTS, f'model = "{full_model}"')


def exported(**whose):
    Path("out.conllu").unlink(missing_ok=True)
    return Path("out.conllu").read_text() if corpusforge.annotate_export("corpus.toml", "out.conllu", **whose) else ""


def changed(text, word, **values):
    places = {"form": 1, "lemma": 2, "upos": 3, "feats": 5, "head": 6, "deprel": 7}
    rows = [line.split("\t") for line in text.split("\n")]
    for row in (row for row in rows if row[1:2] == [word]):
        for name, value in values.items():
            row[places[name]] = str(value)
    return "\n".join(map("\t".join, rows))


def hand_in(text, **how):
    return corpusforge.annotate_import("corpus.toml", write("in.conllu", text), **how)


def gold():
    release = corpusforge.release("corpus.toml").path
    return "".join(path.read_text() for path in sorted(release.glob("gold-*")))


def test_corrected_files_give_agreement_disputes_and_gold_in_every_column(corpus):
    run("annotate", "export", "--annotator", "first", "-o", "first.conllu")
    validate(Path("first.conllu"), 2, has_trees=True)
    both = changed(Path("first.conllu").read_text(), "pesco", lemma="pesce", feats="Number=Sing|Gender=Masc")
    write("first.conllu", changed(both, "gallo", head=3, deprel="obl"))
    shown = run("annotate", "import", "first.conllu", "--annotator", "first").stdout
    assert "2 texts stored" in shown
    assert "count as checked: UPOS LEMMA FEATS HEAD DEPREL" in shown
    assert (
        hand_in(changed(both, "cani", lemma="cane"), annotator="second", checked=["lemma,feats", "head"])["stored"] == 2
    )

    agreement = corpusforge.agreement("corpus.toml")
    assert (agreement["items"], agreement["observed_agreement"]) == (19, 1)
    observed = {name: figures["observed_agreement"] for name, figures in agreement["columns"].items()}
    expected = {"lemmas": 18 / 19, "features": 1, "attachment": 18 / 19, "labelled attachment": 18 / 19}
    assert observed == pytest.approx(expected)
    assert "Cohen's kappa, lemmas" in run("agreement", "corpus.toml").stdout
    status = run("annotate", "status").stdout
    assert "disputed lemmas, features or trees: 2" in status
    assert "Label Studio" not in status
    assert set(re.findall("# checked = (.*)", gold())) == {"UPOS LEMMA FEATS", "UPOS FEATS HEAD DEPREL"}
    assert {"pesco pesce Gender=Masc|Number=Sing", "cani cano Number=Plur"} <= set(columns(gold(), 1, 2, 5))

    disputes = exported(adjudicator=True)
    assert "# disputed = cani LEMMA: first cano, second cane" in disputes
    assert hand_in(changed(disputes, "gallo", head=3, deprel="obl"), adjudicator=True)["stored"] == 2
    assert set(re.findall("# checked = (.*)", gold())) == {"UPOS LEMMA FEATS HEAD DEPREL"}
    assert {"cani cane 4", "gallo gallo 3"} <= set(columns(gold(), 1, 2, 6))
    validate(write("gold.conllu", gold()), 2, has_trees=True)
    assert exported(adjudicator=True) == ""

    release = corpusforge.release("corpus.toml").path
    from_files = corpusforge.agreement(sorted(release.glob("layer-*")))["columns"]
    assert {name: figures["observed_agreement"] for name, figures in from_files.items()} == pytest.approx(expected)
    assert "people checked UPOS LEMMA FEATS HEAD DEPREL" in (release / "datasheet.md").read_text()


def test_a_column_that_nobody_touched_stays_the_models(corpus):
    for name in ("first", "second"):
        result = hand_in(changed(exported(annotator=name), "pesco", upos="PROPN"), annotator=name)
        assert (result["checked"], result["stored"], result["untouched"]) == (["UPOS"], 2, 1)
    assert corpusforge.agreement("corpus.toml")["columns"] == {}
    assert set(re.findall("# checked = (.*)", gold())) == {"UPOS"}
    assert {"pesco pesco PROPN _", "cani cano NOUN Number=Plur"} <= set(columns(gold(), 1, 2, 3, 5))
    again = hand_in(exported(annotator="first"), annotator="first")
    assert (again["stored"], again["there_before"], again["checked"]) == (0, 2, ["UPOS"])


@pytest.mark.parametrize(
    "as_saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: re.sub(r"(?m)^#.*\n", "", text),
        lambda text: re.sub(r"sent_id = .*", "sent_id = 1\n# user_id = first", text),
        lambda text: "\n\n".join(text.strip().split("\n\n")[::-1]),
        lambda text: re.sub(r"(?m)^\d+-\d+\t.*\n", "", text),
    ],
)
def test_a_file_comes_back_as_other_programs_save_it(corpus, as_saved):
    first, other = exported(annotator="first").split("# newdoc")[1:]
    text = "# newdoc" + changed(first, "Grazie", upos="INTJ") + "# newdoc" + changed(other, "Grazie", upos="X")
    assert hand_in(as_saved(text), annotator="first")["left_out"] == []
    assert hand_in(text, annotator="first")["there_before"] == 2


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"upos": "_"}, 'no tag at "gatto"'),
        ({"upos": "N"}, 'unknown tag N at "gatto"'),
        ({"lemma": "_"}, 'no lemma at "gatto"'),
        ({"head": 1}, "do not make one tree"),
        ({"head": 0, "deprel": "root"}, "do not make one tree"),
        ({"form": "gatta"}, "none of this person's sentences"),
    ],
)
def test_a_text_that_cannot_be_used_is_named_and_the_rest_is_stored(corpus, change, why):
    result = hand_in(changed(exported(annotator="first"), "gatto", **change), annotator="first")
    assert (result["stored"], why in result["left_out"][0]["why"]) == (1, True)


def test_a_ruling_on_an_old_view_is_left_out(corpus):
    start = exported(annotator="first")
    hand_in(start, annotator="first")
    hand_in(changed(start, "cani", upos="X"), annotator="second")
    dispute = exported(adjudicator=True)
    assert "cani _" in columns(dispute, 1, 3)
    hand_in(changed(start, "cani", upos="PROPN"), annotator="second")
    [left_out] = hand_in(changed(dispute, "cani", upos="NOUN"), adjudicator=True)["left_out"]
    assert left_out["why"] == "an annotator has changed it since"


def test_a_blind_text_shows_nothing_of_the_model(full_model):
    build(TEXTS, f'model = "{full_model}"', "blind = 1")
    assert set(columns(exported(annotator="first"), 2, 3, 5, 6, 7)) == {"_ _ _ _ _"}
    assert "Confidence" not in exported(annotator="first")


def test_mistakes_are_named_and_overwrite_nothing(corpus):
    for whose, message in ({}, "Say whose"), ({"annotator": "third"}, "none of the recipe's annotators"):
        with pytest.raises(CorpusforgeError, match=message):
            exported(**whose)
    text = exported(annotator="first")
    with pytest.raises(CorpusforgeError, match="may hold corrections"):
        corpusforge.annotate_export("corpus.toml", "out.conllu", annotator="first")
    with pytest.raises(CorpusforgeError, match="lemmas is no column"):
        hand_in(text, annotator="first", checked=["lemmas"])
    with pytest.raises(CorpusforgeError, match="there twice"):
        hand_in(text + changed(text, "gatto", upos="X"), annotator="first")
    with pytest.raises(CorpusforgeError, match="has none of first's sentences"):
        hand_in(toy_treebank("toy.conllu").read_text(), annotator="first")


def test_a_handle_that_is_masked_later_leaves_no_lemma_behind(full_model):
    build(["Il gatto del gallo scrive ax@quillon oggi."], f'model = "{full_model}"')
    for name in ("first", "second"):
        hand_in(exported(annotator=name), annotator=name, checked=["lemma", "head"])
    assert "quillon" in gold()
    write("tweets.csv", "id,text,author\n0,Il gatto del gallo scrive ax@quillon oggi.,quillon\n")
    assert "quillon" not in everything_in(corpusforge.build("corpus.toml").path)
    assert {"3-4 del", "3 di", "4 il"} <= set(columns(gold(), 0, 1))


def test_each_round_teaches_the_next():
    toy_treebank("toy.conllu")
    texts = [f"The {a} zorbu sees a {b}." for a in ("cat", "dog", "bird", "fish") for b in ("goat", "cat", "dog")]
    for number in (1, 2):
        build(texts, 'train = "toy.conllu"', f"blind = 0\nsize = 6\nround = {number}")
        for name in ("first", "second"):
            hand_in(changed(exported(annotator=name), "zorbu", upos="ADV"), annotator=name)
    gains = corpusforge.annotate_status("corpus.toml")["gains"]
    assert [list(row.values()) for row in gains] == [["1", 42, 6 / 7, 6 / 7], ["2", 42, 1, 6 / 7]]
    datasheet = (corpusforge.release("corpus.toml").path / "datasheet.md").read_text()
    assert "100.0% had the right pre-tag; without what the tagger learnt from earlier rounds, 85.7%" in datasheet


def test_a_long_unchanged_end_of_a_file_is_not_taken_for_finished_work():
    texts = [f"{text} {n}" for n, text in enumerate(invented(0, NORTH, 40))]
    build(texts, f'train = "{toy_treebank("toy.conllu")}"')
    first, rest = exported(annotator="first").split("\n\n", 1)
    assert hand_in(f"{first}\n\n{rest}", annotator="first")["stored"] == 0
    word = re.search(r"^1\t(\S+)", first, re.MULTILINE)[1]
    file = f"{changed(first, word, upos='INTJ')}\n\n{rest}"
    result = hand_in(file, annotator="first")
    assert (result["stored"], len(result["left_out"])) == (1, 39)
    assert "add --checked upos" in result["left_out"][0]["why"]
    assert hand_in(file, annotator="first", checked="upos")["stored"] == 39
