"""Run jobs on a Dask cluster whose workers see the same disk."""

import pickle
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from corpusforge.model.errors import CorpusforgeError, TemporaryError, import_extra
from corpusforge.model.recipe import Recipe
from corpusforge.runners.local import Processes, in_order
from corpusforge.store.database import SCRATCH
from corpusforge.support.running import Runner

_JOBS_AHEAD = 1000
"""More than a cluster has threads, and few enough for its scheduler."""
_this_thread = threading.local()


def _run(task_file: Path, job: bytes) -> Any:
    """Each of a worker's threads keeps its own copy of the current task, with all that the task has cached."""
    if getattr(_this_thread, "task_file", None) != task_file:
        _this_thread.task = pickle.loads(task_file.read_bytes())
        _this_thread.task_file = task_file
    return _this_thread.task(pickle.loads(job))


class Cluster(Runner):
    shares_memory = False

    def __init__(self, client: Any, scratch: Path) -> None:
        self._client, self._scratch = client, scratch

    def map[Job, Result](self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """The task may hold a fitted model, so it goes by way of the disk and not with each job."""
        task_file = self._scratch / f"task-{uuid4().hex}"
        task_file.write_bytes(pickle.dumps(task))
        futures = (self._client.submit(_run, task_file, pickle.dumps(job), pure=False) for job in jobs)
        try:
            yield from in_order(futures, _JOBS_AHEAD)
        except import_extra("distributed", "service").KilledWorker as error:
            raise CorpusforgeError("Several workers died of the same shard, perhaps for lack of memory.") from error
        except FileNotFoundError as error:
            raise CorpusforgeError(
                f"A worker cannot see {error.filename}. Give all workers the same files under the same paths."
            ) from error


@contextmanager
def runner_for(recipe: Recipe, folder: Path, workers: int) -> Iterator[Runner]:
    """The recipe's cluster, or else so many local processes."""
    if not (address := recipe.service.dask):
        yield Processes(workers)
        return
    try:
        client = import_extra("distributed", "service").Client(address, set_as_default=False)
    except OSError as error:
        raise TemporaryError(f"No Dask scheduler answers at {address}. Start it, or remove [service] dask.") from error
    with client:
        yield Cluster(client, folder.absolute() / SCRATCH)
