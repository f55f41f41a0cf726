import csv
import hashlib
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pandas
import pytest
from helpers import (
    COMMAND,
    NORTH,
    data_files,
    dump_xml,
    invented,
    invented_wiki,
    rows,
    run,
    signed,
    twin,
    write,
    write_dump,
)

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.sources.wiki import extract
from corpusforge.store.database import open_store

LIGHT = 'name = "c"\nsource = "wiki.xml"\n[lid]\nidentifiers = ["py3langid"]\n'


def build(pages, settings="", lang="oc", **options):
    write_dump("wiki.xml", pages, lang)
    return corpusforge.build(write("corpus.toml", LIGHT + settings), **options)


def test_the_example_builds_into_nested_tiers_with_its_papers():
    run("init", ".")
    assert "posts-precision" in run("build", "corpus.toml").stderr
    release = Path("output/example/releases/v1")
    tiers = [
        {row["id"] for row in rows(release / f"posts-{tier}.jsonl")}
        for tier in ("precision", "balanced", "recall", "unfiltered")
    ]
    assert tiers[0] <= tiers[1] <= tiers[2] <= tiers[3]
    assert (len(tiers[0]), len(tiers[3])) == (8, 11)
    listed = dict(line.split("  ")[::-1] for line in (release / "SHA256SUMS").read_text().splitlines())
    assert listed == {
        p.name: hashlib.sha256(p.read_bytes()).hexdigest() for p in release.iterdir() if p.name != "SHA256SUMS"
    }
    assert hashlib.sha256(Path("example-wiki.xml").read_bytes()).hexdigest() in (release / "datasheet.md").read_text()
    assert "Nothing has changed" in run("build", "corpus.toml").stderr
    write("corpus.toml", "# mine")
    assert "exists already" in run("init", ".", status=1).stderr


def test_no_file_of_a_release_has_an_address():
    text = f"== On 192.0.2.1 ==\n=1+1 from 2001:DB8:0:0:0:0:0:1, mail a.b@example.org. {signed('192.0.2.1')}"
    pages = [
        (3, "192.0.2.1", text, "wikitext", "<ip>192.0.2.1</ip>"),
        (3, "2001:DB8:0:0:0:0:0:1", f"Hi. {signed('Quill')}"),
    ]
    release = build(
        [*pages, (0, "A", "The host 192.0.2.1 is here. So {{gone}} it is.", "wikitext", "<ip>192.0.2.1</ip>")]
    ).path
    for path in release.iterdir():
        content = pandas.read_parquet(path).to_json() if path.suffix == ".parquet" else path.read_text()
        assert not any(secret in content for secret in ("192.0.2", "2001:DB8", "a.b@", str(Path.cwd()))), path
    first, second = rows(release / "posts-unfiltered.jsonl")
    assert first["page_title"] == f"User talk:{first['author']}"
    assert second["page_title"].partition(":")[2] in first["text"]
    assert second["author"] == "Quill"
    assert next(csv.DictReader((release / "posts-unfiltered.csv").open()))["text"] == "'" + first["text"]
    [one] = rows(release / "articles.jsonl")
    assert one["text"][one["gaps"][0]["offset"] :] == "it is."


def test_exclusions_hold_for_later_releases_and_are_not_published():
    first = build(invented_wiki(40))
    gone = rows(first.path / "posts-unfiltered.jsonl")[1]
    write("corpus.toml", LIGHT + f'[exclude]\nauthors = ["u2", "{gone["author"]}"]\nids = ["ocwiki-4"]')
    second = corpusforge.release("output/c")
    assert {row["author"] for row in rows(second.path / "posts-unfiltered.jsonl")} == {
        "U0",
        "U1",
        "U3",
        "U4",
        "U5",
        "U6",
    }
    assert 4 not in {row["page_id"] for row in rows(second.path / "sentences.jsonl")}
    assert gone["author"] not in (second.path / "datasheet.md").read_text()
    assert second.summary["changes"]["articles"] == {"added": 0, "removed": 1, "edited": 0}


def test_every_page_is_accounted_for():
    pages = [
        (0, "A", "Some prose here."),
        (0, "B", "#REDIRECT [[A]]"),
        (1, "A", "{}", "flow-board"),
        (2, "U", "x"),
        (0, "C", ""),
    ]
    [step, *_] = build(pages).summary["funnel"]
    assert step == {
        "records": "pages",
        "read": 5,
        "kept": 1,
        "dropped": dict.fromkeys(["redirect", "not wikitext", "other namespace", "no prose"], 1),
    }


def test_a_language_that_nobody_knows_gets_tiers_from_its_articles_or_a_notice():
    foreign = (1, "E", f"Could someone please translate this message for the community? {signed('Far')}")
    taught = build(invented_wiki(60) | {99: foreign}, lang="fur")
    assert taught.summary["tables"]["posts-balanced"]["languages"] == {"fur": 58}
    untaught = build([foreign], lang="lld", out="other")
    assert [name for name in untaught.summary["tables"] if name.startswith("posts")] == ["posts-unfiltered"]
    assert "No identifier knows lld" in untaught.summary["notices"][0]


def test_splits_are_disjoint_by_page():
    released = build(invented_wiki(200), "[splits]\nseed = 3")
    frame = pandas.read_parquet(released.path / "sentences.parquet")
    assert set(frame.split) == {"train", "dev", "test"}
    assert frame.groupby("page_id").split.nunique().max() == 1
    assert released.summary["leaks"] == {"by": "page", "groups": 0, "texts": 0}


def test_an_authors_label_spreads_and_adaptation_is_kept():
    released = build(invented_wiki(120), 'adapt = true\n[lid.authors]\nU3 = "upland"', lang="fur")
    found = rows(released.path / "posts-unfiltered.jsonl")
    assert {(row["author"] == "U3", row["author_label"]) for row in found} == {(True, "upland"), (False, None)}
    assert all("adapted" in row["layers"] for row in found)


def test_a_rebuild_does_only_what_changed_and_equals_a_fresh_build(monkeypatch):
    pages = invented_wiki(60)
    first = build(pages)
    read, real = [], extract.Extractor._read
    monkeypatch.setattr(extract.Extractor, "_read", lambda self, page: read.append(page.id) or real(self, page))
    del pages[2], pages[7]
    pages |= {1: (10, "Far", "{{{1}}} miles"), 4: (0, "Moved", pages[6][2]), 70: (1, "New", f"Kra vzo. {signed('N')}")}
    second = build(pages)
    assert read == [1, 4, 10, 20, 30, 40, 50, 70]
    assert second.summary["changes"]["posts"] == {"added": 1, "removed": 2, "edited": 0}
    fresh = build(pages, out=twin("output/c", "fresh"))
    assert data_files(second.path) == data_files(fresh.path) != data_files(first.path)


def test_a_new_dump_of_the_same_corpus_makes_no_release_and_posts_keep_their_tiers():
    pages = invented_wiki(60)
    before = build(pages, lang="fur")
    assert not build(pages | {90: (2, "U", "A user page.")}, lang="fur").is_new
    english = {n: (0, f"E{n}", text) for n, text in enumerate(invented(2, "the and of it was", 200), 100)}
    after = build({n: page for n, page in pages.items() if page[0]} | english, lang="fur")
    assert rows(after.path / "posts-unfiltered.jsonl") == rows(before.path / "posts-unfiltered.jsonl")
    refitted = corpusforge.build("corpus.toml", refit=True)
    assert rows(refitted.path / "posts-unfiltered.jsonl") != rows(before.path / "posts-unfiltered.jsonl")


def test_builds_killed_at_twenty_moments_end_in_the_same_release():
    write_dump(
        "wiki.xml",
        invented_wiki(60) | {n: (0, f"P{n}", "\n\n".join(invented(n, NORTH, 4, 400))) for n in range(100, 330)},
    )
    write("corpus.toml", LIGHT)
    with open_store(Path("empty"), create=True):
        pass
    started = time.monotonic()
    run("build", "corpus.toml", "--out", shutil.copytree("empty", "whole"))
    duration, rng, killed = time.monotonic() - started, random.Random(0), 0
    for attempt in range(20):
        folder = shutil.copytree("empty", f"try{attempt}")
        process = subprocess.Popen([*COMMAND, "build", "corpus.toml", "--out", folder], stderr=subprocess.DEVNULL)
        time.sleep(rng.uniform(0.05, 0.9) * duration)
        process.kill()
        was_killed = process.wait() == -signal.SIGKILL
        killed += was_killed
        duration *= 1 if was_killed else 0.8  # The machine was busier when the first build was timed.
        resumed = corpusforge.build("corpus.toml", out=folder).path
        assert (resumed / "SHA256SUMS").read_text() == Path("whole/releases/v1/SHA256SUMS").read_text()
        assert [path.name for path in resumed.parent.iterdir()] == ["v1"]
    assert killed >= 5


@pytest.mark.parametrize("room", [150_000, 600_000])
def test_a_full_disk_gives_a_clear_error_and_a_sound_store(room):
    write_dump("wiki.xml", invented_wiki(1200))
    write("corpus.toml", LIGHT)
    failed = run(
        "build", "corpus.toml", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert "Free some space" in failed.stderr
    with closing(sqlite3.connect("output/c/corpus.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert "did not finish" in run("release", "output/c", status=1).stderr
    assert corpusforge.build("corpus.toml").summary["tables"]["articles"]["messages"] == 599


def test_a_lock_keeps_two_runs_apart():
    build([(0, "A", "Some prose here.")])
    with open_store(Path("output/c")):
        assert "Another run is working" in run("build", "corpus.toml", status=1).stderr


def test_a_store_refuses_another_wiki_and_a_newer_format():
    build([(0, "A", "Some prose here.")])
    with pytest.raises(CorpusforgeError, match="holds a corpus of ocwiki"):
        corpusforge.build(write("other.xml", dump_xml([], "fur")), out="output/c")
    with closing(sqlite3.connect("output/c/corpus.db")) as database:
        database.execute("PRAGMA user_version=99")
    with pytest.raises(CorpusforgeError, match="newer corpusforge"):
        corpusforge.release("output/c")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('source = "a"\n[wiki]\nheading = true', 'Did you mean "wiki.headings"'),
        ('source = "a"\ntitle = "T"', 'Did you mean "release.title"'),
        ('source = "a"\nlang = "occitan"', "no language code"),
        ('source = "a"\n[splits]\ndev = 10', "add up to 1"),
        ("source = “a”", "line 1.*straight quotes"),
    ],
)
def test_a_wrong_recipe_says_what_is_right(settings, message):
    with pytest.raises(CorpusforgeError, match=message):
        corpusforge.build(write("corpus.toml", settings))


def test_search_filters_by_tier_author_and_tag():
    french = f"Le pont est très ancien, je pense, et il faut le dire. {signed('Marl')}"
    build(
        [(1, "A", f"Lo pont vièlh a 12 arcas e los ponts nòus n'an pas. {signed('Quill')}\n:{french}")],
        '[tagger]\ntexts = "posts"',
    )

    def found(query, **filters):
        return [(row["author"], row["match"]) for row in corpusforge.search("output/c", query, **filters)]

    assert found("PONT") == [("Quill", "pont"), ("Marl", "pont")]
    assert found("pont*", tier="precision") == [("Quill", "pont"), ("Quill", "ponts")]
    assert found("pont", author="marl") == [("Marl", "pont")]
    assert found(r"\w+", regex=True, tag="num") == [("Quill", "12")]
    assert rows(run("search", "corpus.toml", "arcas"))[0]["left"] == "Lo pont vièlh a 12 "


def test_the_report_shows_a_script_as_text(browser):
    attack = "<script>document.title = 'run'</script><img src=x onerror=alert(1)>"
    release = build([(1, "A", f"Aquò es un exemple de còdi que cal pas executar: {attack} òc. {signed('Quill')}")]).path
    page, requests = browser(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((release / "report.html").absolute().as_uri())
    assert attack in page.inner_text("body")
    assert (page.title(), len(requests)) == ("c: a corpus of posts and articles, v1", 1)
