import os
import shutil

import pytest
from helpers import free_port, person, run
from hypothesis import settings
from stand_ins import Wikimedia, Zenodo, serving
from studio import make_corpus
from treebank import full_treebank

import corpusforge
from corpusforge.annotation.server import LocalServer
from corpusforge.support import downloads

settings.register_profile("quick", max_examples=150, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", DO_NOT_TRACK="1")
# On toy models and a busy machine, the threads of torch only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

SLOW_FILES = ("test_manual", "test_service", "test_targets", "test_build", "test_analysis")
"""They start first, so that no process of `pytest -n 2` is left alone with one at the end."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests run in one process, as do all that use Label Studio, so that each fixture is made once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("studio" if "server" in item.fixturenames else item.path.stem))
    items.sort(key=lambda item: item.path.stem not in SLOW_FILES)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CORPUSFORGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    monkeypatch.setattr(downloads, "WAITS", (0, 0, 0))


@pytest.fixture(scope="session")
def full_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    run("tag", "train", full_treebank(folder / "full.conllu"), "--full", "--lang", "it", "-o", folder / "full.model")
    return folder / "full.model"


@pytest.fixture
def wikimedia():
    with serving(Wikimedia()) as server:
        yield server


@pytest.fixture
def zenodo(monkeypatch):
    monkeypatch.setenv("ZENODO_TOKEN", Zenodo.TOKEN)
    with serving(Zenodo()) as server:
        yield server


@pytest.fixture
def browser():
    """Opens pages that can reach loopback and files only."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium on the PATH")

    def local_only(route):
        url = route.request.url
        # That path makes Label Studio itself fetch from the internet.
        return (
            route.continue_()
            if url.startswith(("http://127.0.0.1", "file:")) and "heidi-tips" not in url
            else route.abort()
        )

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)

        def new_page():
            page = chromium.new_page(viewport={"width": 1300, "height": 640})
            page.route("**/*", local_only)
            return page

        yield new_page
        chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    corpus = make_corpus(tmp_path_factory.mktemp("server"), ["A cat."], f"port = {free_port()}")
    try:
        assert "login second@example.org" in run("annotate", "up", corpus).stdout
        yield LocalServer(corpus)
    finally:
        assert corpusforge.annotate_down(corpus)


@pytest.fixture(scope="session")
def people(server):
    return {name: person(server, name) for name in ("first", "second")}


@pytest.fixture
def corpus_on(server, people, monkeypatch, tmp_path):
    """Makes corpora that use the server as an existing one."""
    monkeypatch.setenv("LABEL_STUDIO_API_KEY", server.state["token"])
    return lambda texts, settings="": make_corpus(tmp_path, texts, f'url = "{server.url}"\n{settings}')
