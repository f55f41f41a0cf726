import json
import tracemalloc

import numpy as np
import pytest
from helpers import conllu, rows, run, shared, write, write_lines
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.annotation.agreement import Rated, measure
from corpusforge.annotation.coefficients import Coefficients


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc"), st.sampled_from("abc-")), min_size=1))
def test_kappa_equals_scikit_learns_over_the_items_both_did(table):
    shared_items = [(a, c) for a, _, c in table if c != "-"]
    assume(len({label for pair in shared_items for label in pair}) > 1)
    rated = [
        Rated({who: label for who, label in zip("ABC", row, strict=True) if label != "-"}, str(n // 3), "")
        for n, row in enumerate(table)
    ]
    assert measure(rated, [], 0)["cohen_kappa"]["A|C"] == pytest.approx(
        cohen_kappa_score(*zip(*shared_items, strict=True))
    )


@pytest.mark.parametrize(
    "as_saved",
    [
        lambda text: text,
        lambda text: (
            "\ufeffRound one;;\r\n" + text.replace(",", ";").replace("item", "Item").replace("\n", "\r\n;;\r\n")
        ),
    ],
)
def test_published_values(as_saved):
    for name, expected in json.loads(shared("data/agreement/expected.json").read_bytes())["files"].items():
        found = corpusforge.agreement(
            write(name, as_saved(shared(f"data/agreement/{name}").read_text("utf-8"))), resamples=0
        )
        found["krippendorff_alpha_nominal"] = found["krippendorff_alpha"]
        for key in expected.keys() & {
            "observed_agreement",
            "fleiss_kappa",
            "krippendorff_alpha_nominal",
            "mean_pairwise_cohen_kappa",
        }:
            assert found[key] == pytest.approx(expected[key], abs=1e-6), (name, key)
        for pair, kappa in expected.get("cohen_kappa", {}).items():
            assert found["cohen_kappa"][pair] == pytest.approx(kappa, abs=1e-6)


def test_all_layouts_agree():
    layouts = [
        [write("long.csv", "item,annotator,label\n1,A,X\n1,B,X\n2,A,Y\n2,B,X\n3,A,Y\n3,b,y\n")],
        [write("wide.csv", "id;token;A;B\n1;a;X;X\n2;b;Y;X\n3;c;Y;Y\n4;d;Y;\n")],
        [write("A.csv", "item,label\n1,X\n2,Y\n3,Y\n"), write("B.csv", "item,label\n3,Y\n2,X\n1,X\n")],
        [write("A.conllu", conllu("a/X b/Y c/Y")), write("B.conllu", conllu("a/X b/X c/Y"))],
    ]
    assert [corpusforge.agreement(files)["cohen_kappa"] for files in layouts] == [{"A|B": pytest.approx(0.4)}] * 4
    assert corpusforge.agreement(layouts[3])["confused"] == [
        {"labels": ["X", "Y"], "count": 1, "examples": ["a [b] c"]}
    ]


def test_intervals_resample_texts_not_tokens():
    pairs = np.repeat(np.random.default_rng(0).choice(["aa", "bb", "ab"], 30), 40)

    def width(text_of):
        low, high = measure([Rated({"A": a, "B": b}, text_of(n), "") for n, (a, b) in enumerate(pairs)], [])[
            "intervals"
        ]["A|B"]
        return high - low

    assert width(lambda n: str(n // 40)) > 4 * width(str)


def test_an_undefined_kappa_is_null_with_a_reason():
    write("a.csv", "item,annotator,label,variety\n1,A,X,n\n1,B,X,n\n2,C,X,s\n")
    found = json.loads(run("agreement", "a.csv", "--json", "--by", "variety").stdout)
    assert found["cohen_kappa"] == {"A|B": None, "A|C": None, "B|C": None}
    assert "same one" in found["undefined"]["A|B"]
    assert "no item" in found["undefined"]["A|C"]
    assert found["by"]["variety"]["n"]["observed_agreement"] == 1
    assert "Undefined where" in run("agreement", "a.csv", "--picture", "c.svg").stdout


def test_differing_tokens_and_double_labels_are_errors():
    with pytest.raises(CorpusforgeError, match='sentence s2 has "bc"'):
        corpusforge.agreement([write("A.conllu", conllu("a/X", "b/X c/X")), write("B.conllu", conllu("a/X", "bc/X"))])
    with pytest.raises(CorpusforgeError, match="line 3: A has a second"):
        corpusforge.agreement(write("a.csv", "item,annotator,label\n1,A,X\n1,A,Y\n"))


def test_a_set_of_labels_has_no_order_and_missing_cells_are_counted():
    cells = [["x", "y"], ["y", "x"], "y, x", "x+y", ["x"], "x", "x", "NA"]
    write_lines("a.jsonl", [{"item": n // 2, "annotator": "ab"[n % 2], "label": cell} for n, cell in enumerate(cells)])
    done = run("agreement", "a.jsonl", "--resamples", "0", "--json")
    assert (rows(done)[0]["observed_agreement"], rows(done)[0]["items"]) == (1, 3)
    assert "count as missing, not as labels: NA (1)" in done.stderr


def test_the_resamples_of_many_annotators_are_not_all_held_at_once():
    """Together they would take a gigabyte."""
    coefficients = Coefficients(np.random.default_rng(0).integers(20, size=(50, 80)), np.arange(50))
    tracemalloc.start()
    intervals = coefficients.intervals(1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300e6
    assert intervals["fleiss_kappa"] == pytest.approx([0, 0], abs=0.01)
