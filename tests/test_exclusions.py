import shutil
from pathlib import Path

import pytest
from helpers import everything_in, rows, run, settle_round, signed, write, write_dump, write_lines

import corpusforge
from corpusforge import CorpusforgeError

RECIPE = 'name = "c"\nsource = "w.xml"\n[lid]\nidentifiers = "py3langid"\n'
THREAD = f"== My divorce ==\nIt was hard on me. {signed('Marl')}\n:So sorry to hear. {signed('Quill', 5)}"
FIRST, SECOND, THIRD = "The town has a bridge.", "Its builder fled in 1901.", "The river is wide."


def build(pages, settings="", folder="."):
    write_dump(Path(folder, "w.xml"), pages, "en")
    return corpusforge.build(write(Path(folder, "corpus.toml"), RECIPE + settings), out=Path(folder, "output/c")).path


def texts(release, table):
    return [row["text"] for row in rows(release / f"{table}.jsonl")]


def test_an_exclusion_outlives_its_recipe_and_ends_only_on_purpose():
    build([(1, "A", THREAD)], '[exclude]\nauthors = "marl"', "a")
    with pytest.raises(CorpusforgeError, match="still excludes"):
        corpusforge.exclude("a/output/c", authors=["marl"], take_back=True)
    shutil.move("a", "b")
    write("b/corpus.toml", RECIPE)
    assert not corpusforge.release("b/output/c").is_new
    Path("b/corpus.toml").unlink()
    assert "is gone" in run("release", "b/output/c").stderr
    assert texts(corpusforge.build("b/w.xml", out="b/output/c").path, "posts-unfiltered") == ["So sorry to hear."]
    assert "marl" in run("exclude", "b/output/c").stdout
    assert "is not excluded" in run("exclude", "b/output/c", "--id", "marl", "--take-back", status=1).stderr
    run("exclude", "b/output/c", "--author", "marl", "--take-back")
    assert len(texts(corpusforge.release("b/output/c").path, "posts-unfiltered")) == 2


def test_a_copied_project_follows_its_own_recipe_from_any_folder():
    build([(1, "A", THREAD)], folder="a")
    shutil.copytree("a", "b")
    write("b/corpus.toml", RECIPE + '[exclude]\nauthors = "Marl"')
    assert texts(corpusforge.release("b/output/c").path, "posts-unfiltered") == ["So sorry to hear."]
    assert [len(list(corpusforge.search(f"{name}/corpus.toml", "hard"))) for name in "ab"] == [1, 0]


@pytest.mark.parametrize("entry", ['authors = "Marl"', 'texts = ["my  DIVORCE", "hard on me"]'])
def test_no_heading_title_or_reply_gives_an_excluded_post_away(entry):
    release = build([(3, "Marl", THREAD, "wikitext", "<username>Marl</username>")], f"[exclude]\n{entry}")
    [reply] = rows(release / "posts-unfiltered.jsonl")
    assert (reply["text"], reply["heading"], reply["reply_to"]) == ("So sorry to hear.", None, None)
    assert ("Marl" in everything_in(release)) == entry.startswith("texts")


def test_an_excluded_post_stays_out_after_its_spelling_is_mended():
    post_id = rows(build([(1, "A", THREAD)]) / "posts-unfiltered.jsonl")[0]["id"]
    release = build([(1, "A", THREAD.replace("hard", "so hard"))], f'[exclude]\nids = "{post_id}"')
    assert texts(release, "posts-unfiltered") == ["So sorry to hear."]


def test_an_excluded_sentence_stays_out_when_it_moves_and_is_cut_from_articles():
    build([(0, "A", f"{FIRST} {SECOND} It has {{{{gone}}}} piers.")])
    pages = [(0, "A", f"{THIRD} {FIRST} {SECOND} It has {{{{gone}}}} piers."), (0, "B", f"It is a copy. {SECOND}")]
    release = build(pages, '[exclude]\nids = "enwiki-1-2"')
    assert texts(release, "sentences") == [THIRD, FIRST, "It is a copy."]
    one, other = rows(release / "articles.jsonl")
    assert (one["text"][: one["gaps"][0]["offset"]], other["text"]) == (f"{THIRD} {FIRST} It has ", "It is a copy.")


@pytest.mark.parametrize("digits", ["false", "true"])
def test_a_passage_covers_each_sentence_that_it_touches(digits):
    settings = f'[sentences]\nnormalise_digits = {digits}\n[exclude]\ntexts = "fled in 1901. The river"'
    release = build([(0, "A", f"{FIRST} {SECOND} {THIRD}")], settings)
    assert (texts(release, "sentences"), texts(release, "articles")) == ([FIRST], [])


def test_an_entry_that_matches_nothing_is_named_each_time_and_not_released(caplog):
    release = build([(1, "A", THREAD)], '[exclude]\nauthors = ["Marl", "Quil"]\nids = 77')
    notice = 'match nothing; check their spelling: author "Quil", id "77".'
    assert notice in caplog.text
    assert notice in run("release", "corpus.toml").stderr
    assert '"Quil"' not in everything_in(release)


def test_gold_loses_what_is_excluded_by_its_unmasked_text_or_deleted_by_its_author():
    def post(key, text):
        delete = {"operation": "delete"}
        commit = {"collection": "app.bsky.feed.post", "rkey": key} | ({"record": {"text": text}} if text else delete)
        return {"did": "did:plc:a", "commit": commit}

    posts = [post("1", "Hei @carla_r du"), post("2", "Eg angrar"), post("3", "Dette står")]
    settings = RECIPE.replace("w.xml", "t.jsonl") + '[annotation]\nannotators = ["a", "b"]\n'
    write_lines("t.jsonl", posts)
    corpusforge.build(write("corpus.toml", settings))
    settle_round("corpus.toml")
    write_lines("t.jsonl", [*posts[1:], post("2", None)])
    released = corpusforge.build(write("corpus.toml", settings + '[exclude]\ntexts = "carla_r"'))
    content = everything_in(released.path)
    assert (released.summary["rounds"][0]["gold"], "Hei" in content, "angrar" in content) == (
        {"unanimous": 1},
        False,
        False,
    )
