"""The runner for Prefect: a task for each stage, and on Dask a task for each shard."""

import pickle
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from corpusforge.errors import TemporaryError
from corpusforge.parallel import Processes, Result, Shard, in_order
from corpusforge.pipeline.build import build
from corpusforge.prefect_settings import import_prefect
from corpusforge.recipe import Recipe
from corpusforge.releases.release import Released

prefect = import_prefect()
_NOT_CACHED = {"cache_policy": import_prefect("prefect.cache_policies").NO_CACHE, "persist_result": False}
_RETRY_SECONDS = [60, 600, 3600]
_SHARDS_AHEAD = 256


def _may_pass(task: Any, run: Any, state: Any) -> bool:
    return isinstance(state.result(raise_on_failure=False), TemporaryError)


class _Held:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work

    def __reduce__(self) -> tuple[Any, ...]:
        return str, ()


def _here_only(work: Callable[[], Any]) -> Callable[[], Any]:
    """Prefect sends the running task and flow along with each shard. Ours hold the open store, which stays here."""
    held = _Held(work)
    return lambda: held.work()


@lru_cache(maxsize=64)
def _unpacked(task: bytes, thread: int) -> Any:
    """Each of a worker's threads keeps its own copy of the task, with the templates it has compiled."""
    return pickle.loads(task)


def run_shard(task: bytes, shard: bytes) -> bytes:
    """All is packed, or Prefect would walk through every row in search of futures."""
    return pickle.dumps(_unpacked(task, threading.get_ident())(pickle.loads(shard)))


@dataclass(frozen=True)
class Tasks:
    workers: int
    is_remote: bool = False

    def stage(self, name: str, work: Callable[[], Result], *, network: bool = False) -> Result:
        retries = {
            "retries": len(_RETRY_SECONDS),
            "retry_delay_seconds": _RETRY_SECONDS,
            "retry_condition_fn": _may_pass,
        }
        return prefect.task(_here_only(work), name=name, **_NOT_CACHED, **(retries if network else {}))()

    def map(self, task: Callable[[Shard], Result], shards: Iterable[Shard]) -> Iterator[Result]:
        if not self.is_remote:
            return Processes(self.workers).map(task, shards)
        remote, packed = prefect.task(run_shard, name="shard", **_NOT_CACHED), pickle.dumps(task)
        return map(
            pickle.loads, in_order((remote.submit(packed, pickle.dumps(shard)) for shard in shards), _SHARDS_AHEAD)
        )


def show_tables(released: Released) -> None:
    """The release's tables, as artifacts of the run."""
    summary, artifacts = released.summary, import_prefect("prefect.artifacts")
    figures = ("messages", "tokens", "users")
    tables = [
        {"table": name} | {figure: table[figure] for figure in figures} for name, table in summary["tables"].items()
    ]
    dropped = [
        {"records": step["records"], "reason": why, "count": n}
        for step in summary["funnel"]
        for why, n in step["dropped"].items()
    ]
    for name, rows in {"Tables": tables, "Dropped": dropped}.items():
        artifacts.create_table_artifact(rows, description=f"{name} of {summary['version']}")


def build_in_flow(recipe: Recipe, folder: Path, workers: int, *, refit: bool = False) -> Released:
    address = recipe.service.dask

    def stages() -> Released:
        released = build(recipe, folder, Tasks(workers, is_remote=bool(address)), refit=refit)
        show_tables(released)
        return released

    runner = import_prefect("prefect_dask").DaskTaskRunner(address=address) if address else None
    return prefect.flow(_here_only(stages), name="corpusforge stages", task_runner=runner, persist_result=False)()
