"""The manual's commands, run from a wheel that is installed outside the checkout."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest
from helpers import ROOT, everything_in, free_port, person, rows, shared, validate, write
from lxml import html
from make_references import generated
from openpyxl import Workbook, load_workbook
from uv import find_uv_bin

import corpusforge
from corpusforge.annotation.server import LocalServer


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("installed"), find_uv_bin()
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True)
    wheel = f"{next(folder.glob('*.whl'))}[annotate]"
    subprocess.run([uv, "pip", "install", "--quiet", "--python", folder / "env", wheel], check=True)
    return folder / "env/bin"


@pytest.fixture(scope="module")
def shell(programs):
    def run(line):
        environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    return run


def follow(page, shell, amend=lambda recipe: recipe, before=lambda line: None):
    for kind, block in re.findall(r"```(sh|toml)\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL):
        if kind == "toml":
            write("corpus.toml", amend(block))
        for line in block.splitlines() if kind == "sh" else []:
            before(line)
            status, output = shell(line)
            assert status == 0, f"{line}\n{output}"


def test_an_installed_copy_builds_the_example_and_names_missing_extras(shell):
    assert shell("corpusforge init . && corpusforge build corpus.toml")[0] == 0
    assert len(rows(Path("output/example/releases/v1/posts-unfiltered.jsonl"))) == 11
    for line, extra in ("corpusforge serve corpus.toml", "service"), ("corpusforge atlas distances x.csv", "atlas"):
        status, output = shell(line)
        assert (status, f"'{extra}' extra" in output, "Traceback" in output) == (1, True, False)


def test_the_wikipedia_tutorial(shell):
    Path("furwiki.xml.bz2").symlink_to(shared("data/wiki/dumps/furwiki*"))
    follow("tutorial-wikipedia.md", shell)
    assert len(rows(Path("output/furwiki/releases/v2/posts-precision.jsonl"))) > 150


def explorer_pages(command, paths):
    """The results at each path. Under a concordance comes the text that its first hit leads to."""
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]

            def read(path):
                response = httpx.get(address + path.lstrip("/"), trust_env=False, timeout=60).raise_for_status()
                [results] = html.fromstring(response.text).xpath("//*[@id='results']")
                first_hit = results.xpath("(.//a[@class='line'])[1]/@href")
                return " ".join([*" ".join(results.itertext()).split(), *map(read, first_hit)])

            return list(map(read, paths))
        finally:
            server.terminate()


def test_the_tutorial_of_mixed_sources(shell, programs):
    shutil.copytree(ROOT / "examples", "examples")
    links = re.findall(r"\(http://127\.0\.0\.1:8765(.*?)\)", (ROOT / "docs/tutorial-sources.md").read_text("utf-8"))
    pages = []

    def run(line):
        if not line.startswith("corpusforge explore"):
            return shell(line)
        pages.extend(explorer_pages([programs / "corpusforge", *line.split()[1:]], links))
        return 0, ""

    follow("tutorial-sources.md", run)
    overview, water, french, keywords, dropped = pages
    assert re.search(r"ocwiki 14 .* stories 2 .* tweets 7 ", overview)
    assert water.startswith("6 hits")
    assert "Why it is in no tier" in french
    assert " 1 Uèi 3 " in keywords
    assert "retweet 1" in dropped

    first, second = (Path("output/valbrunel/releases", version) for version in ("v1", "v2"))
    assert {(row["title"], row["genre"]) for row in rows(first / "documents.jsonl")} == {
        ("La pastra e lo pont", "tale"),
        ("Lo molin sens aiga", "tale"),
    }
    assert {row["source"] for row in rows(first / "sentences.jsonl")} == {"ocwiki", "stories"}
    tweets = first / "tweets-unfiltered.jsonl", first / "tweets-precision.jsonl", second / "tweets-unfiltered.jsonl"
    assert [len(rows(path)) for path in tweets] == [7, 6, 5]
    assert re.findall("gralha_negra|feda@|Mameta", everything_in(first, second, "texts", "aiga.xlsx")) == []
    assert load_workbook("aiga.xlsx").active.max_row == 1 + 6
    assert re.findall(r"(?m)^(\w+),(\d+),", Path("aiga-by-source.csv").read_text("utf-8")) == [
        ("stories", "3"),
        ("tweets", "2"),
        ("ocwiki", "1"),
    ]
    assert len(list(Path("texts").rglob("*.txt"))) == 2


def test_the_identifier_tutorial(shell):
    Path("italy.tsv").write_bytes(gzip.decompress(shared("data/lid/itdi-train.tsv.gz").read_bytes()))
    Path("italy-test.tsv").symlink_to(shared("data/lid/itdi-dev.tsv"))
    book = Workbook()
    lines = [
        line.split("\t")[:2]
        for line in Path("italy-test.tsv").read_text("utf-8").split("\n")
        if line[:3] in ("FUR", "SCN")
    ]
    for row in [["Survey"], ["known", "Text"], *lines]:
        book.active.append(row)
    book.save("survey.xlsx")
    follow("tutorial-identifier.md", shell)
    header, *found = load_workbook("survey-labelled.xlsx").active.values
    assert header[:3] == ("known", "text", "lang")
    assert sum(row[0] == row[2] for row in found) > 0.9 * len(lines)


def test_the_tweets_tutorial(shell, zenodo, monkeypatch):
    Path("tweets.jsonl").symlink_to(shared("data/lid/nordial-train.jsonl"))
    Path("cache/treebanks").mkdir(parents=True)
    for name in ("Bokmaal", "Nynorsk"):
        with zipfile.ZipFile(f"cache/treebanks/UD_Norwegian-{name}.zip", "w") as archive:
            archive.write(shared(f"data/ud/no_{name.lower()}-ud-dev.conllu"), "no-ud-train.conllu")
    monkeypatch.setenv("ZENODO_SANDBOX_TOKEN", zenodo.TOKEN)
    server, done, people = LocalServer(Path("output/dialects")), set(), {}

    def annotate(line):
        """Before each pull, everyone does their open projects. The second takes every particle for an adverb."""
        if not line.endswith("pull"):
            return
        people.update({name: person(server, name)[0] for name in ("first", "second") if name not in people})
        for project in people["first"].call("GET", "/api/projects/")["results"]:
            client = people[name := project["description"].split()[-1]]
            tasks = client.call("GET", "/api/tasks/", params={"project": project["id"], "fields": "all"})["tasks"]
            for task in (task for task in tasks if task["id"] not in done):
                spans = task["predictions"][0]["result"]
                for span in spans:
                    tag = span["value"]["labels"][0].rstrip("?") or "X"
                    span["value"]["labels"] = ["ADV" if (name, tag) == ("second", "PART") else tag]
                client.call("POST", f"/api/tasks/{task['id']}/annotations/", json={"result": spans})
                done.add(task["id"])

    def amend(recipe):
        return (
            recipe.replace("[annotation]", f"[annotation]\nport = {free_port()}")
            + f'[zenodo]\nurl = "{zenodo.url}/api"'
        )

    try:
        follow("tutorial-tweets.md", shell, amend, annotate)
    finally:
        server.stop()
    [round_] = corpusforge.release("corpus.toml").summary["rounds"]
    assert (sum(round_["gold"].values()), "adjudicated" in round_["gold"]) == (40, True)
    validate(Path("output/dialects/releases/v2/gold-train.conllu"), 2)
    assert "gold-train.conllu" in zenodo.files["1"]


def test_generated_files_are_current():
    assert [name for name, text in generated().items() if (ROOT / name).read_text("utf-8") != text] == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, file, anchor))
    assert broken == []


def test_help_imports_nothing_heavy_and_every_verb_loads():
    program = "import sys, corpusforge.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "lxml", "pyarrow", "httpx", "jinja2", "prefect"}.isdisjoint(loaded)
    assert all(callable(getattr(corpusforge, verb)) for verbs in corpusforge.VERBS.values() for verb in verbs)
