"""Run a command so that it and all its children end with this process, even if that is killed outright.

The command runs under a watcher, which is this file, in a process group of its own. The watcher reads from a pipe
that only we can write to. The system closes the pipe when we end, and the watcher then kills its group.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO


@contextmanager
def tied_to_us(command: Sequence[str], log: IO[bytes] | None = None) -> Iterator[subprocess.Popen[bytes]]:
    """Ctrl+C does not reach the command, so the block decides in which order things stop."""
    watcher = [sys.executable, "-I", __file__, *command]
    with subprocess.Popen(watcher, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True) as process:
        yield process  # Leaving the block closes the pipe and waits.


def _end_group() -> None:
    os.killpg(0, signal.SIGKILL)


def _watch_pipe() -> None:
    os.read(sys.stdin.fileno(), 1)
    _end_group()


if __name__ == "__main__":
    threading.Thread(target=_watch_pipe).start()
    subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL)
    _end_group()
