"""A private Label Studio for one corpus, in an environment of its own: its pins conflict with Prefect's."""

import json
import os
import secrets
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpusforge.annotation.client import Client
from corpusforge.model.errors import CorpusforgeError, import_extra
from corpusforge.model.recipe import Annotation
from corpusforge.model.records import Row
from corpusforge.support.files import write_text
from corpusforge.support.local_servers import is_taken, wait_for_answer
from corpusforge.support.progress import bar

# The labelling config's CSS relies on this version's class names, and it does not start with sentry-sdk 3.
REQUIREMENTS = ("--from", "label-studio==1.23.2", "--with", "sentry-sdk<3")
_PYTHON = ">=3.11,<3.14"
"""It does not start on a later one. uv fetches one of these if the machine has none."""
ADMIN = "corpusforge@example.org"
_QUIET = {
    "DISABLE_SIGNUP_WITHOUT_LINK": "true",
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
}
_START_SECONDS = 900
"""The first start installs 750 MB."""


@dataclass(frozen=True)
class LocalServer:
    corpus: Path

    @property
    def folder(self) -> Path:
        return self.corpus.absolute() / "label-studio"

    @property
    def state(self) -> Row:
        """Its token, passwords, port and process. They are kept apart from the store, for the owner's eyes only."""
        path = self.folder / "server.json"
        state: Row = json.loads(path.read_bytes()) if path.exists() else {}
        return state

    def remember(self, **values: Any) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        write_text(self.folder / "server.json", json.dumps(self.state | values, indent=2))

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.state['port']}"

    def processes(self) -> list[Any]:
        """Its process and that one's children. A process number may since have gone to another program."""
        psutil = import_extra("psutil", "annotate")
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(self.state["pid"])
            if str(self.folder) in process.cmdline():
                return [process, *process.children(recursive=True)]
        return []

    def start(self, port: int) -> None:
        if not self.processes():
            self._launch(port)
        with bar("Starting Label Studio (the first time takes a minute or two)"):
            has_started = wait_for_answer(f"{self.url}/health", _START_SECONDS, lambda: bool(self.processes()))
        if not has_started:
            self.stop()
            log = self.folder / "server.log"
            raise CorpusforgeError(f"Label Studio did not start. The cause is at the end of {log}.")

    def _launch(self, port: int) -> None:
        if is_taken(port):
            raise CorpusforgeError(f"Port {port} is in use. Set another as port under [annotation] in the recipe.")
        fresh = {"token": secrets.token_hex(20), "password": secrets.token_urlsafe(12), "key": secrets.token_hex(32)}
        self.remember(**fresh | self.state | {"port": port})
        account = {
            "USERNAME": ADMIN,
            "PASSWORD": self.state["password"],
            "USER_TOKEN": self.state["token"],
            "BASE_DATA_DIR": str(self.folder),
        }
        environment = os.environ | _QUIET | {f"LABEL_STUDIO_{name}": value for name, value in account.items()}
        # A key of its own making may start with $. It cannot read that back, and a restart then signs everyone out.
        environment["SECRET_KEY"] = self.state["key"]
        command = [import_extra("uv", "annotate").find_uv_bin(), "tool", "run", "--python", _PYTHON, *REQUIREMENTS]
        command += ["label-studio", "start", "--no-browser", "--internal-host", "127.0.0.1", "--port", str(port)]
        command += ["--data-dir", str(self.folder), "--enable-legacy-api-token"]
        with (self.folder / "server.log").open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.remember(pid=process.pid)

    def stop(self) -> bool:
        """Whether it was running."""
        psutil, processes = import_extra("psutil", "annotate"), self.processes()
        for process in processes:
            with suppress(psutil.Error):
                process.terminate()
        psutil.wait_procs(processes, timeout=10)
        return bool(processes)


def has_server(corpus: Path, options: Annotation) -> bool:
    """One whose rounds are done in CoNLL-U files has none."""
    return bool(options.url) or "token" in LocalServer(corpus).state


def client_for(corpus: Path, options: Annotation) -> Client:
    """For the server that the recipe names, or else the corpus's own."""
    if not has_server(corpus, options):
        raise CorpusforgeError("This corpus has no server yet. Start one with `corpusforge annotate up`.")
    if options.url:
        if not (token := os.environ.get("LABEL_STUDIO_API_KEY")):
            raise CorpusforgeError(f"Set LABEL_STUDIO_API_KEY to a token from Account & Settings at {options.url}.")
        return Client(options.url, token)
    server = LocalServer(corpus)
    return Client(server.url, server.state["token"])
