"""Score every feature on the public data in ../shared, through the command line or the Python functions.

usage: uv run python benchmarks/accuracy.py [NAME...]     (the names are the functions below)

Each function yields (what, figure, least acceptable figure); tests/test_targets.py checks the last two.
"""

import csv
import json
import os
import random
import re
import runpy
import subprocess
import sys
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from statistics import harmonic_mean, mean
from xml.sax.saxutils import escape

import numpy as np
from harness import CORPUSFORGE, DATA, SCORING, dump, labelled, main
from parallel_accuracy import mining, mining_with_labse, translation
from tagging_accuracy import adapted_tags, few_trees, full_models, lemmas, more_untagged_text, rounds, tags
from varieties_accuracy import (
    accents,
    cognates,
    editing_listeners,
    intelligibility,
    recurrent_listeners,
    spelled_cognates,
    taught_cognates,
)

import corpusforge
from corpusforge.api.corpus import opened
from corpusforge.nlp.tagging.conllu import read_conllu
from corpusforge.sources.wiki.dump import Dump
from corpusforge.support.scores import confusion_of, label_scores
from corpusforge.support.tables.write import write_table
from corpusforge.wikitext.origins import Origin

LABELS = Path(__file__).resolve().parents[1] / "tests/data"


def scored(script, *arguments):
    """The numbers in the last line that one of the shared scorers prints."""
    environment = os.environ | {"CORPUSFORGE": CORPUSFORGE[0]}
    done = subprocess.run(
        [sys.executable, SCORING / script, *arguments], capture_output=True, text=True, env=environment
    )
    return [float(number) for number in re.findall(r"(?<!\w)\d[\d.]*", done.stdout.splitlines()[-1])]


def shared_scorer(name):
    return runpy.run_path(str(SCORING / f"{name}.py"))


def f1(pairs, label):
    return label_scores(confusion_of(pairs))["labels"][label]["f1"]


def cases():
    for name in ("talk", "wikitext", "tokens", "scripts"):
        right, total = scored("cases.py", DATA.parent / f"cases/{name}.jsonl")
        yield f"Cases right, {name}", right / total, 1


def talk():
    floors = {"en": (0.995, 0.984), "fr": (0.99, 0.972), "pl": (0.99, 0.972), "ar": (0.988, 0.995)}
    for wiki, (least_f1, least_parents) in floors.items():
        write_table(Path("posts.jsonl"), corpusforge.talk(DATA / f"wiki/talk/{wiki}wiki-talk.xml.bz2"))
        *_, score, parents = scored("talk.py", DATA / f"wiki/talk/{wiki}wiki-talk.gold.jsonl", "posts.jsonl")
        yield f"Posts, F1, {wiki}wiki", score, least_f1
        yield f"Parents, {wiki}wiki", parents, least_parents


def signatures():
    by_language = {}
    for line in (DATA / "wiki/signatures.tsv").read_text("utf-8").split("\n")[1:-1]:
        code, moment, written = line.split("\t")
        by_language.setdefault(code, {})[moment[:16]] = written.replace("\\t", "\t")
    names, right = json.loads((DATA / "wiki/namespace-aliases.json").read_bytes()), 0
    for code, dates in by_language.items():
        users = [names[code]["user"]["name"], *names[code]["user"]["aliases"]]
        text = "\n".join(f"Text. [[{users[-n % len(users)]}:Quill|Q]] {date}" for n, date in enumerate(dates.values()))
        revision = f"<id>1</id><timestamp>T</timestamp><text>{escape(text)}</text>"
        page = f"<title>T</title><ns>1</ns><id>1</id><revision>{revision}</revision>"
        Path("one.xml").write_text(f'<mediawiki xml:lang="{code}"><page>{page}</page></mediawiki>', "utf-8")
        found = [(post.author, (post.timestamp or "")[:16], post.text) for post in corpusforge.talk("one.xml")]
        right += found == [("Quill", moment, "Text.") for moment in dates]
    yield f"Languages whose signatures are read, of {len(by_language)}", right / len(by_language), 0.993


def has_signed_time(post):
    return bool(post.timestamp) and (post.timestamp != post.added_at or post.author_source == "signature")


def history():
    for wiki, least_signed, least_unsigned in ("chwiki", 0.955, 0.99), ("aawiki", 0.94, 0.99):
        posts = list(corpusforge.talk(dump(f"{wiki}*history")))
        signed = [post for post in posts if has_signed_time(post) and not post.flag]
        unsigned = [post for post in posts if not has_signed_time(post) and post.author_source != "signature"]
        agree = (bool(post.added_at) and Origin(None, post.added_at).is_at(post.timestamp) for post in signed)
        yield f"Signed posts added within three minutes, {wiki}, of {len(signed)}", mean(agree), least_signed
        found = mean(bool(post.added_by) for post in unsigned)
        yield f"Unsigned posts with `added_by`, {wiki}, of {len(unsigned)}", found, least_unsigned


def timestamps():
    """Dated posts, against the zones that follow a time and a year on pages that can hold posts."""
    zone, real = re.compile(r"\((?:UTC|[CE]ES?T)\)"), re.compile(r"(?=[^()\n]*\d[:.]\d\d)[^()\n]*20\d\d[^()\n]*$")
    for wiki in ("furwiki", "ltgwiki", "dewiki", "chwiki"):
        pages = (page for run in Dump(dump(wiki)).runs("") for page in run.pages())
        texts = [page.text for page in pages if page.namespace % 2 or page.namespace in (4, 12)]
        total = sum(
            bool(real.search(text[max(mark.start() - 50, 0) : mark.start()]))
            for text in texts
            for mark in zone.finditer(text)
        )
        dated = sum(map(has_signed_time, corpusforge.talk(dump(wiki))))
        yield f"Timestamps that became a post's, {wiki}, of {total:,}", dated / total, 0.987


def prose():
    for wiki, most in ("furwiki", 0.35), ("ltgwiki", 0.2):
        write_table(Path("articles.jsonl"), corpusforge.articles(dump(wiki)))
        damaged, stray = scored("prose.py", DATA / f"wiki/prose/{wiki}.gold.jsonl", "articles.jsonl")
        yield f"Paragraphs word for word, {wiki}", 1 - damaged / 100, 1 - most / 100
        yield f"Words that belong, {wiki}", 1 - stray / 100, 0.997
    write_table(Path("articles.jsonl"), corpusforge.articles(DATA / "wiki/lua/lua.xml.bz2"))
    damaged, stray = scored("prose.py", DATA / "wiki/lua/lua.gold.jsonl", "articles.jsonl")
    yield "Paragraphs that call Lua, word for word", 1 - damaged / 100, 0.99
    yield "their words that belong", 1 - stray / 100, 0.997


def identified(pairs, **options):
    pairs = random.Random(0).sample(pairs, len(pairs))
    found = corpusforge.lid_predict([text for _, text in pairs], **options)
    return [(label, row["lang"]) for (label, _), row in zip(pairs, found, strict=True)]


def languages():
    occitan = [("oci", text) for _, text in labelled("occitan.tsv")] + labelled("neighbours.tsv")
    yield "Occitan F1", f1(identified(occitan), "oci"), 0.97
    yield "Occitan F1, --adapt", f1(identified(occitan, adapt=True), "oci"), 0.985
    five = [(label, " ".join(text.split()[:5])) for label, text in occitan]
    yield "Occitan F1, --adapt, five words", f1(identified(five, adapt=True), "oci"), 0.974
    mixed = [(label.lower(), text) for label, text in labelled("itdi-dev.tsv")] + labelled("neighbours.tsv")
    yield "Friulian F1, --wiki", f1(identified(mixed, wikis=[dump("furwiki")]), "fur"), 0.989
    model = corpusforge.lid_train(DATA / "lid/itdi-train.tsv.gz")
    for adapt, least in (False, 0.85), (True, 0.973):
        pairs = [pair for pair in identified(labelled("itdi-dev.tsv"), model=model, adapt=adapt) if pair[0] != "PMS"]
        yield f"ITDI dev, weighted F1{', --adapt' * adapt}", label_scores(confusion_of(pairs))["weighted_f1"], least
    two = identified([pair for pair in labelled("itdi-dev.tsv") if pair[0] in ("FUR", "SCN")], model=model, adapt=True)
    yield "the same, on a batch with two of the eight labels", label_scores(confusion_of(two))["weighted_f1"], 0.994
    model = corpusforge.lid_train(DATA / "lid/nordial-train.jsonl")
    yield (
        "NorDial dev, macro F1",
        corpusforge.lid_evaluate(DATA / "lid/nordial-dev.jsonl", model=model)["macro_f1"],
        0.67,
    )


def national_varieties():
    train, dev = (DATA / f"varieties/dialect-id/dslcc-{part}.tsv" for part in ("train", "dev"))
    model = corpusforge.lid_train(train)
    yield "DSLCC dev, macro F1", corpusforge.lid_evaluate(dev, model=model)["macro_f1"], 0.878


def minority_f1(texts, language):
    """Texts are lists of (word, label, what follows it). Words without a language do not count."""
    pairs = []
    joined = ["".join(word + after for word, _, after in text) for text in texts]
    for text, row in zip(texts, corpusforge.lid_predict(joined, words=True), strict=True):
        start = 0
        for word, label, after in text:
            inside = (
                span["lang"] for span in row["spans"] if span["start"] < start + len(word) and span["end"] > start
            )
            pairs += [(label, next(inside, "und"))] * (label not in (None, "nolg"))
            start += len(word + after)
    return f1(pairs, language)


def words():
    lines = [line.split("\t") for line in (DATA / "lid/corsican-french-words.tsv").read_text("utf-8").splitlines()]
    texts = [[(word.lstrip("*"), label, " ") for word, label in lines[at : at + 40]] for at in range(0, len(lines), 40)]
    yield "French words in Corsican, F1", minority_f1(texts, "fra"), 0.91
    yield "the same, on the two thirds not used for settings", minority_f1(texts[len(texts) // 3 :], "fra"), 0.925
    codes = {"Lang=en": "eng", "Lang=ga": "gle"}
    texts = [
        [
            (row[1], next((codes[x] for x in row[9].split("|") if x in codes), None), " " * ("=No" not in row[9]))
            for row in block.words
        ]
        for block in read_conllu(DATA / "ud/ga_twittirish-ud-dev.conllu")
    ]
    yield "English words in Irish, F1", minority_f1(texts, "eng"), 0.815
    yield "the same, on the half not used for settings", minority_f1(texts[1::2], "eng"), 0.81


def tiers():
    for language, floors in {
        "fur": (0.985, 0.69, 0.985, 0.95, 0.96, 0.98, 0.975),
        "ltg": (0.98, 0.77, 0.95, 0.98, 0.855, 0.98, 0.975),
    }.items():
        wiki = f"{language}wiki"
        with (LABELS / f"{wiki}-model-labelled.tsv").open() as file:
            gold = {row["id"]: language in row["languages"].split() for row in csv.DictReader(file, delimiter="\t")}
        with opened(corpusforge.build(dump(wiki)).path.parents[1], None) as corpus:
            rows = [{"id": one.own.id, "tiers": one.shown.tiers} for one in corpus.rows("posts") if one.own.id in gold]
        assert len(rows) >= 0.97 * len(gold), "the cleaner changed many texts, and with them their ids"
        scores = {
            tier: label_scores(confusion_of((gold[row["id"]], tier in row["tiers"]) for row in rows))["labels"][True]
            for tier in ("precision", "balanced", "recall")
        }
        wanted = [(tier, measure) for tier in scores for measure in ("precision", "recall")] + [("balanced", "f1")]
        for (tier, measure), least in zip(wanted, floors, strict=True):
            yield f"{wiki}, `{tier}` tier, {measure}", scores[tier][measure], least


def sentences():
    """200 random sentences of each wiki, without repeats but otherwise unfiltered, each labelled as whole or not."""
    for wiki, least_whole, least_kept in ("furwiki", 0.965, 0.925), ("ltgwiki", 0.96, 0.975):
        with (LABELS / f"{wiki}-sentences-model-labelled.tsv").open() as file:
            gold = {row["id"]: row["is_sentence"] == "yes" for row in csv.DictReader(file, delimiter="\t")}
        with (corpusforge.build(dump(wiki)).path / "sentences.jsonl").open("rb") as file:
            released = {json.loads(line)["id"] for line in file}
        scores = label_scores(confusion_of((is_whole, id_ in released) for id_, is_whole in gold.items()))
        yield f"Released sentences that are whole, {wiki}", scores["labels"][True]["precision"], least_whole
        yield f"Whole sentences that are released, {wiki}", scores["labels"][True]["recall"], least_kept


def near_duplicates():
    """Of the sentences that are 90% like an earlier one when all pairs are compared, the share that is found."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import cdist

    from corpusforge.model.options import SentenceOptions, WikiOptions
    from corpusforge.nlp.text.article_sentences import SentenceMaker
    from corpusforge.nlp.text.conventions import conventions
    from corpusforge.sources.wiki.streams import PageCounts, articles_of
    from corpusforge.store.repeats import dropped_among
    from corpusforge.support.running import Runner

    options = SentenceOptions()
    for wiki, least in ("furwiki", 0.95), ("ltgwiki", 0.88):
        split = SentenceMaker(conventions(Dump(dump(wiki)).site.language), options)
        found = [
            (one.text, page.title)
            for page in articles_of(Dump(dump(wiki)), WikiOptions(), Runner(), PageCounts())
            for one in split(page)
            if not one.dropped
        ]
        reasons = dropped_among(*zip(*found, strict=True), options)
        compared = [
            text.lower() for (text, _), why in zip(found, reasons, strict=True) if why in (None, "near duplicate")
        ]
        repeats = 0
        for start in range(0, len(compared), 1000):
            alike = cdist(
                compared[start : start + 1000], compared[: start + 1000], scorer=ratio, score_cutoff=90, workers=-1
            )
            repeats += np.tril(alike, start - 1).any(axis=1).sum()
        yield f"Near duplicates found, {wiki}", reasons.count("near duplicate") / repeats, least


def tour():
    score = shared_scorer("tour")["score"]
    scores = [score(CORPUSFORGE[0], path) for path in sorted((DATA / "wiki/tour").glob("*.bz2"))]
    f1s = [harmonic_mean(one["balanced"]) for one in scores]
    purities, recalls = zip(*(one["precision"] for one in scores), strict=True)
    wide_purities, wide_recalls = zip(*(one["recall"] for one in scores), strict=True)
    yield "Ten wikis, `balanced` F1, mean", mean(f1s), 0.96
    yield "the same, lowest", min(f1s), 0.79
    yield "Ten wikis, `precision` tier's precision, lowest", min(purities), 0.97
    yield "its recall, mean", mean(recalls), 0.865
    yield "Ten wikis, `recall` tier's recall, lowest", min(wide_recalls), 0.98
    yield "its precision, mean", mean(wide_purities), 0.748


def own_language():
    """How much of a corpus that is all in the target language each tier keeps."""

    def built(rows, language):
        write_table(Path(f"{language}.jsonl"), rows)
        return list(lines(corpusforge.build(f"{language}.jsonl", lang=language).path / "tweets-unfiltered.jsonl"))

    def lines(path):
        return map(json.loads, path.read_bytes().splitlines())

    tweets = [*lines(DATA / "lid/nordial-train.jsonl"), *lines(DATA / "lid/nordial-dev.jsonl")]
    rows = built(({"text": row["text"], "variety": row["variety"]} for row in tweets), "no")
    for variety, least in {"bokmål": 0.99, "nynorsk": 0.985, "dialectal": 0.985, "mixed": 0.95}.items():
        share = mean("balanced" in row["tiers"] for row in rows if row["variety"] == variety)
        yield f"NorDial's {variety} tweets in `balanced`", share, least
    for language, least in {"fi": 0.975, "tr": 0.975, "ru": 0.945, "he": 0.985, "hi": 0.99}.items():
        gold = (tokens for row in lines(DATA / f"segments/{language}.jsonl") for tokens in row["gold"])
        rows = built(({"text": " ".join(tokens)} for tokens in gold), language)
        yield f"Sentences in `precision`, {language}", mean("precision" in row["tiers"] for row in rows), least


def segments():
    floors = {
        "fi": (99.5, 98), "he": (99.2, 99), "hi": (99.5, 99), "hy": (99.5, 96), "ru": (98.8, 99), "th": (76.5, 58.5),
        "tr": (99.4, 99.2), "zh": (78.1, 99.2),
    }  # fmt: skip
    with redirect_stdout(None):
        scores = shared_scorer("segments")["main"](CORPUSFORGE[0], DATA / "segments")
    for language, figures in scores.items():
        for what, figure, least in zip(("Token", "Sentence break"), figures, floors[language], strict=True):
            yield f"{what} F1, {language}", figure / 100, round(least / 100, 3)


def tokens():
    def spans(forms):
        ends = [0]
        for form in forms:
            ends.append(ends[-1] + len("".join(form.split())))
        return set(pairwise(ends))

    files = {
        "en-ud-tweet-test": 0.989,
        "it_twittiro-ud-test": 0.997,
        "oc_ttb-ud-test": 0.995,
        "ga_twittirish-ud-dev": 0.991,
    }
    for name, least in files.items():
        blocks = list(read_conllu(DATA / f"ud/{name}.conllu"))
        found = corpusforge.tokenize([block.meta["text"] for block in blocks], name[:2])
        pairs = [
            (spans(form for form, _ in block.surface()), spans(t["form"] for t in row["tokens"]))
            for block, row in zip(blocks, found, strict=True)
        ]
        yield f"Token F1, {name}", 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs), least


def interpolation():
    """The score is a site's likeness to Aalsmeer in the odd words; the covariate comes from the even ones."""
    from corpusforge.atlas.distances import compare_words, mean_distances
    from corpusforge.atlas.performance import interpolate
    from corpusforge.atlas.sites import read_region
    from corpusforge.atlas.tables import read_words

    table = read_words(DATA / "dialects/dutch-words.csv")
    compared, region = compare_words(table), read_region(DATA / "dialects/dutch-sites.kml", table.sites[1:])
    scores = 100 * (1 - mean_distances(compared[1::2])[0, 1:])
    for row in interpolate(region, scores, mean_distances(compared[::2])[1:, 1:], Path("maps")):
        yield f"RMSE, {row['method']}", row["rmse"], None


TARGETS = [
    cases,
    talk,
    signatures,
    timestamps,
    history,
    prose,
    languages,
    national_varieties,
    words,
    tiers,
    sentences,
    near_duplicates,
    tour,
    own_language,
    segments,
    tokens,
    tags,
    adapted_tags,
    lemmas,
    mining,
    translation,
    cognates,
    intelligibility,
    editing_listeners,
]

SLOW = [
    more_untagged_text,
    full_models,
    rounds,
    interpolation,
    mining_with_labse,
    spelled_cognates,
    taught_cognates,
    recurrent_listeners,
    accents,
]
"""Too slow for the tests."""

if __name__ == "__main__":

    def printed(job):
        return lambda: [
            print(f"| {what} | {figure:.4f} | {least or ''} |", flush=True) for what, figure, least in job()
        ]

    main(
        {job.__name__: printed(job) for job in [*TARGETS, few_trees, *SLOW]},
        "| What | Measured | Floor |\n|---|--:|--:|",
    )
