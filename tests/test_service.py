"""Flows on a real Prefect server, and shards on a real Dask cluster."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from helpers import (
    COMMAND,
    NORTH,
    ROOT,
    data_files,
    dump_xml,
    free_port,
    invented,
    invented_wiki,
    run,
    write,
    write_dump,
)

import corpusforge
from corpusforge.recipe import load_recipe
from corpusforge.service.local_server import local_server
from corpusforge.store import open_store


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.2)
    return result


@contextmanager
def running(command, log):
    with Path(log).open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.terminate()
        process.wait(60)
        print(Path(log).read_text()[-4000:])


@pytest.fixture(scope="module")
def prefect_settings(tmp_path_factory):
    before = dict(os.environ)
    with local_server(tmp_path_factory.mktemp("prefect"), free_port(), threading.Event()):
        settings = dict(os.environ.items() - before.items())
        os.environ.clear()
        os.environ.update(before)
        yield settings


@pytest.fixture
def on_prefect(prefect_settings, monkeypatch):
    for name, value in prefect_settings.items():
        monkeypatch.setenv(name, value)


def test_a_schedule_downloads_builds_and_leaves_drafts(wikimedia, zenodo):
    pages, port = invented_wiki(20), free_port()
    wikimedia.add("ocwiki", "2026-12-01", dump_xml(pages))
    write(
        "corpus.toml",
        f'name = "c"\nsource = "ocwiki"\n[lid]\nidentifiers = "py3langid"\n[download]\nmirror = "{wikimedia.url}"\n'
        f'[service]\nbuild = "* * * * *"\n[zenodo]\ndraft = true\nurl = "{zenodo.url}/api"\n'
        f'[release]\ncreators = [{{ name = "A Lab" }}]\n'
        '[annotation]\nannotators = ["first"]',
    )

    def api(path, **body):
        return httpx.post(f"http://127.0.0.1:{port}/api/{path}", json=body).json()

    def of(flow, what):
        return api(f"{what}/filter", flows={"name": {"any_": [f"corpusforge {flow}"]}})

    def end_schedule():
        """The stand-in's record must not change under a run that is uploading to it."""
        [deployment] = of("build", "deployments")
        schedule = f"deployments/{deployment['id']}/schedules/{deployment['schedules'][0]['id']}"
        httpx.delete(f"http://127.0.0.1:{port}/api/{schedule}").raise_for_status()
        wait_for(lambda: {one["state_type"] for one in of("build", "flow_runs")} == {"COMPLETED"})

    def start(flow):
        [deployment] = of(flow, "deployments")
        started = api(f"deployments/{deployment['id']}/create_flow_run")
        return lambda: (
            api("flow_runs/filter", flow_runs={"id": {"any_": [started["id"]]}})[0]["state_type"] == "COMPLETED"
        )

    with running([*COMMAND, "serve", "corpus.toml", "--port", str(port)], "serve.log"):
        wait_for(lambda: "SHA256SUMS" in zenodo.files.get("1", {}))
        end_schedule()
        assert not zenodo.records["1"]["is_published"]
        zenodo.records["1"]["is_published"] = True  # As its owner would, on the website.
        wikimedia.add("ocwiki", "2027-01-01", dump_xml(pages | {2: (0, "New", "Something new is here.")}))
        others = [start("build"), start("annotations")]
        wait_for(lambda: "SHA256SUMS" in zenodo.files.get("2", {}) and all(done() for done in others))
        assert (zenodo.records["2"]["parent"], zenodo.records["2"]["metadata"]["version"]) == ("1", "v2")
        assert "Tables of v2" in {artifact["description"] for artifact in api("artifacts/filter")}
        assert any(task["name"].startswith("read pages") for task in api("task_runs/filter"))
        wait_for(start("release"))
    with pytest.raises(httpx.ConnectError):
        api("flows/filter")


def test_dask_gives_the_same_release_although_a_worker_is_killed(on_prefect):
    from distributed import Client

    filler = "<!-- " + "x" * 40_000 + " -->"
    write_dump(
        "wiki.xml",
        invented_wiki(60) | {n: (0, f"P{n}", " ".join(invented(n, NORTH, 20)) + filler) for n in range(100, 1600)},
    )
    settings = 'source = "wiki.xml"\n[lid]\nidentifiers = "py3langid"\n'
    with open_store(Path("local"), create=True):
        pass
    shutil.copytree("local", "remote")
    local = corpusforge.build(write("local.toml", settings), out="local").path
    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address, loopback = (
        f"tcp://127.0.0.1:{port}",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *loopback]
    write("remote.toml", f'{settings}[service]\ndask = "{address}"')
    with (
        running([*dask, "scheduler", "--port", str(port), *loopback], "scheduler.log"),
        running([*worker, "--name", "doomed"], "doomed.log") as doomed,
        running(worker, "worker.log"),
        Client(address) as client,
    ):
        client.wait_for_workers(2)
        [busy] = [name for name, info in client.scheduler_info()["workers"].items() if info["name"] == "doomed"]
        with running([*COMMAND, "build", "remote.toml", "--out", "remote"], "build.log") as build:
            wait_for(lambda: client.processing().get(busy) or build.poll() is not None)
            assert build.poll() is None
            doomed.kill()
            assert build.wait(240) == 0
    assert data_files(Path("remote/releases/v1")) == data_files(local)


def test_the_itdi_flow_makes_one_labelled_set_of_eleven_wikis(on_prefect, wikimedia):
    for number, code in enumerate(["eml", "fur", "lij", "lld", "lmo", "nap", "pms", "roa-tara", "sc", "scn", "vec"]):
        wikimedia.add(f"{code.replace('-', '_')}wiki", "2027-01-01", dump_xml(invented_wiki(30, number), code))
    shutil.copytree(ROOT / "flows/itdi", "itdi")
    write("itdi/corpus.toml", Path("itdi/corpus.toml").read_text() + f'[download]\nmirror = "{wikimedia.url}"')
    subprocess.run([sys.executable, "itdi/flow.py", "--once"], check=True)
    assert len(corpusforge.lid_train("output/itdi/train.tsv").labels) == 11


def test_the_shipped_recipes_are_valid():
    assert [load_recipe(path).name for path in sorted(ROOT.glob("flows/*/corpus.toml"))] == [
        "itdi",
        "norwegian-tweets",
        "ocwikidisc",
    ]


def test_a_wrong_schedule_is_named(on_prefect):
    assert (
        "no cron line" in run("serve", write("r.toml", 'source = "a"\n[service]\nbuild = "monthly"'), status=1).stderr
    )
