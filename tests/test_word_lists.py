"""Cognates and intelligibility, on invented families."""

import random
from pathlib import Path

import numpy as np
import pandas
import pytest
from helpers import rows, run, write, write_lines

from corpusforge import CorpusforgeError
from corpusforge.atlas.words import intelligibility, judging
from corpusforge.atlas.words.cognates import find_cognates
from corpusforge.atlas.words.intelligibility import Intelligibility, measure_intelligibility
from corpusforge.atlas.words.intelligibility_maps import map_intelligibility
from corpusforge.atlas.words.reading import read_lexicon
from corpusforge.atlas.words.sounds import bare_sound, feature_distances, heard_sound, segments_of

CYRILLIC = str.maketrans("ptkbdgmnlrsaeiou", "пткбдгмнлрсаеиоу")
UNNATURAL = str.maketrans("ptkbdgmnlrs", "lmrsnpkgtbd")
"""Changes that no likeness of sounds would suggest."""
SMALL = "variety,concept,form\nA,fish,pisko\nB,fish,fisk\nC,fish,maluna\nA,sun,sola\nB,sun,sol\nC,sun,sole\n"


def root(rng):
    return "".join(rng.choice("ptkbdgmnlrs") + rng.choice("aeiou") for _ in range(3))


def family(changes, concepts=80):
    """Each variety changes sounds by its table, and has a root of its own for about one concept in five."""
    rng, words = random.Random(0), []
    for concept in range(concepts):
        inherited = root(rng)
        for variety, change in changes.items():
            own = root(rng) if rng.random() < 0.2 else inherited
            words.append({"variety": variety, "concept": f"c{concept}", "form": own.translate(change), "root": own})
    return words


def share_right(found):
    """Of the pairs of words for one concept, those that are joined if they have one root, and parted if not."""
    pairs = [(a, b) for a in found for b in found if a["concept"] == b["concept"] and a["variety"] < b["variety"]]
    return np.mean([(a["root"] == b["root"]) == (a["cognate_set"] == b["cognate_set"]) for a, b in pairs])


def sets_of(path, **options):
    return [row["cognate_set"] for row in find_cognates(path, **options).rows]


def test_the_command_gives_sets_alignments_and_correspondences():
    words = family({"hill": {}, "lake": str.maketrans("pk", "fx"), "coast": str.maketrans({"e": None, "s": "h"})})
    found = rows(run("atlas", "cognates", write_lines("w.jsonl", words), "--correspondences", "sounds.csv"))
    assert [{name: row[name] for name in words[0]} for row in found] == words
    assert share_right(found) > 0.97
    assert all(row["alignment"].replace("-", "").split() == list(row["form"]) for row in found)
    widths = {(row["cognate_set"], len(row["alignment"].split())) for row in found}
    assert len(widths) == len(dict(widths))
    changed = pandas.read_csv("sounds.csv").query("variety1 == 'hill' and sound1 != sound2 and count > 5")
    assert set(zip(changed.sound1, changed.sound2, strict=True)) == {("p", "f"), ("k", "x")}
    assert (
        "both tables"
        in run("atlas", "cognates", "w.jsonl", "-o", "x.csv", "--correspondences", "x.csv", status=1).stderr
    )


def test_two_scripts_and_the_order_of_rows_change_nothing():
    latin = family({"east": {}, "west": str.maketrans("td", "sz")})
    expected = sets_of(write_lines("latin.jsonl", latin))
    both = family({"east": CYRILLIC, "west": str.maketrans("td", "sz")})
    assert sets_of(write_lines("both.jsonl", both)) == expected
    backwards = sets_of(write_lines("backwards.jsonl", latin[::-1]))[::-1]
    assert len(set(zip(backwards, expected, strict=True))) == len(set(expected)) == len(set(backwards)) < 120


def test_unrelated_varieties_share_hardly_a_set():
    rng = random.Random(1)
    words = [{"variety": name, "concept": concept, "form": root(rng)} for concept in range(100) for name in "ABCD"]
    assert len(set(sets_of(write_lines("w.jsonl", words)))) > 390


def test_labelled_pairs_teach_correspondences_for_other_words():
    rng = random.Random(2)
    words = write_lines("w.jsonl", family({"A": {}, "B": UNNATURAL}, concepts=20))
    pairs = [
        {"variety1": "A", "form1": word, "variety2": "b", "form2": word.translate(UNNATURAL), "cognate": "yes"}
        for word in (root(rng) for _ in range(60))
    ]
    taught = find_cognates(words, labelled=write_lines("pairs.jsonl", pairs)).rows
    assert len(taught) == 40
    assert share_right(find_cognates(words).rows) < 0.6 < 0.9 < share_right(taught)


def test_a_label_overrules_likeness():
    assert sets_of(write("w.csv", SMALL)) == [1, 1, 2, 3, 3, 3]
    write("p.csv", "variety1,form1,variety2,form2,cognate\nA,pisko,B,fisk,no\nC,maluna,A,pisko,Yes\n")
    assert sets_of("w.csv", labelled="p.csv") == [1, 2, 1, 3, 3, 3]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("\ufeffMy list;;\nDOCULECT;Concept;IPA\nA;fish;ˈt͡ʃaː\n;;\nB; Fish ;[to] / ta\nC;fish;?\n", {}),
        ("Language_ID,Parameter_ID,Form,Segments\nA,fish,cha,t͡ʃ + aː\nB,fish,do,d/t o\n", {}),
        ("variety,concept,form,Said\nA,fish,x,t͡ʃa:\nB,fish,y,ТО\n", {"column": "said"}),
        ('variety,concept,form\nA,fish,"t͡ʃaː (old, rare)"\nB,fish,t(o)\n', {}),
        ("site,fish\nA,t͡ʃaː\nB,to\nC,\n", {"wide": True}),
    ],
)
def test_lists_as_people_keep_them(content, options):
    entries = read_lexicon(write("w.csv", content), **options).entries
    assert [(entry.variety, entry.concept, entry.segments) for entry in entries] == [
        ("A", "fish", ["t͡ʃ", "aː"]),
        ("B", "fish", ["t", "o"]),
    ]


@pytest.mark.parametrize(
    ("words", "pair", "message"),
    [
        ("site,fish\nA,pisko\n", "", "cannot find the columns variety, concept"),
        (SMALL + ",sun,sul\n", "", "line 8: the word has no variety"),
        (SMALL + f"D,sun,{'la' * 60}\n", "", "line 8: the word has over 100 segments"),
        ("variety,concept,form\nA,fish,pisko\nB,Fisch,fisk\n", "", "no concept has words of two varieties"),
        (SMALL, "", "p.csv has no pairs"),
        (SMALL, "A,pisko,B,fisk,perhaps", 'line 2: "perhaps" is no verdict'),
        (SMALL, "A,pisko,Z,fisk,yes", 'line 2: the words have no variety "Z"'),
    ],
)
def test_a_bad_list_names_its_fault(words, pair, message):
    write("p.csv", f"variety1,form1,variety2,form2,cognate\n{pair}\n")
    with pytest.raises(CorpusforgeError, match=message):
        find_cognates(write("w.csv", words), labelled="p.csv")


def test_too_large_a_list_is_refused(monkeypatch):
    monkeypatch.setattr(judging, "MAX_PAIRS", 5)
    monkeypatch.setattr(intelligibility, "MAX_WORDS", 5)
    for verb in find_cognates, measure_intelligibility:
        with pytest.raises(CorpusforgeError, match="limit is 5"):
            verb(write("w.csv", SMALL))


def test_a_transliterated_letter_is_one_segment():
    assert segments_of("Жаба", is_segmented=False) == ["ʒ", "a", "b", "a"]
    assert segments_of("ভাই", is_segmented=False) == ["bʰ", "a", "i"]


def test_a_listener_hears_the_diacritics_that_change_a_feature():
    assert [(bare_sound(one), heard_sound(one)) for one in ("tʲ", "áː")] == [("t", "tʲ"), ("a", "aː")]
    from_t = feature_distances(["t", "tʲ", "m", "a"])[0]
    assert 0 == from_t[0] < from_t[1] < from_t[2] < from_t[3]


def test_a_merger_makes_intelligibility_directed():
    """Who says b for both b and p cannot tell the other's ba from pa. The other takes every ba for ba."""
    write("w.csv", "variety,concept,form\nA,one,ba\nA,two,pa\nA,two,sulu\nB,one,ba\nB,two,ba\nB,three,kimi\n")
    found = {(row.pop("listener"), row.pop("speaker")): row for row in measure_intelligibility("w.csv").rows}
    assert found["A", "A"] == {"words": 3, "r1": 1, "r10": 1, "mrr": 1}
    assert found["A", "B"] == {"words": 2, "r1": 0.5, "r10": 1, "mrr": 0.75}
    assert found["B", "B"] == {"words": 3, "r1": 0.6667, "r10": 1, "mrr": 0.8333}


@pytest.mark.parametrize(("engine", "understood"), [("alignment", 1), ("edits", 0.5)])
def test_only_the_aligning_listener_knows_which_sounds_are_alike(engine, understood):
    write("w.csv", "variety,concept,form\nA,one,pa\nA,two,sa\nB,one,ba\nB,two,za\n")
    assert measure_intelligibility("w.csv", engine=engine).matrix().tolist() == [[1, understood], [understood, 1]]


def test_sisters_join_though_one_has_changed_much():
    """A1 and B1 have changed so little that they understand each other best."""
    names, changed = ["A1", "A2", "B1", "B2"], [0.05, 0.6, 0.05, 0.6]
    table = [
        {"r1": np.exp(-(one + other + 0.2 * (listener[0] != speaker[0])) * (listener != speaker))}
        for listener, one in zip(names, changed, strict=True)
        for speaker, other in zip(names, changed, strict=True)
    ]
    a1, a2, b1, b2 = Intelligibility(names, table).branches(2)[1]
    assert a1 == a2 != b1 == b2


def test_the_table_its_tree_and_its_maps():
    changes = {"A1": {}, "A2": str.maketrans("p", "f"), "B1": UNNATURAL, "=B2 $": UNNATURAL | str.maketrans("a", "o")}
    words = write_lines("w.jsonl", family(changes, concepts=40))
    assert len(rows(run("atlas", "intelligibility", words, "--maps", "m", "--clusters", 2))) == 16
    table = pandas.read_csv("m/table.csv", index_col="listener")
    assert table.loc["A1", "A1"] == 1 > table.loc["A1", "A2"] > 0.5 > table.loc["A1", "B1"]
    clusters = pandas.read_csv("m/clusters.csv", index_col="variety").cluster
    assert clusters["A1"] == clusters["A2"] != clusters["B1"] == clusters["'=B2 $"]
    assert all("=B2 $" in Path(f"m/{name}.svg").read_text("utf-8") for name in ("table", "tree"))
    sites = write("s.csv", "variety,lat,lon\nA1,46,13\nA2,46.5,13\nB1,46,14\n=B2 $,46.6,14.2\n")
    map_intelligibility(measure_intelligibility(words), Path("placed"), sites=sites)
    assert " km" in Path("placed/map.svg").read_text("utf-8")


def test_the_recurrent_listener_learns_its_own_words_and_some_of_a_neighbours():
    pytest.importorskip("torch")
    words = family({"A": {}, "B": str.maketrans("p", "b"), "C": UNNATURAL}, concepts=20)
    vectors = np.random.default_rng(0).normal(size=(20, 30))
    write("m.vec", "20 30\n" + "".join(f"c{n} {' '.join(map(str, row))}\n" for n, row in enumerate(vectors)))
    own, near, far = measure_intelligibility(write_lines("w.jsonl", words), engine="lstm", vectors="m.vec").matrix()[0]
    assert own == 1 > near > 0.4 > far
    with pytest.raises(CorpusforgeError, match="lacks 2 of the concepts: fish, sun"):
        measure_intelligibility(write("w.csv", SMALL), engine="lstm", vectors="m.vec")
