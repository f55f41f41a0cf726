"""Fetch files politely: a proper User-Agent, back-off, resumption and checksums."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from string import punctuation
from urllib.parse import quote

import httpx

from corpusforge import __version__
from corpusforge.model.errors import CorpusforgeError, TemporaryError
from corpusforge.support.digests import checksum
from corpusforge.support.progress import bar

WAITS = (1, 4, 15, 60)
"""Seconds before each new try, unless the server names its own."""
_LONGEST_WAIT = 300
"""Seconds. A longer wait is better left to the next scheduled run."""
log = logging.getLogger(__name__)


class RefusedError(CorpusforgeError):
    """The server answered 403."""


def http_client(contact: str | None = None) -> httpx.Client:
    # A header holds printable ASCII only.
    about = quote(contact, safe=punctuation + " ") if contact else "a corpus builder for small languages"
    agent = f"corpusforge/{__version__} ({about}) httpx/{httpx.__version__}"
    return httpx.Client(headers={"User-Agent": agent}, follow_redirects=True, timeout=120)


def raise_if_busy(response: httpx.Response) -> httpx.Response:
    if response.status_code == 429 or response.is_server_error:
        response.raise_for_status()
    return response


def with_retries[T](url: str, attempt: Callable[[], T]) -> T:
    """Try again after a broken connection, or after `raise_if_busy` has raised."""
    waits = iter(WAITS)
    while True:
        try:
            return attempt()
        except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
            raise CorpusforgeError(f"{url} is no web address. It should start with https://.") from error
        except (httpx.TransportError, httpx.HTTPStatusError) as error:
            response = getattr(error, "response", None)
            cause = f"status {response.status_code}" if response is not None else str(error) or type(error).__name__
            if (wait := next(waits, None)) is None:
                raise TemporaryError(f"{url}: {cause}. Check the connection and run again; it will resume.") from error
            asked = response.headers.get("Retry-After", "") if response is not None else ""
            wait = min(int(asked), _LONGEST_WAIT) if asked.isdigit() else wait
            log.info("%s: %s. Trying again in %d s.", url, cause, wait)
            time.sleep(wait)


def get_text(client: httpx.Client, url: str) -> str | None:
    """None if there is no such page."""
    response = with_retries(url, lambda: raise_if_busy(client.get(url)))
    return None if response.status_code == 404 else _accepted(response).text


def _accepted(response: httpx.Response) -> httpx.Response:
    if response.status_code == 403:
        raise RefusedError(f"{response.url}: 403 {response.reason_phrase}.")
    if not response.is_success:
        raise CorpusforgeError(
            f"{response.url}: {response.status_code} {response.reason_phrase}. Check the name and the address."
        )
    return response


def download(client: httpx.Client, url: str, path: Path, expected: tuple[str, str] | None = None) -> Path:
    """A file under its own name is whole. `expected` is an algorithm and a checksum."""
    partial = path.with_name(path.name + ".part")
    path.parent.mkdir(parents=True, exist_ok=True)

    def fetch_more() -> bool:
        done = partial.stat().st_size if partial.exists() else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
        with client.stream("GET", url, headers=headers) as response:
            if response.status_code == 416:  # There is no more.
                return True
            resumed = _accepted(raise_if_busy(response)).status_code == 206
            size = int(response.headers.get("Content-Length", 0)) or None
            with partial.open("ab" if resumed else "wb") as file, bar(f"Downloading {path.name}", size) as advance:
                try:
                    for block in response.iter_bytes():
                        advance(file.write(block))
                except httpx.TransportError:
                    if file.tell() <= done:
                        raise
                    return False  # It got further, so this does not count as a failed try.
        return True

    for _ in range(2):
        if path.exists():
            return path
        while not with_retries(url, fetch_more):
            pass
        if not expected or checksum(partial, expected[0]) == expected[1]:
            return partial.replace(path)
        partial.unlink()
    raise TemporaryError(f"{url} came twice with a wrong checksum. Try again later, or use another mirror.")
