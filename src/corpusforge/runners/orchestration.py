"""A build under Prefect: a task for each stage. The stages' jobs run where they would without it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from corpusforge.model.errors import TemporaryError
from corpusforge.model.recipe import Recipe
from corpusforge.releases.folders import Released
from corpusforge.runners.artifacts import show_release
from corpusforge.runners.cluster import runner_for
from corpusforge.runners.prefect_settings import import_prefect
from corpusforge.stages.order import build
from corpusforge.support.running import Runner

prefect = import_prefect()
_NOT_CACHED = {"cache_policy": import_prefect("prefect.cache_policies").NO_CACHE, "persist_result": False}
_RETRY_SECONDS = [60, 600, 3600]
"""A hiccup, a restart, and an outage."""


def _may_pass(task: Any, run: Any, state: Any) -> bool:
    return isinstance(state.result(raise_on_failure=False), TemporaryError)


def as_task[Result](name: str, work: Callable[[], Result], *, network: bool = False) -> Result:
    retries = {"retries": len(_RETRY_SECONDS), "retry_delay_seconds": _RETRY_SECONDS, "retry_condition_fn": _may_pass}
    return prefect.task(work, name=name, **_NOT_CACHED, **(retries if network else {}))()


class WithTasks(Runner):
    def __init__(self, runner: Runner) -> None:
        self._runner, self.threads, self.shares_memory = runner, runner.threads, runner.shares_memory

    def stage[Result](self, name: str, work: Callable[[], Result], *, network: bool = False) -> Result:
        return as_task(name, lambda: work(), network=network)  # Prefect wants a plain function.

    def map[Job, Result](self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        return self._runner.map(task, jobs)


def build_in_flow(recipe: Recipe, folder: Path, workers: int) -> Released:
    """Call it inside a flow: the tasks and tables belong to that flow's run."""
    with runner_for(recipe, folder, workers) as runner:
        released = build(recipe, folder, WithTasks(runner))
    show_release(released)
    return released
