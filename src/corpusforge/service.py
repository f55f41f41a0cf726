"""Run recipes' schedules, on a Prefect server of our own unless one is named."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path

from corpusforge.downloads import is_answering, is_taken
from corpusforge.errors import CorpusforgeError
from corpusforge.prefect_settings import QUIET, import_prefect
from corpusforge.recipe import load_recipe

_START_SECONDS = 180
log = logging.getLogger(__name__)


@contextmanager
def local_server(home: Path, port: int) -> Iterator[None]:
    """A server on loopback, which this process and its children then use. Enter it before Prefect is imported."""
    if not find_spec("prefect"):
        import_prefect()
    if is_taken(port):
        raise CorpusforgeError(
            f"Port {port} is in use. Choose another --port, or set PREFECT_API_URL to use that server."
        )
    home.mkdir(parents=True, exist_ok=True)
    url = f"http://127.0.0.1:{port}"
    os.environ.update(QUIET | {"PREFECT_HOME": str(home.absolute())} | os.environ | {"PREFECT_API_URL": f"{url}/api"})
    command = [sys.executable, "-m", "prefect", "server", "start", "--host", "127.0.0.1", "--port", str(port)]
    with (home / "server.log").open("wb") as output:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not is_answering(f"{url}/api/health"):
            if server.poll() is not None or time.monotonic() > deadline:
                raise CorpusforgeError(f"Prefect's server did not start. The cause is in {home / 'server.log'}.")
            time.sleep(0.3)
        log.info("Prefect's dashboard is at %s", url)
        yield
    finally:
        server.terminate()
        server.wait()


def serve(recipes: Sequence[str | Path], *, port: int = 4200) -> None:
    """Run until interrupted."""
    settings = [load_recipe(Path(recipe)) for recipe in recipes]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with nullcontext() if os.environ.get("PREFECT_API_URL") else local_server(Path("output", "prefect"), port):
        from corpusforge.flows import deployments

        import_prefect().serve(*deployments(settings))
