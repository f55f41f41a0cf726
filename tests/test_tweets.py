import json
from pathlib import Path

import pytest
from helpers import everything_in, rows, run, toy_treebank, validate, write
from openpyxl import Workbook

import corpusforge
from corpusforge import CorpusforgeError

ID, TEXT, WHEN = "1234567890123456789", "Fish & <chips> &amp; more", "2021-03-04T09:15:00Z"
ESCAPED = "Fish &amp; &lt;chips&gt; &amp;amp; more"
V1 = {"id": int(ID), "id_str": ID, "user": {"screen_name": "quill"}, "created_at": "Thu Mar 04 09:15:00 +0000 2021"}
V2 = {"id": ID, "author_id": "7", "created_at": "2021-03-04T09:15:00.000Z", "text": ESCAPED}
SKY = {"uri": ID, "author": {"handle": "quill"}, "record": {"text": TEXT, "createdAt": "2021-03-04T10:15:00+01:00"}}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v1.jsonl", V1 | {"text": "Fish…", "extended_tweet": {"full_text": ESCAPED}}),
        (
            "search.json",
            {"statuses": [V1 | {"full_text": ESCAPED}, V1 | {"id_str": "2", "text": "x", "retweeted_status": V1}]},
        ),
        ("page.jsonl", {"data": [V2], "includes": {"users": [{"id": "7", "username": "quill"}]}}),
        ("flat.jsonl", V2 | {"author": {"username": "quill"}, "text": "Fish…", "note_tweet": {"text": ESCAPED}}),
        ("tweets.js", "window.YTD.tweets.part0 = " + json.dumps([{"tweet": V1 | {"full_text": ESCAPED}}], indent=2)),
        ("toots.json", [{"id": ID, "account": {"acct": "quill"}, "created_at": WHEN, "content": f"<p>{ESCAPED}</p>"}]),
        ("feed.json", {"feed": [{"post": SKY}, {"post": SKY, "reason": {"$type": "app.bsky.feed.defs#reasonRepost"}}]}),
        ("a.csv", f'Tweet ID;Screen Name;Date;Full Text\n{ID};@quill;4.3.2021 09:15;"{ESCAPED}"\n{ID};x;;y\n'),
    ],
)
def test_every_format_gives_the_same_tweet(name, content):
    [tweet] = corpusforge.tweets(write(name, content if isinstance(content, str) else json.dumps(content)))
    assert (tweet["id"], tweet["author"], tweet["timestamp"], tweet["text"]) == (ID, "quill", WHEN, TEXT)


def test_drops_are_counted_and_other_columns_kept():
    write("a.csv", 'From,Body,lat,lon,variety\na,Hei,"59,91",10.75,x\na,Hei,,,x\nb,Hei,,,y\nb,RT @a: Hei,,,y\n')
    done = run("tweets", "a.csv", "--column", "text=Body", "--column", "author=From")
    assert [(row["author"], row["lat"], row["variety"]) for row in rows(done)] == [("a", 59.91, "x"), ("b", None, "y")]
    assert "duplicate 1, retweet 1" in done.stderr


def test_the_order_of_day_and_month_comes_from_the_whole_file():
    found = corpusforge.tweets(write("a.csv", "text,date\na,03/04/2021\nb,03/25/2021\n"))
    assert [tweet["timestamp"][:10] for tweet in found] == ["2021-03-04", "2021-03-25"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,a\n1.23E+18,b", "line 3: a spreadsheet has rounded the id"),
        ("id,text\n" + "1234567890123450000,a\n" * 3, "line 4: a spreadsheet has rounded"),
        ("text,date\na,03/04/2021", "line 2: .*either way"),
        ("text,date\na,soon", "line 2: .*no date"),
        ("text,lat,lon\na,120,40", "line 2: .*swapped"),
    ],
)
def test_what_cannot_be_read_names_its_line(content, message):
    with pytest.raises(CorpusforgeError, match=message):
        list(corpusforge.tweets(write("a.csv", content)))


def test_an_id_that_a_workbook_holds_as_a_number_is_refused():
    book = Workbook()
    book.active.append(["id", "text"])
    book.active.append([int(ID), "a"])
    book.save("a.xlsx")
    with pytest.raises(CorpusforgeError, match="rounded the id"):
        list(corpusforge.tweets("a.xlsx"))


def test_half_an_emoji_does_no_harm():
    assert rows(run("tweets", write("a.jsonl", '{"text": "cut \\ud83d"}')))[0]["text"] == "cut \ufffd"


def build(settings=""):
    text = "@Marl_9 The cat sees https://x.com/quillfen/status/55555 a dog. Write to q@example.org!"
    write(
        "a.csv",
        f"id,author,text,lat,lon,variety,permalink,reply\n"
        f"{ID},quillfen,{text},59.9139,10.7522,upland,https://t.co/abc,{ID}\n"
        "2,marl_9,A goat bites.,,,lowland,,\n",
    )
    toy_treebank("toy.conllu")
    recipe = 'name = "c"\nsource = "a.csv"\nlang = "en"\n[lid]\nidentifiers = "py3langid"\n'
    recipe += f'[tagger]\ntrain = "toy.conllu"\n{settings}'
    return corpusforge.build(write("corpus.toml", recipe)).path


def test_a_release_of_texts_hides_ids_people_and_places():
    release = build()
    content = everything_in(release).lower()
    assert [
        word for word in (ID, "quillfen", "marl_9", "55555", "t.co/", "q@example", "59.91") if word in content
    ] == []
    placed, other = sorted(rows(release / "tweets-unfiltered.jsonl"), key=lambda row: row["text"])
    assert placed["text"].startswith(f"@{other['author']} The cat")
    assert (placed["lat"], placed["lon"]) == (59.9, 10.8)
    validate(release / "tweets-pretagged.conllu", 1)
    validate(release / "tweets-pretagged.conllu", 2)


def test_a_release_of_ids_has_no_text_and_can_be_rejoined():
    release = build('[tweets]\nrelease = "ids"')
    content = everything_in(release)
    assert (ID in content, "goat" in content, "quillfen" in content) == (True, False, False)
    write("mine.jsonl", json.dumps({"id": ID, "text": next(corpusforge.tweets("a.csv"))["text"]}))
    counts = corpusforge.rejoin(release, ["mine.jsonl"], "joined")
    assert {"file": "tweets-pretagged.conllu", "joined": 1, "not in your copy": 1, "text differs": 0} in counts
    assert "\tcat\t_\tNOUN" in Path("joined/tweets-pretagged.conllu").read_text()
