"""Posts in the shapes that Twitter, Mastodon and Bluesky give them."""

import json

import pytest
from helpers import rows, run, write, write_lines

import corpusforge

PUBLIC, POST = "https://www.w3.org/ns/activitystreams#Public", "app.bsky.feed.post"


def read(path):
    done = run("tweets", path)
    return [row["text"] for row in rows(done)], done.stderr.partition("Dropped: ")[2].strip()


def test_twarcs_csv():
    header = "id,referenced_tweets.retweeted.id,text,author.username,author.protected,geo.coordinates.coordinates\n"
    write(
        "t.csv",
        header + '1,,Late\\nagain &amp; cold,marl,False,"[10.75, 59.91]"\n2,1,Late,ivy,False,\n3,,Hush,o,True,\n',
    )
    assert read("t.csv") == (["Late\nagain & cold"], "retweet 1, private 1.")
    assert [(row["author"], row["lat"], row["lon"]) for row in corpusforge.tweets("t.csv")] == [("marl", 59.91, 10.75)]


def test_an_archive_gives_its_owner_and_its_long_tweets_whole():
    def save(name, key, values):
        return write(
            f"data/{name}.js", f"window.YTD.{key}.part0 = " + json.dumps([{key: one} for one in values], indent=2)
        )

    when = "Fri Mar 31 18:49:06 +0000 2023"
    texts = ["@ivy Un tèxte &amp; que… https://t.co/x", "Un autre, al meteis moment."]
    path = save(
        "tweets", "tweet", [{"id_str": str(n), "created_at": when, "full_text": t} for n, t in enumerate(texts)]
    )
    save(
        "note-tweet", "noteTweet", [{"createdAt": "2023-03-31T18:49:05.000Z", "core": {"text": "Un tèxte & que dura."}}]
    )
    save("account", "account", [{"username": "marl"}])
    found = [(row["author"], row["text"]) for row in corpusforge.tweets(path)]
    assert found == [("marl", "@ivy Un tèxte & que dura."), ("marl", texts[1])]


def test_a_twitter_streams_deletions_are_honoured_and_its_notices_counted():
    tweets = [{"id_str": str(n), "text": f"Tweet {n}"} for n in (1, 2)]
    notices = [{"status_withheld": {"id": 9}}, {"delete": {"status": {"id_str": "1"}}}, {"limit": {"track": 5}}]
    assert read(write_lines("t.jsonl", tweets + notices)) == (["Tweet 2"], "deleted 1, not a post 3.")


def test_mastodons_outbox_and_statuses_without_private_posts():
    def create(text, to, cc=()):
        note = {"id": text, "type": "Note", "to": to, "cc": list(cc), "content": f"<p>{text}\b<br>&lt;3</p>"}
        return {"type": "Create", "actor": "https://social.example/users/marl", "object": note}

    followers = ["https://social.example/users/marl/followers"]
    items = [create("Public", PUBLIC), create("Unlisted", followers, [PUBLIC]), create("Followers", followers)]
    items += [create("Direct", ["https://o.example/users/ivy"]), {"type": "Announce", "actor": "a", "object": "b"}]
    write("outbox.json", json.dumps({"type": "OrderedCollection", "orderedItems": items}))
    assert read("outbox.json") == (["Public\b\n<3", "Unlisted\b\n<3"], "private 2, retweet 1.")
    assert next(corpusforge.tweets("outbox.json"))["author"] == "marl@social.example"
    kinds = ("public", "private", "direct")
    statuses = [{"id": kind, "account": {"acct": "marl"}, "visibility": kind, "content": kind} for kind in kinds]
    assert read(write_lines("t.jsonl", statuses)) == (["public"], "private 2.")


def test_a_mastodon_mention_is_masked_as_far_as_the_server_linked_it():
    status = {
        "id": "1",
        "account": {"acct": "a"},
        "content": "@marie.durand ja",
        "mentions": [{"acct": "marie.durand@b.example"}],
    }
    [row] = rows(corpusforge.build(write_lines("t.jsonl", [status])).path / "tweets-unfiltered.jsonl")
    assert (row["text"][:2], row["text"][12:]) == ("@u", " ja")


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_jetstreams_deletions_of_posts_and_accounts(is_wrapped):
    def commit(who, key, text=None, collection=POST):
        fields = {"operation": "create" if text else "delete", "collection": collection, "rkey": key}
        fields |= {"record": {"$type": collection, "text": text}} if text else {}
        return {"did": f"did:plc:{who}"} | (fields if is_wrapped else {"kind": "commit", "commit": fields})

    def account(who, active):
        return {"did": f"did:plc:{who}", "account": {"active": active}}

    events = [
        commit("a", "1", "Stays"),
        commit("a", "2", "Regretted"),
        commit("b", "1", "Left"),
        commit("c", "1", "Back"),
    ]
    events += [
        commit("a", "2"),
        commit("a", "1", collection="app.bsky.feed.like"),
        {"did": "did:plc:a", "identity": {}},
    ]
    events += [account("b", False), account("c", False), account("c", True)]
    write_lines("t.jsonl", [{"$type": "message", "payload": event} if is_wrapped else event for event in events])
    assert read("t.jsonl") == (["Stays", "Back"], "deleted 2, not a post 6.")


def test_blueskys_threads_and_records():
    def view(text, **more):
        return {"post": {"uri": f"at://did:plc:a/{POST}/{text}", "record": {"text": text}}, **more}

    gone = {"$type": "app.bsky.feed.defs#notFoundPost", "uri": "at://did:plc:b/x/1", "notFound": True}
    thread = {
        "thread": view("Asked", parent=view("Before", parent=gone), replies=[view("Reply", replies=[view("More")])])
    }
    records = [
        {"uri": f"at://did:plc:a/{kind}/1", "value": {"$type": kind, "text": "Listed"}} for kind in (POST, "a.like")
    ]
    write_lines("t.jsonl", [thread, {"records": records, "cursor": "1"}, {"records": []}])
    assert read("t.jsonl") == (["Before", "Asked", "Reply", "More", "Listed"], "not a post 2.")
