"""What a stage may ask of the place where it runs. The places themselves are in runners/."""

from collections.abc import Callable, Iterable, Iterator
from operator import call


class Runner:
    """Does everything in this process. Its subclasses spread the jobs, and give the same results in the same order."""

    threads = 1
    """How many cores a job that runs alone may use."""
    shares_memory = True
    """Whether its workers have all that this process has loaded."""

    def stage[Result](self, name: str, work: Callable[[], Result], *, network: bool = False) -> Result:
        """Run a step of the coordinator's own. `network` says that a later try may succeed."""
        return work()

    def map[Job, Result](self, task: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """The task and the jobs must pickle. Each worker gets the task once, so what it caches lasts."""
        return map(task, jobs)

    def run[Result](self, job: Callable[[], Result]) -> Result:
        """One job, on a worker."""
        [result] = self.map(call, [job])
        return result
