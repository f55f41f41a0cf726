"""Gold is what people now mean, whatever they do in a real Label Studio."""

from pathlib import Path

import pytest
from helpers import everything_in, run, write
from studio import answer, open_project, retag_and_submit, submit, submit_in_browser, tasks_of

import corpusforge
from corpusforge import CorpusforgeError
from corpusforge.annotation.server import LocalServer

TEXT, OTHER = "The cat sees a dog.", "The goat bites a fish."


class Annotator:
    def __init__(self, client, project):
        self.client, self.project = client, project

    def task(self, text=TEXT):
        return tasks_of(self.client, self.project)[text]

    def submit(self, text=TEXT, note=None, **changes):
        remark = {"from_name": "note", "to_name": "text", "type": "textarea", "value": {"text": [note]}}
        return submit(self.client, task := self.task(text), answer(task, **changes) + [remark] * bool(note))

    def skip(self, text=TEXT):
        return submit(self.client, self.task(text), [], was_cancelled=True)

    def delete(self, annotation):
        self.client.call("DELETE", f"/api/annotations/{annotation['id']}/")


@pytest.fixture
def begin(people, corpus_on):
    def begin(*texts):
        corpus = corpus_on(texts or [TEXT], "blind = 0\n")
        pushed = corpusforge.annotate_push(corpus)
        return corpus, *(Annotator(client, one) for (client, _), one in zip(people.values(), pushed, strict=True))

    return begin


def counts(corpus):
    status = corpusforge.annotate_pull(corpus)
    return status["gold"], status["disputed"], status["waiting"]


def test_only_its_owner_can_withdraw_an_annotation(begin):
    corpus, first, second = begin()
    mine, theirs = first.submit(), second.submit()
    assert counts(corpus) == (1, 0, 0)
    first.delete(theirs)
    status = corpusforge.annotate_pull(corpus)
    assert (status["gold"], status["set_aside"][0]["why"]) == (1, "deleted by another person: first@example.org")
    first.delete(mine)
    assert counts(corpus) == (0, 0, 1)
    first.skip()
    second.submit()
    assert counts(corpus) == (0, 1, 0)
    assert corpusforge.annotate_status(corpus)["set_aside"] == []
    assert corpusforge.release(corpus).summary["rounds"][0]["gold"] == {}


def test_a_deleted_project_or_task_withdraws_nothing(begin):
    corpus, first, second = begin(TEXT, OTHER)
    first.submit(), second.submit()
    assert counts(corpus) == (1, 0, 1)
    first.client.call("DELETE", f"/api/projects/{first.project['link'].split('/')[-2]}/")
    second.client.call("DELETE", f"/api/tasks/{second.task()['id']}/")
    assert [row["added"] for row in corpusforge.annotate_push(corpus)] == [1, 0]
    assert counts(corpus) == (1, 0, 1)


def test_a_ruling_on_an_old_view_is_asked_again(begin):
    corpus, first, second = begin()
    first.submit()
    assert corpusforge.annotate_adjudicate(corpus)["link"] is None
    second.skip()
    judge = Annotator(first.client, corpusforge.annotate_adjudicate(corpus))
    assert judge.task()["data"]["opinions"] == "second skipped this text."
    second.submit(cat="X")
    judge.submit()  # On a page that was opened before.
    assert counts(corpus) == (0, 1, 0)
    assert corpusforge.annotate_adjudicate(corpus)["added"] == 1
    assert judge.task()["data"]["opinions"] == "cat:  first NOUN,  second X"
    judge.submit(cat="PROPN")
    assert counts(corpus) == (1, 0, 0)
    assert "cat\t_\tPROPN" in everything_in(*corpusforge.release(corpus).path.glob("gold-*"))


def test_status_and_release_say_what_is_unpulled_skipped_or_noted(begin):
    corpus, first, second = begin(TEXT, OTHER, "A bird hears a cat.")
    first.submit(note="Is this a proverb?"), second.submit()
    first.skip(OTHER), second.skip(OTHER)
    first.submit("A bird hears a cat."), second.submit("A bird hears a cat.", cat="X")
    assert "Not pulled yet: 6" in run("annotate", "status", corpus).stdout
    assert "0 of 3 texts are gold; 6 not pulled" in run("release", corpus).stderr
    judge = Annotator(first.client, corpusforge.annotate_adjudicate(corpus))
    assert "1 disputed, 1 skipped, 1 with a note" in run("release", corpus).stderr
    judge.skip("A bird hears a cat.")
    shown = run("annotate", "pull", corpus).stdout
    for line in ("0 disputed, 0 waiting, 2 skipped", f"Skipped by all: {OTHER}  http", "Skipped by the adjudicator: A"):
        assert line in shown
    assert "Note by first: Is this a proverb?  http" in shown


def test_a_stray_annotation_is_named_until_it_is_deleted(begin):
    corpus, first, second = begin()
    stray = Annotator(second.client, first.project).submit()
    assert corpusforge.annotate_pull(corpus)["set_aside"][0]["why"] == "edited by another person: second@example.org"
    second.delete(stray)
    assert corpusforge.annotate_pull(corpus)["set_aside"] == []
    assert "notice" not in first.task()["data"]


def test_an_excluded_text_leaves_the_server_and_its_work_is_kept(begin):
    corpus, first, second = begin(TEXT, OTHER)
    first.submit()
    corpusforge.exclude(corpus, texts=["cat sees"])
    assert [list(tasks_of(one.client, one.project)) for one in (first, second)] == [[OTHER], [OTHER]]
    corpusforge.exclude(corpus, texts=["cat sees"], take_back=True)
    assert [row["added"] for row in corpusforge.annotate_push(corpus)] == [0, 1]


def test_a_round_that_has_begun_takes_no_new_annotator_or_label(people, corpus_on):
    corpus = corpus_on([TEXT], 'task = "variety"\nlabels = ["Carnic, upper", "plain"]')
    for (client, _), project in zip(people.values(), corpusforge.annotate_push(corpus), strict=True):
        choice = {"from_name": "label", "to_name": "text", "type": "choices", "value": {"choices": ["Carnic, upper"]}}
        submit(client, tasks_of(client, project)[TEXT], [choice])
    corpusforge.annotate_pull(corpus)
    gold = (corpusforge.release(corpus).path / "gold-variety.csv").read_text() + "9,Other words,plain,,,\n"
    assert corpusforge.lid_train(write("gold.csv", gold)).labels == ["Carnic, upper", "plain"]
    recipe = Path("corpus.toml").read_text()
    for old, new in ('"second"]', '"second", "third"]'), ('"plain"]', '"plain", "coast"]'):
        write("corpus.toml", recipe.replace(old, new))
        with pytest.raises(CorpusforgeError, match="Name a new round"):
            corpusforge.annotate_push(corpus)


def test_what_is_set_aside_comes_back_and_can_be_mended_at_its_link(begin, browser, server):
    corpus, first, _ = begin()
    page = open_project(browser, server, "first", first.project["link"])
    page.locator(".htx-highlight", has_text="cat").click()
    page.keyboard.press("Backspace")
    page.locator(".htx-highlight", has_text="cat").wait_for(state="detached")
    submit_in_browser(page)
    [row] = corpusforge.annotate_pull(corpus)["set_aside"]
    page.goto(first.project["link"])
    page.get_by_text('could not be used: no box at "cat"').wait_for()
    assert page.locator('.htx-highlight[data-label$=":?"]').all_inner_texts() == ["cat"]

    page.goto(row["link"])
    page.locator(".htx-highlight", has_text="sees").wait_for()
    left, right = (page.locator(".htx-highlight", has_text=word).bounding_box() for word in ("The", "sees"))
    page.keyboard.press("n")
    page.mouse.dblclick((left["x"] + left["width"] + right["x"]) / 2, left["y"] + left["height"] / 3)
    page.locator(".htx-highlight", has_text="cat").wait_for()
    with page.expect_response(lambda response: response.request.method == "PATCH" and "/annotations" in response.url):
        page.get_by_role("button", name="Update").or_(page.get_by_text("Update", exact=True)).first.click()
    status = corpusforge.annotate_pull(corpus)
    assert (status["set_aside"], status["annotators"][0]["done"], "notice" in first.task()["data"]) == ([], 1, False)


def test_hebrew_reads_from_the_right_for_annotators_named_in_any_script(server, corpus_on, browser):
    corpus = corpus_on(["החתול רואה כלב https://example.org/" + "a" * 300])
    write("corpus.toml", Path("corpus.toml").read_text().replace('"first", "second"', '"Иван", "Ольга"'))
    corpusforge.annotate_up(corpus)
    link = corpusforge.annotate_push(corpus)[0]["link"]
    LocalServer(corpus).remember(port=server.state["port"])
    page = open_project(browser, LocalServer(corpus), "Иван", link)
    page.get_by_text("Guidelines.").click()
    page.get_by_text("Fused enclitics").wait_for()
    first, second, third, long = (one.bounding_box() for one in page.locator(".htx-highlight").all())
    assert first["x"] > second["x"] > third["x"]
    assert long["width"] <= page.locator(".text").bounding_box()["width"]
    assert page.get_by_role("dialog").count() == 0
    page.mouse.dblclick(second["x"] + second["width"] / 2, second["y"] + 15, delay=50)
    page.keyboard.press("e")
    page.wait_for_selector('.htx-highlight[data-label="2:INTJ"]')
    retag_and_submit(page, "כלב", "y", "SYM")
    assert corpusforge.annotate_pull(corpus)["annotators"][0]["done"] == 1
