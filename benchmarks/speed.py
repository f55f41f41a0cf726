"""Time every feature but `build` at a tiny size, the usual one and ten times that, beside its peer where it has one.

usage: uv run --group bench python benchmarks/speed.py [NAME...]     (the names are the functions below)

The last column is the peer's time divided by ours: CPU time, unless the job says wall.
"""

import bz2
import csv
import json
import random
import sys
from functools import partial
from pathlib import Path

import numpy as np
from harness import (
    CORPUSFORGE,
    DATA,
    SPEED_HEADING,
    bot_made,
    call,
    command,
    dump,
    free_port,
    labelled,
    lines,
    main,
    python,
    repeated,
    report,
    tweets,
)
from mediawiki import MediaWiki

import corpusforge
from corpusforge.sources.wiki.dump import Dump

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/example-wiki.xml"
SIZES = (10, 10_000, 100_000)
DRAIN = "import corpusforge, collections; collections.deque(corpusforge.{}, 0)"


def start():
    bare = python("import typer, rich, pydantic", repeat=9)
    report("`--help`", command(*CORPUSFORGE, "--help", repeat=9), "import typer, rich, pydantic", bare)
    for name, arguments in {
        "talk": [EXAMPLE, "--workers", 1],
        "tokenize": [lines(10), "--lang", "oc"],
        "init": ["new"],
    }.items():
        report(f"`{name}`, tiny", command(*CORPUSFORGE, name, *arguments, repeat=9), "the same", bare)


def talk():
    peer = (
        "import bz2, mwxml, mwparserfromhell as m\n"
        "for p in mwxml.Dump.from_file(bz2.open({!r})):\n for r in p: m.parse(r.text).strip_code()"
    )
    for times in (1, 10):
        source = repeated("dewiki", times)
        ours = command(*CORPUSFORGE, "talk", source, "--workers", 1, repeat=3)
        report(f"`talk`, dewiki sample x{times}", ours, "mwxml + strip_code", python(peer.format(source), repeat=2))
    report("`talk`, chwiki's history, 97 MB", command(*CORPUSFORGE, "talk", dump("chwiki"), "--workers", 1))
    report("`talk()` in Python, x10", python(DRAIN.format(f"talk({source!r})")))


def articles():
    extractor = [Path(sys.executable).with_name("wikiextractor"), "--json", "--processes", 1, "-q", "-o", "extracted"]
    sources = {"furwiki": dump("furwiki"), "bot-made wiki": bot_made(8000), "furwiki x10": repeated("furwiki", 10)}
    for name, source in sources.items():
        ours = command(*CORPUSFORGE, "articles", source, "--workers", 1, repeat=3)
        report(
            f"`articles`, {name}",
            ours,
            "wikiextractor --no-templates",
            command(*extractor, "--no-templates", source, repeat=2),
        )
        report("the same", ours, "wikiextractor", command(*extractor, source))
    two = command(*CORPUSFORGE, "articles", source, "--workers", 2, repeat=3)
    report("`articles`, x10, two workers (wall)", two, "one worker", ours, "wall")
    report("`articles()` in Python, x10", python(DRAIN.format(f"articles({source!r})")))


def lua():
    """MediaWiki has its pages imported beforehand, and renders them all in one process."""
    source = DATA / "wiki/lua/lua.xml.bz2"
    pages = [page.text for run in Dump(source).runs("") for page in run.pages() if page.namespace == 0]
    Path("pages.json").write_text(json.dumps(pages))
    Path("lua.xml").write_bytes(bz2.decompress(source.read_bytes()))
    theirs = command(*MediaWiki("mediawiki", "lua.xml").command("parse"), "pages.json", repeat=3)
    ours = command(*CORPUSFORGE, "articles", source, "--workers", 1, repeat=3)
    report("`articles`, pages that call Lua", ours, "MediaWiki", theirs)


def lid():
    import heliport
    import py3langid
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    train, dev = DATA / "lid/itdi-train.tsv.gz", [text for _, text in labelled("itdi-dev.tsv")]
    labels, texts = zip(*labelled("itdi-train.tsv.gz"), strict=True)
    svm = call(
        lambda: (
            make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(1, 4)), LinearSVC())
            .fit(texts, labels)
            .predict(dev)
        )
    )
    ours = call(
        lambda: list(corpusforge.lid_predict(dev, model=corpusforge.lid_train(train, "itdi.model"), adapt=True))
    )
    report("`lid_train()` and adaptive `lid_predict()`, ITDI", ours, "TF-IDF + LinearSVC", svm)
    heli, texts = heliport.Identifier(), list(texts[:30_000])
    own = call(lambda: (heli.par_identify_with_score(texts), list(map(py3langid.classify, texts))), repeat=2)
    report(
        "`lid_predict()`, 30,000 lines",
        call(lambda: list(corpusforge.lid_predict(texts)), repeat=2),
        "its identifiers alone",
        own,
    )
    for size in SIZES:
        report(f"`lid predict`, {size:,} lines", command(*CORPUSFORGE, "lid", "predict", lines(size)))
    alone = command(*CORPUSFORGE, "lid", "predict", lines(10), "--identifier", "py3langid")
    report("`lid predict --identifier py3langid`, 10 lines", alone)
    for option in ("--adapt", "--words"):
        report(
            f"`lid predict {option}`, 100,000 lines", command(*CORPUSFORGE, "lid", "predict", lines(100_000), option)
        )


def tokens():
    from nltk.tokenize import TweetTokenizer

    from corpusforge.nlp.tagging.tokenizer import Tokenizer
    from corpusforge.nlp.text.conventions import conventions

    texts = Path(lines(10_000)).read_text("utf-8").splitlines()
    nltk = call(lambda: list(map(TweetTokenizer().tokenize, texts)), 3)
    report(
        "Tokenising 10,000 lines, cold",
        call(lambda: list(map(Tokenizer(conventions("ita")), texts)), 3),
        "NLTK's TweetTokenizer",
        nltk,
    )
    train = DATA / "ud/en-ud-tweet-train.conllu"
    report("`tag train`, Tweebank", command(*CORPUSFORGE, "tag", "train", train, "-o", "en.model"))
    for size in SIZES:
        report(f"`tweets`, {size:,}", command(*CORPUSFORGE, "tweets", tweets(size)))
        report(f"`tokenize`, {size:,} tweets", command(*CORPUSFORGE, "tokenize", tweets(size), "--lang", "no"))
        report(
            f"`tag predict`, {size:,} tweets",
            command(*CORPUSFORGE, "tag", "predict", tweets(size), "--model", "en.model"),
        )
    report("`tokenize()` in Python, 100,000 tweets", python(DRAIN.format(f"tokenize({tweets(size)!r}, 'no')")))


def million():
    report("`lid predict`, a million lines", command(*CORPUSFORGE, "lid", "predict", lines(10**6)))
    report("`tweets`, a million", command(*CORPUSFORGE, "tweets", tweets(10**6)))
    report("`tokenize`, a million tweets", command(*CORPUSFORGE, "tokenize", tweets(10**6), "--lang", "no"))


def agreement():
    from sklearn.metrics import cohen_kappa_score

    rng = np.random.default_rng(0)
    first = rng.integers(17, size=(50_000, 20))
    second = np.where(rng.random(first.shape) < 0.9, first, rng.integers(17, size=first.shape))

    def loop():
        for rows in rng.integers(5000, size=(1000, 5000)):
            cohen_kappa_score(first[rows].ravel(), second[rows].ravel())

    for texts in (5, 5000, 50_000):
        with Path("labels.csv").open("w") as file:
            csv.writer(file).writerows(
                [
                    ("item", "text_id", "A", "B"),
                    *((n, n // 20, first.flat[n], second.flat[n]) for n in range(20 * texts)),
                ]
            )
        report(f"`agreement`, {20 * texts:,} tokens", command(*CORPUSFORGE, "agreement", "labels.csv", "--json"))
        if texts == 5000:
            from corpusforge.annotation.agreement import Rated, measure

            rated = [
                Rated({"A": str(first.flat[n]), "B": str(second.flat[n])}, str(n // 20), "") for n in range(20 * texts)
            ]
            report(
                "Kappa with 1,000 resamples, 100,000 tokens",
                call(partial(measure, rated, []), 2),
                "a loop over scikit-learn",
                call(loop),
            )
    crowd = np.where(rng.random((50, 200)) < 0.7, rng.integers(5, size=(50, 1)), rng.integers(5, size=(50, 200)))
    with Path("crowd.csv").open("w") as file:
        csv.writer(file).writerows([["item", *(f"A{n}" for n in range(200))], *np.column_stack([range(50), crowd])])
    report("`agreement`, 200 annotators of 50 items", command(*CORPUSFORGE, "agreement", "crowd.csv", "--json"))


def annotate():
    import httpx

    from corpusforge.annotation.server import LocalServer

    settings = f'annotators = ["a"]\nsize = 5000\ntier = "unfiltered"\nmax_tokens = 30\nport = {free_port()}'
    Path("round.toml").write_text(f'name = "round"\nsource = "{tweets(15_000)}"\n[annotation]\n{settings}')
    report("`build`, 15,000 tweets", command(*CORPUSFORGE, "build", "round.toml"))
    corpusforge.annotate_up("round.toml")
    try:
        server = LocalServer(Path("output/round"))
        headers = {"Authorization": f"Token {server.state['token']}"}

        def ask(method, path, **request):
            return httpx.request(method, server.url + path, headers=headers, timeout=900, **request).json()

        ours = command(*CORPUSFORGE, "annotate", "push", "round.toml")
        pushed = ask("GET", "/api/tasks/", params={"project": 1, "page_size": 5000, "fields": "all"})["tasks"]
        tasks = [
            {"data": task["data"], "predictions": [{"result": task["predictions"][0]["result"]}]} for task in pushed
        ]
        bare = ask(
            "POST",
            "/api/projects/",
            json={"title": "bare", "label_config": ask("GET", "/api/projects/1/")["label_config"]},
        )
        importing = call(lambda: ask("POST", f"/api/projects/{bare['id']}/import", json=tasks))
        report(f"`annotate push`, {len(tasks):,} items (wall)", ours, "a bare import", importing, "wall")
        owner = next(user["id"] for user in ask("GET", "/api/users/") if user["email"] == "a@example.org")
        for span in (span for task in tasks for span in task["predictions"][0]["result"]):
            span["value"]["labels"] = ["NOUN"]
        done = [
            task | {"annotations": [{"completed_by": owner, "result": task["predictions"][0]["result"]}]}
            for task in tasks
        ]
        ask("POST", "/api/projects/1/import", json=done)
        exporting = call(lambda: ask("GET", "/api/projects/1/export?exportType=JSON&download_all_tasks=true"))
        report(
            "`annotate pull` (wall)",
            command(*CORPUSFORGE, "annotate", "pull", "round.toml"),
            "a bare export",
            exporting,
            "wall",
        )
    finally:
        corpusforge.annotate_down("round.toml")


def atlas():
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    from corpusforge.atlas.distances import compare_words, site_distances
    from corpusforge.atlas.tables import read_words

    words, sites = DATA / "dialects/dutch-words.csv", DATA / "dialects/dutch-sites.kml"
    table = read_words(words)
    columns = list(zip(*table.cells, strict=True))
    bare = call(lambda: [cdist(column, column, scorer=Levenshtein.normalized_distance).shape for column in columns], 2)
    report(
        "Distances, 613 sites and 562 words",
        call(lambda: site_distances(table.sites, compare_words(table)), 2),
        "rapidfuzz's cdist per word",
        bare,
    )
    for name, count in ("10 sites", 10), ("613 sites", 613), ("2,000 sites", 2000):
        rows = [[f"s{n}", *random.Random(n).choice(table.cells)] for n in range(count)]
        with Path("words.csv").open("w") as file:
            csv.writer(file).writerows([["site", *table.words], *rows])
        report(f"`atlas distances`, {name}", command(*CORPUSFORGE, "atlas", "distances", "words.csv", "-o", "d.csv"))
    report("`atlas map`, 613 sites", command(*CORPUSFORGE, "atlas", "map", words, "--sites", sites, "-o", "maps"))


if __name__ == "__main__":
    jobs = [start, talk, articles, lua, lid, tokens, million, agreement, annotate, atlas]
    main({job.__name__: job for job in jobs}, SPEED_HEADING)
