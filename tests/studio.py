"""Corpora for annotation, and what people do in Label Studio."""

from helpers import toy_treebank, write

import corpusforge
from corpusforge.annotation.logins import login_of

RECIPE = """name = "c"\nsource = "tweets.csv"\nlang = "en"\n[lid]\nidentifiers = "py3langid"
[tweets]\nkeep = "variety"\n[tagger]\ntrain = "toy.conllu"
[annotation]\nannotators = ["first", "second"]\ntier = "unfiltered"\n"""


def make_corpus(folder, texts, settings):
    write(
        folder / "tweets.csv", "id,text,variety\n" + "".join(f"{n},{text},v{n % 2}\n" for n, text in enumerate(texts))
    )
    toy_treebank(folder / "toy.conllu")
    return corpusforge.build(write(folder / "corpus.toml", RECIPE + settings), out=folder / "output/c").path.parents[1]


def tasks_of(client, pushed):
    project = pushed["link"].split("/")[-2]
    found = client.call("GET", "/api/tasks/", params={"project": project, "fields": "all", "page_size": 1000})["tasks"]
    return {task["data"]["text"]: task for task in found}


def answer(task, **changes):
    """The pre-tags as an annotation, with some words' tags changed."""
    spans = task["predictions"][0]["result"]
    return [
        span | {"value": span["value"] | {"labels": [changes.get(span["value"]["text"], span["value"]["labels"][0])]}}
        for span in spans
    ]


def submit(client, task, result, **more):
    return client.call("POST", f"/api/tasks/{task['id']}/annotations/", json={"result": result, "lead_time": 4, **more})


def open_project(browser, server, name, link):
    page = browser()
    page.goto(f"{server.url}/user/login/")
    page.fill("#email", login_of(name))
    page.fill("#password", server.state["passwords"][login_of(name)])
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "login" not in url)
    page.goto(link)
    page.wait_for_selector(".text .lsf-htx-richtext")
    return page


def retag_and_submit(page, word, key, tag):
    page.locator(".htx-highlight", has_text=word).click()
    page.keyboard.press(key)
    page.wait_for_selector(f'.htx-highlight[data-label$=":{tag}"]')
    submit_in_browser(page)


def submit_in_browser(page):
    with page.expect_response(lambda response: "/annotations" in response.url and response.request.method != "GET"):
        page.keyboard.press("Control+Enter")
