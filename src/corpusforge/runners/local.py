"""Run one task over a stream of jobs on this machine's cores, keeping their order."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any

from corpusforge.model.errors import CorpusforgeError
from corpusforge.support import progress
from corpusforge.support.running import Runner

_JOBS_AHEAD = 3
"""For each worker. Enough that one slow job leaves no worker idle."""
_task: Callable[[Any], Any]


def cores() -> int:
    return os.process_cpu_count() or 1


def in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    """The futures' results. Only so many are started ahead, so that memory stays flat."""
    pending: deque[Any] = deque()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class Processes(Runner):
    """On Linux the workers are forked, so they share one copy of whatever was loaded before."""

    def __init__(self, workers: int) -> None:
        self.threads = workers
        self.shares_memory = workers == 1 or sys.platform == "linux"

    def map[Job, Result](self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        workers = min(self.threads, len(jobs)) if isinstance(jobs, Sized) else self.threads
        if workers <= 1:
            yield from map(task, jobs)
            return
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
        from multiprocessing import get_context

        context = get_context("fork" if sys.platform == "linux" else "spawn")
        pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(task,))
        try:
            pool.submit(int).result()  # Fork now, before reading the jobs starts any threads.
            yield from in_order((pool.submit(_run, job) for job in jobs), _JOBS_AHEAD * workers)
        except BrokenProcessPool as error:
            raise CorpusforgeError("A worker was killed, perhaps for lack of memory. Try fewer --workers.") from error
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker(task: Callable[[Any], Any]) -> None:
    import signal
    import threading

    global _task
    _task = task
    progress.visible.set(False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would live for ever, and hold the corpus's lock."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(job: Any) -> Any:
    return _task(job)
