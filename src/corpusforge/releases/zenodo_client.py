"""Calls to Zenodo's InvenioRDM API."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.recipe import Zenodo
from corpusforge.model.records import Row
from corpusforge.support.downloads import http_client, raise_if_busy, with_retries

_GONE = (404, 410)
"""The statuses of what never was, and of what was deleted."""


class RefusalError(CorpusforgeError):
    """Zenodo found fault with what it was sent."""


def problems_in(answer: Row) -> str:
    return "; ".join(
        f"{error.get('field')}: {' '.join(error.get('messages', []))}"
        for error in answer.get("errors") or []
        if error.get("severity", "error") == "error"
    )


class ZenodoClient:
    def __init__(self, options: Zenodo) -> None:
        host = "sandbox.zenodo.org" if options.sandbox else "zenodo.org"
        self.api = (options.url or f"https://{host}/api").rstrip("/")
        if not self.api.startswith("https://") and httpx.URL(self.api).host not in ("127.0.0.1", "localhost"):
            raise CorpusforgeError(f"{self.api} would send the token in the clear. Use an https address.")
        self._variable = "ZENODO_SANDBOX_TOKEN" if options.sandbox else "ZENODO_TOKEN"
        if not (token := os.environ.get(self._variable, "").strip()) or not (token.isascii() and token.isprintable()):
            raise CorpusforgeError(
                f"Set {self._variable} to a token with the scopes deposit:write and deposit:actions."
            )
        # With plain JSON, Zenodo answers in its older shape.
        self._headers = {"Authorization": f"Bearer {token}", "Accept": "application/vnd.inveniordm.v1+json"}

    def send(self, method: str, path: str, *, json: Any = None, file: Path | None = None) -> Row:
        """One try. Empty when the thing asked for is not there."""
        with ExitStack() as stack:
            client = stack.enter_context(http_client())
            content = stack.enter_context(file.open("rb")) if file else None
            headers = self._headers | ({"Content-Type": "application/octet-stream"} if file else {})
            response = raise_if_busy(
                client.request(method, self.api + path, json=json, content=content, headers=headers)
            )
        if response.status_code in (401, 403):
            raise CorpusforgeError(
                f"{self.api} refuses {self._variable}. It needs the scopes deposit:write and deposit:actions, "
                "and must be of the record's owner."
            )
        if response.status_code in _GONE and method in ("GET", "DELETE"):
            return {}
        answer: Row = response.json() if "json" in response.headers.get("Content-Type", "") and response.content else {}
        if not response.is_success:
            cause = f"{answer.get('message', response.reason_phrase)} {problems_in(answer)}".strip()
            remedy = "Correct the recipe's [release]" if problems_in(answer) else "Check the record on Zenodo"
            raise RefusalError(f"Zenodo refused {method} {path}: {cause} {remedy}, and run again.")
        return answer

    def call(self, method: str, path: str, *, json: Any = None) -> Row:
        """For requests that do no harm when repeated."""
        return with_retries(self.api, lambda: self.send(method, path, json=json))
