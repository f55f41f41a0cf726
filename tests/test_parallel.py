"""Mining sentences that translate each other, and releasing them."""

import gzip
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bitexts import IN_CYRILLIC, NEIGHBOUR, OWN, bitext, meanings, said
from helpers import everything_in, rows, run, write, write_dump

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.sources.parallel import collections, wikis


def pairs_of(found):
    return {(row["source"], row["target"]) for row in found}


def f1(found, true):
    return 2 * len(pairs_of(found) & true) / (len(found) + len(true))


@pytest.mark.parametrize("words", [NEIGHBOUR, IN_CYRILLIC], ids=["one script", "two scripts"])
@pytest.mark.parametrize("pairs", [30, 280])
def test_it_finds_the_pairs_at_its_own_cut_off_whether_they_are_few_or_many(words, pairs):
    sources, targets, true = bitext(300, pairs, words)
    found = corpusforge.align(sources, targets)
    assert f1(found, true) >= 0.95
    assert len({row["source"] for row in found}) == len({row["target"] for row in found}) == len(found)


def test_unrelated_files_give_almost_no_pairs():
    sources, targets, _ = bitext(600, 0)
    assert len(corpusforge.align(sources, targets)) <= 3


def test_the_command_counts_lines_and_writes_the_memory_and_the_lexicon():
    sources, targets, true = bitext(150, 100)
    marked = "<b>1848</b> & \x0b " + said(meanings(1, 7)[0], OWN), "<b>1848</b> & " + said(meanings(1, 7)[0], NEIGHBOUR)
    sources, targets = ["", *sources, marked[0]], [marked[1], "", "", *targets]
    write("a.txt", "\ufeff" + "\r\n".join(sources)), write("b.xx", "\n".join(targets))
    options = "--tmx", "p.tmx", "--lexicon", "w.jsonl", "--languages", "fur,it"
    run("align", "a.txt", "b.xx", "-o", "p.jsonl", *options)
    found = rows(Path("p.jsonl"))
    assert list(found[0]) == ["source", "target", "score", "source_line", "target_line"]
    assert pairs_of(found) >= {*random.Random(0).sample(sorted(true), 20), marked}
    assert {(sources[row["source_line"] - 1], targets[row["target_line"] - 1]) for row in found} == pairs_of(found)
    units = ElementTree.parse("p.tmx").findall("body/tu")
    assert [unit.findtext("tuv[2]/seg") for unit in units] == [row["target"] for row in found]
    assert [list(side.attrib.values()) for side in units[0].findall("tuv")] == [["fur"], ["it"]]
    lexicon = [(row["source"], row["target"]) for row in rows(Path("w.jsonl"))]
    assert (OWN[0], NEIGHBOUR[0]) in lexicon
    assert set(lexicon[:50]) <= set(zip(OWN, NEIGHBOUR, strict=True))


def test_copies_left_untranslated_are_no_pairs():
    sources, targets, true = bitext(200, 100)
    copies = [said(one, NEIGHBOUR) for one in meanings(40, seed=5) if len(one) > 10]
    touched = [text.upper() if n % 2 else f"{text[:-1]} {OWN[n]}." for n, text in enumerate(copies)]
    found = corpusforge.align(sources + copies[:5] + touched[5:], targets + copies)
    assert f1(found, true) >= 0.97
    assert not {row["target"] for row in found} & set(copies)


@pytest.mark.parametrize("seed", range(25))
def test_tiny_and_odd_inputs_give_pairs_of_their_own_lines_or_none(seed):
    rng = random.Random(seed)
    odd = ["a", "1", "村", "…", "", "ا ب", "a 1", "A b c.", "ก ข", "ᚠ ᚢ 12", "ﷺ", "a\u0301", "ⅷ x", "😀 a", "ǅ"]
    sources, targets = (["x y", *rng.choices(odd, k=rng.randrange(4))][::-1] for _ in range(2))
    targets[-1] = rng.choice(["x y", "x z", "б"])
    for row in corpusforge.align(sources, targets):
        assert (sources[row["source_line"] - 1], targets[row["target_line"] - 1]) == (row["source"], row["target"])
        assert row["source"] != row["target"]


def test_bad_input_is_named(monkeypatch):
    write("a.txt", "Un.\nDos.\nTres.\n"), write("empty.txt", "\n"), write("t.csv", "one,two\n1,2\n")
    write("docs/a.txt", "Un.")
    for other, options, message in (
        ("empty.txt", {}, "empty.txt has no sentence"),
        ("t.csv", {}, "text"),
        ("docs", {}, "no dump, corpus or release"),
        ("a.txt", {"languages": ["fur"]}, "not two language codes"),
        ("a.txt", {"links": write("l.csv", "source,target\nA,B\n")}, "pairs no article"),
    ):
        with pytest.raises(CorpusforgeError, match=message):
            corpusforge.align("a.txt", other, **options)
    monkeypatch.setattr(collections, "MAX_SENTENCES", 2)
    with pytest.raises(CorpusforgeError, match="over 2 sentences"):
        corpusforge.align("a.txt", "a.txt")


def two_wikis(title_of=lambda n: f"Place {n}", last_line=lambda n: ""):
    """Twenty articles each. Four sentences of each are translated, and four are not."""
    every, own, other, true = iter(meanings(240)), [], [], set()
    for n in range(20):
        both, first, second = ([next(every) for _ in range(4)] for _ in range(3))
        true |= {(said(one, OWN), said(one, NEIGHBOUR)) for one in both}
        own.append((0, f"Place {n}", "\n\n".join(said(one, OWN) for one in both + first) + last_line(n)))
        other.append((0, title_of(n), "\n\n".join(said(one, NEIGHBOUR) for one in second + both)))
    write_dump("own.xml", own, "fur"), write_dump("other.xml", other, "it")
    return true


@pytest.mark.parametrize("way", ["titles", "links in the text", "langlinks", "table"])
def test_of_a_large_wiki_the_paired_articles_are_read(way, monkeypatch):
    monkeypatch.setattr(wikis, "WHOLE_WIKI_CHARACTERS", 100)
    title_of = (lambda n: f"place_{n}") if way == "titles" else (lambda n: f"L'isola {n}")
    true = two_wikis(title_of, lambda n: f"\n[[it:{title_of(n)}]]" * (way == "links in the text"))
    values = ",".join(f"({n + 1},'de','Insel'),({n + 1},'it','L\\'isola {n}')" for n in range(20))
    Path("langlinks.sql.gz").write_bytes(gzip.compress(f"INSERT INTO `langlinks` VALUES {values};".encode()))
    write("t.csv", "Source;Target\n" + "".join(f"Place {n};{title_of(n)}\n" for n in range(20)))
    links = {"langlinks": "langlinks.sql.gz", "table": "t.csv"}.get(way)
    if links:
        with pytest.raises(CorpusforgeError, match="too large to mine whole"):
            corpusforge.align("own.xml", "other.xml")
    found = corpusforge.align("own.xml", "other.xml", links=links)
    assert f1(found, true) >= 0.95
    assert (found[0]["source_title"], found[0]["target_title"]) == ("Place 0", title_of(0))
    assert found[0]["target_url"].startswith("https://it.example.org/wiki/")


def build(settings=""):
    return corpusforge.build(write("corpus.toml", f'name = "c"\n[[sources]]\npath = "own.xml"\n{settings}'))


def test_a_recipe_releases_pairs_with_both_credits_and_a_corpus_can_be_aligned():
    true = two_wikis()
    release = build('[parallel]\npath = "other.xml"').path
    found = rows(release / "pairs.jsonl")
    assert f1([{"source": row["text"], "target": row["translation"]} for row in found], true) >= 0.9
    sentences = {row["id"]: row for row in rows(release / "sentences.jsonl")}
    for row in found:
        assert (row["text"], row["split"]) == (sentences[row["id"]]["text"], sentences[row["id"]]["split"])
        assert row["licence"] == row["translation_licence"] == "CC-BY-SA-4.0"
        assert "//fur." in row["credit"] and "//it." in row["translation_credit"]
        assert row["translation_url"] == row["url"].replace("//fur.", "//it.")
    assert "//it.example.org" in (release / "datasheet.md").read_text("utf-8")
    assert "pairs.parquet" in (release / "croissant.json").read_text("utf-8")
    for corpus in "corpus.toml", release:
        assert {row["source_id"] for row in corpusforge.align(corpus, "other.xml")} == {row["id"] for row in found}
    assert not (build().path / "pairs.jsonl").exists()


def test_both_sides_of_a_pair_are_masked_and_either_can_be_excluded():
    true = sorted(two_wikis())
    lines = [target for _, target in true]
    lines[0] += " ana@example.org"
    write("other.txt", "\n".join(lines))
    settings = '[parallel]\npath = "other.txt"\nlang = "it"\nlicence = "CC-BY-4.0"\ncredit = "The Isola Press"\n'
    release = build(settings).path
    before = {row["text"]: row for row in rows(release / "pairs.jsonl")}
    assert before[true[0][0]]["translation"].startswith(true[0][1])
    assert before[true[0][0]]["translation_credit"] == "The Isola Press"
    assert "ana@example.org" not in everything_in(release)
    release = build(f'{settings}[exclude]\nids = "{before[true[1][0]]["id"]}"\ntexts = "{true[2][1]}"').path
    assert {row["text"] for row in rows(release / "pairs.jsonl")} == before.keys() - {true[1][0], true[2][0]}
    assert true[1][1] not in everything_in(release) and true[2][1] not in everything_in(release)


def test_an_encoder_finds_pairs_that_share_no_spelling():
    """Its vectors are the mean of one for each word, and a word's translation has the same."""
    library, tokenizers = pytest.importorskip("sentence_transformers"), pytest.importorskip("tokenizers")
    import numpy

    foreign = random.Random(0).sample(IN_CYRILLIC, len(OWN))
    words = list(dict.fromkeys([*OWN, *foreign, "?"]))
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({word: n for n, word in enumerate(words)}, "?"))
    tokenizer.normalizer = tokenizers.normalizers.Lowercase()
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    meaning_of = {word: n for own in (OWN, foreign) for n, word in enumerate(own)}
    vectors = (
        numpy.random.default_rng(0).normal(size=(len(OWN), 128)).astype("f")[[meaning_of.get(w, 0) for w in words]]
    )
    layer = library.sentence_transformer.modules.StaticEmbedding(tokenizer, vectors)
    library.SentenceTransformer(modules=[layer]).save("encoder")
    sources, targets, true = bitext(200, 50, foreign)
    assert f1(corpusforge.align(sources, targets), true) < 0.5
    assert f1(corpusforge.align(sources, targets, encoder="encoder"), true) >= 0.9
    Path("empty").mkdir()
    with pytest.raises(CorpusforgeError, match="Could not load empty"):
        corpusforge.align(sources, targets, encoder="empty")
