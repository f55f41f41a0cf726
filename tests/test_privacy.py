"""What is written for others holds nothing that leads to a person."""

import json
import random
import string
from collections import Counter
from pathlib import Path

import pytest
from helpers import NORTH, everything_in, invented, rows, run, settle_round, signed, write, write_dump, write_lines

import corpusforge

LIGHT = '[lid]\nidentifiers = "py3langid"\n'


def build_tweets(tweets, settings=""):
    write_lines("t.jsonl", tweets)
    return corpusforge.build(write("corpus.toml", f'name = "c"\nsource = "t.jsonl"\n{LIGHT}{settings}')).path


def test_a_value_is_released_only_if_five_authors_share_it(caplog):
    tweets = [
        {"author": f"a{n % 30}", "text": f"Tweet {n}", "navn": f"Ola Nordmann {n % 30}", "from": f"real{n % 15}"}
        | {"variety": "rare" if n % 30 == 0 else "north" if n % 2 else "south", "age": 20 + n % 2 if n else ""}
        | {"til": "a17" if n % 2 else "+47 912 34 567", "when": "2021-03-04 09:15:07"}
        for n in range(300)
    ]
    found = rows(build_tweets(tweets) / "tweets-unfiltered.jsonl")
    assert {(row["variety"], row["age"]) for row in found} == {("north", 21), ("south", 20), (None, 20), (None, None)}
    assert "Columns held back: navn, from, til, when. Rare values left empty in variety: 10." in caplog.text


def test_no_combination_of_columns_singles_out_an_author(caplog):
    tweets = [
        {"author": f"a{n}", "text": f"Tweet {n}", "town": f"T{n % 5}", "trade": f"J{n // 5 % 10}"}
        | {"topic": f"S{n // 5 % 10}", "sex": "f" if n % 5 or n == 0 else "m"}
        for n in range(50)
    ]
    found = rows(build_tweets(tweets) / "tweets-unfiltered.jsonl")
    assert Counter((row["town"], row["sex"]) for row in found) == {
        ("T0", "m"): 9, ("T0", None): 1, ("T1", "f"): 10, ("T2", "f"): 10, ("T3", "f"): 10, ("T4", "f"): 10,
    }  # fmt: skip
    assert len({row["topic"] for row in found}) == 10
    assert "Columns held back: trade. Rare values left empty in sex: 1." in caplog.text


def test_without_authors_only_columns_of_labels_are_released():
    release = build_tweets({"text": f"Tweet {n}", "dialect": "ab"[n % 2], "skribent": "xy"[n % 2]} for n in range(20))
    assert {"dialect", "skribent"} & rows(release / "tweets-unfiltered.jsonl")[0].keys() == {"dialect"}


def test_no_order_time_or_file_name_undoes_a_mask(caplog):
    tweets = [{"id": 900 + n, "author": "kari_n", "date": "2021-03-04T09:15:07Z", "text": f"Nr {n}"} for n in range(12)]
    texts = corpusforge.build(write_lines("ola_nordmann.jsonl", tweets), out="c").path
    assert "nordmann" not in everything_in(texts)
    assert {row["timestamp"] for row in rows(texts / "tweets-unfiltered.jsonl")} == {"2021-03-04T09:00:00Z"}
    settings = 'name = "kari_n-2021"\nsource = "ola_nordmann.jsonl"\n[tweets]\nrelease = "ids"'
    ids = corpusforge.release(write("c.toml", settings), out="c").path
    assert "kari_n" not in everything_in(ids)
    order = [int(row["id"]) - 900 for row in rows(ids / "tweets-unfiltered.jsonl")]
    assert order == list(range(12)) != [int(row["text"][3:]) for row in rows(texts / "tweets-unfiltered.jsonl")]
    assert "v1 has masked texts and v2 has ids" in caplog.text


def test_only_a_post_with_something_private_gets_another_id():
    write_dump("w.xml", [(1, "A", f"I blocked 198.51.100.142. {signed('A')}\n:Thank you. {signed('B')}")])
    own = [post.id for post in corpusforge.talk("w.xml")]
    recipe = write("c.toml", f'source = "w.xml"\n{LIGHT}')
    one, other = (rows(corpusforge.build(recipe, out=name).path / "posts-unfiltered.jsonl") for name in "ab")
    assert len({own[0], one[0]["id"], other[0]["id"]}) == 3
    assert (one[1]["id"], one[1]["reply_to"]) == (own[1], one[0]["id"])


def test_search_finds_what_a_release_shows_and_nothing_else():
    [row] = rows(build_tweets([{"author": "ola", "text": "@kari er du der"}]) / "tweets-unfiltered.jsonl")
    assert [len(list(corpusforge.search("output/c", word))) for word in (row["text"].split()[0], "kari")] == [1, 0]


class Secrets:
    """Invents things that must not be released, and remembers the telling part of each."""

    def __init__(self, seed):
        self.random, self.planted, self.passages = random.Random(seed), [], []

    def word(self):
        self.planted.append("".join(self.random.choices(string.ascii_lowercase, k=9)))
        return self.planted[-1]

    def number(self, pattern):
        self.planted.append("".join(str(self.random.randint(1, 9)) if one == "#" else one for one in pattern))
        return self.planted[-1]

    def passage(self):
        self.passages.append(f"{self.word()} {self.word()}")
        return self.passages[-1].title()

    def private(self, social=False):
        kinds = [
            lambda: self.number("203.0.113.1##"),
            lambda: self.number("2001:db8::####:#"),
            lambda: f"{self.word()}@example.org",
            lambda: "+47 " + self.number("91# ## ###"),
            lambda: f"https://{self.random.choice(['X.com', 'www.instagram.com', 'bsky.app/profile'])}/{self.word()}",
            lambda: f"https://maps.example/?q={self.number('59.#####')},10.75224",
        ]
        kinds += [lambda: f"@{self.word()}", lambda: f"@{self.word()}.bsky.social"] if social else []
        return self.random.choice(kinds)()

    def text(self, social=False):
        """Most have something to mask, and some an excluded passage."""
        start, end = invented(self.random.random(), NORTH, 2, words=4)
        return f"{start[:-1]} {self.passage() if self.random.random() < 0.15 else self.private(social)} {end.lower()}"


def plant_wiki(secrets):
    def editor():
        return f"<ip>{secrets.number('198.51.100.1##')}</ip>"

    pages = []
    for n in range(12):
        thread = f"== {secrets.text()} ==\n{secrets.text()} {signed(secrets.number('192.0.2.1##'))}\n"
        thread += f":{secrets.text()} {signed('Quill', n)}"
        prose = f"{secrets.text()} Kra {{{{{secrets.number('203.0.113.2#')}#}}}} yl. {secrets.text()}"
        pages += [(1, secrets.text(), thread, "wikitext", editor()), (0, secrets.text(), prose, "wikitext", editor())]
    return write_dump(f"{secrets.number('203.0.113.1##')}.xml", pages, "fur")


def plant_tweets(secrets):
    tweets = []
    for _ in range(12):
        author, text, when = secrets.word(), lambda: secrets.text(social=True), "2021-03-04T09:47:53Z"
        tweets += [
            {"id": secrets.number("#" * 19), "author": author, "date": when, "text": f"{text()} hei@{author}"}
            | {"variety": text(), "note": secrets.word(), "nested": {"a": [text()]}, secrets.word(): 1}
            | {"lat": secrets.number("59.#####"), "lon": secrets.number("10.#####")},
            {"id": secrets.number("#" * 18), "account": {"acct": secrets.word()}, "content": f"<p>{text()}</p>"},
            {"id": "7", "account": {"acct": "x"}, "visibility": "direct", "content": secrets.word()},
            {"did": f"did:plc:{secrets.word()}", "kind": "commit"}
            | {"commit": {"collection": "app.bsky.feed.post", "rkey": secrets.word(), "record": {"text": text()}}},
        ]
    secrets.planted.append("09:47")
    return write_lines(f"{secrets.word()}.jsonl", tweets)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("plant", [plant_wiki, plant_tweets])
def test_nothing_planted_is_in_any_byte_that_is_written_for_others(plant, seed):
    secrets = Secrets(seed)
    source = plant(secrets)
    is_wiki = plant is plant_wiki
    settings = f'name = "c"\nsource = "{source}"\n{LIGHT}[tagger]\nunlabelled = true\n'
    settings += (
        'texts = ["posts", "sentences"]\n' if is_wiki else '[tweets]\nkeep = ["variety", "nested"]\n' * (seed % 2)
    )
    settings += '[annotation]\nannotators = ["first", "second"]\ntier = "unfiltered"\nsize = 15\n'
    corpusforge.build(write("corpus.toml", settings))
    settle_round("corpus.toml")  # Before the exclusions, so that they must reach its gold.
    if is_wiki:
        settle_round(write("corpus.toml", f'{settings}round = "2"\ntexts = "sentences"'))
    write("corpus.toml", f'{settings}round = "3"\ntask = "variety"\nlabels = ["a", "b"]\n')
    corpusforge.exclude("corpus.toml", texts=secrets.passages)
    corpusforge.annotate_sample("corpus.toml", "sample.txt")
    settle_round("corpus.toml", "a")
    release = corpusforge.release("corpus.toml").path
    run("search", "output/c", r"\S+", "--regex", "-o", "found.xlsx")
    for format_ in ("txt", "vrt", "tei", "convokit"):
        corpusforge.export("corpus.toml", format=format_, out=f"exports/{format_}")
    corpusforge.tag_train(list(release.glob("gold-*.conllu")), "tags.model")

    written = everything_in(
        release,
        "sample.txt",
        "found.xlsx",
        "tags.model",
        "exports",
        "output/c/corpus.index",
        *Path("output/c").glob("*.model"),
    ).lower()
    assert {"gold-variety.csv", "gold-train.conllu"} <= {path.name for path in release.iterdir()}
    assert "hidden@example.invalid" in written
    assert [secret for secret in secrets.planted if secret in written] == []


def test_models_and_maps_hold_no_addresses_or_handles():
    secrets = Secrets(0)
    texts = [f"Kra vos {secrets.private(social=True)} yl" if n % 2 else "Ma che lu" for n in range(60)]
    tweets = [
        {"text": text, "label": "ab"[n % 2], "author": secrets.word(), "lat": 1, "lon": 1}
        for n, text in enumerate(texts)
    ]
    run("lid", "train", write_lines("t.jsonl", tweets), "-o", "lid.model")
    run("tag", "predict", "t.jsonl", "-o", "t.conllu")
    tagged = write(
        "t.conllu", Path("t.conllu").read_text().replace("\t_\t_\t_\t_\t_\t_\t_\t", "\t_\tX\t_\t_\t_\t_\t_\t")
    )
    run("tag", "train", tagged, "-o", "tag.model", "--engine", "nltk")
    run("atlas", "variation", "t.jsonl", "--variants", write("v.csv", "variety,word\na,vos\nb,che"), "-o", "maps")
    written = everything_in("lid.model", "tag.model", "maps")
    assert json.dumps("kra") in written
    assert [secret for secret in secrets.planted if secret in written] == []
