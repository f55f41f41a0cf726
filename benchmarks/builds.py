"""Time whole builds, beside the first release and beside wikiextractor with datatrove.

usage: uv run --group bench python benchmarks/builds.py [NAME...]     (the names are the functions below)

The last column is the peer's time divided by ours: CPU time, unless the job says wall.
"""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import psutil
from harness import (
    CORPUSFORGE,
    SPEED_HEADING,
    Timing,
    command,
    dump,
    earlier,
    free_port,
    main,
    python,
    repeated,
    report,
)
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[1]
FIRST_RELEASE = "01d2a7b"


def first_release():
    return earlier(FIRST_RELEASE)


def fresh(source, workers=1, program=CORPUSFORGE, repeat=1):
    """A first build, into the folder `out`."""
    arguments = [*program, "build", source, "--out", "out", "--workers", workers]
    return command(*arguments, repeat=repeat, before=lambda: shutil.rmtree("out", ignore_errors=True))


def small():
    for name, source, repeat in ("example", ROOT / "examples/example-wiki.xml", 7), ("furwiki", dump("furwiki"), 2):
        before = fresh(source, program=first_release(), repeat=repeat)
        report(f"`build`, {name}", fresh(source, repeat=repeat), "0.1.0", before)


def tenfold():
    """The builds take turns, and each counts its better run: a shared machine's speed drifts."""
    for wiki in ("furwiki", "dewiki"):
        source, again, rounds = repeated(wiki, 10), [*CORPUSFORGE, "build", "--out", "out", "--workers", 1], []
        for _ in range(2):
            first_builds = fresh(source, program=first_release()), fresh(source, workers=2), fresh(source)
            rounds.append([*first_builds, command(*again, source), command(*again, repeated(wiki, 10, 0.02))])
        before, two, one, same, changed = map(min, zip(*rounds, strict=True))
        report(f"`build`, {wiki} x10", one, "0.1.0", before)
        report(f"`build`, {wiki} x10, two workers (wall)", two, "one worker", one, "wall")
        report(f"`build` again, {wiki} x10, nothing new", same)
        report(f"`build` again, {wiki} x10, 2% of pages changed (wall)", changed, "the first build", one, "wall")


def peer():
    """The peer keeps whole articles. It has no posts, sentences, masks, CSV or report to make."""
    script = [find_uv_bin(), "run", "--quiet", ROOT / "benchmarks/datatrove_peer.py"]
    subprocess.run([find_uv_bin(), "sync", "--quiet", "--script", script[-1]], check=True)
    extractor = [Path(sys.executable).with_name("wikiextractor"), "--json", "--processes", 1, "-q", "-o"]
    for times, source in (1, dump("furwiki")), (10, repeated("furwiki", 10)):
        steps = [command(*extractor, f"x{times}", source), command(*script, f"x{times}", f"trove{times}", "ita")]
        both = Timing(sum(step.cpu for step in steps), sum(step.wall for step in steps))
        report(f"`build`, furwiki x{times}, beside a chain of tools", fresh(source), "wikiextractor + datatrove", both)


def hundredfold():
    tenth, whole = fresh(repeated("furwiki", 10)), fresh(repeated("furwiki", 100))
    report("`build`, furwiki x10, in the run of the next row", tenth)
    report("`build`, furwiki x100", whole, "x10", tenth)
    report("`build`, furwiki x100, two workers (wall)", fresh(repeated("furwiki", 100), 2), "one worker", whole, "wall")


def cluster():
    """A scheduler and two worker processes on loopback. All their CPU time counts, but not that of their start."""
    from distributed import Client

    port, dask = free_port(), [sys.executable, "-m", "dask"]
    address = f"tcp://127.0.0.1:{port}"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", "--memory-limit", "0", *loopback]
    with ExitStack() as stack:
        processes = []
        for arguments in [*dask, "scheduler", "--port", str(port), *loopback], worker, worker:
            processes.append(stack.enter_context(psutil.Popen(arguments, stderr=subprocess.DEVNULL)))
            stack.callback(processes[-1].kill)
        with Client(address) as client:
            client.wait_for_workers(2)
        for wiki, times in ("furwiki", 10), ("dewiki", 10), ("furwiki", 28):
            Path("cluster.toml").write_text(f'source = "{repeated(wiki, times)}"\n[service]\ndask = "{address}"')
            before = sum(sum(process.cpu_times()[:2]) for process in processes)
            own = fresh("cluster.toml")
            others = sum(sum(process.cpu_times()[:2]) for process in processes) - before
            report(
                f"The coordinator on Dask, {wiki} x{times}", own, "all processes", Timing(own.cpu + others, own.wall)
            )


def flow():
    from corpusforge.service.local_server import local_server

    Path("flow.toml").write_text(f'source = "{repeated("furwiki", 28)}"')
    plain = python(f"import corpusforge; corpusforge.build('flow.toml', out='plain', workers={os.cpu_count()})")
    with local_server(Path("prefect"), free_port(), threading.Event()):
        in_flow = python("from corpusforge.flows import build_flow; build_flow('flow.toml', 'flowed')")
    report("The build flow, furwiki x28 (wall)", in_flow, "`build()` in Python", plain, "wall")


if __name__ == "__main__":
    main({job.__name__: job for job in (small, tenfold, peer, hundredfold, cluster, flow)}, SPEED_HEADING)
