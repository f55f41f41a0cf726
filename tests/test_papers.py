"""A release's papers work in the libraries that they are written for."""

import re
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, rows, run, write, write_lines
from lxml import etree

import corpusforge


def build_tweets(settings=""):
    tweets = [
        {
            "author": f"a{n}",
            "date": "2021-03-04" if n else None,
            "text": f"Tweet {n}",
            "min kolonne": "007",
            "ok": n > 5,
        }
        for n in range(12)
    ]
    write_lines("t.jsonl", tweets)
    recipe = f'name = "c"\nsource = "t.jsonl"\nlang = "fi"\n[lid]\nidentifiers = "py3langid"\n[release]\n{settings}'
    return corpusforge.build(write("corpus.toml", recipe))


@pytest.fixture(params=["wiki", "tweets", "tweets without Parquet"])
def released(request):
    if request.param == "wiki":
        return corpusforge.build(ROOT / "examples/corpus.toml")
    return build_tweets("formats = []" * (request.param != "tweets"))


def test_the_cards_own_snippet_runs_in_the_releases_folder(released, monkeypatch, tmp_path):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "hf")
    monkeypatch.chdir(released.path)
    names = {}
    exec(re.search("```python\n(.*?)```", Path("README.md").read_text(), re.DOTALL)[1], names)
    assert list(names["corpus"]["train"]["text"]) == list(names["frame"].text) != []


def test_mlcroissant_reads_every_table(released):
    import mlcroissant

    dataset = mlcroissant.Dataset(released.path / "croissant.json")
    for name in (name for name, table in released.summary["tables"].items() if table["messages"]):
        texts = [record[f"{name}/text"].decode() for record in dataset.records(name)]
        assert texts == [row["text"] for row in rows(released.path / f"{name}.jsonl")]


@pytest.mark.parametrize(
    ("given", "spdx", "hub"),
    [("cc by 4.0", "CC-BY-4.0", "cc-by-4.0"), ("ODbL", "ODbL-1.0", "odbl"), ("Ask us", None, "other")],
)
def test_a_licence_is_spelt_as_each_format_asks(given, spdx, hub):
    release = build_tweets(f'licence = "{given}"').path
    assert yaml.safe_load((release / "CITATION.cff").read_text()).get("license") == spdx
    assert yaml.safe_load((release / "README.md").read_text().split("---\n")[1])["license"] == hub


def test_control_characters_break_no_paper_or_picture():
    release = build_tweets('title = "It\\u0092s \\u0001 🙂"').path
    assert yaml.safe_load((release / "CITATION.cff").read_text())["title"] == "It\x92s \x01 🙂"
    run("agreement", write("a.csv", "item,a,b\n1,x,y\n2,y,y\x01\n"), "--picture", "p.svg", "--resamples", "0")
    assert "y\ufffd" in "".join(etree.parse("p.svg").getroot().itertext())
