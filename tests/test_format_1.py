"""What the commit that released format 1 has stored opens whole."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock
from helpers import ROOT, everything_in, invented_wiki, rows, signed, toy_treebank, write, write_dump
from studio import answer, make_corpus, submit, tasks_of

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.store.migrations import into_shards

FORMAT_1 = "01d2a7b"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """Runs that commit's command line."""
    folder = tmp_path_factory.mktemp("format-1")
    archive = subprocess.run(["git", "-C", ROOT, "archive", "-o", folder / "source.tar", FORMAT_1], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs a git clone with commit {FORMAT_1}")
    with tarfile.open(folder / "source.tar") as source:
        source.extractall(folder, filter="data")

    def run(*arguments):
        command = [sys.executable, "-m", "corpusforge", *arguments]
        environment = os.environ | {"PYTHONPATH": str(folder / "src")}
        return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout

    return run


def test_a_store_keeps_its_secret_versions_and_exclusions_without_its_source_or_recipe(old):
    write_dump("w.xml", [(1, "A", f"Call me on +47 912 34 567. {signed('192.0.2.7')}\n:No, never. {signed('Marl')}")])
    write("corpus.toml", 'name = "c"\nsource = "w.xml"\n[exclude]\nauthors = "Marl"')
    old("build", "corpus.toml")
    [before] = rows(Path("output/c/releases/v1/posts-unfiltered.jsonl"))
    Path("w.xml").unlink(), Path("corpus.toml").unlink()
    for _ in range(2):
        release = corpusforge.release("output/c").path
        [after] = rows(release / "posts-unfiltered.jsonl")
        assert (release.name, after["author"], after["text"]) == ("v2", before["author"], "Call me on PHONE_NUMBER.")


WIKI = 'name = "c"\nsource = "w.xml"\n[lid]\nidentifiers = "py3langid"\n'


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump()), connection.execute("PRAGMA user_version").fetchone()


def test_every_row_moves_into_shards_and_what_was_fitted_is_kept(old, monkeypatch):
    pages = invented_wiki(60)
    write_dump(
        "w.xml", pages | {70: (0, "Copy", pages[2][2] + " So {{gone}} it is."), 71: (1, "Copy", pages[3][2])}, "fur"
    )
    old("build", write("corpus.toml", WIKI))
    Path("w.xml").rename("away.xml")
    monkeypatch.setattr(into_shards, "_ROWS", 25)
    first, second = Path("output/c/releases/v1"), corpusforge.release("corpus.toml")
    for name in ("posts-balanced", "posts-unfiltered", "sentences", "articles"):
        before, after = rows(first / f"{name}.jsonl"), rows(second.path / f"{name}.jsonl")
        assert [{column: row[column] for column in before[0]} for row in after] == before
    assert second.summary["funnel"] == json.loads((first / "release.json").read_text())["funnel"]
    assert [row["reason"] for row in corpusforge.dropped("corpus.toml")].count("duplicate") >= 10
    sentence = rows(first / "sentences.jsonl")[0]["text"]
    assert next(corpusforge.lid_predict([sentence], model="output/c"))["lang"] == "fur"
    # The new dump has no articles that could teach the language again.
    write_dump("w.xml", {number: page for number, page in pages.items() if page[0]}, "fur")
    assert corpusforge.build("corpus.toml").summary["identifiers"]["taught"] == ["fur"]


def test_a_sentences_old_id_keeps_its_meaning_whenever_it_is_excluded(old):
    text = "The first is here. The second is here. The third is here. The fourth is here."
    write_dump("w.xml", [(0, "A", text)], "en")
    old("build", write("corpus.toml", WIKI + '[exclude]\nids = "enwiki-1-2"'))
    elsewhere = corpusforge.build("corpus.toml", out="elsewhere")
    assert "second" not in everything_in(elsewhere.path)
    write_dump("w.xml", [(0, "A", f"A new one opens. {text}")], "en")
    corpusforge.build("corpus.toml")
    corpusforge.exclude("corpus.toml", ids=["enwiki-1-3"])
    [article] = rows(corpusforge.release("corpus.toml").path / "articles.jsonl")
    assert article["text"] == "A new one opens. The first is here. The fourth is here."


def test_a_migration_waits_for_the_lock_and_is_all_or_nothing(old, monkeypatch):
    write_dump("w.xml", invented_wiki(10))
    old("build", write("corpus.toml", WIKI))
    before = contents("output/c/corpus.db")
    with FileLock("output/c/.lock"), pytest.raises(CorpusforgeError, match="Another run"):
        list(corpusforge.search("output/c", "kra"))
    with monkeypatch.context() as patch, pytest.raises(CorpusforgeError, match="no such table"):
        patch.setattr(into_shards, "_OLD_TABLES", ("posts", "sentences", "a table that fails the last step"))
        corpusforge.release("output/c")
    assert contents("output/c/corpus.db") == before
    assert old("search", "output/c", "*")
    assert corpusforge.release("output/c").summary["tables"]["articles"]["messages"] == 4


def test_a_published_corpus_gets_a_new_version_of_its_record(old, zenodo):
    write_dump("w.xml", invented_wiki(10))
    about = f'[release]\ncreators = [{{ name = "A library" }}]\n[zenodo]\nurl = "{zenodo.url}/api"'
    old("build", write("corpus.toml", WIKI + about))
    old("publish", "--publish")
    assert corpusforge.publish("corpus.toml").version == "v2"
    assert (list(zenodo.records), zenodo.records["2"]["parent"]) == (["1", "2"], "1")


def test_an_ensemble_gives_the_same_confidence(old):
    labelled = write("d.tsv", "nn\tEg veit ikkje kva det er\nnb\tJeg vet ikke hva det er\n" * 3)
    old("lid", "train", labelled, "--engine", "ensemble", "-o", "lid.model")
    before = json.loads(old("lid", "predict", write("t.txt", "Eg vet hva det er"), "--model", "lid.model"))
    [after] = corpusforge.lid_predict(["Eg vet hva det er"], model="lid.model")
    assert (after["lang"], after["confidence"]) == (before["lang"], before["confidence"])


def test_models_give_the_same_answers(old):
    labelled = write("d.tsv", "nn\tEg veit ikkje kva det er\nnb\tJeg vet ikke hva det er\n" * 3)
    old("lid", "train", labelled, "-o", "lid.model")
    old("tag", "train", toy_treebank("toy.conllu"), "-o", "tag.model")
    assert [row["lang"] for row in corpusforge.lid_predict(["Kva veit eg", "Hva vet jeg"], model="lid.model")] == [
        "nn",
        "nb",
    ]
    [row] = corpusforge.tag_predict(["The cat sees"], "tag.model")
    assert [token["upos"] for token in row["tokens"]] == ["DET", "NOUN", "VERB"]


def test_a_round_in_progress_goes_on_and_its_gold_gets_the_new_masks(old, server, people, monkeypatch):
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", server.state["token"])
    texts = ["The cat rings +47 912 34 567 or josé@example.org now.", "The goat bites a fish.", "The dog sees a bird."]
    shutil.rmtree(make_corpus(Path.cwd(), texts, f'url = "{server.url}"\nblind = 0'))
    old("build", "corpus.toml")
    clients = [client for client, _ in people.values()]
    projects = [{"link": line.split()[-1]} for line in old("annotate", "push").splitlines()]
    for client, project, tag in zip(clients, projects, ("VERB", "AUX"), strict=True):
        for task in tasks_of(client, project).values():
            submit(client, task, answer(task, bites=tag, sees=tag, now="ADV"))
    disputes = tasks_of(clients[0], {"link": old("annotate", "adjudicate").split()[-1]})
    submit(clients[0], disputes[texts[1]], answer(disputes[texts[1]], bites="X"))
    old("annotate", "pull")

    assert corpusforge.release("corpus.toml").summary["rounds"][0]["gold"] == {"unanimous": 1, "adjudicated": 1}
    submit(clients[0], disputes[texts[2]], answer(disputes[texts[2]], sees="X"))
    assert corpusforge.annotate_pull("corpus.toml")["gold"] == 3
    written = everything_in(corpusforge.release("corpus.toml").path)
    assert "# text = The cat rings PHONE_NUMBER or hidden@example.invalid now." in written
    assert ("\tnow\t_\tADV" in written, "912 34" in written, "josé" in written) == (True, False, False)


def test_a_release_can_be_studied_and_exported(old):
    write_dump(
        "w.xml", [(0, "A", "The old bridge has twelve arches."), (1, "A", f"Which bridge? {signed('Marl')}")], "en"
    )
    old("build", write("corpus.toml", WIKI))
    release = shutil.copytree("output/c/releases/v1", "download")
    assert [row["table"] for row in corpusforge.search(release, "bridge")] == ["posts", "sentences"]
    assert corpusforge.export(release, format="tei", out="tei") == 2
    assert "CC-BY-SA-4.0" in Path("tei/corpus.xml").read_text()
