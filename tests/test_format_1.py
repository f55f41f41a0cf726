"""What the commit that released format 1 has stored opens whole."""

import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from helpers import ROOT, everything_in, rows, signed, toy_treebank, write, write_dump
from studio import answer, make_corpus, submit, tasks_of

import corpusforge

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
